"""The control for a sprite's pivot: a picture to point at, and its two numbers."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ...engine.errors import FieldPath
from ...engine.model.sprite import Sprite
from ...engine.model.traversal import map_images
from .. import theme
from ..widgets.dragging import Draggable, Modifiers
from ..widgets.painting import fill, outline, painting
from ..widgets.pictures import fitted, sprite_image
from .numbers import number_field
from .row import Row

_SIDE, _MARGIN = 52, 5
_SNAP_DISTANCE = 0.1
"""A pivot this near an edge or the middle goes there."""


class PivotPad(Draggable):
    moved = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_SIDE, _SIDE)
        self.setCursor(Qt.CursorShape.CrossCursor)

    def show_pivot(self, sprite: Sprite, pivot: tuple[float, float]) -> None:
        self._image, self._pivot = sprite_image(sprite), pivot
        self.update()

    def sprite_area(self) -> QRectF:
        inner = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        return fitted(inner, self._image)

    def start(self, point: QPointF) -> None:
        self.drag(point, Modifiers.NoModifier)

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        area = self.sprite_area()
        point = point - area.topLeft()
        self.moved.emit(
            (_snapped_share(point.x() / area.width()), _snapped_share(point.y() / area.height()))
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        area, (x, y) = self.sprite_area(), self._pivot
        with painting(self) as painter:
            fill(painter, QRectF(self.rect()), theme.WELL)
            painter.setOpacity(0.6)
            painter.setRenderHint(painter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(area, self._image)
            painter.setOpacity(1)
            outline(painter, area, theme.BORDER)
            painter.setPen(QPen(QColor(theme.WELL), 1))
            painter.setBrush(QColor(theme.ACCENT))
            painter.drawEllipse(area.topLeft() + QPointF(x * area.width(), y * area.height()), 4, 4)


def _snapped_share(share: float) -> float:
    share = min(max(share, 0), 1)
    nearest = round(share * 2) / 2
    return nearest if abs(share - nearest) < _SNAP_DISTANCE else round(share, 2)


class PivotRow(Row):
    def set_up(self) -> None:
        self.pad = PivotPad()
        self.numbers = number_field(self.field), number_field(self.field)
        self.add(*self.numbers, self.pad)
        self.pad.moved.connect(self.set)
        self.place.follow(self.pad)
        for number, slot in zip(self.numbers, (self._set_x, self._set_y), strict=True):
            number.committed.connect(slot)
            number.refused.connect(self.place.refuse)

    def is_stale(self, value: Any) -> bool:
        return True  # the sprite may have changed

    def show_value(self, value: Any) -> None:
        sprite = getattr(self.place.owner, "sprite", Sprite())
        self.pad.show_pivot(map_images(sprite, self.place.effect.locate), value)
        for number, share in zip(self.numbers, value, strict=True):
            number.set_value(share)

    def editor_of(self, keys: FieldPath) -> QWidget:
        return self.numbers[keys == (1,)]

    def hints(self) -> list[str]:
        return ["Point at the picture. Once off center, the sprite has a handle on the canvas too."]

    def _set_x(self, x: float) -> None:
        self.place.child(0).set(x)

    def _set_y(self, y: float) -> None:
        self.place.child(1).set(y)
