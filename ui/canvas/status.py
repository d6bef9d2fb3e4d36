"""The status bar's line about the preview."""

from collections import deque
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel

from ...editor.preview.playback import State
from ...editor.preview.simulation import SimulatedFrame
from .. import theme
from ..widgets.buttons import plain_tip
from .viewport import LONGEST_FRAME, Viewport

_REFRESH_MS = 250
_RECENT_SECONDS = 0.5
"""Timings are averaged over this long, since those of single frames change too fast to read."""


class _Timing(NamedTuple):
    """When a frame arrived, and how long it took to simulate and to draw, in seconds."""

    arrived: float
    simulate: float
    draw: float


class Status(QLabel):
    """Shows the particle count, what the latest frames cost, the frame rate and the renderer."""

    def __init__(self, viewport: Viewport) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setStyleSheet(f"QLabel {{ color: {theme.MUTED}; padding-left: 6px; }}")
        self.setMinimumWidth(1)
        self._viewport = viewport
        self._timings: deque[_Timing] = deque()
        self._throttle = QTimer(self, singleShot=True, interval=_REFRESH_MS)
        self._throttle.timeout.connect(self._refresh)
        viewport.frame_received.connect(self._record)
        viewport.document.opened.connect(self._timings.clear)
        viewport.playback.time_changed.connect(self._refresh_soon)
        viewport.playback.controls_changed.connect(self._refresh_soon)
        self._refresh()

    def _record(self, frame: SimulatedFrame, draw_seconds: float) -> None:
        playback, timings, now = self._viewport.playback, self._timings, perf_counter()
        timings.append(_Timing(now, frame.seconds, draw_seconds))
        while len(timings) > 2 and timings[0].arrived < now - _RECENT_SECONDS:  # a rate takes two
            timings.popleft()
        is_at_rest = not playback.is_playing and not playback.is_busy
        if is_at_rest or len(timings) == 1:
            self._refresh()
        else:
            self._refresh_soon()

    def _refresh_soon(self) -> None:
        if not self._throttle.isActive():
            self._throttle.start()

    def _refresh(self) -> None:
        self._throttle.stop()
        playback, renderer = self._viewport.playback, self._viewport.renderer_name
        timings, count = self._timings, sum(playback.frame.counts.values())
        recent = [one for one in timings if one.arrived >= timings[-1].arrived - _RECENT_SECONDS]
        if playback.state is State.SEEKING:
            pace = "seeking…"
        elif not timings:
            pace = "drawing…"
        elif not playback.is_playing:
            pace = "paused"
        elif seconds := timings[-1].arrived - timings[0].arrived:
            rate = (len(timings) - 1) / seconds
            pace = f"{rate:.1f} fps, slowed" if rate < 1 / LONGEST_FRAME else f"{rate:.0f} fps"
        else:
            pace = "playing"
        parts = (
            f"{count:,} particle{'s' * (count != 1)}",
            f"simulate {_mean_time([one.simulate for one in recent])}",
            f"draw {_mean_time([one.draw for one in recent])}",
            pace,
            renderer.partition(" (")[0],
        )
        if self._viewport.hides_particles:  # so nothing is being drawn or timed
            parts = "Baked look", pace
        self.setText("  ·  ".join(parts))
        self.setToolTip(plain_tip(renderer))


def _mean_time(seconds: list[float]) -> str:
    return f"{sum(seconds) / max(len(seconds), 1) * 1000:.1f} ms"
