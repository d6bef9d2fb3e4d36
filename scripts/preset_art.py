"""Draws the images in presets/art from formulas: `python scripts/preset_art.py`.

Most are white or gray, so that a layer's color decides how they look. A function here takes
x and y grids that run from -1 to 1, and returns brightness (or RGB) and opacity.
"""

import math
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import product
from pathlib import Path

import numpy as np
from PIL import Image

from motefx.engine.arrays import Amount, Array
from motefx.engine.chance import Chance

FOLDER = Path(__file__).parent.parent / "presets" / "art"
Paint = tuple[Amount, Array]
Drawing = Callable[[Array, Array], Paint]
_LATTICE = 24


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


def flame(t: float, x: Array, y: Array) -> Paint:
    """A tongue. Waves climb it, growing as they go, until they tear off its tip."""
    up = (1 - y) / 2
    climb = up**0.8
    x = x + 0.5 * up * noise(x * 0.7, climb * 3 - t * 6, 1, 6)
    x = x + 0.2 * up * noise(x * 2, climb * 6 - t * 12, 2, 12)
    width = 0.66 * np.sin(np.pi * up**0.55) ** 1.2
    tearing = 0.75 * noise(x * 2.6, climb * 3.5 - t * 7, 3, 7)
    tearing += 0.3 * noise(x * 6, climb * 6 - t * 13, 4, 13)
    depth = width - np.hypot(x, 0.06) + tearing * (0.08 + 0.42 * up) - 0.05 * up
    body = step(0, 0.07 + 0.35 * (1 - up) ** 3, depth) * (0.6 + 0.4 * step(0.05, 0.45, depth))
    folds = 0.86 + 0.14 * noise(x * 5, climb * 3 - t * 6, 5, 6)
    return 1, body * folds * step(0, 0.22, up) * step(1, 0.85, up)


def billow(t: float, x: Array, y: Array) -> Paint:
    """A heap of balls that roll outward, then wear away."""
    rough = clouds(x * 3 / (1 + 0.3 * t), y * 3 / (1 + 0.3 * t), 10)
    x, y = x + 0.035 * rough, y + 0.035 * clouds(x * 3, y * 3, 20)
    height = np.zeros_like(x)
    for index, size in enumerate(draws(22, 3, "size", 0.2, 0.32)):
        out, angle = math.sqrt(index / 21) * (0.52 + 0.1 * t), index * 2.4
        ball = size**2 - (x - out * math.cos(angle)) ** 2 - (y - out * math.sin(angle)) ** 2
        dome = np.sqrt(ball.clip(min=0))
        height = np.maximum(height, dome + 0.5 * (0.7 - out) * step(0, 0.2, dome))
    for axis in (0, 1) * 3:
        height = (np.roll(height, 1, axis) + height + np.roll(height, -1, axis)) / 3
    down, across = np.gradient(height, 2 / len(x))
    light = 0.7 + 0.42 * height + 0.13 * np.tanh(down + 0.4 * across) + 0.04 * rough
    wear = 0.5 * t**1.7 * (1 + 0.6 * clouds(x * 2.2, y * 2.2, 30))
    return light, step(0, 0.2 + 0.25 * t, height - wear)


def wisp(seed: int, x: Array, y: Array) -> Paint:
    """Thin smoke, pulled into threads."""
    u, v = x + 0.3 * clouds(x * 1.3, y * 1.3, seed), y + 0.3 * clouds(x * 1.3, y * 1.3, seed + 5)
    threads = (1 - abs(clouds(u * 1.5, v * 1.5, seed + 10))).clip(min=0) ** 2
    return 1, step(1, 0.1, np.hypot(u, v)) * step(1, 0.6, np.hypot(x, y)) * (0.4 + 0.6 * threads)


def glow(x: Array, y: Array) -> Paint:
    """A hot center with a long tail, as a lens shows a light."""
    radius = np.hypot(x, y)
    return 1, step(1, 0.2, radius) / (1 + (radius * 4.2) ** 2)


def sparkle(x: Array, y: Array) -> Paint:
    rays = step(1, 0.55, abs(x) ** 0.55 + abs(y) ** 0.55)
    return 1, np.maximum(rays, 0.9 * glow(x * 1.25, y * 1.25)[1])


def rays(x: Array, y: Array) -> Paint:
    radius, turn = np.hypot(x, y), np.arctan2(y, x) / math.tau
    reach = 0.62 + 0.24 * noise(0, turn * 24, 40) + 0.14 * noise(0, turn * 72, 41)
    return 1, (1 - radius / reach).clip(0, 1) ** 1.4


def wave(x: Array, y: Array) -> Paint:
    """A ring with a sharp front and a streaked wake."""
    radius, turn = np.hypot(x, y), np.arctan2(y, x) / math.tau
    wake = 0.09 + 0.02 * noise(0, turn * 24, 50) + 0.015 * noise(0, turn * 96, 51)
    return 1, step(0.98, 0.955, radius) * np.exp(np.minimum(radius - 0.945, 0) / wake)


def blast(seed: int, x: Array, y: Array) -> Paint:
    """A ragged jet that points right from the center, so that it scales about the muzzle."""
    along = x.clip(0, 1)
    width = 0.75 * np.sin(np.pi * along**0.62) * (1 - 0.35 * along)
    streaks = clouds(along * 2.5, y / (along + 0.12) * 2.2, seed)
    return 1, step(0, 0.4, width - abs(y) + 0.42 * streaks * along**0.5) * step(1, 0.8, x) * (x > 0)


def rock(seed: int, x: Array, y: Array) -> Paint:
    """A chip with a flat top and a facet on each side."""
    angles = (np.arange(6) + draws(6, seed, "angle", -0.35, 0.35)) * math.tau / 6
    sides = np.array([x * math.cos(a) + y * math.sin(a) for a in angles])
    sides /= draws(6, seed, "reach", 0.45, 0.75)[:, None, None]
    facets = 0.62 - 0.2 * np.sin(angles + 0.6)
    return np.where(sides.max(0) < 0.5, 0.95, facets[sides.argmax(0)]), sides.max(0) < 1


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


def each(drawing: Callable[..., Paint], values: Iterable[float]) -> list[Drawing]:
    return [partial(drawing, value) for value in values]


def images() -> dict[str, Image.Image]:
    return {
        "flame": sheet(each(flame, np.arange(48) / 48), (64, 128), 8),
        "billow": sheet(each(billow, np.arange(25) / 24), (96, 96), 5),
        "wisps": sheet(each(wisp, (100, 120, 140, 160)), (128, 128), 2),
        "glow": sheet([glow], (128, 128)),
        "sparkle": sheet([sparkle], (64, 64), samples=3),
        "rays": sheet([rays], (192, 192)),
        "wave": sheet([wave], (256, 256)),
        "blasts": sheet(each(blast, (60, 70, 80, 90)), (256, 64), 1),
        "rocks": sheet(each(rock, range(4)), (32, 32), 4, samples=4),
    }


def main() -> None:
    for name, image in images().items():
        image.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
