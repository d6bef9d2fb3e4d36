"""Asks a layer's counters how many particles are due, and when within the step."""

import math

import numpy as np

from ..arrays import STEPS_PER_SECOND, TINY, Amount, pick
from ..counters import Counter
from ..effects.births import RunningCounter, cycles_to_repeat, running_counters, window_steps
from ..effects.parts import overrides
from ..particles.copies import SLACK, Stretch
from ..particles.state import BIRTHS, CARRY
from ..particles.tick import Tick
from .births import accept
from .pool import Pool
from .request import Request

_MOST = 2**31
_WHOLE = 1e-7
"""A carried fraction this close to 1 is a birth."""


class Emission:
    """A layer's counters at work. Each has a count of births and a carried fraction per copy."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        self._first, self._last = window_steps(pool.emitter, pool.copies.cycle_steps)
        self._counters = running_counters(pool.emitter, pool.copies.cycle_steps)
        latest = max((each.quiet_from for each in self._counters), default=-math.inf)
        self._quiet_from = min(latest, self._last + SLACK)

    def run(self, stretch: Stretch) -> None:
        if stretch.earliest < 0 and self.pool.copies.period:
            self._repeat_chance(stretch)
        if stretch.earliest > self._quiet_from or stretch.latest < self._first - SLACK:
            return
        tick = Tick(self.pool, stretch, self._first, self._last)
        for source in self._counters:
            if stretch.earliest > source.quiet_from:
                continue
            counter, tick.scope = source.counter, source.scope
            if overrides(counter, Counter, "start") and stretch.earliest < self._first:
                count = np.floor(counter.start(tick) * tick.opening)
                self._request(source, tick, count, self._first, 0)
            if overrides(counter, Counter, "step"):
                self._flow(source, tick)
            if overrides(counter, Counter, "waves"):
                self._waves(source, tick)

    def _repeat_chance(self, stretch: Stretch) -> None:
        copies = self.pool.copies
        cycles = cycles_to_repeat(copies.cycle_steps, copies.period)
        over = (copies.cycle % cycles == 0) & stretch.emitting & (stretch.start < 0)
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
        if waves := source.counter.waves(tick):
            count = waves.number * waves.size * ((tick.steps > 0) | tick.opening)
            first = self._first + waves.first * STEPS_PER_SECOND
            gap = waves.interval * STEPS_PER_SECOND
            self._request(source, tick, count, first, gap, waves.size, waves.even)

    def _request(
        self,
        source: RunningCounter,
        tick: Tick,
        count: Amount,
        first: Amount,
        gap: Amount,
        wave: int = 1,
        even: bool = False,
    ) -> None:
        """`first` is a phase and `gap` is in steps."""
        if not len(owner := (count > 0).nonzero()[0]):
            return
        copies, births = self.pool.copies, tick.data(BIRTHS)
        count = np.minimum(count[owner], _MOST).astype(np.int64)
        number = births[owner].astype(np.int64)
        births[owner] = (number + count) % 2**32
        request = Request(
            owner,
            count,
            key=copies.seed[owner] + number + source.salt,
            remaining=pick(tick.remaining(first), owner),
            gap=pick(gap / np.maximum(copies.steps, TINY), owner),
            wave=wave,
            even=even,
            serial=number % 2**24 + source.first_serial,
            zone=source.counter.zone,
        )
        accept(self.pool, request)
