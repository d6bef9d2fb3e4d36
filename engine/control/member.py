"""How a copy enters and leaves its group, and sends that group its own settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Self

from ..arrays import offset_point
from ..chance import digest
from ..counters import Burst
from ..effects.births import prewarm_steps
from ..effects.estimates import quality_shares
from ..particles import factors
from ..particles.state import CARRY, CopyState, Counts
from .group import Group
from .groups import ActiveGroup, GroupKey
from .placement import Placement
from .triggers import Triggers
from .tuning import Tuning

if TYPE_CHECKING:
    from .copy import Copy
    from .world import World


class Member(Placement):
    """The part of `Copy` that manages its slot in a group. It has no public methods of its own."""

    __slots__ = (
        *("_tuning", "_key", "_seed", "_serial", "_revivals", "_holds", "_is_paused"),
        *("_unskipped", "_callbacks", "_fractions", "_opening", "_values", "_target"),
        *("_first_pose", "_expects_triggers"),
    )

    def __init__(self, world: World, tuning: Tuning, key: GroupKey, seed: int, serial: int) -> None:
        super().__init__(world)
        self._tuning = tuning
        self._key = key
        self._seed = seed
        self._serial = serial
        self._revivals = 0
        """How many times it has entered a group from being finished. Each gets a new seed."""
        self._holds = 0
        """How many `EmissionRequest`s are active."""
        self._is_paused = False
        self._unskipped = 0.0
        """The fraction of a step that `skip` has left over."""
        self._callbacks: tuple[Callable[[Copy], object], ...] = ()
        self._fractions: dict[str, Counts] = {}
        """The fractions of a birth that each layer's counters carried when it last finished."""
        self._opening: tuple[int, bool] | None = None
        """While it has done nothing but start: the world's step then, and whether `emit` did it.

        `follow` needs this to start it again somewhere else.
        """
        self._values: dict[str, float | str] = {}
        """The parameters that the game has set."""
        self._target: tuple[float, float] | None = None
        """The target that the game has set."""
        self._first_pose = self._pose()
        """The pose with which it last entered a group."""
        self._expects_triggers = False
        """True from its start until it is stopped."""

    def stop(self) -> Self:
        raise NotImplementedError

    def _latest(self) -> Tuning:
        """The copy's tuning, after any hot reload that it missed while it was finished."""
        watcher, effect = self._world._watcher, self._tuning.source
        if watcher and not self._active and watcher.current(effect) is not effect:
            self._world._replace([self._as_copy()], watcher.current(effect))
        return self._tuning

    # Entering and leaving

    def _ensure_group(self) -> Group:
        """The copy's group. A new or finished copy first takes a slot in one."""
        if not self._active:
            self._latest()
            state = self._first_state(digest(self._seed, self._revivals))
            state.held, state.paused = self._holds > 0, self._is_paused
            active = self._world._groups.find(self._key)
            slot = active.group.add(state)
            self._world._groups.enter(active, slot, self._as_copy(), self._serial)
            self._revivals += 1
            self._first_pose, self._expects_triggers = self._pose(), False
            self._assign_group(self._tuning, active.key, active, slot)
            if self._following:
                self._world._followers[self._as_copy()] = None
            if self._fractions:
                for layer in self._key.effect.emitters:
                    active.group.set_counts(slot, layer.name, self._fractions.get(layer.name, {}))
        assert self._active
        return self._active.group

    def _assign_group(
        self, tuning: Tuning, key: GroupKey, active: ActiveGroup | None, slot: int
    ) -> None:
        """Records the copy's tuning, group and slot, and sends the group what has changed.

        That is its own birth values, its factors and its target.
        """
        has_moved, last = active is not self._active, self._tuning
        self._tuning, self._key, self._active, self._slot = tuning, key, active, slot
        if self._values and tuning.shared is not last.shared:
            kinds = {each.name: type(each.default) for each in tuning.shared.parameters}
            self._values = {n: v for n, v in self._values.items() if kinds.get(n) is type(v)}
        if not active:
            return
        applied = {} if has_moved else last.changed
        for name in tuning.changed | applied:
            (recipe,) = tuning.layers(name)
            if recipe is not applied.get(name):
                active.group.set_recipe(slot, recipe)
        if self._world.quality < 1:
            self._apply_factors()
        elif has_moved and active.bound_layers:
            self._apply_factors(active.bound_layers)
        if has_moved:
            self._give_target(self._state())
            self._note_waiting()

    def _leave_group(self) -> None:
        if self._active:
            self._world._sleepers.forget(self._as_copy())
            self._world._groups.leave(self._active, [self._slot])
            self._active = None

    def _finish(self) -> None:
        """Marks the copy as finished. The world calls it just before it frees the copy's slot."""
        assert self._active
        self._fractions = {}
        for layer in self._key.effect.emitters:
            if any(type(counter) is not Burst for counter in layer.counters):
                counts = self._active.group.counts(self._slot, layer.name).items()
                self._fractions[layer.name] = {key: n for key, n in counts if key[1] == CARRY}
        self._active = None
        self._world._followers.pop(self._as_copy(), None)

    # Starting and stopping

    def _switch_on(self, emitting: bool) -> None:
        """Turns on `emitting`, or else only `held`, and starts a cycle unless one is running."""
        is_first, is_new = not self._revivals, self._active is None
        group = self._ensure_group()
        state = self._state()
        was_running = not is_new and (state.emitting or state.held)
        state.emitting, state.held = emitting or state.emitting, self._holds > 0
        self._opening = (self._world._clock.steps, emitting) if is_new else None
        if was_running:
            return
        if not is_new:
            state.snap()  # it was not emitting on its way here
        state.phase, self._expects_triggers = 0, True
        if self._active and self._active.has_triggers:
            self._triggers().reset()
            self._note_waiting()
        group.start(self._slot, prewarm_steps(self._key.effect) if is_first else 0)

    def _hold(self, change: int) -> None:
        """Counts an `EmissionRequest` in or out."""
        self._holds += change
        if self._holds:
            self._switch_on(emitting=False)
        elif self._active:
            self._state().held, self._opening = False, None
            if not self._state().emitting:
                self._end_triggers()

    def _triggers(self) -> Triggers:
        assert self._active
        return Triggers(self._active.group, self._slot)

    def _note_waiting(self) -> None:
        """Updates the state's `waiting` flag, which keeps an empty copy from finishing."""
        assert self._active
        may_wait = self._expects_triggers and self._active.has_triggers
        self._state().waiting = may_wait and self._triggers().is_waiting()

    def _end_triggers(self) -> None:
        """Fires "stop", and waits for no more triggers."""
        self._expects_triggers = False
        if self._active and self._active.has_triggers:
            endless = {each.name for each in self._tuning.layers(None) if each.lifetime is None}
            self._triggers().stop(endless)
            self._note_waiting()

    # Following

    def _update_following(self) -> None:
        """Moves to the followed object, or stops if it is killed. It runs at each update."""
        if self._following and self._following.is_killed():
            self.follow(None).stop()
        elif self._following:
            self._go_to_followed()

    def _jump_to_followed(self, x: float, y: float) -> None:
        """Teleports the copy. One that has only just started restarts there, prewarm and all."""
        step, emitting = self._opening or (None, False)
        if not self._active or step != self._world._clock.steps or (x, y) == (self.x, self.y):
            super()._jump_to_followed(x, y)
            return
        self._leave_group()
        self._world._groups.events.forget(self._as_copy())
        self._revivals, self._following = self._revivals - 1, None
        self.move_to(x, y)
        self._switch_on(emitting)

    # Parameters, quality and the target

    def _apply_factors(self, layers: Iterable[str] | None = None) -> None:
        """Sends the group the multipliers from parameters and quality, for some layers or all."""
        assert self._active
        bindings, quality = self._active.bindings, self._world.quality
        shares = quality_shares(self._tuning.whole, quality) if quality < 1 else None
        for name in bindings if layers is None else layers:
            found = bindings[name].factors(self._values)
            if shares:
                own, children = shares[name]
                found[factors.RATE] *= own
                found[factors.COUNT] *= own
                found[factors.CHILDREN] *= children
            self._active.group.set_factors(self._slot, name, found)

    def _stand_in_target(self) -> tuple[float, float] | None:
        """The effect's own target, as seen from where the copy began."""
        if not (target := self._key.effect.target):
            return None
        x, y, rotation, scale, mirror = self._first_pose if self._active else self._pose()
        return offset_point(x, y, target.x * scale * mirror, target.y * scale, rotation)

    def _give_target(self, state: CopyState) -> None:
        target = self._target or self._stand_in_target()
        state.has_target, state.target = target is not None, target or (0, 0)
