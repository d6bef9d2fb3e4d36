"""The title bar of a section or a card, which folds what is under it."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout

from .. import theme
from ..widgets.dragging import KeyedDraggable
from ..widgets.painting import LEFT, RIGHT, draw_chevron, fill, painting


class Header(KeyedDraggable):
    toggled = Signal()

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title, self.note = title, ""
        self.is_open, self.is_dim = True, False
        self.setFixedHeight(26)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.line = QHBoxLayout(self)
        self.line.setContentsMargins(0, 0, 0, 0)
        self.line.setSpacing(0)
        self.line.addStretch()

    def show_note(self, note: str) -> None:
        if note != self.note:
            self.note = note
            self.update()

    def set_dimmed(self, is_dim: bool) -> None:
        if is_dim != self.is_dim:
            self.is_dim = is_dim
            self.update()

    def toggle(self) -> None:
        self.is_open = not self.is_open
        self.update()
        self.toggled.emit()

    def release(self, point: QPointF) -> None:
        if not self.has_moved:
            self.toggle()

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        return {"Return": self.toggle}

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            if self.hasFocus():
                fill(painter, QRectF(self.rect()).adjusted(0, 2, 0, -2), theme.RAISED)
            draw_chevron(painter, -1, self.height() // 2, self.is_open)
            free = self.line.itemAt(0)
            area = QRectF(17, 0, free.geometry().width() - 21 if free else 0, self.height())
            painter.setPen(QColor(theme.MUTED))
            elide = Qt.TextElideMode.ElideRight
            note = painter.fontMetrics().elidedText(self.note, elide, int(area.width() * 0.7))
            painter.drawText(area, RIGHT | Qt.TextFlag.TextSingleLine, note)
            font = painter.font()
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
            painter.setPen(QColor(theme.FAINT if self.is_dim else theme.TEXT))
            title = painter.fontMetrics().elidedText(self.title, elide, int(area.width()))
            painter.drawText(area, LEFT, title)
