"""Notices when an image that the effect names is changed, removed or put back."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from ..engine.model.describe import walk
from .document import Document

_SETTLE_MS = 100
"""A paint program writes a file in several goes."""


class ImageWatch(QObject):
    changed = Signal()

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self._versions: dict[Path, tuple[int, int] | None] = {}
        self._watcher = QFileSystemWatcher(self)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._check)
        self._watcher.fileChanged.connect(self._wait)
        self._watcher.directoryChanged.connect(self._wait)
        document.changed.connect(self._follow_document)
        self._follow_document()

    def _follow_document(self) -> None:
        effect = self._document.effect
        images = {value for _, spec, value in walk(effect) if spec.kind == "image" and value}
        files = {Path(effect.locate(image)) for image in images if not image.startswith("data:")}
        if files != self._versions.keys():
            self._versions = {file: _version(file) for file in files}
            self._watch()

    def _wait(self) -> None:
        self._settle.start()

    def _check(self) -> None:
        old, self._versions = self._versions, {file: _version(file) for file in self._versions}
        self._watch()
        if self._versions != old:
            self.changed.emit()

    def _watch(self) -> None:
        """Folders too, since a file that is saved by renaming, or is missing, holds no watch."""
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        paths = {file for file, version in self._versions.items() if version}
        for file in self._versions:
            paths.update([folder for folder in file.parents if _version(folder)][:1])
        if paths:
            self._watcher.addPaths([str(path) for path in paths])


def _version(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
