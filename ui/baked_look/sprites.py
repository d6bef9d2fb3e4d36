"""Paints baked frames as a game would, with every pixel square."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from ...editor.baking import Baked
from ...editor.baking.framing import Framing
from ...engine.arrays import Array
from ...engine.model.colors import rgba

_ONION_OPACITY = 0.4


class BakedSprite(NamedTuple):
    pixels: Array
    framing: Framing
    is_premultiplied: bool

    @classmethod
    def of(cls, baked: Baked, frame: int) -> "BakedSprite":
        return cls(baked.frames[frame], baked.framing, baked.settings.alpha == "premultiplied")

    def silhouette(self, color: str) -> "BakedSprite":
        """Its shape in one translucent color, for the onion skin."""
        pixels = np.empty_like(self.pixels)
        pixels[:] = np.rint(rgba(color) * 255)
        cover = self.pixels.max(axis=2) if self.is_premultiplied else self.pixels[..., 3]
        pixels[..., 3] = cover * _ONION_OPACITY
        return BakedSprite(pixels, self.framing, False)

    def paint(self, painter: QPainter, pivot: QPointF, scale: float) -> None:
        """Draws the frame with its pivot at that point, and each pixel `scale` units wide."""
        ratio, (width, height) = painter.device().devicePixelRatioF(), self.framing.size
        corner = (pivot - QPointF(*self.framing.pivot) * scale) * ratio
        area = QRectF(QPointF(corner.toPoint()) / ratio, QSizeF(width, height) * scale)
        pixels, kinds = np.ascontiguousarray(self.pixels), QImage.Format
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scale * ratio < 0.999)
        if self.is_premultiplied:  # Qt cannot blend added light, which has more color than alpha
            shade, light = pixels * np.array([0, 0, 0, 1], np.uint8), pixels.copy()
            light[..., 3] = 255
            painter.drawImage(area, QImage(shade.data, width, height, kinds.Format_RGBA8888))
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
            pixels = light
        painter.drawImage(area, QImage(pixels.data, width, height, kinds.Format_RGBA8888))
        painter.restore()
