"""Asks a layer's counters how many particles are due, and when within the step."""

import math
from dataclasses import replace

import numpy as np

from ..arrays import STEPS_PER_SECOND, TINY, Amount, Array, pick
from ..counters import Counter, Waves
from ..effects.births import RunningCounter, running_counters, window_steps
from ..effects.parts import overrides
from ..model.directing import Marker
from ..particles.copies import SLACK, Copies, CycleSpan, cycles_to_repeat
from ..particles.events import EventLog
from ..particles.state import BIRTHS, CARRY, CYCLE, OVER, RUNNING, UNTOUCHED
from ..particles.tick import Tick
from .births import accept
from .pool import Pool
from .request import BirthRequest

_MOST = 2**31
_WHOLE = 1e-7
"""A carried fraction this close to 1 is a birth."""


class Emission:
    """Runs one layer's counters. Each has a count of births and a carried fraction per copy."""

    def __init__(self, pool: Pool, repeats: bool) -> None:
        """`repeats` says whether the layer loops, if a trigger starts it."""
        self.pool = pool
        self._repeats = repeats
        self._first, self._last = window_steps(pool.emitter, pool.copies.cycle_steps)
        self._counters = running_counters(pool.emitter, pool.copies.cycle_steps)
        latest = max((each.quiet_from for each in self._counters), default=-math.inf)
        self._quiet_from = min(latest, self._last + SLACK)

    def run_own_clock(self, running: Array) -> None:
        """Runs one step of a layer that a trigger starts, which has a clock of its own."""
        pool, status = self.pool, self.pool.status

        def go_on(ended: Array) -> Array:
            status[ended] = RUNNING if self._repeats else OVER
            return ended & self._repeats

        cycle, has_begun = pool.count_column(*CYCLE), running & (status != UNTOUCHED)
        for cycle_span in pool.copies.run_clock(
            pool.phase, cycle, has_begun, status == RUNNING, go_on
        ):
            self.run(cycle_span)
        if not self._repeats:  # it is over as soon as nothing more can be born
            status[has_begun & (status == RUNNING) & (pool.phase > self._quiet_from)] = OVER

    def run(self, cycle_span: CycleSpan) -> None:
        """Makes the births that fall within this part of a step."""
        if self.pool.is_in_motion:
            self.pool.follow()
        if (is_open := self.pool.is_open) is not None:
            cycle_span = replace(cycle_span, emitting=cycle_span.emitting & is_open)
        if cycle_span.earliest < 0 and self.pool.copies.period:
            self._repeat_chance(cycle_span)
        if cycle_span.earliest > self._quiet_from or cycle_span.latest < self._first - SLACK:
            return
        tick = Tick(self.pool, cycle_span, self._first, self._last)
        for source in self._counters:
            if cycle_span.earliest > source.quiet_from:
                continue
            counter, tick.scope = source.counter, source.scope
            if overrides(counter, Counter, "start") and cycle_span.earliest < self._first:
                count = np.floor(counter.start(tick) * tick.opening)
                self._request(source, tick, count, self._first, 0)
            if overrides(counter, Counter, "step"):
                self._flow(source, tick)
            if overrides(counter, Counter, "waves"):
                self._waves(source, tick)

    def _repeat_chance(self, cycle_span: CycleSpan) -> None:
        """Resets the counts as a baked loop starts over, so that the same births repeat."""
        copies = self.pool.copies
        cycles = cycles_to_repeat(copies.cycle_steps, copies.period)
        over = (cycle_span.cycle % cycles == 0) & cycle_span.emitting & (cycle_span.start < 0)
        for source in self._counters:
            for name in (BIRTHS, CARRY):
                self.pool.count_column(source.scope, name)[over] = 0

    def _flow(self, source: RunningCounter, tick: Tick) -> None:
        """Spreads a counter's births evenly through the tick. Fractions carry over."""
        rates = self.pool.recipes.rates(source.scope)
        amount = source.counter.step(tick) if rates is None else tick.dt * (rates * tick.weight)
        amount = np.fmin(np.fmax(amount, 0), _MOST) * (tick.steps > 0)
        carry = tick.data(CARRY)
        wait = 1 - carry
        carry += amount
        count = np.floor(carry + _WHOLE)
        carry -= count
        gap = tick.steps / np.maximum(amount, TINY)
        self._request(source, tick, count, tick.phase + wait * gap, gap)

    def _waves(self, source: RunningCounter, tick: Tick) -> None:
        """Makes a counter's bursts, each scaled by the count factor."""
        if not (waves := source.counter.waves(tick)):
            return
        number = waves.number * ((tick.steps > 0) | tick.opening)
        first = self._first + waves.first * STEPS_PER_SECOND
        gap = waves.interval * STEPS_PER_SECOND
        if not self.pool.has_factors or waves.grid:  # a thinned image would have holes
            self._request(source, tick, number * waves.size, first, gap, waves.size, waves)
            return
        size = waves.size * tick.count_factor
        wave = np.clip(np.floor(size + 0.5), 1, _MOST)
        # Waves of less than one particle add up, as a stream's fractions do.
        carry = tick.data(CARRY)
        carry += number * size * (size < 1)
        few = np.floor(carry + _WHOLE)
        carry -= few
        count, gap = np.where(size < 1, few, number * wave), gap / np.clip(size, TINY, 1)
        self._request(source, tick, count, first, gap, wave.astype(np.int64), waves)

    def _request(
        self,
        source: RunningCounter,
        tick: Tick,
        count: Array,
        first: Amount,
        gap: Amount,
        wave: Amount = 1,
        waves: Waves | None = None,
    ) -> None:
        """Makes `count` particles in each copy, `wave` at a time.

        `first` is the phase of the first wave, and `gap` is the steps between waves.
        """
        if not len(owner := (count > 0).nonzero()[0]):
            return
        copies, births = self.pool.copies, tick.data(BIRTHS)
        count = np.minimum(count[owner], _MOST).astype(np.int64)
        number = births[owner].astype(np.int64)
        births[owner] = (number + count) % 2**32
        request = BirthRequest(
            owner,
            count,
            key=copies.seed[owner] + number + source.salt,
            remaining=pick(tick.remaining(first), owner),
            gap=pick(gap / np.maximum(copies.steps, TINY), owner),
            wave=pick(wave, owner),
            even=bool(waves and waves.even),
            grid=waves.grid if waves else None,
            serial=number % 2**24 + source.first_serial,
            zone=source.counter.zone,
        )
        accept(self.pool, request)


def report_marker(marker: Marker, copies: Copies, cycle_span: CycleSpan, events: EventLog) -> None:
    """Records an event for each copy that passes the marker in this part of a step."""
    phase = marker.time * STEPS_PER_SECOND
    passes = (
        cycle_span.emitting & (cycle_span.start < phase - SLACK) & (cycle_span.end >= phase - SLACK)
    )
    if phase > copies.cycle_steps + SLACK or not len(owner := passes.nonzero()[0]):
        return
    steps = np.maximum(pick(copies.steps, owner), TINY)
    remaining = ((cycle_span.end[owner] - phase) / steps).clip(0, 1)
    place, step = copies.pose[:2, owner], (copies.pose - copies.before)[:2, owner]
    given = copies.velocity[:, owner]
    velocity = np.where(copies.has_velocity[owner], given, step * STEPS_PER_SECOND)
    events.add(marker.name, "", owner, remaining, place - step * remaining, velocity, 0)
