"""The player's public C interface, through ctypes, with a small OpenGL back end for it."""

import ctypes
import io
import re
from ctypes import POINTER, Structure, byref, c_bool, c_char_p, c_double, c_float, c_int32, c_void_p
from pathlib import Path
from typing import NamedTuple

import moderngl
import numpy as np
from PIL import Image

from motefx.editor.packs.shader import HOST_SHADER
from motefx.editor.packs.writing import pack_bytes
from motefx.engine.native import api
from motefx.engine.native.library import keeping_gil

HEADER = Path(__file__).parents[2] / "player" / "core" / "include" / "motefx.h"
OK, OUT_OF_MEMORY, BAD_DATA, NOT_A_PACK, NEWER_PACK, BAD_ARGUMENT = range(6)
ALL_LAYERS, ANY_SEED = -(2**31), -1
DRAW, OPEN_PICTURE, CLOSE_PICTURE = range(3)
FINISHED = 2
_TYPES = {
    "void": None,
    "bool": c_bool,
    "double": c_double,
    "int64_t": ctypes.c_int64,
    "size_t": ctypes.c_size_t,
    "const char *": c_char_p,
}


def _type_of(words):
    kind = re.match(r"[^*]*\*+|\w+", words.strip())[0]
    return _TYPES.get(kind, c_void_p if "*" in kind else c_int32)


class Library:
    """Each function of the header, without its prefix. Its types are read from there too."""

    def __init__(self):
        declarations = re.findall(
            r"\nMFX_API (.*?)mfx_(\w+)\(([^)]*)\);", HEADER.read_text("utf-8")
        )
        for result, name, arguments in declarations:
            prototype = ctypes.CFUNCTYPE(_type_of(result), *map(_type_of, arguments.split(",")))
            setattr(self, name, prototype((f"mfx_{name}", keeping_gil)))


c = Library()


def _fields(kind, names):
    return [(name, kind) for name in names.split()]


class Event(Structure):
    _fields_ = (
        *(("time", c_double), *_fields(c_char_p, "name emitter"), *_fields(c_int32, "copy kind")),
        *_fields(c_float, "x y velocity_x velocity_y normal_x normal_y"),
    )


class EffectInfo(Structure):
    _fields_ = (
        *(("name", c_char_p), *_fields(c_void_p, "parameters triggers emitters")),
        *_fields(c_int32, "parameter_count trigger_count emitter_count"),
    )


class PackImage(Structure):
    _fields_ = (("png", c_void_p), *_fields(c_int32, "size width height"), ("smooth", c_bool))


class Command(Structure):
    _fields_ = (
        *(*_fields(c_void_p, "pack material"), *_fields(c_int32, "kind image blend first count")),
        *(("bounds", c_float * 4), ("grid", c_float)),
    )


class DrawList(Structure):
    _fields_ = (
        *(*_fields(c_void_p, "vertices shading indices"), ("commands", POINTER(Command))),
        *_fields(c_int32, "quad_count command_count"),
    )


class Loading(NamedTuple):
    status: int
    address: int | None


def load_pack(data, host=api.HOST):
    address = c_void_p()
    return Loading(c.pack_load(host, data, len(data), byref(address)), address.value)


class Pack:
    address, _free = None, c.pack_free

    def __init__(self, **effects):
        status, self.address = load_pack(pack_bytes(effects))
        assert status == OK, c.status_text(status)

    def __del__(self):
        self._free(self.address)


class CWorld:
    """Its attributes are the header's `mfx_world_` and `mfx_copy_` functions, for this world."""

    def __init__(self, host=api.HOST):
        self.address, self._free = c.world_new(host), c.world_free

    def __del__(self):
        self._free(self.address)

    def __getattr__(self, name):
        function = getattr(c, name if name.startswith("copy_") else f"world_{name}")
        return lambda *arguments: function(self.address, *arguments)

    def positions(self, copy, emitter):
        numbers = POINTER(c_float)()
        count = self.copy_positions(copy, emitter, byref(numbers))
        return np.array(numbers[: 2 * count] if count else [], np.float32).reshape(-1, 2)

    def latest_events(self):
        events = POINTER(Event)()
        return [events[k] for k in range(self.events(byref(events)))]

    def draw_list(self, layer=ALL_LAYERS, view=None):
        listed = DrawList()
        assert self.draw(layer, view and (c_float * 4)(*view), byref(listed)) == OK
        return listed


