"""Where the timeline puts times and rows."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from ...editor.values.snapping import round_step
from ...engine import Effect

HEADER = 170
ROW = 20
_MARGIN = 12


@dataclass(frozen=True)
class Scale:
    """Converts between times and x positions on a timeline of this width."""

    width: int
    span: float
    """The time at the right edge."""
    prewarm_offset: float = 0.0
    """The time at which playback starts, which is later than 0 if the effect is prewarmed."""
    ends: bool = False
    """Whether the effect comes to an end. Even a looping one does if its rehearsal stops it."""

    @property
    def pixels_per_second(self) -> float:
        return max(self.width - HEADER - 2 * _MARGIN, 1) / self.span

    def x(self, time: float) -> float:
        return min(HEADER + _MARGIN + time * self.pixels_per_second, self.width + 1000)

    def time(self, x: float) -> float:
        return (x - HEADER - _MARGIN) / self.pixels_per_second

    def between(self, start: float, end: float, top: float, height: float) -> QRectF:
        left = self.x(start)
        return QRectF(left, top, self.x(end) - left, height)

    def step(self, snap: bool) -> float:
        """What a drag rounds to: about a pixel, or with `snap` the ruler's small ticks."""
        return max(round_step((12 if snap else 1.5) / self.pixels_per_second), 0.001)

    def playhead(self, effect: Effect, time: float) -> float:
        """The playhead's x. Past the right edge, a loop repeats the last cycle in view."""
        time += self.prewarm_offset
        if time > self.span + 1e-6 and effect.loop and not self.ends:
            last = max(math.floor(self.span / effect.duration + 1e-6) - 1, 0)
            time = last * effect.duration + time % effect.duration
        return self.x(min(time, self.span))

    def phase(self, effect: Effect, time: float) -> float:
        """The x of the same moment in a loop's first cycle, where the bars and markers are."""
        if not effect.loop or effect.rehearsal:
            return self.playhead(effect, time)
        return self.x((time + self.prewarm_offset + 1e-6) % effect.duration)


def row_area(index: int, left: float, right: float) -> QRectF:
    return QRectF(left, index * ROW, right - left, ROW)


def fold_area(index: int) -> QRectF:
    return row_area(index, 0, 20)


def name_area(index: int) -> QRectF:
    return row_area(index, 22, HEADER - 46)


def solo_area(index: int) -> QRectF:
    return row_area(index, HEADER - 42, HEADER - 22).adjusted(1, 2, -1, -2)


def mute_area(index: int) -> QRectF:
    return solo_area(index).translated(20, 0)
