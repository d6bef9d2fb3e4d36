"""From what a renderer drew to the pixels that are stored."""

import numpy as np

from ...engine.arrays import Array
from ...engine.model.bake import Bake
from ...engine.model.colors import rgba
from ...engine.render import straight_alpha
from .palettes import dither_pattern, to_palette

_BLEED = 4
"""Pixels. It serves bilinear filtering and the first two mipmaps."""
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
    """Applies the alpha mode, threshold and palette to a premultiplied picture."""
    threshold = settings.alpha_threshold
    if settings.alpha == "premultiplied" and threshold is None and palette is None:
        return picture
    pattern = dither_pattern(picture.shape[:2], pivot) if settings.dither else None
    pixels = straight_alpha(picture)
    if threshold is not None:
        spread = 0 if pattern is None else (2 * pattern - 1) * min(threshold, 1 - threshold)
        solid = pixels[..., 3] >= np.maximum((threshold + spread) * 255, 1)
        if settings.matte:
            behind = (255 - picture[..., 3:]) * rgba(settings.matte)[:3]
            pixels[..., :3] = np.rint(picture[..., :3] + behind).clip(max=255)
        pixels[..., 3] = 255
        pixels[~solid] = 0
    if palette is not None:
        pixels = to_palette(pixels, palette, pattern)
    if settings.alpha == "premultiplied":
        pixels[..., :3] = (pixels[..., :3] * pixels[..., 3:].astype(np.uint16) + 127) // 255
    return pixels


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
