"""The status bar's line about the preview."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel

from ...editor.preview.playback import State
from .. import theme
from ..widgets.buttons import plain_tip
from .viewport import LONGEST_FRAME, Viewport

_REFRESH_MS = 250


class Status(QLabel):
    def __init__(self, viewport: Viewport) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setStyleSheet(f"QLabel {{ color: {theme.MUTED}; padding-left: 6px; }}")
        self.setMinimumWidth(1)
        self._viewport = viewport
        self._throttle = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._throttle.timeout.connect(self._refresh)
        viewport.playback.meter.recorded.connect(self._show_frame)
        viewport.playback.time_changed.connect(self._refresh_soon)
        viewport.playback.controls_changed.connect(self._refresh_soon)
        self._refresh()

    def _show_frame(self) -> None:
        playback = self._viewport.playback
        is_at_rest = not playback.is_playing and not playback.is_busy
        if is_at_rest or len(playback.meter.readings) == 1:
            self._refresh()
        else:
            self._refresh_soon()

    def _refresh_soon(self) -> None:
        if not self._throttle.isActive():
            self._throttle.start()

    def _refresh(self) -> None:
        self._throttle.stop()
        playback, renderer = self._viewport.playback, self._viewport.renderer_name
        summary, count = playback.meter.summary(), sum(playback.frame.counts.values())
        if playback.state is State.SEEKING:
            pace = "seeking…"
        elif not playback.meter.readings:
            pace = "drawing…"
        elif not playback.is_playing:
            pace = "paused"
        elif rate := summary.frames_per_second:
            pace = f"{rate:.1f} fps, slowed" if rate < 1 / LONGEST_FRAME else f"{rate:.0f} fps"
        else:
            pace = "playing"
        parts = (
            f"{count:,} particle{'s' * (count != 1)}",
            f"simulate {summary.simulate * 1000:.1f} ms",
            f"draw {summary.draw * 1000:.1f} ms",
            pace,
            renderer.partition(" (")[0],
        )
        if self._viewport.hides_particles:  # so nothing is being drawn or timed
            parts = "Baked look", pace
        self.setText("  ·  ".join(parts))
        self.setToolTip(plain_tip(renderer))
