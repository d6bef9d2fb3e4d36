"""A titled grid of colors to click."""

import math

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QToolTip, QWidget

from .. import theme
from ..widgets.buttons import IconButton
from ..widgets.layouts import column_of
from ..widgets.painting import checker, fill, outline, painting, qt_color
from ..widgets.text import caption

WIDTH = 240
_CELL, _SMALL_CELL = 20, 10
_MANY = 60
"""More colors than this get small cells, so that a palette of 256 fits a small screen."""


class SwatchGrid(QWidget):
    picked = Signal(str)
    menu_requested = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.colors: list[str] = []
        self._current = ""
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_colors(self, colors: list[str]) -> None:
        self.colors = colors
        self._cell = _SMALL_CELL if len(colors) > _MANY else _CELL
        self.setFixedSize(WIDTH, math.ceil(len(colors) / (WIDTH // self._cell)) * self._cell)
        self.update()

    def mark(self, color: str) -> None:
        self._current = color
        self.update()

    def cell_of(self, color: str) -> QRect:
        row, column = divmod(self.colors.index(color), WIDTH // self._cell)
        return QRect(column * self._cell, row * self._cell, self._cell, self._cell)

    def _color_under(self, event: QMouseEvent | QContextMenuEvent | QHelpEvent) -> str:
        point = event.position().toPoint() if isinstance(event, QMouseEvent) else event.pos()
        return next((color for color in self.colors if self.cell_of(color).contains(point)), "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (color := self._color_under(event)):
            self.picked.emit(color)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if color := self._color_under(event):
            self.menu_requested.emit(color)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), self._color_under(event), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            for color in self.colors:
                cell = QRectF(self.cell_of(color))
                is_current = self._current in (color, color + self._current[7:])
                inset = self._cell * (0.15 if is_current else 0.05)
                inner = cell.adjusted(inset, inset, -inset, -inset)
                fill(painter, inner, checker(), 2)
                fill(painter, inner, qt_color(color), 2)
                if is_current:
                    outline(painter, cell, theme.TEXT)


class SwatchSection(QWidget):
    def __init__(self, title: str, *buttons: IconButton) -> None:
        super().__init__()
        self.title, self.grid = caption(title), SwatchGrid()
        self.line = QHBoxLayout()
        self.line.setSpacing(0)
        self.line.addWidget(self.title)
        self.line.addStretch()
        for button in buttons:
            self.line.addWidget(button)
        column = column_of(self, 2)
        column.addLayout(self.line)
        column.addWidget(self.grid)

    def show_title(self, title: str) -> None:
        ending = Qt.TextElideMode.ElideMiddle
        self.title.setText(self.fontMetrics().elidedText(title, ending, WIDTH - 52))
