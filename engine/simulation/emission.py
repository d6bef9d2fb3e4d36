"""Asks a layer's counters how many particles are due, and when within the step."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import STEP, STEPS_PER_SECOND, TINY, Amount, Array, length
from ..chance import salt
from ..counters import Counter
from .copies import SLACK, Stretch
from .parts import overrides, scoped
from .request import Request
from .tables import mean_value

if TYPE_CHECKING:
    from .pool import Pool

_MOST = 2**31


class Tick:
    """The part of a step during which a layer emits. Arrays have an entry per playing copy."""

    def __init__(self, pool: Pool, stretch: Stretch, first: float, last: float) -> None:
        self._pool = pool
        self._stretch = stretch
        self._first, self._last = first, last
        self._start = np.maximum(stretch.start, first)
        self._end = np.minimum(stretch.end, last)
        self._steps = np.maximum(self._end - self._start, 0) * stretch.emitting
        self.scope = ""

    @property
    def dt(self) -> Array:
        """Its length in seconds: less than a step where the layer starts or stops within one."""
        return self._steps * STEP

    @cached_property
    def start(self) -> Array:
        """When it starts, in seconds since the layer started in this cycle."""
        return (self._start - self._first) * STEP

    @cached_property
    def end(self) -> Array:
        return self.start + self.dt

    @cached_property
    def opening(self) -> Array:
        """Whether the layer starts its cycle in this tick."""
        stretch, first = self._stretch, self._first - SLACK
        return stretch.emitting & (stretch.start < first) & (stretch.end >= first)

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
        middle = (self._start + self._end) / 2 - self._first
        return mean_value(curve, middle / max(self._last - self._first, TINY))

    @property
    def travel(self) -> Array:
        """How far the layer moves, in pixels of its own scale."""
        pool, step_end = self._pool, self._stretch.step_end
        everyone = np.arange(len(step_end))
        start, end = (
            pool.pose_at(everyone, self.remaining(phase), step_end)
            for phase in (self._start, self._start + self._steps)
        )
        return length(end[:2] - start[:2]) / end[3]

    def data(self, name: str, fill: float = 0.0) -> Array:
        """A number per copy that belongs to the running counter alone."""
        return self._pool.slots.ensure((self.scope, name), fill, dtype=float)

    def remaining(self, phase: Amount) -> Amount:
        """The fraction of the step still to come at this phase."""
        return (self._stretch.step_end - phase) / np.maximum(self._pool.copies.steps, TINY)


class Emission:
    def __init__(self, pool: Pool) -> None:
        emitter, copies = pool.emitter, pool.copies
        self._pool = pool
        counters = scoped(emitter.counters) if emitter.enabled else []
        self._counters = [(scope, counter) for scope, counter in counters if counter.enabled]
        window = emitter.window(copies.cycle_steps * STEP)
        self._first, self._last = (round(time * STEPS_PER_SECOND, 9) for time in window)
        latest = max((counter.last_time() for _, counter in self._counters), default=-math.inf)
        self._quiet_from = min(self._last, self._first + latest * STEPS_PER_SECOND) + SLACK
        if self._first > self._last:
            self._quiet_from = -math.inf

    def requests(self, stretch: Stretch, earliest: float) -> Iterator[Request]:
        """`earliest` is the least `stretch.start` of any emitting copy."""
        if earliest > self._quiet_from:
            return
        tick = Tick(self._pool, stretch, self._first, self._last)
        may_open = earliest < self._first
        for scope, counter in self._counters:
            tick.scope = scope
            if earliest < 0 and (period := self._pool.copies.period):
                self._repeat_chance(tick, stretch, period)
            if may_open and overrides(counter, Counter, "start"):
                count = np.floor(counter.start(tick) * tick.opening)
                yield from self._request(tick, counter, count, self._first, 0)
            if overrides(counter, Counter, "step"):
                yield from self._stream(tick, counter)
            if waves := counter.waves(tick):
                count = waves.number * waves.size * ((tick._steps > 0) | tick.opening)
                first = self._first + waves.first * STEPS_PER_SECOND
                gap = waves.interval * STEPS_PER_SECOND
                yield from self._request(tick, counter, count, first, gap, waves.size, waves.even)

    def _stream(self, tick: Tick, counter: Counter) -> Iterator[Request]:
        amount = np.fmin(np.fmax(counter.step(tick), 0), _MOST) * (tick._steps > 0)
        carry = tick.data("carry")
        wait = 1 - carry
        carry += amount
        count = np.floor(carry + 1e-7)
        carry -= count
        gap = tick._steps / np.maximum(amount, TINY)
        yield from self._request(tick, counter, count, tick._start + wait * gap, gap)

    def _request(
        self,
        tick: Tick,
        counter: Counter,
        count: Array,
        first: Amount,
        gap: Amount,
        wave: int = 1,
        even: bool = False,
    ) -> Iterator[Request]:
        """`first` is a phase and `gap` is in steps."""
        owner = (count > 0).nonzero()[0]
        if not len(owner):
            return
        pool = self._pool
        count = np.minimum(count[owner], _MOST).astype(np.int64)
        number = pool.slots.ensure((tick.scope, "number"), dtype=np.int64)
        key = (pool.copies["seed"] + number)[owner] + salt(pool.stream, tick.scope)
        number[owner] += count
        gap = gap / np.maximum(pool.copies.steps, TINY)
        yield Request(
            owner,
            count,
            key,
            remaining=tick.remaining(first)[owner],
            gap=gap[owner] if np.ndim(gap) else gap,
            wave=wave,
            even=even,
            one_per_copy=True,
            zone=counter.zone,
            phase=tick._stretch.step_end[owner],
        )

    def _repeat_chance(self, tick: Tick, stretch: Stretch, period: float) -> None:
        cycles = max(round(period * STEPS_PER_SECOND / self._pool.copies.cycle_steps), 1)
        over = stretch.emitting & (stretch.start < 0) & (tick.cycle % cycles == 0)
        self._pool.slots.ensure((tick.scope, "number"), dtype=np.int64)[over] = 0
        tick.data("carry")[over] = 0
