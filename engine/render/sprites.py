"""Makes scaled, turned and tinted sprites: small ones all at once, and large ones one by one."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image

from ..arrays import Array, direction
from .artwork import Artwork, as_array

_TIE = 2e-3
"""Decides for a pixel whose center lies exactly on an edge."""
_SMALL = 40
"""Pixels on a side, up to which the cost of a call outweighs the cost of the pixels."""
_SMALL_AT_ONCE = 2**15
_SOFT_SAMPLES = 96
"""Samples across a soft sprite that are enough in a hurry. Each then fills a block of pixels."""
_RAMP = np.arange(256, dtype=np.uint32)[None] * np.uint32(0x01010101)


class Style(NamedTuple):
    """What the sprites of a batch have in common."""

    artwork: Artwork
    blend: str
    has_glow: bool
    order: str
    """The target's channels, such as "BGRA". Blits are fast only between equal orders."""
    passes: tuple[int, ...]
    """The flags of the blits that draw one sprite."""
    hurry: bool
    """Whether time comes before fidelity, as in a game."""


def passes(blend: str, has_glow: bool, is_opaque: bool) -> tuple[int, ...]:
    """Blends that pygame lacks take two blits: one scales what is there, and one adds to it.

    Its premultiplied blit skips pixels of alpha 0, so it can add light only at an alpha of 1,
    which does no harm on a surface that has no alpha to keep.
    """
    if blend == "add":
        return (pygame.BLEND_RGB_ADD,)
    if blend == "normal" and (not has_glow or (is_opaque and _light_saturates())):
        return (pygame.BLEND_PREMULTIPLIED,)
    return pygame.BLEND_RGBA_MULT, pygame.BLEND_RGBA_ADD


@cache
def _light_saturates() -> bool:
    """On a processor for which pygame has no vector code, light past white wraps round."""
    target, light = pygame.Surface((1, 1), 0, 32), pygame.Surface((1, 1), pygame.SRCALPHA, 32)
    target.fill((200, 200, 200))
    light.fill((200, 200, 200, 1))
    target.blit(light, special_flags=pygame.BLEND_PREMULTIPLIED)
    return target.get_at((0, 0)) == (255, 255, 255, 255)


class Looks(NamedTuple):
    """The sprites to make, with a column for each."""

    frame: Array
    center: Array
    """From the whole pixel that the sprite is blitted about."""
    size: Array
    angle: Array
    tint: Array
    """Rows of premultiplied red, green, blue and alpha, from 0 to 1."""


def make_sprites(
    style: Style, looks: Looks, window: pygame.Rect | None = None
) -> tuple[Array, Array]:
    """Surfaces, a row for each pass, and their boxes: rows of left, top, right and bottom.

    With a `window`, only the part inside it is made. A sprite with nothing to show is 0×0.
    """
    # Less than a pixel would fall between samples, so it is drawn wider and fainter.
    sides = np.abs(looks.size, dtype=np.float64)
    tint = looks.tint * np.minimum(sides, 1).prod(axis=0)
    tint = tint.T.take(["RGBA".index(channel) for channel in style.order], axis=1)
    tints = np.rint(tint * 256).astype(np.uint16, order="C").view(np.uint64)[:, 0]
    sides = np.maximum(sides, 1)
    boxes, maps = _layout(style.artwork, looks, np.copysign(sides, looks.size), window)

    surfaces = np.full((len(style.passes), len(tints)), pygame.Surface((0, 0)), object)
    extent, grades = boxes[2:] - boxes[:2], style.artwork.grades(sides)
    is_shown = extent.all(axis=0)
    is_small = (np.maximum(extent, sides) <= _SMALL).all(axis=0)
    for grade in set(grades[is_shown & is_small].tolist()):
        group = np.flatnonzero(is_shown & is_small & (grades == grade))
        sheet = style.artwork.sheet(grade, style.order)
        group = group[extent[0, group].argsort()]  # so that those made together are alike
        step = _SMALL_AT_ONCE // extent[:, group].max(axis=1).prod()
        for part in (group[start : start + step] for start in range(0, len(group), step)):
            size = extent[:, part]
            pixels = _sampled(sheet, looks.frame[part], maps[..., part], *size.max(axis=1))
            for row, layer in zip(surfaces, _layers(style, pixels, tints[part]), strict=True):
                row[part] = _cut_out(layer, size, style.order)
    large = np.flatnonzero(is_shown & ~is_small)
    if len(large):
        columns = looks.frame, grades, extent, maps, sides.min(axis=0), tints
        surfaces.T[large] = list(_large(style, *(row.take(large, axis=-1) for row in columns)))
    return surfaces, boxes


