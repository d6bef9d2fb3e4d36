"""Fits libGDX's emitters, which each keep their own time, into an effect's one cycle."""

import math
from dataclasses import dataclass, replace

from ....engine import limits
from ....engine.arrays import STEP
from ..curves import Data, middle
from ..notes import Notes
from .libgdx_values import Scaled
from .source import Fields

_CYCLIC = ("Emission", "Life", "Life Offset", "Spawn Width", "Spawn Height")
_MOST_REPEATS = 12


@dataclass(frozen=True)
class EmitterTiming:
    """One emitter's timing, in milliseconds."""

    delay: int
    duration: int
    is_continuous: bool
    is_steady: bool
    """Whether it runs the same at every moment, so that any cycle suits it."""
    repeats: int = 1
    """How many of its cycles make one of the effect's."""

    @classmethod
    def read(cls, emitter: Fields, notes: Notes) -> "EmitterTiming":
        times = []
        for name in ("Delay", "Duration"):
            section = emitter.child(name)
            is_active = section.switch("active") or name == "Duration"
            low, high = section.between("lowMin", "lowMax")
            if is_active and low != high:
                notes.approximated(name, "it is drawn anew for each cycle: the average is kept")
            times.append(max(round(middle((low, high))), 0) * is_active)
        values = (Scaled.read(emitter.child(name), name == "Life Offset") for name in _CYCLIC)
        is_steady = not times[0] and (not times[1] or all(value.is_level for value in values))
        return cls(times[0], times[1], emitter.child("Options").switch("continuous"), is_steady)

    @property
    def period(self) -> int:
        return max(self.delay + self.duration, 1)

    @property
    def seconds(self) -> float:
        """How long it emits. The runtime finishes the frame in which the time runs out."""
        if self.is_continuous:
            return max(self.duration / 1000, STEP)
        return max(math.ceil(self.duration / 1000 / STEP - 1e-6), 1) * STEP

    def window(self) -> Data:
        if self.repeats > 1 or (self.is_continuous and self.is_steady):
            return {}
        return {"delay": self.delay / 1000, "length": self.seconds}

    def over_cycle(self, value: Scaled, pauses: bool = False) -> Scaled:
        """The value over the effect's cycle. With `pauses`, it is 0 during each delay."""
        if not self.duration:
            return replace(value, points=((0.0, value.points[-1][1]),))
        if self.repeats == 1:
            return value
        wait = self.delay / self.period
        points = [(0.0, value.points[0][1]), *value.points, (1.0, value.points[-1][1])]
        points = [(wait + t * (1 - wait), amount) for t, amount in points]
        if pauses and wait:
            points = [(t, middle(value.at(amount))) for t, amount in points]
            points = [(0.0, 0.0), (wait, 0.0), *points]
            value = Scaled(high=(1.0, 1.0))
        turns = range(self.repeats)
        tiled = dict.fromkeys(((n + t) / self.repeats, y) for n in turns for t, y in points)
        return replace(value, points=tuple(tiled)[: limits.KEYS])


def share_cycle(timings: dict[str, EmitterTiming], notes: Notes) -> Data:
    """The effect's `duration` and `loop`. Each timing is replaced by one that fits them."""
    if not any(timing.is_continuous for timing in timings.values()):
        return {
            "duration": max(t.delay / 1000 + t.seconds for t in timings.values()),
            "loop": False,
        }
    periods = [t.period for t in timings.values() if t.is_continuous and not t.is_steady]
    once = [t.period for t in timings.values() if not t.is_continuous]
    cycle = math.lcm(*periods) if periods else max(1000, *(t.period for t in timings.values()))
    if periods and cycle > _MOST_REPEATS * min(periods):
        cycle = max(periods)
    cycle *= math.ceil(max(once, default=1) / cycle)
    for notes.layer, timing in timings.items():
        if not timing.is_continuous:
            notes.approximated("continuous", "it plays once at home, and here in every cycle")
        elif not timing.is_steady:
            repeats = min(round(cycle / timing.period), _MOST_REPEATS)
            if repeats * timing.period != cycle:
                message = f"it repeats every {cycle / repeats:.0f} ms, to keep time with the others"
                notes.approximated("Duration", message)
            timings[notes.layer] = replace(timing, repeats=repeats)
    return {"duration": cycle / 1000}
