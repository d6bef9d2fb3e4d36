"""What a world knows of one copy, and how that copy enters and leaves its group."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ..arrays import offset_point
from ..chance import digest
from ..effects.births import prewarm_steps
from ..effects.estimates import quality_shares
from ..particles import factors
from ..particles.state import CARRY, CopyState, Counts
from .arguments import checked
from .following import Following
from .group import Group
from .groups import ActiveGroup, GroupKey
from .placement import Placement
from .triggers import Triggers
from .tuning import Tuning

if TYPE_CHECKING:
    from .copy import Copy
    from .world_state import WorldState


class Member:
    """One copy as a member of its group: its settings, and its slot while it plays.

    A game holds a `Copy`, which checks arguments and passes them on to here. The rest of the
    world works with the member. Methods that may start a finished copy again take that `Copy`,
    for the group to hold. The member does not keep it, so that the pair is freed as soon as the
    game drops a finished one.
    """

    def __init__(
        self, world: WorldState, tuning: Tuning, key: GroupKey, seed: int, placement: Placement
    ) -> None:
        self.world = world
        self.tuning = tuning
        self.key = key
        self.placement = placement
        self.serial = world.next_serial()
        """The order in which it was played."""
        self.active: ActiveGroup | None = None
        """Its group. A finished copy has none."""
        self.slot = 0
        self.holds = 0
        """How many `EmissionRequest`s are active."""
        self.is_paused = False
        self.unskipped = 0.0
        """The fraction of a step that `skip` has left over."""
        self.callbacks: tuple[Callable[[Copy], object], ...] = ()
        self.values: dict[str, float | str] = {}
        """The parameters that the game has set."""
        self._seed = seed
        self._revivals = 0
        """How many times it has entered a group from being finished. Each gets a new seed."""
        self._fractions: dict[str, Counts] = {}
        """The fractions of a birth that each layer's counters carried when it last finished."""
        self._opening: tuple[int, bool] | None = None
        """While it has done nothing but start: the world's step then, and whether `emit` did it.

        `follow` needs this to start it again somewhere else.
        """
        self._following: Following | None = None
        self._target: tuple[float, float] | None = None
        """The target that the game has set."""
        self._first_pose = placement.pose()
        """The pose with which it last entered a group."""
        self._expects_triggers = False
        """True from its start until it is stopped."""

    def latest_tuning(self) -> Tuning:
        """The copy's tuning, after any hot reload that it missed while it was finished."""
        watcher, effect = self.world.watcher, self.tuning.source
        if watcher and not self.active and watcher.current(effect) is not effect:
            self.world.replace([self], watcher.current(effect))
        return self.tuning

    def state(self) -> CopyState:
        """The copy's state in its group. A sleeping copy is woken first."""
        assert self.active
        self.wake()
        return self.active.group.state(self.slot)

    def wake(self) -> None:
        if self.active and self.slot in self.active.asleep:
            self.world.sleepers.wake(self)

    def note_use(self) -> None:
        """Records that it has done more than start, so that `follow` will not start it again."""
        self._opening = None

    # Entering and leaving

    def ensure_group(self, copy: Copy) -> Group:
        """The copy's group. A new or finished copy first takes a slot in one."""
        if self.active:
            return self.active.group
        self.latest_tuning()
        if self._following:
            self._go_to_followed(self._following)
        state = self.placement.first_state(digest(self._seed, self._revivals))
        state.held, state.paused = self.holds > 0, self.is_paused
        active = self.world.groups.find(self.key)
        slot = active.group.add(state)
        self.world.groups.enter(active, slot, self, copy)
        self._revivals += 1
        self._first_pose, self._expects_triggers = self.placement.pose(), False
        self.assign_group(self.tuning, active.key, active, slot)
        if self._following:
            self.world.followers[self] = None
        if self._fractions:
            for layer in self.key.effect.emitters:
                active.group.set_counts(slot, layer.name, self._fractions.get(layer.name, {}))
        return active.group

    def assign_group(
        self, tuning: Tuning, key: GroupKey, active: ActiveGroup | None, slot: int
    ) -> None:
        """Records the copy's tuning, group and slot, and sends the group what has changed.

        That is its own birth values, its factors and its target.
        """
        has_moved, last = active is not self.active, self.tuning
        self.tuning, self.key, self.active, self.slot = tuning, key, active, slot
        if self.values and tuning.shared is not last.shared:
            kinds = {each.name: type(each.default) for each in tuning.shared.parameters}
            self.values = {n: v for n, v in self.values.items() if kinds.get(n) is type(v)}
        if not active:
            return
        applied = {} if has_moved else last.changed
        for name in tuning.changed | applied:
            (recipe,) = tuning.layers(name)
            if recipe is not applied.get(name):
                active.group.set_recipe(slot, recipe)
        if self.world.quality < 1:
            self.apply_factors()
        elif has_moved and active.bound_layers:
            self.apply_factors(active.bound_layers)
        if has_moved:
            self._send_target()
            self.note_waiting()

    def leave_group(self) -> None:
        """Gives up its slot at once, with its particles."""
        if self.active:
            self.world.sleepers.forget(self)
            self.world.groups.leave(self.active, [self.slot])
            self.active = None

    def rewind(self) -> None:
        """Leaves its group and forgets its past, so that it next starts as it first did."""
        self.leave_group()
        self._revivals, self.unskipped, self._fractions = 0, 0.0, {}

    def finish(self) -> None:
        """Marks the copy as finished. The world calls it just before it frees the copy's slot."""
        assert self.active
        self._fractions = {}
        for name in self.active.streaming_layers:
            counts = self.active.group.counts(self.slot, name).items()
            self._fractions[name] = {key: n for key, n in counts if key[1] == CARRY}
        self.active = None
        self.world.followers.pop(self, None)

    # Starting and stopping

    def switch_on(self, copy: Copy, emitting: bool) -> None:
        """Turns on `emitting`, or else only `held`, and starts a cycle unless one is running."""
        is_first, is_new = not self._revivals, self.active is None
        group = self.ensure_group(copy)
        state = self.state()
        was_running = not is_new and (state.emitting or state.held)
        state.emitting, state.held = emitting or state.emitting, self.holds > 0
        self._opening = (self.world.clock.steps, emitting) if is_new else None
        if was_running:
            return
        if not is_new:
            state.snap()  # it was not emitting on its way here
        state.phase, self._expects_triggers = 0, True
        if self.active and self.active.has_triggers:
            self.triggers().reset()
            self.note_waiting()
        group.start(self.slot, prewarm_steps(self.key.effect) if is_first else 0)

    def stop(self) -> None:
        if self.active:
            self.state().emitting, self._opening = False, None
            if not self.holds:
                self._end_triggers()

    def hold(self, copy: Copy, change: int) -> None:
        """Counts an `EmissionRequest` in or out."""
        self.holds += change
        if self.holds:
            self.switch_on(copy, emitting=False)
        elif self.active:
            self.state().held, self._opening = False, None
            if not self.state().emitting:
                self._end_triggers()

    def triggers(self) -> Triggers:
        assert self.active
        return Triggers(self.active.group, self.slot)

    def note_waiting(self) -> None:
        """Updates the state's `waiting` flag, which keeps an empty copy from finishing."""
        assert self.active
        may_wait = self._expects_triggers and self.active.has_triggers
        self.state().waiting = may_wait and self.triggers().is_waiting()

    def _end_triggers(self) -> None:
        """Fires "stop", and waits for no more triggers."""
        self._expects_triggers = False
        if self.active and self.active.has_triggers:
            endless = {each.name for each in self.tuning.layers(None) if each.lifetime is None}
            self.triggers().stop(endless)
            self.note_waiting()

    # Moving

    def move_to(
        self,
        x: float,
        y: float,
        velocity: tuple[float, float] | None = None,
        teleport: bool = False,
    ) -> None:
        placement = self.placement
        placement.x, placement.y, placement.velocity = x, y, velocity
        self._send_placement()
        if teleport and self.active:
            self.state().place(placement.pose())
            self.active.group.catch_up(self.slot)

    def turn_and_scale(self, rotation: float, scale: float) -> None:
        self.placement.rotation, self.placement.scale = rotation, scale
        self.wake()  # how far it reaches has changed
        self._send_placement()

    def flip(self, x: bool, y: bool) -> None:
        placement = self.placement
        was, placement.flip_x, placement.flip_y = (placement.flip_x, placement.flip_y), x, y
        if self.active and was != (x, y):
            state = self.state()
            state.turn_at_once(placement.pose())
            state.flip = placement.flip_signs()
            self.active.group.catch_up(self.slot)

    def _send_placement(self) -> None:
        """Has the group move the copy to its placement over the next update, without waking it."""
        if self.active:
            self.placement.aim(self.active.group.state(self.slot))
            if self.slot in self.active.asleep:
                self.world.sleepers.note_move(self)

    # Following

    def follow(self, following: Following | None) -> None:
        """Jumps to an object and follows it from now on. With None, it stays where it is."""
        if following:
            self._jump_to(*self._place_of(following))
        self._following = following
        self.world.followers.pop(self, None)
        if self.active and following:
            self.world.followers[self] = None

    def update_following(self) -> None:
        """Moves to the followed object, or stops if it is killed. It runs at each update."""
        if self._following and self._following.is_killed():
            self.follow(None)
            self.stop()
        elif self._following:
            self._go_to_followed(self._following)

    def _go_to_followed(self, following: Following) -> None:
        if (heading := following.update()) is not None:
            self.turn_and_scale(heading, self.placement.scale)
        self.move_to(*self._place_of(following))

    def _place_of(self, following: Following) -> tuple[float, float]:
        x, y = following.place(self.placement.pose())
        return checked("x", x), checked("y", y)

    def _jump_to(self, x: float, y: float) -> None:
        """Teleports the copy. One that has only just started restarts there, prewarm and all."""
        step, emitting = self._opening or (None, False)
        is_there = (x, y) == (self.placement.x, self.placement.y)
        if not self.active or step != self.world.clock.steps or is_there:
            self.move_to(x, y, teleport=True)
            return
        copy = self.active.copies[self.slot]
        self.leave_group()
        self.world.groups.events.forget(copy)
        self._revivals, self._following = self._revivals - 1, None
        self.move_to(x, y)
        self.switch_on(copy, emitting)

    # Parameters, quality and the target

    def apply_factors(self, layers: Iterable[str] | None = None) -> None:
        """Sends the group the multipliers from parameters and quality, for some layers or all."""
        assert self.active
        bindings, quality = self.active.bindings, self.world.quality
        shares = quality_shares(self.tuning.whole, quality) if quality < 1 else None
        for name in bindings if layers is None else layers:
            found = bindings[name].factors(self.values)
            if shares:
                own, children = shares[name]
                found[factors.RATE] *= own
                found[factors.COUNT] *= own
                found[factors.CHILDREN] *= children
            self.active.group.set_factors(self.slot, name, found)

    @property
    def target(self) -> tuple[float, float] | None:
        """The game's target, or else the effect's own, as seen from where the copy began."""
        if self._target or not (own := self.key.effect.target):
            return self._target
        x, y, rotation, scale, mirror = self._first_pose if self.active else self.placement.pose()
        return offset_point(x, y, own.x * scale * mirror, own.y * scale, rotation)

    @target.setter
    def target(self, target: tuple[float, float] | None) -> None:
        if target != self._target:
            self._target = target
            if self.active:
                self._send_target()

    def _send_target(self) -> None:
        state, target = self.state(), self.target
        state.has_target, state.target = target is not None, target or (0, 0)
