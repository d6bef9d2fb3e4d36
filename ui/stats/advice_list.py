"""The advice about the effect. A click on a warning goes to its field."""

from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from .. import theme
from ..widgets.painting import glyph
from ..workspace import Workspace
from .adviser import Adviser

_BESIDE_TEXT = 44


class _WrappedRows(QStyledItemDelegate):
    """Gives each row the height of its wrapped text. Qt's own forgets the icon and margins."""

    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Any) -> QSize:
        room = QRect(0, 0, max(self._view.viewport().width() - _BESIDE_TEXT, 1), 0)
        text = self._view.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, index.data())
        return QSize(room.width(), text.height() + 6)


class AdviceList(QListWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.setWordWrap(True)
        self.setSpacing(2)
        self.setItemDelegate(_WrappedRows(self))
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._adviser = Adviser.of(workspace)
        self._adviser.changed.connect(self._refresh)
        self.itemClicked.connect(self._go_to_field)
        self.itemActivated.connect(self._go_to_field)
        self._refresh()

    def _refresh(self) -> None:
        self.clear()
        for _, message in self._adviser.advice:
            sentence = message[:1].upper() + message[1:]
            QListWidgetItem(glyph("alert-outline", theme.WARNING), sentence, self)

    def _go_to_field(self, item: QListWidgetItem) -> None:
        if self._adviser.is_current:
            path = self._adviser.advice[self.row(item)].path
            if path[0] == "emitters":
                self._workspace.document.select(int(path[1]))
            self._workspace.reveal_requested.emit(path)
