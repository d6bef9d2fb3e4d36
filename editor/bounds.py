"""How far the visible parts of a draw list reach, worked out without drawing it.

Bakes, Fit and thumbnails all measure with this. A box is a row of left, top, right and bottom.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from ..engine import Batch, Ribbons
from ..engine.arrays import Array
from ..engine.drawing.material import EROSION, THICKNESS, Ring
from ..engine.drawing.textures import Texture

_RIM_POINTS = 33
_STRAYS = 0.02
"""The share of the particles, on each side, that `without_strays` leaves out."""


def boxes(batches: Iterable[Batch | Ribbons], faintest: float) -> Array:
    """A box for each particle that shows, around all that has `faintest` 255ths of opacity."""
    every = np.concatenate([np.empty((0, 4)), *(boxes_of(batch, faintest) for batch in batches)])
    return every[np.isfinite(every).all(1)]


def boxes_of(batch: Batch | Ribbons, faintest: float) -> Array:
    """Like `boxes`, in the batch's order. A particle that does not show has a row of NaN."""
    composite = batch.composite
    if composite and composite.material:  # the faintest parts can merge into something solid
        faintest = min(faintest, 0.5)
    found = (
        _quad_boxes(batch, faintest) if isinstance(batch, Batch) else _ribbon_boxes(batch, faintest)
    )
    return found + np.array([-1, -1, 1, 1]) * composite.grid if composite else found


def union(found: Array) -> Array:
    """One row around all the rows, or none if there are none."""
    return np.hstack([found[:, :2].min(0), found[:, 2:].max(0)])[None] if len(found) else found


def without_strays(found: Array, weights: Array | None = None) -> Array:
    """One box around all but the outermost few, so that a stray spark does not shrink the view."""
    lows = np.quantile(found[:, :2], _STRAYS, 0, method="inverted_cdf", weights=weights)
    highs = np.quantile(found[:, 2:], 1 - _STRAYS, 0, method="inverted_cdf", weights=weights)
    return np.hstack([lows, highs])


def _quad_boxes(batch: Batch, faintest: float) -> Array:
    needed = np.ceil(faintest * 255 / np.maximum(batch.color[:, 3], 1e-3)).clip(1, 256)
    material = batch.material
    if material and material.erosion and batch.shading is not None:
        left = np.floor(batch.shading[:, EROSION] * 255 + 1).clip(0, 256)
        # What erosion leaves is solid, however faint it was.
        is_as_faint = material.erosion.keeps_alpha | (needed == 256)
        needed = np.where(is_as_faint, np.maximum(needed, left), left)
    if material and material.ring:
        return np.where(needed[:, None] < 256, _ring_boxes(batch, material.ring), np.nan)
    across, down, radius = _reaches(batch.texture)[:, needed.astype(np.intp)]
    width, height = np.abs(batch.size.T) / 2
    angle = np.radians(batch.rotation)
    cos, sin = np.abs(np.cos(angle)), np.abs(np.sin(angle))
    # What shows lies within both a rectangle and an ellipse, and either may be the tighter.
    half = np.column_stack(
        [
            np.minimum(
                across * width * a + down * height * b, radius * np.hypot(width * a, height * b)
            )
            for a, b in ((cos, sin), (sin, cos))
        ]
    )
    half[~half.all(1)] = np.nan
    return np.hstack([batch.position - half, batch.position + half])


def _ring_boxes(batch: Batch, ring: Ring) -> Array:
    """Boxes around points along the outer edge, and the inner corners of its two ends."""
    assert batch.shading is not None
    half_arc = np.arccos(np.clip(ring.least_cosine, -1, 1))
    rim = np.exp(1j * np.linspace(-half_arc, half_arc, _RIM_POINTS))
    # The pieces between the points bulge by this much.
    outer = np.tile(rim / np.cos(half_arc / (_RIM_POINTS - 1)), (len(batch), 1))
    points = np.hstack([outer, (1 - batch.shading[:, [THICKNESS]]) * rim[[0, -1]]])
    points = (np.real(points) * batch.size[:, :1] + 1j * np.imag(points) * batch.size[:, 1:]) / 2
    points *= np.exp(1j * np.radians(batch.rotation))[:, None]
    x, y = points.real + batch.position[:, :1], points.imag + batch.position[:, 1:]
    return np.column_stack([x.min(1), y.min(1), x.max(1), y.max(1)])


def _ribbon_boxes(ribbons: Ribbons, faintest: float) -> Array:
    """One box for each whole strip, so that the end of a beam is not taken for a stray."""
    opaque = ribbons.color[..., 3] >= faintest
    # A segment shows if either of its ends does, so the points beside an opaque one count too.
    seen = opaque.copy()
    seen[:, 1:] |= opaque[:, :-1]
    seen[:, :-1] |= opaque[:, 1:]
    seen &= np.isfinite(ribbons.center + ribbons.side).all(-1)
    center, half = np.where(seen[..., None], ribbons.center, np.nan), np.abs(ribbons.side)
    return np.hstack([np.fmin.reduce(center - half, 1), np.fmax.reduce(center + half, 1)])


@lru_cache(maxsize=16)
def _reaches(texture: Texture) -> Array:
    """For each opacity up to 256, how far texels that opaque lie: across, down and outward.

    1 is the edge of the quad.
    """
    alpha = texture.frames[..., 3].max(0)
    spill = 2 if texture.smooth else 1  # filtering spreads a texel to its neighbors' centers
    down, across = (
        ((np.abs(2 * np.arange(side, dtype=np.float32) + 1 - side) + spill) / side).clip(max=1)
        for side in alpha.shape
    )
    reaches = np.zeros((3, 257), np.float32)
    distances = across, down[:, None], np.hypot(across, down[:, None])
    for reach, distance in zip(reaches, distances, strict=True):
        np.maximum.at(reach, alpha.ravel(), np.broadcast_to(distance, alpha.shape).ravel())
    return np.maximum.accumulate(reaches[:, ::-1], axis=1)[:, ::-1]
