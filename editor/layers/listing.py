"""Which groups are folded, and so which rows the layer list and the timeline both show."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from ..document import Document
from .rows import current_row, extended, group_names, only, rows_of, toggled
from .selection import Selection, new_indexes


class Listing(QObject):
    """The visible rows and the folded groups. Folding is neither saved nor undone."""

    folding_changed = Signal()

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._effect = document.effect
        self.folded: frozenset[str] = frozenset()
        self.rows = rows_of(self._effect)
        document.opened.connect(self._unfold_all)
        document.changed.connect(self._follow_edit)
        document.selection_changed.connect(self._reveal_current)

    @property
    def current_row(self) -> int:
        return current_row(self.rows, self._document.whole_selection)

    def set_folded(self, groups: Iterable[str], is_folded: bool) -> None:
        folded = self.folded.union(groups) if is_folded else self.folded.difference(groups)
        if folded != self.folded:
            self.folded, self.rows = folded, rows_of(self._effect, folded)
            self.folding_changed.emit()

    def toggle_fold(self, row_index: int) -> None:
        row = self.rows[row_index]
        self.set_folded([row.group], not row.is_folded)

    def select(self, row_index: int, extends: bool = False, toggles: bool = False) -> None:
        """Selects a row alone, or as a click with Shift or Ctrl does."""
        effect, selection = self._effect, self._document.whole_selection
        if extends:
            self._select(extended(effect, selection, self.rows, row_index))
        elif toggles:
            self._select(toggled(effect, selection, self.rows[row_index]))
        else:
            self._select(only(effect, self.rows[row_index]))

    def select_all(self) -> None:
        everything = range(len(self._effect.emitters))
        self._document.select(self._document.selected, everything, group_names(self._effect))

    def _select(self, selection: Selection) -> None:
        self._document.select(selection.current, selection.layers, selection.groups)

    def _unfold_all(self) -> None:
        self.folded = frozenset()

    def _follow_edit(self) -> None:
        """Rebuilds the rows after an edit. A folded group that was renamed stays folded."""
        before, after = self._effect, self._document.effect
        names = group_names(after)
        gone, new_names = self.folded - names, names - group_names(before)
        renamed = {
            after.emitters[new].group
            for old, new in new_indexes(before, after).items()
            if before.emitters[old].group in gone
        }
        self.folded = (self.folded - gone) | (renamed & new_names)
        self._effect, self.rows = after, rows_of(after, self.folded)

    def _reveal_current(self) -> None:
        """Unfolds the current layer's group, unless the group itself is what is selected."""
        layer = self._document.layer
        if layer and layer.group not in self._document.whole_selection.groups:
            self.set_folded([layer.group], False)
