"""Cuts an image into square cells, each of which becomes a particle."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Array, direction, dot, vector
from .chance import draw, salt, scramble


@dataclass(frozen=True, eq=False)
class PixelGrid:
    """The cells of an image that are not wholly transparent, with a column for each."""

    position: Array
    """From the image's center."""
    color: Array
    """Red, green, blue and straight alpha, from 0 to 1."""
    wait: Array
    """How many steps each stays still before it is released."""
    size: float
    """The side of a cell."""

    def __len__(self) -> int:
        return len(self.wait)


def cut_into_cells(pixels: Array, cell: int, most: int) -> tuple[Array, Array, int]:
    """Returns the visible cells' centers and mean colors, and the cell size that was used.

    The size starts at `cell` pixels, and grows until there are no more than `most` cells.
    """
    cell = max(cell, math.isqrt(np.count_nonzero(pixels[..., 3]) // most))
    while np.count_nonzero(_sums(pixels[..., 3], cell)) > most:
        cell += max(cell // 8, 1)
    weights = _sums(pixels[..., 3], cell)
    row, column = np.nonzero(weights)
    alpha = pixels[..., 3].astype(np.uint16)
    lit = [_sums(pixels[..., channel] * alpha, cell)[row, column] for channel in range(3)]
    weights = weights[row, column]
    color = np.array([*(each / weights for each in lit), weights / cell**2]) / 255
    centers = (np.array([column, row]) + 0.5) * cell - vector(*pixels.shape[1::-1]) / 2
    return centers, color, cell


def _sums(values: Array, cell: int) -> Array:
    """The sum of the values in each cell."""
    for axis in (0, 1):
        starts = np.arange(0, values.shape[axis], cell)
        values = np.add.reduceat(values, starts, axis, dtype=np.int64)
    return values


def release_order(centers: Array, angle: float, noise: float, noise_size: float) -> Array:
    """When each cell is released, from 0 for the first to 1 for the last."""
    sweep = dot(centers, direction(np.array([angle])))
    return _spread(_spread(sweep) * (1 - noise) + _blobs(centers / noise_size) * noise)


def _spread(values: Array) -> Array:
    """The values, rescaled to run from 0 to 1."""
    return (values - values.min()) / max(np.ptp(values), 1e-9) if len(values) else values


def _blobs(points: Array) -> Array:
    """Smooth noise from 0 to 1, with a random value at each whole point."""
    corner, share = np.divmod(points, 1)
    (x, y), (right, down) = corner.astype(np.int64), share * share * (3 - 2 * share)

    def row(y: Array) -> Array:
        first, second = (
            draw(scramble(scramble(y) + at), np.uint32(salt("release"))) for at in (x, x + 1)
        )
        return first + (second - first) * right

    return row(y) * (1 - down) + row(y + 1) * down
