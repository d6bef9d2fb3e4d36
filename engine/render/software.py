"""Draws with pygame's blits, from a bounded cache of scaled, turned and tinted sprites."""

import os
from collections.abc import Iterator
from itertools import chain, pairwise, repeat
from weakref import WeakKeyDictionary

import numpy as np

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
import pygame

from ..arrays import Array, vector
from ..drawing.batch import Batch, Ribbons
from ..drawing.textures import Texture
from .artwork import Artwork, Shelf
from .base import Background, Camera, DrawList, Renderer, packed, premultiplied_color
from .rounding import COARSEST, Quads, Rounded
from .sprite_cache import SpriteCache
from .sprites import Style, make_sprites, passes
from .strips import draw_ribbons

_ORDERS = {(0xFF0000, 0xFF00, 0xFF): "BGRA", (0xFF, 0xFF00, 0xFF0000): "RGBA"}
_FEW, _MANY = 256, 2000
"""Sprites in a batch. In a crowd, each one's exact look matters less and costs more."""
_LARGEST_CACHED = 768
"""Pixels on a side. Of a larger sprite, only the part on screen is made."""
_LARGEST_DRAWN = 2**22
_PIXELS_AT_ONCE = 2**22
_MARGIN = 64
"""Pixels around the clip. Quads this near are left for the exact test, just before the blits."""
_NEW_SPRITES = 200
"""How many a batch may make in one frame of a game. The rest wait, and are drawn coarser."""


