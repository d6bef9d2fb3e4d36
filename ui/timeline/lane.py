"""What the ruler and the tracks share: a time scale, a playhead, scrubbing, and grips to drag."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent

from ...editor.handles.grips import Grip
from ...editor.values.snapping import snapped
from ...engine.arrays import STEP
from .. import theme
from ..widgets.dragging import KeyedDraggable, Modifiers
from ..widgets.painting import painting
from ..workspace import Workspace
from .scale import Scale

GRAB = 5
"""How near a press must be to take a grip, in pixels."""


class Lane(KeyedDraggable):
    """The base of the timeline's horizontal bands: the ruler, the flags and the tracks."""

    zoomed = Signal(float)
    hint_changed = Signal(str)
    """A hint for the toolbar: what is under the pointer, or the dragged grip's new value."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.workspace = workspace
        self.document, self.playback = workspace.document, workspace.playback
        self.scale = Scale(600, 1)
        self._held: Grip | None = None
        self._is_scrubbing = False
        self._before = self.document.effect, 0.0, False
        self._playheads = 0, 0
        self._cached: tuple[object, QPixmap] = None, QPixmap()
        self.playback.time_changed.connect(self._move_playhead)
        self.playback.controls_changed.connect(self.update)
        self.ended.connect(self._end_drag)
        self.canceled.connect(self._cancel_drag)

    def set_scale(self, scale: Scale) -> None:
        self.scale = scale
        self._move_playhead()
        self.update()

    def grip_at(self, point: QPointF) -> Grip | None:
        raise NotImplementedError

    def grip_to_drag(self, point: QPointF) -> Grip | None:
        return self.grip_at(point)

    def hint_at(self, point: QPointF) -> str:
        return ""

    def time_at(self, point: QPointF, modifiers: Modifiers) -> float:
        step = self.scale.step(snap=True) if modifiers & Modifiers.ShiftModifier else STEP
        time = min(self.scale.time(point.x()), self.scale.span) - self.scale.prewarm_offset
        return max(snapped(time, step), 0)

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        keys: dict[str, Callable[[], object]] = {"Home": self.playback.restart}
        for key, frames in {"Left": -1, "Right": 1, "Shift+Left": -10, "Shift+Right": 10}.items():
            keys[key] = partial(self.playback.step, frames)
        return keys

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        self._before = self.document.effect, self.playback.time, self.playback.is_playing
        self._held = self.grip_to_drag(point)
        if self._held:
            self.document.begin_gesture(f"Drag {self._held.label.lower()}")
        else:
            self._is_scrubbing = True
            self.playback.pause()
            self.playback.seek(self.time_at(point, modifiers))
        return True

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        if self._is_scrubbing:
            self.playback.seek(self.time_at(point, modifiers))
        elif (grip := self._held) and self.document.in_gesture:
            by = (point.x() - self.origin.x()) / self.scale.pixels_per_second
            step = self.scale.step(bool(modifiers & Modifiers.ShiftModifier))
            self.workspace.edit("", lambda _: grip.dragged(self._before[0], by, step))
            self.hint_changed.emit(self._describe(grip))

    def _cancel_drag(self) -> None:
        _, time, was_playing = self._before
        if self._held:
            self.document.cancel_gesture()
        elif self._is_scrubbing:
            self.playback.seek(time)
            if was_playing:
                self.playback.play()
        self._end_drag()

    def _end_drag(self) -> None:
        if self._held:
            self.document.end_gesture()
        self._held, self._is_scrubbing = None, False
        self.hint_changed.emit("")

    def _describe(self, grip: Grip) -> str:
        value = self.document.get(grip.path)
        return f"{grip.label}: " + ("to the end" if value is None else f"{value:g} s")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if not self.is_pressed:
            grip, shapes = self.grip_at(event.position()), Qt.CursorShape
            self.hint_changed.emit(self._describe(grip) if grip else self.hint_at(event.position()))
            shape = (
                shapes.OpenHandCursor if grip and grip.end > grip.start else shapes.SizeHorCursor
            )
            self.setCursor(shape if grip else shapes.ArrowCursor)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if grip := self.grip_at(event.position()):
            self.workspace.reveal_requested.emit(grip.path)
        else:
            self.mousePressEvent(event)

    def leaveEvent(self, event: object) -> None:
        self.hint_changed.emit("")

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Modifiers.ControlModifier and not self.is_pressed:
            self.zoomed.emit(1.25 ** (event.angleDelta().y() / 120))
        else:
            event.ignore()

    def _move_playhead(self) -> None:
        """Repaints only around the playhead's old and new places, as this runs every frame."""
        moment = self.playback.staged, self.playback.time
        places = round(self.scale.playhead(*moment)), round(self.scale.phase(*moment))
        if places != self._playheads:
            for place in (*self._playheads, *places):
                self.update(QRect(place - 6, 0, 13, self.height()))
            self._playheads = places

    def paintEvent(self, event: QPaintEvent) -> None:
        area, ratio = self.visibleRegion().boundingRect() | event.rect(), self.devicePixelRatioF()
        playback = self.playback
        shown = playback.staged, playback.solo, playback.loop_range, self.workspace.listing.folded
        key = *shown, self.scale, area, ratio, self.font()
        if self._cached[0] != key:  # so that the playhead's every move does not draw it all again
            picture = QPixmap(math.ceil(area.width() * ratio), math.ceil(area.height() * ratio))
            picture.setDevicePixelRatio(ratio)
            with painting(picture) as painter:
                painter.setFont(self.font())
                painter.translate(-area.topLeft())
                self.draw_static(painter, area.adjusted(0, 0, 1, 1))
            self._cached = key, picture
        with QPainter(self) as painter:
            painter.drawPixmap(area.topLeft(), self._cached[1])
            self.draw_over(painter)

    def draw_static(self, painter: QPainter, area: QRect) -> None:
        """Draws all that neither the playhead nor the selection changes. The result is cached."""
        raise NotImplementedError

    def draw_over(self, painter: QPainter) -> None:
        """Draws what changes often, over the cached picture."""
        playhead, phase = self._playheads
        painter.fillRect(phase, 0, 1, self.height(), QColor(theme.TEXT))
        painter.fillRect(playhead - 1, 0, 2, self.height(), QColor(theme.ACCENT))

    def loop_area(self, top: float, height: float) -> QRectF | None:
        """The rectangle of the loop range, if one is set."""
        if times := self.playback.loop_range:
            start, end = (time + self.scale.prewarm_offset for time in times)
            return self.scale.between(start, end, top, height)
        return None
