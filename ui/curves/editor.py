"""What the three editors of the curve panel share."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QWidget

from ...editor.properties import snippets
from ...editor.properties.axes import LIFE, Axis, axis_of
from ...editor.properties.fields import Field
from ...editor.values.playhead import Playhead
from ...engine.errors import FieldPath
from .. import theme
from ..inspector.place import Place
from ..widgets.buttons import HEIGHT, IconButton
from ..widgets.layouts import column_of
from ..widgets.number import NumberField
from ..widgets.painting import painting
from ..widgets.text import TextField, caption
from ..workspace import Workspace


class AxisCaption(QWidget):
    """Says what runs along the picture above it, and what is at each end."""

    def __init__(self) -> None:
        super().__init__()
        self.shown = Axis("")
        font = self.font()
        font.setPixelSize(10)
        self.setFont(font)
        self.setFixedHeight(12)

    def show_axis(self, axis: Axis) -> None:
        self.shown = axis
        tip = "The white line follows one particle through its life. Ticks mark the others."
        self.setToolTip(tip if axis == LIFE else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        sides = (
            Qt.AlignmentFlag.AlignHCenter,
            Qt.AlignmentFlag.AlignLeft,
            Qt.AlignmentFlag.AlignRight,
        )
        with painting(self) as painter:
            painter.setPen(QColor(theme.MUTED))
            for text, side in zip(self.shown, sides, strict=True):
                painter.drawText(self.contentsRect(), side | Qt.AlignmentFlag.AlignVCenter, text)


class ValueEditor(QWidget):
    """The base of the curve, gradient and easing editors: a bar of tools over a picture."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.place = Place(workspace, ())
        self.value: Any = None
        self.bar, self.tools, self._head = QHBoxLayout(), QHBoxLayout(), QHBoxLayout()
        self._head.addLayout(self.bar)
        self._head.addLayout(self.tools)
        for line in (self.bar, self.tools, self._head):
            line.setSpacing(3)
        self.column = column_of(self, 4)
        self.column.addLayout(self._head)
        self.axis = AxisCaption()
        self.copy_button = IconButton(
            "content-copy", "Copy, to paste into another field", self.copy
        )
        self.paste_button = IconButton("content-paste", "Paste", self.paste)

    def show_at(self, path: FieldPath, field: Field, value: Any) -> None:
        is_other = path != self.place.keys or self.value is None
        if is_other and isinstance(typing := self.focusWidget(), TextField):
            typing.revert()
        if field.kind != "easing":
            self.axis.show_axis(axis_of(self.place.effect, path))
        if is_other or value != self.value or field != self.field:
            self.place.keys, self.field, self.value = path, field, value
            self.refresh(is_other)

    def refresh(self, is_other: bool) -> None:
        """Shows `value`. `is_other` is true if it is another field's, and not just edited."""
        raise NotImplementedError

    def show_playhead(self, playhead: Playhead) -> None:
        raise NotImplementedError

    def set_narrow(self, is_narrow: bool) -> None:
        """Puts the tools on a line of their own, above the settings, or back beside them."""
        ways = QBoxLayout.Direction
        self._head.setDirection(ways.BottomToTop if is_narrow else ways.LeftToRight)
        self._head.setStretch(0, 0 if is_narrow else 1)

    def copy(self) -> None:
        self.place.copy(snippets.family(self.field), self.value)

    def paste(self) -> None:
        self.place.paste(snippets.family(self.field))

    def clipboard_shortcuts(self) -> dict[str, Callable[[], object]]:
        return {"Ctrl+C": self.copy, "Ctrl+V": self.paste}

    def add_tools(self, *tools: QWidget) -> None:
        for tool in (*tools, self.copy_button, self.paste_button):
            self.tools.addWidget(tool)

    def add_settings(self, *tools: QWidget | str | None) -> None:
        """Adds widgets to the bar. A text becomes a caption, and None a stretch."""
        for tool in tools:
            if tool is None:
                self.bar.addStretch()
            else:
                self.bar.addWidget(caption(tool) if isinstance(tool, str) else tool)

    def number_field(
        self, tip: str, slot: Callable[[float], object], **settings: Any
    ) -> NumberField:
        field = NumberField(**settings)
        field.setToolTip(tip)
        field.setFixedSize(self.fontMetrics().horizontalAdvance("-0.000") + 14, HEIGHT)
        field.committed.connect(slot)
        field.refused.connect(self.place.refuse)
        return field
