"""All the playing copies of an effect that follow the same rules, stepped in one pass."""

from __future__ import annotations

from copy import deepcopy
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..model.describe import walk
from ..model.effect import Effect
from .copies import Copies
from .pool import Pool
from .recipes import forget_unused_looks
from .request import Request
from .stepping import advance

if TYPE_CHECKING:
    from .playing import Copy


class Rules(NamedTuple):
    """What copies must agree on to share a group."""

    effect: Effect
    """With absolute image paths, so that two files with one name never mix."""
    layer: int
    paused: bool


class Group:
    def __init__(self, rules: Rules, rank: int, period: float | None) -> None:
        effect = rules.effect
        self.rules = rules
        self.rank = rank
        """Among effects on one layer, the one first played is drawn first."""
        self.copies = Copies(effect.duration, effect.loop, period)
        self.pools: dict[str, Pool] = {}
        for emitter in effect.emitters:
            self.pools[emitter.name] = Pool(emitter, self.copies, self.pools)
        self._parents_first = [self.pools[name] for name in effect.step_order()]
        self.members: dict[int, Copy] = {}
        self.idle_steps = 0
        self._free = [0]
        self._starting: list[int] = []

    @property
    def count(self) -> int:
        self.flush()
        return sum(pool.storage.count for pool in self._parents_first)

    def live(self) -> Array:
        """Each slot's particles, over all layers."""
        live = np.zeros(self.copies.capacity, np.int64)
        for pool in self._parents_first:
            live += pool.slots["live"]
        return live

    def admit(self, member: Copy) -> int:
        if not self._free:
            size = self.copies.capacity
            for columns in (self.copies, *(pool.slots for pool in self._parents_first)):
                columns.resize(2 * size)
            self.copies.steps = 0.0  # the last step's column is now too short
            self._free = list(range(2 * size - 1, size - 1, -1))
        slot = self._free.pop()
        self.members[slot] = member
        copies = self.copies
        copies["used"][slot], copies.all_emitting = True, False
        copies["clock"][slot] = copies["phase"][slot] = 0  # these run on in unused slots
        self.idle_steps = 0
        return slot

    def release(self, slots: list[int]) -> None:
        for columns in (self.copies, *(pool.slots for pool in self._parents_first)):
            columns.reset(slots)
        for slot in slots:
            del self.members[slot]
        self._free += slots
        self.copies.recount()

    def start_cycle(self, slot: int) -> None:
        """Its first births wait for `flush`, so that many new copies share one pass."""
        self.copies["phase"][slot] = 0
        self.copies.any_emitting = True
        self._starting.append(slot)

    def flush(self) -> None:
        if self._starting:
            opening, self._starting = self.copies.opening(self._starting), []
            self._between_steps()
            self.copies.recount()
            for pool in self._parents_first:
                pool.emission.run(opening)
            self._end_births()

    def burst(self, requests: list[tuple[Pool, Request]]) -> None:
        self._between_steps()
        for pool, request in requests:
            forget_unused_looks(pool)
            pool.accept(request)
        self._end_births()

    def catch_up(self) -> None:
        """Applies a change of pose that took no time."""
        for pool in self._parents_first:
            pool.follow(smoothly=False)

    def _between_steps(self) -> None:
        self.copies.steps = 0.0
        self.catch_up()

    def _end_births(self) -> None:
        for pool in self._parents_first:
            pool.accept_inbox()
            pool.end_births()

    def step(self, progress: float, fraction: float = 1.0) -> None:
        """Lives `fraction` of a step that ends `progress` of the way through the game's update."""
        if not self.members:
            self.idle_steps += 1
            return
        self.flush()
        copies, pools = self.copies, self._parents_first
        if copies.moving:
            copies.glide(progress)
        if self.rules.paused:
            self.catch_up()
            return
        copies.begin_step(fraction)
        for pool in pools:
            pool.begin_step()
        stretch = None
        for stretch in copies.run_cycles():
            for pool in pools:
                pool.follow()
                pool.emission.run(stretch)
        for pool in pools:
            if stretch is None:
                pool.follow()
            if pool.inbox:
                pool.accept_inbox()
            if pool.storage.count:
                advance(pool)
            else:
                pool.newborn.clear()

    def finished(self) -> list[int]:
        """The slots whose copies are empty and not emitting."""
        self.flush()
        copies = self.copies
        if copies.all_emitting:
            return []
        quiet = copies["used"] & ~(copies["emitting"] | copies["held"])
        return (quiet & (self.live() == 0)).nonzero()[0].tolist()

    def fork(self) -> Group:
        """An independent copy of the running state, which no `Copy` controls."""
        self.flush()
        shared: list[Any] = [self.rules, self.rules.effect, *self.members.values()]
        shared += [value for _, spec, value in walk(self.rules.effect) if spec.model]
        return deepcopy(self, {id(thing): thing for thing in shared})
