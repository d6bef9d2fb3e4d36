"""The application's icon: a spray of glowing motes."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap, QRadialGradient

from .. import theme
from ..widgets.painting import faded

_MOTES = (
    (0.38, 0.64, 0.19, "#ffb347"),
    (0.63, 0.40, 0.11, "#ff7a45"),
    (0.36, 0.29, 0.06, "#ff6a7a"),
    (0.75, 0.66, 0.055, "#ff6a7a"),
    (0.79, 0.22, 0.05, theme.ACCENT),
)
"""Center, radius and color, in a square of side 1."""


def app_icon() -> QIcon:
    icon = QIcon()
    for side in (16, 32, 64, 256):
        icon.addPixmap(_drawn(side))
    return icon


def _drawn(side: int) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side, side)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.WELL))
        painter.drawRoundedRect(QRectF(0.02, 0.02, 0.96, 0.96), 0.2, 0.2)
        for x, y, radius, name in _MOTES:
            center, reach = QPointF(x, y), radius * 1.7
            glow = QRadialGradient(center, reach)
            for place, alpha in ((0.5, 255), (0.62, 80), (1, 0)):
                glow.setColorAt(place, faded(name, alpha))
            glow.setColorAt(0, QColor("#fff6e0"))
            painter.setBrush(glow)
            painter.drawEllipse(center, reach, reach)
    return pixmap
