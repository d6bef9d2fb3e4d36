"""Takes some particles out of a draw list's batches, and joins batches together."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import fields, replace
from typing import TypeVar

import numpy as np

from ..engine import Batch, Ribbons
from ..engine.arrays import Array

_AnyBatch = TypeVar("_AnyBatch", bound=Batch | Ribbons)


def part_of(batch: _AnyBatch, chosen: slice | Array) -> _AnyBatch:
    """A batch of only the chosen particles."""
    return replace(batch, **{name: array[chosen] for name, array in _arrays(batch).items()})


def every_nth(batch: _AnyBatch, stride: int) -> _AnyBatch:
    """A copy of every nth particle. A slice would keep the whole of its draw list in memory."""
    return part_of(batch, np.arange(0, len(batch), stride))


def joined(batches: Iterable[_AnyBatch]) -> list[_AnyBatch]:
    """Joins the batches that differ only in their particles, as one layer's do from frame to frame.

    Measuring has a fixed cost for each batch, which is most of it for an ordinary effect.
    """
    alike = defaultdict[tuple[object, ...], list[_AnyBatch]](list)
    for batch in batches:
        values = (getattr(batch, field.name) for field in fields(batch))
        alike[tuple(v.shape[1:] if isinstance(v, np.ndarray) else v for v in values)].append(batch)
    return list(map(_concatenated, alike.values()))


def _concatenated(batches: list[_AnyBatch]) -> _AnyBatch:
    first = batches[0]
    arrays = {name: np.concatenate([getattr(b, name) for b in batches]) for name in _arrays(first)}
    return replace(first, **arrays)


def _arrays(batch: Batch | Ribbons) -> dict[str, Array]:
    """The fields that have a value for each particle, by name."""
    values = {field.name: getattr(batch, field.name) for field in fields(batch)}
    return {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
