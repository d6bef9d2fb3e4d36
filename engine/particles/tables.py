"""Curves and gradients baked into lookup tables, so that any of them costs the same to read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ..arrays import Amount, Array
from ..chance import draw, salt
from ..model.colors import Between, Channels, Gradient, Paint, Palette, rgba, shade_at
from ..model.values import Curve, Ramp, Value, value_terms

SIZE = 1024
"""Intervals in a table, which has one entry more."""
TIMES = np.linspace(0, 1, SIZE + 1)

Drive = tuple[str, float]
"""What moves a particle along a table, and the speed that reaches its end."""
BY_AGE: Drive = ("age", 0)


@dataclass(frozen=True, eq=False)
class Table:
    """One curve, or several laid end to end with a particle's `variant` choosing among them."""

    terms: Array
    """(term, channel, entry). The value is the first term plus each other times a random draw."""
    salts: Array
    """(term after the first, channel, variant): which draw each term uses."""
    drives: tuple[Drive, ...]
    """One per variant."""
    is_level: bool
    """Whether every entry is the same, so that none needs looking up."""

    def __deepcopy__(self, memo: object) -> Table:
        return self

    @cached_property
    def is_plain(self) -> bool:
        """Whether age alone decides the value."""
        return len(self.terms) == 1 and self.drives == (BY_AGE,)

    def read(
        self, ids: Array, progress: Callable[[Drive], Array], variant: Array | None = None
    ) -> Array:
        """(channel, particle), or one column if all agree, blending between entries."""
        if self.is_level:
            return self._combine(self.terms[..., :1], ids, variant)
        place = self._progress(ids, progress, variant) * SIZE
        below = np.floor(place)
        index = below.astype(np.intp)
        if variant is not None:
            index += variant * (SIZE + 1)
        terms = self.terms.take(index, axis=-1, mode="clip")
        terms += self._slopes.take(index, axis=-1, mode="clip") * (place - below)
        return self._combine(terms, ids, variant)

    def read_entries(self, ids: Array, entry: Array) -> Array:
        """Like `read`, from whole entries of a table with one variant."""
        terms = self.terms[..., :1] if self.is_level else self.terms.take(entry, -1, mode="clip")
        return self._combine(terms, ids, None)

    @cached_property
    def _slopes(self) -> Array:
        return np.diff(self.terms, append=self.terms[..., -1:])

    def _combine(self, terms: Array, ids: Array, variant: Array | None) -> Array:
        value = terms[0]
        for term, salts in enumerate(self.salts, start=1):
            draws = draw(ids, salts if variant is None else salts.take(variant, -1))
            value = value + terms[term] * draws
        return value

    def _progress(
        self, ids: Array, progress: Callable[[Drive], Array], variant: Array | None
    ) -> Array:
        result: Any = None
        for drive in dict.fromkeys(self.drives):
            if drive[0] == "random":
                # On whole entries, so that a palette's colors are never blended.
                part = np.floor(draw(ids, np.uint32(drive[1])) * SIZE) / SIZE
            else:
                part = progress(drive)
            if result is not None:
                part = np.where(np.array([d == drive for d in self.drives])[variant], part, result)
            result = part
        return result


def _table(terms: Array, salts: Sequence[Sequence[int]], source: Any, name: str) -> Table:
    used = [0, *(term for term in range(1, len(terms)) if terms[term].any())]
    terms = terms[used].astype(np.float32)
    by = getattr(source, "by", "random" if isinstance(source, Palette) else "age")
    detail = {"speed": getattr(source, "full_speed", 0), "random": salt(name, "place")}.get(by, 0)
    draws = np.array(salts, np.uint32)[np.array(used[1:], int) - 1, :, None]
    return Table(terms, draws, ((by, detail),), bool((terms == terms[..., :1]).all()))


@lru_cache(maxsize=1024)
def value_table(value: Value, name: str) -> Table:
    """`name` picks the random numbers."""
    salts = [[salt(name, "first")], [salt(name, "second")]]
    return _table(value_terms(value, TIMES)[:, None], salts, value, name)


@lru_cache(maxsize=256)
def paint_table(paint: Paint) -> Table:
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


def stack(tables: Sequence[Table]) -> Table:
    """One table in which variant i is `tables[i]`."""
    if len(tables) == 1:
        return tables[0]
    count, channels = max(len(table.terms) for table in tables), tables[0].terms.shape[1]
    terms = np.zeros((count, channels, len(tables), SIZE + 1), np.float32)
    salts = np.ones((count - 1, channels, len(tables)), np.uint32)
    for variant, table in enumerate(tables):
        terms[: len(table.terms), :, variant] = table.terms
        salts[: len(table.salts), :, variant] = table.salts[..., 0]
    drives = tuple(table.drives[0] for table in tables)
    return Table(terms.reshape(count, channels, -1), salts, drives, is_level=False)


def mean_value(value: Value, t: Amount) -> Amount:
    """What the value averages at progress `t`."""
    if isinstance(value, float):
        return value
    terms = value_table(value, "mean").terms[:, 0]
    return np.interp(t, TIMES, terms[0] + terms[1:].sum(0) / 2)
