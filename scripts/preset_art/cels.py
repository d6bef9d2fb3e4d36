"""Shapes for cel-shaded effects.

These are not pictures yet. Brightness is what a color map cuts into flat tones, and opacity is the
order in which erosion takes the shape apart. Both stay smooth, so edges are sharp at any size.
"""

import math

import numpy as np

from motefx.engine.arrays import Array

from .brushes import Paint, draws, noise, polar, spokes, step

_WHOLE = 0.2
"""Erosion up to this amount leaves a shape whole. For the fireball, it is the root of this."""


def _blurred(values: Array, passes: int) -> Array:
    for axis in (0, 1) * passes:
        values = (np.roll(values, 1, axis) + values + np.roll(values, -1, axis)) / 3
    return values


def _lobes(seed: int, x: Array, y: Array) -> tuple[Array, Array]:
    """A heap of balls: how far inside it each point is, and how well lit from the top left."""
    count = 5
    sizes = draws(count, seed, "size", 0, 0.08) + np.array([0.48, 0.3, 0.42, 0.27, 0.38])
    angles = (np.arange(count) + draws(count, seed, "angle", -0.12, 0.12)) * math.tau / count + seed
    balls = [
        ((0.92 - size) * math.cos(angle), (0.86 - size) * math.sin(angle), size)
        for size, angle in zip(sizes, angles, strict=True)
    ]
    balls.sort(key=lambda ball: -ball[1])
    balls.insert(3, (-0.02, 0, 0.58))
    depth, light = np.full_like(x, -9), np.zeros_like(x)
    for across, down, size in balls:
        inside = size - np.hypot(x - across, y - down)
        lit = 1.2 - np.hypot(x - across + 0.3 * size, y - down + 0.45 * size) / (1.25 * size)
        light = np.where((inside > 0) | (inside > depth), lit.clip(max=0.85), light)
        depth = np.maximum(depth, inside)
    return depth, _blurred(0.58 * light + 0.24 - 0.26 * y - 0.12 * x, 2)


def _worn(seed: int, depth: Array, x: Array, y: Array) -> Array:
    """Opacity that round bites eat from below, which leaves a few curled scraps."""
    lean = draws(1, seed, "lean", -0.25, 0.25)[0]
    bites = [(0.2 + lean, 0.42, 0), (-0.35, 0.45 + lean, 0.12), (0.1 - lean, -0.1, 0.3)]
    left = np.min([np.hypot(x - u, y - v) + wait for u, v, wait in bites], axis=0)
    rim = np.tanh(depth.clip(min=0) * 7)
    return np.minimum(_WHOLE + depth * 5, _WHOLE + (0.1 + 0.85 * left) * (0.35 + 0.65 * rim))


def puff(seed: int, x: Array, y: Array) -> Paint:
    depth, light = _lobes(seed, x, y)
    return light, _worn(seed, depth, x, y)


def fireball(seed: int, age: int, x: Array, y: Array) -> Paint:
    """A puff whose brightness is heat, at one of five ages. It lingers in the folds and below."""
    depth, light = _lobes(seed, x, y)
    core = 1 - np.hypot(x, y - 0.1)
    heat = [
        0.52 + 0.42 * light + 0.3 * core,
        0.4 + 0.14 * light + 0.46 * core,
        0.55 - 0.62 * light + 0.3 * core,
        0.39 - 0.42 * light,
        0.33 - 0.36 * light,
    ]
    # Faint texels keep few shades, which would speckle these gentle slopes.
    return heat[age], np.sqrt(_worn(seed, depth, x, y).clip(min=0))


def tongue(t: float, x: Array, y: Array) -> Paint:
    """A flame with a round foot, which erodes to a pointed lick. Bends climb it, and it loops."""
    up = (1 - y) / 2
    x = x + 0.46 * up**1.1 * np.sin(math.tau * (up * 1.15 - t))
    width = 0.8 * step(1.08, 0.2, up) * step(1, 0.9, up)
    depth = width - np.hypot(x, (0.28 - up).clip(min=0) * 3) - 0.01
    lick = 0.76 - 3.2 * (up - 0.5) ** 2 - abs(x) * (0.6 + up)
    return 1, _WHOLE + np.minimum(depth * 2, np.maximum(lick, depth * 0.3))


