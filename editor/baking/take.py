"""Which instants of an effect are baked, and the draw list at each."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from ...engine import Batch, Effect, EffectError, Ribbons, World, limits
from ...engine.arrays import STEP, STEPS_PER_SECOND
from ...engine.model.bake import MOST_FRAMES, Bake
from ..timing import longest_life
from .loops import is_steady, make_periodic, warm_up_periods
from .progress import Progress

DrawList: TypeAlias = list[Batch | Ribbons]

_STEADY_SECONDS = (1.0, 3.0)
"""An effect with no marked cycle can be cut anywhere: shorter shows, and longer wastes memory."""
_STRIDE = 0.25
"""Seconds simulated between chances to cancel."""


@dataclass(frozen=True)
class Take:
    """Its times are the world's, which the copy lives at `speed`."""

    effect: Effect
    frames: int
    start: float
    interval: float
    speed: float = 1.0
    period: float | None = None
    notes: tuple[str, ...] = ()

    def draw_lists(self, count: int, stage: str, progress: Progress) -> Iterator[DrawList]:
        world = World(period=self.period)
        world.play(self.effect, speed=self.speed)
        strides, rest = divmod(self.start, _STRIDE)
        for stride in range(int(strides)):
            progress("Warming up", stride / strides)
            world.skip(_STRIDE)
        for frame in range(count):
            progress(stage, frame / count)
            world.skip(self.interval if frame else rest)
            yield world.batches(exact=True)


def plan_take(
    effect: Effect, settings: Bake, progress: Progress, check: Callable[[int], None]
) -> Take:
    """`check` is told now and then how many frames there are so far, and may refuse them."""
    notes = []
    frames = settings.frames
    if frames is None:
        most = min(MOST_FRAMES, math.floor(limits.SKIP_SECONDS * settings.fps))
        wanted = _natural_frames(effect, settings, most, progress, check)
        frames = min(max(wanted, 1), most)
        if wanted > most:
            notes.append(f"only the first {most} frames were baked, which is the most allowed")
    period = frames / settings.fps
    if period > limits.SKIP_SECONDS:
        length = f"{frames} frames at {settings.fps:g} fps last {period:g} s"
        raise EffectError(f"{length}: the most is {limits.SKIP_SECONDS} s", ("frames",))
    if not settings.loop:
        return Take(effect, frames, settings.start, 1 / settings.fps, notes=tuple(notes))

    periodic, changes = make_periodic(effect, period)
    # Each period must be cut into the same steps, so they are shortened until a whole number fit.
    steps = math.ceil(period * STEPS_PER_SECOND - 1e-6)
    speed = round(period * STEPS_PER_SECOND / steps, 14)
    if speed != 1:
        changes.append(f"the loop was simulated in {steps} steps of 1/{steps / period:.4g} s")
    start = warm_up_periods(periodic, period) * steps * STEP + settings.start / speed
    return Take(periodic, frames, start, steps * STEP / frames, speed, period, (*notes, *changes))


def _natural_frames(
    effect: Effect, settings: Bake, most: int, progress: Progress, check: Callable[[int], None]
) -> int:
    if is_steady(effect):
        shortest, longest = _STEADY_SECONDS
        return round(min(max(effect.duration, shortest), longest) * settings.fps)
    if effect.loop:
        return round(effect.duration * settings.fps)
    # Particles with no lifetime may never go, so they are not waited for.
    latest = effect.duration + longest_life(effect, endless=0, only_enabled=True)
    skipped = 0 if settings.loop else settings.start
    bound = min(math.ceil((latest - skipped) * settings.fps), most + 1)
    take = Take(effect, bound, skipped, 1 / settings.fps)
    frames = 0
    for index, batches in enumerate(take.draw_lists(bound, "Measuring", progress)):
        if any(batch.color[..., 3].any() for batch in batches):
            frames = index + 1
            if frames.bit_count() == 1:
                check(frames)
    return frames
