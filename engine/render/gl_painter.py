"""Draws a draw list with OpenGL 3.3: one upload a frame, and at most one call a batch."""

import math
from typing import Any

import moderngl
import numpy as np

from ..arrays import Array
from ..caches import ByteCache
from ..drawing.textures import Texture
from ..native.raster import smaller_levels
from . import shaders
from .base import Camera, DrawList, RendererError
from .flat import ROWS, FlatList, Run
from .gl_driver import ARRAY_BUFFER, TEXTURE0, TEXTURE_2D_ARRAY, TEXTURE_BUFFER, Driver
from .gl_state import UPLOADING, HostState

_OVER = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
_NORMAL = *_OVER, *_OVER
_BLENDS = {
    "normal": _NORMAL,
    "add": _NORMAL,  # with a glow of 1
    "multiply": (moderngl.DST_COLOR, moderngl.ONE_MINUS_SRC_ALPHA, *_OVER),
    "screen": (moderngl.ONE, moderngl.ONE_MINUS_SRC_COLOR, moderngl.ZERO, moderngl.ONE),
}
_QUADS = 0, 0
"""The shader's `ribbon` for what is not one."""
_TEXTURE_MEGABYTES = 256
_FEW_SPRITES = 2**15
_RGBA8, _RGBA, _UNSIGNED_BYTE, _R32UI = 0x8058, 0x1908, 0x1401, 0x8236


def _indices_for(sprites: int) -> Array:
    """Two triangles for each sprite. They share two of its four corners, which are shaded once."""
    firsts = np.arange(0, 4 * sprites, 4, dtype=np.uint32)
    return firsts[:, None] + np.array([0, 1, 2, 1, 3, 2], np.uint32)


class Painter:
    """Its context must be current, with blending on, in every call. It uses texture units 0 and 1.

    The vertex shader reads the sprites from a buffer texture. Instanced attributes would have to
    be pointed at each batch in turn, since OpenGL 3.3 cannot start from a later instance.
    """

    def __init__(self, context: moderngl.Context, driver: Driver) -> None:
        self._context: Any = context
        self._driver = driver
        self.name = f"OpenGL ({context.info['GL_RENDERER']})"
        self._most_sprites = context.info["GL_MAX_TEXTURE_BUFFER_SIZE"] // ROWS
        context.default_texture_unit = 0
        self._program: Any = context.program(shaders.VERTEX, shaders.FRAGMENT)
        driver.call("glUseProgram", self._program.glo)  # moderngl cannot set this kind of sampler
        driver.call("glUniform1i", self._program["sprites"].location, 1)
        self._ribbon = _QUADS
        self._rotation: float | None = None
        self._indices = context.buffer(_indices_for(1))
        self._room = 0
        """How many sprites the buffers have room for."""
        self._vertices = context.vertex_array(self._program, [], self._indices)
        self._buffer = context.buffer(reserve=16, dynamic=True)
        self._buffer_texture = np.zeros(1, np.uint32)
        driver.call_with_memory("glGenTextures", 1, memory=self._buffer_texture.ctypes.data)
        self._uploads = ByteCache[moderngl.TextureArray](
            _TEXTURE_MEGABYTES,
            lambda upload: 4 * upload.width * upload.height * upload.layers,
            lambda upload: upload.release(),
        )

    def draw(self, batches: DrawList, camera: Camera, width: int, height: int) -> None:
        """A negative `height` puts the picture's top at the top of the viewport."""
        flat = FlatList(batches)
        if not flat.count:
            return
        self._upload_sprites(flat)
        self._program["view"] = (
            camera.x,
            camera.y,
            2 * camera.zoom / width,
            2 * camera.zoom / height,
        )
        if camera.rotation != self._rotation:
            self._rotation, angle = camera.rotation, math.radians(camera.rotation)
            self._program["turn"] = math.cos(angle), math.sin(angle)
        self._draw_runs(flat.runs)

    def release(self) -> None:
        self._driver.call_with_memory(
            "glDeleteTextures", 1, memory=self._buffer_texture.ctypes.data
        )
        for thing in (self._vertices, self._program, self._buffer, self._indices):
            thing.release()
        self._uploads.clear()

    def _draw_runs(self, runs: list[Run]) -> None:
        """Neighbors that need no change of state between them share a call."""
        render, start, end = self._vertices.render, 0, 0
        last_texture = last_factors = None
        for texture, blend, first, count, points in runs:
            factors, ribbon = _BLENDS[blend], (first, points) if points else _QUADS
            if texture is not last_texture or factors is not last_factors or ribbon != self._ribbon:
                if first:
                    render(moderngl.TRIANGLES, 6 * (first - start), 6 * start, 1)
                start = first
                if texture is not last_texture:
                    (self._uploads.get(last_texture := texture) or self._add(texture)).use(0)
                if factors is not last_factors:
                    self._context.blend_func = last_factors = factors
                if ribbon != self._ribbon:
                    self._program["ribbon"] = self._ribbon = ribbon
            end = first + count
        render(moderngl.TRIANGLES, 6 * (end - start), 6 * start, 1)

    def _upload_sprites(self, flat: FlatList) -> None:
        if flat.count > self._most_sprites:
            raise RendererError(f"{self.name} draws at most {self._most_sprites} sprites at once")
        if not flat.count <= self._room <= max(4 * flat.count, _FEW_SPRITES):
            self._room = flat.count + flat.count // 4
            self._buffer.orphan(4 * ROWS * self._room)
            indices = _indices_for(self._room)
            self._indices.orphan(indices.nbytes)
            self._indices.write(indices)
        size = 4 * ROWS * flat.count
        self._driver.call("glBindBuffer", ARRAY_BUFFER, self._buffer.glo)
        memory = self._driver.map(ARRAY_BUFFER, size)
        try:
            flat.write(np.ndarray((ROWS, flat.count), np.float32, memory))
        finally:
            self._driver.call("glUnmapBuffer", ARRAY_BUFFER)
        self._program["count"] = flat.count
        self._driver.call("glActiveTexture", TEXTURE0 + 1)
        self._driver.call("glBindTexture", TEXTURE_BUFFER, self._buffer_texture.item())
        self._driver.call("glTexBuffer", TEXTURE_BUFFER, _R32UI, self._buffer.glo)
        self._driver.call("glActiveTexture", TEXTURE0)

    def _add(self, texture: Texture) -> moderngl.TextureArray:
        with HostState(self._driver).borrowed(UPLOADING):
            return self._uploads.add(texture, self._upload(texture))

    def _upload(self, texture: Texture) -> moderngl.TextureArray:
        count, height, width, _ = texture.frames.shape
        pixels = np.ascontiguousarray(texture.frames)
        upload = self._context.texture_array((width, height, count), 4, pixels)
        upload.repeat_x = upload.repeat_y = False
        if not texture.smooth:
            upload.filter = moderngl.NEAREST, moderngl.NEAREST
            return upload
        # The rasterizer's own mipmaps: drivers differ, and llvmpipe takes 0.3 s over its first.
        upload.use(0)
        for level, pixels in enumerate(smaller_levels(texture.frames), 1):
            size = pixels.shape[2::-1]
            shape = TEXTURE_2D_ARRAY, level, _RGBA8, *size, 0, _RGBA, _UNSIGNED_BYTE
            self._driver.call_with_memory("glTexImage3D", *shape, memory=pixels.ctypes.data)
        upload.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR
        return upload
