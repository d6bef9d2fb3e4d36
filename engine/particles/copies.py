"""The states of a group's playing copies, as arrays with an entry per slot."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import STEPS_PER_SECOND, Amount, Array
from .state import CopyState

SLACK = 1e-6
"""In steps. Times that differ by less are the same instant."""
BEFORE_START = -1.0
"""A phase before a cycle's first instant, so that a span from it includes time 0."""
_UNUSED = np.frombuffer(bytes(CopyState.at((0, 0, 0, 1, 1))), np.dtype(CopyState))


@dataclass(slots=True)
class CycleSpan:
    """The part of a step that lies within one cycle, for each copy.

    Times are phases: steps since the cycle began. A step in which a cycle ends has two spans or
    more.
    """

    emitting: Array
    start: Array
    """Exclusive, so a cycle that is only beginning starts at `BEFORE_START`."""
    end: Array
    """Where the step ends, even if the cycle ends first."""
    cycle: Array
    earliest: float
    latest: float
    """The least start and the greatest end of any emitting copy."""


class _Field:
    """A field of every `CopyState`, as one array with the slots along its last axis."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, copies: "Copies", owner: type | None = None) -> Array:
        return copies.states[self._name].T

    def __set__(self, copies: "Copies", value: Amount) -> None:
        self.__get__(copies)[...] = value


class Copies:
    """Every copy's `CopyState` in one array. Each field reads as an array, with an entry a slot."""

    before, pose, start, end = _Field(), _Field(), _Field(), _Field()
    velocity, has_velocity = _Field(), _Field()
    target, has_target = _Field(), _Field()
    speed, clock, last_steps = _Field(), _Field(), _Field()
    phase, cycle = _Field(), _Field()
    seed, home, flip = _Field(), _Field(), _Field()
    emitting, held, paused, waiting = _Field(), _Field(), _Field(), _Field()

    def __init__(self, cycle_steps: float, loop: bool, period: float | None) -> None:
        self.cycle_steps = cycle_steps
        self.loop = loop
        self.period = period
        """Seconds after which births and noise repeat exactly, for a baked loop."""
        self.states: Array = _UNUSED.copy()
        self.used = np.zeros(1, bool)
        self.steps: Amount = 0.0
        """How many steps' worth of time each running copy lives in the present step."""
        self.moving = False
        """Whether any copy is on its way somewhere, or has only just arrived."""

    def __len__(self) -> int:
        return len(self.states)

    def __getitem__(self, slot: int) -> CopyState:
        """One copy's state, as a view into the array. It is valid until `add` grows that."""
        return CopyState.from_buffer(self.states.view(np.uint8).data, slot * self.states.itemsize)

    def add(self, state: CopyState) -> int:
        """Stores a state in the first free slot, and returns the slot."""
        if self.used.all():
            self.states = np.resize(self.states, 2 * len(self))
            self.states[len(self.used) :] = _UNUSED
            self.used = np.pad(self.used, (0, len(self.used)))
            self.steps = 0.0
        slot = int(self.used.argmin())
        self.states[slot] = np.frombuffer(bytes(state), _UNUSED.dtype)[0]
        self.used[slot] = True
        return slot

    def remove(self, slots: list[int]) -> None:
        self.states[slots], self.used[slots] = _UNUSED, False

    def chosen(self, slots: list[int]) -> Array:
        """A flag for each slot: whether it is one of these."""
        flags = np.zeros(len(self), bool)
        flags[slots] = True
        return flags

    def note_moving(self) -> None:
        """Updates `moving`."""
        end = self.end
        self.moving = any((each != end).any() for each in (self.before, self.pose, self.start))

    def glide(self, running: Array, progress: float) -> None:
        """Moves the running copies `progress` of the way to where the game last put them."""
        self.note_moving()
        if self.moving:
            np.copyto(self.before, self.pose, where=running)
            reached = self.end + (self.start - self.end) * (1 - progress)
            np.copyto(self.pose, reached, where=running)

    def begin_step(self, running: Array, fraction: float) -> None:
        """Sets `steps` and advances each running copy's clock, for `fraction` of a step."""
        steps = self.speed * fraction * running
        lived = steps[running]
        # One number when all agree, so that large pools need no column of times.
        self.steps = lived[0].item() if (lived == lived[0]).all() else steps
        self.clock += steps
        self.last_steps[running] = lived

    def run_cycles(self, running: Array) -> Iterator[CycleSpan]:
        """Advances each copy's phase by the step, and yields a span for each cycle touched."""

        def go_on(ended: Array) -> Array:
            if not self.loop:
                self.emitting &= ~ended
            return ended & (self.emitting | self.held)

        emitting = self.emitting | self.held
        return self.run_clock(self.phase, self.cycle, running, emitting, go_on)

    def run_clock(
        self,
        phase: Array,
        cycle: Array,
        running: Array,
        emitting: Array,
        go_on: Callable[[Array], Array],
    ) -> Iterator[CycleSpan]:
        """Like `run_cycles`, for any phase and cycle count, such as a triggered layer's.

        `go_on` is given flags for the copies whose cycle ends, and returns flags for those that
        loop.
        """
        start, emitting = phase.copy(), emitting & running
        phase += self.steps * running
        while emitting.any():
            earliest, latest = start[emitting].min().item(), phase[emitting].max().item()
            yield CycleSpan(emitting, start, phase, cycle, earliest, latest)
            if latest < self.cycle_steps - SLACK:
                return
            emitting = go_on(emitting & (phase >= self.cycle_steps - SLACK))
            phase[emitting] = np.maximum(phase[emitting] - self.cycle_steps, 0)
            cycle += emitting
            start = np.full(len(self), BEFORE_START)

    def opening(self, slots: list[int], cycle: Array) -> CycleSpan:
        """A span of no length, at the instant that these copies start a cycle."""
        zero = np.zeros(len(self))
        return CycleSpan(self.chosen(slots), zero + BEFORE_START, zero, cycle, BEFORE_START, 0.0)


def whole_turns(per_second: float, period: float | None) -> float:
    """The nearest frequency that repeats exactly in a loop of this period, if there is one."""
    return max(round(per_second * period), 1) / period if period and per_second else per_second


def cycles_to_repeat(cycle: float, period: float | None) -> int:
    """How many cycles of this many steps pass before a baked loop's random numbers repeat.

    With no period they never do, and this is 0.
    """
    return max(round(period * STEPS_PER_SECOND / cycle), 1) if period else 0
