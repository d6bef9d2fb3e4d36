"""Asks what to export for a game engine, and where."""

from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QLabel,
    QVBoxLayout,
    QWidget,
)

from ...editor.document import Document
from ...editor.packs.exporting import PAGE_SUFFIX
from ...editor.packs.header import SUFFIX
from ...engine.images import REMOTE
from ..recent import working_folder
from ..widgets.saving import with_suffix
from .exporter import PackExporter

_KINDS = {
    SUFFIX: "A pack for Godot, the web, LÖVE or C",
    PAGE_SUFFIX: "A web page to send to a colleague",
}


class PackDialog(QDialog):
    def __init__(self, document: Document, exporter: PackExporter, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export for a Game Engine")
        self._document, self._exporter = document, exporter
        self.scope, self.kind = QComboBox(), QComboBox()
        self.scope.addItem(f"This effect, as “{exporter.file.stem}”")
        if document.path:
            self.scope.addItem(f"Every effect in the folder “{document.path.parent.name}”")
            self.scope.setCurrentIndex(bool((pack := document.effect.pack) and pack.whole_folder))
        for suffix, text in _KINDS.items():
            self.kind.addItem(f"{text} ({suffix})", suffix)
        self.hint = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Export…", buttons.ButtonRole.AcceptRole)
        self._forget = buttons.addButton("Stop Refreshing", buttons.ButtonRole.ResetRole)

        form, layout = QFormLayout(), QVBoxLayout(self)
        form.addRow("Export", self.scope)
        form.addRow("As", self.kind)
        layout.addLayout(form)
        layout.addWidget(self.hint, 1)
        layout.addWidget(buttons)
        self.hint.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.setMinimumWidth(460)

        buttons.accepted.connect(self._choose_file)
        buttons.rejected.connect(self.reject)
        self._forget.clicked.connect(self._stop_refreshing)
        for box in (self.scope, self.kind):
            box.currentIndexChanged.connect(self._explain)
        self._explain()

    def _explain(self) -> None:
        """Updates the hint, which says what Save will do after this export."""
        pack = self._document.effect.pack
        self._forget.setVisible(pack is not None)
        if self.kind.currentData() == PAGE_SUFFIX:
            text = "The page plays in any browser, with the effect's sliders and trigger buttons."
        elif pack:
            text = f"Save refreshes {pack.file}."
        elif self.scope.currentIndex():
            text = "Saving any of them will refresh the pack. A game calls each by its file's name."
        else:
            text = "The effect will remember where the pack is, and Save will refresh it."
        self.hint.setText(text)

    def _stop_refreshing(self) -> None:
        self._document.set(("pack",), None, "Stop refreshing the pack")
        self._explain()

    def _suggestion(self, suffix: str) -> Path:
        """The path that the file dialog starts with."""
        effect, own = self._document.effect, self._document.path
        whole_folder = bool(self.scope.currentIndex())
        if effect.pack and effect.pack.whole_folder == whole_folder and suffix == SUFFIX:
            known = effect.locate(effect.pack.file)
            if not known.startswith(REMOTE):
                return Path(known)
        folder = QSettings().value("packs/folder", str(working_folder(own)))
        file = self._exporter.file
        return Path(str(folder), (file.parent.name if whole_folder else file.stem) + suffix)

    def _choose_file(self) -> None:
        suffix = self.kind.currentData()
        kinds = f"{'motefx packs' if suffix == SUFFIX else 'Web pages'} (*{suffix})"
        name, _ = QFileDialog.getSaveFileName(self, "Export", str(self._suggestion(suffix)), kinds)
        if output := name and with_suffix(self, name, suffix):
            QSettings().setValue("packs/folder", str(output.parent))
            self._exporter.export(output, bool(self.scope.currentIndex()))
            self.accept()
