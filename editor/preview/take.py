"""One run of an effect from its start, which can be played forward a little at a time."""

import math
from time import thread_time

from ...engine import Effect, World
from ...engine.arrays import STEP, STEPS_PER_SECOND
from .stage import Stage

_SLACK = 1e-4
"""In steps. A time this close to a whole step is that step."""


class Take:
    """Playing and seeking both go through `run_to`, so they cannot differ."""

    def __init__(self, effect: Effect, stage: Stage) -> None:
        self.effect, self.stage = effect, stage
        self.is_exact = True
        """Whether a new take would be the same: nothing was edited or dragged along the way."""
        self.world = World()
        # Prewarming is time before 0, so that it can be done in slices like any other.
        self._steps: float = -math.floor(effect.prewarm * STEPS_PER_SECOND + 1e-6)
        self._start, self._spent = self.time, 0.0
        self._anchor = stage.anchor
        place = stage.anchor + stage.offset(self.time)
        self.copy = self.world.play(_cold(effect), place.real, place.imag)

    @property
    def time(self) -> float:
        return self._steps / STEPS_PER_SECOND

    @property
    def pace(self) -> float:
        """Seconds of work for each second played, or 0 while it is too soon to tell."""
        played = self.time - self._start
        return self._spent / played if played >= 0.5 else 0.0

    def run_to(self, time: float, budget: float = math.inf) -> bool:
        """Says whether it got there within `budget` seconds of work. It always makes a step."""
        began = thread_time()
        arrived = self._run(time * STEPS_PER_SECOND, began + budget)
        self._spent += thread_time() - began
        return arrived

    def _run(self, goal: float, deadline: float) -> bool:
        first = self._steps
        if abs(goal - round(goal)) < _SLACK:
            goal = round(goal)
        start, way = self._anchor, self.stage.anchor - self._anchor
        while self._steps < goal:
            if self._steps > first and thread_time() > deadline:
                return False
            # Never across a step's end, so that a path is sampled at the same instants each time.
            before, self._steps = self._steps, min(math.floor(self._steps) + 1, goal)
            if way or self.stage.has_path:
                arrived = self._steps == goal
                share = (self._steps - first) / (goal - first)
                self._anchor = self.stage.anchor if arrived else start + way * share
                place = self._anchor + self.stage.offset(self.time)
                self.copy.move_to(place.real, place.imag)
            self.world.skip((self._steps - before) * STEP)
        return True

    def replace(self, effect: Effect) -> None:
        self.effect = effect
        self.dress(effect)

    def dress(self, effect: Effect) -> None:
        """Gives the particles the look of an effect that they have not been run as."""
        self.is_exact = False
        self.copy.replace(_cold(effect))

    def restage(self, stage: Stage) -> None:
        """The emitter glides to a new anchor, but jumps to a new path."""
        self.is_exact = False
        old, self.stage = self.stage, stage
        if old.offset(self.time) != stage.offset(self.time):
            self._anchor = stage.anchor
            place = stage.anchor + stage.offset(self.time)
            self.copy.move_to(place.real, place.imag, teleport=True)


def _cold(effect: Effect) -> Effect:
    return effect.changed(prewarm=0) if effect.prewarm else effect
