"""Draws handles and guides, thin and dim until the pointer is on them."""

import cmath
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ...editor.handles import Guide, Handle, Overlay
from ...editor.preview.view import View
from .. import theme
from ..widgets.painting import diamond, faded, fill
from .points import polyline, qt_point

_COLORS = {
    "layer": theme.TEXT,
    "birth": theme.ACCENT,
    "behavior": "#7fd6a4",
    "target": "#ee7fae",
    "look": "#f0c060",
    "cell": "#5fd0c5",
}
_ON_LIGHT = {
    "layer": "#30333a",
    "birth": "#1660c8",
    "behavior": "#12804a",
    "target": "#b8306e",
    "look": "#96640a",
    "cell": "#0c7a70",
}
_MOST_SHADOWED = 300
"""A guide with more points than this has no shadow, since Qt is slow at wide lines."""
_LONGEST_DASHED = 20_000
"""A line longer than this in screen pixels is solid, since Qt computes even unseen dashes."""


def draw_overlay(
    painter: QPainter, overlay: Overlay, view: View, active: Handle | None, is_light: bool
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    colors = _ON_LIGHT if is_light else _COLORS
    # First a shadow under everything, or it would vanish over a bright fire.
    shadow = QPen(faded("#ffffff" if is_light else "#000000", 60), 2.6)
    strokes = [(guide, _stroke_of(guide, view)) for guide in overlay.guides]
    for is_shadow in (True, False):
        for guide, stroke in strokes:
            is_active = active is not None and active.path[:-1] == guide.owner
            pen = QPen(faded(colors[guide.role], 230 if is_active else 130), 1)
            if not is_shadow or len(guide.points) <= _MOST_SHADOWED:
                stroke(painter, QPen(shadow) if is_shadow else pen)
        for handle in overlay.handles:
            is_active = active and (handle.path, handle.spot) == (active.path, active.spot)
            color = faded(colors[handle.role], 255 if is_active else 210)
            painter.setPen(shadow if is_shadow else QPen(color, 1.2))
            painter.setBrush(color if is_active else faded(theme.WELL, 0 if is_light else 100))
            _draw_handle(painter, handle, qt_point(view.to_screen(handle.spot)))


def _stroke_of(guide: Guide, view: View) -> Callable[[QPainter, QPen], None]:
    """A function that draws the guide with a pen. It converts the points once, as that is slow."""
    points = (guide.points - view.center) * view.zoom + view.size / 2
    is_dashed = guide.style == "dashes" and abs(points - points[0]).max() < _LONGEST_DASHED
    shape: Any = polyline(points)
    draw: Any = QPainter.drawPoints if guide.style == "dots" else QPainter.drawPolyline
    if guide.style == "segments":
        corners = shape.toList()
        shape, draw = list(map(QLineF, corners[::2], corners[1::2])), QPainter.drawLines

    def stroke(painter: QPainter, pen: QPen) -> None:
        if is_dashed:
            pen.setDashPattern([4 / pen.widthF()] * 2)
        if guide.style == "dots":
            pen.setWidthF(pen.widthF() + 1)
        else:  # or short pieces would overlap, and darken
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        painter.setPen(pen)
        draw(painter, shape)

    return stroke


def _draw_handle(painter: QPainter, handle: Handle, spot: QPointF) -> None:
    if handle.role == "target":
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for radius in (3, 8) if handle.shape == "place" else (8,):
            painter.drawEllipse(spot, radius, radius)
        if handle.shape == "add":
            _draw_plus(painter, spot)
    elif handle.shape == "place":
        # Hollow, since it sits on the very middle of the effect.
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(spot, 6, 6)
        for quarter in range(4):
            way = qt_point(cmath.rect(1, quarter * cmath.pi / 2))
            painter.drawLine(spot + way * 6, spot + way * 9)
    elif handle.shape == "pivot":
        painter.setBrush(painter.pen().color())
        painter.drawPolygon([spot, spot + QPointF(6, 10), spot + QPointF(-6, 10)])
    elif handle.shape == "size":
        painter.drawRect(QRectF(spot.x() - 3, spot.y() - 3, 6, 6))
    elif handle.shape == "arrow":
        painter.drawPolygon(diamond(spot, 5))
    else:
        _draw_plus(painter, spot)


def _draw_plus(painter: QPainter, spot: QPointF) -> None:
    arms = QPointF(3, 0), QPointF(0, 3)
    painter.drawLines([QLineF(spot - arm, spot + arm) for arm in arms])


def draw_caption(painter: QPainter, text: str, near: complex, view: View) -> None:
    """Draws a label beside a point on screen, kept within the view."""
    width, height = painter.fontMetrics().horizontalAdvance(text) + 14, 22
    left = max(min(near.real + 14, view.size.real - width - 2), 2)
    top = max(min(near.imag + 12, view.size.imag - height - 2), 2)
    area = QRectF(left, top, width, height)
    fill(painter, area, faded(theme.CARD, 235))
    painter.setPen(QColor(theme.TEXT))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, text)
