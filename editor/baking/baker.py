"""The one path from an effect to baked frames, for the command line and the dialog alike."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np

from ...engine import Batch, Effect
from ...engine.arrays import Array
from ...engine.counters import Distance
from ...engine.effects.locating import image_files
from ...engine.effects.ribbons import stays_behind
from ...engine.errors import brief
from ...engine.model.bake import LARGEST_SIDE, Bake
from ...engine.model.directing import STOP
from ...engine.model.values import ends
from ...engine.render import Renderer, open_renderer
from ...engine.render.base import RendererKind
from .. import timing
from ..preview.stage import uses_target
from .animation import GIF_COLORS, schedule
from .baked import Baked, Seam
from .frame import backdrop, draw_picture, effect_to_draw, workable
from .framing import NOTICEABLE, Framing, check_size, frame_take, placed_framing, supersampling
from .loops import obstacles
from .palettes import choose_palette, dither_pattern, read_palette, to_palette
from .pixels import finish
from .progress import Progress, unwatched
from .take import DrawList, Take, plan_take

_ROUNDING = 2
"""In 255ths. Blending the same particles in another order can change a pixel this much."""
_SURROUNDINGS = 128
"""Pixels round the frame that are drawn, to see whether a threshold would keep any."""
_MOST_RUNS = 6


def saved_settings(effect: Effect) -> Bake:
    """The effect's own, or else those that suit it."""
    return effect.bake or Bake(loop=effect.loop and not effect.rehearsal)


def bake(
    effect: Effect,
    settings: Bake | None = None,
    renderer: RendererKind = "auto",
    progress: Progress = unwatched,
) -> Baked:
    """Simulates and draws every frame. Anything past a limit is refused before drawing starts."""
    settings, notes = workable(settings or saved_settings(effect))
    palette = read_palette(effect.locate(settings.palette)) if settings.palette else None
    if settings.frame_size and settings.frames:
        check_size(settings.frame_size, settings.frames, settings)

    def check(frames: int) -> None:
        if settings.frame_size:
            check_size(settings.frame_size, frames, settings, "{} or more frames of {}")

    take = plan_take(effect_to_draw(effect, settings), settings, progress, check)
    framing = frame_take(take, settings, progress)
    notes += [*take.notes, *_target_notes(take.effect), *_trail_notes(take.effect)]
    if settings.zoom is None and framing.zoom != 1:
        purpose = "fit the frame" if settings.size else "keep the pictures to a usable size"
        notes.append(f"the effect was drawn at zoom {framing.zoom:.3g}, to {purpose}")

    with open_renderer(renderer) as drawer:
        shoot = _Shoot(take, framing, settings, drawer)
        frames = shoot.run(palette, progress)
    if settings.format == "gif":
        _limit_colors(frames, settings, framing, progress)

    warnings = [*shoot.warnings(), *_blend_warnings(take.effect, settings)]
    warnings += [*_counter_warnings(effect), *_trigger_warnings(effect)]
    if settings.is_animation:
        dropped = take.frames - len(schedule(take.frames, settings.fps, settings.format))
        if dropped:
            reason = f"browsers cannot play this format at {settings.fps:g} fps"
            warnings.append(f"{dropped} frames were dropped, keeping the total time: {reason}")
    if shoot.seam:
        mean, worst = shoot.seam
        notes.insert(0, f"seam error: {mean:.3f}/255 mean, {worst}/255 at worst")
    sources = tuple(map(Path, image_files(effect.changed(bake=settings))))
    return Baked(
        settings, frames, framing.pivot, shoot.seam, tuple(notes), tuple(warnings), sources
    )


def framing_of(effect: Effect, settings: Bake, progress: Progress = unwatched) -> Framing:
    """The cell, pivot and zoom of a bake. With no size, or with `fit`, it plays the effect."""
    settings, _ = workable(settings)
    if settings.frame_size and not settings.fit:
        check_size(settings.frame_size, 1, settings)
        return placed_framing(settings.frame_size, settings)
    take = plan_take(effect_to_draw(effect, settings), settings, progress, lambda _: None)
    return frame_take(take, settings, progress)


