"""The Export dialog's background work: baking the effect, and writing its files."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from ...editor import baking
from ...editor.baking.animation import decode_animation, encode_animation
from ...editor.baking.progress import EXPECTED_ERRORS, failure_message
from ...editor.files.writer import NotOurs, Writer
from ...editor.worker import Checkpoint, Worker
from ...engine import Effect
from ...engine.arrays import Array


@dataclass(frozen=True, eq=False)
class BakeResult:
    """The bake of the whole effect, or of one of its groups, ready to be shown."""

    baked: baking.Baked
    shown: Array
    """The frames as a viewer will show them, after any loss in compression."""

    def image(self, index: int) -> QImage:
        """One frame. It shares its pixels with this result, which must outlive it."""
        kinds = QImage.Format
        is_straight = self.baked.settings.alpha == "straight"
        kind = kinds.Format_RGBA8888 if is_straight else kinds.Format_RGBA8888_Premultiplied
        width, height = self.baked.size
        return QImage(self.shown[index].data, width, height, width * 4, kind)


class BakeJobs(QObject):
    """Bakes and writes on a `Worker`, and reports each job's end with a signal."""

    baked = Signal(object)
    """A `BakeResult` for each group."""
    written = Signal(object)
    """The paths of the files. It comes even if `cancel` was too late to keep them from the disk."""
    refused = Signal(object)
    """Nothing was written, because the user must first agree to replace these files."""
    failed = Signal(str)
    ended = Signal()
    """Follows one of the four above, unless the job was canceled."""
    progressed = Signal(str, int)
    """A stage, and the percentage of it that is done."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker("bake", self)
        self._worker.delivered.connect(self.ended)

    @property
    def is_busy(self) -> bool:
        return self._worker.is_busy

    def bake(self, effect: Effect) -> None:
        def work(checkpoint: Checkpoint) -> list[BakeResult]:
            progress = self._progress_for(checkpoint)
            bakes = baking.bake_all(effect, progress=progress)
            return [BakeResult(baked, _as_shown(baked, progress)) for baked in bakes]

        self._worker.submit(work, self.baked.emit, self._report)

    def write(self, bakes: Sequence[baking.Baked], output: Path, writer: Writer) -> None:
        def work(checkpoint: Checkpoint) -> None:
            self.written.emit(baking.write(bakes, output, self._progress_for(checkpoint), writer))

        self._worker.submit(work, lambda _: None, self._report)

    def cancel(self) -> None:
        self._worker.cancel()

    def close(self) -> None:
        """Cancels the job and waits for its thread, so that nothing is written afterward."""
        self._worker.close()

    def _progress_for(self, checkpoint: Checkpoint) -> baking.Progress:
        """A progress callback that stops a canceled job, and emits each new percentage."""
        reported = None

        def progress(stage: str, fraction: float) -> None:
            nonlocal reported
            checkpoint()
            if (news := (stage, round(100 * fraction))) != reported:
                reported = news
                self.progressed.emit(*news)

        return progress

    def _report(self, error: Exception) -> None:
        if isinstance(error, NotOurs):
            self.refused.emit(error)
            return
        self.failed.emit(failure_message(error))
        if not isinstance(error, EXPECTED_ERRORS):  # a plug-in's fault, or ours
            sys.excepthook(type(error), error, error.__traceback__)


def _as_shown(baked: baking.Baked, progress: baking.Progress) -> Array:
    """The frames as a viewer will show them. Only lossy WebP changes them."""
    if baked.settings.format != "webp" or baked.settings.quality == 100:
        return baked.frames
    content = encode_animation(baked, progress)
    return decode_animation(content, len(baked.frames), baked.settings.fps)
