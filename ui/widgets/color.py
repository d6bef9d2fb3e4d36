"""A field for a color's hex digits, and a square and bars to pick one from."""

import colorsys
import re

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ...engine.model.colors import hex_color, parse_color, rgba
from .dragging import Draggable, Modifiers
from .painting import checker, fill, painting
from .text import TextField

_BAR, _GAP = 14, 7


class HexField(TextField):
    """Takes hex digits with or without the #, or a color's name."""

    committed = Signal(str)
    refused = Signal(str)

    def accept_text(self, text: str) -> None:
        text = text.strip()
        if re.fullmatch(r"[0-9a-fA-F]+", text):
            text = f"#{text}"
        elif text.isalpha() and QColor.isValidColorName(text):
            text = hex_color(QColor(text).getRgbF())
        try:
            color = parse_color(text)
        except ValueError as error:
            self.refused.emit(str(error))
        else:
            self.committed.emit(color)


class ColorPicker(Draggable):
    """A square of saturation and brightness, then bars of hue and alpha."""

    picked = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setMinimumSize(120, 60)
        self.hsva = [0.0, 0.0, 1.0, 1.0]

    @property
    def color(self) -> str:
        return hex_color((*colorsys.hsv_to_rgb(*self.hsva[:3]), self.hsva[3]))

    def set_color(self, color: str) -> None:
        if color != self.color:
            *rgb, alpha = rgba(color).tolist()
            hue, saturation, brightness = colorsys.rgb_to_hsv(*rgb)
            self.hsva = [hue if saturation else self.hsva[0], saturation, brightness, alpha]
            self.update()

    def areas(self) -> tuple[QRectF, QRectF, QRectF]:
        right, height = self.width() - 2, self.height() - 12
        return (
            QRectF(6, 6, right - 6 - 2 * (_BAR + _GAP), height),
            QRectF(right - 2 * _BAR - _GAP, 6, _BAR, height),
            QRectF(right - _BAR, 6, _BAR, height),
        )

    def start(self, point: QPointF) -> None:
        self.drag(point, Modifiers.NoModifier)

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        square, hues, _ = self.areas()
        across = min(max((point.x() - square.left()) / square.width(), 0), 1)
        down = min(max((point.y() - square.top()) / square.height(), 0), 1)
        if self.origin.x() < square.right() + _GAP / 2:
            self.hsva[1:3] = across, 1 - down
        elif self.origin.x() < hues.right() + _GAP / 2:
            self.hsva[0] = down
        else:
            self.hsva[3] = 1 - down
        self.update()
        self.picked.emit(self.color)

    def paintEvent(self, event: QPaintEvent) -> None:
        hue, saturation, brightness, alpha = self.hsva
        square, hues, alphas = self.areas()
        hsv = QColor.fromHsvF
        with painting(self) as painter:
            fill(painter, square, _blend(square, [hsv(hue, 0, 1), hsv(hue, 1, 1)], across=True))
            fill(painter, square, _blend(square, [hsv(0, 0, 0, 0), hsv(0, 0, 0)]))
            fill(painter, hues, _blend(hues, [hsv(step % 6 / 6, 1, 1) for step in range(7)]))
            fill(painter, alphas, checker())
            fade = [hsv(hue, saturation, brightness, opacity) for opacity in (1, 0)]
            fill(painter, alphas, _blend(alphas, fade))
            spot = QPointF(saturation * square.width(), (1 - brightness) * square.height())
            for color, width in ((QColor(0, 0, 0, 150), 3.5), (QColor("white"), 1.5)):
                painter.setPen(QPen(color, width))
                painter.drawEllipse(square.topLeft() + spot, 4.5, 4.5)
                for bar, share in ((hues, hue), (alphas, 1 - alpha)):
                    y = bar.top() + share * bar.height()
                    painter.drawRoundedRect(QRectF(bar.left() - 1, y - 2, _BAR + 2, 4), 2, 2)


def _blend(area: QRectF, colors: list[QColor], across: bool = False) -> QBrush:
    gradient = QLinearGradient(area.topLeft(), area.topRight() if across else area.bottomLeft())
    for index, color in enumerate(colors):
        gradient.setColorAt(index / (len(colors) - 1), color)
    return QBrush(gradient)
