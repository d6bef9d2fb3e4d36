"""A form generated from a model: one kind of control for each kind of field."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from ...editor.properties.fields import Field, fields_of, nested_fields
from ...engine.errors import FieldPath
from ...engine.model.base import Model
from ...engine.model.sprite import Flipbook, Sprite
from .. import theme
from ..widgets.layouts import column_of, set_shown
from ..widgets.painting import fill, painting
from ..widgets.text import TextField
from ..workspace import Workspace
from . import directing, plain
from .cards import CardList
from .colors import ColorRow, PaintRow
from .group import Control, FieldGroup
from .header import Header
from .lists import ListRow, PointsRow, TupleControl
from .numbers import NumberRow, VaryingRow
from .pivot import PivotRow
from .place import Place
from .sprites import FlipbookRow, ImageRow, ImagesRow, SpriteRow

_CONTROLS: dict[str, Any] = {
    "switch": plain.SwitchRow,
    "integer": NumberRow,
    "number": NumberRow,
    "range": VaryingRow,
    "value": VaryingRow,
    "size": VaryingRow,
    "pivot": PivotRow,
    "text": plain.TextRow,
    "choice": plain.ChoiceRow,
    "layer": plain.LayerRow,
    "setting": directing.SettingControl,
    "trigger": directing.TriggerRow,
    "parameter": directing.ParameterRow,
    "bound_field": directing.BoundFieldRow,
    "easing": plain.EasingRow,
    "color": ColorRow,
    "shade": PaintRow,
    "paint": PaintRow,
    "image": ImageRow,
    "points": PointsRow,
    "tuple": TupleControl,
    "part": plain.PartRow,
    "model": plain.ModelRow,
}
_MODELS: dict[type, Any] = {Sprite: SpriteRow, Flipbook: FlipbookRow}
_LISTS: dict[str, Any] = {
    "part": CardList,
    "model": CardList,
    "text": plain.WordsRow,
    "image": ImagesRow,
}
_FEW = 4
"""A section with no more fields than this shows its rare ones too."""
_TAB = Qt.FocusPolicy.TabFocus
_IN_FIRST_SECTION = ("bindings",)
"""Fields that concern all of a model, wherever it declares them."""


def build_control(place: Place, field: Field, depth: int) -> Control:
    """The control that suits a field's kind. An unknown kind is edited as JSON text."""
    if field.kind not in _CONTROLS:
        return plain.DataRow(place, field, depth, build_control)
    if field.many:
        control = _LISTS.get(field.kind, ListRow)
    elif field.model in _MODELS:
        control = _MODELS[field.model]
    elif field.kind == "model" and field.section and not field.optional:
        # The section's title already names it.
        nested = list(nested_fields(field, field.model).values())
        return FieldGroup(place, nested, depth, build_control)
    else:
        control = _CONTROLS[field.kind]
    return control(place, field, depth, build_control)


def in_reading_order(layout: QLayout) -> Iterator[QWidget]:
    """The visible widgets in a layout, at any depth."""
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        widget = item.widget()
        if widget and not widget.isVisible():
            continue
        if widget:
            yield widget
        if inner := widget.layout() if widget else item.layout():
            yield from in_reading_order(inner)


class FormSection(Control):
    def __init__(self, form: "ModelForm", place: Place, title: str, fields: list[Field]) -> None:
        super().__init__(place)
        self.names = [field.name for field in fields]
        self.is_page = False
        """Whether a tab names it, so that it needs no header and does not fold."""
        self.header = Header(title)
        self.header.toggled.connect(self._fold)
        folds_rare = form.folds_rare and len(fields) > _FEW
        self.body = FieldGroup(place, fields, 0, form.build_control, folds_rare)
        self.body.setContentsMargins(0, 0 if title else 4, 0, 6)
        column = column_of(self, 0)
        column.addWidget(self.header)
        column.addWidget(self.body)

    def refresh(self, value: Any, query: str = "") -> None:
        self._value, self._query = value, query
        set_shown(self.header, bool(self.header.title) and not self.is_page)
        if shown := self.header.is_open or self.is_page or bool(query):
            self.body.refresh(value, "" if query in self.header.title.casefold() else query)
        self.header.setFocusPolicy(Qt.FocusPolicy.NoFocus if query else Qt.FocusPolicy.StrongFocus)
        set_shown(self.body, shown)
        set_shown(self, not query or self.body.has_rows)

    def _fold(self) -> None:
        self.refresh(self._value, self._query)

    def locate(self, keys: FieldPath) -> Control | None:
        if keys[0] not in self.names:
            return None
        if not self.header.is_open:
            self.header.toggle()
        return self.body.locate(keys)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.header.isHidden() and self.y() > 0:
            with painting(self) as painter:
                fill(painter, QRectF(0, 0, self.width(), 1), theme.RAISED, 0)


