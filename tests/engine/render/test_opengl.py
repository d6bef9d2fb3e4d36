"""OpenGL in a game's context, and several off-screen renderers at once."""

import ctypes
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import create_autospec

import hosting
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scenes import BLENDS, SIZE, SOLID, flags, quads, ribbons, scatter

from motefx.engine.render import RendererError, open_renderer, shaders
from motefx.engine.render.gl_driver import Driver
from motefx.engine.render.gl_thread import ContextThread

moderngl = pytest.importorskip("moderngl")

HOST = Path(hosting.__file__).with_name("opengl_host.py")
NO_EGL = {"GLCONTEXT_LINUX_LIBEGL": "no-such-library.so"}


@pytest.mark.parametrize(("host", "display"), [("pyglet", "headless"), ("pygame", "x11")])
def test_a_games_context_is_left_as_it_was(gl, host, display):
    said = hosting.run_hosted(HOST, host, display=display).stdout
    assert "all as it was" in said
    assert "no OpenGL context is current" in said or "open a window" in said


def test_a_frame_is_one_upload_and_like_neighbors_share_a_draw_call(gl, monkeypatch):
    texture = flags()
    scene = [scatter(texture, blend, 500, seed=seed) for seed, blend in enumerate(BLENDS)]
    scene += [scatter(flags(), "screen"), ribbons(), ribbons("add", seed=1)]
    apart = None
    for batch in scene:
        apart = gl.render([batch], SIZE, None, apart)
    gl.render(scene, SIZE)  # the indices are uploaded only when the buffers change size
    calls = {}
    for owner, name in (
        (moderngl.VertexArray, "render"),
        (moderngl.Buffer, "write"),
        (Driver, "map"),
    ):
        calls[name] = create_autospec(getattr(owner, name), side_effect=getattr(owner, name))
        monkeypatch.setattr(owner, name, calls[name])
    assert_array_equal(gl.render(scene, SIZE), apart)
    assert {name: spy.call_count for name, spy in calls.items()} == {
        "render": 6,  # only normal and add are merged
        "write": 0,
        "map": 1,
    }


def test_the_materials_steps_compile_as_glsl_es(gl):
    if "GL_ARB_ES3_compatibility" not in gl._run(lambda: gl._context.extensions):
        pytest.skip("this driver does not compile GLSL ES")
    start = "#version 300 es\nprecision highp float;\n"
    vertex = "in vec4 a; out vec4 v; void main() { gl_Position = v = a; }"
    main = "in vec4 v; out vec4 c; void main() { c = shade(v, v.xy, v, v, v.a); }"
    uniforms = gl._run(lambda: {*gl._context.program(start + vertex, start + shaders.SHADE + main)})
    assert {"material", "color_map", "pattern", "antialiases", "cells"} <= uniforms


def test_the_buffer_grows_and_shrinks_between_frames(gl):
    few, many = [scatter(flags(), count=5)], [quads(SOLID, np.zeros((50_000, 2)), 0)]
    first = gl.render(few, SIZE)
    assert first.any()
    assert_array_equal(gl.render(many + few, SIZE), first)
    assert_array_equal(gl.render(few, SIZE), first)


def test_renderers_share_threads_and_outlive_each_other(gl):
    scene = [scatter(flags())]
    expected = gl.render(scene, SIZE)
    first, second = open_renderer("gl"), open_renderer("gl")
    with ThreadPoolExecutor(2) as threads:
        for picture in threads.map(lambda one: one.render(scene, SIZE), (first, second)):
            assert_array_equal(picture, expected)
        threads.submit(first.close).result()
    assert_array_equal(second.render(scene, SIZE), expected)
    second.close()
    second.close()
    assert_array_equal(gl.render(scene, SIZE), expected)
    with pytest.raises(RendererError, match="closed"):
        second.render(scene, SIZE)


def test_a_texture_that_was_dropped_is_uploaded_again(gl, monkeypatch):
    limit = 2.5 * flags().frames.nbytes / 2**20
    monkeypatch.setattr("motefx.engine.render.gl_painter._TEXTURE_MEGABYTES", limit)
    release = create_autospec(
        moderngl.TextureArray.release, side_effect=moderngl.TextureArray.release
    )
    scene = [scatter(flags(), count=5, seed=seed) for seed in range(5)]
    expected = gl.render(scene, SIZE)
    monkeypatch.setattr(moderngl.TextureArray, "release", release)
    with open_renderer("gl") as small:
        for _ in range(2):
            assert_array_equal(small.render(scene, SIZE), expected)
        assert release.call_count == 8
    assert release.call_count == 10


