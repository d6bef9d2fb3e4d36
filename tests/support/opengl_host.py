"""A game that has set OpenGL's state its own way. Run it with `pyglet` or `pygame`."""

import ctypes
import sys
from concurrent.futures import ThreadPoolExecutor

import moderngl
import numpy as np
import pyglet

pyglet.options.debug_gl = pyglet.options.shadow_window = False  # pygame's context is not pyglet's

from pyglet import gl  # noqa: E402
from scenes import BLENDS, SIZE, flags, material_comparisons, ribbons, scatter  # noqa: E402

from motefx.engine.render import Camera, GLRenderer, RendererError, open_renderer  # noqa: E402

QUERIES = """CURRENT_PROGRAM VERTEX_ARRAY_BINDING ARRAY_BUFFER_BINDING ELEMENT_ARRAY_BUFFER_BINDING
PIXEL_UNPACK_BUFFER_BINDING PIXEL_PACK_BUFFER_BINDING UNIFORM_BUFFER_BINDING ACTIVE_TEXTURE
DRAW_FRAMEBUFFER_BINDING READ_FRAMEBUFFER_BINDING RENDERBUFFER_BINDING DRAW_BUFFER READ_BUFFER
VIEWPORT SCISSOR_BOX SCISSOR_TEST STENCIL_TEST DEPTH_TEST DEPTH_WRITEMASK DEPTH_FUNC CULL_FACE
FRONT_FACE COLOR_WRITEMASK COLOR_CLEAR_VALUE BLEND BLEND_SRC_RGB BLEND_DST_RGB BLEND_SRC_ALPHA
BLEND_DST_ALPHA BLEND_EQUATION_RGB BLEND_EQUATION_ALPHA PACK_ALIGNMENT UNPACK_ALIGNMENT
UNPACK_ROW_LENGTH UNPACK_SKIP_ROWS UNPACK_SKIP_PIXELS UNPACK_SKIP_IMAGES UNPACK_IMAGE_HEIGHT
PRIMITIVE_RESTART PRIMITIVE_RESTART_INDEX PRIMITIVE_RESTART_FIXED_INDEX PROGRAM_POINT_SIZE
TEXTURE_CUBE_MAP_SEAMLESS RASTERIZER_DISCARD PROVOKING_VERTEX MULTISAMPLE FRAMEBUFFER_SRGB"""


def get(name):
    answer = (gl.GLint * 4)()
    gl.glGetIntegerv(getattr(gl, f"GL_{name}"), answer)
    return list(answer)


def state():
    assert gl.glGetError() == gl.GL_NO_ERROR
    found = {name: get(name) for name in QUERIES.split()}
    gl.glGetError()  # before OpenGL 4.3 there is no fixed index to ask about
    for unit in range(get("MAX_TEXTURE_IMAGE_UNITS")[0]):
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        for name in (
            "TEXTURE_BINDING_2D",
            "TEXTURE_BINDING_2D_ARRAY",
            "TEXTURE_BINDING_BUFFER",
            "SAMPLER_BINDING",
        ):
            found[name, unit] = get(name)
    gl.glActiveTexture(found["ACTIVE_TEXTURE"][0])
    return found


def expect(before, moment):
    changed = {name: (before[name], now) for name, now in state().items() if now != before[name]}
    assert not changed, f"{moment} changed {changed}"


def new(generate):
    name = gl.GLuint()
    generate(1, ctypes.byref(name))
    return name


