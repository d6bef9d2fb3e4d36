"""A field's name: it marks a changed value, unfolds details, and scrubs numbers."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QEnterEvent, QMouseEvent, QPaintEvent

from .. import theme
from ..widgets.buttons import HEIGHT
from ..widgets.dragging import Draggable, Modifiers
from ..widgets.painting import LEFT, RIGHT, draw_chevron, glyph, painting, text_width

INDENT = 8
_GUTTER = 13
_WRAP = Qt.TextFlag.TextWordWrap


class FieldLabel(Draggable):
    reset_requested = Signal()
    clicked = Signal()
    scrubbed = Signal(float)
    """How far it has been dragged, in pixels; a tenth as far while Shift is held."""

    def __init__(self, text: str, depth: int) -> None:
        super().__init__()
        self.text, self.unit = text, ""
        self.is_changed = self.scrubs = False
        self.is_open: bool | None = None
        """None if the field has no details to unfold."""
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        metrics = self.fontMetrics()
        # Nested labels give up their indent, so that all controls start on one line.
        width = text_width(self, "Inherit velocity") + _GUTTER + 14 - depth * INDENT
        needed = metrics.boundingRect(QRect(0, 0, max(width - _GUTTER, 30), 0), _WRAP, text)
        if needed.width() > width:
            self.text = " ".join(
                metrics.elidedText(word, Qt.TextElideMode.ElideRight, width)
                for word in text.split()
            )
        width = max(width, min(needed.width(), width) + _GUTTER)
        self.setFixedSize(width, max(HEIGHT, needed.height()))

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        self._last_x, self._distance = point.x(), 0.0
        return True

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        step, self._last_x = point.x() - self._last_x, point.x()
        self._distance += step / 10 if modifiers & Modifiers.ShiftModifier else step
        if self.scrubs:
            self.scrubbed.emit(self._distance)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click = self.is_pressed and not self.has_moved
        super().mouseReleaseEvent(event)
        if is_click and not self.is_pressed:
            resets = self.is_changed and event.position().x() < _GUTTER
            (self.reset_requested if resets else self.clicked).emit()

    def enterEvent(self, event: QEnterEvent) -> None:
        shapes = Qt.CursorShape
        self.setCursor(shapes.SizeHorCursor if self.scrubs else shapes.ArrowCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            middle = self.height() / 2
            if self.is_changed and self.underMouse():
                glyph("restore", theme.ACCENT).paint(painter, QRect(0, 0, 12, self.height()))
            elif self.is_changed:
                painter.setBrush(QColor(theme.ACCENT))
                painter.drawEllipse(QPointF(6, middle), 2, 2)
            area = QRectF(self.rect()).adjusted(_GUTTER, 0, 0, 0)
            painter.setPen(QColor(theme.TEXT if self.is_changed else theme.MUTED))
            painter.drawText(area, LEFT | _WRAP, self.text)
            if self.is_open is not None:
                draw_chevron(painter, self.width() - 14, int(middle), self.is_open)
            elif self.unit and text_width(self, f"{self.text} {self.unit}") <= area.width():
                painter.setPen(QColor(theme.FAINT))
                painter.drawText(area, RIGHT, self.unit)
