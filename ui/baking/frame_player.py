"""The baked frames with their playing controls."""

from collections.abc import Sequence

from PySide6.QtCore import QElapsedTimer, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from .. import theme
from ..widgets.buttons import Choice
from ..widgets.layouts import set_shown
from .jobs import BakeResult
from .view import FramesView

_BACKDROPS = (
    ("Checkerboard", None),
    ("Black", "#000000"),
    ("White", "#ffffff"),
    ("Sky", "#6a9fd8"),
    ("Grass", "#3f6b3a"),
)


class FramePlayer(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.view = FramesView()
        self._is_playing = True
        self._clock, self._first = QElapsedTimer(), 0
        self._timer = QTimer(self, interval=8, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

        self.play_button = QToolButton()
        self.play_button.setToolTip("Play or pause")
        self.play_button.clicked.connect(self._toggle)
        self.scrubber = QSlider(Qt.Orientation.Horizontal)
        self.scrubber.setMaximum(0)
        self.scrubber.setAccessibleName("Frame")
        self.scrubber.valueChanged.connect(self._show_frame)
        self.scrubber.actionTriggered.connect(self.pause)
        self._counter = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self._counter.setMinimumWidth(self.fontMetrics().horizontalAdvance("000 / 000"))
        self.sheet_button = QToolButton()
        self.sheet_button.setCheckable(True)
        self.sheet_button.setToolTip("Show every frame")
        self.sheet_button.setIcon(theme.icon("view-grid-outline"))
        self.sheet_button.toggled.connect(self._show_sheet)
        self.backdrop = Choice()
        self.backdrop.setToolTip("What to look at the frames on. It is not exported.")
        self.backdrop.setFixedWidth(self.fontMetrics().horizontalAdvance("Checkerboard") + 36)
        self.backdrop.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.backdrop.chosen.connect(self._set_backdrop)
        self._set_backdrop(None)

        self._results: Sequence[BakeResult] = ()
        self._group: str | None = None
        self._clip: str | None = None
        self.groups, self.clips = Choice(), Choice()
        self.groups.setToolTip("The group to look at. All of them are exported.")
        self.clips.setToolTip("The animation to play. All of them are exported.")
        self.groups.chosen.connect(self._show_group)
        self.clips.chosen.connect(self._show_clip)

        choices = QHBoxLayout()
        for choice in (self.groups, self.clips):
            choice.hide()
            choices.addWidget(choice)
        controls = QHBoxLayout()
        controls.addWidget(self.play_button)
        controls.addWidget(self.scrubber, 1)
        for widget in (self._counter, self.sheet_button, self.backdrop):
            controls.addWidget(widget)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(choices)
        column.addWidget(self.view, 1)
        column.addLayout(controls)

    def show_results(self, results: Sequence[BakeResult]) -> None:
        """Shows a new bake, keeping the chosen group and animation if it still has them."""
        self._results, self.view.is_stale = results, False
        self._show_group(self._group)

    def mark_stale(self) -> None:
        """Dims and stops the frames, while they are being baked again."""
        self.view.is_stale = True
        self._refresh()

    def pause(self) -> None:
        self._is_playing = False
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()

    def _show_group(self, group: str | None) -> None:
        by_group = {result.baked.group: result for result in self._results}
        self._group = group if group in by_group else next(iter(by_group))
        self.view.result = by_group[self._group]
        options = [(f"Group: {name}" if name else "No group", name) for name in by_group]
        self.groups.show_options(options, self._group)
        set_shown(self.groups, len(by_group) > 1)
        self._show_clip(self._clip)

    def _show_clip(self, name: str | None) -> None:
        assert self.view.result
        clips = {clip.name: clip for clip in self.view.result.baked.clips}
        self._clip = name if name in clips else None
        options = [(clip.label, clip.name) for clip in clips.values()]
        self.clips.show_options([("All animations, in turn", None), *options], self._clip)
        set_shown(self.clips, len(clips) > 1)
        frames = clips[self._clip].frames if self._clip else range(len(self.view.result.shown))
        self.scrubber.setRange(frames[0], frames[-1])
        self._show_frame(self.scrubber.value())
        self._refresh()

    def _toggle(self) -> None:
        self._is_playing = not self._is_playing
        self._refresh()

    def _refresh(self) -> None:
        view = self.view
        self.play_button.setIcon(theme.icon("pause" if self._is_playing else "play"))
        self._first = self.scrubber.value() - self.scrubber.minimum()
        self._clock.start()
        moves = self._is_playing and view.result and not (view.shows_sheet or view.is_stale)
        self._timer.start() if moves and self.isVisible() else self._timer.stop()
        view.update()

    def _tick(self) -> None:
        assert self.view.result
        baked = self.view.result.baked
        played = int(self._clock.elapsed() * baked.settings.fps / 1000)
        frames = range(self.scrubber.minimum(), self.scrubber.maximum() + 1)
        self.scrubber.setValue(frames[(self._first + played) % len(frames)])

    def _show_frame(self, frame: int) -> None:
        self.view.frame = frame
        self._counter.setText(
            f"{frame + 1} / {len(self.view.result.shown) if self.view.result else 1}"
        )
        self.view.update()

    def _show_sheet(self, shown: bool) -> None:
        self.view.shows_sheet = shown
        self.play_button.setDisabled(shown)
        self.scrubber.setDisabled(shown)
        self._refresh()

    def _set_backdrop(self, color: str | None) -> None:
        self.backdrop.show_options(_BACKDROPS, color)
        self.view.backdrop = color
        self.view.update()
