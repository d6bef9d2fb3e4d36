"""Plays the document's effect in the real engine, following each edit without restarting."""

from PySide6.QtCore import QObject, Signal

from ..engine import Batch, Ribbons, World
from .document import Document


class Playback(QObject):
    advanced = Signal()
    """There is a new moment, or a new effect, to draw."""
    state_changed = Signal()
    """It has been paused or set playing."""

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self.is_playing = True
        document.opened.connect(self.restart)
        document.changed.connect(self._follow_edit)
        self.restart()

    def play(self) -> None:
        self.is_playing = True
        self.state_changed.emit()

    def pause(self) -> None:
        self.is_playing = False
        self.state_changed.emit()

    def restart(self) -> None:
        self.seek(0)

    def seek(self, time: float) -> None:
        self.time = time
        self.world = World()
        self.copy = self.world.play(self._document.effect)
        self.world.skip(time)
        self.advanced.emit()

    def advance(self, dt: float) -> None:
        if self.is_playing:
            self.time += dt
            self.world.update(dt)
            self.advanced.emit()

    def batches(self) -> list[Batch | Ribbons]:
        return self.world.batches(exact=not self.is_playing)

    def _follow_edit(self) -> None:
        if self.is_playing:
            self.copy.replace(self._document.effect)
        else:
            self.seek(self.time)
