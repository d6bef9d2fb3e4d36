"""A gradient's bar, with a marker under it for each stop."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPaintEvent, QPen, QPolygonF

from ...editor.values import curves, gradients
from ...editor.values.gradients import Stops
from ...editor.values.playhead import Playhead
from ...editor.values.snapping import snapped
from ...engine.model.colors import Gradient
from .. import theme
from ..widgets.dragging import KeyedDraggable, Modifiers
from ..widgets.painting import checker, fill, painting, qt_color
from ..widgets.pictures import draw_paint
from .playhead import draw_playhead

_HALF = 8
_MARKER = 26
_PULL_OFF = 50
"""A stop dragged this far from the bar is removed."""


class StopBar(KeyedDraggable):
    """Click to add a stop, drag one to move it, and pull it off the bar to remove it."""

    edited = Signal(object)
    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(140, 60)
        self.setToolTip("Click to add a stop. Drag one away to remove it. Shift snaps.")
        self.stops: Stops = gradients.stops_of("#ffffff")
        self.selected = 0
        self.playhead = Playhead()
        self.extra_shortcuts: dict[str, Callable[[], object]] = {}

    def show_stops(self, stops: Stops) -> None:
        self.stops = stops
        self.select(self.selected)

    def show_playhead(self, playhead: Playhead) -> None:
        if playhead != self.playhead:
            self.playhead = playhead
            self.update()

    def select(self, index: int) -> None:
        self.selected = min(index, len(self.stops) - 1)
        self.update()
        self.selection_changed.emit()

    def bar_area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_HALF + 1, 2, -_HALF - 1, -_MARKER)

    def marker_at(self, t: float) -> QPointF:
        area = self.bar_area()
        return QPointF(area.left() + t * area.width(), area.bottom() + 15)

    def _time_at(self, x: float, step: float = 0.001) -> float:
        area = self.bar_area()
        return curves.clamp(snapped((x - area.left()) / area.width(), step), (0, 1))

    def start(self, point: QPointF) -> None:
        gaps = [abs(self.marker_at(stop.t).x() - point.x()) for stop in self.stops]
        nearest = min(range(len(gaps)), key=lambda index: (gaps[index], index != self.selected))
        if gaps[nearest] <= _HALF + 1:
            self.select(nearest)
        else:
            self._apply(*gradients.added(self.stops, self._time_at(point.x())))
        self._before, self._held = self.stops, self.selected

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        if not -_PULL_OFF < point.y() < self.height() + _PULL_OFF and len(self._before) > 1:
            self._apply(curves.removed(self._before, {self._held}), {max(self._held - 1, 0)})
            return
        x = self.marker_at(self._before[self._held].t).x() + point.x() - self.origin.x()
        t = self._time_at(x, 0.05 if modifiers & Modifiers.ShiftModifier else 0.001)
        self._move(self._before, self._held, t)

    def move_selected(self, t: float) -> None:
        self._move(self.stops, self.selected, curves.clamp(t, (0, 1)))

    def _move(self, stops: Stops, index: int, t: float) -> None:
        self._apply(*curves.in_order(curves.changed(stops, {index}, t=t), {index}))

    def _apply(self, stops: Stops, chosen: set[int]) -> None:
        self.edited.emit(stops)
        self.select(min(chosen))

    def delete(self) -> None:
        self._apply(curves.removed(self.stops, {self.selected}), {max(self.selected - 1, 0)})

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        t = self.stops[self.selected].t
        own: dict[str, Callable[[], object]] = {
            "Del": self.delete,
            "Backspace": self.delete,
            "Left": partial(self.move_selected, round(t - 0.01, 6)),
            "Right": partial(self.move_selected, round(t + 0.01, 6)),
        }
        return own | self.extra_shortcuts

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            area = self.bar_area()
            draw_paint(painter, area, Gradient(stops=self.stops))
            draw_playhead(painter, area, self.playhead)
            for index in sorted(range(len(self.stops)), key=lambda index: index == self.selected):
                stop, at = self.stops[index], self.marker_at(self.stops[index].t)
                rim = QColor(theme.ACCENT if index == self.selected else theme.MUTED)
                box = QRectF(at.x() - _HALF, at.y() - _HALF, 2 * _HALF, 2 * _HALF)
                radius = 0 if stop.stepped else 4
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(rim)
                tip = [QPointF(at.x(), area.bottom()), at + QPointF(-5, -8), at + QPointF(5, -8)]
                painter.drawPolygon(QPolygonF(tip))
                fill(painter, box, checker(), radius)
                painter.setPen(QPen(rim, 2 if index == self.selected else 1))
                painter.setBrush(qt_color(stop.color))
                painter.drawRoundedRect(box, radius, radius)
