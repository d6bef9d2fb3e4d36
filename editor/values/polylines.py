"""Thins a sampled curve to the few points that a key list can hold."""

import numpy as np

from ...engine import limits
from ...engine.arrays import Array


def fewest_points(t: Array, rows: Array, tolerance: float) -> list[int]:
    """The indexes of a few samples whose polyline is within `tolerance` of every row.

    It starts with the two ends, and keeps adding the sample that is farthest from the line.
    """
    kept = [0, len(t) - 1]
    while len(kept) < limits.KEYS:
        misses = [abs(row - np.interp(t, t[kept], row[kept])) for row in np.atleast_2d(rows)]
        miss = np.max(misses, axis=0)
        if miss.max() <= tolerance:
            break
        kept = sorted([*kept, int(miss.argmax())])
    return kept
