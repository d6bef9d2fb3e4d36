"""Draws the playhead over a curve or a gradient."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from ...editor.values.playhead import Playhead
from .. import theme
from ..widgets.painting import faded

_TICK, _HEAD = 5, 4


def draw_playhead(painter: QPainter, area: QRectF, playhead: Playhead) -> None:
    """Draws the line and the ticks, light with a dark rim so as to show on any gradient."""

    def upright(place: float, top: float) -> QLineF:
        x = round(area.left() + place * area.width()) + 0.5
        return QLineF(x, top, x, area.bottom())

    lines = [upright(place, area.bottom() - _TICK) for place in playhead.ticks]
    line = None if playhead.line is None else upright(playhead.line, area.top())
    painter.save()
    for pen in (QPen(faded(theme.WELL, 130), 3), QPen(QColor(theme.TEXT), 1)):
        painter.setPen(pen)
        painter.drawLines([*lines, line] if line else lines)
    if line:
        corners = (QPointF(-_HEAD, 0), QPointF(_HEAD, 0), QPointF(0, _HEAD + 1))
        painter.setPen(QColor(theme.WELL))
        painter.setBrush(QColor(theme.TEXT))
        painter.drawPolygon(QPolygonF([line.p1() + corner for corner in corners]))
    painter.restore()
