"""Flame and smoke."""

import math

import numpy as np

from motefx.engine.arrays import Array

from .brushes import Paint, clouds, draws, noise, step


def flame(t: float, x: Array, y: Array) -> Paint:
    """A tongue. Waves climb it, growing as they go, until they tear off its tip. It loops."""
    up = (1 - y) / 2
    climb = up**0.85
    sway = np.sin(math.tau * (climb * 1.6 - t * 3) + 1.6 * noise(x * 0.6, climb * 2 - t * 4, 1, 4))
    x = x + up * (0.27 * sway + 0.3 * noise(x * 1.6, climb * 4.5 - t * 8, 2, 8))
    x = x + 0.09 * climb * noise(x * 3.5, climb * 9 - t * 17, 6, 17)
    width = 0.6 * np.sin(np.pi * up**0.52) ** 1.5
    forks = 0.75 - 1.7 * abs(noise(x * 2.1 + 0.5, climb * 2.6 - t * 5, 3, 5))
    depth = width - abs(x) + forks * (0.06 + 0.3 * up) * step(1.05, 0.7, up) - 0.02
    body = step(0, 0.06 + 0.45 * (1 - up) ** 3, depth)
    # A flame is a hollow sheet, which is brightest where it is seen edge on.
    folds = (1 - abs(noise(x * 3.2, climb * 3 - t * 6, 5, 6))) ** 3
    sheet = 0.42 + 0.3 * step(0.2, 0.02, depth) + 0.34 * folds + 0.3 * (1 - up) ** 2
    return 1, body * sheet * step(0, 0.25, up) * step(1, 0.88, up) * step(1, 0.9, abs(x))


def billow(t: float, x: Array, y: Array) -> Paint:
    """A heap of balls that roll outward, then wear away."""
    rough = clouds(x * 3 / (1 + 0.3 * t), y * 3 / (1 + 0.3 * t), 10)
    x, y = x + 0.035 * rough, y + 0.035 * clouds(x * 3, y * 3, 20)
    height = np.zeros_like(x)
    for index, size in enumerate(draws(22, 3, "size", 0.2, 0.32)):
        out, angle = math.sqrt(index / 21) * (0.56 + 0.1 * t), index * 2.4
        ball = size**2 - (x - out * math.cos(angle)) ** 2 - (y - out * math.sin(angle)) ** 2
        dome = np.sqrt(ball.clip(min=0))
        height = np.maximum(height, dome + 0.5 * (0.7 - out) * step(0, 0.2, dome))
    for axis in (0, 1) * 3:
        height = (np.roll(height, 1, axis) + height + np.roll(height, -1, axis)) / 3
    down, across = np.gradient(height, 2 / len(x))
    light = 0.52 + 0.62 * height + 0.2 * np.tanh(down + 0.4 * across) + 0.07 * rough
    wear = 0.46 * t**2 * (1 + 0.6 * clouds(x * 2.2, y * 2.2, 30))
    return light, step(0, 0.2 + 0.25 * t, height - wear)


def wisp(seed: int, x: Array, y: Array) -> Paint:
    """Thin smoke, pulled into threads."""
    u, v = x + 0.3 * clouds(x * 1.3, y * 1.3, seed), y + 0.3 * clouds(x * 1.3, y * 1.3, seed + 5)
    threads = (1 - abs(clouds(u * 1.5, v * 1.5, seed + 10))).clip(min=0) ** 2
    return 1, step(1, 0.1, np.hypot(u, v)) * step(1, 0.6, np.hypot(x, y)) * (0.4 + 0.6 * threads)


def blast(seed: int, x: Array, y: Array) -> Paint:
    """A ragged jet that points right from the center, so that it scales about the muzzle."""
    along = x.clip(0, 1)
    width = 0.75 * np.sin(np.pi * along**0.62) * (1 - 0.35 * along)
    streaks = clouds(along * 2.5, y / (along + 0.12) * 2.2, seed)
    return 1, step(0, 0.4, width - abs(y) + 0.42 * streaks * along**0.5) * step(1, 0.8, x) * (x > 0)