class ModelForm(QWidget):
    """The fields of the model at a path. It follows the document, and edits through it.

    While there is no model there, it is empty. `title` heads the fields that no section holds.
    With a `page`, only the section of that title shows, except during a search.
    """

    build_control = staticmethod(build_control)
    folds_rare = True

    def __init__(
        self,
        workspace: Workspace,
        path: FieldPath,
        without: Collection[str] = (),
        title: str = "",
        parent: QWidget | None = None,
        page: str | None = None,
    ) -> None:
        super().__init__(parent)
        self._place = Place(workspace, path)
        self._without, self._title = without, title
        self._model: type | None = None
        self._query = ""
        self._page = page
        self.sections: list[FormSection] = []
        self._column = column_of(self, 0)
        self._column.addStretch()
        workspace.document.changed.connect(self.refresh)
        workspace.playback.images_changed.connect(self.refresh)
        self.refresh()

    @property
    def path(self) -> FieldPath:
        return self._place.path

    def set_path(self, path: FieldPath) -> None:
        """Shows the model at another path, reusing the widgets."""
        self._place.keys = path
        if isinstance(typing := self.focusWidget(), TextField):
            typing.revert()  # what was half typed was meant for the other model
        self.refresh()

    def search(self, text: str) -> None:
        self._query = text.strip().casefold()
        self.refresh()

    def show_page(self, title: str) -> None:
        self._page = title
        self.refresh()

    def refresh(self) -> None:
        try:
            value = self._place.workspace.document.get(self.path)
        except (AttributeError, IndexError, TypeError):
            value = None
        if isinstance(value, Model) and type(value) is not self._model:
            self._build(type(value))
        for section in self.sections:
            section.is_page = self._page is not None and not self._query
            is_elsewhere = section.is_page and section.header.title != self._page
            if isinstance(value, Model) and not is_elsewhere:
                section.refresh(value, self._query)
            else:
                set_shown(section, False)

    def _build(self, model: type[Model]) -> None:
        for section in self.sections:
            section.hide()
            section.deleteLater()
        titled: dict[str, list[Field]] = {}
        title = self._title
        for field in fields_of(model).values():
            title = field.section or title
            if field.name not in self._without:
                section = self._title if field.name in _IN_FIRST_SECTION else title
                titled.setdefault(section, []).append(field)
        self._model = model
        self.sections = [FormSection(self, self._place, *entry) for entry in titled.items()]
        for index, section in enumerate(self.sections):
            self._column.insertWidget(index, section)

    def focusNextPrevChild(self, next: bool) -> bool:
        # Qt tabs in the order of creation, but rows are built and moved as they are needed.
        shown = in_reading_order(self._column)
        for first, second in pairwise(w for w in shown if w.focusPolicy() & _TAB):
            QWidget.setTabOrder(first, second)
        return super().focusNextPrevChild(next)

    def control_at(self, path: FieldPath) -> Control | None:
        """The control for a path from the effect's root, or the nearest above it, unfolded."""
        keys = path[len(self.path) :]
        if path[: len(self.path)] != self.path or not keys:
            return None
        shown = (section for section in self.sections if not section.isHidden())
        return next(filter(None, (section.locate(keys) for section in shown)), None)

    def field_at(self, path: FieldPath) -> QWidget | None:
        """The widget that takes input for a path. A range's ends are at 0 and 1 below it."""
        control = self.control_at(path)
        return control and control.editor_of(path[len(control.place.path) :])
