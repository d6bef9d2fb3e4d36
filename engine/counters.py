"""Counters say how many particles to make, and when."""

from __future__ import annotations

import math
from typing import Annotated, Literal, NamedTuple

import numpy as np

from . import limits
from .arrays import Amount
from .model.base import Enabled, Part
from .model.fields import RARE, Slider, Time
from .particles.tick import Tick
from .zones import Zone

_COUNT = Slider(1, 200, limits=(0, limits.LAYER_PARTICLES))
_RATE = Slider(0, 500, "1/s", (0, 10_000_000))


class Waves(NamedTuple):
    """Groups of particles that are each born in one instant."""

    number: Amount
    """How many waves fall in this tick."""
    size: int
    """Particles in each wave."""
    first: Amount
    """When the first falls, on the clock of `tick.start`."""
    interval: float = 0.0
    even: bool = False
    """Whether each wave's directions are evenly spaced."""


class Counter(Part):
    """Says how many particles to make. Override any of `start`, `step` and `waves`.

    One call serves every playing copy: return a number, or an array with one per copy.
    """

    enabled: Enabled = True
    """A counter that is switched off makes nothing."""
    zone: Annotated[Zone | None, RARE] = None
    """Where this counter's particles are born, in place of the layer's zone."""

    def start(self, tick: Tick) -> Amount:
        """How many to make as the layer starts, in each cycle."""
        return 0

    def step(self, tick: Tick) -> Amount:
        """How many to make during the tick. They are spaced evenly, and fractions carry over."""
        return 0

    def waves(self, tick: Tick) -> Waves | None:
        """Particles to make at exact instants in the tick."""
        return None

    def last_time(self) -> float:
        """The time in each cycle after which this counter makes nothing, so need not be asked."""
        return math.inf


class Rate(Counter):
    """A steady stream."""

    type: Literal["rate"] = "rate"
    per_second: Annotated[float, _RATE] = 10.0
    """Particles born each second."""

    def step(self, tick: Tick) -> Amount:
        return tick.dt * (self.per_second * tick.weight)


class Burst(Counter):
    """Many particles in one instant, once or repeatedly."""

    type: Literal["burst"] = "burst"
    count: Annotated[int, _COUNT] = 10
    """Particles in each burst."""
    time: Time = 0.0
    """When it fires, after the layer's delay."""
    repeat: Annotated[int | None, Slider(1, 20, limits=(1, 1_000_000)), RARE] = 1
    """How many times it fires in each cycle. Without it, until the layer's time is up."""
    interval: Annotated[float, Slider(0.01, 1, "s", (0.00001, limits.SECONDS)), RARE] = 0.1
    """The time between repeats."""
    even: Annotated[bool, RARE] = False
    """Spaces the directions evenly across the angle range, or all round if it is one number."""
    once: Annotated[bool, RARE] = False
    """Fires in the first cycle only."""

    def waves(self, tick: Tick) -> Waves:
        before = self._fired_by(tick.start) * ~tick.opening
        number = self._fired_by(tick.end) - before
        if self.once:
            number *= tick.cycle == 0
        first = self.time + before * self.interval
        return Waves(number, self.count, first, self.interval, self.even)

    def _fired_by(self, time: Amount) -> Amount:
        fired = np.floor((time - (self.time - 1e-8)) / self.interval) + 1
        return np.minimum(np.maximum(fired, 0), self.repeat or math.inf)

    def last_time(self) -> float:
        return self.time + ((self.repeat or math.inf) - 1) * self.interval


class Distance(Counter):
    """An even line of particles behind a moving emitter."""

    type: Literal["distance"] = "distance"
    spacing: Annotated[float, Slider(1, 50, "px", (0.01, limits.PIXELS))] = 8.0
    """How far the emitter moves between births."""

    def step(self, tick: Tick) -> Amount:
        return tick.travel * (tick.weight / self.spacing)


class Maintain(Counter):
    """Keeps a population alive, replacing those that die."""

    type: Literal["maintain"] = "maintain"
    count: Annotated[int, _COUNT] = 10
    """How many to keep alive."""
    per_second: Annotated[float | None, _RATE] = None
    """The fastest that it refills. Without it, at once."""

    def start(self, tick: Tick) -> Amount:
        return self._missing(tick) if self.per_second is None else 0

    def step(self, tick: Tick) -> Amount:
        missing = self._missing(tick)
        if self.per_second is None:
            return missing
        return np.minimum(missing, self.per_second * tick.dt)

    def _missing(self, tick: Tick) -> Amount:
        return np.floor(self.count * tick.count_factor + 0.5) - tick.alive
