"""Draws a draw list with OpenGL 3.3: one upload a frame, and one call a batch."""

import math
from typing import Any

import moderngl
import numpy as np

from ..caches import ByteCache
from ..drawing.textures import Texture
from ..native.raster import smaller_levels
from . import shaders
from .base import Camera, DrawList, RendererError
from .flat import ROWS, FlatList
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
_TEXTURE_MEGABYTES = 256
_SMALL_BUFFER_BYTES = 2**20
_RGBA8, _RGBA, _UNSIGNED_BYTE, _R32UI = 0x8058, 0x1908, 0x1401, 0x8236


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
        self._rotation: float | None = None
        self._vertices = context.vertex_array(self._program, [])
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
        last_texture = last_factors = last_ribbon = None
        for texture, blend, first, count, points in flat.runs:
            if texture is not last_texture:
                self._uploaded(last_texture := texture).use(0)
            if (factors := _BLENDS[blend]) is not last_factors:
                self._context.blend_func = last_factors = factors
            if (ribbon := (first, points) if points else (0, 0)) != last_ribbon:
                self._program["ribbon"] = last_ribbon = ribbon
            self._vertices.render(moderngl.TRIANGLES, 6 * count, 6 * first, 1)

    def release(self) -> None:
        self._driver.call_with_memory(
            "glDeleteTextures", 1, memory=self._buffer_texture.ctypes.data
        )
        for thing in (self._vertices, self._program, self._buffer):
            thing.release()
        self._uploads.clear()

    def _upload_sprites(self, flat: FlatList) -> None:
        if flat.count > self._most_sprites:
            raise RendererError(f"{self.name} draws at most {self._most_sprites} sprites at once")
        size = 4 * ROWS * flat.count
        if not size <= self._buffer.size <= max(4 * size, _SMALL_BUFFER_BYTES):
            self._buffer.orphan(size + size // 4)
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

    def _uploaded(self, texture: Texture) -> moderngl.TextureArray:
        if (upload := self._uploads.get(texture)) is not None:
            return upload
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
