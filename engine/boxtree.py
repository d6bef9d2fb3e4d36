"""A hierarchy of boxes, searched for many queries at once."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from .arrays import TINY, Array

_FAN = 4
_PAIRS_AT_ONCE = 2**16
_BITS = 21


class Level(NamedTuple):
    """The corners of one level's boxes. Box i holds the sorted items from i·size on."""

    low: Array
    high: Array
    size: int


class BoxTree:
    """Items are boxes, or points. A third row, if given, keeps groups of items apart."""

    def __init__(self, low: Array, high: Array) -> None:
        self.order = _z_order((low + high) / 2)
        """The index of each sorted item."""
        self.levels = [Level(low.take(self.order, 1), high.take(self.order, 1), 1)]
        while (top := self.levels[-1]).low.shape[1] > _FAN:
            starts = np.arange(0, top.low.shape[1], _FAN)
            low = np.minimum.reduceat(top.low, starts, axis=1)
            high = np.maximum.reduceat(top.high, starts, axis=1)
            self.levels.append(Level(low, high, top.size * _FAN))

    def search(
        self, count: int, keep: Callable[[Level, Array, Array], Array]
    ) -> Iterator[tuple[Array, Array]]:
        """Blocks of (query, item) pairs for which `keep(level, query, box)` held at every level."""
        pending = [(len(self.levels), np.arange(count), np.zeros(count, np.intp))]
        while pending:
            depth, query, box = pending.pop()
            if not depth:
                yield query, self.order.take(box)
            elif len(query) * _FAN > _PAIRS_AT_ONCE:
                half = len(query) // 2
                pending += [(depth, query[half:], box[half:]), (depth, query[:half], box[:half])]
            elif len(query):
                level = self.levels[depth - 1]
                query, box = query.repeat(_FAN), (box[:, None] * _FAN + np.arange(_FAN)).ravel()
                exists = box < level.low.shape[1]
                query, box = query[exists], box[exists]
                kept = keep(level, query, box)
                pending.append((depth - 1, query[kept], box[kept]))

    def nearest(
        self, points: Array, measure: Callable[[Array, Array], Array], within: Array
    ) -> Array:
        """The item nearest each point, or -1. `measure` and `within` are squared distances."""
        least = np.nextafter(within.astype(float), np.inf)
        found = np.full(points.shape[1], -1)

        def may_be_nearer(level: Level, query: Array, box: Array) -> Array:
            # Each box's first item is tried on the way down, which soon rules out most boxes.
            item = self.order.take(box * level.size)
            squared = measure(query, item)
            nearer = squared < least[query]
            np.minimum.at(least, query, squared)
            best = nearer & (squared == least[query])
            found[query[best]] = item[best]
            return squared_gap(level, box, points.take(query, 1)) < least[query]

        for _ in self.search(len(found), may_be_nearer):
            pass
        return found


def squared_gap(level: Level, box: Array, points: Array) -> Array:
    """From each point to the nearest spot in its box."""
    gap = np.maximum(level.low.take(box, 1) - points, points - level.high.take(box, 1))
    return np.square(np.maximum(gap, 0)).sum(0)


def _z_order(points: Array) -> Array:
    """An order in which neighbors in the plane are mostly neighbors in the list."""
    place = points[:2] - points[:2].min(1, keepdims=True)
    cells = (place / max(place.max(), TINY) * (2**_BITS - 1)).astype(np.int64)
    keys = np.zeros(points.shape[1], np.int64)
    for bit in range(_BITS):
        x, y = cells & (1 << bit)
        keys |= (x | y << 1) << bit
    return np.lexsort((keys, *points[2:]))