def _layout(
    artwork: Artwork, looks: Looks, size: Array, window: pygame.Rect | None
) -> tuple[Array, Array]:
    """Each sprite's box, and the 2×3 matrix from a point in it to the texture's 0 to 1."""
    cos, sin = direction(looks.angle.astype(np.float64))
    whole = (abs(size * cos) + abs(size[::-1] * sin)) / 2
    offset, reach = artwork.used_part(looks.frame, size, cos, sin)
    center = looks.center - _TIE
    low = np.ceil(center + np.maximum(offset - reach, -whole) - 0.5)
    high = np.ceil(center + np.minimum(offset + reach, whole) - 0.5)
    # pygame blits eight pixels at a time, and is slower over a ragged remainder than a whole one.
    high[0] += (low[0] - high[0]) % 8
    if window:
        low = np.maximum(low, [[window.left], [window.top]])
        high = np.minimum(high, [[window.right], [window.bottom]])
    turn = np.array([[cos, sin], [-sin, cos]]) / size[:, None]
    shift = 0.5 - (turn * (center - low)).sum(axis=1, keepdims=True)
    boxes = np.concatenate([low, np.maximum(high, low)]).astype(np.int32)
    return boxes, np.concatenate([turn, shift], axis=1)


def _sampled(sheet: Array, frames: Array, maps: Array, width: int, height: int) -> Array:
    """The nearest texels, as (sprite, row, column)."""
    _, rows, columns = sheet.shape
    y, x = np.indices((height, width), np.float32).reshape(2, -1) + 0.5

    def along(axis: Array, side: int) -> Array:
        per_x, per_y, start = (axis[..., None] * (side - 2)).astype(np.float32)
        return (per_x * x + per_y * y + (start + 1)).clip(0, side - 1).astype(np.int32)

    u, v = along(maps[0], columns), along(maps[1], rows)
    v += (frames * rows).astype(np.int32)[:, None]
    v *= columns
    v += u
    return sheet.take(v).reshape(-1, height, width)


def _cut_out(pixels: Array, sizes: Array, order: str) -> list[pygame.Surface]:
    _, height, width = pixels.shape
    cut = _surface(pixels.reshape(-1, width), order).subsurface
    return [cut(0, n * height, *size).copy() for n, size in enumerate(sizes.T.tolist())]


def _large(
    style: Style,
    frames: Array,
    grades: Array,
    extent: Array,
    maps: Array,
    side: Array,
    tints: Array,
) -> Iterator[list[pygame.Surface]]:
    sampled = extent
    if style.hurry and style.artwork.is_soft:
        sampled = np.ceil(extent / (side // _SOFT_SAMPLES).clip(1, 8)).astype(int)
        maps[:, :2] *= extent / sampled
    columns = (row.tolist() for row in (frames, grades, sampled.T, maps.T))
    images = (_turned(style, *one) for one in zip(*columns, strict=True))
    for own, size in zip(_tinted(style, images, tints), extent.T.tolist(), strict=True):
        yield own if own[0].size == tuple(size) else [pygame.transform.scale(s, size) for s in own]


def _turned(
    style: Style, frame: int, grade: int, size: list[int], matrix: list[list[float]]
) -> Array:
    texels = style.artwork.frame(frame, grade, style.order)
    scaled = [column[axis] * side for axis, side in enumerate(texels.size) for column in matrix]
    return as_array(texels.transform((size[0], size[1]), Image.Transform.AFFINE, scaled))


def _tinted(style: Style, images: Iterable[Array], tints: Array) -> Iterator[list[pygame.Surface]]:
    if style.artwork.is_white:  # each pixel is then one of 256, which a table gives
        tables = _layers(style, _RAMP.repeat(len(tints), axis=0), tints)
        for image, *own in zip(images, *tables, strict=True):
            yield [_surface(table.take(image, mode="wrap"), style.order) for table in own]
    else:
        for image, tint in zip(images, tints[:, None], strict=True):
            yield [_surface(layer[0], style.order) for layer in _layers(style, image[None], tint)]


def _layers(style: Style, pixels: Array, tints: Array) -> list[Array]:
    """Tinted 32-bit pixels for each pass. A tint is four 16-bit factors, with 256 for 1.

    pygame's own tint rounds up, which adds up to a haze where many faint sprites overlap.
    """
    product = tints.repeat(pixels[0].size).view(np.uint16)
    product *= pixels.view(np.uint8).ravel()
    if style.passes[-1] == pygame.BLEND_RGB_ADD:
        product += 128
    else:  # these blits round up what shows through, so translucent sprites round down
        by_sprite = product.reshape(len(tints), -1)
        by_sprite += (tints >> 48 == 256)[:, None] * np.uint16(128)
    product >>= 8
    source = product.astype(np.uint8).view(np.uint32).reshape(pixels.shape)
    if len(style.passes) == 1:
        if style.has_glow:  # an alpha of 1 where there is only light
            np.maximum(source, (source & 0xFFFFFF | 2**24) * (source != 0), out=source)
        return [source]
    color, alpha = source & 0xFFFFFF, source >> 24
    if style.blend == "screen":
        return [~color, color]
    kept = (255 - alpha) * 0x01010101
    return [kept + color, source - color] if style.blend == "multiply" else [kept, source]


def _surface(pixels: Array, order: str) -> pygame.Surface:
    return pygame.image.frombuffer(pixels.data, pixels.shape[::-1], order)  # pyright: ignore[reportArgumentType]
