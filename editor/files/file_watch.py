"""Notices when another program changes the document's file."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from ...engine import EffectError, load
from ...engine.model.files import file_stamp
from ..document import Document
from .fingerprint import fingerprint_at
from .path_watch import PathWatch

_LULL_MS = 200
_UNREAD = object()


class FileWatch(QObject):
    """Signals each outside change to the document's file, once.

    Saving does not rely on it, since network drives give no notice.
    """

    changed = Signal(object, str)
    """The file now holds this effect, and has this fingerprint."""
    broken = Signal(str)
    """The file has gone, or can no longer be opened, for this reason."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._noticed: str | None = None
        """The fingerprint that was last reported, or that the editor itself wrote."""
        self._stamp: object = _UNREAD
        self._is_paused = False
        self._paths = PathWatch(_LULL_MS, self)
        self._paths.settled.connect(self._check)
        document.opened.connect(self._follow_opening)
        document.file_changed.connect(self._follow_save)

    def check_soon(self) -> None:
        self._paths.check_soon()

    def stop(self) -> None:
        self._paths.blockSignals(True)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Holds reports back, so that a second question does not open over a first."""
        was_paused, self._is_paused = self._is_paused, True
        try:
            yield
        finally:
            self._is_paused = was_paused

    def _follow_opening(self) -> None:
        path = self._document.path
        self._noticed = fingerprint_at(path) if path and self._document.is_modified else None
        self._stamp = _UNREAD
        self._watch()

    def _follow_save(self) -> None:
        if self._document.path and not self._document.is_modified:
            self._noticed, self._stamp = self._document.seen, _UNREAD
            self._watch()

    def _watch(self) -> None:
        path = self._document.path
        self._paths.watch_files([path] if path else [])

    def _check(self) -> None:
        if self._document.in_gesture or self._is_paused:
            self.check_soon()
            return
        self._watch()
        path = self._document.path
        stamp, self._stamp = self._stamp, path and file_stamp(path)
        if path is None or stamp == self._stamp:  # something else in the folder has changed
            return
        # Taken before loading, so that a change between the two counts as unseen.
        noticed, self._noticed = self._noticed, fingerprint_at(path)
        if noticed == self._noticed:
            return
        try:
            effect = load(path).rebased(path.parent)
        except EffectError as error:
            self.broken.emit(str(error))
        else:
            self.changed.emit(effect, self._noticed)
