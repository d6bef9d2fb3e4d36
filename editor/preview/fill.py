"""How many pixels a renderer has to fill for a batch, worked out without drawing it."""

import numpy as np

from ...engine import Batch, Ribbons
from ..batches import part_of

_SAMPLED = 100
_PIXELS_PER_QUAD = 100
"""Setting a quad up costs about as much as filling this many."""


def filled_pixels(batch: Batch | Ribbons, zoom: float, picture_pixels: int) -> float:
    """The total area of the batch's quads, clear parts included, each capped at the picture's."""
    return _total(batch, zoom, picture_pixels, 0)


def work_per_particle(batch: Batch | Ribbons, zoom: float, picture_pixels: int) -> float:
    """The mean cost of drawing one particle, in pixels, including the set-up of its quads."""
    return _total(batch, zoom, picture_pixels, _PIXELS_PER_QUAD) / len(batch)


def _total(batch: Batch | Ribbons, zoom: float, picture_pixels: int, per_quad: int) -> float:
    """The quads' areas plus `per_quad` for each. A large batch is estimated from a sample."""
    stride = len(batch) // _SAMPLED
    sample = part_of(batch, slice(None, None, stride)) if stride > 1 else batch
    quads = sample.as_quads() if isinstance(sample, Ribbons) else sample
    areas = abs(np.multiply(*quads.size.T, dtype=float)) * zoom**2
    return float((np.fmin(areas, picture_pixels) + per_quad).sum()) * len(batch) / len(sample)
