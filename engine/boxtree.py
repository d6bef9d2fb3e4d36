"""A bounding volume hierarchy of boxes, searched for many queries at once."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from .arrays import TINY, Array

_FAN = 4
"""How many boxes each box of the next level holds."""
_PAIRS_AT_ONCE = 2**16
_SPREAD = np.array([int(f"{byte:b}", 4) for byte in range(256)])
"""Each byte with a zero between its bits, for interleaving x and y into a Morton code."""


class TreeLevel(NamedTuple):
    """The corners of one level's boxes. Box i holds the sorted items from i·size on."""

    low: Array
    high: Array
    size: int


class BoxTree:
    """A tree over boxes with these corners. For points, pass the same array twice.

    A third row of coordinates, if given, keeps groups of items apart.
    """

    def __init__(self, low: Array, high: Array) -> None:
        self.order = _z_order(low if high is low else low + high)
        """The index of each sorted item."""
        lowest = low.take(self.order, 1)
        self.levels = [TreeLevel(lowest, lowest if high is low else high.take(self.order, 1), 1)]
        while (top := self.levels[-1]).low.shape[1] > _FAN:
            low, high = _merged(top.low, np.minimum), _merged(top.high, np.maximum)
            self.levels.append(TreeLevel(low, high, top.size * _FAN))

    def search(
        self, count: int, keep: Callable[[TreeLevel, Array, Array], Array]
    ) -> Iterator[tuple[Array, Array]]:
        """Walks down the tree for `count` queries, and yields arrays of (query, item) pairs.

        A pair is yielded if `keep(level, query, box)` was true of the item's box at every level.
        """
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
        """The index of the item nearest each point, or -1 if none is `within` range.

        `measure(query, item)` returns squared distances, and `within` is squared too.
        """
        least = np.nextafter(within.astype(float), np.inf)
        found = np.full(points.shape[1], -1)

        def may_be_nearer(level: TreeLevel, query: Array, box: Array) -> Array:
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


def squared_gap(level: TreeLevel, box: Array, points: Array) -> Array:
    """The squared distance from each point to its box, which is 0 inside it."""
    gap = np.maximum(level.low.take(box, 1) - points, points - level.high.take(box, 1))
    return np.square(np.maximum(gap, 0)).sum(0)


def _merged(corners: Array, choose: np.ufunc) -> Array:
    """The corners of the next level's boxes, each of which holds `_FAN` of these."""
    merged = corners[:, ::_FAN].copy()
    for child in range(1, _FAN):
        others = corners[:, child::_FAN]
        part = merged[:, : others.shape[1]]
        choose(part, others, out=part)
    return merged


def _z_order(points: Array) -> Array:
    """Indexes that sort points along a Z-order curve, which keeps near points near in the list."""
    place = points[:2] - points[:2].min(1, keepdims=True)
    cells = (place / max(place.max(), TINY) * 0xFFFF).astype(np.int64)
    x, y = _SPREAD.take(cells & 0xFF) | _SPREAD.take(cells >> 8) << 16
    order = (x | y << 1).argsort()
    is_grouped = len(points) > 2 and points[2].min() < points[2].max()
    return order[points[2].take(order).argsort(kind="stable")] if is_grouped else order
