"""One layer's particles, for all the playing copies of a group."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arrays import STEP, STEPS_PER_SECOND, Amount, Array, pick
from ..behaviors import Behavior, Force, Report
from ..effects.births import keeps_order
from ..effects.emitter import Emitter
from ..effects.parts import overrides, running
from ..effects.ribbons import stays_behind
from ..particles import storage as rows
from ..particles.columns import Columns
from ..particles.copies import Copies
from ..particles.events import EventLog
from ..particles.factors import STRENGTHS
from ..particles.frame import Frame, compose, tweened_pose
from ..particles.looks import Looks
from ..particles.state import OVER, PHASE, RUNNING, STATUS, STOPPED
from ..particles.storage import Storage
from ..particles.view import Particles
from ..zones.surface import Surface
from .local_space import carry
from .recipes import Recipes
from .request import BirthRequest

_HOOKS = ("activity", "setup", "update", "late_update", "impact", "dispose")
_STEPS_TO_LIVE = np.float32(STEPS_PER_SECOND * (1 - 1e-6))
"""Steps a second, less a little: a float32 lifetime may be just over a whole number of steps."""


class Pool:
    """One layer's particles in all of a group's copies, with the behaviors that act on them.

    It is the `RunningLayer` that behaviors see, and the `EmittingLayer` that counters see.
    """

    def __init__(
        self,
        emitter: Emitter,
        copies: Copies,
        siblings: dict[str, Pool],
        events: EventLog,
        sprite_size: tuple[float, float] | None,
    ) -> None:
        self.emitter = emitter
        self.events = events
        self.sprite_size = sprite_size
        """The sprite's size at scale 1, if the simulation depends on it."""
        self.level: Surface | None = None
        self.has_factors = False
        self._scopes = list(running(emitter.behaviors))
        self.name = emitter.name
        self.stream = emitter.stream
        self.max_particles = emitter.max_particles
        self.rate_curve = emitter.rate_curve
        self.window = emitter.window(copies.cycle_steps * STEP)
        self.is_local = emitter.space == "local"
        self.leaves_ribbons = stays_behind(emitter)
        self.keeps_order = keeps_order(emitter, copies.period)
        self.copies = copies
        self._siblings = siblings
        self.storage = Storage()
        self.slots = Columns(len(copies))
        """Columns with an entry for each copy, such as its live count and its factors."""
        self.slots.ensure("live", dtype=np.int64)
        self.looks = Looks(emitter.look)
        self.recipes = Recipes(emitter, self.slots)
        self._hooks = {
            hook: [
                (scope, behavior)
                for scope, behavior in running(emitter.behaviors).items()
                if overrides(behavior, Behavior, hook)
            ]
            for hook in _HOOKS
        }
        # A birth is reported once no other behavior can move or cancel it.
        self._hooks["setup"].sort(key=lambda hook: isinstance(hook[1], Report))
        self.reports_deaths = bool(self._hooks["dispose"] or self._hooks["impact"])
        self.works_in_blocks = not self.reports_deaths and all(
            isinstance(behavior, Force) for _, behavior in self._hooks["update"]
        )
        self.asleep: dict[int, Storage] = {}
        """The particles of sleeping copies, by slot, kept out of the way of each step."""
        self.inbox: list[BirthRequest] = []
        """The children that other layers have asked for in this step."""
        self.newborn: list[tuple[slice, Array]] = []
        """This step's births, with the fraction of it that each lives."""
        self.is_spawning = False
        self.remaining: Amount = 0.0
        """The fraction of this step that is left when each particle dies."""
        self.frame = Frame(self.within(copies.pose.copy(), self.phase))
        self._is_mixed_up = False

    def view(self) -> Particles:
        return Particles(self, self.storage, remaining=self.remaining)

    def sibling(self, name: str) -> Pool:
        return self._siblings[name]

    def behaviors_with(self, hook: str) -> list[tuple[str, Behavior]]:
        return self._hooks[hook]

    def run(self, hook: str, particles: Particles, *arguments: Any) -> None:
        """Calls this hook of each behavior that defines it."""
        outer_scope = particles.scope
        for scope, behavior in self._hooks[hook]:
            particles.scope = scope
            getattr(behavior, hook)(particles, *arguments)
        particles.scope = outer_scope

    def count_column(self, scope: str, name: str, fill: float = 0.0) -> Array:
        """A running total for each copy. It is NaN until its owner first asks for it."""
        column = self.slots.ensure((scope, name), np.nan, dtype=float)
        column[np.isnan(column)] = fill
        return column

    # Triggers and parameters

    @property
    def phase(self) -> Array:
        return self.count_column(*PHASE) if self.emitter.starts_on else self.copies.phase

    @property
    def status(self) -> Array:
        """What triggers have done to the layer in each copy, such as `RUNNING` or `STOPPED`."""
        return self.count_column(*STATUS)

    @property
    def is_open(self) -> Array | None:
        """Whether each copy's triggers allow births in this layer, if it has any triggers."""
        if self.emitter.starts_on:
            return (self.status == RUNNING) | (self.status == OVER)
        return self.status != STOPPED if self.emitter.stops_on else None

    def set_factors(self, slot: int, values: Sequence[float]) -> None:
        self.slots.ensure("factors", 1, (len(values),))[:, slot] = values
        self.has_factors = True

    def factor(self, which: int | slice, owner: Array) -> Amount:
        return self.slots["factors"][which].take(owner, axis=-1) if self.has_factors else 1.0

    def strength_of(self, particles: Particles) -> Amount:
        if not self.has_factors:
            return 1.0
        return self.factor(STRENGTHS + self._scopes.index(particles.scope), particles.owner)

    # Where the layer is

    @property
    def is_in_motion(self) -> bool:
        return self.copies.moving or bool(self.emitter.tweens)

    def pose_at(self, owner: Array, remaining: Amount) -> Array:
        """The layer's pose when `remaining` of the present step is still to come."""
        copies = self.copies
        pose = pick(copies.pose, owner)
        pose = pose + (pick(copies.before, owner) - pose) * remaining
        if not self.emitter.tweens:
            return self.within(pose, 0)
        return self.within(pose, pick(self.phase, owner) - remaining * pick(copies.steps, owner))

    def within(self, pose: Array, phase: Amount) -> Array:
        """The layer's pose, given its copy's."""
        emitter = self.emitter
        if not (emitter.x or emitter.y or emitter.tweens):
            return pose
        time = np.atleast_1d(phase * STEP if emitter.tweens else 0)
        return compose(pose, tweened_pose(emitter.x, emitter.y, emitter.tweens, time))

    def follow(self, at_once: bool = False) -> None:
        """Updates `frame` from the copies' poses. In local space, the particles move with it.

        A move that is made `at_once`, as a teleport is, leaves no ribbon behind.
        """
        old, new = self.frame.pose, self.within(self.copies.pose.copy(), self.phase)
        if not np.array_equal(old, new):
            self.frame = Frame(new)
            if self.is_local and self.storage.count:
                follows_motion = self.emitter.look.follows_motion
                takes_paths = at_once or not self.leaves_ribbons
                carry(self.view(), old, new[:, : old.shape[1]], follows_motion, takes_paths)

    def is_drawn_alike(self) -> bool:
        """Whether no copy that has particles here needs a tint, a lag or a shift of its own."""
        states, shown = self.copies.states, self.slots["live"].nonzero()[0]
        if len(shown) < 2:
            return True
        if self.has_factors:
            return False
        if self.is_local and (
            self.emitter.tweens or (states["pose"] != states["end"])[shown].any()
        ):
            return False
        fields = (states[key].take(shown, axis=0) for key in ("tint", "last_steps", "paused"))
        return all((values == values[0]).all() for values in fields)

    # Arrivals

    def survivors(self) -> Array:
        """How many particles of each copy will outlive the step under way."""
        old = self.newborn[0][0].start if self.newborn else self.storage.count
        core = self.storage.core[:, :old]
        owner = core[rows.OWNER].view(np.int32)
        age = core[rows.AGE] + np.float32(pick(self.copies.steps, owner))
        expiring = is_over(age, core[rows.LIFETIME])
        return self.slots["live"] - np.bincount(owner[expiring], minlength=self.slots.capacity)

    def request_children(
        self, owner: Array, count: int, key: Array, remaining: Amount, **inherited: Any
    ) -> None:
        counts = np.full(len(owner), count)
        self.inbox.append(BirthRequest(owner, counts, key, remaining, wave=count, **inherited))

    def settle(self) -> None:
        """Clears the state of a step, after births between steps or after an exception.

        Every particle then lives the whole of the next step.
        """
        core = self.storage.core
        for span, _ in self.newborn:
            core[rows.PREVIOUS, span] = core[rows.POSITION, span]
        self.newborn.clear()
        self.inbox.clear()
        self.remaining = 0.0

    def add(self, others: Storage) -> Particles:
        """Takes in particles that are already alive."""
        arrived = Particles(self, self.storage, self.storage.extend(others))
        self.tally(arrived.span, 1)
        self._is_mixed_up |= self.keeps_order and arrived.span.start > 0
        return arrived

    def restore_order(self) -> None:
        """Puts particles that `add` left at the end among those of the same age."""
        if self._is_mixed_up:
            self.storage.interleave()
            self._is_mixed_up = False

    def forget_unused_looks(self) -> None:
        """Frees the numbers of the looks that no particle or copy has any more."""
        used = np.zeros(len(self.looks.variants), bool)
        used[self.slots.get("look", 0)] = True
        for storage in (self.storage, *self.asleep.values()):
            if "look" in storage.extras:
                used[storage.extras["look"][: storage.count]] = True
        self.looks.keep_only(used.tolist())

    # Departures

    def tally(self, which: slice | Array, sign: int) -> None:
        """Adds these particles to their copies' counts, or takes them off."""
        live = self.slots["live"]
        live += sign * np.bincount(self.storage.whole(rows.OWNER)[which], minlength=len(live))

    def end_early(self, index: Array, remaining: Amount) -> None:
        if isinstance(self.remaining, np.ndarray):
            self.remaining[index] = remaining

    def remove(self, index: Array) -> None:
        if not len(index):
            return
        self.tally(index, -1)
        if self.keeps_order:
            self.storage.close_up_either_way(index)
        else:
            self.storage.fill_holes(index)

    def owned_by(self, chosen: Array) -> Array:
        """The indexes of the particles whose copies' flags are set."""
        return chosen.take(self.storage.whole(rows.OWNER)).nonzero()[0]


def is_over(age: Array, lifetime: Array) -> Array:
    """Flags the particles whose age, in steps, has reached their lifetime, in seconds."""
    return age >= lifetime * _STEPS_TO_LIVE
