"""The pattern that erosion reads."""

from functools import cache

import numpy as np

from ..arrays import Array
from ..chance import Chance

NOISE_SIZE = 128
NOISE_BLOBS = 8
"""About how many blobs there are along a side."""


@cache
def noise_pattern() -> Array:
    """`NOISE_SIZE` × `NOISE_SIZE` bytes that tile. Every value is as common as every other.

    It takes only sums and products, so every machine makes the same bytes.
    """
    field = _gradient_noise(NOISE_BLOBS) + 0.2 * _gradient_noise(2 * NOISE_BLOBS)
    ranks = field.argsort(axis=None, kind="stable").argsort()
    pattern = (ranks * 256 // ranks.size).astype(np.uint8).reshape(field.shape)
    pattern.flags.writeable = False
    return pattern


def _gradient_noise(cells: int) -> Array:
    """Perlin noise that tiles, with this many cells along a side."""
    chance = Chance.seeded(cells * cells, cells)
    slope_x, slope_y = (chance.uniform(axis).astype(float) * 2 - 1 for axis in "xy")
    steepness = np.sqrt(slope_x * slope_x + slope_y * slope_y)
    y, x = (np.indices((NOISE_SIZE, NOISE_SIZE)) + 0.5) * cells / NOISE_SIZE
    total = np.zeros_like(x)
    for row in (np.floor(y), np.floor(y) + 1):
        for column in (np.floor(x), np.floor(x) + 1):
            corner = (row % cells * cells + column % cells).astype(int)
            height = slope_x[corner] * (x - column) + slope_y[corner] * (y - row)
            total += height / steepness[corner] * _weight(x - column) * _weight(y - row)
    return total


def _weight(distance: Array) -> Array:
    near = 1 - abs(distance)
    return near * near * (3 - 2 * near)
