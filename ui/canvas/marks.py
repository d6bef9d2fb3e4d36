"""Draws the stage's floor and walls, and the events that have just happened."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPen

from ...editor.preview.run import Flash
from ...editor.preview.stage import Stage
from ...editor.preview.view import View
from .. import theme
from ..widgets.messages import one_line
from ..widgets.painting import LEFT, faded, fill
from .points import qt_point

_ON_LIGHT = "#8a5a00"
_LABEL_HEIGHT = 18


def draw_level(painter: QPainter, stage: Stage, view: View, active: str | None) -> None:
    """Draws the floor and the walls, and highlights the edge that `active` names."""
    width, height = view.size.real, view.size.imag
    left, right = (
        min(max(view.to_screen(x).real, -2), width + 2) for x in (stage.left, stage.right)
    )
    floor = min(max(view.to_screen(stage.floor * 1j).imag, -2), height + 2)
    if stage.solids == "floor":
        left, right = -2, width + 2
    solids = {
        "floor": (QRectF(0, floor, width, height), QLineF(left, floor, right, floor)),
        "left": (QRectF(0, 0, max(left, 0), floor), QLineF(left, 0, left, floor)),
        "right": (QRectF(right, 0, width, floor), QLineF(right, 0, right, floor)),
    }
    for name in stage.edges:
        area, edge = solids[name]
        painter.fillRect(area, QBrush(faded(theme.MUTED, 60), Qt.BrushStyle.BDiagPattern))
        painter.setPen(QPen(faded(theme.ACCENT if name == active else theme.MUTED, 230), 1.5))
        painter.drawLine(edge)


def draw_flashes(painter: QPainter, flashes: Sequence[Flash], view: View, is_light: bool) -> None:
    """Draws each event as a ring that grows and fades, named unless that would cover a name."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    color, labels = _ON_LIGHT if is_light else theme.WARNING, list[QRectF]()
    for flash in flashes:
        spot, strength = qt_point(view.to_screen(flash.place)), 1 - flash.age**2
        painter.setPen(QPen(faded(color, round(230 * strength)), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(spot, radius := 3 + 7 * flash.age, radius)
        name = one_line(flash.name)[:40]
        width = painter.fontMetrics().horizontalAdvance(name) + 8
        label = QRectF(spot.x() + 9, spot.y() - 9 - _LABEL_HEIGHT, width, _LABEL_HEIGHT)
        if not any(label.intersects(other) for other in labels):
            labels.append(label)
            fill(painter, label, faded(theme.WELL, round(200 * strength)))
            painter.setPen(faded(theme.WARNING, round(255 * strength)))
            painter.drawText(label.adjusted(4, 0, 0, 0), LEFT, name)
