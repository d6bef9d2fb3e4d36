"""How many pixels a renderer has to fill for a batch, worked out without drawing it."""

from dataclasses import fields, replace

import numpy as np

from ...engine import Batch, Ribbons
from ...engine.arrays import Array

_SAMPLED = 100
_PIXELS_PER_QUAD = 100
"""Setting a quad up costs about as much as filling this many."""


def filled_pixels(batch: Batch | Ribbons, zoom: float, picture_pixels: int) -> float:
    """The area of its quads, clear parts included. None counts for more than the picture."""
    return _total(batch, zoom, picture_pixels, 0)


def work_per_particle(batch: Batch | Ribbons, zoom: float, picture_pixels: int) -> float:
    """In pixels, with what it takes to set each quad up."""
    return _total(batch, zoom, picture_pixels, _PIXELS_PER_QUAD) / len(batch)


def part_of(batch: Batch | Ribbons, chosen: slice | Array) -> Batch | Ribbons:
    values = {field.name: getattr(batch, field.name) for field in fields(batch)}
    return replace(batch, **{n: v[chosen] for n, v in values.items() if isinstance(v, np.ndarray)})


def _total(batch: Batch | Ribbons, zoom: float, picture_pixels: int, per_quad: int) -> float:
    """A large batch is judged by a sample."""
    stride = len(batch) // _SAMPLED
    sample = part_of(batch, slice(None, None, stride)) if stride > 1 else batch
    quads = sample.as_quads() if isinstance(sample, Ribbons) else sample
    areas = abs(np.multiply(*quads.size.T, dtype=float)) * zoom**2
    return float((np.fmin(areas, picture_pixels) + per_quad).sum()) * len(batch) / len(sample)
