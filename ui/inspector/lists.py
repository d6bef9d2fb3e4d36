"""Controls for lists of plain values: a palette, images, a polygon's points, a fixed tuple."""

import math
from typing import Any

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from ...editor import edits
from ...editor.properties.starters import starting_value
from ...engine.errors import FieldPath
from ..widgets.buttons import HEIGHT, IconButton, TextButton
from ..widgets.layouts import column_of, set_shown
from ..widgets.number import NumberField
from .group import Control
from .label import FieldLabel
from .place import Place
from .row import Build, Field, Row

_FOLDED_PAST = 8


class TupleControl(Control):
    def __init__(self, place: Place, field: Field, depth: int, build: Build) -> None:
        super().__init__(place)
        column = column_of(self)
        # Alone in its model, it is named by the row above; beside other fields it needs a name.
        if field.owner.__module__.partition(".")[0] != "motefx":
            column.addWidget(FieldLabel(field.label, depth))
        self._rows = [build(place.child(i), item, depth) for i, item in enumerate(field.items)]
        for row in self._rows:
            column.addWidget(row)

    @property
    def editor(self) -> QWidget:
        return self._rows[0].editor

    def refresh(self, value: Any, query: str = "") -> None:
        for row, item in zip(self._rows, value, strict=True):
            row.refresh(item)

    def locate(self, keys: FieldPath) -> Control | None:
        return self._rows[int(keys[0])].locate(keys[1:]) if keys else self


class _Item(QWidget):
    def __init__(self, control: Control, index: int, owner: Place) -> None:
        super().__init__()
        self.control, self._index, self._owner = control, index, owner
        self.remove_button = IconButton("close", "Remove", self._remove)
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(0)
        line.addWidget(control)
        if isinstance(control, Row):
            control.end_with(self.remove_button)
        else:
            self.remove_button.setFixedWidth(19)
            line.addWidget(self.remove_button)

    def _remove(self) -> None:
        self._owner.edit(f"Remove from {self._owner.noun}", edits.remove_at, self._index)


class ListRow(Row):
    """A list with a row for each member. A long one starts folded, since rows are slow to build."""

    folds = True

    def set_up(self) -> None:
        self.items: list[_Item] = []
        self._is_new = True
        self.add_button = TextButton("Add", "plus", framed=True)
        self.add_button.clicked.connect(self.add_item)
        self.add(self.add_button)

    def show_value(self, value: Any) -> None:
        if self._is_new:
            self._is_new, self.is_open = False, len(value) <= _FOLDED_PAST

    def has_details(self) -> bool:
        return bool(self.value)

    def refresh_details(self, query: str) -> None:
        values = (self.value or ()) if self.is_open else ()
        for index in range(len(self.items), len(values)):
            self.items.append(_Item(self.build_item(index), index, self.place))
            self.inner.addWidget(self.items[index])
        for index, item in enumerate(self.items):
            if index < len(values):
                item.control.refresh(values[index])
            set_shown(item, index < len(values))

    def build_item(self, index: int) -> Control:
        return self.build(self.place.child(index), self.field.item(str(index + 1)), self.indent + 1)

    def new_items(self) -> list[Any]:
        return [self.value[-1] if self.value else starting_value(self.field.item())]

    def add_item(self) -> None:
        if self.place.set((*self.value, *self.new_items()), "Add to"):
            self.set_open(True)

    def locate(self, keys: FieldPath) -> Control:
        if not (keys and isinstance(keys[0], int) and keys[0] < len(self.value or ())):
            return self
        self.set_open(True)
        return self.items[keys[0]].control.locate(keys[1:]) or self


class _PointControl(Control):
    def __init__(self, place: Place, depth: int) -> None:
        super().__init__(place)
        line = QHBoxLayout(self)
        line.setContentsMargins(0, 0, 0, 0)
        line.setSpacing(3)
        line.addWidget(FieldLabel(str(int(place.keys[0]) + 1), depth))
        self._axes = [place.child(0), place.child(1)]
        self.numbers = [NumberField(unit=axis) for axis in "xy"]
        for widget, axis in zip(self.numbers, self._axes, strict=True):
            widget.setFixedHeight(HEIGHT)
            widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            widget.committed.connect(axis.set)
            widget.refused.connect(axis.refuse)
            line.addWidget(widget)

    @property
    def editor(self) -> QWidget:
        return self.numbers[0]

    def editor_of(self, keys: FieldPath) -> QWidget:
        return self.numbers[keys == (1,)]

    def refresh(self, value: Any, query: str = "") -> None:
        for widget, number, axis in zip(self.numbers, value, self._axes, strict=True):
            widget.show_mixed(axis.is_mixed)
            if widget.value() != number:
                widget.set_value(number)


class PointsRow(ListRow):
    def build_item(self, index: int) -> Control:
        return _PointControl(self.place.child(index), self.indent + 1)

    def add_item(self) -> None:
        """Adds a point in the middle of the longest side, so that the shape does not change."""
        points = list(self.value) or [(0, 0)]
        sides = list(zip(points, points[1:] or points, strict=False))
        index = max(range(len(sides)), key=lambda side: math.dist(*sides[side]))
        points.insert(index + 1, tuple((a + b) / 2 for a, b in zip(*sides[index], strict=True)))
        if self.place.set(points, "Add to"):
            self.set_open(True)
