"""Solid things."""

import math

import numpy as np

from motefx.engine.arrays import Array
from motefx.engine.drawing.shapes import shape_alpha
from motefx.engine.model.colors import rgba

from .brushes import Paint, clouds, draws, noise, polar, step, to_stroke

_LEVEL_UP = """
#.....#####.#...#.#####.#........#...#.####.
#.....#.....#...#.#.....#........#...#.#...#
#.....#.....#...#.#.....#........#...#.#...#
#.....####..#...#.####..#........#...#.####.
#.....#.....#...#.#.....#........#...#.#....
#.....#......#.#..#.....#........#...#.#....
#####.#####...#...#####.#####.....###..#....
"""


def _ramp(amount: Array, *colors: str) -> Array:
    channels = np.transpose([rgba(color)[:3] for color in colors])
    return np.array([np.interp(amount, np.linspace(0, 1, len(colors)), row) for row in channels])


def rock(seed: int, x: Array, y: Array) -> Paint:
    """A chip with a flat top and a facet on each side."""
    angles = (np.arange(6) + draws(6, seed, "angle", -0.35, 0.35)) * math.tau / 6
    sides = np.array([x * math.cos(a) + y * math.sin(a) for a in angles])
    sides /= draws(6, seed, "reach", 0.55, 0.75)[:, None, None]
    facets = 0.62 - 0.2 * np.sin(angles + 0.6)
    return np.where(sides.max(0) < 0.5, 0.95, facets[sides.argmax(0)]), sides.max(0) < 1


def leaf(kind: int, x: Array, y: Array) -> Paint:
    """An oval, a slender, a lobed and a maple leaf, each with its stalk down."""
    x = x + 0.1 * y * y
    if kind < 3:
        along = ((0.62 - y) / 1.57).clip(0, 1)
        width = (0.5, 0.28, 0.44)[kind] * np.sin(np.pi * along ** (0.75, 0.85, 1.1)[kind])
        blade = abs(x) < width * (1 + (kind == 2) * 0.3 * np.sin((along - abs(x) * 0.4) * 26))
        veins = step(0.14, 0, abs((y + abs(x) * 0.9) * 3.5 % 1 - 0.5))
    else:
        radius, turn = polar(0.25 - y, x)
        lobe = abs((turn * 7 + 0.5) % 1 - 0.5) * 2
        reach = (1.15 - 0.5 * lobe - 0.1 * (lobe * 3 % 1)) * np.cos(np.pi * turn).clip(min=0) ** 0.5
        blade, veins = radius < reach, step(0.07, 0, lobe * radius)
    stalk = (abs(x) < 0.035) & (y > -0.5) & (y < 0.95)
    return np.where(stalk, 0.55, np.where(x < 0, 1, 0.84) - 0.18 * veins), blade | stalk


def paper(x: Array, y: Array) -> Paint:
    """A curled slip. Its clear margin keeps the edges smooth as it turns."""
    return 0.9 - 0.12 * x, (abs(x) < 0.75) & (abs(y + 0.2 * x * x) < 0.6)


def coin(t: float, x: Array, y: Array) -> Paint:
    """Half a turn of a gold coin with a star on each side."""
    facing, thickness = math.cos(math.pi * t), 0.13 * math.sin(math.pi * t)
    squeeze = max(abs(facing), 0.02) * 0.94
    u, v = (x + math.copysign(thickness, facing)) / squeeze, y / 0.94
    radius = np.hypot(u, v)
    star = shape_alpha("star", 64, 64)
    stamp = star[tuple((axis * 52 + 32).astype(int).clip(0, 63) for axis in (v, u))]
    face = np.select([radius > 0.92, radius > 0.78, radius > 0.69], [0.25, 0.78, 0.28], 0.5)
    shine = 0.25 * step(0.45, 0, abs(u * 0.7 + v * 0.7 + 0.35 - 1.5 * math.sin(math.tau * t)))
    light = np.where(radius < 1, face + 0.32 * stamp + shine - 0.1 * v, 0.3 - 0.15 * v)
    solid = np.hypot(np.maximum(abs(x) - thickness, 0) / squeeze, v) < 1
    return _ramp(light, "#7a3c08", "#c87810", "#f8b820", "#ffe060", "#fffce0"), solid


def bubble(x: Array, y: Array) -> Paint:
    radius, turn = polar(x / 0.95, y / 0.95)
    glint = step(0.17, 0.09, np.hypot((x + y + 0.86) * 0.85, (x - y) * 0.5))
    bounce = step(0.07, 0, abs(radius - 0.78)) * step(0.14, 0.02, abs(turn - 0.125))
    film = _ramp(
        (1 + np.sin(math.tau * turn * 2 + radius * 4)) / 2, "#70e8ff", "#a8c8ff", "#f0b0ff"
    )
    return np.maximum(film, glint), (radius < 1) * (0.07 + 0.8 * radius**9 + glint + 0.5 * bounce)


def drop(x: Array, y: Array) -> Paint:
    """A drop that flies to the right, with its tail behind it."""
    along = ((0.85 - x) / 1.75).clip(0, 1)
    width = 0.75 * np.sin(np.pi * along**0.55)
    return 0.8 + 0.2 * step(0.5, 0.15, np.hypot(x - 0.45, y * 0.6 + 0.1)), abs(y) < width - 0.01


def snowflake(x: Array, y: Array) -> Paint:
    radius, turn = polar(x, y)
    folded = abs((turn * 6 + 0.5) % 1 - 0.5) * math.tau / 6
    x, y = radius * np.cos(folded), radius * np.sin(folded)
    strokes = [((0, 0), (0.88, 0)), ((0.34, 0), (0.5, 0.22)), ((0.6, 0), (0.74, 0.18))]
    return 1, np.min([to_stroke(x, y, *stroke) for stroke in strokes], axis=0) < 0.05


def log(x: Array, y: Array) -> Paint:
    """A length of wood that is charred and glowing at its right end."""
    grain = noise(x * 5, y * 5, 80) + 0.5 * noise(x * 16, y * 9, 81)
    char = step(-0.3, 0.7, x + 0.25 * grain)
    light = (0.55 - 0.3 * y + 0.16 * grain) * (1 - 0.8 * char)
    cracks = char * step(0.16, 0, abs(noise(x * 9, y * 2.2, 82)))
    color = _ramp(light, "#1c100c", "#54301c", "#946038")
    color += (rgba("#ff6814")[:3, None, None] - color) * cracks
    return color, x**24 + (y / (0.8 + 0.07 * grain)) ** 2 < 0.95


def pixel_puff(t: float, x: Array, y: Array) -> Paint:
    """A ball in three tones, eaten away from below."""
    radius = np.hypot(x, y) + 0.1 * clouds(x * 2, y * 2, 90)
    bite = np.hypot(x - 0.25, y - 1 + 0.75 * t) < 1.35 * step(0.35, 1.1, t)
    lit = np.hypot(x + 0.25, y + 0.3)
    # Shadows lean to red, since a darkened yellow turns olive.
    tone = np.select([lit < 0.6, lit < 1], [1, 0.5], 0)
    return _ramp(tone, "#d89090", "#f4ccb8", "#ffffff"), (radius < 0.92) & ~bite


def level_up(x: Array, y: Array) -> Paint:
    letters = np.array([[mark == "#" for mark in row] for row in _LEVEL_UP.split()])
    rows, columns = letters.shape
    return 1, letters[((y + 1) / 2 * rows).astype(int), ((x + 1) / 2 * columns).astype(int)]
