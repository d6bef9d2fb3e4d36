"""Notices when another program changes the document's file."""

from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from ..engine import Effect, EffectError, load
from .document import Document
from .sources import without_preset_files

_SETTLE_MS = 200
"""Programs write in several steps, so the file is read once it has been still this long."""


class FileWatch(QObject):
    changed = Signal(object)
    """The file now holds this other effect."""
    broken = Signal(str)
    """The file has gone, or can no longer be opened, for this reason."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._known: Effect | str | None = None
        self._stamp: object = None
        self._watcher = QFileSystemWatcher(self)
        self._timer = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._timer.timeout.connect(self._check)
        self._watcher.fileChanged.connect(self.check_soon)
        self._watcher.directoryChanged.connect(self.check_soon)
        document.opened.connect(self._follow_opening)
        document.file_changed.connect(self._follow_save)

    def check_soon(self) -> None:
        self._timer.start()

    def has_unseen_change(self) -> bool:
        """Whether saving would overwrite another program's work. Network drives give no notice."""
        found = self._read()
        return isinstance(found, Effect) and found != self._known

    def stop(self) -> None:
        self._timer.blockSignals(True)

    def _follow_opening(self) -> None:
        self._stamp = None
        self._known = self._read() if self._document.is_modified else None
        self._watch()

    def _follow_save(self) -> None:
        path = self._document.path
        if path and not self._document.is_modified:
            self._known = without_preset_files(self._document.effect).rebased(path.parent)
            self._stamp = None
            self._watch()

    def _watch(self) -> None:
        # A file that is swapped in is a new file, which only its folder's watch reports.
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if path := self._document.path:
            for each in (path, path.parent):
                if each.exists():
                    self._watcher.addPath(str(each))

    def _read(self) -> Effect | str | None:
        path = self._document.path
        try:
            return path and load(path).rebased(path.parent)
        except EffectError as error:
            return str(error)

    def _check(self) -> None:
        if self._document.in_gesture:
            self.check_soon()
            return
        self._watch()
        stamp, self._stamp = self._stamp, _stamp_of(self._document.path)
        if stamp == self._stamp:  # something else in the folder has changed
            return
        found = self._read()
        if found is not None and found != self._known:
            self._known = found
            self.broken.emit(found) if isinstance(found, str) else self.changed.emit(found)


def _stamp_of(path: Path | None) -> object:
    try:
        status = path and path.stat()
    except OSError:
        return "missing"
    return status and (status.st_ino, status.st_mtime_ns, status.st_size)
