"""How many pixels a renderer has to fill for a batch, worked out without drawing it."""

from dataclasses import fields, replace
from typing import TypeVar

import numpy as np

from ...engine import Batch, Ribbons
from ...engine.arrays import Array

_AnyBatch = TypeVar("_AnyBatch", bound=Batch | Ribbons)
_SAMPLED = 100
_PIXELS_PER_QUAD = 100
"""Setting a quad up costs about as much as filling this many."""


def filled_pixels(batch: Batch | Ribbons, zoom: float, picture_pixels: int) -> float:
    """The total area of the batch's quads, clear parts included, each capped at the picture's."""
    return _total(batch, zoom, picture_pixels, 0)


def work_per_particle(batch: Batch | Ribbons, zoom: float, picture_pixels: int) -> float:
    """The mean cost of drawing one particle, in pixels, including the set-up of its quads."""
    return _total(batch, zoom, picture_pixels, _PIXELS_PER_QUAD) / len(batch)


def part_of(batch: _AnyBatch, chosen: slice | Array) -> _AnyBatch:
    """A batch of only the chosen particles."""
    values = {field.name: getattr(batch, field.name) for field in fields(batch)}
    return replace(batch, **{n: v[chosen] for n, v in values.items() if isinstance(v, np.ndarray)})


def every_nth(batch: _AnyBatch, stride: int) -> _AnyBatch:
    """A copy of every nth particle. A slice would keep the whole of its draw list in memory."""
    return part_of(batch, np.arange(0, len(batch), stride))


def _total(batch: Batch | Ribbons, zoom: float, picture_pixels: int, per_quad: int) -> float:
    """The quads' areas plus `per_quad` for each. A large batch is estimated from a sample."""
    stride = len(batch) // _SAMPLED
    sample = part_of(batch, slice(None, None, stride)) if stride > 1 else batch
    quads = sample.as_quads() if isinstance(sample, Ribbons) else sample
    areas = abs(np.multiply(*quads.size.T, dtype=float)) * zoom**2
    return float((np.fmin(areas, picture_pixels) + per_quad).sum()) * len(batch) / len(sample)
