"""The fills, outlines, icons and conversions that hand-painted widgets share."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetrics,
    QIcon,
    QImage,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPixmap,
    QPolygonF,
)
from PySide6.QtWidgets import QWidget

from ...engine.arrays import Array
from ...engine.model.colors import rgba
from .. import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_NO_PEN = Qt.PenStyle.NoPen
SHARP = 2
"""Cached pictures are drawn at this pixel ratio, to stay crisp on dense screens."""


def painting(device: QPaintDevice) -> QPainter:
    """For a `with` block."""
    painter = QPainter(device)
    painter.setRenderHints(_SMOOTH)
    painter.setPen(_NO_PEN)
    return painter


def drawn_icon(size: QSize, draw: Callable[[QPainter, QRectF, Any], None], value: Any) -> QIcon:
    pixmap = QPixmap(size * SHARP)
    pixmap.setDevicePixelRatio(SHARP)
    pixmap.fill(Qt.GlobalColor.transparent)
    with painting(pixmap) as painter:
        area = QRectF(0, 0, size.width(), size.height())
        fill(painter, area, theme.WELL)
        draw(painter, area, value)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)  # or a selected color would be tinted
    return icon


@cache
def glyph(name: str, color: str = theme.MUTED) -> QIcon:
    """An icon drawn once: the icon font is too slow to draw on every row at every repaint."""
    return QIcon(theme.icon(name, color).pixmap(QSize(16, 16), SHARP))


def text_width(widget: QWidget, text: str) -> int:
    """Kept, since Qt takes as long to measure a text as to draw it."""
    return _measured(widget.font().toString(), text)


@lru_cache(maxsize=2048)
def _measured(description: str, text: str) -> int:
    font = QFont()
    font.fromString(description)
    return QFontMetrics(font).horizontalAdvance(text)


def draw_chevron(painter: QPainter, x: int, y: int, is_open: bool) -> None:
    glyph("chevron-down" if is_open else "chevron-right").paint(painter, QRect(x, y - 8, 16, 16))


def fill(painter: QPainter, area: QRectF, brush: str | QColor | QBrush, radius: float = 3) -> None:
    path = QPainterPath()
    path.addRoundedRect(area, radius, radius)
    painter.fillPath(path, QColor(brush) if isinstance(brush, str) else brush)


def outline(painter: QPainter, area: QRectF, color: str) -> None:
    painter.setPen(QColor(color))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)


def faded(color: str | QColor, alpha: int) -> QColor:
    result = QColor(color)
    result.setAlpha(alpha)
    return result


def diamond(center: QPointF, radius: float) -> QPolygonF:
    corners = ((radius, 0), (0, radius), (-radius, 0), (0, -radius))
    return QPolygonF([center + QPointF(*corner) for corner in corners])


def qt_color(color: str) -> QColor:
    return QColor.fromRgbF(*rgba(color))


def qt_image(pixels: Array) -> QImage:
    height, width, _ = pixels.shape
    data = np.ascontiguousarray(pixels, np.uint8).tobytes()
    return QImage(data, width, height, width * 4, QImage.Format.Format_RGBA8888).copy()


@cache
def checker() -> QBrush:
    y, x = np.indices((10, 10)) // 5
    return QBrush(qt_image(np.array([[58, 61, 69, 255], [36, 38, 44, 255]])[(x + y) % 2]))
