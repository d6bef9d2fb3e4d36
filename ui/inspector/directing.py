"""Controls for what a game directs: a parameter's value, triggers, and a binding's two ends."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from ...editor import edits
from ...editor.properties import binding
from ...editor.properties.fields import Field
from ...engine.effects.bindings import bindable_fields
from ...engine.errors import FieldPath
from ...engine.model.directing import STOP, Cue, Parameter
from ...engine.model.fields import Slider
from ..widgets.buttons import HEIGHT
from ..widgets.layouts import column_of
from ..widgets.text import TextField
from .colors import ColorRow
from .group import Control
from .numbers import NumberRow
from .place import Place
from .plain import ChoiceRow
from .row import Build, Row

_NEW, _RENAME = object(), object()


class _Setting(Row):
    has_forms = True

    def forms(self) -> dict[str, Any]:
        if isinstance(self.value, str):
            return {"A number": self.place.owner.max, "A color": self.value}
        return {"A number": self.value, "A color": binding.WHITE}


class _NumberSetting(_Setting, NumberRow):
    pass


class _ColorSetting(_Setting, ColorRow):
    pass


class SettingControl(Control):
    """A parameter's value: a color, or a number on a slider from its min to its max."""

    def __init__(self, place: Place, field: Field, depth: int, build: Build) -> None:
        super().__init__(place)
        self._field, self._depth, self._build = field, depth, build
        self._column = column_of(self)
        self._row: Row | None = None

    @property
    def editor(self) -> QWidget:
        return self._row.editor if self._row else self

    def locate(self, keys: FieldPath) -> Control | None:
        return self._row

    def refresh(self, value: Any, query: str = "") -> None:
        parameter: Parameter = self.place.owner
        if parameter.is_color:
            kind, field = _ColorSetting, replace(self._field, kind="color", default=binding.WHITE)
        else:
            ends = parameter.min, parameter.max
            scale, default = Slider(*ends, limits=ends), min(max(1, ends[0]), ends[1])
            field = replace(self._field, kind="number", scale=scale, default=default)
            kind = _NumberSetting
        if not self._row or self._row.field != field:
            if self._row:
                self._row.hide()
                self._row.deleteLater()
            self._row = kind(self.place, field, self._depth, self._build)
            self._column.addWidget(self._row)
            self._row.show()
        self._row.refresh(value, query)


class _NameField(TextField):
    """A field for one name. It emits `finished` on Enter, on Escape, and on losing the focus."""

    finished = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            event.accept()
            self.finished.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.finished.emit()


class _ListedRow(ChoiceRow):
    """A choice among names that are defined elsewhere in the effect, and so may change."""

    def is_stale(self, value: Any) -> bool:
        return True


class TriggerRow(_ListedRow):
    """A choice among the effect's triggers and `stop`. For a layer, also none or a new one."""

    def set_up(self) -> None:
        super().set_up()
        self._is_renaming = False
        self.name = _NameField()
        self.name.setFixedHeight(HEIGHT)
        self.name.setPlaceholderText("A name, such as hit")
        self.name.entered.connect(self._accept_name)
        self.name.finished.connect(self._stop_asking)
        self.add(self.name)
        self.show_only(self.choice)

    def options(self) -> list[tuple[str, Any]]:
        options: list[tuple[str, Any]] = [(n, n) for n in (*self.place.effect.triggers, STOP)]
        if self.field.owner is not Cue:
            options = [("No trigger", ""), *options, ("New trigger…", _NEW)]
        if self.value not in ("", STOP):
            options.append(("Rename everywhere…", _RENAME))
        return options

    def choose(self, value: Any) -> None:
        if value not in (_NEW, _RENAME):
            self.set(value)
            return
        self._is_renaming = value is _RENAME
        self.name.show_text(self.value if self._is_renaming else "")
        self.name.show()
        self.name.setFocus()
        self.name.selectAll()
        self.choice.hide()

    def _accept_name(self, text: str) -> None:
        name, old = text.strip(), self.value
        if name and self._is_renaming:
            self.place.workspace.edit(
                "Rename trigger", lambda e: edits.rename_trigger(e, old, name)
            )
        elif name:
            self.set(name)

    def _stop_asking(self) -> None:
        self.choice.show()
        if self.name.hasFocus():
            self.choice.setFocus()
        self.name.hide()


class ParameterRow(_ListedRow):
    def options(self) -> list[tuple[str, Any]]:
        suitable = binding.parameters_for(self.place.effect, self.place.owner.field)
        return [(parameter.name, parameter.name) for parameter in suitable]


class BoundFieldRow(_ListedRow):
    def options(self) -> list[tuple[str, Any]]:
        fields = bindable_fields(self.place.effect.emitters[int(self.place.path[1])].behaviors)
        return [(binding.field_in_words(field).capitalize(), field) for field in fields]

    def choose(self, value: Any) -> None:
        self.place.edit("Change bound field", binding.set_bound_field, value)
