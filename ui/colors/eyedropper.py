"""Picks a color from the screen."""

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from .. import theme

_REACH, _ZOOM = 5, 9
"""The loupe shows this many pixels on each side of the pointer's, each this many times larger."""
_SIDE = (2 * _REACH + 1) * _ZOOM
_CAPTION, _OFFSET = 20, 16


class Eyedropper(QWidget):
    """Covers the screen with a still picture of it, so that moving particles can be picked too.

    Where the system gives no picture of the screen, as on Wayland, it covers the editor's window.
    """

    picked = Signal(str)

    def __init__(self, parent: QWidget, editor: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.CrossCursor)
        screen = editor.screen()
        self._picture, self._area = screen.grabWindow(0).toImage(), screen.geometry()
        if self._picture.isNull():
            self._picture = editor.grab().toImage()
            self._area = QRect(editor.mapToGlobal(QPoint()), editor.size())
        self._density = self._picture.width() / self._area.width()
        self._picture.setDevicePixelRatio(1)
        self.setGeometry(self._area)
        self._point = QPointF(QCursor.pos() - self._area.topLeft())

    @property
    def _pixel(self) -> QPoint:
        x, y = (int(side * self._density) for side in (self._point.x(), self._point.y()))
        right, bottom = self._picture.width() - 1, self._picture.height() - 1
        return QPoint(min(max(x, 0), right), min(max(y, 0), bottom))

    @property
    def color(self) -> str:
        return self._picture.pixelColor(self._pixel).name()

    def _loupe(self) -> QRect:
        """Below and to the right of the pointer, or across from it where the screen ends."""
        loupe = QRect(0, 0, _SIDE, _SIDE + _CAPTION).translated(self._point.toPoint())
        fits_x = loupe.right() + _OFFSET < self.width()
        fits_y = loupe.bottom() + _OFFSET < self.height()
        return loupe.translated(
            _OFFSET if fits_x else -_OFFSET - loupe.width(),
            _OFFSET if fits_y else -_OFFSET - loupe.height(),
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before, self._point = self._loupe(), event.position()
        for loupe in (before, self._loupe()):
            self.update(loupe.adjusted(-1, -1, 1, 1))  # on a dense screen its outline spills over

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._point = event.position()
        self.close()
        is_inside = self.rect().contains(self._point.toPoint())
        if event.button() == Qt.MouseButton.LeftButton and is_inside:
            self.picked.emit(self.color)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()

    def paintEvent(self, event: QPaintEvent) -> None:
        loupe = self._loupe()
        around = QRect(self._pixel, self._pixel).adjusted(-_REACH, -_REACH, _REACH, _REACH)
        middle = QRect(0, 0, _ZOOM, _ZOOM).translated(
            loupe.topLeft() + QPoint(1, 1) * _REACH * _ZOOM
        )
        with QPainter(self) as painter:
            painter.drawImage(QRectF(QPointF(), self._area.size().toSizeF()), self._picture)
            painter.fillRect(loupe, QColor(theme.CARD))
            painter.drawImage(loupe.adjusted(0, 0, 0, -_CAPTION), self._picture.copy(around))
            painter.setPen(QColor("black"))
            painter.drawRect(middle.adjusted(-2, -2, 1, 1))
            painter.setPen(QColor(theme.TEXT))
            painter.drawRect(middle.adjusted(-1, -1, 0, 0))
            painter.drawRect(loupe.adjusted(0, 0, -1, -1))
            painter.drawText(
                loupe.adjusted(0, _SIDE, 0, 0), Qt.AlignmentFlag.AlignCenter, self.color
            )
