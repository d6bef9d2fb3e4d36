"""Bakes and writes off the UI thread."""

import sys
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
    effect: Effect
    """With the settings that were baked."""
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
    """Bakes an effect, unless it is given the result, and then writes it if there is an output."""

    progressed = Signal(str, int)
    """A stage, and the percentage of it that is done."""

    def __init__(
        self,
        effect: Effect,
        result: Result | None,
        output: Path | None,
        writer: Writer,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.effect, self.result, self.output = effect, result, output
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
            self.result = self.result or self._bake()
            if self.output:
                self.written = baking.write(
                    self.result.baked, self.output, self._report, self._writer
                )
        except baking.Cancelled:
            pass
        except NotOurs as refusal:
            self.refusal = refusal
        except (EffectError, RendererError) as error:
            self.error = str(error)
        except Exception as error:  # a plug-in's fault, or ours: the dialog must not wait for ever
            self.error = f"baking failed: {error!r}"
            sys.excepthook(type(error), error, error.__traceback__)

    def _bake(self) -> Result:
        baked = baking.bake(self.effect, progress=self._report)
        shown, settings = baked.frames, baked.settings
        if settings.format == "webp" and settings.quality < 100:
            content = encode_animation(baked, self._report)
            shown = decode_animation(content, len(shown), settings.fps)
        return Result(self.effect, baked, shown)

    def _report(self, stage: str, fraction: float) -> None:
        if self.is_cancelled:
            raise baking.Cancelled
        if (news := (stage, round(100 * fraction))) != self._reported:
            self._reported = news
            self.progressed.emit(*news)
