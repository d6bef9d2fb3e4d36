"""Bakes an effect into frames. The command line and the Export dialog both call this."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ...engine import Effect
from ...engine.arrays import Array
from ...engine.effects.locating import image_files
from ...engine.model.bake import Bake
from ...engine.render import open_renderer
from ...engine.render.base import RendererKind
from . import remarks
from .animation import GIF_COLORS, schedule
from .baked import Baked, group_label
from .frame import effect_to_draw, without_conflicts
from .framing import Framing, check_size, choose_framings
from .palettes import choose_palette, dither_pattern, read_palette, to_palette
from .plan import BakePlan, DrawList
from .planning import can_emit_forever, plan_bake, trimmed
from .progress import Progress, no_progress
from .recorder import FrameRecorder


def saved_settings(effect: Effect) -> Bake:
    """The bake settings saved in the effect or, if it has none, defaults that suit it."""
    return effect.bake or Bake(loop=effect.loop and not effect.rehearsal)


def bake(
    effect: Effect,
    settings: Bake | None = None,
    renderer: RendererKind = "auto",
    progress: Progress = no_progress,
) -> Baked:
    """Bakes the whole effect into one set of frames, ignoring `by_group`."""
    settings = (settings or saved_settings(effect)).changed(by_group=False)
    return bake_all(effect, settings, renderer, progress)[0]


def bake_all(
    effect: Effect,
    settings: Bake | None = None,
    renderer: RendererKind = "auto",
    progress: Progress = no_progress,
) -> list[Baked]:
    """Bakes one set of frames or, with `by_group`, one for each group that shows.

    Anything past a limit is refused before drawing starts.
    """
    settings, notes = _applicable(effect, settings or saved_settings(effect))
    palette = read_palette(effect.locate(settings.palette)) if settings.palette else None
    plans = _plans(effect, settings, progress)
    framings = choose_framings(list(plans.values()), settings, progress)
    if settings.zoom is None and (zoom := framings[0].zoom) != 1:
        purpose = "fit the frame" if settings.size else "keep the pictures to a usable size"
        notes.append(f"the effect was drawn at zoom {zoom:.3g}, to {purpose}")
    sources = tuple(map(Path, image_files(effect.changed(bake=settings))))

    bakes, empty = [], []
    with open_renderer(renderer) as drawer:
        for (group, plan), framing in zip(plans.items(), framings, strict=True):
            recorder = FrameRecorder(plan, framing, settings, drawer)
            frames = recorder.run(palette, progress)
            if settings.format == "gif":
                _limit_colors(frames, settings, framing, progress)
            warnings = *recorder.warnings(), *remarks.warnings(effect, plan, settings)
            baked = Baked(
                settings if plan.loop else settings.changed(loop=False, clips=False),
                frames,
                framing.pivot,
                recorder.seam,
                (*_seam_notes(recorder), *notes, *plan.notes, *remarks.notes(plan)),
                (*warnings, *_dropping_warnings(plan, settings)),
                sources,
                framing.zoom,
                plan.loop,
                group,
                plan.skipped / settings.fps,
            )
            (empty if recorder.is_empty else bakes).append(baked)
    if not bakes:
        return empty[:1]
    left_out = [f"{group_label(e.group)} is left out: {'; '.join(e.warnings)}" for e in empty]
    return [replace(baked, warnings=(*baked.warnings, *left_out)) for baked in bakes]


def draw_list_at(effect: Effect, frame: int, progress: Progress = no_progress) -> DrawList:
    """The draw list of one frame of `bake`, found by simulating the effect again."""
    settings, _ = _applicable(effect, saved_settings(effect).changed(by_group=False))
    plan = _plans(effect, settings, progress)[None]
    lists = (batches for _, _, batches in plan.draw_lists(plan.frames, "Playing", progress))
    return next(islice(lists, frame, None))


def _applicable(effect: Effect, settings: Bake) -> tuple[Bake, list[str]]:
    """The settings without those that this effect has no use for, and a note on each change."""
    settings, notes = without_conflicts(settings)
    if settings.clips and can_emit_forever(effect):
        settings = settings.changed(loop=True, start=0)
    elif settings.clips:
        settings = settings.changed(clips=False)
        notes.append("the effect ends by itself, so it has no intro, loop and outro")
    if settings.by_group and not any(layer.enabled and layer.group for layer in effect.emitters):
        settings = settings.changed(by_group=False)
        notes.append("no layer is in a group, so all were baked together")
    return settings, notes


def _plans(effect: Effect, settings: Bake, progress: Progress) -> dict[str | None, BakePlan]:
    """A plan for each group by name, or one under `None` for the whole effect."""
    size = settings.frame_size
    if size and settings.frames:
        check_size(size, settings.frames * settings.seeds, settings)

    def check(frames: int) -> None:
        if size and not settings.by_group:  # a group may have fewer
            check_size(size, frames, settings, "{} or more frames of {}")

    whole = plan_bake(effect_to_draw(effect, settings), settings, progress, check)
    if not settings.by_group:
        return {None: whole}
    plans: dict[str | None, BakePlan] = {}
    for group in dict.fromkeys(layer.group for layer in effect.emitters if layer.enabled):
        names = frozenset(layer.name for layer in effect.emitters if layer.group == group)
        plan = replace(whole, layers=names)
        has_fixed_length = (settings.loop or settings.frames) and not settings.clips
        plans[group] = plan if has_fixed_length else trimmed(plan, progress)
    return plans


def _seam_notes(recorder: FrameRecorder) -> Iterator[str]:
    if recorder.seam:
        yield f"seam error: {recorder.seam.mean:.3f}/255 mean, {recorder.seam.worst}/255 at worst"


def _dropping_warnings(plan: BakePlan, settings: Bake) -> Iterator[str]:
    if not settings.is_animation:
        return
    if dropped := plan.total - len(schedule(plan.total, settings.fps, settings.format)):
        reason = f"browsers cannot play this format at {settings.fps:g} fps"
        yield f"{dropped} frames were dropped, keeping the total time: {reason}"


def _limit_colors(frames: Array, settings: Bake, framing: Framing, progress: Progress) -> None:
    """Reduces all frames to one GIF palette, in place."""
    palette = choose_palette(frames, GIF_COLORS)
    pattern = dither_pattern(frames.shape[1:3], framing.pivot) if settings.dither else None
    for index, frame in enumerate(frames):
        progress("Choosing colors", index / len(frames))
        frame[:] = to_palette(frame, palette, pattern)
