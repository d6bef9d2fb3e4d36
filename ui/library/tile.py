"""How a small picture of an effect is framed."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from .. import theme


def paint_tile(painter: QPainter, square: QRect, image: QImage | None, outline: str | None) -> None:
    shape = QPainterPath()
    shape.addRoundedRect(QRectF(square), 5, 5)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.fillPath(shape, QColor(theme.WELL))
    if image:
        painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
        painter.drawImage(square, image)
        painter.setClipping(False)
    painter.strokePath(shape, QPen(QColor(outline or theme.CARD), 1.5 if outline else 1))
    painter.restore()
