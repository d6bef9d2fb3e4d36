"""All the playing copies of an effect that follow the same rules, stepped in one pass."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..arrays import STEPS_PER_SECOND, Array, vector
from ..chance import salt
from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..model.traversal import walk
from ..particles.frame import Frame
from ..particles.request import Request
from .copies import SLACK, Copies
from .emission import CARRY
from .pool import Pool
from .recipes import forget_unused_looks, set_birth_values
from .stepping import advance
from .transfer import hand_over

if TYPE_CHECKING:
    from ..control.copy import Copy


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
        self.seniority = 0
        """Among one effect's groups, the one with the earliest played copy is drawn first."""
        self.copies = Copies(effect.duration, effect.loop, period)
        self.pools: dict[str, Pool] = {}
        for emitter in effect.emitters:
            self.pools[emitter.name] = Pool(emitter, self.copies, self.pools)
        self._parents_first = [self.pools[name] for name in effect.step_order()]
        self.members: dict[int, Copy] = {}
        self.idle_steps = 0
        self._free = [0]
        self._starting: list[int] = []
        self._warming: list[int] = []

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
        self.seniority = min(self.seniority, member._serial) if self.members else member._serial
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

    def clear(self, slots: list[int]) -> None:
        """Removes these copies' particles, without death events."""
        for pool in self._parents_first:
            if len(index := pool.owned_by(slots)):
                pool.remove(index)

    def tune(self, slot: int) -> None:
        """Applies what the game has configured for this copy alone."""
        for name, recipe in self.members[slot]._tuning.changed.items():
            set_birth_values(self.pools[name], slot, recipe)

    def fractions(self, slots: list[int]) -> list[dict[Any, float]]:
        """The parts of a birth that these copies' counters are carrying, by layer and column."""
        found: list[dict[Any, float]] = [{} for _ in slots]
        for name, pool in self.pools.items():
            for key, column in pool.slots.items():
                if isinstance(key, tuple) and key[1] == CARRY:
                    for index in column[slots].nonzero()[0]:
                        found[index][name, key] = column[slots[index]]
        return found

    def start_cycle(self, slot: int, prewarm: bool) -> None:
        """First births and prewarming wait for `flush`, so that new copies share one pass."""
        if self.copies.moving:
            self.copies.snap(slot)  # it was not emitting on its way here
        self.copies["phase"][slot] = 0
        self.copies.any_emitting = True
        self._starting.append(slot)
        if prewarm and self.rules.effect.prewarm:
            self._warming.append(slot)

    def flush(self) -> None:
        if self._starting:
            opening, self._starting = self.copies.opening(self._starting), []
            self._between_steps()
            self.copies.recount()
            with self._giving_birth():
                for pool in self._parents_first:
                    pool.emission.run(opening)
            if self._warming:
                slots, self._warming = self._warming, []
                steps = int(self.rules.effect.prewarm * STEPS_PER_SECOND + SLACK)
                self.play_ahead(slots, steps, in_place=True)

    def play_ahead(self, slots: list[int], steps: int, in_place: bool = False) -> None:
        """Steps some copies apart from the rest. `in_place` ignores their moves and speeds."""
        self.flush()
        apart = Group(self.rules._replace(paused=False), self.rank, self.copies.period)
        borrowed = [apart.admit(self.members[slot]) for slot in slots]
        hand_over(self, apart, slots, borrowed)
        speeds = apart.copies["speed"].copy()
        try:
            if in_place:
                apart.copies["speed"][:] = 1
            for step in range(steps):
                apart.step(0 if in_place else (step + 1) / steps)
            if not in_place:
                apart.copies.arrive()
        finally:
            apart.copies["speed"][:] = speeds
            hand_over(apart, self, borrowed, slots)

    def burst(
        self, slot: int, count: int, x: float, y: float, recipes: dict[str, Emitter | None]
    ) -> None:
        """Makes particles in these layers, as if the copy were at (x, y) and turned as aimed."""
        self.flush()
        self._between_steps()
        owner = np.array([slot])
        aimed, current = self.copies["target"][:, owner], self.copies["pose"][:, owner]
        # Local particles will follow the copy from its last pose to the one that it is aimed at.
        current[:2] = Frame(current).to_world(Frame(aimed).to_local(vector(x, y)))
        aimed[:2, 0] = x, y
        with self._giving_birth():
            for name, recipe in recipes.items():
                pool = self.pools[name]
                number = pool.slots.ensure(("burst", "number"), dtype=np.int64)
                key = self.copies["seed"][owner] + number[owner] + salt(pool.stream, "burst")
                number[slot] += count
                pose = current if pool.is_local else aimed
                forget_unused_looks(pool)
                pool.accept(Request(owner, np.array([count]), key, recipe=recipe, pose=pose))

    def catch_up(self) -> None:
        """Applies a change of pose that took no time."""
        for pool in self._parents_first:
            pool.follow(smoothly=False)

    def _between_steps(self) -> None:
        self.copies.steps = 0.0
        self.catch_up()

    @contextmanager
    def _giving_birth(self) -> Iterator[None]:
        """For births between steps."""
        try:
            yield
            for pool in self._parents_first:
                pool.accept_inbox()
        finally:
            self._settle()

    def _settle(self) -> None:
        for pool in self._parents_first:
            pool.settle()

    def step(self, progress: float, fraction: float = 1.0) -> None:
        """Lives `fraction` of a step that ends `progress` of the way through the game's update."""
        if not self.members:
            self.idle_steps += 1
            return
        self.flush()
        if self.copies.moving:
            self.copies.glide(progress)
        if self.rules.paused:
            self.catch_up()
            return
        try:
            self._live(fraction)
        except BaseException:  # a game may catch a plug-in's exception, and play on
            self._settle()
            raise

    def _live(self, fraction: float) -> None:
        copies, pools = self.copies, self._parents_first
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
