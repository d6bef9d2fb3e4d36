"""What every drawing is made with.

A drawing takes x and y grids that run from -1 to 1, and returns brightness (or rows of red, green
and blue) and opacity. Most are white or gray, so that a layer's color decides how they look.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product

import numpy as np
from PIL import Image

from motefx.engine.arrays import Amount, Array
from motefx.engine.chance import Chance

Paint = tuple[Amount, Array]
Drawing = Callable[[Array, Array], Paint]
_LATTICE = 96


def step(start: Amount, end: Amount, value: Amount) -> Array:
    t = np.clip((value - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def draws(count: int, seed: int, name: str, low: float = 0, high: float = 1) -> Array:
    return Chance.seeded(count, seed=seed).uniform(name, low, high).astype(float)


@cache
def _lattice(seed: int) -> Array:
    return draws(_LATTICE**2, seed, "lattice", -1, 1).reshape(_LATTICE, _LATTICE)


def noise(x: Amount, y: Amount, seed: int, period: int = _LATTICE) -> Array:
    """Smooth values from -1 to 1 that repeat every `period` in y, so that flipbooks can loop."""
    column, row = np.floor(x).astype(int), np.floor(y).astype(int)
    across, down = step(0, 1, x - column), step(0, 1, y - row)
    corners = (
        _lattice(seed)[(row + j) % period, (column + i) % _LATTICE]
        * (across if i else 1 - across)
        * (down if j else 1 - down)
        for i, j in product((0, 1), repeat=2)
    )
    return np.sum(list(corners), axis=0)


def clouds(x: Array, y: Array, seed: int) -> Array:
    octaves = [noise(x * 2**n, y * 2**n, seed + n) * 0.55**n for n in range(4)]
    return np.sum(octaves, axis=0)


def polar(x: Array, y: Array) -> tuple[Array, Array]:
    """The distance from the center, and the angle in turns."""
    return np.hypot(x, y), np.arctan2(y, x) / math.tau


def spokes(turn: Array, count: int, seed: int) -> Array:
    """Noise with `count` features round a circle, and no seam."""
    return noise(0, turn * count, seed, count)


def to_stroke(x: Array, y: Array, start: tuple[float, float], end: tuple[float, float]) -> Array:
    """The distance to a straight stroke."""
    x, y, dx, dy = x - start[0], y - start[1], end[0] - start[0], end[1] - start[1]
    along = ((x * dx + y * dy) / (dx * dx + dy * dy)).clip(0, 1)
    return np.hypot(x - dx * along, y - dy * along)


def to_hexagon_edge(x: Array, y: Array) -> Array:
    """The distance to the nearest wall of a honeycomb whose cells are 1 across."""
    tall = math.sqrt(3)
    cells = [(abs((x + s) % 1 - 0.5), abs((y / tall + s) % 1 - 0.5) * tall) for s in (0, 0.5)]
    return np.max([0.5 - np.maximum(u, (u + v * tall) / 2) for u, v in cells], axis=0)


def sheet(
    drawings: Iterable[Drawing], size: tuple[int, int], columns: int = 1, samples: int = 1
) -> Image.Image:
    """The drawings in a grid, each pixel the mean of `samples` × `samples` points."""
    x, y = np.meshgrid(*((np.arange(n * samples) + 0.5) * 2 / (n * samples) - 1 for n in size))
    cells = []
    for drawing in drawings:
        color, alpha = drawing(x, y)
        channels = np.ones((4, *x.shape))
        channels[:3] *= color
        channels[3] = alpha
        cells.append(np.moveaxis(channels, 0, -1).clip(0, 1))
    rows = [np.hstack(cells[first : first + columns]) for first in range(0, len(cells), columns)]
    image = Image.fromarray(np.rint(np.vstack(rows) * 255).astype(np.uint8)).reduce(samples)
    is_gray = not np.ptp(np.asarray(image)[..., :3], axis=-1).any()
    return image.convert("LA") if is_gray else image
