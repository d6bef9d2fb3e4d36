"""The Export dialog's background work: baking the effect, and writing its files."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from ...editor import baking
from ...editor.baking.animation import decode_animation, encode_animation
from ...editor.files.writer import NotOurs, Writer
from ...editor.worker import Checkpoint, Worker
from ...engine import Effect, EffectError
from ...engine.arrays import Array
from ...engine.render import RendererError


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

    @property
    def is_busy(self) -> bool:
        return self._worker.is_busy

    def bake(self, effect: Effect) -> None:
        def work(progress: baking.Progress) -> list[BakeResult]:
            bakes = baking.bake_all(effect, progress=progress)
            return [BakeResult(baked, _as_shown(baked, progress)) for baked in bakes]

        self._worker.submit(partial(self._run, work), self._deliver)

    def write(self, bakes: Sequence[baking.Baked], output: Path, writer: Writer) -> None:
        def work(progress: baking.Progress) -> None:
            self.written.emit(baking.write(bakes, output, progress, writer))

        self._worker.submit(partial(self._run, work), self._deliver)

    def cancel(self) -> None:
        self._worker.cancel()

    def close(self) -> None:
        """Cancels the job and waits for its thread, so that nothing is written afterward."""
        self._worker.close()

    def _run(self, work: Callable[[baking.Progress], object], checkpoint: Checkpoint) -> object:
        """Runs on the worker's thread. Returns the work's result, or what it raised."""
        reported = None

        def progress(stage: str, fraction: float) -> None:
            nonlocal reported
            checkpoint()
            if (news := (stage, round(100 * fraction))) != reported:
                reported = news
                self.progressed.emit(*news)

        try:
            return work(progress)
        except CancelledError:
            raise
        except Exception as error:
            return error

    def _deliver(self, outcome: object) -> None:
        match outcome:
            case list():
                self.baked.emit(outcome)
            case NotOurs():
                self.refused.emit(outcome)
            case EffectError() | RendererError():
                self.failed.emit(str(outcome))
            case Exception():  # a plug-in's fault, or ours: the dialog must not wait forever
                self.failed.emit(f"baking failed: {outcome!r}")
                sys.excepthook(type(outcome), outcome, outcome.__traceback__)
        self.ended.emit()


def _as_shown(baked: baking.Baked, progress: baking.Progress) -> Array:
    """The frames as a viewer will show them. Only lossy WebP changes them."""
    if baked.settings.format != "webp" or baked.settings.quality == 100:
        return baked.frames
    content = encode_animation(baked, progress)
    return decode_animation(content, len(baked.frames), baked.settings.fps)
