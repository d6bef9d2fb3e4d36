"""Glows, rings and the shapes that magic is made of."""

import math

import numpy as np

from motefx.engine.arrays import Array

from .brushes import Paint, clouds, noise, polar, spokes, step, to_hexagon_edge, to_stroke


def glow(x: Array, y: Array) -> Paint:
    """A hot center with a long tail, as a lens shows a light."""
    radius = np.hypot(x, y)
    return 1, step(1, 0.2, radius) / (1 + (radius * 4.2) ** 2)


def sparkle(x: Array, y: Array) -> Paint:
    rays = step(1, 0.55, abs(x) ** 0.55 + abs(y) ** 0.55)
    return 1, np.maximum(rays, 0.9 * glow(x * 1.25, y * 1.25)[1])


def rays(x: Array, y: Array) -> Paint:
    radius, turn = polar(x, y)
    beams = step(-0.5, 0.9, 0.7 * spokes(turn, 34, 40) + 0.5 * spokes(turn, 90, 41))
    return 1, (1 - radius / (0.4 + 0.6 * beams)).clip(0, 1) ** 1.4


def wave(x: Array, y: Array) -> Paint:
    """A ring with a sharp front and a streaked wake."""
    radius, turn = polar(x, y)
    wake = 0.07 + 0.025 * spokes(turn, 24, 50) + 0.018 * spokes(turn, 96, 51)
    return 1, step(0.98, 0.955, radius) * np.exp(np.minimum(radius - 0.945, 0) / wake)


def crescent(x: Array, y: Array) -> Paint:
    """Part of a circle round the center, which leads clockwise and trails to nothing."""
    radius, turn = polar(x, y)
    along = step(-0.45, 0.1, turn) * step(0.16, 0.07, turn)
    off = abs(radius - 0.86) / (0.004 + 0.03 * along)
    return 1, along * step(1, 0.92, radius) / (1 + off**2)


def slash(x: Array, y: Array) -> Paint:
    """Like the crescent, but as wide as a blade, with a keen outer edge."""
    radius, turn = polar(x, y)
    along = ((turn + 0.34) / 0.48).clip(0, 1)
    width = 0.01 + 0.34 * np.sin(np.pi * along**2)
    body = step(0.92 - width, 0.92, radius) * (0.85 + 0.3 * noise(radius * 36, turn * 3, 55))
    return 1, body * step(0.95, 0.935, radius) * step(0, 0.6, along) * step(1, 0.97, along)


def swirl(x: Array, y: Array) -> Paint:
    """Streaks that wind into the center."""
    radius, turn = polar(x, y)
    turn = turn + 0.42 * np.log(radius + 0.08)
    streaks = noise(radius * 3, turn * 9, 60, 9) + 0.6 * noise(radius * 5, turn * 26, 61, 26)
    return 1, step(-0.3, 1.1, streaks) * step(1, 0.75, radius) * step(0, 0.7, radius)


def spiral(x: Array, y: Array) -> Paint:
    """Two dusty arms."""
    radius, turn = polar(x, y)
    dust = clouds(x * 7, y * 7, 70)
    arms = (1 + np.cos(2 * math.tau * (turn - radius * 1.1) + 0.7 * dust)) / 2
    return 1, (0.08 + arms**2.5 * (0.75 + 0.3 * dust)) * step(1, 0.25, radius)


def sigil(x: Array, y: Array) -> Paint:
    """A six-pointed star in two rings, with marks between them."""
    radius, turn = polar(x, y)
    corners = [(0.72 * math.cos(a), 0.72 * math.sin(a)) for a in np.arange(6) * math.tau / 6]
    lines = [to_stroke(x, y, corners[n], corners[n - 2]) for n in range(6)]
    lines += [abs(radius - ring) for ring in (0.92, 0.72, 0.36)]
    lines.append(abs(radius - 0.82) + abs(turn * 18 % 1 - 0.5) * 0.2 - 0.035)
    off = np.min(lines, axis=0)
    return 1, (0.8 * step(0.02, 0.006, off) + 0.2 * step(0.08, 0, off)) * step(1, 0.95, radius)


def dome(x: Array, y: Array) -> Paint:
    """A honeycomb wrapped round a ball, brightest at the rim."""
    radius = np.hypot(x, y) / 0.95
    wrap = 3.4 * np.arcsin(radius.clip(max=1)) / radius
    walls = step(0.06, 0.01, to_hexagon_edge(x * wrap, y * wrap))
    return 1, step(1.01, 0.99, radius) * (0.05 + 0.5 * radius**8 + walls * (0.08 + 0.5 * radius**3))


def cross(x: Array, y: Array) -> Paint:
    long, short = np.maximum(abs(x), abs(y)), np.minimum(abs(x), abs(y))
    off = np.hypot(np.maximum(long - 0.5, 0), np.maximum(short - 0.12, 0))
    return 1, np.maximum(step(0.09, 0.04, off), 0.25 * step(0.42, 0, off))
