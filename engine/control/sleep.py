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
    from .copy import Copy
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
        self._sleeps: dict[Copy, _Sleep] = {}
        self._copies: list[Copy] = []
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
            for copy in list(self._copies):
                self.wake(copy)

    def note_move(self, copy: Copy) -> None:
        """Moves a sleeping copy's box to where the copy now is."""
        place, _, box, _ = self._sleeps[copy]
        x, y = copy.x, copy.y
        self._boxes[:, place] = x + box.left, y + box.top, -x - box.right, -y - box.bottom
        self._needs_check = True

    def wake_those_in_view(self) -> None:
        if self._needs_check and self._copies and (view := self._view):
            limits = np.array([[view.right], [view.bottom], [-view.left], [-view.top]])
            gaps = (self._boxes[:, : len(self._copies)] - limits).max(axis=0)
            gap = float(gaps.min(initial=math.inf, where=gaps > 0))
            self._empty_area = Edges(
                view.left - gap, view.top - gap, view.right + gap, view.bottom + gap
            )
            for copy in [self._copies[place] for place in np.flatnonzero(gaps <= 0)]:
                self.wake(copy)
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

    def _try_to_sleep(self, active: ActiveGroup, copy: Copy, view: Edges, has_level: bool) -> None:
        x, y = copy.x, copy.y
        view = Edges(view.left - x, view.top - y, view.right - x, view.bottom - y)
        if overlap(Edges(0, 0, 0, 0), view) or copy.is_paused or not _is_looping(copy):
            return
        reach = self._reaches.of(copy, has_level)
        if reach is None or overlap(reach.box, view):
            return
        box = reach.box
        if now := active.draw_list.bounds(copy._slot, 0):
            box = union(box, Edges(now.left - x, now.top - y, now.right - x, now.bottom - y))
        if overlap(box, view):
            return
        active.group.set_asleep(copy._slot, True)
        active.asleep.add(copy._slot)
        if len(self._copies) == self._boxes.shape[1]:
            self._boxes = np.hstack([self._boxes, self._boxes])
        self._sleeps[copy] = _Sleep(len(self._copies), self._clock.steps, box, reach.settling)
        self._copies.append(copy)
        self.note_move(copy)

    def forget(self, copy: Copy) -> None:
        """Takes a copy off the list, if it is on it. The last takes its place."""
        if sleep := self._sleeps.pop(copy, None):
            last = self._copies.pop()
            if last is not copy:
                self._copies[sleep.place] = last
                self._boxes[:, sleep.place] = self._boxes[:, len(self._copies)]
                self._sleeps[last] = self._sleeps[last]._replace(place=sleep.place)

    def wake(self, copy: Copy) -> None:
        """Wakes a copy, and brings it up to the present."""
        sleep, active = self._sleeps[copy], copy._active
        assert active
        self.forget(copy)
        active.asleep.discard(copy._slot)
        active.group.set_asleep(copy._slot, False)
        _catch_up(copy, self._clock.steps - sleep.since, sleep.settling)


def _is_looping(copy: Copy) -> bool:
    """Whether it would go on emitting for ever, with no layer that is about to end."""
    assert copy._active
    state, effect = copy._state(), copy._key.effect
    is_cycling = state.emitting or state.held
    running = copy._triggers().running_layers() if copy._active.has_triggers else []
    return (is_cycling or bool(running)) and all(repeats(layer, effect) for layer in running)


def _catch_up(copy: Copy, steps: int, settling: float) -> None:
    """Makes up for the steps that a copy slept through.

    Only the last `settling` seconds leave particles that show, so the time before those is jumped
    over.
    """
    assert copy._active
    group, slot, speed = copy._active.group, copy._slot, max(copy.speed, 1e-6)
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
        _jump(copy, (steps - played) * copy.speed, cycle)
        steps = played
    if steps:
        group.skip(slot, steps)


def _jump(copy: Copy, steps: float, cycle: float) -> None:
    """Sets the copy's clocks forward, and leaves its particles as they are."""
    assert copy._active
    group, slot = copy._active.group, copy._slot
    state = group.state(slot)
    cycles, state.phase = divmod(state.phase + steps, cycle)
    state.clock, state.cycle = state.clock + steps, state.cycle + int(cycles)
    for layer in copy._triggers().running_layers():
        counts = group.counts(slot, layer.name)
        cycles, phase = divmod(counts[PHASE] + steps, cycle)
        group.set_counts(slot, layer.name, {PHASE: phase, CYCLE: counts[CYCLE] + cycles})
    group.catch_up(slot)
