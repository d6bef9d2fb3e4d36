"""One run of an effect on the stage, from its start."""

import math
from collections import deque
from typing import NamedTuple

from ...engine import Effect, Event, World
from ...engine.arrays import STEP, STEPS_PER_SECOND
from ...engine.effects.triggers import event_sources
from .. import timing
from ..rehearsal import Rehearsal
from ..worker import Checkpoint
from .stage import Stage

_STEP_TOLERANCE = 1e-4
"""In steps. A time this close to a whole step is that step."""
_PARTICLE_STEPS_AT_ONCE = 1_000_000
"""The work in one call of the player: about 10 ms. Many short calls would each wait for the GIL."""
_FLASH_SECONDS = 0.5
_MOST_FLASHES = 24


class Flash(NamedTuple):
    """A recent event, which the canvas marks for a moment."""

    name: str
    is_marker: bool
    place: complex
    age: float
    """From 0 when it happens to 1 when it is no longer shown."""


class Run:
    """One copy of the effect in a world of its own.

    Playing and seeking both go through `play_to`, so they give the same particles.
    """

    def __init__(self, effect: Effect, stage: Stage) -> None:
        self.effect, self.stage = effect, stage
        self.is_exact = True
        """Whether a new run would be the same: nothing was edited or dragged along the way."""
        self.world = World()
        self.world.level = stage.level()
        self._rehearsal = Rehearsal(self.world)
        self._events: deque[Event] = deque(maxlen=_MOST_FLASHES)
        # The prewarm is played as time before 0, so that it follows the path and can be canceled.
        self._steps: float = -math.floor(effect.prewarm * STEPS_PER_SECOND + 1e-6)
        self._anchor = stage.anchor
        place = stage.anchor + stage.offset(self.time)
        self.copy = self.world.play(
            _without_prewarm(effect),
            place.real,
            place.imag,
            parameters=stage.values,
            target=self._target(),
        )
        self._rehearsal.start(self.copy, (*effect.rehearsal, *stage.presses), -self.time)

    @property
    def time(self) -> float:
        return self._steps / STEPS_PER_SECOND

    @property
    def is_over(self) -> bool:
        """Whether no particle is left, and none will be born unless the user fires a trigger."""
        if self.copy.count or self._rehearsal.has_cues:
            return False
        if not self.copy.is_emitting:
            return True
        staged = self.stage.with_presses(self.effect)
        return bool(staged.rehearsal) and self.time > timing.emission_end(staged) + STEP

    def flashes(self) -> list[Flash]:
        flashes = []
        for event in self._events:
            age = max(self.world.time - event.time, 0) / _FLASH_SECONDS
            if age < 1:
                flashes.append(Flash(event.name, not event.emitter, complex(event.x, event.y), age))
        return flashes

    def leads_to(self, effect: Effect, stage: Stage, time: float) -> bool:
        """Whether playing on to that time gives what a new run would."""
        is_same = self.is_exact and self.effect is effect and self.stage == stage
        return is_same and self._steps <= _in_steps(time)

    def play_to(self, time: float, checkpoint: Checkpoint) -> None:
        """Simulates up to that time. If it is canceled, a later call continues from there."""
        first, goal = self._steps, _in_steps(time)
        start, drag = self._anchor, self.stage.anchor - self._anchor
        is_moving = bool(drag) or self.stage.has_path
        # A path is sampled at each step's end, so that every run finds the same one.
        stride = 1 if is_moving or self.copy.engine == "python" else _stride(self.effect)
        while self._steps < goal:
            checkpoint()
            before, self._steps = self._steps, min(math.floor(self._steps) + stride, goal)
            if is_moving:
                share = (self._steps - first) / (goal - first)
                self._anchor = self.stage.anchor if share == 1 else start + drag * share
                place = self._anchor + self.stage.offset(self.time)
                self.copy.move_to(place.real, place.imag)
            events = self._rehearsal.skip((self._steps - before) * STEP)
            if events:  # a prewarm gives none
                origin = self.world.time - self.time - STEP / 100
                self._events += (event for event in events if event.time >= origin)

    def change(self, effect: Effect, stage: Stage) -> None:
        """Applies an edit or a new stage, and keeps the living particles.

        The emitter glides to a new anchor, but jumps to a new path.
        """
        if effect is self.effect and stage == self.stage:
            return
        before = self.stage
        if effect is not self.effect:
            self.effect, self.is_exact = effect, False
            self.copy.replace(_without_prewarm(effect))
        if stage != self.stage:
            offset = before.offset(self.time)
            self._steps -= round((stage.dropped - before.dropped) * STEPS_PER_SECOND)
            if abs(stage.offset(self.time) - offset) > 1e-6:
                self._anchor = stage.anchor
                place = stage.anchor + stage.offset(self.time)
                self.copy.move_to(place.real, place.imag, teleport=True)
            self.stage, self.is_exact = stage, False
            if stage.level() != before.level():
                self.world.level = stage.level()
        for parameter in effect.parameters:
            self.copy.set(parameter.name, stage.values.get(parameter.name, parameter.default))
        self.copy.target = self._target()
        self._rehearsal.revise(self.copy, (*effect.rehearsal, *stage.presses), -self.time)

    def _target(self) -> tuple[float, float] | None:
        """The target's position: relative to the anchor, like its handle, and not to the path."""
        target, anchor = self.effect.target, self.stage.anchor
        return target and (anchor.real + target.x, anchor.imag + target.y)


def _stride(effect: Effect) -> int:
    """How many steps the player may take between checkpoints."""
    room = sum(layer.max_particles for layer in effect.emitters)
    # An update with many events reports only the earliest, but the canvas shows the latest.
    most = 4 if event_sources(effect) else 2 * STEPS_PER_SECOND
    return min(_PARTICLE_STEPS_AT_ONCE // (room + 1) + 1, most)


def _in_steps(time: float) -> float:
    steps = time * STEPS_PER_SECOND
    return round(steps) if abs(steps - round(steps)) < _STEP_TOLERANCE else steps


def _without_prewarm(effect: Effect) -> Effect:
    return effect.changed(prewarm=0) if effect.prewarm else effect
