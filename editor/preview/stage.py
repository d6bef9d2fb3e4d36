"""The scene in which the preview plays the effect. None of it is saved with the effect.

Points on the stage and the canvas are complex numbers, x + yj, so turning one is a product.
"""

import cmath
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeAlias

from ...engine import Effect, Emitter, Zone, limits
from ...engine.behaviors import Seek
from ...engine.counters import Distance
from ...engine.effects.ribbons import stays_behind
from ...engine.model.directing import STOP, Cue
from ...engine.zones import Level, Rect
from ..parameters import Values, usable
from ..references import has_beam

Motion: TypeAlias = Literal["still", "circle", "line", "mouse"]
Solids: TypeAlias = Literal["none", "floor", "walls"]
_SOLID_SIZE = 10_000


def needs_motion(layer: Emitter) -> bool:
    """Whether it emits by distance, or leaves a ribbon behind the copy."""
    by_distance = any(isinstance(each, Distance) for each in layer.counters)
    return by_distance or (stays_behind(layer) and not layer.tweens)


def is_directed(effect: Effect) -> bool:
    """Whether the effect has parameters or triggers, for a game to control it with."""
    layers = effect.emitters
    return bool(effect.parameters) or any(e.starts_on or e.stops_on or e.clears_on for e in layers)


def uses_target(layer: Emitter) -> bool:
    seeks = any(isinstance(each, Seek) and each.enabled for each in layer.behaviors)
    return seeks or layer.aim == "target" or has_beam(layer)


def meets_level(effect: Effect) -> bool:
    """Whether any of its behaviors has the game's level as its zone."""
    behaviors = (behavior for layer in effect.emitters for behavior in layer.behaviors)
    return any(isinstance(getattr(behavior, "zone", None), Level) for behavior in behaviors)


@dataclass(frozen=True)
class Stage:
    """The preview's test scene: the emitter's motion, solids, parameter values and triggers."""

    motion: Motion = "still"
    anchor: complex = 0j
    """Where the emitter stands, or the middle of its path."""
    reach: float = 120.0
    """The circle's radius, or half the line's length."""
    speed: float = 300.0
    """Along the path, in pixels a second."""
    solids: Solids = "none"
    """The level: nothing, a floor, or a floor between two walls."""
    floor: float = 100.0
    left: float = -200.0
    right: float = 200.0
    values: Values = field(default_factory=dict)
    """The parameter values that the user is trying out."""
    presses: tuple[Cue, ...] = ()
    """The triggers that were fired by hand since the effect last started over."""
    dropped: float = 0.0
    """Seconds that were taken off the clock, to bring a late press back onto the timeline."""

    @property
    def edges(self) -> tuple[str, ...]:
        """The names of the fields that place its solids."""
        return {"none": (), "floor": ("floor",), "walls": ("floor", "left", "right")}[self.solids]

    def edge_near(self, point: complex, reach: float) -> str | None:
        """The name of the nearest edge within `reach` of the point, if there is one."""
        gaps = {
            name: abs(getattr(self, name) - (point.imag if name == "floor" else point.real))
            for name in self.edges
        }
        return min(
            (name for name in gaps if gaps[name] <= reach), key=gaps.__getitem__, default=None
        )

    def with_edge_moved(self, name: str, by: complex) -> Self:
        """The stage with the floor or a wall moved. The walls cannot pass each other."""
        place = round(getattr(self, name) + (by.imag if name == "floor" else by.real))
        low = self.left + 1 if name == "right" else -_SOLID_SIZE / 2
        high = self.right - 1 if name == "left" else _SOLID_SIZE / 2
        return replace(self, **{name: min(max(place, low), high)})

    def level(self) -> list[Zone] | None:
        """The solids as zones for `World.level`, or None if there are none."""
        half = _SOLID_SIZE / 2
        floor = Rect(y=self.floor + half, width=_SOLID_SIZE, height=_SOLID_SIZE)
        walls = [
            Rect(x=x, width=_SOLID_SIZE, height=_SOLID_SIZE)
            for x in (self.left - half, self.right + half)
        ]
        levels: dict[Solids, list[Zone]] = {"floor": [floor], "walls": [floor, *walls]}
        return levels.get(self.solids)

    def after_edit(self, effect: Effect) -> Self:
        """The stage without the values and triggers that the effect no longer has."""
        known = STOP, *effect.triggers
        presses = tuple(press for press in self.presses if press.trigger in known)
        return replace(self, values=usable(effect, self.values), presses=presses)

    def with_presses(self, effect: Effect) -> Effect:
        """The effect with the presses among its cues."""
        cues = (*effect.rehearsal, *self.presses)[-limits.PARTS :]
        return effect.changed(rehearsal=cues) if self.presses else effect

    @property
    def has_path(self) -> bool:
        return self.motion in ("circle", "line")

    @property
    def half_path(self) -> complex:
        """Half the width and height of the emitter's path."""
        return self.reach * {"circle": 1 + 1j, "line": 1}.get(self.motion, 0j)

    def for_effect(self, effect: Effect) -> Self:
        """The stage for a newly opened effect: at the origin, circling if it needs motion."""
        # A projectile points one way, so it would look wrong going round.
        stays = "projectile" in effect.tags or any(layer.tweens for layer in effect.emitters)
        motion = "circle" if any(map(needs_motion, effect.emitters)) and not stays else "still"
        return replace(
            self, motion=motion, anchor=0j, solids="none", values={}, presses=(), dropped=0.0
        )

    def offset(self, time: float) -> complex:
        """The emitter's offset from the anchor. It depends only on time, so seeking repeats it."""
        travel = (time + self.dropped) * self.speed / self.reach
        if self.motion == "circle":
            return cmath.rect(self.reach, travel)
        if self.motion == "line":
            return complex(self.reach * (1 - abs(travel % 4 - 2)))  # a triangle wave
        return 0j
