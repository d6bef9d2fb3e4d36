"""Finds particles near other particles with a sorted grid, never by trying all pairs."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ..arrays import Amount, Array, dot, expand, pick
from ..simulation.particles import Particles

_SIDE = 2**20
"""Cells along each axis. Anything farther out shares the outermost cells."""
_PAIRS_AT_ONCE = 2**18


def pairs_within(
    seekers: Particles, targets: Particles, radius: Amount
) -> Iterator[tuple[Array, Array, Array]]:
    """Seeker indexes, target indexes and squared distances of the pairs within `radius`.

    Pairs never span two playing copies. They come in blocks of whole seekers, to bound memory.
    """
    if not len(seekers) or not len(targets):
        return
    cell = max(float(np.max(radius)), 1e-3) * 1.001
    keys = _cell_keys(targets, cell)
    order = keys.argsort()
    keys = keys[order]
    # The three cells of each neighboring row are consecutive keys.
    rows = (_cell_keys(seekers, cell)[:, None] + np.array([-_SIDE, 0, _SIDE])).ravel()
    first = keys.searchsorted(rows - 1)
    counts = keys.searchsorted(rows + 1, "right") - first
    blocks = counts.cumsum()[2::3] // _PAIRS_AT_ONCE
    edges = [0, *(np.flatnonzero(np.diff(blocks)) + 1), len(seekers)]
    for start, end in pairwise(edges):
        row, place = expand(counts[3 * start : 3 * end])
        seeker, target = start + row // 3, order.take(first.take(3 * start + row) + place)
        gap = targets.position.take(target, axis=1) - seekers.position.take(seeker, axis=1)
        squared = dot(gap, gap)
        near = squared <= pick(radius, seeker) ** 2
        yield seeker[near], target[near], squared[near]


def nearest_within(seekers: Particles, targets: Particles, radius: Amount) -> tuple[Array, Array]:
    """The seekers that have a target within `radius`, and the way to the nearest one."""
    nearest = np.full(len(seekers), -1)
    least = np.full(len(seekers), np.inf, np.float32)
    for seeker, target, squared in pairs_within(seekers, targets, radius):
        np.minimum.at(least, seeker, squared)
        best = squared == least[seeker]
        nearest[seeker[best]] = target[best]
    found = np.flatnonzero(nearest >= 0)
    return found, targets.position[:, nearest[found]] - seekers.position[:, found]


def _cell_keys(particles: Particles, cell: float) -> Array:
    cells = np.floor(particles.position / np.float64(cell)) + _SIDE // 2
    x, y = np.nan_to_num(cells).clip(1, _SIDE - 2).astype(np.int64)
    return (particles.owner.astype(np.int64) * _SIDE + y) * _SIDE + x
