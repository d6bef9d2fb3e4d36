"""Works out the picture that a composite's batches are drawn into, for either renderer."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from ..drawing.batch import Batch, Ribbons
from ..drawing.material import Composite
from ..drawing.textures import Texture
from .base import Batches, Camera

BatchList = Sequence[Batch | Ribbons]
_MARGIN = 2
"""Pixels around the shapes, since antialiasing looks at a pixel's neighbors."""
_NUDGE = 1 / 128
"""Pixels that a picture is drawn up and left, so that no pixel's center is between two cells."""
_FARTHEST = 1e30
PICTURE = Texture(np.zeros((1, 1, 1, 4), np.uint8))
"""Stands for the picture that was just drawn, whose nearest pixel is to be taken."""


class CompositePass(NamedTuple):
    """Draw `batches` through `camera` into a clear picture of this size, then draw `quad`."""

    batches: BatchList
    camera: Camera
    width: int
    height: int
    antialiases: bool
    quad: Batch
    """Its texture is `PICTURE`."""


def split(
    batches: Batches, camera: Camera, size: tuple[int, int]
) -> Iterator[BatchList | CompositePass]:
    """Splits batches, in order, into lists to draw directly and passes to draw off screen first.

    Passes outside the view are left out.
    """
    for composite, neighbors in groupby(batches, attrgetter("composite")):
        if composite is None:
            yield list(neighbors)
        elif picture := _picture(composite, [*filter(len, neighbors)], camera, size):
            yield picture


def _picture(
    composite: Composite, batches: BatchList, camera: Camera, size: tuple[int, int]
) -> CompositePass | None:
    """The pass for a composite, cropped to what its batches cover of the view."""
    if not batches:
        return None
    seen, nudge = (0, 0, *size), camera.world_point(_NUDGE, _NUDGE) - camera.world_point(0, 0)
    if composite.grid * camera.zoom >= 1:  # a finer grid than the screen's would not show
        x, y, width, height = camera.view(size)
        camera = Camera(zoom=1 / composite.grid)
        seen = _in_pixels(camera, x, y, x + width, y + height)
    covered = _in_pixels(camera, *_bounds(batches))
    # Even corners keep the picture's pairs of pixels, which antialiasing compares, from flickering.
    left, top = (edge // 2 * 2 - _MARGIN for edge in map(max, covered[:2], seen[:2]))
    right, bottom = (edge + _MARGIN for edge in map(min, covered[2:], seen[2:]))
    width, height = right - left, bottom - top
    if min(width, height) <= 2 * _MARGIN:
        return None
    corner = camera.world_point(left, top)
    middle = camera.world_point(left + width / 2, top + height / 2) - nudge
    numbers = middle.real, middle.imag, width / camera.zoom, height / camera.zoom, camera.rotation
    inside = replace(camera, x=corner.real, y=corner.imag)
    quad = _quad(composite, batches, numbers)
    if composite.material:  # it needs their alpha, which light does not have
        batches = [replace(batch, blend="normal", glow=None) for batch in batches]
    elif quad.blend == "multiply":  # which would leave it black, so there strips cover each other
        batches = [replace(batch, blend="normal") for batch in batches]
    return CompositePass(batches, inside, width, height, not composite.grid, quad)


def _quad(composite: Composite, batches: BatchList, place: tuple[float, ...]) -> Batch:
    """The quad that draws the picture. `place` is its x, y, width, height and rotation."""
    first = batches[0]
    with np.errstate(over="ignore"):
        row = np.array([[*place, composite.threshold, 0, 0, 0]], np.float32)
    color = np.array([[255, 255, 255, round(255 * composite.opacity)]], np.uint8)
    names = PICTURE, first.blend, first.layer, first.emitter
    quad = Batch(*names, row[:, :2], row[:, 2:4], row[:, 4], color)
    if composite.material:
        quad.material, quad.shading = composite.material, row[:, 5:]
        if (glow := batches[-1].glow) is not None:
            quad.glow = glow.mean(keepdims=True)
    return quad


def _bounds(batches: BatchList) -> tuple[float, float, float, float]:
    """Left, top, right and bottom, in the world. Numbers that are NaN are passed over."""
    low, high = np.full(2, _FARTHEST), np.full(2, -_FARTHEST)
    with np.errstate(all="ignore"):
        for batch in batches:
            if isinstance(batch, Batch):
                center, reach = batch.position, np.hypot(*batch.size.T)[:, None] / 2
            else:
                center, reach = batch.center.reshape(-1, 2), abs(batch.side.reshape(-1, 2))
            low = np.fmin(low, np.fmin.reduce(center - reach))
            high = np.fmax(high, np.fmax.reduce(center + reach))
    (left, top), (right, bottom) = low.tolist(), high.tolist()
    if left > right or top > bottom:
        return _FARTHEST, _FARTHEST, _FARTHEST, _FARTHEST
    return (
        max(left, -_FARTHEST),
        max(top, -_FARTHEST),
        min(right, _FARTHEST),
        min(bottom, _FARTHEST),
    )


def _in_pixels(
    camera: Camera, left: float, top: float, right: float, bottom: float
) -> tuple[int, int, int, int]:
    """The whole pixels around a rectangle of the world."""
    corners = [camera.picture_point(x, y) for x in (left, right) for y in (top, bottom)]
    xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
    edges = [min(_FARTHEST, max(-_FARTHEST, edge)) for edge in (min(xs), min(ys), max(xs), max(ys))]
    return math.floor(edges[0]), math.floor(edges[1]), math.ceil(edges[2]), math.ceil(edges[3])
