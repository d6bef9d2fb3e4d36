"""Plays effects with their cues, as the preview, thumbnails, `render` and `bake` all do."""

from collections.abc import Iterable

from ..engine import Copy, Event, World
from ..engine.arrays import STEP, STEPS_PER_SECOND
from ..engine.model.directing import STOP, Cue

_SLACK = 1e-4
"""In steps. A time this close to a whole step is that step."""


class Rehearsal:
    """Advances a world, and fires each cue between the two steps nearest to its time.

    The result is therefore the same however the time is divided among calls to `skip`.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        self._due: list[tuple[int, Copy, str]] = []

    def start(self, copy: Copy, cues: Iterable[Cue] | None = None, origin: float = 0) -> Copy:
        """Schedules a new copy's cues, by default its effect's own, from `origin` seconds ahead."""
        self._schedule(copy, copy.effect.rehearsal if cues is None else cues, origin)
        self._fire_until(self._now)
        return copy

    def revise(self, copy: Copy, cues: Iterable[Cue], origin: float) -> None:
        """Replaces a copy's cues. `origin` is negative, and cues that are past do not fire."""
        self._schedule(copy, cues, origin)
        self._due = [due for due in self._due if due[0] > self._now + _SLACK]

    @property
    def has_cues(self) -> bool:
        """Whether any have yet to fire."""
        return bool(self._due)

    def skip(self, seconds: float) -> list[Event]:
        """Like `World.skip`. Returns all the events of that time."""
        began = self._now
        events = self._fire_until(began + seconds * STEPS_PER_SECOND)
        self.world.skip(max(seconds - (self._now - began) * STEP, 0))
        return events + self.world.events

    @property
    def _now(self) -> float:
        return self.world.time * STEPS_PER_SECOND

    def _schedule(self, copy: Copy, cues: Iterable[Cue], origin: float) -> None:
        first = round(self._now + origin * STEPS_PER_SECOND)
        self._due = [due for due in self._due if due[1] is not copy] + [
            (first + round(cue.time * STEPS_PER_SECOND / copy.speed), copy, cue.trigger)
            for cue in sorted(cues, key=lambda cue: cue.time)
        ]
        self._due.sort(key=lambda due: due[0])

    def _fire_until(self, goal: float) -> list[Event]:
        events: list[Event] = []
        while self._due and self._due[0][0] <= goal + _SLACK:
            step, copy, trigger = self._due.pop(0)
            if step > self._now + _SLACK:
                self.world.skip((step - self._now) * STEP)
                events += self.world.events
            if trigger in (STOP, *copy.effect.triggers):  # an edit may have removed it
                copy.trigger(trigger)
        return events
