"""What a counter is told about the time that it is counting."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import STEP, TINY, Amount, Array, length
from ..simulation.copies import SLACK, Stretch
from .frame import SCALE
from .tables import mean_value

if TYPE_CHECKING:
    from ..simulation.pool import Pool


class Tick:
    """The part of a step during which a layer emits.

    Each attribute is an array with an entry per playing copy, or one number for all.
    """

    __slots__ = ("_first", "_last", "_pool", "is_whole", "scope", "steps", "stretch")

    def __init__(self, pool: Pool, stretch: Stretch, first: float, last: float) -> None:
        self._pool = pool
        self._first, self._last = first, last
        self.stretch = stretch
        self.scope = ""
        self.is_whole = first <= stretch.earliest and stretch.latest <= last
        """Whether every emitting copy emits throughout the step."""
        if self.is_whole:
            self.steps: Amount = pool.copies.steps * stretch.emitting
        else:
            self.steps = (
                np.maximum(np.minimum(stretch.end, last) - self.phase, 0) * stretch.emitting
            )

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
        return self.start + self.dt

    @property
    def phase(self) -> Amount:
        """When it starts, in steps since the cycle did."""
        return self.stretch.start if self.is_whole else np.maximum(self.stretch.start, self._first)

    @property
    def opening(self) -> Array:
        """Whether the layer starts its cycle in this tick."""
        stretch, first = self.stretch, self._first - SLACK
        return np.logical_and(stretch.emitting, (stretch.start < first) & (stretch.end >= first))

    @property
    def cycle(self) -> Array:
        """How many cycles have gone before."""
        return self._pool.copies["cycle"]

    @property
    def alive(self) -> Array:
        """The layer's particles that will live past this step."""
        return self._pool.survivors()

    @property
    def weight(self) -> Amount:
        """The layer's rate curve."""
        curve = self._pool.emitter.rate_curve
        if isinstance(curve, float):
            return curve
        middle = self.phase + self.steps / 2 - self._first
        return mean_value(curve, middle / max(self._last - self._first, TINY))

    @property
    def travel(self) -> Amount:
        """How far the layer moves, in pixels of its own scale."""
        pool = self._pool
        if not (pool.copies.moving or pool.emitter.tweens):
            return 0.0
        everyone = np.arange(pool.copies.capacity)
        start, end = (
            pool.pose_at(everyone, self.remaining(phase), self.stretch.end)
            for phase in (self.phase, self.phase + self.steps)
        )
        return length(end[:2] - start[:2]) / end[SCALE]

    def data(self, name: str, fill: float = 0.0) -> Array:
        """A number per copy that belongs to the running counter alone."""
        return self._pool.slots.ensure((self.scope, name), fill, dtype=float)

    def remaining(self, phase: Amount) -> Amount:
        """The fraction of the step still to come at this phase."""
        return (self.stretch.end - phase) / np.maximum(self._pool.copies.steps, TINY)
