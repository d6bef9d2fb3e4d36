"""Where the preview holds the effect. Nothing here is saved with it.

Points on the stage and the canvas are complex numbers, x + yj, so turning one is a product.
"""

import cmath
from dataclasses import dataclass, replace
from typing import Literal, Self, TypeAlias

from ...engine import Effect
from ...engine.counters import Distance

Motion: TypeAlias = Literal["still", "circle", "line", "mouse"]


def emits_by_moving(effect: Effect) -> bool:
    return any(isinstance(each, Distance) for layer in effect.emitters for each in layer.counters)


@dataclass(frozen=True)
class Stage:
    motion: Motion = "still"
    anchor: complex = 0j
    """Where the emitter stands, or the middle of its path."""
    reach: float = 120.0
    """The circle's radius, or half the line's length."""
    speed: float = 300.0
    """Along the path, in pixels a second."""

    @property
    def has_path(self) -> bool:
        return self.motion in ("circle", "line")

    def for_effect(self, effect: Effect) -> Self:
        """A newly opened effect starts at the origin, and circles if it needs motion to emit."""
        # A projectile points one way, so it would look wrong going round.
        stays = "projectile" in effect.tags or any(layer.tweens for layer in effect.emitters)
        motion = "circle" if emits_by_moving(effect) and not stays else "still"
        return replace(self, motion=motion, anchor=0j)

    def offset(self, time: float) -> complex:
        """From the anchor. It depends on time alone, so that seeking finds the same path."""
        travel = time * self.speed / self.reach
        if self.motion == "circle":
            return cmath.rect(self.reach, travel)
        if self.motion == "line":
            return complex(self.reach * (1 - abs(travel % 4 - 2)))
        return 0j