def set_awkward_state(context):
    target = context.framebuffer(context.texture(SIZE, 4), context.depth_renderbuffer(SIZE))
    target.use()
    target.clear(0.2, 0.4, 0.6, 1)
    program = context.program("#version 330\nvoid main() { gl_Position = vec4(0); }")
    gl.glUseProgram(program.glo)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)
    gl.glBindVertexArray(new(gl.glGenVertexArrays))
    for kind in (gl.GL_ARRAY_BUFFER, gl.GL_ELEMENT_ARRAY_BUFFER, gl.GL_PIXEL_UNPACK_BUFFER):
        gl.glBindBuffer(kind, new(gl.glGenBuffers))
    for unit in (0, 1, 2, get("MAX_TEXTURE_IMAGE_UNITS")[0] - 1, 3):
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glBindSampler(unit, new(gl.glGenSamplers))
        for kind in (gl.GL_TEXTURE_2D, gl.GL_TEXTURE_2D_ARRAY, gl.GL_TEXTURE_BUFFER):
            gl.glBindTexture(kind, new(gl.glGenTextures))
    for switch in (gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_PROGRAM_POINT_SIZE):
        gl.glEnable(switch)
    for switch in ("BLEND", "TEXTURE_CUBE_MAP_SEAMLESS", "PRIMITIVE_RESTART_FIXED_INDEX"):
        gl.glDisable(getattr(gl, f"GL_{switch}"))
    gl.glGetError()
    gl.glEnable(gl.GL_PRIMITIVE_RESTART)
    gl.glPrimitiveRestartIndex(1)
    gl.glCullFace(gl.GL_FRONT_AND_BACK)
    gl.glBlendFuncSeparate(gl.GL_DST_ALPHA, gl.GL_SRC_COLOR, gl.GL_ZERO, gl.GL_DST_COLOR)
    gl.glBlendEquationSeparate(gl.GL_FUNC_SUBTRACT, gl.GL_MAX)
    gl.glEnable(gl.GL_SCISSOR_TEST)
    gl.glScissor(0, 0, *SIZE)
    gl.glColorMask(True, True, True, False)
    gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 8)
    gl.glPixelStorei(gl.GL_UNPACK_ROW_LENGTH, 5)
    gl.glPixelStorei(gl.GL_UNPACK_SKIP_ROWS, 2)
    return target


def open_window(host):
    if host == "pyglet":
        return pyglet.window.Window(64, 64, visible=False)
    import pygame

    pygame.display.init()
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    return pygame.display.set_mode((64, 64), pygame.OPENGL | pygame.HIDDEN)


def main(host):
    try:
        GLRenderer()
    except RendererError as error:
        print(error)
    window = open_window(host)
    context = moderngl.get_context()
    target = set_awkward_state(context)
    before = state()
    scene = [*(scatter(flags(), blend, count=9) for blend in BLENDS), ribbons()]
    looks = material_comparisons()
    scene[2:2] = looks["grid, add"], looks["arcs"], looks["merged with bands"]

    def off_screen(_=None):
        with open_renderer("gl") as renderer:
            return renderer.render(scene, SIZE, None, "#336699")

    bystander = open_renderer("gl")
    with ThreadPoolExecutor(2) as threads:
        expected, *others = off_screen(), *threads.map(off_screen, range(2))
    others.append(bystander.render(scene, SIZE, None, "#336699"))
    assert all((other == expected).all() for other in others)
    expect(before, "drawing off screen")

    renderer = GLRenderer()
    expect(before, "making the renderer")
    renderer.draw(scene, Camera.centered(SIZE))
    expect(before, "drawing")
    drawn = target.read(components=4)
    before = state()  # reading changed it
    gl.glClearBufferfv(gl.GL_COLOR, 0, (gl.GLfloat * 4)(0.2, 0.4, 0.6, 1))
    half = SIZE[0] // 2, SIZE[1] // 2  # the game's units, as on a dense display
    renderer.draw(scene, Camera.centered(half, zoom=0.5), half)
    renderer.close()
    expect(before, "closing")
    assert moderngl.get_context() is context

    assert expected.std(axis=(0, 1))[:3].min() > 10
    for pixels in (drawn, target.read(components=4)):
        upright = np.frombuffer(pixels, np.uint8).reshape(expected.shape)[::-1]
        assert abs(upright.astype(int) - expected).mean() < 0.2
    del window
    print("all as it was")


if __name__ == "__main__":
    main(sys.argv[1])
