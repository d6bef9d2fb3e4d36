"""Curves and gradients baked into lookup tables, so that any of them costs the same to read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, overload

import numpy as np

from ..arrays import Amount, Array
from ..chance import draw, salt
from ..model.colors import Between, Channels, Gradient, Paint, Palette, rgba, shade_at
from ..model.values import Curve, Ramp, Value, value_terms

SIZE = 1024
"""Intervals in a table, which has one entry more."""
TIMES = np.linspace(0, 1, SIZE + 1)

Drive = tuple[str, float]
"""What picks the position in a table, such as "age" or "speed", and a number that goes with it.

That is the speed that reaches the table's end or, for "random", the salt.
"""
BY_AGE: Drive = ("age", 0)


@dataclass(frozen=True, eq=False)
class Table:
    """A curve or a gradient, sampled evenly."""

    terms: Array
    """(term, channel, entry). The value is the first term plus each other times a random draw.

    A table whose entries would all be the same has only one.
    """
    salts: Array
    """(term after the first, channel, 1): which draw each term uses."""
    drive: Drive

    def __deepcopy__(self, memo: object) -> Table:
        return self

    @property
    def is_constant(self) -> bool:
        return self.terms.shape[-1] == 1

    def read(self, ids: Array, progress: Callable[[Drive], Array]) -> Array:
        """Each particle's value, interpolated between entries, as (channel, particle).

        There is only one column if all particles have the same value.
        """
        terms = (
            self.terms if self.is_constant else self._blend(self._progress(ids, progress) * SIZE)
        )
        value = terms[0]
        for term, salts in zip(terms[1:], self.salts, strict=True):
            value = value + term * draw(ids, salts)
        return value

    def _blend(self, place: Array) -> Array:
        below = np.floor(place)
        entry = below.astype(np.intp)
        terms = self.terms.take(entry, axis=-1, mode="clip")
        terms += self._slopes.take(entry, axis=-1, mode="clip") * (place - below)
        return terms

    @cached_property
    def _slopes(self) -> Array:
        return np.diff(self.terms, append=self.terms[..., -1:])

    def _progress(self, ids: Array, progress: Callable[[Drive], Array]) -> Array:
        by, detail = self.drive
        if by == "random":  # on whole entries, so that a palette's colors are never blended
            return np.floor(draw(ids, np.uint32(detail)) * SIZE) / SIZE
        return progress(self.drive)


def _constant_table(*channels: float) -> Table:
    """The table of a constant. It is made directly, since a game may set a new one each frame."""
    terms = np.array(channels, np.float32).reshape(1, -1, 1)
    return Table(terms, np.empty((0, len(channels), 1), np.uint32), BY_AGE)


def _table(terms: Array, salts: Sequence[Sequence[int]], source: Any, name: str) -> Table:
    """Makes a table from sampled terms, without the terms and entries that add nothing.

    `source` is the ramp, curve, gradient or palette that says what drives it.
    """
    used = [0, *(term for term in range(1, len(terms)) if terms[term].any())]
    terms = terms[used].astype(np.float32)
    if (terms == terms[..., :1]).all():
        terms = terms[..., :1].copy()
    by = getattr(source, "by", "random" if isinstance(source, Palette) else "age")
    detail = {"speed": getattr(source, "full_speed", 0), "random": salt(name, "place")}.get(by, 0)
    draws = np.array(salts, np.uint32)[np.array(used[1:], int) - 1, :, None]
    return Table(terms, draws, (by, detail))


@lru_cache(maxsize=1024)
def value_table(value: Value, name: str) -> Table:
    """The table for a number, range, ramp or curve. `name` picks the random numbers."""
    if isinstance(value, float | int):
        return _constant_table(value)
    salts = [[salt(name, "first")], [salt(name, "second")]]
    return _table(value_terms(value, TIMES)[:, None], salts, value, name)


@lru_cache(maxsize=256)
def paint_table(paint: Paint) -> Table:
    """The table for any form of color, with four channels."""
    if isinstance(paint, str):
        return _constant_table(*rgba(paint).tolist())
    terms = np.zeros((3, 4, SIZE + 1))
    salts = [[salt("color", term)] * 4 for term in ("first", "second")]
    source: Any = paint
    if isinstance(paint, Between):
        first, second = (shade_at(shade, TIMES) for shade in paint.between)
        terms[0], terms[1] = first, second - first
        source = next((shade for shade in paint.between if isinstance(shade, Gradient)), None)
    elif isinstance(paint, Palette):
        colors = np.transpose([rgba(color) for color in paint.palette])
        terms[0] = colors.take((TIMES * len(paint.palette)).astype(int), axis=1, mode="clip")
    elif isinstance(paint, Channels):
        values = (paint.red, paint.green, paint.blue, 1.0)
        terms = np.stack([value_terms(value, TIMES) for value in values], axis=1)
        salts = [[salt("color", term, channel) for channel in range(4)] for term in range(2)]
        source = next((value for value in values if isinstance(value, Ramp | Curve)), None)
    else:
        terms[0] = shade_at(paint, TIMES)
    return _table(terms, salts, source, "color")


@lru_cache(maxsize=256)
def mean_table(value: Value) -> Table:
    """The table of a value's average over all particles, which has no random terms."""
    terms = value_table(value, "mean").terms
    return Table(terms[:1] + terms[1:].sum(0) / 2, np.empty((0, 1, 1), np.uint32), BY_AGE)


@overload
def mean_value(value: Value, t: float) -> float: ...
@overload
def mean_value(value: Value, t: Array) -> Amount: ...
def mean_value(value: Value, t: Amount) -> Amount:
    """What the value averages at progress `t`."""
    if isinstance(value, float):
        return value
    means = mean_table(value).terms[0, 0]
    return np.interp(t, TIMES[: len(means)], means)
