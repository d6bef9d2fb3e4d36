"""All the playing copies of an effect, stepped in one pass."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, Literal

import numpy as np

from ..arrays import STEP, Array, pick
from ..chance import salt
from ..effects.births import cycle_steps, running_counters
from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..effects.triggers import repeats
from ..model.traversal import walk
from ..particles import storage as rows
from ..particles.copies import Copies, CycleSpan
from ..particles.events import EventLog, EventRecord
from ..particles.looks import BirthLook
from ..particles.state import (
    BURST_BIRTHS,
    CYCLE,
    OTHER_BIRTHS,
    PHASE,
    RUNNING,
    STATUS,
    ArrayLayer,
    CopyState,
    Counts,
    LayerParticles,
    Pose,
    SpriteSizes,
    UpdateSteps,
)
from ..particles.trails import PATH, start_trails
from ..zones.solids import Solids
from .births import accept, accept_inbox
from .emission import Emission, report_marker
from .pool import Pool
from .request import BirthRequest
from .run_out import run_out
from .stepping import advance


class PythonGroup:
    """A `Group` of the Python engine. That protocol says what each public method does.

    Each layer has one pool for all copies, since a numpy call costs as much as many particles do.
    """

    engine: Literal["native", "python"] = "python"

    def __init__(self, effect: Effect, period: float | None, sprite_sizes: SpriteSizes) -> None:
        self.effect = effect
        self._copies = Copies(cycle_steps(effect), effect.loop, period)
        self._events = EventLog()
        self._pools: dict[str, Pool] = {}
        for emitter in effect.emitters:
            size = sprite_sizes.get(emitter.name)
            self._pools[emitter.name] = Pool(emitter, self._copies, self._pools, self._events, size)
        self._parents_first = [self._pools[name] for name in effect.step_order()]
        emissions = [Emission(pool, repeats(pool.emitter, effect)) for pool in self._parents_first]
        self._emissions = [each for each in emissions if not each.pool.emitter.starts_on]
        self._triggered = {
            each.pool.name: each for each in emissions if each.pool.emitter.starts_on
        }
        self._asleep: set[int] = set()
        self._starting: dict[int, int] = {}
        """The prewarm of each copy whose start is put off, so that many can share one pass."""

    # Copies

    def add(self, state: CopyState) -> int:
        slot = self._copies.add(state)
        for pool in self._parents_first:
            if pool.slots.capacity != len(self._copies):
                pool.slots.resize(len(self._copies))
        return slot

    def remove(self, slots: list[int]) -> None:
        chosen = self._copies.chosen(slots)
        for pool in self._parents_first:
            if pool.slots["live"][slots].any():
                pool.remove(pool.owned_by(chosen))
            pool.slots.reset(slots)
        self._copies.remove(slots)
        for slot in slots:
            self._starting.pop(slot, None)
            self._asleep.discard(slot)
            for pool in self._parents_first:
                pool.asleep.pop(slot, None)

    def state(self, slot: int) -> CopyState:
        self._start_pending(slot)
        return self._copies[slot]

    def count(self, slot: int | None = None) -> int:
        self._start_pending(slot)
        pools = self._parents_first
        if slot is None:
            storages = (each for pool in pools for each in (pool.storage, *pool.asleep.values()))
            return sum(storage.count for storage in storages)
        if slot in self._asleep:
            return sum(pool.asleep[slot].count for pool in pools)
        return sum(pool.slots["live"].item(slot) for pool in pools)

    def finished(self) -> list[int]:
        self._start_pending()
        copies = self._copies
        quiet = copies.used & ~(copies.emitting | copies.held | copies.waiting)
        if not quiet.any():
            return []
        for pool in self._parents_first:
            quiet &= pool.slots["live"] == 0
        for emission in self._triggered.values():
            quiet &= emission.pool.status != RUNNING
        return quiet.nonzero()[0].tolist()

    def catch_up(self, slot: int) -> None:
        self._start_pending()
        self._follow(at_once=True)

    def start(self, slot: int, prewarm: int) -> None:
        self._start_pending(slot)
        self._starting[slot] = prewarm

    def skip(self, slot: int, steps: int) -> None:
        self._start_pending(slot)
        self._run(self._copies.chosen([slot]), UpdateSteps(steps, 1 / steps, 1))
        self._copies.start[:, slot] = self._copies.end[:, slot]

    def start_layer(self, slot: int, layer: str) -> None:
        self._start_pending(slot)
        emission = self._triggered[layer]
        with self._between_steps():
            emission.run(self._copies.opening([slot], emission.pool.count_column(*CYCLE)))

    def clear(self, slot: int, layer: str | None = None) -> None:
        self._start_pending(slot)
        for pool in self._parents_first if layer is None else [self._pools[layer]]:
            index = pool.owned_by(self._copies.chosen([slot]))
            if layer is not None:
                run_out(pool, index, between_steps=True)
            pool.remove(index)

    def set_asleep(self, slot: int, asleep: bool) -> None:
        self._start_pending(slot)
        if asleep:
            self._asleep.add(slot)
            for pool in self._parents_first:
                index = pool.owned_by(self._copies.chosen([slot]))
                pool.asleep[slot] = pool.storage.subset(index)
                pool.remove(index)
        else:
            self._asleep.discard(slot)
            for pool in self._parents_first:
                pool.add(pool.asleep.pop(slot))

    def set_factors(self, slot: int, layer: str, factors: Sequence[float]) -> None:
        self._start_pending(slot)
        self._pools[layer].set_factors(slot, factors)

    def set_recipe(self, slot: int, recipe: Emitter) -> None:
        self._start_pending(slot)
        pool = self._pool_for_new_looks(recipe.name)
        pool.recipes.assign(slot, recipe, pool.looks.number(BirthLook.of(recipe.look)))

    def burst(self, slot: int, layer: str, count: int, pose: Pose, recipe: Emitter | None) -> None:
        self._start_pending(slot)
        pool, owner = self._pool_for_new_looks(layer), np.array([slot])
        births = pool.count_column(*BURST_BIRTHS)
        key = self._copies.seed[owner] + int(births[slot]) + salt(pool.stream, "burst")
        births[slot] = (births[slot] + count) % 2**32
        place = np.array(pose, float)[:, None]
        with self._between_steps():
            accept(pool, BirthRequest(owner, np.array([count]), key, recipe=recipe, pose=place))

    # Moving copies between groups

    def counts(self, slot: int, layer: str) -> Counts:
        self._start_pending(slot)
        columns = self._pools[layer].slots.items()
        found = {key: column.item(slot) for key, column in columns if isinstance(key, tuple)}
        return {key: count for key, count in found.items() if not np.isnan(count)}

    def set_counts(self, slot: int, layer: str, counts: Counts) -> None:
        pool = self._pools[layer]
        scopes = {each.scope for each in running_counters(pool.emitter, self._copies.cycle_steps)}
        for key, count in counts.items():
            if key[0] in scopes or key in (BURST_BIRTHS, OTHER_BIRTHS, STATUS, PHASE, CYCLE):
                pool.slots.ensure(key, np.nan, dtype=float)[slot] = count

    def particles(self, slot: int, layer: str) -> LayerParticles:
        self._start_pending(slot)
        pool = self._pools[layer]
        index = pool.owned_by(self._copies.chosen([slot]))
        return LayerParticles(pool.storage.subset(index), pool.looks)

    def set_particles(
        self, slot: int, layer: str, particles: LayerParticles, fresh: Collection[str]
    ) -> None:
        pool, storage = self._pool_for_new_looks(layer), particles.storage
        self._copies.steps = 0.0
        pool.follow()
        storage.whole(rows.OWNER)[:] = slot
        if "look" in storage.extras:
            storage.extras["look"] = pool.looks.renumber(storage.extras["look"], particles.looks)
        arrived = pool.add(storage)
        try:
            for scope, behavior in pool.behaviors_with("setup"):
                if scope in fresh:
                    arrived.scope = scope
                    behavior.setup(arrived)
        finally:  # particles that were already alive have not just been born, so have no children
            self._settle()
        if (ribbon := pool.emitter.look.ribbon) and PATH not in storage.extras:
            start_trails(arrived, ribbon)

    # The whole group

    def advance(self, steps: UpdateSteps) -> None:
        self._start_pending()
        copies = self._copies
        if steps.count:
            self._run(self._awake() & ~copies.paused, steps, is_update=True)
        np.copyto(copies.start, copies.end, where=self._awake())
        if copies.paused.any():  # these go at once to where the game has moved them
            np.copyto(copies.before, copies.end, where=copies.paused)
            np.copyto(copies.pose, copies.end, where=copies.paused)
            self._follow(at_once=True)

    def preview(self, fraction: float) -> PythonGroup:
        self._start_pending()
        shared: list[Any] = [self.effect]
        shared += [value for _, spec, value in walk(self.effect) if spec.model]
        twin = deepcopy(self, {id(thing): thing for thing in shared})
        twin._run(twin._awake() & ~twin._copies.paused, UpdateSteps(1, 1, 1), fraction)
        return twin

    def drawable(self, layer: str) -> ArrayLayer:
        self._start_pending()
        pool = self._pools[layer]
        pool.restore_order()
        phases = pool.phase if pool.emitter.starts_on else None
        factors, states = pool.slots.get("factors"), self._copies.states
        return ArrayLayer(pool.storage, pool.looks, states, phases, factors, pool.is_drawn_alike())

    def set_level(self, level: Solids | None) -> None:
        self._start_pending()
        for pool in self._parents_first:
            pool.level = level

    def take_events(self) -> tuple[list[EventRecord], int]:
        self._start_pending()
        return self._events.take()

    def reload_masks(self) -> None:
        """Nothing to do: masks look at their images whenever they are used."""

    def trim(self) -> None:
        for pool in self._parents_first:
            pool.storage.resize(pool.storage.count)
            pool.forget_unused_looks()

    # Stepping

    def _start_pending(self, slot: int | None = None) -> None:
        """Makes the first births and prewarms that `start` has queued.

        Given a slot, it does so only if that copy is in the queue.
        """
        if not self._starting or (slot is not None and slot not in self._starting):
            return
        starting, self._starting = self._starting, {}
        by_prewarm = defaultdict(list)
        for each, prewarm in starting.items():
            by_prewarm[prewarm].append(each)
        for prewarm, slots in by_prewarm.items():
            self._events.is_muted = prewarm > 0  # all of that is in the past
            try:
                with self._between_steps():
                    self._emit(self._copies.opening(slots, self._copies.cycle))
                if prewarm:
                    self._prewarm(slots, prewarm)
            finally:
                self._events.is_muted = False

    def _awake(self) -> Array:
        return self._copies.used & ~self._copies.chosen(list(self._asleep))

    def _prewarm(self, slots: list[int], steps: int) -> None:
        copies = self._copies
        speeds, copies.speed[slots] = copies.speed[slots], 1
        try:
            self._run(copies.chosen(slots), UpdateSteps(steps, 0, 0))
        finally:
            copies.speed[slots] = speeds

    def _pool_for_new_looks(self, layer: str) -> Pool:
        """The layer's pool, after it has dropped unused looks if it has many."""
        pool = self._pools[layer]
        if pool.looks.needs_pruning:
            pool.forget_unused_looks()
        return pool

    def _follow(self, at_once: bool = False) -> None:
        for pool in self._parents_first:
            pool.follow(at_once)

    def _settle(self) -> None:
        for pool in self._parents_first:
            pool.settle()

    @contextmanager
    def _between_steps(self) -> Iterator[None]:
        """Surrounds instant births, such as a burst's, and then makes their children."""
        self._copies.steps = 0.0
        self._copies.note_moving()
        self._follow()
        try:
            yield
            for pool in self._parents_first:
                accept_inbox(pool)
        finally:
            self._settle()

    def _run(
        self, running: Array, steps: UpdateSteps, fraction: float = 1.0, is_update: bool = False
    ) -> None:
        """Steps the copies whose flags are set. The others' particles are set aside meanwhile."""
        if not running.any():
            return
        self._follow()
        resting, aside = self._copies.used & ~running, {}
        for pool in self._parents_first:
            if resting.any() and len(index := pool.owned_by(resting)):
                aside[pool] = pool.storage.subset(index)
                pool.remove(index)
            pool.restore_order()
        try:
            for number, progress in enumerate(steps.progress(), 1):
                self._events.step = number if is_update else 0
                self._step(running, progress, fraction)
        finally:  # a game may catch a plug-in's exception, and play on
            self._events.step = 0
            self._settle()
            for pool, storage in aside.items():
                pool.add(storage)

    def _step(self, running: Array, progress: float, fraction: float) -> None:
        """Runs `fraction` of a step that ends `progress` of the way through the game's update."""
        copies = self._copies
        copies.glide(running, progress)
        copies.begin_step(running, fraction)
        for pool in self._parents_first:
            if pool.behaviors_with("activity"):
                particles = pool.view()
                pool.run("activity", particles, pick(copies.steps, particles.owner) * STEP)
        for cycle_span in copies.run_cycles(running):
            self._emit(cycle_span)
        for emission in self._triggered.values():
            emission.run_own_clock(running)
        for pool in self._parents_first:
            if pool.is_in_motion:
                pool.follow()
        for pool in self._parents_first:
            accept_inbox(pool)
            if pool.storage.count:
                advance(pool)
            pool.newborn.clear()

    def _emit(self, cycle_span: CycleSpan) -> None:
        for emission in self._emissions:
            emission.run(cycle_span)
        for marker in self.effect.markers:
            report_marker(marker, self._copies, cycle_span, self._events)
