"""Trails, beams and spells in flat tones.

Most are not finished pictures. Their opacity says what erosion takes last and their brightness
picks a tone from a color map, so that edges are sharp at any size.
"""

import math

import numpy as np

from motefx.engine.arrays import Array
from motefx.engine.model.colors import rgba

from .brushes import Paint, draws, noise, polar, step, to_stroke

WRAITH_SIZE = 52, 60


def strands(x: Array, y: Array) -> Paint:
    """Long fibers, which erosion parts into pointed streaks. It repeats from left to right."""
    fibers = noise(y * 3.6 + 7, x + 1, 200, 2) + 0.35 * noise(y * 8, x + 1, 201, 2)
    return 1, (1 - (y / 0.96) ** 2) * (0.7 + 0.3 * fibers)


def torrent(x: Array, y: Array) -> Paint:
    """A stream with teeth that lean back from its flow. It repeats from left to right."""
    along = (x + 1) * 1.5 + abs(y) * 1.3 + (y > 0) * 0.45
    tooth = (1 - along % 1) ** 1.6 * step(0, 0.06, along % 1)
    height = 0.65 + 0.35 * noise((y > 0) * 9, np.floor(along), 210, 3)
    return 1, 1 - abs(y) / (0.56 + 0.42 * tooth * height)


def starburst(x: Array, y: Array) -> Paint:
    """Uneven spikes, brightest in the middle, which is also where erosion starts."""
    radius, turn = polar(x, y)
    count = 11
    tips = (np.arange(count) + draws(count, 5, "turn", -0.25, 0.25)) / count
    lengths = draws(count, 5, "length", 0.8, 1) * np.resize([0.98, 0.62, 0.85, 0.55], count)
    away = abs((turn - tips[:, None, None] + 0.5) % 1 - 0.5) * count
    reach = (lengths[:, None, None] / (1 + 2.1 * away)).max(axis=0)
    inside = ((reach - radius) * 9).clip(0, 1)
    return 1 - radius / reach, inside * (0.2 + 1.1 * radius).clip(max=1)


def glint(x: Array, y: Array) -> Paint:
    """A star with four hollow-sided points."""
    return 1, 1.25 * (1 - abs(x) ** 0.6 - abs(y) ** 0.6) / (1 - 0.5 * np.hypot(x, y).clip(max=1))


def comet(x: Array, y: Array) -> Paint:
    """A round head on the right, and a tail that wavers to a point."""
    back = ((0.5 - x) / 1.45).clip(0, 1)
    y = y + 0.16 * back * np.sin(back * 8)
    return 1, 1 - np.hypot((x - 0.5).clip(min=0) / 0.48, y / 0.96) - back**1.2


def cloudlet(x: Array, y: Array) -> Paint:
    """Four balls lit from the upper left. Erosion bites it from below, and leaves crescents."""
    balls = (0.1, -0.38, 0.5), (-0.48, -0.08, 0.44), (0.52, 0.06, 0.4), (-0.12, 0.36, 0.5)
    inside, light = np.zeros_like(x), np.zeros_like(x)
    for across, down, radius in balls:
        depth = radius - np.hypot(x - across, y - down)
        lit = 1 - np.hypot(x - across + 0.25 * radius, y - down + 0.35 * radius) / (1.6 * radius)
        inside, light = np.maximum(inside, depth), np.where(depth > 0, lit, light)
    bite = np.minimum(np.hypot(x - 0.3, y - 0.6), 0.12 + np.hypot(x + 0.55, y - 0.5))
    return light, np.minimum(inside * 5 + 0.04, 0.2 + 0.75 * bite) * (inside > 0)


def needle(x: Array, y: Array) -> Paint:
    """Pointed at both ends, and widest toward the right."""
    return 1, np.minimum((0.98 - x) / 0.6, (x + 0.98) / 1.36) - abs(y) / 0.95


def hoop(x: Array, y: Array) -> Paint:
    """A ring that erosion thins, and then parts into pointed arcs."""
    radius, turn = polar(x, y)
    wear = (1 - np.sin(math.tau * turn * 5 + 0.9 * np.sin(math.tau * turn * 2))) / 2
    depth = abs(0.94 - radius) / np.where(radius > 0.94, 0.05, 0.12) + 0.75 * wear**2
    return 1, 1 - depth


