"""Makes scaled, turned and tinted sprites: small ones all at once, and large ones one by one."""

from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image

from ..arrays import Array, direction
from .artwork import Artwork, as_array, as_image

_TIE = 2e-3
"""Decides for a pixel whose center lies exactly on an edge."""
_SMALL = 40
"""Pixels on a side, up to which the cost of a call outweighs the cost of the pixels."""
_SMALL_AT_ONCE = 2**16
_RAMP = np.arange(256, dtype=np.uint32)[None, None] * np.uint32(0x01010101)


class Style(NamedTuple):
    """What the sprites of a batch have in common."""

    artwork: Artwork
    blend: str
    has_glow: bool
    order: str
    """The target's channels, such as "BGRA". Blits are fast only between equal orders."""

    @property
    def passes(self) -> tuple[int, ...]:
        """The flags of the blits that draw one sprite.

        pygame's premultiplied blit skips pixels of alpha 0, so it cannot add light. Blends that
        it lacks take two blits: one scales what is there, and one adds to it.
        """
        if self.blend == "add":
            return (pygame.BLEND_RGB_ADD,)
        if self.blend == "normal" and not self.has_glow:
            return (pygame.BLEND_PREMULTIPLIED,)
        return pygame.BLEND_RGBA_MULT, pygame.BLEND_RGBA_ADD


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
    tint = looks.tint * np.minimum(sides, 1).prod(axis=0) if style.artwork.smooth else looks.tint
    tint = tint.T.take(["RGBA".index(channel) for channel in style.order], axis=1)
    tints = np.rint(tint * 256).astype(np.uint16, order="C").view(np.uint64)[:, 0]
    sides = np.maximum(sides, 1)
    cos, sin = direction(looks.angle.astype(np.float64))
    reach = (sides * abs(cos) + sides[::-1] * abs(sin)) / 2
    center = looks.center - _TIE
    boxes = np.ceil(np.vstack([center - reach, center + reach]) - 0.5).astype(np.int32)
    if window:
        boxes = boxes.clip(
            np.tile(window.topleft, 2)[:, None], np.tile(window.bottomright, 2)[:, None]
        )
    extent = boxes[2:] - boxes[:2]
    # From a point in the box to one in the texture, from 0 to 1: two rows of (x, y, 1).
    turn = np.array([[cos, sin], [-sin, cos]]) / np.copysign(sides, looks.size)[:, None]
    shift = 0.5 - (turn * (center - boxes[:2])).sum(axis=1, keepdims=True)
    maps = np.concatenate([turn, shift], axis=1)

    surfaces = np.full((len(style.passes), len(tints)), pygame.Surface((0, 0)), object)
    crops = np.zeros_like(boxes)
    grades = style.artwork.grades(sides)
    is_shown = (extent > 0).all(axis=0)
    is_small = (np.maximum(extent, sides) <= _SMALL).all(axis=0)
    for grade in set(grades[is_shown & is_small].tolist()):
        group = np.flatnonzero(is_shown & is_small & (grades == grade))
        sheet, size = style.artwork.sheet(grade, style.order), extent[:, group].max(axis=1)
        step = _SMALL_AT_ONCE // size.prod()
        for part in (group[start : start + step] for start in range(0, len(group), step)):
            pixels = _sampled(sheet, looks.frame[part], maps[..., part], *size)
            crops[:, part] = _used_boxes(pixels)
            for row, layer in zip(surfaces, _layers(style, pixels, tints[part]), strict=True):
                row[part] = _cut_out(layer, crops[:, part], style.order)
    for one in np.flatnonzero(is_shown & ~is_small).tolist():
        texels = style.artwork.frame(int(looks.frame[one]), int(grades[one]), style.order)
        matrix = (maps[..., one] * [[texels.shape[1]], [texels.shape[0]]]).ravel().tolist()
        image = as_image(texels).transform(extent[:, one].tolist(), Image.Transform.AFFINE, matrix)
        if crop := _used_box(image):
            crops[:, one] = crop
            surfaces[:, one] = _large(style, as_array(image.crop(crop)), tints[one : one + 1])
    return surfaces, crops + np.tile(boxes[:2], (2, 1))


def _sampled(sheet: Array, frames: Array, maps: Array, width: int, height: int) -> Array:
    """The nearest texels, as (sprite, row, column)."""
    _, rows, columns = sheet.shape
    y, x = np.indices((height, width), np.float32).reshape(2, -1) + 0.5
    u, v = (
        (a[:, None] * x + b[:, None] * y + (c[:, None] + 1)).clip(0, side - 1).astype(np.int32)
        for side, axis in zip((columns, rows), maps, strict=True)
        for a, b, c in [(axis * (side - 2)).astype(np.float32)]
    )
    v += (frames * rows).astype(np.int32)[:, None]
    v *= columns
    v += u
    return sheet.take(v).reshape(-1, height, width)


def _used_boxes(pixels: Array) -> Array:
    used = pixels != 0
    columns, rows = used.any(axis=1), used.any(axis=2)
    ends = [lines.shape[1] - lines[:, ::-1].argmax(axis=1) for lines in (columns, rows)]
    return np.array([columns.argmax(axis=1), rows.argmax(axis=1), *ends]) * rows.any(axis=1)


def _used_box(image: Image.Image) -> tuple[int, int, int, int] | None:
    # Of "RGBX", Pillow would look only at the color, and so lose black.
    return image.getbbox() if image.mode == "L" else image.getchannel(3).getbbox()


def _cut_out(pixels: Array, crops: Array, order: str) -> list[pygame.Surface]:
    count, height, width = pixels.shape
    strip = _surface(pixels.reshape(-1, width), order)
    left, top, right, bottom = crops
    places = np.array([left, top + np.arange(count) * height, right - left, bottom - top])
    return [strip.subsurface(place).copy() for place in places.T.tolist()]


def _large(style: Style, pixels: Array, tint: Array) -> list[pygame.Surface]:
    if style.artwork.is_white:
        return [_surface(table.take(pixels), style.order) for table in _layers(style, _RAMP, tint)]
    return [_surface(layer[0], style.order) for layer in _layers(style, pixels[None], tint)]


def _layers(style: Style, pixels: Array, tints: Array) -> list[Array]:
    """Tinted 32-bit pixels for each pass. A tint is four 16-bit factors, with 256 for 1.

    pygame's own tint rounds up, which adds up to a haze where many faint sprites overlap.
    """
    product = tints.repeat(pixels[0].size).view(np.uint16)
    product *= pixels.view(np.uint8).ravel()
    if style.passes[-1] == pygame.BLEND_RGB_ADD:
        product += 128  # the other blits round up what lies beneath, so rounding down evens out
    product >>= 8
    source = product.astype(np.uint8).view(np.uint32).reshape(pixels.shape)
    if len(style.passes) == 1:
        return [source]
    color, alpha = source & 0xFFFFFF, source >> 24
    if style.blend == "screen":
        return [~color, color]
    kept = (255 - alpha) * 0x01010101
    return [kept + color, source - color] if style.blend == "multiply" else [kept, source]


def _surface(pixels: Array, order: str) -> pygame.Surface:
    return pygame.image.frombuffer(pixels.data, pixels.shape[::-1], order)  # pyright: ignore[reportArgumentType]
