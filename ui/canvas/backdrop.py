"""What lies behind the effect, and the grid that lies over it."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QTransform

from ...editor.preview.view import View
from ...editor.values.snapping import round_step
from ...engine.render.base import Background, Camera
from .. import theme
from .points import qt_point

CHECKER = "checker"
_SQUARE = 10
_SQUARES = "#3a3d45", "#565a64"
_GRID_GAP = 45


@dataclass(frozen=True, eq=False)
class Backdrop:
    """The canvas's background. The renderer draws onto it, so blends act as in a game."""

    fill: str = theme.WELL
    """A color, or `CHECKER`."""
    picture: QImage | None = None
    """A screenshot, pixel for pixel, centered on the origin."""

    @property
    def is_light(self) -> bool:
        return self.fill != CHECKER and QColor(self.fill).lightness() > 140

    def pixels(self, size: tuple[int, int], camera: Camera, density: float) -> Background:
        """The background for the renderer: a color, or an image of that size.

        `density` is the image's pixels for each of the widget's.
        """
        if self.picture is None and self.fill != CHECKER:
            return self.fill
        pixels = np.empty((size[1], size[0], 4), np.uint8)
        image = QImage(pixels.data, *size, QImage.Format.Format_RGBA8888_Premultiplied)
        with QPainter(image) as painter:
            self.paint(painter, QRectF(image.rect()), camera, density)
        return pixels

    def paint(self, painter: QPainter, area: QRectF, camera: Camera, density: float) -> None:
        painter.fillRect(area, self._brush(camera, max(round(_SQUARE * density), 1)))
        if self.picture is not None:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, camera.zoom < 1)
            painter.scale(camera.zoom, camera.zoom)
            painter.translate(-camera.x, -camera.y)
            corner = -(self.picture.width() // 2), -(self.picture.height() // 2)
            painter.drawImage(*corner, self.picture)
            painter.restore()

    def _brush(self, camera: Camera, square: int) -> QBrush:
        if self.fill != CHECKER:
            return QBrush(QColor(self.fill))
        tile = QImage(2, 2, QImage.Format.Format_RGB32)
        tile.fill(QColor(_SQUARES[0]))
        for corner in (0, 1):
            tile.setPixelColor(corner, corner, QColor(_SQUARES[1]))
        # The squares go with a pan, as the last picture does until the next is drawn.
        x, y = (math.floor(0.501 - at * camera.zoom) % (2 * square) for at in (camera.x, camera.y))
        brush = QBrush(tile)
        brush.setTransform(QTransform(square, 0, 0, square, x, y))
        return brush


def draw_grid(painter: QPainter, view: View, is_light: bool) -> None:
    """Draws lines a round number of pixels apart, brighter through the origin, and a label."""
    step, area = max(round_step(_GRID_GAP / view.zoom), 1), QRectF(QPointF(), qt_point(view.size))
    low, high, origin = view.to_world(0j), view.to_world(view.size), view.to_screen(0j)
    shade, gap = (0, 0, 0) if is_light else (255, 255, 255), step * view.zoom

    def lines(across: range, down: range) -> list[QLineF]:
        xs, ys = [origin.real + n * gap for n in across], [origin.imag + n * gap for n in down]
        upright = [QLineF(x, 0, x, area.height()) for x in xs]
        return upright + [QLineF(0, y, area.width(), y) for y in ys]

    def between(start: float, end: float) -> range:
        return range(math.ceil(start / step), math.floor(end / step) + 1)

    painter.setPen(QPen(QColor(*shade, 11), 0))
    painter.drawLines(lines(between(low.real, high.real), between(low.imag, high.imag)))
    painter.setPen(QPen(QColor(*shade, 30), 0))
    painter.drawLines(lines(range(1), range(1)))
    painter.setPen(QColor(*shade, 90))
    painter.drawText(area.bottomLeft() + QPointF(8, -8), f"Grid {step:g} px")
