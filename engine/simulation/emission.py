"""Asks a layer's counters how many particles are due, and when within the step."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import STEP, STEPS_PER_SECOND, TINY, Amount, Array, pick
from ..chance import salt
from ..counters import Counter, Rate
from ..effects.emitter import Emitter
from ..effects.parts import overrides, scoped
from ..particles.request import Request
from ..particles.tick import Tick
from .births import plant, sprout
from .copies import SLACK, Stretch

if TYPE_CHECKING:
    from .pool import Pool

CARRY = "carried fraction"
_MOST = 2**31
_WHOLE = 1e-7
"""A carried fraction this close to 1 is a birth."""
_STEPS_AHEAD, _MOST_AHEAD = 120, 8192
_PLACES = np.arange(_MOST_AHEAD, dtype=np.float32)


class Emission:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        window = pool.emitter.window(pool.copies.cycle_steps * STEP)
        self._first, self._last = (round(time * STEPS_PER_SECOND, 9) for time in window)
        runs = pool.emitter.enabled and self._first <= self._last
        self._sources = [
            _Source(pool, counter, scope, rank, self._first)
            for rank, (scope, counter) in enumerate(scoped(pool.emitter.counters))
            if runs and counter.enabled
        ]
        latest = max((source.quiet_from for source in self._sources), default=-math.inf)
        self._quiet_from = min(latest, self._last + SLACK)

    def run(self, stretch: Stretch) -> None:
        if stretch.earliest < 0 and self._pool.copies.period:
            self._repeat_chance(stretch, self._pool.copies.period)
        if stretch.earliest > self._quiet_from or stretch.latest < self._first - SLACK:
            return
        tick = Tick(self._pool, stretch, self._first, self._last)
        for source in self._sources:
            if stretch.earliest <= source.quiet_from:
                source.run(tick)

    def set_rates(self, slot: int, recipe: Emitter) -> None:
        """Gives one copy its own rates, so that a throttle does not cost it its shared pool."""
        counters = dict(scoped(recipe.counters))
        for source in self._sources:
            if type(counter := counters[source.scope]) is Rate:
                source.set_rate(slot, counter.per_second)

    def forget_seedlings(self) -> None:
        for source in self._sources:
            source.seedlings = None

    def _repeat_chance(self, stretch: Stretch, period: float) -> None:
        copies = self._pool.copies
        cycles = max(round(period * STEPS_PER_SECOND / copies.cycle_steps), 1)
        over = (copies["cycle"] % cycles == 0) & stretch.emitting & (stretch.start < 0)
        for source in self._sources:
            source.start_over(over)


class _Source:
    """One counter at work. Its state, a birth number and a carried fraction, is in the slots."""

    def __init__(self, pool: Pool, counter: Counter, scope: str, rank: int, first: float) -> None:
        self._pool = pool
        self._counter = counter
        self.scope = scope
        self._first = first
        self._salt = salt(pool.stream, scope)
        self._first_serial = rank << 24
        self._number, self._carry = (scope, "birth number"), (scope, CARRY)
        self._rate = f"{scope} per second"
        pool.slots.ensure(self._number, dtype=np.int64)
        pool.slots.ensure(self._carry, dtype=float)
        self._starts, self._flows, self._has_waves = (
            overrides(counter, Counter, hook) for hook in ("start", "step", "waves")
        )
        self.quiet_from = first + counter.last_time() * STEPS_PER_SECOND + SLACK
        self.seedlings: Array | None = None
        """The next particles of a lone copy's stream, from the key of `_order` on."""
        self._order = Request(np.zeros(1, np.intp), np.zeros(1, np.intp), 0, zone=counter.zone)

    def run(self, tick: Tick) -> None:
        counter, copies, earliest = self._counter, self._pool.copies, tick.stretch.earliest
        tick.scope = self.scope
        if self._starts and earliest < self._first:
            self._request(tick, np.floor(counter.start(tick) * tick.opening), self._first, 0)
        if self._flows and tick.is_whole and copies.capacity == 1:
            self._flow_alone(tick)
        elif self._flows:
            self._flow(tick)
        if self._has_waves and (waves := counter.waves(tick)):
            count = waves.number * waves.size * ((tick.steps > 0) | tick.opening)
            first = self._first + waves.first * STEPS_PER_SECOND
            self._request(
                tick, count, first, waves.interval * STEPS_PER_SECOND, waves.size, waves.even
            )

    def set_rate(self, slot: int, per_second: float) -> None:
        slots, usual = self._pool.slots, getattr(self._counter, "per_second", 0)
        if per_second != usual or self._rate in slots:
            slots.ensure(self._rate, usual, dtype=float)[slot] = per_second

    def _amount(self, tick: Tick) -> Amount:
        rates = self._pool.slots.get(self._rate)
        return self._counter.step(tick) if rates is None else rates * (tick.dt * tick.weight)

    def _flow(self, tick: Tick) -> None:
        amount = np.fmin(np.fmax(self._amount(tick), 0), _MOST) * (tick.steps > 0)
        carry = self._pool.slots[self._carry]
        wait = 1 - carry
        carry += amount
        count = np.floor(carry + _WHOLE)
        carry -= count
        gap = tick.steps / np.maximum(amount, TINY)
        self._request(tick, count, tick.phase + wait * gap, gap)

    def _flow_alone(self, tick: Tick) -> None:
        """`_flow` for one copy, in plain numbers: a small emitter is bound by its numpy calls."""
        amount = self._amount(tick)
        amount = min(amount if type(amount) is float else np.asarray(amount).item(), _MOST)
        if not (amount > 0 and tick.steps > 0):
            return
        pool = self._pool
        carries, numbers = pool.slots[self._carry], pool.slots[self._number]
        carry, number = carries.item(), numbers.item()
        count = math.floor(carry + amount + _WHOLE)
        carries[0] = carry + amount - count
        if not count:
            return
        numbers[0] = number + count
        if pool.storage.count + count > pool.emitter.max_particles:
            count = min(count, pool.emitter.max_particles - pool.survivors().item())
            if count <= 0:
                return
        remaining: Amount = 1 - (1 - carry) / amount
        remaining = 0.0 if remaining < 0 else 1.0 if remaining > 1 else remaining
        if count > 1:
            places = _PLACES[:count] if count <= _MOST_AHEAD else np.arange(count, dtype=np.float32)
            # The last may fall on the step's very end, and rounding must not take it beyond.
            first, gap = remaining, min(1 / amount, remaining * 0.999999 / (count - 1))
            remaining = first - places * gap
        pool.welcome(plant(pool, self._order, self._sprouted(number, count), remaining))

    def _sprouted(self, number: int, count: int) -> Array:
        order, key = self._order, self._pool.copies["seed"].item() + self._salt + number
        start = key - order.key
        if self.seedlings is None or not 0 <= start <= self.seedlings.shape[1] - count:
            start, order.key, order.serial = 0, key, self._first_serial + number % 2**24
            ahead = max(min(count * _STEPS_AHEAD, _MOST_AHEAD), count)
            self.seedlings = sprout(self._pool, order, np.arange(ahead))
        return self.seedlings[:, start : start + count]

    def _request(
        self,
        tick: Tick,
        count: Amount,
        first: Amount,
        gap: Amount,
        wave: int = 1,
        even: bool = False,
    ) -> None:
        """`first` is a phase and `gap` is in steps."""
        count = np.atleast_1d(count)
        owner = (count > 0).nonzero()[0]
        if not len(owner):
            return
        pool = self._pool
        count = np.minimum(count[owner], _MOST).astype(np.int64)
        number = pool.slots[self._number][owner]
        pool.slots[self._number][owner] = number + count
        request = Request(
            owner,
            count,
            key=pool.copies["seed"][owner] + number + self._salt,
            remaining=pick(tick.remaining(first), owner),
            gap=pick(gap / np.maximum(pool.copies.steps, TINY), owner),
            wave=wave,
            even=even,
            serial=number % 2**24 + self._first_serial,
            zone=self._counter.zone,
            phase=pick(tick.stretch.end, owner),
        )
        pool.accept(request)

    def start_over(self, slots: Array) -> None:
        self._pool.slots[self._number][slots] = self._pool.slots[self._carry][slots] = 0
