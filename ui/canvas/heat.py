"""The colors and the legend of the overdraw heat map."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from ...engine.arrays import Array
from ...engine.model.colors import rgba
from .. import theme
from ..widgets.painting import fill

LEVELS = {
    0: theme.WELL,
    1: "#26265e",
    2: "#3d3a9c",
    4: "#8a3aa0",
    8: "#cf4668",
    16: "#f07a32",
    32: "#f8c83c",
    64: "#ffffff",
}


@cache
def _color_table() -> list[int]:
    channels = np.transpose([rgba(color) for color in LEVELS.values()])
    table = np.transpose([np.interp(range(256), list(LEVELS), row * 255) for row in channels])
    return [QColor(*color).rgb() for color in np.rint(table).astype(int).tolist()]


def heat_image(counts: Array) -> QImage:
    height, width = counts.shape
    image = QImage(counts.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(_color_table())
    return image


def draw_legend(painter: QPainter, counts: Array) -> None:
    covered = np.count_nonzero(counts)
    most, mean = int(counts.max()), int(counts.sum()) / max(covered, 1)
    text = f"Quads over each pixel: {mean:.1f} where covered, {most}{'+' * (most == 255)} at most"
    width = max(painter.fontMetrics().horizontalAdvance(text), 210)
    fill(painter, QRectF(4, 4, width + 12, 52), theme.PANEL)
    painter.setPen(QColor(theme.TEXT))
    painter.drawText(QPointF(10, 20), text)
    painter.setPen(QColor(theme.MUTED))
    for place, (count, color) in enumerate(list(LEVELS.items())[1:]):
        swatch = QRectF(10 + place * 30, 28, 30, 7)
        painter.fillRect(swatch, QColor(color))
        painter.drawText(swatch.adjusted(0, 9, 0, 20), Qt.AlignmentFlag.AlignHCenter, str(count))
