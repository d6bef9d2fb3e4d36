"""A slider with one handle or two."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ...editor.values.snapping import snapped
from .. import theme
from .dragging import Draggable, Modifiers
from .mixed import Mixable
from .painting import painting

_RADIUS = 5


def fine_step(span: float) -> float:
    """A round step that crosses the span in 100 to 1,000 moves."""
    return 10.0 ** math.floor(math.log10(span / 90)) if span > 0 else 1.0


class SliderTrack(Mixable, Draggable):
    """A slider. Drag a handle, or the bar between two. Shift drags ten times as finely."""

    moved = Signal(object)
    """The values, as a tuple as long as the one shown."""

    def __init__(self, low: float, high: float, step: float, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.low, self.high, self.step = low, high, step
        self.favors_small = False
        """Gives half the track to the lowest quarter, where most amounts and speeds lie."""
        self._values: tuple[float, ...] = (low,)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setMinimumWidth(24)

    def sizeHint(self) -> QSize:
        return QSize(24, 20)

    def set_values(self, *values: float) -> None:
        self._values = values
        self.update()

    def x_of(self, value: float) -> float:
        return _RADIUS + 1 + self._share_of(value) * self._length

    def _share_of(self, value: float) -> float:
        share = min(max((value - self.low) / (self.high - self.low or 1), 0), 1)
        return math.sqrt(share) if self.favors_small else share

    def _value_at(self, share: float) -> float:
        share *= abs(share) if self.favors_small else 1
        return self.low + share * (self.high - self.low)

    @property
    def _length(self) -> float:
        return max(self.width() - 2 * _RADIUS - 2, 1)

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        gaps = [self.x_of(value) - point.x() for value in self._values]
        nearest = min(range(len(gaps)), key=lambda index: (abs(gaps[index]), gaps[index]))
        on_handle, between = abs(gaps[nearest]) <= _RADIUS + 1, gaps[0] < 0 < gaps[-1]
        self._held = (0, 1) if between and not on_handle else (nearest,)
        self._jumps = not (on_handle or between)
        self._last_x = point.x()
        self._before, self._share = self._values, (point.x() - _RADIUS - 1) / self._length
        if on_handle:
            self._share = self._share_of(self._values[nearest])
        # The bar between two handles keeps its length, wherever it is held.
        self._grabbed = self._value_at(self._share) if self._held[1:] else self._values[nearest]
        return True

    def start(self, point: QPointF) -> None:
        if self._jumps:
            self._emit()

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        change, self._last_x = (point.x() - self._last_x) / self._length, point.x()
        self._share += change / 10 if modifiers & Modifiers.ShiftModifier else change
        self._emit()

    def _emit(self) -> None:
        values, change = list(self._before), self._value_at(self._share) - self._grabbed
        held = [values[index] + change for index in self._held]
        overrun = min(min(held) - self.low, 0) + max(max(held) - self.high, 0)
        for index, value in zip(self._held, held, strict=True):
            values[index] = min(max(snapped(value - overrun, self.step), self.low), self.high)
        self.moved.emit(tuple(sorted(values)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            xs = [self.x_of(value) for value in self._values]
            self._bar(painter, 2, self.width() - 2, theme.BORDER)
            if not self.is_mixed:
                self._bar(painter, xs[0] if len(xs) == 2 else self.x_of(0), xs[-1], theme.ACCENT)
            handle = theme.FAINT if self.is_mixed else theme.TEXT
            painter.setBrush(QColor("#ffffff" if self.underMouse() else handle))
            for x in xs:
                painter.drawEllipse(QPointF(x, self.height() / 2), _RADIUS - 0.5, _RADIUS - 0.5)

    def _bar(self, painter: QPainter, start: float, end: float, color: str) -> None:
        painter.setBrush(QColor(color))
        bar = QRectF(min(start, end), self.height() / 2 - 1.5, abs(end - start), 3)
        painter.drawRoundedRect(bar, 1.5, 1.5)
