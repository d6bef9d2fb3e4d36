"""Shows baked frames as a game would: playing, or laid out on their sheet."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from .. import theme
from ..widgets.painting import checker
from .jobs import BakeResult

_MARGIN = 12


class FramesView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumSize(260, 200)
        self.result: BakeResult | None = None
        self.frame = 0
        self.shows_sheet = False
        self.is_stale = False
        self.backdrop: str | None = None
        """A color, or nothing for a checkerboard."""

    def picture_area(self) -> QRectF:
        """Where the picture is drawn: magnified by a whole number if it fits, to stay sharp."""
        size, ratio = self._picture_size(), self.devicePixelRatioF()
        room = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        scale = min(room.width() / size.width(), room.height() / size.height()) * ratio
        size *= (math.floor(scale) or scale) / ratio
        corner = (self.width() - size.width()) // 2, (self.height() - size.height()) // 2
        return QRectF(QPointF(*corner), size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.WELL))
            if self.result:
                self._paint_result(painter, self.result)

    def _picture_size(self) -> QSizeF:
        assert self.result
        baked = self.result.baked
        return QSizeF(*(baked.grid.size if self.shows_sheet else baked.size))

    def _paint_result(self, painter: QPainter, result: BakeResult) -> None:
        area, baked = self.picture_area(), result.baked
        scale = area.width() / self._picture_size().width()
        painter.fillRect(area, QColor(self.backdrop) if self.backdrop else checker())
        shrinks = scale * self.devicePixelRatioF() < 1
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrinks)
        painter.setOpacity(0.4 if self.is_stale else 1)
        corners = {self.frame: (0, 0)}
        if self.shows_sheet:
            grid = baked.grid
            corners = {index: grid.corner(index) for index in range(grid.frames)}
        painter.setPen(QColor(theme.BORDER))
        for index, corner in corners.items():
            cell = QRectF(area.topLeft() + QPointF(*corner) * scale, QSizeF(*baked.size) * scale)
            painter.drawImage(cell, result.image(index))
            painter.drawRect(cell.adjusted(-1, -1, 0, 0))
        named = [clip for clip in baked.clips if clip.name]
        if self.shows_sheet:
            for clip in named:
                corner = area.topLeft() + QPointF(*corners[clip.frames[0]]) * scale
                _label(painter, corner, clip.label)
            return
        _mark_pivot(painter, area, area.topLeft() + QPointF(*baked.pivot) * scale)
        for clip in named:
            if self.frame in clip.frames:
                _label(painter, QPointF(2, 2), clip.label)


def _label(painter: QPainter, corner: QPointF, text: str) -> None:
    width = painter.fontMetrics().horizontalAdvance(text)
    box = QRectF(corner, QSizeF(width + 8, painter.fontMetrics().height()))
    painter.fillRect(box, QColor(theme.WELL))
    painter.setPen(QColor(theme.ACCENT))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _mark_pivot(painter: QPainter, area: QRectF, pivot: QPointF) -> None:
    """Marks the pivot with ticks outside the frame, where they hide none of it."""
    painter.setPen(QColor(theme.ACCENT))
    for edge, outward in ((area.top(), -1), (area.bottom(), 1)):
        painter.drawLine(QLineF(pivot.x(), edge + 2 * outward, pivot.x(), edge + 8 * outward))
    for edge, outward in ((area.left(), -1), (area.right(), 1)):
        painter.drawLine(QLineF(edge + 2 * outward, pivot.y(), edge + 8 * outward, pivot.y()))
