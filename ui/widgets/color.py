"""Picks a color with its alpha, reporting every move so that the preview can follow."""

import colorsys
import re

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QHideEvent, QKeyEvent, QLinearGradient, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ...engine.model.colors import hex_color, parse_color, rgba
from .dragging import Draggable, Modifiers
from .painting import checker, fill, painting
from .picker import Popup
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
        self._hsva = [0.0, 0.0, 1.0, 1.0]

    @property
    def color(self) -> str:
        return hex_color((*colorsys.hsv_to_rgb(*self._hsva[:3]), self._hsva[3]))

    def set_color(self, color: str) -> None:
        if color != self.color:
            *rgb, alpha = rgba(color).tolist()
            hue, saturation, brightness = colorsys.rgb_to_hsv(*rgb)
            self._hsva = [hue if saturation else self._hsva[0], saturation, brightness, alpha]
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
            self._hsva[1:3] = across, 1 - down
        elif self.origin.x() < hues.right() + _GAP / 2:
            self._hsva[0] = down
        else:
            self._hsva[3] = 1 - down
        self.update()
        self.picked.emit(self.color)

    def paintEvent(self, event: QPaintEvent) -> None:
        hue, saturation, brightness, alpha = self._hsva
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


class ColorPopup(Popup):
    """Escape takes back all that was picked; closing it any other way keeps the color."""

    picked = Signal(str)
    refused = Signal(str)
    ended = Signal()
    canceled = Signal()

    def __init__(self, anchor: QWidget, color: str) -> None:
        super().__init__(anchor)
        self.picker, self.hex = ColorPicker(), HexField()
        self.picker.setFixedSize(230, 150)
        self.column.addWidget(self.picker)
        self.column.addWidget(self.hex)
        self._outcome = self.ended
        self._pick(color)
        self.picker.picked.connect(self._pick)
        self.picker.canceled.connect(self._cancel)
        self.hex.committed.connect(self._pick)
        self.hex.refused.connect(self.refused)
        self.picker.setFocus()

    def _pick(self, color: str) -> None:
        self.picker.set_color(color)
        self.hex.show_text(color)
        self.picked.emit(color)

    def _cancel(self) -> None:
        self._outcome = self.canceled
        self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._cancel()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.close()

    def hideEvent(self, event: QHideEvent) -> None:
        self.hex.commit()
        self._outcome.emit()
