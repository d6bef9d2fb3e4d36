"""The status bar's line about the preview."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QLabel

from .. import theme
from ..widgets.buttons import plain_tip
from .viewport import Viewport

_READABLE_MS = 250
_EMULATORS = ("llvmpipe", "softpipe", "SwiftShader", "Basic Render")
"""Drivers that run OpenGL on the processor, which explains a slow draw."""


class Status(QLabel):
    def __init__(self, viewport: Viewport) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setStyleSheet(f"QLabel {{ color: {theme.MUTED}; padding-left: 6px; }}")
        self.setMinimumWidth(1)
        self._viewport = viewport
        self._soon = QTimer(self, singleShot=True)
        self._soon.timeout.connect(self._refresh)
        viewport.drawn.connect(self._refresh_soon)
        viewport.playback.state_changed.connect(self._refresh_soon)
        self._refresh()

    def _refresh_soon(self) -> None:
        if not self._viewport.playback.is_playing:
            self._soon.start(0)
        elif not self._soon.isActive():
            self._soon.start(_READABLE_MS)

    def _refresh(self) -> None:
        playback, renderer = self._viewport.playback, self._viewport.easel.drawer.renderer.name
        summary, count = playback.meter.summary(), sum(playback.counts.values())
        if playback.is_seeking:
            pace = "seeking…"
        elif not playback.meter.readings:
            pace = "drawing…"
        elif playback.is_playing:
            rate = summary.frames_per_second
            pace = f"{rate:.{int(rate < 10)}f} fps" + ", slowed" * summary.is_slowed
        else:
            pace = "paused"
        parts = (
            f"{count:,} particle{'s' * (count != 1)}",
            f"simulate {summary.simulate * 1000:.1f} ms",
            f"draw {summary.draw * 1000:.1f} ms",
            pace,
            renderer.partition(" (")[0] + ", no GPU" * any(n in renderer for n in _EMULATORS),
        )
        self.setText("  ·  ".join(parts))
        self.setToolTip(plain_tip(renderer))
