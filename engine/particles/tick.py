"""What a counter is told about the time that it is counting."""

from typing import Protocol

import numpy as np

from ..arrays import STEP, TINY, Amount, Array, length
from ..model.values import Value
from . import factors
from .copies import SLACK, Copies, CycleSpan
from .frame import SCALE
from .tables import mean_value


class EmittingLayer(Protocol):
    """What a tick may ask of the pool that it counts for."""

    copies: Copies
    rate_curve: Value
    max_particles: int
    has_factors: bool

    @property
    def is_in_motion(self) -> bool: ...

    def factor(self, which: int | slice, owner: Array) -> Amount: ...

    def survivors(self) -> Array: ...

    def pose_at(self, owner: Array, remaining: Amount) -> Array: ...

    def count_column(self, scope: str, name: str, fill: float = 0.0) -> Array: ...


class Tick:
    """The part of a step during which a layer emits.

    Each attribute is an array with an entry per playing copy, or one number for all.
    """

    __slots__ = ("_cycle_span", "_first", "_last", "_pool", "phase", "scope", "steps")

    def __init__(
        self, pool: EmittingLayer, cycle_span: CycleSpan, first: float, last: float
    ) -> None:
        self._pool = pool
        self._first, self._last = first, last
        self._cycle_span = cycle_span
        self.scope = ""
        self.phase: Array = np.maximum(cycle_span.start, first)
        """When it starts, in steps since the cycle did."""
        end = np.minimum(cycle_span.end, last)
        self.steps: Array = np.maximum(end - self.phase, 0) * cycle_span.emitting

    @property
    def dt(self) -> Amount:
        """Its length in seconds: less than a step where the layer starts or stops within one."""
        return self.steps * STEP

    @property
    def start(self) -> Amount:
        """When it starts, in seconds since the layer started in this cycle."""
        return (self.phase - self._first) * STEP

    @property
    def end(self) -> Amount:
        """When it ends, on the same clock as `start`."""
        return self.start + self.dt

    @property
    def opening(self) -> Array:
        """Whether the layer starts its cycle in this tick."""
        cycle_span, first = self._cycle_span, self._first - SLACK
        return cycle_span.emitting & (cycle_span.start < first) & (cycle_span.end >= first)

    @property
    def cycle(self) -> Array:
        """How many cycles have gone before."""
        return self._cycle_span.cycle.astype(np.int64)

    @property
    def alive(self) -> Array:
        """How many of the layer's particles will live past this step."""
        return self._pool.survivors()

    @property
    def max_particles(self) -> int:
        """The most that the layer may have alive in each copy."""
        return self._pool.max_particles

    @property
    def weight(self) -> Amount:
        """What to multiply a rate by: the layer's rate curve, its bindings and the quality."""
        curve, factor = self._pool.rate_curve, self._factor(factors.RATE)
        if isinstance(curve, float):
            return curve * factor
        middle = self.phase + self.steps / 2 - self._first
        return mean_value(curve, middle / max(self._last - self._first, TINY)) * factor

    @property
    def count_factor(self) -> Amount:
        """What to multiply a number of particles by, for bindings and the quality."""
        return self._factor(factors.COUNT)

    def _factor(self, which: int) -> Amount:
        if not self._pool.has_factors:
            return 1.0
        return np.asarray(self._pool.factor(which, np.arange(len(self.steps))), float)

    @property
    def travel(self) -> Amount:
        """How far the layer moves, in pixels of its own scale."""
        if not self._pool.is_in_motion:
            return 0.0
        everyone = np.arange(len(self.steps))
        start, end = (
            self._pool.pose_at(everyone, self.remaining(phase) * (self.steps > 0))
            for phase in (self.phase, self.phase + self.steps)
        )
        return length(end[:2] - start[:2]) / end[SCALE]

    def data(self, name: str, fill: float = 0.0) -> Array:
        """A number per copy that belongs to the running counter alone."""
        return self._pool.count_column(self.scope, name, fill)

    def remaining(self, phase: Amount) -> Amount:
        """The fraction of the step still to come at this phase."""
        return (self._cycle_span.end - phase) / np.maximum(self._pool.copies.steps, TINY)
