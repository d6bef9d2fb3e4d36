"""Finds a preset or one of the user's own effects, to open or to add as layers."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QSettings, Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from ...editor.files.folders import library_folder
from ...editor.files.path_watch import PathWatch
from ...editor.layers.selection import Selection
from ...editor.layers.transfer import merge
from ...editor.library.entries import Entry, scan
from ...editor.library.thumbnail_worker import ThumbnailWorker
from ...engine import Effect
from .. import theme
from ..widgets.actions import MenuButton, command
from ..widgets.buttons import temporary_menu
from ..widgets.text import SearchBox
from ..workspace import Workspace
from .gallery import Gallery
from .preset_dialog import PresetDialog

_ALL, _OWN = 0, 1
"""The filter's first two rows. The rest are tags."""


class LibraryPanel(QWidget):
    open_requested = Signal(object)
    """An untitled copy of this effect should take the document's place."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._worker = ThumbnailWorker(theme.WELL, self)
        self._paths = PathWatch(300, self)
        self._paths.settled.connect(self.start)

        self.search = SearchBox("Search")
        self.filter = QComboBox(minimumContentsLength=7, maxVisibleItems=20)
        self.filter.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.filter.addItems(["All", "Mine"])
        self.gallery = Gallery(self._worker)
        self.open_button = QPushButton("Open")
        self.open_button.setToolTip("Open an untitled copy")
        self.add_button = QPushButton("Add as Layers")
        self.add_button.setToolTip("Add its layers to this effect, as a group")
        menu = QMenu(self)
        self.more_button = MenuButton(menu)
        self.more_button.setToolTip("Your own library")
        self.more_button.setIcon(theme.icon("dots-horizontal"))
        menu.addAction(command(self, "Save as Preset…", self.save_preset))
        menu.addAction(command(self, "Show Library Folder", self._show_folder))
        menu.addAction(command(self, "Choose Library Folder…", self._choose_folder))
        self._lay_out()

        self.search.textChanged.connect(self._narrow)
        self.filter.currentIndexChanged.connect(self._narrow)
        self.gallery.itemSelectionChanged.connect(self._enable_buttons)
        self.gallery.itemActivated.connect(self._open)
        self.gallery.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.gallery.customContextMenuRequested.connect(self._show_menu)
        self.open_button.clicked.connect(self._open)
        self.add_button.clicked.connect(self._add)
        self._enable_buttons()

    @property
    def folder(self) -> Path:
        return Path(str(QSettings().value("library/folder") or library_folder()))

    def start(self) -> None:
        """Reads the folders in the background. Until this is called, the panel is empty."""
        self._paths.watch([self.folder])
        self._worker.run(partial(scan, self.folder), self._display)

    def shut_down(self) -> None:
        self._worker.close()

    def save_preset(self) -> None:
        dialog = PresetDialog(self._workspace.document.effect, self.folder, self.window())
        if dialog.exec():
            self.start()
        dialog.deleteLater()

    def _lay_out(self) -> None:
        top, bottom = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.search, 1)
        top.addWidget(self.filter)
        bottom.addWidget(self.open_button, 1)
        bottom.addWidget(self.add_button, 1)
        bottom.addWidget(self.more_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(3, 4, 0, 6)
        layout.setSpacing(4)
        layout.addLayout(top)
        layout.addWidget(self.gallery)
        layout.addLayout(bottom)
        for row in (top, bottom):
            row.setContentsMargins(3, 0, 6, 0)

    def _display(self, entries: list[Entry] | None) -> None:
        self.gallery.display(entries or [])
        chosen = self.filter.currentText()
        self.filter.blockSignals(True)
        while self.filter.count() > _OWN + 1:
            self.filter.removeItem(_OWN + 1)
        self.filter.addItems(sorted({tag for entry in entries or () for tag in entry.tags}))
        self.filter.setCurrentIndex(max(self.filter.findText(chosen), _ALL))
        self.filter.blockSignals(False)
        self._narrow()

    def _narrow(self) -> None:
        choice, tag = self.filter.currentIndex(), self.filter.currentText()
        for row, entry in enumerate(self.gallery.entries):
            passes = choice == _ALL or (entry.is_own if choice == _OWN else tag in entry.tags)
            self.gallery.setRowHidden(row, not (passes and entry.matches(self.search.text())))
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        for button in (self.open_button, self.add_button):
            button.setEnabled(self.gallery.selected is not None)

    def _chosen(self) -> Effect | None:
        entry = self.gallery.selected
        if entry and entry.problem:
            self._workspace.refused.emit(entry.problem)
        return entry.effect if entry else None

    def _open(self) -> None:
        if effect := self._chosen():
            self.open_requested.emit(effect)

    def _add(self) -> None:
        workspace, entry = self._workspace, self.gallery.selected
        if entry and (other := self._chosen()):
            add = partial(merge, other=other, name=entry.name)
            if workspace.edit("Add from library", add, Selection.of_added):
                workspace.listing.set_folded(workspace.document.whole_selection.groups, True)

    def _show_menu(self, point: QPoint) -> None:
        if self.gallery.selected:
            menu = temporary_menu(self)
            menu.addAction(command(menu, "Open", self.open_button.click))
            menu.addAction(command(menu, "Add as Layers", self.add_button.click))
            menu.popup(self.gallery.viewport().mapToGlobal(point))

    def _show_folder(self) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self._workspace.refused.emit(str(error))
            return
        self.start()
        QDesktopServices.openUrl(QUrl.fromLocalFile(str(self.folder)))

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, "Library Folder", str(self.folder)):
            QSettings().setValue("library/folder", folder)
            self.start()