def test_a_picture_too_large_for_the_driver_is_refused(gl):
    with pytest.raises(RendererError, match="pixels on a side"):
        gl.render([], (100_000, 1))
    assert gl.render([quads(SOLID, (0, 0), 4)], (2, 2)).all()


@pytest.mark.skipif(sys.platform != "linux", reason="only here can OpenGL be hidden")
def test_without_opengl_the_software_renderer_takes_over_quietly():
    script = """
from motefx.engine.render import RendererError, open_renderer, shaders
print(open_renderer().name)
try:
    open_renderer("gl")
except RendererError as error:
    print(error)
"""
    done = hosting.run_hosted("-c", script, **NO_EGL)
    assert done.stdout.startswith("Software (pygame)\nOpenGL 3.3 is not available")
    assert done.stderr == ""


@pytest.mark.skipif(sys.platform != "linux", reason="only here is there an X server")
def test_an_x_server_is_used_only_if_display_names_it(gl):
    """Xlib ends the process when its server stops, so another program's must be left alone."""
    script = """
from motefx.engine.render import RendererError, open_renderer
try:
    print(open_renderer("gl").name)
except RendererError as error:
    print(error)
"""
    for display in ({}, {"DISPLAY": ""}):
        said = hosting.run_hosted("-c", script, **NO_EGL, **display).stdout
        assert said.startswith("OpenGL 3.3 is not available") and "XOpenDisplay" not in said
    assert hosting.run_hosted("-c", script, display="x11", **NO_EGL).stdout.startswith("OpenGL (")


@pytest.mark.parametrize(
    ("name", "absent"), [("PygameRenderer", "moderngl"), ("GLRenderer", "pygame")]
)
def test_a_game_needs_only_its_own_library(name, absent):
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["{absent}", "PySide6", "typer", "rich"]))
import motefx.engine.render, motefx.presets
print(sorted({{"pygame", "moderngl", "PIL"}} & {{n for n, m in sys.modules.items() if m}}))
from motefx.engine.render import {name}
"""
    assert hosting.run_hosted("-c", script).stdout == "[]\n"


def test_without_moderngl_software_takes_over_and_opengl_says_why():
    script = """
import sys
sys.modules["moderngl"] = None
from motefx.engine import render
print(render.open_renderer().name)
for attempt, kind in [
    (lambda: render.open_renderer("gl"), render.RendererError),
    (lambda: render.GLRenderer, render.RendererError),
    (lambda: render.GLRenderer, ImportError),
]:
    try:
        attempt()
    except kind as error:
        print(error)
"""
    name, *errors = hosting.run_hosted("-c", script).stdout.splitlines()
    assert name == "Software (pygame)"
    assert ["pip install moderngl" in error for error in errors] == [True] * 3


def test_on_macos_nothing_is_called_without_a_context(monkeypatch):
    from motefx.engine.render import opengl

    asked, no_context = [], ctypes.CFUNCTYPE(ctypes.c_void_p)(lambda: None)

    class Loader:  # like moderngl's there, it does not look for a context
        def load_opengl_function(self, name):
            asked.append(name)
            return ctypes.cast(no_context, ctypes.c_void_p).value

    monkeypatch.setattr(opengl, "DefaultLoader", Loader)
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(RendererError, match="no OpenGL context is current"):
        opengl.GLRenderer()
    assert asked == ["CGLGetCurrentContext"]


@pytest.mark.skipif(sys.platform != "win32", reason="only here does a context have a window")
def test_on_windows_the_hidden_window_answers_messages():
    user32, thread = ctypes.windll.user32, ContextThread()
    user32.CreateWindowExW.restype = ctypes.c_void_p
    window = thread.run(lambda: user32.CreateWindowExW(0, "STATIC", None, *[0] * 5, *[None] * 4))
    assert user32.SendMessageTimeoutW(ctypes.c_void_p(window), 0, None, None, 0, 5000, None)
    thread.close()