class _Shoot:
    """Draws the frames, and keeps note of what it sees on the way."""

    def __init__(self, take: Take, framing: Framing, settings: Bake, renderer: Renderer) -> None:
        self._take, self._framing, self._settings = take, framing, settings
        self._renderer = renderer
        self._clipped: list[int] = []
        """Frames, counted from 1 as the dialog counts them."""
        self._is_empty = True
        self._repeats = True
        self._full: set[str] = set()
        self._problems: dict[str, None] = {}
        self.seam: Seam | None = None

    def run(self, palette: Array | None, progress: Progress) -> Array:
        take, (width, height) = self._take, self._framing.size
        frames = np.empty((take.frames, height, width, 4), np.uint8)
        opening, population = np.empty(0), 0
        matte = backdrop(self._settings)
        # A loop is simulated one frame further, to see whether that frame is the first again.
        draw_lists = take.draw_lists(take.frames + self._settings.loop, "Drawing", progress)
        for index, batches in enumerate(draw_lists):
            picture, count = self._draw(batches, self._framing, matte), sum(map(len, batches))
            if index == 0:
                opening, population = picture.astype(np.int16), count
            if index < take.frames:
                self._inspect(index, batches)
                frames[index] = finish(picture, self._settings, palette, self._framing.pivot)
            else:
                error = np.abs(picture - opening)
                self.seam = Seam(float(error.mean()), int(error.max()))
                self._repeats = self.seam.worst <= _ROUNDING and count == population
        return frames

    def _draw(self, batches: DrawList, framing: Framing, matte: str | None) -> Array:
        return draw_picture(batches, self._settings, framing, self._renderer, matte)

    def _is_clipped(self, batches: DrawList) -> bool:
        """Whether anything that the bake would keep lies outside the frame."""
        settings, framing = self._settings, self._framing
        is_cut = any(b.composite or (b.material and b.material.erosion) for b in batches)
        if settings.alpha_threshold is None and not is_cut:
            return framing.clips(batches)
        if not framing.clips(batches, 1):
            return False
        # Only drawing shows what erosion leaves, and what faint particles add up to.
        room = LARGEST_SIDE // supersampling(framing, settings) - max(framing.size)
        margin = min(_SURROUNDINGS, room // 2)
        wide, (width, height) = framing.widened(margin), framing.size
        picture = self._draw(batches, wide, None)
        if settings.alpha_threshold is None:
            kept, faintest = picture.max(axis=2) >= NOTICEABLE, NOTICEABLE
        else:
            kept = finish(picture, settings, None, wide.pivot)[..., 3]
            faintest = max(settings.alpha_threshold * 255, 1)
        kept[margin : margin + height, margin : margin + width] = 0
        return bool(kept.any()) or wide.clips(batches, faintest)

    def _inspect(self, index: int, batches: DrawList) -> None:
        if self._settings.size and not self._settings.fit and self._is_clipped(batches):
            self._clipped.append(index + 1)
        for batch in batches:
            self._is_empty &= not batch.color[..., 3].any()
            self._problems |= dict.fromkeys(batch.texture.problems)
            room = self._take.effect.emitter(batch.emitter).max_particles
            if isinstance(batch, Batch) and len(batch) >= room:
                self._full.add(batch.emitter)

    def warnings(self) -> Iterator[str]:
        yield from self._problems
        if self._is_empty:
            yield "no particle shows in any frame"
        if self._clipped:
            frames = f"{len(self._clipped)} of {self._take.frames} frames"
            if len(self._clipped) < self._take.frames:
                frames += f" ({_runs(self._clipped)})"
            yield f"particles are clipped in {frames}: use fit, a larger size or a smaller zoom"
        if not self._repeats:
            causes = "; ".join(obstacles(self._take.effect, self._full))
            unknown = "something in it does not repeat with the period"
            yield f"the effect cannot loop exactly: {causes or unknown}"


def _runs(numbers: list[int]) -> str:
    """Rising numbers in short, such as "1-3, 7"."""
    groups = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in group] for _, group in groups]
    texts = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join(texts[:_MOST_RUNS]) + " and more" * (len(texts) > _MOST_RUNS)


def _limit_colors(frames: Array, settings: Bake, framing: Framing, progress: Progress) -> None:
    palette = choose_palette(frames, GIF_COLORS)
    pattern = dither_pattern(frames.shape[1:3], framing.pivot) if settings.dither else None
    for index, frame in enumerate(frames):
        progress("Choosing colors", index / len(frames))
        frame[:] = to_palette(frame, palette, pattern)


def _blend_warnings(effect: Effect, settings: Bake) -> Iterator[str]:
    for layer in () if settings.matte and settings.alpha_threshold is None else effect.emitters:
        if layer.enabled and layer.look.blend in ("multiply", "screen"):
            blend = f"layer {brief(layer.name)} uses the {layer.look.blend} blend"
            yield f"{blend}, which a transparent picture cannot reproduce: use a matte"


def _target_notes(effect: Effect) -> Iterator[str]:
    """These are no warnings, since an effect is often made to look right with no target too."""
    for layer in () if effect.target else effect.emitters:
        if layer.enabled and uses_target(layer):
            yield f"layer {brief(layer.name)} was baked with no target: the effect has none"


def _trail_notes(effect: Effect) -> Iterator[str]:
    """Nor are these, since such a layer often has a twin that a tween moves."""
    for layer in effect.emitters:
        if layer.enabled and stays_behind(layer) and not (layer.tweens or any(ends(layer.speed))):
            name = f"layer {brief(layer.name)}"
            yield f"{name} trails behind the copy, and a baked effect stands still: give it a tween"


def _trigger_warnings(effect: Effect) -> Iterator[str]:
    waiting: dict[str, list[str]] = {}
    for layer in effect.emitters:
        if layer.enabled and not timing.periods(effect, layer):
            waiting.setdefault(layer.starts_on, []).append(brief(layer.name))
    waiting.pop(STOP, None)  # a loop is baked without its ending as a rule
    for trigger, names in waiting.items():
        left_out = f"what starts on {brief(trigger)} is left out ({', '.join(names)})"
        yield f"{left_out}: add a cue for it to the rehearsal"


def _counter_warnings(effect: Effect) -> Iterator[str]:
    """For particles that only a game brings about, by moving the effect or by asking for them."""
    for layer in effect.emitters:
        name, counters = f"layer {brief(layer.name)}", [c for c in layer.counters if c.enabled]
        if not layer.enabled or not timing.periods(effect, layer):
            continue
        is_moved = any((tween.x, tween.y) != (None, None) for tween in layer.tweens)
        if any(isinstance(counter, Distance) for counter in counters) and not is_moved:
            remedy = "give it a rate, or move it with a tween"
            yield f"{name} emits by distance, and a baked effect stands still: {remedy}"
        elif not counters and layer.name not in effect.sub_emitters():
            yield f"{name} is left out, since it emits only when a game asks: give it a counter"
