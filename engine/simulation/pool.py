"""One layer's particles, for all the playing copies of a group."""

from __future__ import annotations

from typing import Any

import numpy as np

from ..arrays import STEP, Amount, Array, pick
from ..behaviors import Behavior, Force
from ..effects.emitter import Emitter
from ..effects.parts import overrides, scoped
from ..particles import storage as rows
from ..particles.columns import Columns
from ..particles.frame import Frame, compose, tweened_pose
from ..particles.looks import BirthLook, Looks
from ..particles.request import Request
from ..particles.storage import Storage
from ..particles.trails import start_trails
from ..particles.view import Particles
from .births import plant, range_table, sprout
from .copies import Copies
from .emission import Emission
from .local_space import carry
from .stepping import is_over

_HOOKS = ("activity", "setup", "update", "late_update", "impact", "dispose")


class Pool:
    def __init__(self, emitter: Emitter, copies: Copies, siblings: dict[str, Pool]) -> None:
        self.emitter = emitter
        self.copies = copies
        self.siblings = siblings
        self.stream = emitter.stream
        self.is_local = emitter.space == "local"
        is_parent = any(behavior.children() for behavior in emitter.behaviors)
        self.keeps_order = emitter.look.blend == "normal" or is_parent or bool(copies.period)
        """Other blends look alike in any order, but children are born in their parents' order."""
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
        self.works_in_blocks = not (self.hooks["dispose"] or self.hooks["impact"]) and all(
            isinstance(part, Force) for _, part in self.hooks["update"]
        )
        self.newborn: list[tuple[slice, Amount]] = []
        """This step's births, with the fraction of it that each lives."""
        self.is_giving_birth = False
        """Whether the `setup` hooks that are running are for births."""
        self.remaining: Amount = 0.0
        """The fraction of this step that is left when each particle dies."""
        self._pose_changes = -1
        self.frame = self._current_frame()

    def view(self) -> Particles:
        return Particles(self, self.storage, remaining=self.remaining)

    def run(self, hook: str, particles: Particles, *arguments: Any) -> None:
        scope = particles.scope
        for particles.scope, behavior in self.hooks[hook]:
            getattr(behavior, hook)(particles, *arguments)
        particles.scope = scope

    def begin_step(self) -> None:
        if "carried" in self.storage.extras:
            self.storage.extras["carried"][:] = 0
        if self.hooks["activity"]:
            particles = self.view()
            self.run("activity", particles, pick(self.copies.steps, particles.owner) * STEP)

    # Where the layer is

    def pose_at(self, owner: Array, remaining: Amount, phase: Amount) -> Array:
        """The layer's pose when `remaining` of a step that ends at `phase` is still to come."""
        copies = self.copies
        pose = pick(copies["pose"], owner)
        pose = pose + (pick(copies["before"], owner) - pose) * remaining
        if self.emitter.tweens:
            phase = phase - remaining * pick(copies.steps, owner)
        return self.within(pose, phase)

    def within(self, pose: Array, phase: Amount) -> Array:
        """The layer's pose, given its copy's."""
        emitter = self.emitter
        if not (emitter.x or emitter.y or emitter.tweens):
            return pose
        time = np.atleast_1d(phase * STEP if emitter.tweens else 0)
        return compose(pose, tweened_pose(emitter.x, emitter.y, emitter.tweens, time))

    def _current_frame(self) -> Frame:
        self._pose_changes = self.copies.pose_changes
        return Frame(self.pose_at(np.arange(self.copies.capacity), 0, self.copies["phase"]))

    def follow(self, smoothly: bool = True) -> None:
        """Catches up with the copies' poses, taking particles along in local space."""
        if self._pose_changes != self.copies.pose_changes or self.emitter.tweens:
            old, self.frame = self.frame, self._current_frame()
            if self.is_local and self.storage.count:
                carry(self.view(), old, self.frame, smoothly)

    # Births

    def take_serials(self, count: int) -> Array:
        """Places in line for births that no counter made, after every counter's."""
        start, self.serial = self.serial, (self.serial + count) % 2**29
        return np.arange(2**30 + start, 2**30 + start + count)

    def look_number(self, look: BirthLook) -> int:
        if look not in self.looks.variants:
            self.looks = Looks(self.emitter.look, [*self.looks.variants, look])
        return self.looks.variants.index(look)

    def survivors(self) -> Array:
        """How many particles of each copy will outlive the step under way."""
        old = self.newborn[0][0].start if self.newborn else self.storage.count
        core = self.storage.core[:, :old]
        owner = core[rows.OWNER].view(np.int32)
        expiring = is_over(core[rows.AGE] + pick(self.copies.steps, owner), core[rows.LIFETIME])
        return self.slots["live"] - np.bincount(owner[expiring], minlength=self.slots.capacity)

    def accept(self, request: Request) -> None:
        """Makes as many of the requested particles as there is room for."""
        most, count = self.emitter.max_particles, request.count
        wanted = np.add.reduce(count) if request.serial is None else np.maximum.reduce(count)
        if not wanted or not self.emitter.enabled:
            return
        if np.maximum.reduce(self.slots["live"]) + wanted > most:
            request.fit(most - self.survivors())
            if not request.count.any():
                return
        place = request.unfold()
        waves = place if request.wave == 1 else place // request.wave
        remaining = np.minimum(np.maximum(request.remaining - waves * request.gap, 0), 1)
        self.welcome(plant(self, request, sprout(self, request, place), remaining))

    def welcome(self, born: Particles) -> None:
        if self.hooks["setup"]:
            self.is_giving_birth = True
            try:
                born = self._set_up(born)
            except BaseException:
                self.storage.count = born.span.start  # half set up, they must not live
                raise
            finally:
                self.is_giving_birth = False
        if ribbon := self.emitter.look.ribbon:
            start_trails(born, ribbon)
        self.tally(born.span, 1)
        self.newborn.append((born.span, born.remaining))

    def _set_up(self, born: Particles) -> Particles:
        born.previous_position = born.position
        for born.scope, behavior in self.hooks["setup"]:
            behavior.setup(born)
            if born.has("dead") and born.dead.any():
                start, kept = born.span.start, np.flatnonzero(~born.dead)
                self.storage.close_up(np.flatnonzero(born.dead) + start)
                span, remaining = slice(start, self.storage.count), pick(born.remaining, kept)
                born = Particles(self, self.storage, span, remaining, born.frame.pick(kept))
        return born

    def accept_inbox(self) -> None:
        inbox, self.inbox = self.inbox, []
        for request in inbox:
            self.accept(request)

    def settle(self) -> None:
        """After births between steps, or a step cut short. All will live the whole of the next."""
        core = self.storage.core
        for span, _ in self.newborn:
            core[rows.PREVIOUS, span] = core[rows.POSITION, span]
        self.newborn.clear()
        self.inbox.clear()
        self.remaining = 0.0

    # Deaths

    def tally(self, which: slice | Array, sign: int) -> None:
        """Adds these particles to their copies' counts, or takes them off."""
        live = self.slots["live"]
        if len(live) == 1:
            live[0] = self.storage.count - (len(which) if isinstance(which, np.ndarray) else 0)
        else:
            live += sign * np.bincount(self.storage.whole(rows.OWNER)[which], minlength=len(live))

    def end_early(self, index: Array, remaining: Array) -> None:
        if np.ndim(self.remaining):
            self.remaining[index] = remaining

    def remove(self, index: Array) -> None:
        self.tally(index, -1)
        if self.keeps_order:
            self.storage.close_up_either_way(index)
        else:
            self.storage.fill_holes(index)

    def owned_by(self, slots: Any) -> Array:
        """The indexes of these copies' particles."""
        chosen = np.zeros(self.slots.capacity, bool)
        chosen[slots] = True
        return chosen.take(self.storage.whole(rows.OWNER)).nonzero()[0]
