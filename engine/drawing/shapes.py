"""The built-in sprites. They are white, and drawn from formulas so that they need no files."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from ..arrays import Array
from ..chance import Chance
from ..model.sprite import Sprite
from ..model.values import Value
from ..particles.tables import mean_value
from .material import ring_of

_LARGEST = 1024
_FILLED_UP_TO = 3


def natural_size(shape: str) -> tuple[float, float]:
    return {"pixel": (1.0, 1.0), "line": (64.0, 8.0)}.get(shape, (64.0, 64.0))


def thickness_of(sprite: Sprite) -> Value:
    """The thickness of a ring or an arc, as a fraction of its radius."""
    usual = 0.4 if sprite.shape == "arc" else 0.16
    return usual if sprite.thickness is None else sprite.thickness


def shape_alpha(shape: str, width: float, height: float, sprite: Sprite | None = None) -> Array:
    """The shape's opacity, from 0 to 1, at one texel per pixel. `sprite` has its parameters."""
    columns, rows = (min(math.ceil(side), _LARGEST) for side in (width, height))
    if shape in ("pixel", "line") or min(columns, rows) <= _FILLED_UP_TO:
        return np.ones((rows, columns))
    x, y = np.meshgrid(*((np.arange(n) + 0.5) * 2 / n - 1 for n in (columns, rows)))
    if shape in _SOFT:
        return _SOFT[shape](x, y).clip(0, 1)
    # Dividing by the slope turns the formula into a distance in pixels, whatever the aspect.
    formula = partial(_OUTLINED[shape], sprite or Sprite.model_validate({"shape": shape}))
    nudge = 1e-4
    across = (formula(x + nudge, y) - formula(x - nudge, y)) / (nudge * columns)
    down = (formula(x, y + nudge) - formula(x, y - nudge)) / (nudge * rows)
    slope = np.maximum(np.hypot(across, down), 1 / max(columns, rows))
    return (0.5 - formula(x, y) / slope).clip(0, 1)


def _falloff(distance: Array) -> Array:
    inside = (1 - distance).clip(0, 1)
    return inside * inside * (3 - 2 * inside)


def _star(sprite: Sprite, x: Array, y: Array) -> Array:
    # Folded into half of one point, the edge is a single straight line.
    half = math.pi / sprite.points
    angle = abs((np.arctan2(x, -y) + half) % (2 * half) - half)
    slant = (1 / (1 - sprite.depth) - math.cos(half)) / math.sin(half)
    return np.hypot(x, y) * (np.cos(angle) + slant * np.sin(angle)) - 1


def _ring(sprite: Sprite, x: Array, y: Array) -> Array:
    """A ring or an arc at its thickness halfway through a life. Renderers draw a changing one."""
    radius, half = np.hypot(x, y), np.clip(mean_value(thickness_of(sprite), 0.5), 0, 1) / 2
    if sprite.shape != "arc" or not (ring := ring_of(sprite)):
        return abs(radius - (1 - half)) - half
    cosine = x / np.maximum(radius, 1e-9)
    half = half * ring.thickness_share(cosine)
    return np.maximum(abs(radius - (1 - half)) - half, ring.least_cosine - cosine)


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


_OUTLINED: dict[str, Callable[[Sprite, Array, Array], Array]] = {
    "circle": lambda _, x, y: np.hypot(x, y) - 1,
    "diamond": lambda _, x, y: abs(x) + abs(y) - 1,
    "ring": _ring,
    "arc": _ring,
    "star": _star,
}
"""Shapes with a sharp edge, as formulas that are negative inside and zero on the edge."""
_SOFT: dict[str, Callable[[Array, Array], Array]] = {
    "soft_circle": lambda x, y: _falloff(np.hypot(x, y)),
    "soft_diamond": lambda x, y: _falloff(abs(x) + abs(y)),
    "puff": _puff,
}
