"""One layer's particles for all the playing copies of a group, and the step that moves them."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..arrays import STEP, STEPS_PER_SECOND, TINY, Amount, Array, pick
from ..behaviors import Behavior
from ..model.emitter import Emitter
from ..model.look import Look
from . import storage as rows
from .births import Births, range_table, share_room
from .columns import Columns
from .copies import Copies
from .emission import Emission
from .frame import Frame, change_between, compose, tweened_pose
from .looks import BirthLook, Looks
from .particles import Particles
from .parts import overrides, scoped
from .request import Request
from .storage import Storage
from .trails import extend_trails, start_trails

_HOOKS = ("activity", "setup", "update", "late_update", "impact", "dispose")
_DEATH_SLACK = 1 - 1e-6
"""A lifetime in float32 seconds is not quite a whole number of steps when it should be."""


class Pool:
    def __init__(self, emitter: Emitter, copies: Copies, siblings: dict[str, Pool]) -> None:
        self.emitter = emitter
        self.copies = copies
        self.siblings = siblings
        self.stream = emitter.stream
        self.is_local = emitter.space == "local"
        self.storage = Storage()
        self.slots = Columns(copies.capacity)
        """What each copy has in this layer alone."""
        self.slots.ensure("live", dtype=np.int64)
        self.ranges = range_table(emitter)
        self.zones = [emitter.zone]
        self.looks = Looks(emitter.look, [BirthLook.of(emitter.look)])
        self.emission = Emission(self)
        self.inbox: list[Request] = []
        self.serial = 0
        self.sprite: Any = None
        """Filled in by the first draw."""
        running = [(scope, part) for scope, part in scoped(emitter.behaviors) if part.enabled]
        self.hooks = {
            hook: [(scope, part) for scope, part in running if overrides(part, Behavior, hook)]
            for hook in _HOOKS
        }
        self._newborn: list[tuple[slice, Amount]] = []
        self._remaining: Amount = 0.0
        self._pose_changes = -1
        self.frame = self._current_frame()

    def view(self) -> Particles:
        return Particles(self, self.storage, remaining=self._remaining)

    @property
    def keeps_order(self) -> bool:
        """Only the normal blend depends on which particle is drawn first."""
        return self.emitter.look.blend == "normal"

    def run(self, hook: str, particles: Particles, *arguments: Any) -> None:
        scope = particles.scope
        for particles.scope, behavior in self.hooks[hook]:
            getattr(behavior, hook)(particles, *arguments)
        particles.scope = scope

    # Where the layer is

    def pose_at(self, owner: Array, remaining: Amount, phase: Amount) -> Array:
        """The layer's pose when `remaining` of a step that ends at `phase` is still to come."""
        copies, emitter = self.copies, self.emitter
        pose = copies["pose"][:, owner]
        pose = pose + (copies["before"][:, owner] - pose) * remaining
        time = (phase - remaining * pick(copies.steps, owner)) * STEP if emitter.tweens else [0]
        return compose(pose, tweened_pose(emitter.x, emitter.y, emitter.tweens, np.asarray(time)))

    def _current_frame(self) -> Frame:
        self._pose_changes = self.copies.pose_changes
        emitter = self.emitter
        if not (emitter.x or emitter.y or emitter.tweens):
            return Frame(self.copies["pose"].copy())
        return Frame(self.pose_at(np.arange(self.copies.capacity), 0, self.copies["phase"]))

    def follow(self, smoothly: bool = True) -> None:
        """Catches up with the copies' poses, taking particles along in local space."""
        if self._pose_changes == self.copies.pose_changes and not self.emitter.tweens:
            return
        old, self.frame = self.frame, self._current_frame()
        if self.is_local and self.storage.count:
            known = old.pose.shape[1]
            self._carry(old, Frame(change_between(old.pose, self.frame.pose[:, :known])), smoothly)

    def _carry(self, old: Frame, change: Frame, smoothly: bool) -> None:
        particles, extras = self.view(), self.storage.extras
        origin, change = pick(old.origin, particles.owner), change.pick(particles.owner)

        def shift(points: Array) -> Array:
            # As a difference, so that a copy that stood still is left exactly as it was.
            return change.vector(points - origin) - (points - origin) + change.origin

        if smoothly:
            self.storage.optional("carried")[:, particles.span] += shift(particles.position)
        places = [particles.position, particles.previous_position]
        for name, column in extras.items():
            if isinstance(name, tuple) and name[2]:
                places += list(column.reshape(2, -1, extras.capacity).swapaxes(0, 1))
        for points in places:
            points[:, particles.span] += shift(points[:, particles.span])
        if not change.is_upright:
            particles.velocity = change.vector(particles.velocity)
            particles.rotation = self.turned(particles.rotation, change)
            particles.spin *= change.mirror
            self.storage.optional("zoom")[particles.span] *= change.scale * change.mirror

    def turned(self, rotation: Array, frame: Frame) -> Array:
        """Sprites that point along their motion turn with it, and must not turn twice."""
        return rotation * frame.mirror + (0 if self.emitter.look.follows_motion else frame.rotation)

    # Births

    def take_serials(self, count: int) -> Array:
        start, self.serial = self.serial, (self.serial + count) % 2**30
        return np.arange(start, start + count)

    def look_number(self, look: Look | BirthLook) -> int:
        wanted = BirthLook.of(look) if isinstance(look, Look) else look
        if wanted not in self.looks.variants:
            self.looks = Looks(self.emitter.look, [*self.looks.variants, wanted])
        return self.looks.variants.index(wanted)

    def forget_unused_looks(self) -> None:
        if len(self.looks.variants) == 1:
            return
        columns = [self.storage.optional("look")[: self.storage.count]]
        columns += [self.slots["look"]] if "look" in self.slots else []
        used = np.unique(np.concatenate([[0], *columns]))
        if len(used) < len(self.looks.variants):
            for column in columns:
                column[:] = used.searchsorted(column)
            self.looks = Looks(self.emitter.look, [self.looks.variants[number] for number in used])

    def set_birth_values(self, slot: int, recipe: Emitter) -> None:
        """Gives one copy its own birth values. The columns for them exist only once needed."""
        slots, ranges = self.slots, range_table(recipe)
        if "ranges" in slots or not np.array_equal(ranges, self.ranges):
            slots.ensure("ranges", self.ranges, ranges.shape[:2])[..., slot] = ranges[..., 0]
        if "look" in slots or BirthLook.of(recipe.look) != self.looks.variants[0]:
            self.forget_unused_looks()
            slots.ensure("look", dtype=np.int32)[slot] = self.look_number(recipe.look)
        if "zone" in slots or recipe.zone != self.emitter.zone:
            numbers = slots.ensure("zone", dtype=np.int32)
            numbers[slot] = 0
            if recipe.zone not in self.zones:
                # Zones that no copy uses any more are overwritten, so the list stays short.
                spare = min(set(range(1, len(self.zones) + 1)) - set(numbers.tolist()))
                self.zones[spare : spare + 1] = [recipe.zone]
            numbers[slot] = self.zones.index(recipe.zone)

    def survivors(self) -> Array:
        """How many particles of each copy will outlive the step under way."""
        core = self.storage.core[
            :, : self._newborn[0][0].start if self._newborn else self.storage.count
        ]
        owner = core[rows.OWNER].view(np.int32)
        expiring = _is_over(core[rows.AGE] + pick(self.copies.steps, owner), core[rows.LIFETIME])
        return self.slots["live"] - np.bincount(owner[expiring], minlength=self.slots.capacity)

    def accept(self, request: Request) -> None:
        """Makes as many of the requested particles as there is room for."""
        most, live = self.emitter.max_particles, self.slots["live"]
        count = request.count
        if live.max() + (count.max() if request.one_per_copy else count.sum()) > most:
            count = share_room(request, most - self.survivors())
        if not self.emitter.enabled or not count.any():
            return
        born = Births(self, request, count).deliver()
        for born.scope, behavior in self.hooks["setup"]:
            behavior.setup(born)
            if born.has("dead") and born.dead.any():
                born = self._cancel_births(born)
        if self.hooks["setup"]:
            born.previous_position = born.position
        if ribbon := self.emitter.look.ribbon:
            start_trails(born, ribbon)
        self.tally(born.owner, 1)
        self._newborn.append((born.span, born.remaining))

    def _cancel_births(self, born: Particles) -> Particles:
        start, kept = born.span.start, np.flatnonzero(~born.dead)
        self.storage.remove(np.flatnonzero(born.dead) + start, keep_order=True)
        span = slice(start, self.storage.count)
        return Particles(self, self.storage, span, born.remaining[kept], born.frame.pick(kept))

    def accept_inbox(self) -> None:
        inbox, self.inbox = self.inbox, []
        for request in inbox:
            self.accept(request)

    def end_births(self) -> None:
        """For births between steps, which live the whole of the next."""
        self._newborn.clear()

    def tally(self, owner: Array, sign: int) -> None:
        live = self.slots["live"]
        live += sign * (len(owner) if len(live) == 1 else np.bincount(owner, minlength=len(live)))

    # The step

    def begin_step(self) -> None:
        if "carried" in self.storage.extras:
            self.storage.extras["carried"][:] = 0
        if self.hooks["activity"]:
            particles = self.view()
            self.run("activity", particles, pick(self.copies.steps, particles.owner) * STEP)

    def advance(self) -> None:
        """Ages and moves every particle, runs the behaviors, and retires the dead."""
        storage, count = self.storage, self.storage.count
        if not count:
            self._newborn.clear()
            return
        core = storage.core[:, :count]
        steps = self._steps_lived(core)
        dt = steps * STEP
        particles = self.view()
        if ribbon := self.emitter.look.ribbon:
            extend_trails(particles, ribbon)
        if self.hooks["late_update"]:
            particles.previous_velocity = core[rows.VELOCITY]
        if "drift" in storage.extras:
            storage.extras["drift"][:, :count] = 0
        core[rows.PREVIOUS] = core[rows.POSITION]
        core[rows.PLACEMENT] += core[rows.RATES] * dt
        core[rows.AGE] += steps
        self.run("update", particles, dt)
        self.run("late_update", particles, dt)
        self._retire(core)

    def _steps_lived(self, core: Array) -> Amount:
        """How much of this step each particle lives: less if it is born or dies within it."""
        steps = whole = pick(self.copies.steps, core[rows.OWNER].view(np.int32))
        if self._newborn or isinstance(whole, np.ndarray):
            steps = np.full(core.shape[1], whole, np.float32)
            for span, remaining in self._newborn:
                steps[span] *= remaining
            self._newborn.clear()
        if self.hooks["dispose"] or self.hooks["late_update"]:
            lived = (core[rows.LIFETIME] * STEPS_PER_SECOND - core[rows.AGE]).clip(0, steps)
            self._remaining = (steps - lived) / np.maximum(whole, TINY, dtype=np.float32)
            return lived
        return steps

    def end_early(self, index: Array, remaining: Array) -> None:
        if np.ndim(self._remaining):
            self._remaining[index] = remaining

    def _retire(self, core: Array) -> None:
        storage, remaining, self._remaining = self.storage, self._remaining, 0.0
        dying = _is_over(core[rows.AGE], core[rows.LIFETIME])
        if "dead" in storage.extras:
            dying |= storage.extras["dead"][: storage.count]
        index = dying.nonzero()[0]
        if not len(index):
            return
        if self.hooks["dispose"]:
            self.run("dispose", Particles(self, storage.subset(index), None, remaining[index]))
        self.remove(index)

    def remove(self, index: Array) -> None:
        self.tally(self.storage.whole(rows.OWNER)[index], -1)
        self.storage.remove(index, self.keeps_order)

    def owned_by(self, slots: Any) -> Array:
        """The indexes of these copies' particles."""
        chosen = np.zeros(self.slots.capacity, bool)
        chosen[slots] = True
        return chosen.take(self.storage.whole(rows.OWNER)).nonzero()[0]


def _is_over(age: Array, lifetime: Array) -> Array:
    return age >= lifetime * (STEPS_PER_SECOND * _DEATH_SLACK)
