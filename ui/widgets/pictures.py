"""Pictures of curves, gradients and sprites, drawn from the engine's own evaluation."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)

from ...editor.values.gradients import paint_rows
from ...engine.arrays import Array
from ...engine.drawing.shapes import natural_size, shape_alpha
from ...engine.images import IMAGE_SUFFIXES, Picture, read_image
from ...engine.model.easing import ease
from ...engine.model.sprite import Flipbook, Sprite
from ...engine.model.values import value_band
from .. import theme
from .painting import SHARP, checker, faded, fill, qt_image

IMAGE_FILES = f"Images ({' '.join(f'*{suffix}' for suffix in IMAGE_SUFFIXES)})"
"""A file dialog's filter."""
_T = np.linspace(0, 1, 97)


def draw_value(painter: QPainter, area: QRectF, value: Any) -> None:
    low, high = value_band(value, _T)
    _draw_band(painter, area, low, high, min(low.min(), 0), max(high.max(), 0))


def draw_easing(painter: QPainter, area: QRectF, easing: Any) -> None:
    amount = np.asarray(ease(easing, _T))
    _draw_band(painter, area, amount, amount, min(amount.min(), 0), max(amount.max(), 1))


def _draw_band(
    painter: QPainter, area: QRectF, low: Array, high: Array, bottom: float, top: float
) -> None:
    margin = max(3, area.height() / 7)
    inner = area.adjusted(margin, margin, -margin, -margin)

    def points(values: Array) -> list[QPointF]:
        ys = inner.bottom() - (values - bottom) / (top - bottom or 1) * inner.height()
        return list(map(QPointF, (inner.left() + _T * inner.width()).tolist(), ys.tolist()))

    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(theme.ACCENT, 70))
    if (high > low).any():
        painter.drawPolygon(QPolygonF(points(high) + points(low)[::-1]))
    painter.setPen(QPen(QColor(theme.ACCENT), 1.5))
    painter.drawPolyline(QPolygonF(points((low + high) / 2)))


def draw_paint(painter: QPainter, area: QRectF, paint: Any) -> None:
    """Draws a color or gradient from left to right, with a row for each random extreme."""
    fill(painter, area, checker())
    width = max(int(area.width() * SHARP), 2)
    rows = paint_rows(paint, np.linspace(0, 1, width))
    path = QPainterPath()
    path.addRoundedRect(area, 3, 3)
    painter.save()
    painter.setClipPath(path)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.drawImage(area, qt_image(np.rint(rows * 255)))
    painter.restore()


def draw_shape(painter: QPainter, area: QRectF, shape: str) -> None:
    inset = area.height() * (0.4 if shape == "pixel" else 0.12)
    draw_fitted(painter, area.adjusted(inset, inset, -inset, -inset), _shape_image(shape))


def draw_picture(painter: QPainter, area: QRectF, sheet: tuple[Picture, Flipbook | None]) -> None:
    inset = area.height() / 14
    draw_fitted(painter, area.adjusted(inset, inset, -inset, -inset), _one_frame(*sheet))


def sprite_image(sprite: Sprite) -> QImage:
    """A picture of the sprite, whose image paths must be absolute."""
    if image := sprite.image or next(iter(sprite.images), None):
        return _one_frame(read_image(image), sprite.flipbook if sprite.image else None)
    return _shape_image(sprite.shape or "soft_circle")


def _one_frame(picture: Picture, grid: Flipbook | None) -> QImage:
    """The picture or, of a flipbook, the frame a quarter of the way in, where most are fullest."""
    image = picture_image(picture)
    if grid and not picture.problem:
        row, column = divmod((grid.count or grid.columns * grid.rows) // 4, grid.columns)
        width, height = image.width() / grid.columns, image.height() / grid.rows
        image = image.copy(QRectF(column * width, row * height, width, height).toAlignedRect())
    return image


@cache
def _shape_image(shape: str) -> QImage:
    width, height = natural_size(shape)
    alpha = shape_alpha(shape, width * 1.5, height * 1.5)
    return qt_image(np.dstack([np.full_like(alpha, 255)] * 3 + [alpha * 255]))


@lru_cache(maxsize=32)
def picture_image(picture: Picture) -> QImage:
    """A copy no larger than a panel needs, so that repainting stays quick."""
    stride = max(max(picture.pixels.shape[:2]) // 512, 1)
    return qt_image(picture.pixels[::stride, ::stride])


def fitted(area: QRectF, image: QImage) -> QRectF:
    size = image.size().toSizeF().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio)
    place = QRectF(QPointF(), size)
    place.moveCenter(area.center())
    return place


def draw_fitted(painter: QPainter, area: QRectF, image: QImage) -> None:
    place = fitted(area, image)
    shrinks = place.width() < image.width()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrinks)
    painter.drawImage(place, image)
