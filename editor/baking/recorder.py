"""Draws a plan's frames, and records what to warn of: clipping, seams and missing images."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from ...engine import Batch
from ...engine.arrays import Array
from ...engine.model.bake import LARGEST_SIDE, Bake
from ...engine.render import Renderer
from .baked import Seam
from .frame import backdrop, draw_picture
from .framing import NOTICEABLE, Framing, supersampling
from .loops import reasons_not_to_loop
from .pixels import finish
from .plan import BakePlan, DrawList, shows_anything
from .progress import Progress

_ROUNDING = 2
"""In 255ths. Blending the same particles in another order can change a pixel this much."""
_SURROUNDINGS = 128
"""Pixels round the frame that are drawn, to see whether a threshold would keep any."""
_MOST_RUNS = 6


class FrameRecorder:
    """Renders one plan. After `run`, `warnings`, `seam` and `is_empty` describe the result."""

    def __init__(
        self, plan: BakePlan, framing: Framing, settings: Bake, renderer: Renderer
    ) -> None:
        self._plan, self._framing, self._settings = plan, framing, settings
        self._renderer = renderer
        self._clipped: list[int] = []
        """Frames, counted from 1 as the dialog counts them."""
        self.is_empty = True
        self._repeats = True
        self._full: set[str] = set()
        self._problems: dict[str, None] = {}
        self.seam: Seam | None = None
        """The worst of any seed."""

    def run(self, palette: Array | None, progress: Progress) -> Array:
        plan, settings, framing = self._plan, self._settings, self._framing
        frames = np.empty((plan.total, *framing.size[::-1], 4), np.uint8)
        opening, population, loop = np.empty(0), 0, plan.loop
        # A loop is simulated one frame further, to see whether that frame is its first again.
        played = max(plan.frames, loop.stop + 1) if loop else plan.frames
        for seed, frame, batches in plan.draw_lists(played, "Drawing", progress):
            picture = draw_picture(batches, settings, framing, self._renderer, backdrop(settings))
            count = sum(map(len, batches))
            if loop and frame == loop.start:
                opening, population = picture.astype(np.int16), count
            if loop and frame == loop.stop:
                self._note_seam(np.abs(picture - opening), count == population)
            if frame < plan.frames:
                index = seed * plan.frames + frame
                self._inspect(index, batches)
                frames[index] = finish(picture, settings, palette, framing.pivot)
        return frames

    def warnings(self) -> Iterator[str]:
        yield from self._problems
        if self.is_empty:
            yield "no particle shows in any frame"
        if self._clipped:
            frames = f"{len(self._clipped)} of {self._plan.total} frames"
            if len(self._clipped) < self._plan.total:
                frames += f" ({_runs(self._clipped)})"
            yield f"particles are clipped in {frames}: use fit, a larger size or a smaller zoom"
        if not self._repeats:
            causes = "; ".join(reasons_not_to_loop(self._plan.effect, self._full))
            unknown = "something in it does not repeat with the period"
            yield f"the effect cannot loop exactly: {causes or unknown}"

    def _note_seam(self, error: Array, has_same_count: bool) -> None:
        mean, worst = self.seam or (0, 0)
        self.seam = Seam(max(mean, float(error.mean())), max(worst, int(error.max())))
        self._repeats &= self.seam.worst <= _ROUNDING and has_same_count

    def _inspect(self, index: int, batches: DrawList) -> None:
        if self._settings.size and not self._settings.fit and self._is_clipped(batches):
            self._clipped.append(index + 1)
        self.is_empty &= not shows_anything(batches)
        for batch in batches:
            self._problems |= dict.fromkeys(batch.texture.problems)
            room = self._plan.effect.emitter(batch.emitter).max_particles
            if isinstance(batch, Batch) and len(batch) >= room:
                self._full.add(batch.emitter)

    def _is_clipped(self, batches: DrawList) -> bool:
        """Whether anything that the bake would keep lies outside the frame."""
        settings, framing = self._settings, self._framing
        inside = framing.widened(-settings.outline_room)
        is_cut = any(b.composite or (b.material and b.material.erosion) for b in batches)
        if settings.alpha_threshold is None and not is_cut:
            return inside.cuts_off(batches)
        if not inside.cuts_off(batches, 1):
            return False
        # Only drawing shows what erosion leaves, and what faint particles add up to.
        factor = supersampling(framing, settings)
        margin = min(_SURROUNDINGS, (LARGEST_SIDE // factor - max(framing.size)) // 2)
        wide, (width, height) = framing.widened(margin), framing.size
        alike = settings.changed(supersample=factor, matte=None)
        picture = draw_picture(batches, alike, wide, self._renderer, None)
        alpha = finish(picture, alike.changed(alpha="straight"), None, wide.pivot)[..., 3]
        threshold = settings.alpha_threshold
        kept = alpha >= NOTICEABLE
        kept[margin : margin + height, margin : margin + width] = False
        faintest = NOTICEABLE if threshold is None else max(threshold * 255, 1)
        return bool(kept.any()) or wide.cuts_off(batches, faintest)


def _runs(numbers: list[int]) -> str:
    """Rising numbers in short, such as "1-3, 7"."""
    groups = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in group] for _, group in groups]
    texts = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join(texts[:_MOST_RUNS]) + " and more" * (len(texts) > _MOST_RUNS)
