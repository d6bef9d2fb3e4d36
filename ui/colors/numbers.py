"""A color as numbers: hue, saturation and value over red, green and blue."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from ...engine.model.colors import hex_color, rgba
from ..widgets.buttons import HEIGHT
from ..widgets.color import ColorPicker
from ..widgets.number import NumberField
from ..widgets.text import caption

_HSVA = (("Hue", 360, "°"), ("Saturation", 100, "%"), ("Value", 100, "%"), ("Alpha", 100, "%"))
_RGB = (("Red", 255, ""), ("Green", 255, ""), ("Blue", 255, ""))


class ColorNumbers(QWidget):
    """They go through a picker, which remembers a gray's hue and a black's saturation."""

    picked = Signal(str)
    refused = Signal(str)

    def __init__(self, picker: ColorPicker) -> None:
        super().__init__()
        self._picker = picker
        self.fields: dict[str, NumberField] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(3)
        for row, (channels, slot) in enumerate(((_HSVA, self._set_hsva), (_RGB, self._set_rgb))):
            for index, (name, most, unit) in enumerate(channels):
                field = self.fields[name] = NumberField(unit=unit, limits=(0, most))
                field.shows_unit = False
                field.setFixedHeight(HEIGHT)
                field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                field.setAccessibleName(name)
                field.setToolTip(f"{name}, from 0 to {most}{unit}")
                field.committed.connect(partial(slot, index))
                field.refused.connect(self.refused)
                grid.addWidget(caption(name[0]), row, 2 * index)
                grid.addWidget(field, row, 2 * index + 1)
                grid.setColumnStretch(2 * index + 1, 1)

    def refresh(self) -> None:
        shares = (*self._picker.hsva, *rgba(self._picker.color)[:3])
        for (name, most, _), share in zip(_HSVA + _RGB, shares, strict=True):
            self.fields[name].set_value(round(share * most))

    def _set_hsva(self, index: int, number: float) -> None:
        self._picker.hsva[index] = number / _HSVA[index][1]
        self._picker.update()
        self.picked.emit(self._picker.color)

    def _set_rgb(self, index: int, number: float) -> None:
        channels = rgba(self._picker.color).tolist()
        channels[index] = number / 255
        self.picked.emit(hex_color(channels))
