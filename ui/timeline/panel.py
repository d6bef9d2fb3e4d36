"""The timeline: transport controls over a ruler and the layers' tracks."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QLabel, QMenu, QSizePolicy, QWidget

from ...editor import timing
from ...engine import limits
from ...engine.arrays import STEP, STEPS_PER_SECOND
from .. import theme
from ..widgets.actions import Choices, command, menu_button, separator, switch, toolbar
from ..widgets.buttons import temporary_menu
from ..widgets.layouts import ScrollColumn, column_of
from ..widgets.number import NumberField
from ..widgets.painting import glyph
from ..workspace import Workspace
from .flags import Cues, Markers
from .ruler import Ruler
from .scale import ROW, Scale
from .tracks import Tracks

_SPEEDS = {f"{speed:g}×": speed for speed in (0.1, 0.25, 0.5, 1, 2)}
_READABLE_MS = 66
"""The time display changes no more often than this while playing, so that it can be read."""


class TimelinePanel(QWidget):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._document, self._playback = document, playback = workspace.document, workspace.playback
        self._listing = workspace.listing
        self._zoom = 1.0
        self.ruler, self.tracks = Ruler(workspace), Tracks(workspace)
        self.markers, self.cues = Markers(workspace), Cues(workspace)
        self._lanes = self.ruler, self.markers, self.cues, self.tracks
        self._staged = playback.staged
        self._scroll = ScrollColumn()
        self._scroll.setWidget(self.tracks)
        self._scroll.setMinimumHeight(2 * ROW)
        self._make_actions()
        column = column_of(self, 0)
        for widget in (self._make_transport(), self.ruler, self.markers, self.cues, self._scroll):
            column.addWidget(widget)

        self._time_timer = QTimer(self, singleShot=True, interval=_READABLE_MS)
        self._time_timer.timeout.connect(self._show_time)
        self.time_field.committed.connect(self._go_to)
        self.time_field.refused.connect(workspace.refused)
        self.tracks.installEventFilter(self)
        self.ruler.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.ruler.customContextMenuRequested.connect(self._offer_flags)
        for lane in self._lanes:
            lane.zoomed.connect(self._zoom_by)
            lane.hint_changed.connect(self.hint.setText)
            lane.ended.connect(self._rescale)
            lane.canceled.connect(self._rescale)
        document.opened.connect(self._reset_zoom)
        document.changed.connect(self._rescale)
        document.selection_changed.connect(self._reveal_selection)
        self._listing.folding_changed.connect(self._rescale)
        playback.controls_changed.connect(self._show_state)
        playback.time_changed.connect(self._follow_time)
        self._rescale()
        self._show_state()

    def _make_actions(self) -> None:
        playback = self._playback
        self.play_action = command(self, "Play", playback.toggle, "Space", icon="play")
        self.play_action.setToolTip("Play or Pause (Space)")
        self.restart_action = command(self, "Restart", playback.restart, "R", icon="skip-backward")
        self.back_action = command(self, "Previous Frame", self._back, ",", icon="step-backward")
        self.forward_action = command(self, "Next Frame", self._forward, ".", icon="step-forward")
        self.loop_action = switch(self, "Loop Range", self._loop, "L", icon="repeat")
        self.speed_menu = QMenu("Speed", self)
        self._speeds = Choices(self.speed_menu, _SPEEDS)
        self._speeds.chosen.connect(playback.set_speed)
        self.playback_actions = [
            *(self.play_action, self.restart_action, self.back_action, self.forward_action),
            *(self.speed_menu.menuAction(), separator(self), self.loop_action),
            command(self, "Start Range Here", self._mark_start, "I"),
            command(self, "End Range Here", self._mark_end, "O"),
        ]
        """For a menu."""

    def _make_transport(self) -> QWidget:
        self.toolbar = bar = toolbar()
        bar.addActions([self.restart_action, self.back_action, self.play_action])
        bar.addAction(self.forward_action)
        self.time_field = NumberField(unit="s", step=STEP, limits=(0, limits.SKIP_SECONDS))
        self.time_field.setFixedWidth(self.fontMetrics().horizontalAdvance("000.000 s") + 16)
        self.time_field.setToolTip("The time since the effect started. Type one to go there.")
        self.time_field.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        bar.addWidget(self.time_field)
        self.frame_label, self.hint = _label(), _label()
        self.frame_label.setFixedWidth(self.fontMetrics().horizontalAdvance("frame 00000") + 16)
        self.hint.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.hint.setMinimumWidth(1)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        bar.addWidget(self.frame_label)
        self.speed_button = menu_button(self.speed_menu, "speedometer")
        bar.addWidget(self.speed_button)
        bar.addAction(self.loop_action)
        bar.addWidget(self.hint)
        return bar

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._rescale()
        return False

    def _rescale(self) -> None:
        """Fits the time scale to the effect, except during a drag, whose grip would move away."""
        effect = self._staged = self._playback.staged
        span = max(timing.full_length(effect), effect.duration * 1.05) / self._zoom
        if any(lane.is_pressed for lane in self._lanes):
            span = self.tracks.scale.span
        scale = Scale(
            self.tracks.width(),
            span,
            timing.prewarm_offset(effect),
            not timing.plays_forever(effect),
        )
        for lane in self._lanes:
            lane.set_scale(scale)

    def _offer_flags(self, point: QPoint) -> None:
        if not self.ruler.is_pressed:
            menu = temporary_menu(self)
            self.markers.offer_to_add(menu, point.x())
            self.cues.offer_to_add(menu, point.x())
            menu.popup(self.ruler.mapToGlobal(point))

    def _zoom_by(self, factor: float) -> None:
        self._zoom = min(max(self._zoom * factor, 0.05), 100)
        self._rescale()

    def _reset_zoom(self) -> None:
        self._zoom = 1.0

    def _reveal_selection(self) -> None:
        if not self.tracks.underMouse():  # or a click with Shift would scroll away from its row
            self._scroll.ensureVisible(0, self._listing.current_row * ROW + ROW // 2, 0, ROW // 2)

    def _back(self) -> None:
        self._playback.step(-1)

    def _forward(self) -> None:
        self._playback.step(1)

    def _go_to(self, time: float) -> None:
        self._playback.pause()
        self._playback.seek(time)

    def _loop(self, is_on: bool) -> None:
        if is_on != bool(self._playback.loop_range):
            self._playback.set_loop_range((0, self._document.effect.duration) if is_on else None)

    def _playhead_time(self) -> float:
        scale = self.tracks.scale
        x = scale.playhead(self._document.effect, self._playback.time)
        return round(scale.time(x) - scale.prewarm_offset, 6)

    def _mark_start(self) -> None:
        start, (_, end) = self._playhead_time(), self._playback.loop_range or (0, 0)
        self._playback.set_loop_range((start, end if end > start else self.tracks.scale.span))

    def _mark_end(self) -> None:
        end, (start, _) = self._playhead_time(), self._playback.loop_range or (0, 0)
        self._playback.set_loop_range((start if start < end else 0, end))

    def _show_state(self) -> None:
        playback = self._playback
        if playback.staged is not self._staged:
            self._rescale()
        self.play_action.setText("Pause" if playback.is_playing else "Play")
        self.play_action.setIcon(glyph("pause" if playback.is_playing else "play", theme.TEXT))
        self.loop_action.setChecked(playback.loop_range is not None)
        self._speeds.mark(playback.speed)
        self.speed_button.setText(f"{playback.speed:g}×")
        self._follow_time()

    def _follow_time(self) -> None:
        if not self._playback.is_playing:
            self._show_time()
        elif not self._time_timer.isActive():
            self._time_timer.start()

    def _show_time(self) -> None:
        playback = self._playback
        if not (self.time_field.hasFocus() and playback.is_playing):
            self.time_field.set_value(playback.time)
            self.time_field.show_text(f"{playback.time:.3f}")
        self.frame_label.setText(f"frame {int(playback.time * STEPS_PER_SECOND + 1e-3)}")


def _label() -> QLabel:
    label = QLabel(textFormat=Qt.TextFormat.PlainText)
    label.setStyleSheet(f"QLabel {{ color: {theme.MUTED}; padding: 0 4px; }}")
    return label
