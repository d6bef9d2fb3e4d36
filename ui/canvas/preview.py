"""The central panel: the effect as the engine draws it."""

from PySide6.QtCore import QElapsedTimer, Qt, QTimer
from PySide6.QtGui import QAction, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ...engine.render import open_renderer
from .. import theme
from ..workspace import Workspace


class Preview(QWidget):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.view_actions: list[QAction] = []
        """For the View menu."""
        self._playback = workspace.playback
        self._renderer = open_renderer()
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._playback.advanced.connect(self.update)
        self._clock.start()
        self._timer.start()

    def shut_down(self) -> None:
        self._timer.stop()
        self._renderer.close()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.width(), self.height()
        pixels = self._renderer.render(self._playback.batches(), size, background=theme.WELL)
        with QPainter(self) as painter:
            painter.drawImage(0, 0, QImage(pixels.data, *size, QImage.Format.Format_RGBX8888))

    def _tick(self) -> None:
        self._playback.advance(self._clock.restart() / 1000)
