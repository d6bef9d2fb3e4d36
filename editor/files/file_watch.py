"""Notices when another program changes the document's file."""

from PySide6.QtCore import QObject, Signal

from ...engine import Effect, EffectError, load
from ...engine.model.files import file_stamp, read_bytes
from ..document import Document
from .path_watch import PathWatch
from .sources import without_preset_files

_LULL_MS = 200
_UNREAD = object()


class FileWatch(QObject):
    changed = Signal(object)
    """The file now holds this other effect."""
    broken = Signal(str)
    """The file has gone, or can no longer be opened, for this reason."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._known: Effect | str | None = None
        self._stamp: object = _UNREAD
        self._paths = PathWatch(_LULL_MS, self)
        self._paths.settled.connect(self._check)
        document.opened.connect(self._follow_opening)
        document.file_changed.connect(self._follow_save)

    def check_soon(self) -> None:
        self._paths.check_soon()

    def has_unseen_change(self) -> bool:
        """Whether saving would overwrite another program's work. Network drives give no notice."""
        found = self._read()
        return isinstance(found, Effect) and found != self._known

    def stop(self) -> None:
        self._paths.blockSignals(True)

    def _follow_opening(self) -> None:
        self._stamp = _UNREAD
        self._known = self._read() if self._document.is_modified else None
        self._watch()

    def _follow_save(self) -> None:
        path, effect, written = self._document.path, self._document.effect, self._document.written
        if path and not self._document.is_modified:
            is_written = written and written.effect == effect
            self._known = (
                effect if is_written else without_preset_files(effect).rebased(path.parent)
            )
            self._stamp = _UNREAD
            self._watch()

    def _watch(self) -> None:
        path = self._document.path
        self._paths.watch_files([path] if path else [])

    def _read(self) -> Effect | str | None:
        path, written = self._document.path, self._document.written
        try:
            if path and written and read_bytes(path) == written.content:
                return written.effect
            return path and load(path).rebased(path.parent)
        except EffectError as error:
            return str(error)

    def _check(self) -> None:
        if self._document.in_gesture:
            self.check_soon()
            return
        self._watch()
        path = self._document.path
        stamp, self._stamp = self._stamp, path and file_stamp(path)
        if stamp == self._stamp:  # something else in the folder has changed
            return
        found = self._read()
        if found is not None and found != self._known:
            self._known = found
            self.broken.emit(found) if isinstance(found, str) else self.changed.emit(found)
