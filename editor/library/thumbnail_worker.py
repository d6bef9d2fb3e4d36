"""Draws thumbnails and small live views on a background thread."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal
from PySide6.QtGui import QImage

from ...engine import Effect
from ..fastest_renderer import FastestRenderer
from ..files.folders import thumbnail_folder
from ..worker import Checkpoint, Worker
from . import thumbnails
from .thumbnail_player import Crop, ThumbnailPlayer

_FRAME_MS = 33
_LONGEST_FRAME = 0.1
_log = logging.getLogger("motefx")


@dataclass
class _LiveViews:
    """Effects that play side by side. Their players are made by the first job to draw them."""

    effects: Sequence[Effect]
    side: int
    crop: Crop | None
    players: list[ThumbnailPlayer] = field(default_factory=list)


class ThumbnailWorker(QObject):
    """A `Worker` with a renderer. Jobs run one at a time, and results arrive on its thread."""

    frames = Signal(list)
    """The next picture of each effect that is playing."""

    def __init__(self, background: str, parent: QObject) -> None:
        super().__init__(parent)
        self._background = background
        self._worker = Worker("thumbnails", self)
        self._renderer = FastestRenderer()
        self._views: _LiveViews | None = None
        self._is_drawing = False
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME_MS)
        self._timer.timeout.connect(self._request_frames)

    def run(self, job: Callable[[], Any], then: Callable[[Any], None]) -> None:
        """Runs any job. `then` gets its result, or `None` if it failed, as a plug-in's may."""
        self._submit(lambda _: job(), then)

    def thumbnail(self, effect: Effect, side: int, then: Callable[[QImage | None], None]) -> None:
        """Reads a still from the cache on disk, or draws it, and passes it to `then`."""
        self._submit(partial(self._thumbnail, effect, side, thumbnail_folder()), then)

    def play(self, effects: Sequence[Effect], side: int, crop: Crop | None = None) -> None:
        """Emits `frames` until `stop`. All share one crop, so that their sizes compare."""
        self._views = _LiveViews(effects, side, crop)
        self._clock.start()
        self._timer.start()

    def stop(self) -> None:
        self._views = None
        self._timer.stop()

    def close(self) -> None:
        self.stop()
        self._worker.close()
        self._renderer.close()

    def _submit(self, job: Callable[[Checkpoint], Any], then: Callable[[Any], None]) -> None:
        def give_up(error: Exception) -> None:
            _log.error("a thumbnail could not be drawn", exc_info=error)
            then(None)

        self._worker.submit(job, then, give_up)

    def _request_frames(self) -> None:
        # Asking only once the last has arrived builds no backlog on a slow machine.
        if self._is_drawing or (views := self._views) is None:
            return
        self._is_drawing = True
        seconds = min(self._clock.restart() / 1000, _LONGEST_FRAME)

        def show(images: list[QImage] | None) -> None:
            self._is_drawing = False
            if views is not self._views:
                return
            if images:
                self.frames.emit(images)
            else:
                self.stop()

        self._submit(partial(self._next_frames, views, seconds), show)

    def _next_frames(
        self, views: _LiveViews, seconds: float, checkpoint: Checkpoint
    ) -> list[QImage]:
        if not views.players:
            views.players = [ThumbnailPlayer(effect) for effect in views.effects]
            middle = views.players[len(views.players) // 2]
            views.crop = views.crop or middle.find_crop(checkpoint)
            seconds = views.crop.moment if len(views.effects) == 1 else seconds
        images = []
        for player in views.players:
            if views is self._views:
                player.advance(seconds, checkpoint)
                images.append(self._draw(player, views.crop or Crop(), views.side))
        return images

    def _thumbnail(self, effect: Effect, side: int, folder: Path, checkpoint: Checkpoint) -> QImage:
        file = thumbnails.file_for(folder, effect, side, self._background)
        image = QImage(str(file))
        if image.isNull():
            player = ThumbnailPlayer(effect)
            crop = player.find_crop(checkpoint)
            player.advance(crop.moment, checkpoint)
            image = self._draw(player, crop, side)
            thumbnails.keep(image, crop, file)
        return image

    def _draw(self, player: ThumbnailPlayer, crop: Crop, side: int) -> QImage:
        pixels = player.draw(self._renderer, crop, side, self._background)
        return QImage(pixels.tobytes(), side, side, QImage.Format.Format_RGBX8888).copy()
