"""Post-processes rendered frames: downsampling, alpha threshold, outline, palette and bleed."""

import math

import numpy as np

from ...engine.arrays import Array
from ...engine.model.bake import Bake
from ...engine.model.colors import rgba
from ...engine.render import straight_alpha
from .palettes import dither_pattern, to_palette

_BLEED = 4
"""How many pixels `bleed` spreads: enough for bilinear filtering and the first two mipmaps."""
_NEIGHBORS = ((0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1))


def shrink(picture: Array, factor: int) -> Array:
    """Averages blocks of premultiplied pixels."""
    if factor == 1:
        return picture
    total = np.full_like(picture[::factor, ::factor], factor**2 // 2, np.uint16)
    for row, column in np.ndindex(factor, factor):
        total += picture[row::factor, column::factor]
    return (total // factor**2).astype(np.uint8)


def finish(
    picture: Array, settings: Bake, palette: Array | None, pivot: tuple[float, float]
) -> Array:
    """Applies the threshold, outline, palette and alpha mode to a premultiplied picture."""
    if settings.outline and settings.alpha_threshold is None:
        picture = _with_soft_outline(picture, settings, palette)
    if settings.alpha == "premultiplied" and settings.alpha_threshold is None and palette is None:
        return picture
    pattern = dither_pattern(picture.shape[:2], pivot) if settings.dither else None
    pixels = straight_alpha(picture)
    if (threshold := settings.alpha_threshold) is not None:
        # An outline round every dot of a dithered edge would fill it in.
        room = 0 if settings.outline else min(threshold, 1 - threshold)
        spread = 0 if pattern is None else (2 * pattern - 1) * room
        solid = pixels[..., 3] >= np.maximum((threshold + spread) * 255, 1)
        if settings.matte:
            pixels[..., :3] = _on_matte(picture, settings.matte)[..., :3]
        pixels[..., 3] = 255
        pixels[~solid] = 0
        if settings.outline:
            edge = _grown(solid, settings.outline_width) & ~solid
            pixels[edge] = _outline_color(settings.outline, palette)
    if palette is not None:
        pixels = to_palette(pixels, palette, pattern)
    if settings.alpha == "premultiplied":
        pixels[..., :3] = (pixels[..., :3] * pixels[..., 3:].astype(np.uint16) + 127) // 255
    return pixels


def _on_matte(picture: Array, matte: str) -> Array:
    behind = (255 - picture[..., 3:]) * rgba(matte)
    return np.rint(picture + behind).clip(max=255).astype(np.uint8)


def _with_soft_outline(picture: Array, settings: Bake, palette: Array | None) -> Array:
    """Adds an antialiased outline: each pixel gains as much as its neighbors are more opaque."""
    assert settings.outline
    coverage = picture.max(axis=2)  # added light has no alpha
    lack = (_grown(coverage, settings.outline_width) - coverage)[..., None].astype(np.uint16)
    picture = picture + ((lack * _outline_color(settings.outline, palette) + 127) // 255)
    picture = picture.astype(np.uint8)
    return _on_matte(picture, settings.matte) if settings.matte else picture


def _outline_color(color: str, palette: Array | None) -> Array:
    """The outline's RGBA, moved to the nearest palette color so that it is not dithered."""
    pixel = np.rint(rgba(color) * 255).astype(np.uint8)[None, None]
    return (pixel if palette is None else to_palette(pixel, palette))[0, 0]


def _grown(values: Array, radius: int) -> Array:
    """Dilates: each value becomes the greatest within the radius.

    At radius 1, diagonal neighbors are left out, as in pixel art.
    """
    padded, grown, (height, width) = np.pad(values, radius), values.copy(), values.shape
    for y, x in np.ndindex(2 * radius + 1, 2 * radius + 1):
        if math.hypot(x - radius, y - radius) < radius + 0.4:
            np.maximum(grown, padded[y : y + height, x : x + width], out=grown)
    return grown


def bleed(pixels: Array) -> None:
    """Gives clear pixels the color of the nearest that show, in place.

    A GPU that filters straight alpha mixes in the color of clear pixels: black leaves a fringe.
    """
    colored = np.pad(pixels[..., 3] > 0, 1)
    for _ in range(_BLEED):
        rows = colored[:-2] | colored[1:-1] | colored[2:]
        edge = (rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]) & ~colored[1:-1, 1:-1]
        y, x = edge.nonzero()
        for down, across in _NEIGHBORS:
            found = colored[y + 1 + down, x + 1 + across]
            pixels[y[found], x[found], :3] = pixels[y[found] + down, x[found] + across, :3]
            y, x = y[~found], x[~found]
        colored[1:-1, 1:-1] |= edge
