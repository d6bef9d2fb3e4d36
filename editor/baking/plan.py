"""Plays an effect for a bake, and gives the draw list at each frame."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from ...engine import Batch, Copy, Effect, Emitter, Ribbons, World
from ...engine.arrays import STEP, STEPS_PER_SECOND
from ...engine.model.directing import Cue
from ..rehearsal import Rehearsal
from .motion import MotionPath, seen_from
from .progress import Progress

DrawList: TypeAlias = list[Batch | Ribbons]

_STRIDE = 0.25
"""Seconds simulated between chances to cancel."""
_SEEDS = 2**32


@dataclass(frozen=True)
class BakePlan:
    """Which instants of an effect are baked.

    `start` and `interval` are in the world's seconds, and the effect plays at `speed` times that.
    """

    effect: Effect
    frames: int
    """The number of frames for each seed."""
    start: float
    interval: float
    speed: float = 1.0
    period: float | None = None
    notes: tuple[str, ...] = ()
    replay_every: float = math.inf
    """The seconds between new copies, when looping an effect that its rehearsal ends."""
    motion: MotionPath = MotionPath()  # noqa: RUF009 (it cannot change)
    seeds: int = 1
    layers: frozenset[str] | None = None
    """The names of the layers to draw, or `None` for all. The others are still simulated."""
    skipped: int = 0
    """Frames that are played before the first that is kept."""
    loop: range | None = None
    """The frames that repeat. Any before them are an intro, and any after them an outro."""
    ending: tuple[Cue, ...] = ()
    """Cues that fire after the effect's own, to start the outro."""

    @property
    def total(self) -> int:
        return self.frames * self.seeds

    def draws(self, layer: Emitter) -> bool:
        return self.layers is None or layer.name in self.layers

    def draw_lists(
        self, count: int, stage: str, progress: Progress
    ) -> Iterator[tuple[int, int, DrawList]]:
        """Simulates `count` frames for each seed, and yields (seed, frame, draw list) for each."""
        for seed in range(self.seeds):
            play = _PlanRun(self, (self.effect.seed + seed) % _SEEDS)
            strides, rest = divmod(self.start + play.prewarm, _STRIDE)
            for stride in range(int(strides)):
                progress("Warming up", stride / strides)
                play.skip(_STRIDE)
            play.skip(rest)
            for frame in range(-self.skipped, count):
                progress(stage, (seed + max(frame, 0) / count) / self.seeds)
                if frame > -self.skipped:
                    play.skip(self.interval)
                if frame >= 0:
                    yield seed, frame, play.batches()


def shows_anything(batches: DrawList) -> bool:
    return any(batch.color[..., 3].any() for batch in batches)


class _PlanRun:
    """Simulates a plan with one seed, moving the effect along its path."""

    def __init__(self, plan: BakePlan, seed: int) -> None:
        self._plan, self._seed = plan, seed
        self._world = World(period=plan.period)
        self._rehearsal = Rehearsal(self._world)
        self._is_moving = plan.motion.kind != "still"
        self._effect, self.prewarm = plan.effect, 0.0
        if self._is_moving and plan.effect.prewarm:
            # As in the preview, it is played as time before 0, so that it follows the path.
            self.prewarm = math.floor(plan.effect.prewarm * STEPS_PER_SECOND + 1e-6) * STEP
            self._effect = plan.effect.changed(prewarm=0)
        self._next_start = plan.replay_every
        self._start_copy()

    def skip(self, seconds: float) -> None:
        while (wait := max(self._next_start - self._world.time, 0)) <= seconds + 1e-7:
            self._advance(wait)
            self._start_copy()
            seconds = max(seconds - wait, 0)
            self._next_start += self._plan.replay_every
        self._advance(seconds)

    def batches(self) -> DrawList:
        layers, origin = self._plan.layers, self._plan.motion.origin(self._path_time())
        shown = self._world.batches(exact=True)
        shown = [batch for batch in shown if layers is None or batch.emitter in layers]
        return [seen_from(batch, origin) for batch in shown] if origin else shown

    def _start_copy(self) -> None:
        plan, place = self._plan, self._plan.motion.place(self._path_time())
        copy = self._world.play(
            self._effect,
            place.real,
            place.imag,
            speed=plan.speed,
            seed=self._seed,
            target=self._target(self._path_time()),
        )
        self._rehearsal.start(copy, (*plan.effect.rehearsal, *plan.ending), self.prewarm)

    def _advance(self, seconds: float) -> None:
        if not self._is_moving:
            self._rehearsal.skip(seconds)
            return
        # The path is sampled at each step's end, so that the frame rate does not change it.
        goal = self._world.time + seconds
        while (left := goal - self._world.time) > 1e-7:
            step_end = (math.floor(self._world.time * STEPS_PER_SECOND + 1e-6) + 1) * STEP
            stride = min(step_end - self._world.time, left)
            for copy in self._world.copies:
                self._move(copy, self._path_time(stride))
            self._rehearsal.skip(stride)

    def _move(self, copy: Copy, time: float) -> None:
        place = self._plan.motion.place(time)
        copy.move_to(place.real, place.imag)
        copy.target = self._target(time)

    def _target(self, time: float) -> tuple[float, float] | None:
        """The target's world position, which keeps its place in the frame as the effect moves."""
        target, origin = self._effect.target, self._plan.motion.origin(time)
        if target is None or not self._is_moving:
            return None
        return origin.real + target.x, origin.imag + target.y

    def _path_time(self, ahead: float = 0) -> float:
        return (self._world.time + ahead) * self._plan.speed - self.prewarm
