"""The effect being edited, with its undo history. Every change goes through here."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ..engine import Effect, EffectError, Emitter, load
from ..engine.effects.sharing import file_data
from ..engine.errors import FieldPath
from ..engine.model.describe import title
from ..engine.model.files import encode_json
from . import edits
from .files.fingerprint import MISSING, fingerprint, fingerprint_at
from .files.sources import without_preset_files
from .files.writer import Writer, is_same_file
from .layers.colors import colors_after_edit
from .layers.selection import Selection
from .layers.shared_fields import shared_paths

Select: TypeAlias = int | Callable[[Effect, Effect], Selection] | None
"""What an edit selects: a layer, a function of the effect before and after, or the same layers."""


class _State(NamedTuple):
    effect: Effect
    selection: Selection
    colors: tuple[int, ...]


class UnseenChange(EffectError):
    """The file holds other bytes than the document last saw there."""

    def __init__(self, file: Path, found: str) -> None:
        super().__init__("another program has changed it", file=file)
        self.found = found
        """Their fingerprint."""


class _Change(QUndoCommand):
    def __init__(self, document: "Document", label: str, before: _State, after: _State) -> None:
        super().__init__(label)
        self._document, self._before, self._after = document, before, after

    def undo(self) -> None:
        self._document._show(self._before)

    def redo(self) -> None:
        self._document._show(self._after)


class Document(QObject):
    """An effect, its selection and its undo history. A refused edit raises `EffectError`."""

    changed = Signal()
    """The effect is another: by an edit, an undo, or an opening."""
    opened = Signal()
    """Another effect has taken this one's place. It comes just before `changed`."""
    selection_changed = Signal()
    file_changed = Signal()
    """The path, or whether there is unsaved work, has changed."""
    history_changed = Signal()
    """A step was added, undone or redone. Connect to this and not to the stack's own signals,
    which it also emits while it is being destroyed."""

    def __init__(self, effect: Effect | None = None, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.undo_stack = QUndoStack(self)
        self.undo_stack.cleanChanged.connect(self.file_changed)
        self.undo_stack.indexChanged.connect(self.history_changed)
        self._gesture: tuple[str, _State] | None = None
        self.open(effect or edits.new_effect())

    @property
    def effect(self) -> Effect:
        return self._state.effect

    @property
    def selected(self) -> int:
        """The current layer's index, or -1 when there are no layers."""
        return self._state.selection.current

    @property
    def selection(self) -> tuple[int, ...]:
        """The indexes of all selected layers, in order. The current one is among them."""
        return self._state.selection.layers

    @property
    def whole_selection(self) -> Selection:
        """The current layer, the selected layers and the selected groups, as one value."""
        return self._state.selection

    @property
    def layer_colors(self) -> tuple[int, ...]:
        """The number of each layer's color, which stays with it when rows move."""
        return self._state.colors

    @property
    def layer(self) -> Emitter | None:
        return self.effect.emitters[self.selected] if self.selected >= 0 else None

    @property
    def is_modified(self) -> bool:
        return not self.undo_stack.isClean()

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    def open(
        self,
        effect: Effect,
        path: Path | None = None,
        modified: bool = False,
        seen: str | None = None,
    ) -> None:
        """Replaces the effect and clears the history. Without a path, the document is untitled.

        Recovered work is `modified`, and `seen` is the fingerprint of the file that it began from.
        """
        self._gesture = None
        self.path = path and path.absolute()
        self.seen = _fingerprint_if_holding(path, effect) if path and not modified else seen
        """The fingerprint of the only bytes that a save may replace: those last read or written,
        or those that the user has agreed to lose."""
        self._state = _State(effect, Selection.of(effect, 0), tuple(range(len(effect.emitters))))
        self.undo_stack.clear()
        if modified:
            self.undo_stack.resetClean()
        for signal in (self.opened, self.changed, self.selection_changed, self.file_changed):
            signal.emit()

    def save(self, path: Path | None = None) -> None:
        """Writes the file. On an `EffectError`, the file and the document are unchanged."""
        self.end_gesture()
        path = path or self.path
        if path is None:
            raise ValueError("an untitled document needs a path")
        effect = without_preset_files(self.effect)
        rebased = effect.rebased(path.parent)
        content = encode_json(file_data(rebased))
        writer = Writer(named=path)
        writer.protect_effect(self.effect)
        writer.check([path])
        found = fingerprint_at(path) if self.path and is_same_file(path, self.path) else MISSING
        if found not in (MISSING, self.seen):
            raise UnseenChange(path, found)
        writer.write({path: content}, sign=False)
        self.path, self.seen = path.absolute(), fingerprint(content)
        saved = effect if effect.folder == rebased.folder else rebased
        self._show(self._state._replace(effect=saved))
        self.undo_stack.setClean()
        self.file_changed.emit()

    def select(self, index: int, others: Iterable[int] = (), groups: Collection[str] = ()) -> None:
        """Makes a layer the current one, and selects only it and the `others`."""
        selection = Selection.of(self.effect, index, others, groups)
        self._show(self._state._replace(selection=selection))

    def make_current(self, index: int) -> None:
        """Selects the layer. If it is selected already, the others stay selected too."""
        if index in self.selection:
            self.select(index, self.selection, self.whole_selection.groups)
        else:
            self.select(index)

    def get(self, path: FieldPath) -> Any:
        return edits.get_at(self.effect, path)

    def shared_paths(self, path: FieldPath) -> list[FieldPath]:
        """`path` and, for a field of the current layer, that field in the other selected ones."""
        is_current = path[:2] == ("emitters", self.selected)
        return shared_paths(self.effect, path, self.selection) if is_current else [path]

    def set(self, path: FieldPath, value: Any, label: str = "") -> None:
        """Sets the field at each of its `shared_paths`."""
        name = next(key for key in reversed(path) if isinstance(key, str))
        effect = self.effect
        for each in self.shared_paths(path):
            effect = edits.set_at(effect, each, value)
        self.apply(label or f"Change {title(name).lower()}", effect)

    def apply(self, label: str, effect: Effect, select: Select = None) -> None:
        """Makes `effect` the document's, as one undo step or as part of the gesture under way."""
        if effect == self.effect and effect.folder == self.effect.folder:
            return
        if isinstance(select, int):
            selection = Selection.of(effect, select)
        else:
            selection = (select or self.whole_selection.after_edit)(self.effect, effect)
        after = _State(effect, selection, colors_after_edit(self.layer_colors, self.effect, effect))
        if self._gesture:
            self._show(after)
        else:
            self.undo_stack.push(_Change(self, label, self._state, after))

    def undo(self) -> None:
        self.cancel_gesture() if self._gesture else self.undo_stack.undo()

    def redo(self) -> None:
        if not self._gesture:
            self.undo_stack.redo()

    def begin_gesture(self, label: str) -> None:
        """Edits until `end_gesture` show at once, but make at most one undo step."""
        self.end_gesture()
        self._gesture = label, self._state

    def end_gesture(self) -> None:
        if self._gesture:
            (label, before), self._gesture = self._gesture, None
            if before.effect != self.effect:
                self.undo_stack.push(_Change(self, label, before, self._state))

    def cancel_gesture(self) -> None:
        if self._gesture:
            (_, before), self._gesture = self._gesture, None
            self._show(before)

    @contextmanager
    def gesture(self, label: str) -> Iterator[None]:
        self.begin_gesture(label)
        try:
            yield
        except BaseException:
            self.cancel_gesture()
            raise
        self.end_gesture()

    def _show(self, state: _State) -> None:
        effect, old = state.effect, self._state
        if self.path and effect.folder != self.path.parent:
            effect = effect.rebased(self.path.parent)
        self._state = state._replace(effect=effect)
        if effect is not old.effect:
            self.changed.emit()
        if state.selection != old.selection:
            self.selection_changed.emit()


def _fingerprint_if_holding(path: Path, effect: Effect) -> str | None:
    """The file's fingerprint, or `None` if it has changed since the effect was read from it."""
    found = fingerprint_at(path)
    try:
        return found if load(path) == effect else None
    except EffectError:
        return None
