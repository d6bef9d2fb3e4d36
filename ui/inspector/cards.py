"""Lists of counters, behaviors, tweens and zones: a card for each member."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Signal
from PySide6.QtGui import QContextMenuEvent, QEnterEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from ...editor import edits
from ...editor.properties import snippets
from ...editor.properties.fields import Field, fields_of
from ...editor.properties.search import matches_within
from ...editor.properties.starters import add_new
from ...engine import Effect
from ...engine.errors import FieldPath
from ...engine.model.base import Model, Part
from ...engine.model.describe import summary, title
from .. import theme
from ..widgets.buttons import IconButton, TextButton, Toggle, below, plain_tip, temporary_menu
from ..widgets.dragging import DropIndicator, DropTarget, Modifiers
from ..widgets.layouts import column_of, set_shown
from ..widgets.painting import fill, outline, painting
from ..widgets.picker import Option, Picker
from .bindings import BindingMark, offer_binding, refreshed_mark
from .group import Control, FieldGroup
from .header import Header
from .place import Place
from .row import Build

_GAP = 6
_NOUNS = {"rehearsal": "rehearsal cue"}
"""What a list's members are called, where that is not its name in the singular."""


def _without(effect: Effect, path: FieldPath) -> Effect:
    return edits.remove_at(effect, path[:-1], int(path[-1]))


def _with_defaults(effect: Effect, path: FieldPath) -> Effect:
    """Resets the part at `path`. The fields that have no default keep their values."""
    part = edits.get_at(effect, path)
    fields = fields_of(type(part)).items()
    defaults = {name: field.default for name, field in fields if not field.required}
    return edits.set_at(effect, path, part.fields() | defaults)


class _CardHeader(Header):
    dragged = Signal(QPoint)
    dropped = Signal()
    command_chosen = Signal(str)

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        self.dragged.emit(self.mapToGlobal(point.toPoint()))

    def release(self, point: QPointF) -> None:
        super().release(point)
        if self.has_moved:
            self.dropped.emit()

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        keys = _COMMANDS | {"Backspace": "Remove"}
        own = {key: partial(self.command_chosen.emit, name) for key, name in keys.items()}
        return super().shortcuts() | own


_COMMANDS = {
    "Alt+Up": "Move up",
    "Alt+Down": "Move down",
    "Ctrl+D": "Duplicate",
    "Ctrl+X": "Cut",
    "Ctrl+C": "Copy",
    "Ctrl+V": "Paste",
    "": "Reset to defaults",
    "Del": "Remove",
}


class Card(Control):
    command_chosen = Signal(str, int)

    def __init__(
        self, place: Place, model: type[Model], name: str, depth: int, build: Build
    ) -> None:
        super().__init__(place)
        self.model, self._depth = model, depth
        self.header = _CardHeader(name)
        self.header.toggled.connect(self._fold)
        self.header.command_chosen.connect(self._command)
        fields = dict(fields_of(model))
        self.toggle: Toggle | None = None
        if "enabled" in fields and fields["enabled"].kind == "switch":
            del fields["enabled"]
            self.toggle = Toggle()
            self.toggle.setToolTip("Switch on or off")
            self.toggle.clicked.connect(self._switch)
            self.header.line.addWidget(self.toggle)
        self.menu_button = IconButton("dots-vertical", "Move, copy, paste…", self._offer_commands)
        self.remove_button = IconButton("close", "Remove", self._remove)
        self.header.line.addWidget(self.menu_button)
        self.header.line.addWidget(self.remove_button)
        self.body = FieldGroup(place, list(fields.values()), depth, build)
        self.body.setContentsMargins(0, 0, 0, 4)
        self.mark: BindingMark | None = None
        self._column = column = column_of(self, 1)
        column.setContentsMargins(4, 1, 2, 1)
        column.addWidget(self.header)
        column.addWidget(self.body)

    @property
    def index(self) -> int:
        return int(self.place.keys[0])

    @property
    def editor(self) -> QWidget:
        return self.header

    def editor_of(self, keys: FieldPath) -> QWidget:
        return self.toggle if self.toggle and keys == ("enabled",) else self.header

    def refresh(self, value: Any, query: str = "") -> None:
        self._value, self._query = value, query
        having, selected = len(self.place.shared_paths), self.place.workspace.document.selection
        is_partial = self.place.layer_name is not None and having < len(selected)
        self.header.show_note(f"in {having} of {len(selected)}" if is_partial else "")
        if self.toggle:
            self.toggle.setChecked(value.enabled)
            self.toggle.show_mixed(self.place.child("enabled").is_mixed)
            self.header.set_dimmed(not value.enabled)
        self.mark = refreshed_mark(self.mark, self.place, self._column)
        if shown := self.header.is_open or bool(query):
            self.body.refresh(value, query)
        set_shown(self.body, shown)

    def locate(self, keys: FieldPath) -> Control | None:
        if keys and not self.header.is_open:
            self.header.toggle()
        return (self.body.locate(keys) if keys else None) or self

    def _fold(self) -> None:
        self.refresh(self._value, self._query)

    def _switch(self, enabled: bool) -> None:
        label = f"Switch {'on' if enabled else 'off'} {self.header.title.lower()}"
        self.place.workspace.set((*self.place.path, "enabled"), enabled, label)
        self._fold()

    def _command(self, name: str) -> None:
        self.command_chosen.emit(name, self.index)

    def _remove(self) -> None:
        self._command("Remove")

    def _offer_commands(self) -> None:
        self._show_menu(below(self.menu_button))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._show_menu(event.globalPos())

    def _show_menu(self, where: QPoint) -> None:
        menu = temporary_menu(self)
        for keys, name in _COMMANDS.items():
            shown = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
            menu.addAction(f"{name}\t{shown}".strip(), partial(self._command, name))
        offer_binding(menu, self.place)
        menu.popup(where)

    def enterEvent(self, event: QEnterEvent) -> None:
        self.header.setToolTip(plain_tip(summary(self.model), "Drag to reorder."))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            area = QRectF(self.rect())
            fill(painter, area, theme.CARD, 4)
            if self._depth > 1:
                outline(painter, area, theme.BORDER)