def pillar(x: Array, y: Array) -> Paint:
    """A shaft with a flared, round foot, which splits into spikes toward its top."""
    up = (1 - y) / 2
    across = x / (0.72 + 0.25 * np.exp(-16 * (up - 0.06).clip(min=0)))
    shaft = 1 - np.hypot(across, ((y - 0.88) / 0.11).clip(min=0))
    tips = (-0.84, 0.8), (-0.44, 0.93), (0, 1), (0.42, 0.85), (0.84, 0.9)
    spikes = np.max([(top - up) * 0.75 - abs(across - at) for at, top in tips], axis=0)
    return 1, np.minimum(shaft, spikes + 5 * (0.62 - up).clip(min=0) ** 2)


def _painted(*coats: tuple[Array, str]) -> Paint:
    """Flat colors, each laid over those before it."""
    masks = [mask for mask, _ in reversed(coats)]
    colors = [rgba(color)[:3, None, None] for _, color in reversed(coats)]
    return np.select(masks, colors, colors[-1]), np.any(masks, axis=0)


def sword(x: Array, y: Array) -> Paint:
    """It points right, and is held a tenth of the way along."""
    x = x * 4
    blade = np.maximum(abs(y) - 0.3 - 0.02 * x, (abs(y) * 1.9 + x - 3.75) * 0.47)
    blade = np.maximum(blade, -2.6 - x)
    guard = np.maximum(abs(x + 2.55 - 0.35 * y * y) - 0.15, abs(y) - 0.8)
    grip, pommel = to_stroke(x, y, (-3.5, 0), (-2.7, 0)) - 0.13, np.hypot(x + 3.62, y) - 0.22
    return _painted(
        (np.min([blade, guard, grip, pommel], axis=0) < 0.1, "#1c1838"),
        (blade < 0, "#9cb0d8"),
        ((blade < 0) & (y > 0), "#eef4ff"),
        (grip < 0, "#8c4030"),
        ((guard < 0) | (pommel < 0), "#ffc040"),
    )


def pixel_wraith(x: Array, y: Array) -> Paint:
    """A skull in a hooded cloak, as pixel art."""
    width, height = WRAITH_SIZE
    x, y = np.floor(x * width / 2) + 0.5, np.floor(y * height / 2) + 0.5

    def cloak(x: Array, y: Array) -> Array:
        hood = np.hypot(x / 14.5, (y + 10) / 14) < 1
        peak = abs(x + 0.9 * (y + 20).clip(max=0)) < (y + 28) * 1.1
        hem = 27.5 - abs((x + 4.5) % 9 - 4.5) * 1.5 - abs(x) * 0.2
        robe = (y > -3) & (y < hem) & (abs(x) < 12 + 2.2 * np.sqrt((y + 3).clip(min=0)))
        return hood | (peak & (y < -15)) | robe

    def oval(across: float, down: float, width: float, height: float) -> Array:
        """A pair of them, mirrored."""
        return np.hypot((abs(x) - across) / width, (y - down) / height) < 1

    body = cloak(x, y)
    outline = np.any([cloak(x + i, y + j) for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1))], axis=0)
    fold = np.sin(x / (y + 22).clip(min=1) * math.tau * 3.2)
    skull = oval(0, -10, 8.4, 7) | ((abs(x) < 5) & (y > -6) & (y < 0))
    return _painted(
        (outline, "#20123c"),
        (body, "#6c44c0"),
        (body & (~cloak(x + 4, y + 1) | ((fold > 0.45) & (y > 6)) | oval(0, 0, 13, 6)), "#442888"),
        (body & ~cloak(x - 2, y - 2), "#a878f0"),
        (oval(0, -9, 11, 11), "#20123c"),
        (skull, "#f4ecd0"),
        (skull & ((x > 5.5) | (y < -15)), "#b8a8a0"),
        (oval(4, -9, 2.9, 2.7) | oval(0, -5, 1, 1.2), "#20123c"),
        (skull & (y > -2) & (abs(x) % 2 > 1), "#20123c"),
        (oval(4, -9, 1.2, 1.2), "#40f0c8"),
        (abs(x) + abs(y - 6) < 4, "#c87818"),
        (abs(x + 0.5) + abs(y - 5.5) < 2.5, "#ffd850"),
    )
