"""Draws a draw list with OpenGL 3.3: one upload, and at most one call a batch.

A composite interrupts that, to be drawn into its picture.
"""

import math
from collections.abc import Hashable
from dataclasses import replace
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

import moderngl
import numpy as np

from ..arrays import Array
from ..caches import ByteCache
from ..drawing.material import Material
from ..drawing.noise import noise_pattern
from ..drawing.textures import Texture
from ..native.raster import smaller_levels
from . import shaders
from .base import Batches, Camera, RendererError
from .composites import PICTURE, CompositePass, split
from .flat import ROWS, FlatList, Run
from .gl_driver import ARRAY_BUFFER, TEXTURE0, TEXTURE_2D_ARRAY, TEXTURE_BUFFER, Driver
from .gl_picture import PictureBuffer
from .gl_state import SHADING, UPLOADING, HostState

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
_UNITS = {"sprites": 1, "color_map": 2, "pattern": 3}
_NO_MAP = np.zeros((1, 4), np.uint8)
_View = dict[str, tuple[float, ...]]
_composite_of = attrgetter("composite")
_count_of, _material_of = itemgetter(3), itemgetter(5)
"""These read a `Run`, which is a plain tuple because one is made for each batch of each frame."""


def _view(camera: Camera, width: int, height: int) -> _View:
    """The vertex shader's uniforms for a camera and a viewport."""
    angle = math.radians(camera.rotation)
    return {
        "view": (camera.x, camera.y, 2 * camera.zoom / width, 2 * camera.zoom / height),
        "turn": (math.cos(angle), math.sin(angle)),
        "unused": (0, 0),
    }


def _indices_for(sprites: int) -> Array:
    """Two triangles for each sprite. They share two of its four corners, which are shaded once."""
    firsts = np.arange(0, 4 * sprites, 4, dtype=np.uint32)
    return firsts[:, None] + np.array([0, 1, 2, 1, 3, 2], np.uint32)


class _Program:
    """A shader, which is told a uniform only when it changes."""

    def __init__(
        self, context: Any, driver: Driver, sources: tuple[str, str], indices: Any
    ) -> None:
        self._program = context.program(*sources)
        driver.call("glUseProgram", self._program.glo)  # moderngl cannot set a buffer's sampler
        for name, unit in _UNITS.items():
            if sampler := self._program.get(name, None):
                driver.call("glUniform1i", sampler.location, unit)
        self.vertices = context.vertex_array(self._program, [], indices)
        self._values: dict[str, object] = {}

    def set(self, **uniforms: object) -> None:
        for name, value in uniforms.items():
            if value != self._values.get(name):
                if isinstance(value, Material):
                    self._program[name].write(value.uniforms)
                else:
                    self._program[name] = value
                self._values[name] = value

    def release(self) -> None:
        self.vertices.release()
        self._program.release()


