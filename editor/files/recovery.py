"""Keeps a copy of unsaved work on disk, and finds the copies that a crash left behind."""

import json
import math
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from ...engine import Effect, EffectError
from ...engine.effects.locating import located
from ...engine.errors import explained
from ...engine.model.files import read_json, remove_leftovers, write_atomically
from ..document import Document
from ..worker import Worker
from .folders import recovery_folder

_DELAY_MS = 1500


class Work(NamedTuple):
    """What a recovery copy holds."""

    effect: Effect
    path: Path | None
    """The file that it belongs to, if it has one."""
    seen: str | None
    """That file's fingerprint when the editor last read or wrote it."""


def _lock_for(file: Path) -> QLockFile:
    lock = QLockFile(str(file.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process has gone, never by age
    return lock


class RecoveryCopy(QObject):
    """Autosaves the document to a file that exists only while there is unsaved work.

    A lock file beside it says that its editor is still running.
    """

    failed = Signal(str)

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self._file = recovery_folder() / f"{uuid4().hex}.json"
        self._lock = _lock_for(self._file)
        self._writer = Worker("recovery", self)  # a slow disk must not stall a drag
        self._has_failed = False
        self._timer = QTimer(self, interval=_DELAY_MS, singleShot=True)
        self._timer.timeout.connect(self._update)
        document.changed.connect(self._schedule)
        document.file_changed.connect(self._follow_save)

    def flush(self) -> bool:
        """Brings the copy up to date now, and says whether that worked."""
        self._update()
        self._writer.wait()
        return not self._has_failed

    def close(self) -> None:
        """Deletes the copy and stops writing it. Call it once the work is saved or discarded."""
        self._timer.stop()
        self._writer.close()
        self._remove()

    def _schedule(self) -> None:
        # Not restarted by later edits, or a long run of them would never be written.
        if not self._timer.isActive():
            self._timer.start()

    def _follow_save(self) -> None:
        if self._document.is_modified:
            self._schedule()
        else:
            self._update()

    def _update(self) -> None:
        """Has the copy written, or deleted if nothing is unsaved.

        Neither job has a checkpoint, so a write that has begun is always finished.
        """
        document = self._document
        if document.is_modified or document.in_gesture:
            work = Work(document.effect, document.path, document.seen)
            self._writer.replace(lambda _: self._write(work), self._note_success, self._warn)
        else:
            self._writer.replace(lambda _: self._remove(), lambda _: None)

    def _note_success(self, _: None) -> None:
        self._has_failed = False

    def _warn(self, error: Exception) -> None:
        if not self._has_failed:
            self.failed.emit(f"No recovery copy can be kept: {error}")
        self._has_failed = True

    def _write(self, work: Work) -> None:
        effect, path, seen = work
        data = {"path": path and str(path), "seen": seen, "effect": located(effect).to_dict()}
        self._file.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        write_atomically(self._file, json.dumps(data).encode())

    def _remove(self) -> None:
        with suppress(OSError):
            self._file.unlink()
        self._lock.unlock()


class Abandoned:
    """A recovery copy whose editor has gone. It is locked, so that only one editor offers it."""

    def __init__(self, file: Path, lock: QLockFile) -> None:
        self.file, self._lock = file, lock
        self.time = datetime.fromtimestamp(file.stat().st_mtime)

    def read(self) -> Work:
        with explained(file=self.file):
            data = read_json(self.file)
            if not isinstance(data, dict) or not isinstance(data.get("path"), str | None):
                raise EffectError("this is not a recovery copy")
            effect = Effect.from_dict(data.get("effect"))
        path = Path(data["path"]) if data.get("path") else None
        return Work(effect.rebased(path.parent) if path else effect, path, data.get("seen"))

    def discard(self) -> None:
        self.file.unlink(missing_ok=True)
        remove_leftovers(self.file, math.inf)  # the lock says that nothing is writing them

    def release(self) -> None:
        self._lock.unlock()


def abandoned_copies() -> list[Abandoned]:
    """Finds and locks the recovery copies that no running editor holds, newest first."""
    locks = {file: _lock_for(file) for file in recovery_folder().glob("*.json")}
    copies = [Abandoned(f, lock) for f, lock in locks.items() if lock.tryLock(0) and f.exists()]
    return sorted(copies, key=lambda copy: copy.time, reverse=True)
