"""Finds particles near other particles, never by trying all pairs, and never across two copies.

A sorted grid is quickest while each seeker has few targets around it. In a crowd, or with a very
long reach, a tree takes over, which deals with whole groups of targets at once.
"""

import numpy as np

from ..arrays import Amount, Array, pick
from ..boxtree import BoxTree, TreeLevel, squared_gap
from ..particles.view import Particles

_SIDE = 2**20
"""Cells along each axis. Anything farther out shares the outermost cells."""
_MOST_PAIRS = 2**21
_APART = 1e15
"""The distance between copies, along the tree's third axis."""


def sum_within(seekers: Particles, targets: Particles, radius: Amount, amount: Amount) -> Array:
    """For each target, the sum of `amount` over the seekers that have it within `radius`."""
    amount = np.broadcast_to(amount, len(seekers))
    if (pairs := _grid_pairs(seekers, targets, radius)) is not None:
        return np.bincount(pairs[1], amount[pairs[0]], len(targets))
    points, places = _with_copy_axis(seekers), _with_copy_axis(targets)
    tree, reach = BoxTree(places, places), _squared(radius, len(seekers))
    changes = np.zeros(len(targets) + 1)

    def is_partly_within(level: TreeLevel, query: Array, box: Array) -> Array:
        point = points.take(query, 1)
        farthest = np.maximum(point - level.low.take(box, 1), level.high.take(box, 1) - point)
        whole = np.square(farthest).sum(0) <= reach[query]
        first, share = box[whole] * level.size, amount[query[whole]].astype(float)
        np.add.at(changes, first, share)
        np.add.at(changes, np.minimum(first + level.size, len(targets)), -share)
        return ~whole & (squared_gap(level, box, point) <= reach[query])

    for _ in tree.search(len(seekers), is_partly_within):
        pass
    total = np.empty(len(targets))
    total[tree.order] = changes[:-1].cumsum()
    return total


def nearest_within(seekers: Particles, targets: Particles, radius: Amount) -> tuple[Array, Array]:
    """The indexes of the seekers with a target within `radius`, and the offset to the nearest."""
    if (pairs := _grid_pairs(seekers, targets, radius)) is not None:
        seeker, target, squared = pairs
        nearest, least = np.full(len(seekers), -1), np.full(len(seekers), np.inf, np.float32)
        np.minimum.at(least, seeker, squared)
        best = np.flatnonzero(squared == least.take(seeker))
        nearest[seeker.take(best)] = target.take(best)
    else:
        points, places = _with_copy_axis(seekers), _with_copy_axis(targets)

        def squared_distance(seeker: Array, target: Array) -> Array:
            return np.square(points.take(seeker, 1) - places.take(target, 1)).sum(0)

        tree = BoxTree(places, places)
        nearest = tree.nearest(points, squared_distance, _squared(radius, len(seekers)))
    found = np.flatnonzero(nearest >= 0)
    return found, targets.position.take(nearest[found], 1) - seekers.position.take(found, 1)


def _grid_pairs(
    seekers: Particles, targets: Particles, radius: Amount
) -> tuple[Array, Array, Array] | None:
    """Finds the pairs within `radius` with a grid: seekers, targets and squared distances.

    It returns None if there would be too many pairs to try.
    """
    cell = float(np.max(radius, initial=1e-3)) * 1.001
    # Looking up costs more than sorting, so the smaller set looks for the larger.
    swapped = len(seekers) > len(targets)
    few, many = (targets, seekers) if swapped else (seekers, targets)
    keys = _cell_keys(many, cell)
    order = keys.argsort()
    keys = keys[order]
    # The three cells of each neighboring row are consecutive keys.
    rows = (_cell_keys(few, cell)[:, None] + np.array([-_SIDE, 0, _SIDE])).ravel()
    first = keys.searchsorted(rows - 1)
    counts = keys.searchsorted(rows + 1, "right") - first
    if counts.sum() > min(16 * len(many) + 2**14, _MOST_PAIRS):
        return None
    places = (first - (counts.cumsum() - counts)).repeat(counts)
    places += np.arange(len(places))
    each = counts.reshape(-1, 3).sum(1)
    gap = many.position.take(order, 1).take(places, 1)
    gap -= few.position.repeat(each, 1)
    gap *= gap
    squared = gap[0] + gap[1]
    near = np.flatnonzero(squared <= cell * cell)
    pair = (
        np.arange(len(few), dtype=np.int32).repeat(each).take(near),
        order.take(places.take(near)),
    )
    seeker, target = pair[::-1] if swapped else pair
    squared = squared.take(near)
    near = squared <= pick(radius, seeker) ** 2
    return seeker[near], target[near], squared[near]


def _cell_keys(particles: Particles, cell: float) -> Array:
    """A number for each particle's grid cell, which sorts by copy, then row, then column."""
    cells = particles.position * np.float64(1 / cell)
    cells += _SIDE // 2
    x, y = np.fmin(np.fmax(cells, 1, out=cells), _SIDE - 2, out=cells).astype(np.int64)
    y += particles.owner * np.int64(_SIDE)
    y *= _SIDE
    y += x
    return y


def _with_copy_axis(particles: Particles) -> Array:
    """Positions with a third coordinate that puts different copies far apart."""
    return np.vstack(
        [np.fmin(np.fmax(particles.position, -_APART), _APART), particles.owner * _APART]
    )


def _squared(radius: Amount, count: int) -> Array:
    return np.broadcast_to(np.square(radius, dtype=float), count)