class GLPainter:
    """Draws batches into the bound framebuffer, for both OpenGL renderers.

    Its context must be current, with blending on, in every call. It uses texture units 0 and 1, and
    2 and 3 for materials.

    The vertex shader reads the sprites from a buffer texture. Instanced attributes would have to be
    pointed at each batch in turn, since OpenGL 3.3 cannot start from a later instance.
    """

    def __init__(self, context: moderngl.Context, driver: Driver) -> None:
        self._context: Any = context
        self._driver, self._host = driver, HostState(driver)
        self.name = f"OpenGL ({context.info['GL_RENDERER']})"
        self._most_floats = context.info["GL_MAX_TEXTURE_BUFFER_SIZE"]
        context.default_texture_unit = 0
        self._shading = self._host.overridden(SHADING)
        self._indices = context.buffer(_indices_for(1))
        self._room = 0
        """How many sprites with no material the buffers have room for."""
        self._plain = _Program(context, driver, shaders.PLAIN, self._indices)
        self._shaded: _Program | None = None
        """It is compiled when first needed."""
        self._picture = PictureBuffer(context, driver)
        self._buffer = context.buffer(reserve=16, dynamic=True)
        self._buffer_texture = np.zeros(1, np.uint32)
        driver.call_with_memory("glGenTextures", 1, memory=self._buffer_texture.ctypes.data)
        self._uploads = ByteCache[moderngl.TextureArray](
            _TEXTURE_MEGABYTES,
            lambda upload: 4 * upload.width * upload.height * upload.layers,
            lambda upload: upload.release(),
        )
        self._tables = ByteCache[moderngl.Texture](
            1, lambda table: 4 * table.width * table.height, lambda table: table.release()
        )
        """Color maps by their materials, and the noise pattern."""

    def draw(self, batches: Batches, camera: Camera, width: int, height: int) -> None:
        """Draws the batches. A negative `height` puts their top at the top of the viewport."""
        batches, view = list(batches), _view(camera, width, height)
        if not any(map(_composite_of, batches)):
            self._draw(batches, view)
            return
        # Pictures are as fine as the viewport, whose pixels may not be the game's units.
        across, down = self._host.viewport_size
        if not (scale := min(across / width, down / abs(height))):
            return
        size = math.ceil(width * scale), math.ceil(abs(height) * scale)
        for part in split(batches, replace(camera, zoom=camera.zoom * scale), size):
            if isinstance(part, CompositePass):
                self._draw_picture(part, view)
            else:
                self._draw(part, view)

    def release(self) -> None:
        self._driver.call_with_memory(
            "glDeleteTextures", 1, memory=self._buffer_texture.ctypes.data
        )
        for thing in (self._plain, self._shaded, self._picture, self._buffer, self._indices):
            if thing:
                thing.release()
        self._uploads.clear()
        self._tables.clear()

    def _draw_picture(self, picture: CompositePass, view: _View) -> None:
        with self._picture.as_target(picture.width, picture.height):
            inside = _view(picture.camera, picture.width, picture.height)
            self._draw(picture.batches, inside, picture.antialiases)
        texture = self._picture.texture
        unused = 1 - picture.width / texture.width, 1 - picture.height / texture.height
        self._draw([picture.quad], view | {"unused": unused}, picture.antialiases)

    def _draw(self, batches: Batches, view: _View, antialiases: bool = True) -> None:
        flat = FlatList(batches)
        if not flat.count:
            return
        self._upload_sprites(flat)
        self._plain.set(count=flat.count, **view)
        if not flat.shaded:
            self._draw_plain(flat.runs)
            return
        if not self._shaded:
            sources = shaders.WITH_MATERIAL
            self._shaded = _Program(self._context, self._driver, sources, self._indices)
        self._shaded.set(count=flat.count, **view)
        shading = ROWS * flat.count
        with self._shading:
            for material, runs in groupby(flat.runs, _material_of):
                if material is None:
                    self._draw_plain(list(runs))
                    continue
                self._use_material(self._shaded, material)
                for run in runs:
                    self._draw_shaded(self._shaded, run, shading, antialiases)
                    shading += 4 * _count_of(run)

    def _draw_plain(self, runs: list[Run]) -> None:
        """Draws runs that have no material. Neighbors with the same state share a draw call."""
        render = self._plain.vertices.render
        start = end = runs[0][2]
        last_texture = last_factors = last_ribbon = None
        for texture, blend, first, count, points, _ in runs:
            factors, ribbon = _BLENDS[blend], (first, points) if points else _QUADS
            if texture is not last_texture or factors is not last_factors or ribbon != last_ribbon:
                if first > start:
                    render(moderngl.TRIANGLES, 6 * (first - start), 6 * start, 1)
                start = first
                if texture is not last_texture:
                    last_texture = texture
                    (self._uploads.get(texture) or self._add(texture)).use(0)
                if factors is not last_factors:
                    self._context.blend_func = last_factors = factors
                if ribbon != last_ribbon:
                    last_ribbon = ribbon
                    self._plain.set(ribbon=ribbon)
            end = first + count
        render(moderngl.TRIANGLES, 6 * (end - start), 6 * start, 1)

    def _draw_shaded(self, program: _Program, run: Run, shading: int, antialiases: bool) -> None:
        """Draws a run with a material. `shading` is where its shading starts in the block."""
        texture, blend, first, count, points, _ = run
        (self._uploads.get(texture) or self._add(texture)).use(0)
        self._context.blend_func = _BLENDS[blend]
        _, height, width, _ = texture.frames.shape
        program.set(
            ribbon=(first, points) if points else _QUADS,
            shading_start=shading - 4 * first,
            last_mipmap=max(width, height).bit_length() - 1 if texture.smooth else 0,
            antialiases=antialiases and texture.smooth,
            cells=(0, 0) if texture.smooth or width * height == 1 else (width, height),
        )
        program.vertices.render(moderngl.TRIANGLES, 6 * count, 6 * first, 1)

    def _use_material(self, program: _Program, material: Material) -> None:
        program.set(material=material)
        self._table("pattern", noise_pattern()[..., None]).use(_UNITS["pattern"])
        colors = _NO_MAP if material.color_map is None else material.color_map
        self._table(material, colors[None]).use(_UNITS["color_map"])
        self._driver.call("glActiveTexture", TEXTURE0)

    def _table(self, key: Hashable, pixels: Array) -> moderngl.Texture:
        if table := self._tables.get(key):
            return table
        height, width, channels = pixels.shape
        with self._host.overridden(UPLOADING):
            return self._tables.add(key, self._context.texture((width, height), channels, pixels))

    def _upload_sprites(self, flat: FlatList) -> None:
        if flat.floats > self._most_floats:
            most = self._most_floats * flat.count // flat.floats
            raise RendererError(f"{self.name} draws at most {most} sprites at once")
        needed = math.ceil(flat.floats / ROWS)
        if not needed <= self._room <= max(4 * needed, _FEW_SPRITES):
            self._room = needed + needed // 4
            self._buffer.orphan(4 * ROWS * self._room)
            indices = _indices_for(self._room)
            self._indices.orphan(indices.nbytes)
            self._indices.write(indices)
        self._driver.call("glBindBuffer", ARRAY_BUFFER, self._buffer.glo)
        memory = self._driver.map(ARRAY_BUFFER, 4 * flat.floats)
        try:
            flat.write(np.ndarray(flat.floats, np.float32, memory))
        finally:
            self._driver.call("glUnmapBuffer", ARRAY_BUFFER)
        self._driver.call("glActiveTexture", TEXTURE0 + _UNITS["sprites"])
        self._driver.call("glBindTexture", TEXTURE_BUFFER, self._buffer_texture.item())
        self._driver.call("glTexBuffer", TEXTURE_BUFFER, _R32UI, self._buffer.glo)
        self._driver.call("glActiveTexture", TEXTURE0)

    def _add(self, texture: Texture) -> moderngl.TextureArray:
        if texture is PICTURE:
            return self._picture.texture
        with self._host.overridden(UPLOADING):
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
