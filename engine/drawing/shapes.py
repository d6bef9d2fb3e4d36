"""The built-in sprites. They are white, and drawn from formulas so that they need no files."""

import math
from collections.abc import Callable

import numpy as np

from ..arrays import Array
from ..chance import Chance

_LARGEST = 1024
_FILLED_UP_TO = 3


def natural_size(shape: str) -> tuple[float, float]:
    return {"pixel": (1.0, 1.0), "line": (64.0, 8.0)}.get(shape, (64.0, 64.0))


def shape_alpha(shape: str, width: float, height: float) -> Array:
    """The shape's opacity, from 0 to 1, at one texel per pixel."""
    columns, rows = (min(math.ceil(side), _LARGEST) for side in (width, height))
    if shape in ("pixel", "line") or min(columns, rows) <= _FILLED_UP_TO:
        return np.ones((rows, columns))
    x, y = np.meshgrid(*((np.arange(n) + 0.5) * 2 / n - 1 for n in (columns, rows)))
    if shape in _SOFT:
        return _SOFT[shape](x, y).clip(0, 1)
    # Dividing by the slope turns the formula into a distance in pixels, whatever the aspect.
    formula, nudge = _OUTLINED[shape], 1e-4
    across = (formula(x + nudge, y) - formula(x - nudge, y)) / (nudge * columns)
    down = (formula(x, y + nudge) - formula(x, y - nudge)) / (nudge * rows)
    slope = np.maximum(np.hypot(across, down), 1 / max(columns, rows))
    return (0.5 - formula(x, y) / slope).clip(0, 1)


def _falloff(distance: Array) -> Array:
    inside = (1 - distance).clip(0, 1)
    return inside * inside * (3 - 2 * inside)


def _star(x: Array, y: Array) -> Array:
    # Folded into half of one of the five points, the edge is a single straight line.
    angle = abs((np.arctan2(x, -y) + math.pi / 5) % (math.tau / 5) - math.pi / 5)
    return np.hypot(x, y) * (np.cos(angle) + 2.5 * np.sin(angle)) - 1


def _puff(x: Array, y: Array) -> Array:
    chance = Chance.seeded(36, seed=5)
    frequency = np.geomspace(3, 20, len(chance))
    angle, phase = (chance.uniform(name, 0, math.tau) for name in ("angle", "phase"))
    billows = np.zeros_like(x)
    for f, a, p in zip(frequency, angle, phase, strict=True):
        billows += np.sin(f * (x * np.cos(a) + y * np.sin(a)) + p) / f
    radius = np.hypot(x, y)
    body = _falloff(((radius - 0.2 - 0.2 * billows) / 0.75).clip(min=0))
    return body * (0.78 + 0.2 * billows) * _falloff(((radius - 0.7) / 0.3).clip(min=0))


_Formula = Callable[[Array, Array], Array]
_OUTLINED: dict[str, _Formula] = {
    "circle": lambda x, y: np.hypot(x, y) - 1,
    "diamond": lambda x, y: abs(x) + abs(y) - 1,
    "ring": lambda x, y: abs(np.hypot(x, y) - 0.92) - 0.08,
    "star": _star,
}
"""Negative inside, zero on the edge."""
_SOFT: dict[str, _Formula] = {
    "soft_circle": lambda x, y: _falloff(np.hypot(x, y)),
    "soft_diamond": lambda x, y: _falloff(abs(x) + abs(y)),
    "puff": _puff,
}
