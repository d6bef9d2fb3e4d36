"""Hears of changes on disk, and waits until they have stopped."""

from collections.abc import Collection, Iterable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from ...engine.model.files import file_stamp


class PathWatch(QObject):
    """A debounced `QFileSystemWatcher`."""

    settled = Signal()
    """Something may have changed. It comes after a pause, since programs write in several steps."""

    def __init__(self, lull_ms: int, parent: QObject) -> None:
        super().__init__(parent)
        self._watcher = QFileSystemWatcher(self)
        self._lull = QTimer(self, interval=lull_ms, singleShot=True)
        self._lull.timeout.connect(self.settled)
        self._watcher.fileChanged.connect(self.check_soon)
        self._watcher.directoryChanged.connect(self.check_soon)

    def check_soon(self) -> None:
        self._lull.start()

    def watch(self, paths: Iterable[Path]) -> None:
        """Watches those of these paths that exist, and no others."""
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if present := {str(path) for path in paths if file_stamp(path)}:
            self._watcher.addPaths(list(present))

    def watch_files(self, files: Collection[Path]) -> None:
        """Watches files and their folders, since a replaced or missing file loses its watch."""
        folders = (next(filter(file_stamp, file.parents), file) for file in files)
        self.watch([*files, *folders])
