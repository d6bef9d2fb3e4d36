"""A 3×3 grid of live previews: the current effect in the middle, and variants around it."""

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from .. import theme
from ..library.tile import paint_tile

CELLS, MIDDLE = 9, 4
_GAP = 4


class VariantGrid(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.images: list[QImage] = []
        self._hovered: int | None = None
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def side(self) -> int:
        return (min(self.width(), self.height()) - 2 * _GAP - 2) // 3

    def cell(self, index: int) -> QRect:
        row, column = divmod(index, 3)
        step = self.side + _GAP
        left = (self.width() - 3 * step + _GAP) // 2
        return QRect(left + column * step, 1 + row * step, self.side, self.side)

    def display(self, images: list[QImage]) -> None:
        self.images = images
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(130, 130)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index in range(CELLS):
                outline = {MIDDLE: theme.FAINT, self._hovered: theme.ACCENT}.get(index)
                image = self.images[index] if self.images else None
                paint_tile(painter, self.cell(index), image, outline)
            painter.setPen(QColor(theme.MUTED))
            painter.drawText(
                self.cell(MIDDLE).adjusted(6, 3, 0, 0), "Now" if self.images else "Starting…"
            )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._variant_at(event.position().toPoint())
        shape = Qt.CursorShape
        self.setCursor(shape.ArrowCursor if self._hovered is None else shape.PointingHandCursor)
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._variant_at(event.position().toPoint())
        if index is not None and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(index)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Ignores the second click, which would adopt a variant that has not been seen yet."""

    def _variant_at(self, point: QPoint) -> int | None:
        return next((i for i in range(CELLS) if i != MIDDLE and self.cell(i).contains(point)), None)
