"""Draws on the processor, with the player's rasterizer."""

import math
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache

import numpy as np

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import pygame

from ..arrays import Array
from ..caches import ByteCache
from ..drawing.material import Material
from ..drawing.noise import noise_pattern
from ..drawing.textures import Texture
from ..native.raster import (
    RasterJob,
    RasterMaterial,
    RasterPicture,
    RasterRun,
    RasterTarget,
    RasterTexture,
    with_neighbors,
)
from .base import Background, Batches, Camera, Renderer, premultiplied_color
from .composites import CompositePass, split
from .flat import FlatList

_RGBA, _BGRA = (0xFF, 0xFF00, 0xFF0000), (0xFF0000, 0xFF00, 0xFF)
_HELPERS = min(os.cpu_count() or 1, 4) - 1
_PIXELS_PER_HELPER = 200_000
"""Work that repays waking a thread. Setting a sprite up costs about as much as 100 pixels."""
_threads = ThreadPoolExecutor(max(_HELPERS, 1), "motefx-rasterizer")


class PygameRenderer(Renderer):
    """Draws onto any pygame Surface. It neither initializes pygame nor touches the display."""

    name = "Software (pygame)"

    def __init__(self, cache_megabytes: float = 64) -> None:
        self._cache = ByteCache[RasterTexture](cache_megabytes, lambda texture: texture.bytes)
        self._in_use: dict[Texture, RasterTexture] = {}
        """The last picture's textures. They are kept even if they overfill the cache."""
        self._was_in_use: dict[Texture, RasterTexture] = {}

    @property
    def cached_bytes(self) -> int:
        return sum(texture.bytes for texture in {*self._cache.values(), *self._in_use.values()})

    def draw(self, surface: pygame.Surface, batches: Batches, camera: Camera | None = None) -> None:
        """Draws within the surface's clip. Without a camera, the origin is at the top left."""
        clip, order = surface.get_clip(), surface.get_masks()[:3]
        if not clip:
            return
        if surface.get_bytesize() != 4 or order not in (_RGBA, _BGRA):
            self._draw_through_copy(surface, batches, camera)
            return
        target = RasterTarget(None, surface.get_pitch(), *clip.topleft, *clip.bottomright)
        target.bgra = order == _BGRA
        with memoryview(surface.get_view("2")) as locked:  # pyright: ignore[reportArgumentType]
            target.pixels = np.asarray(locked).ctypes.data
            self._draw(target, surface.get_size(), batches, camera or Camera())

    def render(
        self,
        batches: Batches,
        size: tuple[int, int],
        camera: Camera | None = None,
        background: Background = None,
    ) -> Array:
        pixels = np.empty((size[1], size[0], 4), np.uint8)
        if isinstance(background, np.ndarray):
            pixels[:] = background
        else:
            color = np.rint(premultiplied_color(background) * 255).astype(np.uint8)
            pixels.view(np.uint32).fill(color.view(np.uint32)[0])
        target = RasterTarget(pixels.ctypes.data, 4 * size[0], 0, 0, *size)
        self._draw(target, size, batches, camera or Camera.centered(size))
        return pixels

    def close(self) -> None:
        """Empties the cache."""
        self._cache.clear()
        self._in_use = {}

    def _draw_through_copy(
        self, surface: pygame.Surface, batches: Batches, camera: Camera | None
    ) -> None:
        """Draws by way of a 32-bit copy, for a pixel format that the rasterizer does not write."""
        has_alpha = surface.get_masks()[3] != 0
        wide = pygame.Surface(surface.get_size(), pygame.SRCALPHA if has_alpha else 0, 32)
        wide.set_clip(surface.get_clip())
        wide.blit(surface)
        self.draw(wide, batches, camera)
        wide.set_alpha(None)  # so that it replaces the pixels, and is not blended over them
        surface.blit(wide)

    def _draw(
        self, target: RasterTarget, size: tuple[int, int], batches: Batches, camera: Camera
    ) -> None:
        """Draws the batches and their composites.

        `size` is the whole target's, so that its clip changes no pixel of a composite.
        """
        self._was_in_use, self._in_use = self._in_use, {}
        for part in split(batches, camera, size):
            if not isinstance(part, CompositePass):
                self._rasterize(target, part, camera)
                continue
            picture = RasterPicture(part.width, part.height)
            inside = RasterTarget(picture.pixels, 4 * part.width, 0, 0, part.width, part.height)
            inside.portable = target.portable
            self._rasterize(inside, part.batches, part.camera, part.antialiases)
            self._rasterize(target, [part.quad], camera, part.antialiases, picture)
        self._was_in_use = {}

    def _rasterize(
        self,
        target: RasterTarget,
        batches: Batches,
        camera: Camera,
        antialiases: bool = True,
        picture: RasterPicture | None = None,
    ) -> None:
        """Draws batches with no composite. A `picture`, if given, replaces their textures."""
        target.camera_x, target.camera_y, target.zoom = camera.x, camera.y, camera.zoom
        target.rotation, target.next_band = math.remainder(camera.rotation, 360), 0
        flat = FlatList(batches)
        block = np.empty(flat.floats, np.float32)
        flat.write(block)
        known = self._in_use.get
        runs: list[RasterRun] = [
            (
                picture or known(texture) or self._raster_texture(texture),
                blend, first, count, points,
                material and _raster_material(material),
                antialiases and texture.smooth,
            )
            for texture, blend, first, count, points, material in flat.runs
        ]  # fmt: skip
        drawing = RasterJob(target, block, flat.count, runs)
        helpers = []
        try:
            with suppress(RuntimeError):  # no thread starts once Python is exiting
                for _ in range(_helpers_for(block[2 * flat.count : 4 * flat.count], camera)):
                    helpers.append(_threads.submit(drawing.run))
            drawing.run()
        finally:
            for helper in helpers:
                if not helper.cancel():
                    helper.result()

    def _raster_texture(self, texture: Texture) -> RasterTexture:
        ready = self._cache.get(texture) or self._was_in_use.get(texture)
        if ready is None:
            ready = self._cache.add(texture, RasterTexture(texture.frames, texture.smooth))
        self._in_use[texture] = ready
        return ready


@lru_cache(maxsize=256)
def _raster_material(material: Material) -> RasterMaterial:
    return RasterMaterial(material.uniforms, material.color_map, _raster_pattern())


@cache
def _raster_pattern() -> Array:
    return with_neighbors(noise_pattern())


def _helpers_for(sizes: Array, camera: Camera) -> int:
    """How many more threads it pays to use for sprites of these sizes."""
    pixels = 100.0 * (len(sizes) // 2)
    if pixels < _HELPERS * _PIXELS_PER_HELPER:
        width, height = sizes.reshape(-1, 2).T
        with np.errstate(all="ignore"):
            pixels += float(abs(width * height).sum()) * camera.zoom * camera.zoom
    return int(min(_HELPERS, pixels / _PIXELS_PER_HELPER))
