"""Notices when an image that the effect names is changed, removed or put back."""

from collections.abc import Collection
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ...engine.effects.locating import image_files
from ...engine.model.files import file_stamp
from ..document import Document
from ..files.path_watch import PathWatch

_DEBOUNCE_MS = 100


class ImageWatch(QObject):
    changed = Signal()

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._stamps: dict[Path, object] = {}
        self._paths = PathWatch(_DEBOUNCE_MS, self)
        self._paths.settled.connect(self._check)
        document.changed.connect(self._follow_document)
        self._follow_document()

    def _follow_document(self) -> None:
        files = set(map(Path, image_files(self._document.effect)))
        if files != self._stamps.keys():
            self._watch(files)

    def _check(self) -> None:
        old = self._stamps
        self._watch(old)
        if self._stamps != old:
            self.changed.emit()

    def _watch(self, files: Collection[Path]) -> None:
        self._stamps = {file: file_stamp(file) for file in files}
        self._paths.watch_files(files)
