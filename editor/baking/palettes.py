"""Limits pictures to a few colors, with or without ordered dither."""

import math
import os
from pathlib import Path

import numpy as np
from PIL import Image

from ...engine import EffectError, limits
from ...engine.arrays import Array
from ...engine.images import read_image
from ...engine.model.files import StrPath
from ..files.palettes import is_palette_file, read_palette_file

_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16
_WEIGHTS = np.sqrt([0.3, 0.55, 0.15], dtype=np.float32)
"""The eye tells greens apart best, and blues worst."""
_CHUNK = 4096
_SAMPLES = 2**17


def read_palette(source: StrPath) -> Array:
    """The distinct colors of a .gpl, .hex or .pal file, or of an image's visible pixels.

    They are rows of RGB bytes, in the order in which they first appear. `source` is a path or an
    embedded image. Raises `EffectError` with the reason.
    """
    source = os.fspath(source)
    if is_palette_file(source):
        colors = np.array(read_palette_file(Path(source), ("palette",)), np.uint8)
        kind, found = f"the palette {Path(source).name!r}", _packed(colors.reshape(-1, 3))
    elif problem := (picture := read_image(source)).problem:
        raise EffectError(problem, ("palette",))
    else:
        kind, found = "the image", _visible(picture.pixels)
    if not 1 <= (count := len(np.unique(found))) <= limits.KEYS:
        reason = f"{kind} has {count} colors: a palette has from 1 to {limits.KEYS}"
        raise EffectError(reason, ("palette",))
    return _unpacked(found[np.sort(np.unique(found, return_index=True)[1])])


def choose_palette(frames: Array, most: int) -> Array:
    """Picks at most `most` colors for all the frames together, so that none flickers."""
    found = np.concatenate([np.unique(_visible(frame)) for frame in frames])
    if len(distinct := np.unique(found)) <= most:
        return _unpacked(distinct) if len(distinct) else np.zeros((1, 3), np.uint8)
    # Sampling distinct colors keeps small sparks; sampling pixels keeps wide glows from banding.
    pixels = _visible(frames.reshape(-1, 4)[:: frames[..., 0].size // _SAMPLES | 1])
    colors, counts = np.unique(pixels, return_counts=True)
    # The commonest color is usually the matte, which must match the page around it exactly.
    commonest = colors[np.argsort(counts)[-1:]]
    sample = np.concatenate(
        [found[:: len(found) // _SAMPLES + 1], pixels[~np.isin(pixels, commonest)]]
    )
    image = Image.fromarray(_unpacked(sample)[None])
    reduced = image.quantize(most - 1, Image.Quantize.MEDIANCUT).convert("RGB")
    return _unpacked(np.union1d(_packed(np.asarray(reduced)), commonest))


def dither_pattern(shape: tuple[int, ...], pivot: tuple[float, float]) -> Array:
    """An ordered-dither threshold for each pixel.

    The pattern is anchored at the effect's origin, so it does not shift with the frame's size.
    """
    rows, columns = (
        (np.arange(n) - math.floor(at)) % 4 for n, at in zip(shape, pivot[::-1], strict=True)
    )
    return _BAYER[rows[:, None], columns]


def to_palette(pixels: Array, palette: Array, pattern: Array | None = None) -> Array:
    """Replaces each visible pixel's color with one from the palette. Alpha must be straight."""
    palette = _unpacked(np.sort(_packed(palette)))  # so that its order decides no tie or pattern
    result, shown = pixels.copy(), pixels[..., 3] > 0
    result[shown, :3] = palette[palette_indexes(pixels, palette, pattern)[shown]]
    return result


def palette_indexes(pixels: Array, palette: Array, pattern: Array | None = None) -> Array:
    """Each pixel's index in the palette: the nearest color or, with a pattern, a dither of two."""
    colors, place = np.unique(_packed(pixels).ravel(), return_inverse=True)
    wanted, offered = _unpacked(colors) * _WEIGHTS, palette * _WEIGHTS
    chunks = [wanted[start : start + _CHUNK] for start in range(0, len(wanted), _CHUNK)]
    place = place.reshape(pixels.shape[:2])
    nearest = [_distances(chunk, offered).argmin(1) for chunk in chunks]
    first = np.concatenate(nearest)[place]
    if pattern is None:
        return first.astype(np.uint8)
    mixes = [_mix(chunk, offered, near) for chunk, near in zip(chunks, nearest, strict=True)]
    second, share = (np.concatenate(column)[place] for column in zip(*mixes, strict=True))
    # Which of a pair takes the low thresholds must not depend on which is nearer.
    takes_second = share > np.where(first < second, pattern, 1 - pattern)
    return np.where(takes_second, second, first).astype(np.uint8)


def _distances(these: Array, those: Array) -> Array:
    """The squared distance from each of these colors to each of those."""
    return (these**2).sum(1)[:, None] - 2 * these @ those.T + (those**2).sum(1)


def _mix(wanted: Array, offered: Array, nearest: Array) -> tuple[Array, Array]:
    """For each wanted color, the best one to dither with its nearest, and that one's share."""
    lack = wanted - offered[nearest]
    span = np.maximum(_distances(offered, offered), 1e-3)[nearest]
    along = lack @ offered.T - (lack * offered[nearest]).sum(1)[:, None]
    share = (along / span).clip(0, 1)
    # The last term counts against pairs so far apart that they would show as speckle.
    error = share**2 * span - 2 * share * along + (span / 510) ** 2 * share * (1 - share)
    second = error.argmin(1)
    return second, share[np.arange(len(second)), second]


def _packed(pixels: Array) -> Array:
    red, green, blue = (pixels[..., channel].astype(np.uint32) for channel in range(3))
    return red << 16 | green << 8 | blue


def _unpacked(colors: Array) -> Array:
    return (colors[:, None] >> np.array([16, 8, 0], np.uint32)).astype(np.uint8)


def _visible(pixels: Array) -> Array:
    return _packed(pixels)[pixels[..., 3] > 0]