class CardList(Control):
    """A card for each member of a list, and buttons to add and paste one."""

    def __init__(self, place: Place, field: Field, depth: int, build: Build) -> None:
        super().__init__(place)
        self._field, self._depth, self._build = field, depth, build
        self._kind = snippets.family(field.item())
        self._noun = _NOUNS.get(field.name) or field.label.lower().removesuffix("s")
        self.cards: list[Card] = []
        self._spare: list[Card] = []
        self._values: tuple[Any, ...] = ()
        self._indicator = DropIndicator(self, self._drop_target_at)
        self.add_button = TextButton(f"Add {self._noun}", "plus", framed=True)
        self.add_button.clicked.connect(self._offer_types)
        self.paste_button = IconButton("content-paste", "Paste a copied one", self._paste)
        self._column = column_of(self, _GAP)
        self._column.setContentsMargins(0, 3, 0, 3)
        line = QHBoxLayout()
        line.setSpacing(2)
        line.addWidget(self.add_button)
        line.addWidget(self.paste_button)
        self._column.addLayout(line)

    @property
    def editor(self) -> QWidget:
        return self.add_button

    def refresh(self, value: Any, query: str = "") -> None:
        self._values = value = tuple(value or ())
        if [card.model for card in self.cards] != list(map(type, value)):
            self._match_cards(value)
        for card, item in zip(self.cards, value, strict=True):
            if shown := not query or matches_within(query, item):
                card.refresh(item, query)
            set_shown(card, shown)
        for button in (self.add_button, self.paste_button):
            set_shown(button, not query)

    def _match_cards(self, values: tuple[Any, ...]) -> None:
        """Gives each value a card of its type.

        Cards are slow to build, so spare ones are hidden and kept for the next layer.
        """
        free, self.cards = self.cards + self._spare, []
        for index, item in enumerate(values):
            card = next((card for card in free if card.model is type(item)), None)
            card = card or self._new_card(item)
            free = [other for other in free if other is not card]
            card.place.keys = (index,)
            if self._column.indexOf(card) != index:
                self._column.removeWidget(card)
                self._column.insertWidget(index, card)
            self.cards.append(card)
        self._spare = free
        for card in free:
            set_shown(card, False)

    def _new_card(self, item: Model) -> Card:
        name = title(item.type if isinstance(item, Part) else self._noun)
        card = Card(self.place.child(0), type(item), name, self._depth + 1, self._build)
        card.command_chosen.connect(self._run_command)
        card.header.dragged.connect(self._indicator.follow)
        card.header.dropped.connect(self._drop)
        card.header.ended.connect(self._indicator.hide)
        card.header.canceled.connect(self._indicator.hide)
        return card

    def locate(self, keys: FieldPath) -> Control | None:
        if keys and isinstance(keys[0], int) and keys[0] < len(self.cards):
            return self.cards[keys[0]].locate(keys[1:])
        return self

    def _offer_types(self) -> None:
        if self._field.kind == "model":
            self._add(self._field.model)
            return
        types = sorted(self._field.model.types.items())
        picker = Picker(
            self.add_button, [Option(title(n), kind, summary(kind)) for n, kind in types]
        )
        picker.picked.connect(self._add)
        picker.open()

    def _add(self, model: type[Model]) -> None:
        if self.place.edit_all(f"Add {self._noun}", add_new, model):
            self.place.workspace.reveal_requested.emit((*self.place.path, len(self._values) - 1))

    def _paste(self) -> None:
        self.place.paste(self._kind, self._field.model, len(self._values))

    def _run_command(self, command: str, index: int) -> None:
        item, label = self._values[index], f"{command.split()[0]} {self._noun}"
        if command in ("Cut", "Copy"):
            self.place.copy(self._kind, item)
        if command in ("Cut", "Remove"):
            self.place.child(index).edit_all(label, _without)
        elif command == "Paste":
            self.place.paste(self._kind, self._field.model, index + 1)
        elif command == "Duplicate":
            self.place.edit(label, edits.insert_at, index + 1, item)
        elif command == "Reset to defaults":
            self.place.child(index).edit_all(label, _with_defaults)
        elif command.startswith("Move"):
            self._move(index, index + (1 if command == "Move down" else -1))

    def _move(self, index: int, to: int) -> None:
        if 0 <= to < len(self.cards):
            self.place.edit(f"Move {self._noun}", edits.move_at, index, to)
            self.cards[to].header.setFocus()

    def _drop_target_at(self, y: int) -> DropTarget:
        above = [c for c in self.cards if c.isVisible() and c.geometry().center().y() < y]
        top = above[-1].geometry().bottom() + _GAP // 2 if above else 0
        return DropTarget(above[-1].index + 1 if above else 0, QRect(0, top, self.width(), 2))

    def _drop(self) -> None:
        index = next(card.index for card in self.cards if card.header is self.sender())
        before = self._indicator.target.position
        self._move(index, before - 1 if before > index else before)
