"""Draws thumbnails and small live views on a thread of its own."""

import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal
from PySide6.QtGui import QImage

from ...engine import Effect
from ...engine.arrays import Array
from ...engine.render import Renderer, open_renderer
from ..files.folders import thumbnail_folder
from . import thumbnails
from .miniature import Framing, Miniature

_FRAME_MS = 33
_log = logging.getLogger("motefx")


class Projector(QObject):
    """Jobs run one at a time. Their results come back on the thread that owns the projector."""

    frames = Signal(list)
    """The next picture of each effect that is playing."""
    _finished = Signal(object, object)

    def __init__(self, background: str, parent: QObject) -> None:
        super().__init__(parent)
        self._background = background
        self._executor = ThreadPoolExecutor(1, "projector")
        self._renderer: Renderer | None = None
        self._is_closed = False
        self._reel: _Reel | None = None
        self._is_drawing = False
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._request_frames)
        self._finished.connect(self._deliver)

    def run(self, job: Callable[[], Any], then: Callable[[Any], None]) -> None:
        """`then` gets the job's result, or `None` if it failed, as a plug-in's may."""

        def attempt() -> None:
            try:
                self._pause()
                result = job()
            except CancelledError:
                return
            except Exception:
                _log.exception("a miniature could not be drawn")
                result = None
            self._finished.emit(then, result)

        if not self._is_closed:
            self._executor.submit(attempt)

    def thumbnail(self, effect: Effect, side: int, then: Callable[[QImage | None], None]) -> None:
        folder = thumbnail_folder()
        self.run(lambda: self._thumbnail(effect, side, folder), then)

    def play(self, effects: Sequence[Effect], side: int, framing: Framing | None = None) -> None:
        """Emits `frames` until `stop`. All share one framing, so that their sizes compare."""
        self._reel = _Reel(effects, side, framing)
        self._clock.start()
        self._timer.start()

    def stop(self) -> None:
        self._reel = None
        self._timer.stop()

    def close(self) -> None:
        self.stop()
        if not self._is_closed:
            self._is_closed = True
            self._executor.submit(lambda: self._renderer and self._renderer.close())
            self._executor.shutdown()

    def _deliver(self, then: Callable[[Any], None], result: Any) -> None:
        if not self._is_closed:
            then(result)

    def _request_frames(self) -> None:
        # Asking only once the last has arrived builds no backlog on a slow machine.
        if self._is_drawing or (reel := self._reel) is None:
            return
        self._is_drawing = True
        seconds = min(self._clock.restart() / 1000, 0.1)

        def show(images: list[QImage] | None) -> None:
            self._is_drawing = False
            if reel is self._reel:
                # A heavy reel rests between frames, which leaves the window its share.
                self._timer.setInterval(
                    max(_FRAME_MS - (cost := self._clock.elapsed()), min(cost, 150) // 2)
                )
                self.frames.emit(images) if images else self.stop()

        self.run(lambda: self._next_frames(reel, seconds), show)

    def _next_frames(self, reel: "_Reel", seconds: float) -> list[QImage]:
        if not reel.miniatures:
            reel.miniatures = [Miniature(effect) for effect in reel.effects]
            middle = reel.miniatures[len(reel.miniatures) // 2]
            reel.framing = reel.framing or middle.survey(self._pause)
            seconds = reel.framing.moment if len(reel.effects) == 1 else seconds
        images = []
        for miniature in reel.miniatures:
            if reel is self._reel:
                self._pause()
                miniature.advance(seconds)
                images.append(self._draw(miniature, reel.framing or Framing(), reel.side))
        return images

    def _thumbnail(self, effect: Effect, side: int, folder: Path) -> QImage:
        file = thumbnails.file_for(folder, effect, side, self._background)
        image = QImage(str(file))
        if image.isNull():
            miniature = Miniature(effect)
            framing = miniature.survey(self._pause)
            miniature.advance(framing.moment)
            image = self._draw(miniature, framing, side)
            thumbnails.keep(image, framing, file)
        return image

    def _draw(self, miniature: Miniature, framing: Framing, side: int) -> QImage:
        self._renderer = self._renderer or open_renderer()
        pixels: Array = miniature.draw(self._renderer, framing, side, self._background)
        return QImage(pixels.tobytes(), side, side, QImage.Format.Format_RGBX8888).copy()

    def _pause(self) -> None:
        """Lets the window's thread have the interpreter, and ends the job if it is unwanted."""
        if self._is_closed:
            raise CancelledError
        time.sleep(0.001)


class _Reel:
    def __init__(self, effects: Sequence[Effect], side: int, framing: Framing | None) -> None:
        self.effects, self.side, self.framing = effects, side, framing
        self.miniatures: list[Miniature] = []
