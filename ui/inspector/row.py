"""What all controls share: a label, a menu of forms, reset, copy and paste, and nested details."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QEnterEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from ...editor.edits import get_at, set_at
from ...editor.properties import snippets
from ...editor.properties.fields import Field, nested_fields
from ...editor.properties.looks import starting_look
from ...editor.properties.relevance import AUTOMATIC
from ...editor.properties.starters import starting_value
from ...engine import Effect
from ...engine.errors import FieldPath
from ...engine.model.base import Model
from ..widgets.buttons import HEIGHT, IconButton, TextButton, below, plain_tip, temporary_menu
from ..widgets.color import HexField
from ..widgets.layouts import column_of, set_shown
from ..widgets.mixed import Mixable
from ..widgets.number import NumberField
from .bindings import BindingMark, offer_binding, refreshed_mark
from .group import Control, FieldGroup
from .label import INDENT, FieldLabel
from .place import Place, can_paste

Build = Callable[[Place, Field, int], Control]
_NOTHING = object()


def _identity(effect: Effect, path: FieldPath) -> object:
    """Tells one layer's field from another's, since the same row shows each layer in turn.

    The folder counts because a value's image paths are relative to it.
    """
    if path[0] != "emitters":
        return effect.folder, path
    return effect.folder, effect.emitters[int(path[1])].stream, path[2:]


class Row(Control):
    """One field's line: its label, its widgets, and under them any nested fields.

    A subclass puts its widgets in the line with `add`, and fills them in `show_value`.
    """

    has_forms: ClassVar[bool] = False
    shows_none: ClassVar[bool] = False
    """Whether the control can itself show, and return to, no value."""
    folds: ClassVar[bool] = False
    """Whether its details are hidden until the label is clicked."""
    folds_rare: ClassVar[bool] = True
    hidden_details: ClassVar[tuple[str, ...]] = ()

    def __init__(self, place: Place, field: Field, depth: int, build: Build) -> None:
        super().__init__(place)
        self.field, self.indent, self.build = field, depth, build
        self.value: Any = _NOTHING
        self.is_open = not self.folds
        self.is_mixed = False
        self._query = ""
        self._widgets: list[QWidget] = []
        self._groups: dict[type, FieldGroup] = {}
        self._details: FieldGroup | None = None
        self._switched_off: dict[object, Any] = {}
        """The values that were switched off here, by `_identity`, for switching them on again."""
        self.label = FieldLabel(field.label, depth)
        self.label.reset_requested.connect(self.reset)
        self.label.clicked.connect(self._toggle_details)
        self.column = column_of(self)
        self.line = QHBoxLayout()
        self.line.setSpacing(3)
        self.line.addWidget(self.label)
        self.column.addLayout(self.line)
        self._inner: QVBoxLayout | None = None
        self.mark: BindingMark | None = None
        self.unset_button: TextButton | None = None
        self.form_button: IconButton | None = None
        if field.optional and not self.shows_none:
            self.unset_button = TextButton(self.none_text, "plus", framed=True)
            self.unset_button.clicked.connect(self.switch_on)
            self.line.addWidget(self.unset_button)
        if self.has_forms or self.unset_button:
            self.form_button = IconButton("chevron-down", "Change its form", self._offer_forms)
            self.form_button.setFixedWidth(16)
            self.line.addWidget(self.form_button)
        else:
            self.line.addSpacing(16 + self.line.spacing())
        self.set_up()

    def set_up(self) -> None:
        pass

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def forms(self) -> dict[str, Any]:
        """The present value, as it would be in each of the forms that it can take."""
        return {"A value": self.value}

    @property
    def none_text(self) -> str:
        if (self.field.owner, self.field.name) in AUTOMATIC:
            return "Automatic"
        # Taking away a value that is there by default takes away a limit: a lifetime, a count.
        is_limit = self.field.default is not None and self.field.kind in ("range", "integer")
        return "Endless" if is_limit else "Not set"

    @property
    def editor(self) -> QWidget:
        shown = (widget for widget in self._widgets if not widget.isHidden())
        inputs = (w for w in shown if w.focusPolicy() & Qt.FocusPolicy.TabFocus)
        return min(inputs, key=self.line.indexOf, default=self.unset_button or self)

    @property
    def inner(self) -> QVBoxLayout:
        """The indented space under the line."""
        if self._inner is None:
            self._inner = QVBoxLayout()
            self._inner.setContentsMargins(INDENT, 0, 0, 0)
            self.column.addLayout(self._inner)
        return self._inner

    def end_with(self, button: QWidget) -> None:
        """Puts a button at the end of the line, in the place kept for the menu of forms."""
        button.setFixedWidth(16)
        if not self.form_button:
            self.line.takeAt(self.line.count() - 1)
        self.line.addWidget(button)

    def add(self, *widgets: QWidget, before: QWidget | None = None) -> None:
        for widget in widgets:
            before = before or self.form_button
            self.line.insertWidget(
                self.line.indexOf(before) if before else self.line.count() - 1, widget
            )
            widget.setAccessibleName(widget.accessibleName() or self.field.label)
            if isinstance(widget, NumberField | HexField):  # the row's menu serves in its place
                widget.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
            self._widgets.append(widget)

    def show_only(self, *shown: QWidget) -> None:
        for widget in self._widgets:
            set_shown(widget, widget in shown)

    def set(self, value: Any) -> bool:
        return self.place.set(value)

    def reset(self) -> None:
        self.place.set(self.field.default, "Reset")

    def switch_on(self) -> None:
        """Gives an unset field the value that it last had, or a starting one.

        Selected layers that already have a value keep it.
        """

        def switched_on(effect: Effect, path: FieldPath) -> Effect:
            if get_at(effect, path) is not None:
                return effect
            value = self._switched_off.get(_identity(effect, path))
            if value is None:
                value = starting_look(get_at(effect, path[:-1]), self.field.name)
            return set_at(effect, path, starting_value(self.field) if value is None else value)

        self.place.edit_all(f"Change {self.place.noun}", switched_on)

    def refresh(self, value: Any, query: str = "") -> None:
        self._query = query
        is_mixed = self.place.is_mixed
        if self.is_stale(value) or is_mixed != self.is_mixed:
            self.value, self.is_mixed = value, is_mixed
            if self.unset_button:
                set_shown(self.unset_button, value is None)
                self.show_only(*(() if value is None else self._widgets))
            if value is not None or self.shows_none:
                self.show_value(value)
            for widget in (*self._widgets, self.unset_button):
                if isinstance(widget, Mixable):
                    widget.show_mixed(is_mixed)
            is_changed = is_mixed or value != self.field.default
            self.label.is_changed = is_changed and not self.field.required
            self.label.is_open = self.is_open if self.folds and self.has_details() else None
            self.label.update()
        self.mark = refreshed_mark(self.mark, self.place, self.column)
        self.refresh_details(query)

    def is_stale(self, value: Any) -> bool:
        """Whether `show_value` must be called again for this value."""
        return value != self.value

    def has_details(self) -> bool:
        return isinstance(self.value, Model)

    def refresh_details(self, query: str) -> None:
        is_shown = (self.is_open or bool(query)) and self.has_details()
        group = self._group_for(type(self.value)) if is_shown else None
        if self._details and self._details is not group:
            set_shown(self._details, False)
        self._details = group
        if group:
            group.refresh(self.value, query)
            set_shown(group, True)

    def _group_for(self, model: type[Model]) -> FieldGroup:
        if model not in self._groups:
            nested = nested_fields(self.field, model).values()
            fields = [field for field in nested if field.name not in self.hidden_details]
            folds_rare = self.folds_rare and self.field.model is not None
            group = FieldGroup(self.place, fields, self.indent + 1, self.build, folds_rare)
            self.inner.insertWidget(0, group)
            self._groups[model] = group
        return self._groups[model]

    def _toggle_details(self) -> None:
        if self.folds and self.has_details():
            self.set_open(not self.is_open)

    def set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        value, self.value = self.value, _NOTHING
        self.refresh(value, self._query)

    def locate(self, keys: FieldPath) -> Control:
        if keys and self.has_details() and keys[0] not in self.hidden_details:
            self.set_open(True)
            return (self._details and self._details.locate(keys)) or self
        return self

    def choose_form(self, value: Any) -> None:
        if value is None:
            effect = self.place.effect
            for path in self.place.shared_paths:
                if (old := get_at(effect, path)) is not None:
                    self._switched_off[_identity(effect, path)] = old
        self.set(value)

    def _offer_forms(self) -> None:
        menu, forms = temporary_menu(self), {} if self.value is None else self.forms()
        if self.value is None:
            menu.addAction("A value", self.switch_on)
        if self.field.optional:
            forms[self.none_text] = None
        for label, value in forms.items():
            action = menu.addAction(label, partial(self.choose_form, value))
            action.setCheckable(True)
            action.setChecked(value is self.value)
        menu.popup(below(self.form_button or self))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, kind = temporary_menu(self), snippets.family(self.field)
        model = None if self.field.many else self.field.model
        menu.addAction("Reset to default", self.reset).setEnabled(self.label.is_changed)
        menu.addSeparator()
        menu.addAction("Copy", partial(self.place.copy, kind, self.value))
        menu.addAction("Paste", partial(self.place.paste, kind, model)).setEnabled(can_paste(kind))
        offer_binding(menu, self.place)
        menu.popup(event.globalPos())

    def enterEvent(self, event: QEnterEvent) -> None:
        # Not sooner: the help is parsed from source, which would slow the first showing.
        mixed = "The selected layers differ here. An edit sets them all." if self.is_mixed else ""
        tip = plain_tip(self.field.help, *self.hints(), mixed)
        for widget in (self.label, *self._widgets, self.unset_button):
            if widget and not isinstance(widget, IconButton):
                widget.setToolTip(tip)

    def hints(self) -> list[str]:
        """Extra lines for the tooltip."""
        return []

    def add_stretch(self) -> None:
        filler = QWidget()
        filler.setFixedHeight(HEIGHT)
        self.line.insertWidget(self.line.count() - 1, filler, 1)
