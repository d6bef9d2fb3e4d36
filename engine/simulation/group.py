"""All the playing copies of an effect, stepped in one pass."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, Literal

import numpy as np

from ..arrays import STEP, Array, pick
from ..chance import salt
from ..effects.births import cycle_steps, running_counters
from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..model.traversal import walk
from ..particles import storage as rows
from ..particles.copies import Copies
from ..particles.looks import BirthLook
from ..particles.state import (
    BURST_BIRTHS,
    OTHER_BIRTHS,
    ArrayLayer,
    CopyState,
    Counts,
    LayerParticles,
    Pose,
    Steps,
)
from ..particles.trails import PATH, start_trails
from .births import accept, accept_inbox
from .emission import Emission
from .pool import Pool
from .request import Request
from .stepping import advance


class PythonGroup:
    """A `Group` of the Python engine. That protocol says what each public method does.

    Each layer has one pool for all copies, since a numpy call costs as much as many particles do.
    """

    engine: Literal["native", "python"] = "python"

    def __init__(self, effect: Effect, period: float | None) -> None:
        self.effect = effect
        self._copies = Copies(cycle_steps(effect), effect.loop, period)
        self._pools: dict[str, Pool] = {}
        for emitter in effect.emitters:
            self._pools[emitter.name] = Pool(emitter, self._copies, self._pools)
        self._parents_first = [self._pools[name] for name in effect.step_order()]
        self._emissions = [Emission(pool) for pool in self._parents_first]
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

    def state(self, slot: int) -> CopyState:
        self._prepare(slot)
        return self._copies[slot]

    def count(self, slot: int | None = None) -> int:
        self._prepare(slot)
        if slot is None:
            return sum(pool.storage.count for pool in self._parents_first)
        return sum(pool.slots["live"].item(slot) for pool in self._parents_first)

    def finished(self) -> list[int]:
        self._prepare()
        copies = self._copies
        quiet = copies.used & ~(copies.emitting | copies.held)
        for pool in self._parents_first if quiet.any() else ():
            quiet &= pool.slots["live"] == 0
        return quiet.nonzero()[0].tolist()

    def catch_up(self, slot: int) -> None:
        self._prepare(slot)
        self._follow()

    def start(self, slot: int, prewarm: int) -> None:
        self._prepare(slot)
        self._starting[slot] = prewarm

    def skip(self, slot: int, steps: int) -> None:
        self._prepare(slot)
        self._run(self._copies.chosen([slot]), Steps(steps, 1 / steps, 1))
        self._copies.start[:, slot] = self._copies.target[:, slot]

    def clear(self, slot: int) -> None:
        self._prepare(slot)
        for pool in self._parents_first:
            pool.remove(pool.owned_by(self._copies.chosen([slot])))

    def set_recipe(self, slot: int, recipe: Emitter) -> None:
        self._prepare(slot)
        pool = self._pool_for_new_looks(recipe.name)
        pool.recipes.assign(slot, recipe, pool.looks.number(BirthLook.of(recipe.look)))

    def burst(self, slot: int, layer: str, count: int, pose: Pose, recipe: Emitter | None) -> None:
        self._prepare(slot)
        pool, owner = self._pool_for_new_looks(layer), np.array([slot])
        births = pool.count_column(*BURST_BIRTHS)
        key = self._copies.seed[owner] + int(births[slot]) + salt(pool.stream, "burst")
        births[slot] = (births[slot] + count) % 2**32
        place = np.array(pose, float)[:, None]
        with self._between_steps():
            accept(pool, Request(owner, np.array([count]), key, recipe=recipe, pose=place))

    # Moving copies between groups

    def counts(self, slot: int, layer: str) -> Counts:
        self._prepare(slot)
        columns = self._pools[layer].slots.items()
        found = {key: column.item(slot) for key, column in columns if isinstance(key, tuple)}
        return {key: count for key, count in found.items() if not np.isnan(count)}

    def set_counts(self, slot: int, layer: str, counts: Counts) -> None:
        pool = self._pools[layer]
        scopes = {each.scope for each in running_counters(pool.emitter, self._copies.cycle_steps)}
        for key, count in counts.items():
            if key[0] in scopes or key in (BURST_BIRTHS, OTHER_BIRTHS):
                pool.slots.ensure(key, np.nan, dtype=float)[slot] = count

    def particles(self, slot: int, layer: str) -> LayerParticles:
        self._prepare(slot)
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

    def advance(self, steps: Steps) -> None:
        self._prepare()
        copies = self._copies
        if steps.count:
            self._run(copies.used & ~copies.paused, steps)
        copies.start = copies.target
        if copies.paused.any():  # these go at once to where the game has moved them
            np.copyto(copies.before, copies.target, where=copies.paused)
            np.copyto(copies.pose, copies.target, where=copies.paused)
            self._follow()

    def preview(self, fraction: float) -> PythonGroup:
        self._prepare()
        shared: list[Any] = [self.effect]
        shared += [value for _, spec, value in walk(self.effect) if spec.model]
        twin = deepcopy(self, {id(thing): thing for thing in shared})
        twin._run(twin._copies.used & ~twin._copies.paused, Steps(1, 1, 1), fraction)
        return twin

    def drawable(self, layer: str) -> ArrayLayer:
        self._prepare()
        pool = self._pools[layer]
        pool.restore_order()
        return ArrayLayer(pool.storage, pool.looks, self._copies.states)

    def reload_masks(self) -> None:
        """Nothing to do: masks look at their images whenever they are used."""

    def trim(self) -> None:
        for pool in self._parents_first:
            pool.storage.resize(pool.storage.count)
            pool.forget_unused_looks()

    # Stepping

    def _prepare(self, slot: int | None = None) -> None:
        """Makes the starts that were put off, if one copy's or any copy's is among them."""
        if not self._starting or (slot is not None and slot not in self._starting):
            return
        starting, self._starting = self._starting, {}
        with self._between_steps():
            opening = self._copies.opening(list(starting))
            for emission in self._emissions:
                emission.run(opening)
        by_prewarm = defaultdict(list)
        for each, prewarm in starting.items():
            by_prewarm[prewarm].append(each)
        for prewarm, slots in by_prewarm.items():
            if prewarm:
                self._prewarm(slots, prewarm)

    def _prewarm(self, slots: list[int], steps: int) -> None:
        copies = self._copies
        speeds, copies.speed[slots] = copies.speed[slots], 1
        try:
            self._run(copies.chosen(slots), Steps(steps, 0, 0))
        finally:
            copies.speed[slots] = speeds

    def _pool_for_new_looks(self, layer: str) -> Pool:
        pool = self._pools[layer]
        if pool.looks.is_crowded:
            pool.forget_unused_looks()
        return pool

    def _follow(self) -> None:
        for pool in self._parents_first:
            pool.follow()

    def _settle(self) -> None:
        for pool in self._parents_first:
            pool.settle()

    @contextmanager
    def _between_steps(self) -> Iterator[None]:
        """For births that take no time."""
        self._copies.steps = 0.0
        self._copies.note_moving()
        self._follow()
        try:
            yield
            for pool in self._parents_first:
                accept_inbox(pool)
        finally:
            self._settle()

    def _run(self, running: Array, steps: Steps, fraction: float = 1.0) -> None:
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
            for progress in steps.progress():
                self._step(running, progress, fraction)
        finally:  # a game may catch a plug-in's exception, and play on
            self._settle()
            for pool, storage in aside.items():
                pool.add(storage)

    def _step(self, running: Array, progress: float, fraction: float) -> None:
        """Lives `fraction` of a step that ends `progress` of the way through the game's update."""
        copies = self._copies
        copies.glide(running, progress)
        copies.begin_step(running, fraction)
        for pool in self._parents_first:
            if pool.behaviors_with("activity"):
                particles = pool.view()
                pool.run("activity", particles, pick(copies.steps, particles.owner) * STEP)
        for stretch in copies.run_cycles(running):
            for emission in self._emissions:
                if emission.pool.is_in_motion:
                    emission.pool.follow()
                emission.run(stretch)
        for pool in self._parents_first:
            if pool.is_in_motion:
                pool.follow()
        for pool in self._parents_first:
            accept_inbox(pool)
            if pool.storage.count:
                advance(pool)
            pool.newborn.clear()