def spikes(seed: int, x: Array, y: Array) -> Paint:
    """A jagged star, brightest in its heart. It hollows out, and its points leave as needles."""
    radius, turn = polar(x, y)
    count = 11
    turns = (np.arange(count) + draws(count, seed, "turn", -0.3, 0.3)) / count
    lengths = np.resize([0.98, 0.55, 0.8, 0.46], count) * draws(count, seed, "length", 0.8, 1)
    depth, aside = np.full_like(x, -1), np.zeros_like(x)
    for direction, length in zip(turns, lengths, strict=True):
        angle = (turn - direction) * math.tau
        along, beside = radius * np.cos(angle), abs(radius * np.sin(angle))
        half_width = 0.17 * (1 - along / length) * (1 - 0.45 * along / length)
        inside = np.where((along > 0) & (along < 1.5 * length), half_width - beside, -1)
        depth, aside = np.maximum(depth, inside), np.where(inside > depth, beside, aside)
    left = _WHOLE + 0.12 + 1.05 * radius - 7 * aside
    return depth * 7, np.minimum(_WHOLE + depth * 30, left.clip(min=_WHOLE + 0.06))


def sliver(x: Array, y: Array) -> Paint:
    """A needle that is widest near its right end. Erosion thins it from both sides."""
    along = (x + 1) / 2
    depth = np.minimum(along / 0.72, (1 - along) / 0.28) - abs(y)
    return depth, depth


def gush(seed: int, x: Array, y: Array) -> Paint:
    """Liquid flung to the right in curved fingers with beaded tips. It tears from the root."""
    x, y = (x + 0.94) / 1.88, y * 0.4
    count = 5
    slopes = np.linspace(-0.6, 0.45, count) + draws(count, seed, "slope", -0.06, 0.06)
    lengths = np.array([0.56, 0.95, 0.68, 0.84, 0.46]) * draws(count, seed, "length", 0.85, 1)
    field = np.zeros_like(x)
    for slope, length in zip(slopes, lengths, strict=True):
        for along in np.linspace(0.04, 1, 90):
            belly = math.sin(math.pi * min(along * 1.25, 1)) ** 2
            size = 0.016 * belly + 0.022 * along**14 + 0.001
            u = along * length
            field += np.exp((size - np.hypot(x - u, y - u * (slope - 0.26 + 0.42 * u))) * 64)
    depth = np.log(field + 1e-30) / 64 - 0.016
    radius = np.hypot(x, y)
    holes = noise(radius * 7, np.arctan2(y, x) * 5 + 40, seed)
    left = _WHOLE + 0.05 + 0.6 * radius + 0.13 * holes + 3 * depth.clip(max=0.03)
    light = 0.5 + 0.45 * np.gradient(depth, 0.8 / len(y), axis=0) * step(-0.004, 0.012, depth)
    return light, np.minimum(_WHOLE + depth * 50, left.clip(min=_WHOLE + 0.04))


def torn_ring(x: Array, y: Array) -> Paint:
    """A ring that trails streaks inward. Erosion thins it outward, then parts it into crescents."""
    radius, turn = polar(x, y)
    count = 44
    place = turn * count + 0.9 * spokes(turn, 19, 3)
    lengths = draws(count, 4, "length", 0.2, 1)[np.floor(place).astype(int) % count] ** 2
    behind = 0.93 - radius
    gaps = (1 - abs(np.sin(math.pi * (turn * 5 + 0.4 * spokes(turn, 4, 5))))) ** 1.5
    band = (1 - 0.3 * gaps) * (1 - 3.6 * behind)
    streaks = 1 - 0.8 * behind / (0.2 + 0.62 * lengths) - 0.75 * abs(place % 1 * 2 - 1)
    left = np.maximum(band, np.minimum(streaks, 0.66))
    return 1 - abs(behind) * 2.4, np.minimum(left, _WHOLE + (0.985 - radius) * 18)


def brink(t: float, x: Array, y: Array) -> Paint:
    """Water rounding an edge, seen from the front. Bright fingers reach down from it. It loops."""
    down = (y + 1) / 2
    shoulder = 1 - np.hypot((abs(x) - 0.66).clip(min=0) / 0.28, (0.42 - down).clip(min=0) / 0.36)
    fingers = abs(np.sin(x * 11 + 1.3 * noise(x * 3 + 9, t * 2, 1, 2)))
    reach = 0.62 + 0.28 * noise(x * 5 + 9, t * 4, 2, 4) - 0.3 * np.sqrt(fingers + 0.02)
    gleam = noise(x * 9 + 12, t * 4 - down * 1.5, 3, 4)
    light = 0.9 - 1.5 * abs(down - 0.3) + 0.3 * gleam
    return light, _WHOLE + np.minimum(shoulder, (0.3 + 0.75 * reach - down) * 2)
