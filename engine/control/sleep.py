"""Puts looping copies to sleep while they are out of view, and wakes them as if they had played."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..arrays import STEPS_PER_SECOND
from ..counters import Burst
from ..drawing.draw_list import Edges
from ..effects.births import cycle_steps
from ..effects.triggers import repeats
from ..particles.state import CYCLE, PHASE
from .clock import StepClock
from .groups import ActiveGroup, Groups
from .reach import Reaches, overlap, union

if TYPE_CHECKING:
    from .member import Member
    from .world import World

_STEPS_BETWEEN_CHECKS = 15
_MOST_STEPS_TO_WAKE = 3600


class _Sleep(NamedTuple):
    place: int
    """Its column in the array of boxes."""
    since: int
    """The world's step when it fell asleep."""
    box: Edges
    """All that it could cover, measured from its place."""
    settling: float
    """The seconds in which all its particles are replaced."""


class Sleepers:
    """A world's sleeping copies, with the box that each could cover.

    The boxes are in one array, so that thousands cost one comparison with the view.
    """

    def __init__(self, groups: Groups, clock: StepClock, new_world: Callable[[], World]) -> None:
        self._groups = groups
        self._clock = clock
        self._reaches = Reaches(new_world)
        self._view: Edges | None = None
        self._sleeps: dict[Member, _Sleep] = {}
        self._members: list[Member] = []
        self._boxes = np.empty((4, 16))
        """Left, top, and the negated right and bottom, so that one subtraction tests all four."""
        self._needs_check = False
        self._empty_area = Edges(0, 0, 0, 0)
        """No sleeper reaches into this, so a view that moves within it needs no check."""
        self._next_check = 0

    def set_view(self, view: Edges | None) -> None:
        """Notes the camera's view. With none, every copy wakes."""
        if view and view != self._view:
            left, top, right, bottom = self._empty_area
            is_clear = (
                left < view.left <= view.right < right and top < view.top <= view.bottom < bottom
            )
            self._needs_check |= not is_clear
        self._view = view
        if not view:
            for member in list(self._members):
                self.wake(member)

    def note_move(self, member: Member) -> None:
        """Moves a sleeping copy's box to where the copy now is."""
        place, _, box, _ = self._sleeps[member]
        x, y = member.placement.x, member.placement.y
        self._boxes[:, place] = x + box.left, y + box.top, -x - box.right, -y - box.bottom
        self._needs_check = True

    def wake_those_in_view(self) -> None:
        if self._needs_check and self._members and (view := self._view):
            limits = np.array([[view.right], [view.bottom], [-view.left], [-view.top]])
            gaps = (self._boxes[:, : len(self._members)] - limits).max(axis=0)
            gap = float(gaps.min(initial=math.inf, where=gaps > 0))
            self._empty_area = Edges(
                view.left - gap, view.top - gap, view.right + gap, view.bottom + gap
            )
            for member in [self._members[place] for place in np.flatnonzero(gaps <= 0)]:
                self.wake(member)
        self._needs_check = False

    def put_to_sleep(self, has_level: bool) -> None:
        """Puts to sleep the looping copies that cannot reach the view. It checks 4 times a second.

        An effect with events never sleeps, so that the game misses none.
        """
        if self._clock.steps < self._next_check or not self._view:
            return
        self._next_check = self._clock.steps + _STEPS_BETWEEN_CHECKS
        for active in self._groups:
            if active.key.effect.loop and not active.has_events:
                for slot in active.members.keys() - active.asleep:
                    self._try_to_sleep(active, active.members[slot], self._view, has_level)

    def _try_to_sleep(
        self, active: ActiveGroup, member: Member, view: Edges, has_level: bool
    ) -> None:
        x, y = member.placement.x, member.placement.y
        view = Edges(view.left - x, view.top - y, view.right - x, view.bottom - y)
        if overlap(Edges(0, 0, 0, 0), view) or member.is_paused or not _is_looping(member):
            return
        reach = self._reaches.of(member, has_level)
        if reach is None or overlap(reach.box, view):
            return
        box = reach.box
        if now := active.draw_list.bounds(member.slot, 0):
            box = union(box, Edges(now.left - x, now.top - y, now.right - x, now.bottom - y))
        if overlap(box, view):
            return
        active.group.set_asleep(member.slot, True)
        active.asleep.add(member.slot)
        if len(self._members) == self._boxes.shape[1]:
            self._boxes = np.hstack([self._boxes, self._boxes])
        self._sleeps[member] = _Sleep(len(self._members), self._clock.steps, box, reach.settling)
        self._members.append(member)
        self.note_move(member)

    def forget(self, member: Member) -> None:
        """Takes a copy off the list, if it is on it. The last takes its place."""
        if sleep := self._sleeps.pop(member, None):
            last = self._members.pop()
            if last is not member:
                self._members[sleep.place] = last
                self._boxes[:, sleep.place] = self._boxes[:, len(self._members)]
                self._sleeps[last] = self._sleeps[last]._replace(place=sleep.place)

    def wake(self, member: Member) -> None:
        """Wakes a copy, and brings it up to the present."""
        sleep, active = self._sleeps[member], member.active
        assert active
        self.forget(member)
        active.asleep.discard(member.slot)
        active.group.set_asleep(member.slot, False)
        _catch_up(member, self._clock.steps - sleep.since, sleep.settling)


def _is_looping(member: Member) -> bool:
    """Whether it would go on emitting for ever, with no layer that is about to end."""
    assert member.active
    state, effect = member.state(), member.key.effect
    is_cycling = state.emitting or state.held
    running = member.triggers().running_layers() if member.active.has_triggers else []
    return (is_cycling or bool(running)) and all(repeats(layer, effect) for layer in running)


def _catch_up(member: Member, steps: int, settling: float) -> None:
    """Makes up for the steps that a copy slept through.

    Only the last `settling` seconds leave particles that show, so the time before those is jumped
    over.
    """
    assert member.active
    group, slot, speed = member.active.group, member.slot, max(member.placement.speed, 1e-6)
    played = min(math.ceil(settling * STEPS_PER_SECOND / speed) + 1, _MOST_STEPS_TO_WAKE)
    if steps > played:
        state, cycle = group.state(slot), cycle_steps(group.effect)
        state.place(tuple(state.end))
        group.catch_up(slot)
        counters = (counter for layer in group.effect.emitters for counter in layer.counters)
        if not state.cycle and any(isinstance(each, Burst) and each.once for each in counters):
            # What is born only in the first cycle may live for ever.
            rest = min(math.ceil(cycle / speed), steps - played, _MOST_STEPS_TO_WAKE)
            group.skip(slot, rest)
            steps -= rest
        _jump(member, (steps - played) * member.placement.speed, cycle)
        steps = played
    if steps:
        group.skip(slot, steps)


def _jump(member: Member, steps: float, cycle: float) -> None:
    """Sets the copy's clocks forward, and leaves its particles as they are."""
    assert member.active
    group, slot = member.active.group, member.slot
    state = group.state(slot)
    cycles, state.phase = divmod(state.phase + steps, cycle)
    state.clock, state.cycle = state.clock + steps, state.cycle + int(cycles)
    for layer in member.triggers().running_layers():
        counts = group.counts(slot, layer.name)
        cycles, phase = divmod(counts[PHASE] + steps, cycle)
        group.set_counts(slot, layer.name, {PHASE: phase, CYCLE: counts[CYCLE] + cycles})
    group.catch_up(slot)