class PygameRenderer(Renderer):
    """Draws onto any pygame Surface. It neither initializes pygame nor touches the display."""

    name = "Software (pygame)"

    def __init__(self, cache_megabytes: float = 64) -> None:
        self._limit = int(max(cache_megabytes, 0) * 2**20)
        self._artworks: WeakKeyDictionary[Texture, Artwork] = WeakKeyDictionary()
        self.close()

    @property
    def cached_bytes(self) -> int:
        return self._sprites.bytes + self._shelf.bytes

    def draw(
        self, surface: pygame.Surface, batches: DrawList, camera: Camera | None = None
    ) -> None:
        """Draws within the surface's clip. Without a camera, the origin is at the top left."""
        camera = camera or Camera()
        if surface.get_bytesize() == 4 and surface.get_masks()[:3] in _ORDERS:
            self._draw(surface, batches, camera, hurry=True)
            return
        wide = pygame.Surface(surface.get_size(), 0, 32)
        wide.blit(surface)
        self._draw(wide, batches, camera, hurry=True)
        surface.blit(wide)

    def render(
        self,
        batches: DrawList,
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
        if pixels.size:
            # Never in a hurry, so that a picture does not depend on what was drawn before it.
            surface = pygame.image.frombuffer(pixels.data, size, "RGBA")
            self._draw(surface, batches, camera or Camera.centered(size), hurry=False)
        return pixels

    def close(self) -> None:
        """Empties the cache."""
        self._sprites = SpriteCache(self._limit // 2)
        self._shelf = Shelf(self._limit // 2)
        self._artworks.clear()

    def _draw(
        self, surface: pygame.Surface, batches: DrawList, camera: Camera, hurry: bool
    ) -> None:
        clip = surface.get_clip()
        for batch in batches:
            if not len(batch) or not clip:
                continue
            if isinstance(batch, Ribbons):
                draw_ribbons(surface, batch, camera)
                continue
            quads, is_inside = _visible(batch, camera, clip)
            if not len(quads):
                continue
            style = self._style(surface, batch, quads.glow is not None, hurry)
            crowding = (len(batch) > _FEW) + (hurry and len(quads) > _MANY)
            level = crowding if style.artwork.smooth else 0
            for run in _runs(quads):
                is_huge = len(run) == 1 and np.abs(run.size).max() > _LARGEST_CACHED
                if is_huge or not (hurry or crowding):
                    sprites, boxes = make_sprites(style, run.looks(), clip)
                    seen = (boxes[2:] > boxes[:2]).all(axis=0)
                    _blit(surface, sprites[:, seen], boxes[0, seen], boxes[1, seen], style.passes)
                else:
                    slots, anchor = self._sprites_for(run, style, level)
                    placed = self._placed(slots, anchor, style, None if is_inside else clip)
                    _blit(surface, *placed, style.passes)
                    self._sprites.trim()

    def _style(self, surface: pygame.Surface, batch: Batch, has_glow: bool, hurry: bool) -> Style:
        if batch.texture not in self._artworks:
            self._artworks[batch.texture] = Artwork(batch.texture, self._shelf)
        masks, artwork = surface.get_masks(), self._artworks[batch.texture]
        flags = passes(batch.blend, has_glow, is_opaque=not masks[3])
        return Style(artwork, batch.blend, has_glow, _ORDERS[masks[:3]], flags, hurry)

    def _sprites_for(self, quads: Quads, style: Style, level: int) -> tuple[Array, Array]:
        """Each quad's slot in the cache, and the pixel to blit it about."""
        salt = hash((style.artwork.serial, *style[1:])) % 2**64
        rounded = Rounded(quads, style.artwork, level, salt)
        slots, anchor = self._sprites.find(rounded.keys), rounded.anchor
        if slots.all():
            return slots, anchor
        missing = np.flatnonzero(slots == 0)
        keys, first, back = np.unique(rounded.keys[missing], return_index=True, return_inverse=True)
        is_rushed = style.hurry and level < COARSEST and len(keys) > _NEW_SPRITES
        chosen = missing[first[: _NEW_SPRITES // 2] if is_rushed else first]
        made = np.zeros(len(keys), np.intp)
        sprites = make_sprites(style, rounded.looks(chosen))
        made[: len(chosen)] = self._sprites.add(keys[: len(chosen)], *sprites)
        slots[missing] = made[back]
        if is_rushed:
            rest = np.flatnonzero(slots == 0)
            coarser = self._sprites_for(quads.part(rest), style, level + 1)
            slots[rest], anchor[:, rest] = coarser
        return slots, anchor

    def _placed(
        self, slots: Array, anchor: Array, style: Style, clip: pygame.Rect | None
    ) -> tuple[Array, Array, Array]:
        """The surfaces that reach the clip, and their corners."""
        left, top, right, bottom = self._sprites.boxes.take(slots, axis=0).T
        x, y = anchor[0] + left, anchor[1] + top
        if clip:
            seen = (x < clip.right) & (anchor[0] + right > clip.left)
            seen &= (y < clip.bottom) & (anchor[1] + bottom > clip.top)
            slots, x, y = slots[seen], x[seen], y[seen]
        return self._sprites.surfaces[: len(style.passes)].take(slots, axis=1), x, y


def _blit(
    surface: pygame.Surface, sprites: Array, x: Array, y: Array, flags: tuple[int, ...]
) -> None:
    places = zip(x.tolist(), y.tolist(), strict=True)
    if len(flags) == 1:
        surface.fblits(zip(sprites[0].tolist(), places, strict=True), flags[0])
        return
    places = list(places)
    first, second = (
        zip(layer, places, repeat(None), repeat(flag))
        for layer, flag in zip(sprites.tolist(), flags, strict=True)
    )
    surface.blits(chain.from_iterable(zip(first, second, strict=True)), False)  # pyright: ignore[reportArgumentType]


def _visible(batch: Batch, camera: Camera, clip: pygame.Rect) -> tuple[Quads, bool]:
    """The quads that may reach the clip, and whether all of them are centered inside it."""
    center = np.subtract(batch.position.T, vector(camera.x, camera.y), dtype=np.float32, order="C")
    size = np.ascontiguousarray(batch.size.T, np.float32)
    if camera.zoom != 1:
        center *= camera.zoom
        size = (size * np.float32(camera.zoom)).clip(-_LARGEST_DRAWN, _LARGEST_DRAWN)
    color = packed(batch.color)
    glow = batch.glow if batch.glow is not None and batch.glow.any() else None
    quads = Quads(center, size, batch.rotation, color, batch.frame, glow)
    shown = (color >= 2**24) & (size[0] != 0) & (size[1] != 0)
    (left, top), (right, bottom) = center.min(axis=1).tolist(), center.max(axis=1).tolist()
    overhang = np.max([clip.left - left, clip.top - top, right - clip.right, bottom - clip.bottom])
    if not overhang <= _MARGIN:
        reach = np.abs(size).sum(axis=0) / 2 + 1
        for along, low, high in zip(center, clip.topleft, clip.bottomright, strict=True):
            shown &= np.abs(along - (low + high) / 2) < reach + (high - low) / 2
    elif (len(quads) - np.count_nonzero(shown)) * 50 < len(quads):
        return quads, overhang < 0  # a few clear sprites cost less than picking them out
    return quads.part(np.flatnonzero(shown)), overhang < 0


def _runs(quads: Quads) -> Iterator[Quads]:
    """In order: each huge quad alone, and the others in runs whose sprites fit in memory."""
    sides = np.abs(quads.size)
    largest = float(sides.max())
    if largest <= _LARGEST_CACHED and len(quads) * (largest + 8) ** 2 <= _PIXELS_AT_ONCE:
        yield quads
        return
    side = sides.max(axis=0)
    is_huge = side > _LARGEST_CACHED
    run = ((np.minimum(side, _LARGEST_CACHED) + 8) ** 2).cumsum(dtype=float) // _PIXELS_AT_ONCE
    cuts = np.flatnonzero((np.diff(run) > 0) | is_huge[1:] | is_huge[:-1]) + 1
    for start, end in pairwise([0, *cuts.tolist(), len(quads)]):
        yield quads.part(np.arange(start, end))
