"""The ruler: scrubbing, the end of the cycle, and the loop range."""

import math

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF

from ...editor.handles.grips import Grip, cycle_grip
from ...editor.values.snapping import round_step
from .. import theme
from ..widgets.dragging import Modifiers
from ..widgets.painting import LEFT, fill
from ..workspace import Workspace
from .lane import GRAB, Lane

HEIGHT = 22
_FLAG = 10
"""The height of the draggable flags. Above them, a press always scrubs."""


class Ruler(Lane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setFixedHeight(HEIGHT)
        self.setToolTip(
            "Drag to scrub. Ctrl+drag sets a loop range; Ctrl+wheel zooms.\n"
            "Right-click to add a marker or a cue."
        )
        self._fixed_end: float | None = None
        """The end of the loop range that stays, while the other is dragged."""
        self._old_range: tuple[float, float] | None = None
        self.canceled.connect(self._restore_range)

    def grip_at(self, point: QPointF) -> Grip | None:
        grip = cycle_grip(self.document.effect)
        return grip if self._is_on_flag(point, grip.start) else None

    def _is_on_flag(self, point: QPointF, time: float) -> bool:
        return abs(point.x() - self.scale.x(time)) <= GRAB and point.y() >= HEIGHT - _FLAG

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        self._old_range = times = self.playback.loop_range
        self._fixed_end = None
        if modifiers & Modifiers.ControlModifier:
            self._fixed_end = self.time_at(point, modifiers)
        for moved, fixed in (times, times[::-1]) if times else ():
            if self._is_on_flag(point, moved + self.scale.prewarm_offset):
                self._fixed_end = fixed
        return self._fixed_end is not None or super().press(point, modifiers)

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        if self._fixed_end is None:
            super().drag(point, modifiers)
        else:
            self.playback.set_loop_range((self._fixed_end, self.time_at(point, modifiers)))

    def _restore_range(self) -> None:
        self.playback.set_loop_range(self._old_range)

    def draw_static(self, painter: QPainter, area: QRect) -> None:
        scale = self.scale
        painter.fillRect(area, QColor(theme.PANEL))
        if looped := self.loop_area(HEIGHT - _FLAG, _FLAG):
            fill(painter, looped, theme.SELECTION, 0)
            for x in (looped.left(), looped.right()):
                fill(painter, QRectF(x - 2, looped.top(), 4, _FLAG), theme.ACCENT, 1)
        labeled = round_step(64 / scale.pixels_per_second)
        parts = 4 if f"{labeled:e}"[0] == "2" else 5
        for tick in range(math.floor(scale.span / labeled * parts + 1e-6) + 1):
            x = round(scale.x(tick * labeled / parts)) + 0.5
            painter.setPen(QColor(theme.FAINT))
            painter.drawLine(QLineF(x, HEIGHT - 3 if tick % parts else 4, x, HEIGHT))
            text = f"{tick // parts * labeled:g}"
            if (
                not tick % parts
                and x + 6 + self.fontMetrics().horizontalAdvance(text) < self.width()
            ):
                painter.setPen(QColor(theme.MUTED))
                painter.drawText(QRectF(x + 4, 0, 56, 15), LEFT, text)
        end = QPointF(scale.x(self.document.effect.duration), HEIGHT)
        painter.setPen(QColor(theme.PANEL))
        painter.setBrush(QColor(theme.TEXT))
        painter.drawPolygon(_triangle(end - QPointF(0, _FLAG - 1), 5, _FLAG - 1))

    def draw_over(self, painter: QPainter) -> None:
        super().draw_over(painter)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.PANEL))
        painter.setBrush(QColor(theme.ACCENT))
        painter.drawPolygon(_triangle(QPointF(self._playheads[0], 0), 4, 6))


def _triangle(top: QPointF, half: float, height: float) -> QPolygonF:
    return QPolygonF([top - QPointF(half, 0), top + QPointF(half, 0), top + QPointF(0, height)])
