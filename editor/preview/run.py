"""One run of an effect on the stage, from its start."""

import math

from ...engine import Effect, World
from ...engine.arrays import STEP, STEPS_PER_SECOND
from ..worker import Checkpoint
from .stage import Stage

_SLACK = 1e-4
"""In steps. A time this close to a whole step is that step."""
_PARTICLE_STEPS_AT_ONCE = 1_000_000
"""About 10 ms of the player's work, during which it needs no turn at Python's global lock."""


class Run:
    """Playing and seeking both go through `play_to`, so they cannot differ."""

    def __init__(self, effect: Effect, stage: Stage) -> None:
        self.effect, self.stage = effect, stage
        self.is_exact = True
        """Whether a new run would be the same: nothing was edited or dragged along the way."""
        self.world = World()
        # The prewarm is played as time before 0, so that it follows the path and can be canceled.
        self._steps: float = -math.floor(effect.prewarm * STEPS_PER_SECOND + 1e-6)
        self._anchor = stage.anchor
        place = stage.anchor + stage.offset(self.time)
        self.copy = self.world.play(_without_prewarm(effect), place.real, place.imag)

    @property
    def time(self) -> float:
        return self._steps / STEPS_PER_SECOND

    def leads_to(self, effect: Effect, stage: Stage, time: float) -> bool:
        """Whether playing on to that time gives what a new run would."""
        is_same = self.is_exact and self.effect is effect and self.stage == stage
        return is_same and self._steps <= _in_steps(time)

    def play_to(self, time: float, checkpoint: Checkpoint) -> None:
        """If it is canceled at a checkpoint, a later call goes on from there."""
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
            self.world.skip((self._steps - before) * STEP)

    def change(self, effect: Effect, stage: Stage) -> None:
        """Keeps the particles. The emitter glides to a new anchor, but jumps to a new path."""
        if effect is not self.effect:
            self.effect, self.is_exact = effect, False
            self.copy.replace(_without_prewarm(effect))
        if stage != self.stage:
            if stage.offset(self.time) != self.stage.offset(self.time):
                self._anchor = stage.anchor
                place = stage.anchor + stage.offset(self.time)
                self.copy.move_to(place.real, place.imag, teleport=True)
            self.stage, self.is_exact = stage, False


def _stride(effect: Effect) -> int:
    """How many steps the player may take between checkpoints."""
    room = sum(layer.max_particles for layer in effect.emitters)
    return min(_PARTICLE_STEPS_AT_ONCE // (room + 1) + 1, 2 * STEPS_PER_SECOND)


def _in_steps(time: float) -> float:
    steps = time * STEPS_PER_SECOND
    return round(steps) if abs(steps - round(steps)) < _SLACK else steps


def _without_prewarm(effect: Effect) -> Effect:
    return effect.changed(prewarm=0) if effect.prewarm else effect
