"""A column of controls for some of a model's fields. Each is built when it is first shown."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from ...editor.properties.binding import bindings_shown_at
from ...editor.properties.fields import Field
from ...editor.properties.relevance import ALWAYS_SHOWN, FEATURED, unused_at
from ...editor.properties.search import holds, names, names_part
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
        """With a query, only what a search for it finds is shown."""
        raise NotImplementedError

    def locate(self, keys: FieldPath) -> "Control | None":
        """The nearest control to what these keys lead to from here, unfolded and built."""
        return self


def _folds(field: Field) -> bool:
    return field.rare and not (field.owner is Look and field.name in ALWAYS_SHOWN)


def _rank(field: Field) -> tuple[bool, bool]:
    return _folds(field), not (field.owner is Look and field.name in FEATURED)


class FieldGroup(Control):
    """Rare fields wait behind "More", unless they have been changed or bound, or are mixed."""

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
        self._path: FieldPath | None = None
        self.left_out: Sequence[str] = ()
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
        if names_part(query, value):
            query = ""
        self._unused = unused_at(self.place.effect, path, value).union(self.left_out)
        folded, position, self.has_rows = [], 0, False
        for name, field in self._fields.items():
            inner, asked = getattr(value, name), "" if not query or names(query, field) else query
            # Renaming a layer stores its seed, which is no reason to show it.
            if inner != field.default and name != "seed":
                self._kept.add(name)  # for good, or a drag through the default would lose its row
            elif field.rare and (
                bindings_shown_at(self.place.effect, (*path, name))
                or (name != "seed" and self.place.child(name).is_mixed)
            ):
                self._kept.add(name)
            waits = _folds(field) and name not in self._kept and name not in self._unused
            if waits:
                folded.append(field.label)
            if query:
                shown = not asked or (field.model is not None and holds(query, inner))
            else:
                shown = self._is_open or not waits
            shown = shown and name not in self._unused
            if shown and name not in self._rows:
                self._rows[name] = self._build(self.place.child(name), field, self._depth)
                self._column.insertWidget(position, self._rows[name])
            if row := self._rows.get(name):
                position += 1
                if shown:
                    row.refresh(inner, asked)
                set_shown(row, shown)
            self.has_rows |= shown
        if button := self.more_button:
            text = "Fewer" if self._is_open else f"{len(folded)} more: {', '.join(folded)}"
            if text != button.text():
                button.glyph_name = "chevron-up" if self._is_open else "chevron-down"
                button.setText(text)
            button.setToolTip(", ".join(folded))
            set_shown(button, bool(folded) and not query)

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
