"""Chooses the instants to bake: for a plain run, a loop, or an intro, a loop and an outro."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from ...engine import Batch, Effect, EffectError, limits
from ...engine.arrays import STEP, STEPS_PER_SECOND, Array
from ...engine.model.bake import MOST_FRAMES, Bake
from ...engine.model.directing import STOP, Cue
from .. import timing
from .loops import SETTLING, is_steady, make_periodic, warm_up_periods
from .motion import MotionPath
from .plan import BakePlan, DrawList, shows_anything
from .progress import Progress

Check: TypeAlias = Callable[[int], None]
"""Is called now and then with the number of frames so far, and raises if they are too many."""

_STEADY_SECONDS = (1.0, 3.0)
"""The shortest and longest automatic loop of a steady effect, which could be cut anywhere.

A shorter one visibly repeats, and a longer one wastes memory.
"""
_MOST_OVERLAPPING = 32


def plan_bake(effect: Effect, settings: Bake, progress: Progress, check: Check) -> BakePlan:
    """Chooses the frames to bake. With `clips`, `can_emit_forever` must be true of the effect."""
    if settings.clips:
        plan = _clips(effect, settings, progress)
    else:
        plan = _one_clip(_without_idle_layers(effect), settings, progress, check)
    if plan.total > MOST_FRAMES:
        what = f"{plan.seeds} seeds of {plan.frames} frames make {plan.total}"
        raise EffectError(f"{what}: the most is {MOST_FRAMES}", ("seeds",))
    return plan


def can_emit_forever(effect: Effect) -> bool:
    """Whether the effect emits forever if the cues that end it are never fired."""
    return _without_ending_cues(effect) is not None


def trimmed(plan: BakePlan, progress: Progress) -> BakePlan:
    """The plan without its empty frames at either end. If its loop is all empty, it plays once."""
    draw_lists = plan.draw_lists(plan.frames, "Measuring", progress)
    shown = [frame for _, frame, batches in draw_lists if shows_anything(batches)]
    first, last, loop = min(shown, default=0), max(shown, default=0), plan.loop
    if loop and first < loop.stop and last >= loop.start:
        first, last = min(first, loop.start - 1), max(last, loop.stop)  # no clip may be empty
        loop = range(loop.start - first, loop.stop - first)
    else:
        loop = None
    return replace(plan, skipped=first, frames=last + 1 - first, loop=loop)


def _one_clip(effect: Effect, settings: Bake, progress: Progress, check: Check) -> BakePlan:
    frames, notes = _frame_count(effect, settings, progress, check)
    plan = replace(_plain(effect, frames, settings.start, settings), notes=notes)
    return _looped(plan, settings) if settings.loop else plan


def _plain(effect: Effect, frames: int, start: float, settings: Bake) -> BakePlan:
    motion = MotionPath.of(settings)
    return BakePlan(effect, frames, start, 1 / settings.fps, motion=motion, seeds=settings.seeds)


def _frame_count(
    effect: Effect, settings: Bake, progress: Progress, check: Check
) -> tuple[int, tuple[str, ...]]:
    frames, notes = settings.frames, ()
    if frames is None:
        most = min(MOST_FRAMES, math.floor(limits.SKIP_SECONDS * settings.fps))
        wanted = _automatic_frames(effect, settings, most, progress, check)
        frames = min(max(wanted, 1), most)
        if wanted > most:
            notes = (f"only the first {most} frames were baked, which is the most allowed",)
    if (seconds := frames / settings.fps) > limits.SKIP_SECONDS:
        length = f"{frames} frames at {settings.fps:g} fps last {seconds:g} s"
        raise EffectError(f"{length}: the most is {limits.SKIP_SECONDS} s", ("frames",))
    return frames, notes


def _looped(plan: BakePlan, settings: Bake) -> BakePlan:
    """The plan as a seamless loop: the effect is made periodic, and warmed up before frame 0."""
    effect, frames, period = plan.effect, plan.frames, plan.frames / settings.fps
    # Each period must be cut into the same steps, so they are shortened until a whole number fit.
    steps = math.ceil(period * STEPS_PER_SECOND - 1e-6)
    speed, lap = round(period * STEPS_PER_SECOND / steps, 14), steps * STEP
    motion, notes = plan.motion.repeating(period)
    if effect.rehearsal and not timing.plays_forever(effect):
        warm_up, plan = _overlapping_plays(effect, period), replace(plan, replay_every=lap)
        notes.append(f"the rehearsal ends the effect, so it was started again every {period:.4g} s")
    else:
        if effect.rehearsal and not settings.clips:
            notes.append("the loop is of what goes on once the rehearsal is over")
        effect, changes = make_periodic(effect, period)
        warm_up, plan = warm_up_periods(effect, period), replace(plan, period=period)
        notes += changes
    if speed != 1:
        notes.append(f"the loop was simulated in {steps} steps of 1/{steps / period:.4g} s")
    return replace(
        plan,
        effect=effect,
        start=warm_up * lap + settings.start / speed,
        interval=lap / frames,
        speed=speed,
        motion=motion,
        loop=range(frames),
        notes=(*plan.notes, *notes),
    )


def _clips(effect: Effect, settings: Bake, progress: Progress) -> BakePlan:
    """Plans one continuous run: an intro until the effect repeats, one loop, and then the outro."""
    held = _without_ending_cues(effect)
    assert held
    ending = sorted(effect.rehearsal, key=lambda cue: cue.time)[len(held.rehearsal) :] or [Cue()]
    length, notes = _frame_count(_without_idle_layers(held), settings, progress, lambda _: None)
    # Layers that only the ending starts must stay switched on.
    ended = _without_idle_layers(effect if ending != [Cue()] else _stopped(effect))
    plan = _plain(ended.changed(rehearsal=held.rehearsal), length, 0, settings)
    plan = _looped(replace(plan, notes=notes), settings)
    warm_up, plan = round(plan.start / plan.interval), replace(plan, start=0)
    intro = _intro_frames(plan, min(warm_up, MOST_FRAMES), progress)
    if intro is None:  # waiting longer would not help, and the seam gets a warning
        life = timing.longest_life(plan.effect, only_enabled=True)
        intro = math.ceil(
            (timing.last_cue(plan.effect) + plan.effect.duration + life) * settings.fps
        )
    loop = range(intro, intro + length)

    # The ending starts on the first step after the outro's first frame, which is the loop's first.
    step = math.floor(loop.stop * plan.interval * STEPS_PER_SECOND + 1e-6) + 1
    shift = step * STEP * plan.speed - ending[0].time
    cues = tuple(cue.changed(time=min(cue.time + shift, limits.SECONDS)) for cue in ending)
    plan = replace(plan, loop=loop, ending=cues)
    frames, has_ended = _frames_to_the_end(plan, settings.fps, progress)
    frames = max(frames, loop.stop + 1)
    if frames > MOST_FRAMES:
        reason = f"the intro, loop and outro take more than {MOST_FRAMES} frames together"
        raise EffectError(f"{reason}: lower the fps or the frames", ("clips",))
    remains = "the outro does not end empty, since some particles have an endless lifetime"
    return replace(plan, frames=frames, notes=plan.notes if has_ended else (*plan.notes, remains))


def _frames_to_the_end(plan: BakePlan, fps: float, progress: Progress) -> tuple[int, bool]:
    """How many frames reach the end of the outro, and whether all particles are gone by then."""
    effect = plan.effect
    is_cycle_due = any(layer.enabled and layer.starts_on for layer in effect.emitters)
    silent = plan.ending[-1].time + effect.duration * is_cycle_due

    def frames(endless: float) -> int:
        seconds = silent + timing.longest_life(effect, endless, only_enabled=True)
        return min(math.ceil(seconds * fps) + 2, MOST_FRAMES + 1)

    shown = _frames_shown(plan, frames(SETTLING), progress, lambda _: None)
    return (shown, True) if shown < frames(SETTLING) else (frames(0), False)


def _without_ending_cues(effect: Effect) -> Effect | None:
    """The effect without the last cues that end its emission, or `None` if it ends regardless."""
    cues = sorted(effect.rehearsal, key=lambda cue: cue.time)
    for count in range(len(cues), -1, -1):
        if timing.emission_end(held := effect.changed(rehearsal=cues[:count])) == math.inf:
            return held
    return None


def _stopped(effect: Effect) -> Effect:
    """The effect with a stop cue added at the latest possible time."""
    stop = Cue(trigger=STOP, time=limits.SECONDS)
    return effect.changed(rehearsal=(*effect.rehearsal[: limits.PARTS - 1], stop))


def _intro_frames(plan: BakePlan, most: int, progress: Progress) -> int | None:
    """How many frames pass before the effect starts to repeat, or `None` if more than `most`."""
    intro, recent = 1, deque[Array](maxlen=plan.frames)
    for _, frame, batches in plan.draw_lists(most + plan.frames + 1, "Measuring", progress):
        totals = _totals(batches)
        if frame >= plan.frames and not _is_close(totals, recent[0]):
            intro = max(intro, frame - plan.frames + 1)
        recent.append(totals)
    return intro if intro <= most else None


def _totals(batches: DrawList) -> Array:
    """A few sums for comparing draw lists, whatever the order of their particles."""
    rows = []
    for batch in batches:
        places = batch.position if isinstance(batch, Batch) else batch.center.reshape(-1, 2)
        sums = *places.mean(0, float), batch.color.sum(dtype=float) / 255
        rows.append([len(batch), *sums])
    return np.array(rows)


def _is_close(one: Array, other: Array) -> bool:
    return one.shape == other.shape and np.allclose(one, other, rtol=0, atol=0.05)


def _without_idle_layers(effect: Effect) -> Effect:
    """Switches off layers whose trigger has no cue, so that they do not decide the length."""
    layers = tuple(
        layer if timing.periods(effect, layer) else layer.changed(enabled=False)
        for layer in effect.emitters
    )
    return effect if layers == effect.emitters else effect.changed(emitters=layers)


def _last_death(effect: Effect) -> float:
    """The latest time at which a particle dies, leaving out those with no lifetime."""
    emitting = max(effect.duration, timing.emission_end(effect), timing.last_cue(effect))
    return emitting + timing.longest_life(effect, endless=0, only_enabled=True)


def _overlapping_plays(effect: Effect, period: float) -> int:
    """How many copies are alive at once if one starts every `period`. Too many are refused."""
    plays = math.ceil((length := _last_death(effect)) / period)
    if plays > _MOST_OVERLAPPING:
        reason = f"a loop of {period:.4g} s is too short for a rehearsal of {length:.4g} s"
        raise EffectError(f"{reason}: bake more frames, or no loop", ("frames",))
    return plays


def _automatic_frames(
    effect: Effect, settings: Bake, most: int, progress: Progress, check: Check
) -> int:
    """The number of frames to bake when the settings leave it automatic."""
    plays_forever, lap = timing.plays_forever(effect), MotionPath.of(settings).lap
    if plays_forever and effect.rehearsal and not settings.loop:
        return round((timing.full_length(effect) - settings.start) * settings.fps)
    if plays_forever and is_steady(effect):
        shortest, longest = _STEADY_SECONDS
        return round((lap or min(max(effect.duration, shortest), longest)) * settings.fps)
    if plays_forever:
        cycles = max(round((lap or 0) / effect.duration), 1)
        return round(cycles * effect.duration * settings.fps)
    skipped = 0 if settings.loop else settings.start
    bound = min(math.ceil((_last_death(effect) - skipped) * settings.fps), most + 1)
    return _frames_shown(_plain(effect, bound, skipped, settings), bound, progress, check)


def _frames_shown(plan: BakePlan, bound: int, progress: Progress, check: Check) -> int:
    """The number of frames up to the last that shows anything with any seed, at most `bound`."""
    frames = 0
    for _, frame, batches in plan.draw_lists(bound, "Measuring", progress):
        if frame >= frames and shows_anything(batches):
            frames = frame + 1
            if frames.bit_count() == 1:
                check(frames * plan.seeds)
    return frames
