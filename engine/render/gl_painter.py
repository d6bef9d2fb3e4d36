"""Draws a draw list with OpenGL 3.3: one call per batch."""

from collections import OrderedDict
from typing import Any

import moderngl
import numpy as np

from ..arrays import Array
from ..drawing.batch import Batch, Ribbons
from ..drawing.textures import Texture
from ..native.raster import smaller_levels
from . import shaders
from .base import DrawList, packed, strip_mesh
from .gl_driver import Driver

_OVER = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
_BLENDS = {
    "normal": (*_OVER, *_OVER),
    "add": (*_OVER, *_OVER),
    "multiply": (moderngl.DST_COLOR, moderngl.ONE_MINUS_SRC_ALPHA, *_OVER),
    "screen": (moderngl.ONE, moderngl.ONE_MINUS_SRC_COLOR, moderngl.ZERO, moderngl.ONE),
}
_QUAD_INPUTS = ("x", "y", "width", "height", "rotation", "frame", "glow")
_TEXTURES_KEPT = 512
_TEXTURE_BYTES = 256 * 2**20
_LARGE_TEXTURE_BYTES = 4 * 2**20
_TEXTURE_2D_ARRAY, _RGBA8, _RGBA, _UNSIGNED_BYTE = 0x8C1A, 0x8058, 0x1908, 0x1401


class Painter:
    """Its context must be current, with blending on, in every call."""

    def __init__(self, context: moderngl.Context, driver: Driver) -> None:
        self._context: Any = context
        self._driver = driver
        self.name = f"OpenGL ({context.info['GL_RENDERER']})"
        context.default_texture_unit = 0
        self._quad_program = context.program(shaders.QUAD_VERTEX, shaders.FRAGMENT)
        self._strip_program = context.program(shaders.STRIP_VERTEX, shaders.FRAGMENT)
        *self._inputs, self._colors, self._indexes = self._buffers = [
            context.buffer(reserve=16, dynamic=True) for _ in range(len(_QUAD_INPUTS) + 2)
        ]
        layout = [(b, "f/i", name) for b, name in zip(self._inputs, _QUAD_INPUTS, strict=True)]
        self._quads = context.vertex_array(
            self._quad_program, [*layout, (self._colors, "4f1/i", "color")]
        )
        self._strips = context.vertex_array(
            self._strip_program,
            [
                (self._inputs[0], "2f", "position"),
                (self._inputs[1], "f", "glow"),
                (self._colors, "4f1", "color"),
            ],
            index_buffer=self._indexes,
        )
        self._textures: OrderedDict[Texture, Any] = OrderedDict()
        self._texture_bytes = 0

    def draw(self, batches: DrawList, view: tuple[float, float, float, float]) -> None:
        """`view` is the world's point at the first corner, then clip units per world unit."""
        self._quad_program["view"] = self._strip_program["view"] = view
        for batch in batches:
            if not len(batch):
                continue
            self._context.blend_func = _BLENDS[batch.blend]
            self._uploaded(batch.texture).use(0)
            if isinstance(batch, Batch):
                self._draw_quads(batch)
            else:
                self._draw_strips(batch)

    def release(self) -> None:
        programs = self._quad_program, self._strip_program
        for thing in (self._quads, self._strips, *programs, *self._buffers):
            thing.release()
        while self._textures:
            self._forget_oldest_texture()

    def _draw_quads(self, batch: Batch) -> None:
        rows = [*batch.position.T, *batch.size.T, batch.rotation, batch.frame, batch.glow]
        for buffer, row in zip(self._inputs, rows, strict=True):
            _fill(buffer, np.zeros(len(batch), np.float32) if row is None else row, np.float32)
        _fill(self._colors, packed(batch.color), np.uint32)
        self._quad_program["cover"] = float(batch.blend != "add")
        self._quads.render(moderngl.TRIANGLE_STRIP, vertices=4, instances=len(batch))

    def _draw_strips(self, ribbons: Ribbons) -> None:
        corners, colors, glow, triangles = strip_mesh(ribbons)
        _fill(self._inputs[0], corners, np.float32)
        _fill(self._inputs[1], glow, np.float32)
        _fill(self._colors, colors, np.uint8)
        _fill(self._indexes, triangles, np.uint32)
        self._strip_program["cover"] = float(ribbons.blend != "add")
        self._strips.render(moderngl.TRIANGLES, vertices=triangles.size)

    def _uploaded(self, texture: Texture) -> Any:
        if texture in self._textures:
            self._textures.move_to_end(texture)
            return self._textures[texture]
        self._texture_bytes += texture.frames.nbytes
        while self._textures and (
            self._texture_bytes > _TEXTURE_BYTES or len(self._textures) >= _TEXTURES_KEPT
        ):
            self._forget_oldest_texture()
        count, height, width, _ = texture.frames.shape
        upload = self._context.texture_array((width, height, count), 4, texture.frames.tobytes())
        upload.repeat_x = upload.repeat_y = False
        if texture.smooth:
            self._add_mipmaps(upload, texture.frames)
        else:
            upload.filter = moderngl.NEAREST, moderngl.NEAREST
        self._textures[texture] = upload
        return upload

    def _add_mipmaps(self, upload: Any, frames: Array) -> None:
        """A GPU makes large ones soonest, but llvmpipe takes 0.3 s over its first of any size."""
        if frames.nbytes > _LARGE_TEXTURE_BYTES:
            upload.build_mipmaps()
            return
        upload.use(0)
        for level, pixels in enumerate(smaller_levels(frames), 1):
            size = pixels.shape[2], pixels.shape[1]
            shape = _TEXTURE_2D_ARRAY, level, _RGBA8, *size, len(frames), 0, _RGBA, _UNSIGNED_BYTE
            self._driver.call_with_memory("glTexImage3D", *shape, memory=pixels.ctypes.data)
        upload.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR

    def _forget_oldest_texture(self) -> None:
        texture, upload = self._textures.popitem(last=False)
        self._texture_bytes -= texture.frames.nbytes
        upload.release()


def _fill(buffer: moderngl.Buffer, values: Array, dtype: type) -> None:
    data = np.ascontiguousarray(values, dtype)
    buffer.orphan(data.nbytes)
    buffer.write(data)
