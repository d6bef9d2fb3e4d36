"""Bakes and writes off the UI thread."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, QThread, Signal
from PySide6.QtGui import QImage

from ...editor import baking
from ...editor.baking.animation import decode_animation, encode_animation
from ...editor.files.writer import NotOurs, Writer
from ...engine import Effect, EffectError
from ...engine.arrays import Array
from ...engine.render import RendererError


@dataclass(frozen=True, eq=False)
class Result:
    """The whole effect, or one of its groups."""

    baked: baking.Baked
    shown: Array
    """The frames as a viewer will show them, after any loss in compression."""

    def image(self, index: int) -> QImage:
        """It shares its pixels with this result."""
        kinds = QImage.Format
        is_straight = self.baked.settings.alpha == "straight"
        kind = kinds.Format_RGBA8888 if is_straight else kinds.Format_RGBA8888_Premultiplied
        width, height = self.baked.size
        return QImage(self.shown[index].data, width, height, width * 4, kind)


class Job(QThread):
    """Bakes an effect, unless it is given the results, and then writes it if there is an output."""

    progressed = Signal(str, int)
    """A stage, and the percentage of it that is done."""

    def __init__(
        self,
        effect: Effect,
        results: Sequence[Result],
        output: Path | None,
        writer: Writer,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.effect, self.results, self.output = effect, results, output
        self.written: list[Path] = []
        self.error = ""
        self.refusal: NotOurs | None = None
        """What the user must agree to before the files can be written."""
        self._writer = writer
        self.is_cancelled = False
        self._reported = ("", 0)

    def cancel(self) -> None:
        self.is_cancelled = True

    def run(self) -> None:
        try:
            if not self.results:
                bakes = baking.bake_all(self.effect, progress=self._report)
                self.results = [Result(baked, self._as_shown(baked)) for baked in bakes]
            if self.output:
                bakes = [result.baked for result in self.results]
                self.written = baking.write(bakes, self.output, self._report, self._writer)
        except baking.Cancelled:
            pass
        except NotOurs as refusal:
            self.refusal = refusal
        except (EffectError, RendererError) as error:
            self.error = str(error)
        except Exception as error:  # a plug-in's fault, or ours: the dialog must not wait for ever
            self.error = f"baking failed: {error!r}"
            sys.excepthook(type(error), error, error.__traceback__)

    def _as_shown(self, baked: baking.Baked) -> Array:
        if baked.settings.format != "webp" or baked.settings.quality == 100:
            return baked.frames
        content = encode_animation(baked, self._report)
        return decode_animation(content, len(baked.frames), baked.settings.fps)

    def _report(self, stage: str, fraction: float) -> None:
        if self.is_cancelled:
            raise baking.Cancelled
        if (news := (stage, round(100 * fraction))) != self._reported:
            self._reported = news
            self.progressed.emit(*news)
