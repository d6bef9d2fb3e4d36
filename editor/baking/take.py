"""Which instants of an effect are baked, and the draw list at each."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from ...engine import Batch, Effect, EffectError, Ribbons, World, limits
from ...engine.arrays import STEP, STEPS_PER_SECOND
from ...engine.model.bake import MOST_FRAMES, Bake
from .. import timing
from ..rehearsal import Rehearsal
from .loops import is_steady, make_periodic, warm_up_periods
from .progress import Progress

DrawList: TypeAlias = list[Batch | Ribbons]

_STEADY_SECONDS = (1.0, 3.0)
"""An effect with no marked cycle can be cut anywhere: shorter shows, and longer wastes memory."""
_STRIDE = 0.25
"""Seconds simulated between chances to cancel."""
_MOST_OVERLAPPING = 32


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
    replay_every: float = math.inf
    """How often another copy starts, for a loop of a rehearsal that ends."""

    def draw_lists(self, count: int, stage: str, progress: Progress) -> Iterator[DrawList]:
        rehearsal = Rehearsal(world := World(period=self.period))
        due = self.replay_every

        def play() -> None:
            rehearsal.start(world.play(self.effect, speed=self.speed, seed=self.effect.seed))

        def skip(seconds: float) -> None:
            nonlocal due
            while (wait := max(due - world.time, 0)) <= seconds + 1e-7:
                rehearsal.skip(wait)
                play()
                seconds, due = max(seconds - wait, 0), due + self.replay_every
            rehearsal.skip(seconds)

        play()
        strides, rest = divmod(self.start, _STRIDE)
        for stride in range(int(strides)):
            progress("Warming up", stride / strides)
            skip(_STRIDE)
        for frame in range(count):
            progress(stage, frame / count)
            skip(self.interval if frame else rest)
            yield world.batches(exact=True)


def plan_take(
    effect: Effect, settings: Bake, progress: Progress, check: Callable[[int], None]
) -> Take:
    """`check` is told now and then how many frames there are so far, and may refuse them."""
    effect, notes = _without_idle_layers(effect), []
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

    # Each period must be cut into the same steps, so they are shortened until a whole number fit.
    steps = math.ceil(period * STEPS_PER_SECOND - 1e-6)
    speed = round(period * STEPS_PER_SECOND / steps, 14)
    lap, is_replayed = steps * STEP, bool(effect.rehearsal) and not timing.goes_on(effect)
    if is_replayed:
        warm_up = _overlapping_plays(effect, period)
        notes.append(f"the rehearsal ends the effect, so it was started again every {period:.4g} s")
    else:
        effect, changes = make_periodic(effect, period)
        warm_up = warm_up_periods(effect, period)
        notes += changes
    if speed != 1:
        notes.append(f"the loop was simulated in {steps} steps of 1/{steps / period:.4g} s")
    take = Take(effect, frames, warm_up * lap + settings.start / speed, lap / frames, speed)
    take = replace(take, replay_every=lap) if is_replayed else replace(take, period=period)
    return replace(take, notes=tuple(notes))


def _without_idle_layers(effect: Effect) -> Effect:
    """Layers that wait for a trigger with no cue must not decide the length, or be retimed."""
    layers = tuple(
        layer if timing.periods(effect, layer) else layer.changed(enabled=False)
        for layer in effect.emitters
    )
    return effect if layers == effect.emitters else effect.changed(emitters=layers)


def _last_death(effect: Effect) -> float:
    """At the latest. Particles with no lifetime may never go, so they are not waited for."""
    emitting = max(effect.duration, timing.emission_end(effect), timing.last_cue(effect))
    return emitting + timing.longest_life(effect, endless=0, only_enabled=True)


def _overlapping_plays(effect: Effect, period: float) -> int:
    plays = math.ceil((length := _last_death(effect)) / period)
    if plays > _MOST_OVERLAPPING:
        reason = f"a loop of {period:.4g} s is too short for a rehearsal of {length:.4g} s"
        raise EffectError(f"{reason}: bake more frames, or no loop", ("frames",))
    return plays


def _natural_frames(
    effect: Effect, settings: Bake, most: int, progress: Progress, check: Callable[[int], None]
) -> int:
    goes_on = timing.goes_on(effect)
    if goes_on and effect.rehearsal and not settings.loop:
        return round((timing.span(effect) - settings.start) * settings.fps)
    if goes_on and is_steady(effect):
        shortest, longest = _STEADY_SECONDS
        return round(min(max(effect.duration, shortest), longest) * settings.fps)
    if goes_on:
        return round(effect.duration * settings.fps)
    skipped = 0 if settings.loop else settings.start
    bound = min(math.ceil((_last_death(effect) - skipped) * settings.fps), most + 1)
    take = Take(effect, bound, skipped, 1 / settings.fps)
    frames = 0
    for index, batches in enumerate(take.draw_lists(bound, "Measuring", progress)):
        if any(batch.color[..., 3].any() for batch in batches):
            frames = index + 1
            if frames.bit_count() == 1:
                check(frames)
    return frames
