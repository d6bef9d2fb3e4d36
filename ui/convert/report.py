"""Shows what an import or an export approximated or dropped."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLabel,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from ...editor.formats import TITLES, Imported, Note
from ...editor.properties.fields import path_in_words
from ...engine import Effect
from ...engine.model.describe import title
from .. import theme
from ..widgets.buttons import plain_tip
from ..workspace import Workspace

_MARKS = {
    "approximated": ("approximately-equal", theme.WARNING),
    "dropped": ("close-circle-outline", theme.ERROR),
}


def plain_label(text: str = "") -> QLabel:
    return QLabel(text, wordWrap=True, textFormat=Qt.TextFormat.PlainText)


def tally(notes: Iterable[Note]) -> str:
    """Counts the notes in words, such as "2 approximated and 1 dropped"."""
    kinds = [note.kind for note in notes]
    counts = [f"{kinds.count(kind)} {kind}" for kind in _MARKS if kind in kinds]
    return " and ".join(counts)


def in_inspector_words(effect: Effect, note: Note) -> Note:
    """The note with its fields named as the inspector does, not as "behaviors[1].radius"."""
    owner = effect.emitter(note.layer) if note.layer else effect.emitters[0]

    def words(field: str) -> str:
        path = tuple(int(key) if key.isdigit() else key for key in re.findall(r"\w+", field))
        if path[:1] == ("counters",) and len(path) > 1 and isinstance(path[1], str):
            return f"Counters > {title(path[1])}"  # of all of them
        return path_in_words(owner, path) or path_in_words(effect, path)

    return note._replace(field=", ".join(map(words, note.field.split(", "))))


class _WrappingDelegate(QStyledItemDelegate):
    """Makes a row tall enough for its wrapped text. A tree would cut off a note's remedy."""

    def __init__(self, tree: QTreeWidget) -> None:
        super().__init__(tree)
        self._tree = tree
        tree.header().sectionResized.connect(tree.scheduleDelayedItemsLayout)

    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        option = QStyleOptionViewItem(option)
        option.rect = QRect(0, 0, self._tree.columnWidth(index.column()), 1)
        return super().sizeHint(option, index)


class NoteList(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setHeaderLabels(["Layer", "Field", "What happens"])
        self.setRootIsDecorated(False)
        self.setWordWrap(True)
        self.setItemDelegateForColumn(2, _WrappingDelegate(self))
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_notes(self, notes: Iterable[Note]) -> None:
        self.clear()
        icons = {kind: theme.icon(*mark) for kind, mark in _MARKS.items()}
        for layer, field, kind, message in notes:
            item = QTreeWidgetItem(self, [layer or "Whole effect", field, message])
            item.setIcon(1, icons[kind])
            item.setForeground(0, QColor(theme.MUTED))
            for column in range(3):
                item.setToolTip(column, plain_tip(f"{kind.title()}: {item.text(column)}"))
        for column in (0, 1):
            self.setColumnWidth(column, min(max(self.sizeHintForColumn(column) + 16, 80), 220))


class ImportNotes(QDialog):
    def __init__(self, parent: QWidget, imported: Imported) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Imported from {TITLES[imported.format_name]}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._readings = imported.effect, imported.flipped or imported.rescaled or imported.effect
        self.notes = NoteList()
        self.notes.show_notes(imported.notes)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok)
        buttons.accepted.connect(self.accept)
        self._workspace: Workspace | None = getattr(parent, "workspace", None)
        if self._workspace:
            self._workspace.document.opened.connect(self.close)
        if self._workspace and (imported.flipped or imported.rescaled):
            action = "Flip Vertically" if imported.flipped else "Switch Units"
            self.reread = buttons.addButton(action, buttons.ButtonRole.ActionRole)
            self.reread.setAutoDefault(False)
            self.reread.clicked.connect(self._reread)
            self._workspace.document.changed.connect(self._allow_rereading)
        headline = (
            f"“{imported.effect.name}” was imported as a new effect, and the original file is "
            f"unchanged. These settings could not be kept exactly ({tally(imported.notes)}):"
        )
        layout = QVBoxLayout(self)
        layout.addWidget(plain_label(headline))
        layout.addWidget(self.notes)
        layout.addWidget(buttons)
        self.resize(760, min(170 + 34 * len(imported.notes), 440))

    def _reread(self) -> None:
        """Switches between the two ways of reading the file."""
        first, other = self._readings
        action = self.reread.text().capitalize()
        if self._workspace:
            self._workspace.edit(action, lambda now: other if now == first else first)

    def _allow_rereading(self) -> None:
        """Disables that button once the effect is edited, since it would undo the edits."""
        is_unedited = self._workspace and self._workspace.document.effect in self._readings
        self.reread.setEnabled(bool(is_unedited))


def show_import_notes(parent: QWidget, imported: Imported) -> ImportNotes | None:
    """Opens any notes without blocking, so that the effect can be watched beside them."""
    if not imported.notes:
        return None
    dialog = ImportNotes(parent, imported)
    dialog.show()
    return dialog
