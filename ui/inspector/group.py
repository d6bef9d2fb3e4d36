"""A column of controls for some of a model's fields. Each is built when it is first shown."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from ...editor.properties.binding import bindings_shown_at
from ...editor.properties.fields import Field
from ...editor.properties.relevance import ALWAYS_SHOWN, FEATURED, unused_at
from ...editor.properties.search import matches_field, matches_part, matches_within
from ...engine.errors import FieldPath
from ...engine.model.look import Look
from ..widgets.buttons import TextButton
from ..widgets.layouts import column_of, set_shown
from .place import Place


class Control(QWidget):
    """Shows the value at a place, and turns input into edits of it."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place

    @property
    def editor(self) -> QWidget:
        """The widget that takes the input."""
        return self

    def editor_of(self, keys: FieldPath) -> QWidget:
        """The widget for a piece of the value that has no control of its own."""
        return self.editor

    def refresh(self, value: Any, query: str = "") -> None:
        """Shows the value. With a query, it shows only the parts that match."""
        raise NotImplementedError

    def locate(self, keys: FieldPath) -> "Control | None":
        """The control for these keys below this one, or the nearest above them. It is unfolded."""
        return self


def _folds(field: Field) -> bool:
    return field.rare and not (field.owner is Look and field.name in ALWAYS_SHOWN)


def _rank(field: Field) -> tuple[bool, bool]:
    """A sort key: usual fields first, and among the folded ones the featured first."""
    return _folds(field), not (field.owner is Look and field.name in FEATURED)


class FieldGroup(Control):
    """A row for each field. Rare ones fold behind a "more" button unless they are in use."""

    def __init__(
        self,
        place: Place,
        fields: Sequence[Field],
        depth: int,
        build: Callable[[Place, Field, int], Control],
        folds_rare: bool = True,
    ) -> None:
        super().__init__(place)
        self._fields = {field.name: field for field in sorted(fields, key=_rank)}
        self._depth, self._build = depth, build
        self._rows: dict[str, Control] = {}
        self._kept: set[str] = set()
        """Rare fields that stay unfolded. Otherwise a drag through the default would hide one."""
        self._path: FieldPath | None = None
        self._unused: set[str] = set()
        self._column = column_of(self)
        self.more_button: TextButton | None = None
        self._is_open = not folds_rare
        if folds_rare and any(map(_folds, fields)):
            self.more_button = TextButton("", "chevron-down")
            self.more_button.setFixedHeight(18)
            self.more_button.clicked.connect(self._toggle_rare)
            self._column.addWidget(self.more_button)

    def refresh(self, value: Any, query: str = "") -> None:
        self._value, self._query = value, query
        if self._path != (path := self.place.path):
            self._path, self._kept = path, set()
        if matches_part(query, value):
            query = ""
        self._unused = unused_at(self.place.effect, path, value)
        folded, position, self.has_rows = [], 0, False
        for name, field in self._fields.items():
            inner = getattr(value, name)
            # A field that matches the search shows all that is in it.
            inner_query = query if query and not matches_field(query, field) else ""
            if self._is_in_use(field, inner):
                self._kept.add(name)
            is_folded = _folds(field) and name not in self._kept and name not in self._unused
            if is_folded:
                folded.append(field.label)
            if name in self._unused:
                shown = False
            elif inner_query:
                shown = field.model is not None and matches_within(query, inner)
            else:
                shown = bool(query) or self._is_open or not is_folded
            if shown and name not in self._rows:
                self._rows[name] = self._build(self.place.child(name), field, self._depth)
                self._column.insertWidget(position, self._rows[name])
            if row := self._rows.get(name):
                position += 1
                if shown:
                    row.refresh(inner, inner_query)
                set_shown(row, shown)
            self.has_rows |= shown
        self._show_more_button(folded, is_searching=bool(query))

    def _is_in_use(self, field: Field, value: Any) -> bool:
        """Whether the field is changed, bound to a parameter, or mixed, and so must not fold."""
        if field.name == "seed":  # renaming a layer stores its seed, which is no reason to show it
            return False
        if value != field.default:
            return True
        place = self.place.child(field.name)
        return field.rare and (bool(bindings_shown_at(place.effect, place.path)) or place.is_mixed)

    def _show_more_button(self, folded: list[str], is_searching: bool) -> None:
        if button := self.more_button:
            text = "Fewer" if self._is_open else f"{len(folded)} more: {', '.join(folded)}"
            if text != button.text():
                button.glyph_name = "chevron-up" if self._is_open else "chevron-down"
                button.setText(text)
            button.setToolTip(", ".join(folded))
            set_shown(button, bool(folded) and not is_searching)

    def _toggle_rare(self) -> None:
        self._is_open = not self._is_open
        self._kept.clear()
        self.refresh(self._value, self._query)

    def locate(self, keys: FieldPath) -> Control | None:
        if not keys:
            return self
        if keys[0] not in self._fields or keys[0] in self._unused:
            return None
        self._kept.add(str(keys[0]))
        self.refresh(self._value)
        row = self._rows[str(keys[0])]
        return row.locate(keys[1:]) or row