_VERTEX = """#version 330 core
uniform vec4 view;
in vec2 position, place;
in vec4 own_color, own_shading;
out vec3 uv;
out vec4 color, shading;
void main() {
    uv = vec3(place, abs(place.y)), color = own_color, shading = own_shading;
    gl_Position = vec4((position - view.xy) / (view.zw - view.xy) * 2.0 - 1.0, 0.0, 1.0);
}"""
_FRAGMENT = f"""#version 330 core
{HOST_SHADER}
in vec3 uv;
in vec4 color, shading;
out vec4 result;
void main() {{ result = motefx_pixel(uv, color, shading); }}"""
_OVER = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
_BLENDS = [
    _OVER,
    (moderngl.DST_COLOR, moderngl.ONE_MINUS_SRC_ALPHA, *_OVER),
    (moderngl.ONE, moderngl.ONE_MINUS_SRC_COLOR, moderngl.ZERO, moderngl.ONE),
]


class BackEnd:
    """Draws the player's list as a host does. Its context must be current."""

    def __init__(self, context):
        self._gl, self._program = context, context.program(_VERTEX, _FRAGMENT)
        self._program["lookups"] = 1

    def picture(self, world, view, background):
        """The pixels of a view, given as whole left, top, right and bottom."""
        gl, listed, images = self._gl, world.draw_list(view=view), {}
        screen = self._target(view, 1, background)
        gl.enable_only(moderngl.BLEND)
        vertices = self._upload(listed) if listed.quad_count else None
        for command in listed.commands[: listed.command_count]:
            if command.kind == OPEN_PICTURE:
                picture = self._target(tuple(command.bounds), command.grid or 1, (0, 0, 0, 0))
                continue
            for key in {(command.pack, 0), (command.pack, command.image)} - images.keys():
                images[key] = self._texture(*key)
            images[command.pack, 0].use(1)
            images[command.pack, command.image].use(0)
            if command.kind == CLOSE_PICTURE:
                screen.use()
                self._program["view"] = view
                picture.color_attachments[0].use(0)
            self._program["has_material"] = bool(command.material)
            if command.material:
                self._program["material"].write(ctypes.string_at(command.material, 128))
            gl.blend_func = _BLENDS[command.blend]
            vertices.render(moderngl.TRIANGLES, 6 * command.count, 6 * command.first)
        return np.frombuffer(screen.read(components=4), np.uint8).reshape(*screen.size[::-1], 4)

    def _target(self, bounds, cell, color):
        left, top, right, bottom = self._program["view"] = bounds
        texture = self._gl.texture((round((right - left) / cell), round((bottom - top) / cell)), 4)
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        target = self._gl.framebuffer(texture)
        target.use()
        target.clear(*color)
        return target

    def _upload(self, listed):
        def buffer(address, each):
            size = each * listed.quad_count
            return self._gl.buffer(ctypes.string_at(address, size) if address else bytes(size))

        own = buffer(listed.vertices, 80), "2f 2f 4f1", "position", "place", "own_color"
        shading = buffer(listed.shading, 64), "4f", "own_shading"
        return self._gl.vertex_array(self._program, [own, shading], buffer(listed.indices, 24))

    def _texture(self, pack, index):
        image = PackImage.from_address(c.pack_image(pack, index))
        pixels = Image.open(io.BytesIO(ctypes.string_at(image.png, image.size))).tobytes()
        texture = self._gl.texture((image.width, image.height), 4, pixels)
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        if image.smooth:
            texture.build_mipmaps()
        return texture
