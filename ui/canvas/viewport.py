"""Shows the playing effect at the display's rate, and pans and zooms."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from PySide6.QtCore import QElapsedTimer, QEvent, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QHideEvent,
    QInputDevice,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)

from ...editor.preview.extent import effect_bounds
from ...editor.preview.view import View
from ...engine import Batch, Ribbons
from ...engine.control.world import LONGEST_UPDATE
from ...engine.render.base import Camera
from ..widgets.dragging import KeyedDraggable
from ..workspace import Workspace
from .backdrop import Backdrop, draw_grid
from .easel import Easel
from .frames import Style
from .heat import draw_legend
from .points import plain_point, qt_point

_SIMULATE_SECONDS = 0.02
"""The most work for one frame. Past it the effect slows down, instead of the controls."""
_PANNING = Qt.MouseButton.MiddleButton | Qt.MouseButton.RightButton


class Viewport(KeyedDraggable):
    drawn = Signal()
    """A new picture has been painted."""
    view_changed = Signal()
    _woken = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(160, 120)
        self.document, self.playback = workspace.document, workspace.playback
        self.view = View(complex(self.width(), self.height()))
        self.picture_style = Style(Backdrop())
        self.shows_grid = False
        self.easel = Easel(self)
        self._batches: list[Batch | Ribbons] | None = None
        self._is_unpainted = self._is_due = False
        self._is_stale = self._wants_fit = True
        self._is_open = True
        self._is_on_screen = False
        self._fitted: tuple[complex, complex] | None = None
        """What a resize keeps in view, until the user pans or zooms."""
        self._pointer = 0j
        self._clock = QElapsedTimer()
        self._ticks = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._ticks.timeout.connect(self._tick)
        # Begun between events, since one event may change the picture several times.
        self._woken.connect(self._draw_next, Qt.ConnectionType.QueuedConnection)
        self.easel.freed.connect(self._woken)
        self.easel.changed.connect(self._take_picture)
        self.playback.advanced.connect(self._take_new_moment)
        self.playback.state_changed.connect(self._run_clock)
        self.document.opened.connect(self.easel.clear)
        self.document.opened.connect(self.fit)
        self.document.opened.connect(self._take_focus)
        self.easel.warm_up(self.playback.batches())

    @property
    def is_drawing(self) -> bool:
        """Whether the picture on screen is behind what there is to show."""
        return self._is_stale or self.easel.is_busy

    def shut_down(self) -> None:
        if self._is_open:
            self._is_open = False
            self._run_clock()
            self.easel.close()

    def finish_drawing(self) -> None:
        """For a screenshot: the picture catches up at once, however long that takes."""
        self.playback.finish_seeking()
        while self.is_drawing and self._is_open:
            self._begin_frame()
            self.easel.finish_slice()

    def redraw(self, is_outdated: bool = True) -> None:
        self.easel.make_way(is_outdated)
        self._is_stale = True
        self._woken.emit()

    def _take_focus(self) -> None:
        """Or the next Space would be typed into a field of the effect that has just opened."""
        self.setFocus()

    def _take_new_moment(self) -> None:
        self._batches = None
        self.redraw()

    def restyle(self, **changes: Any) -> None:
        self.picture_style = replace(self.picture_style, **changes)
        self.easel.make_way()
        self._show(self.view)

    def use_renderer(self, kind: Literal["auto", "software"]) -> None:
        self.easel.use(kind)
        self.redraw()

    def fit(self, spots_at: Callable[[float], list[complex]] | None = None) -> None:
        """Frames the effect, and with it any points whose places depend on the zoom."""
        self._wants_fit = not self.isVisible()
        if self.isVisible():
            anchor, stage = self.playback.stage.anchor, self.playback.stage
            reach = stage.reach * {"circle": 1 + 1j, "line": 1}.get(stage.motion, 0)
            low, high = effect_bounds(self.document.effect)
            self._fitted = box = low + anchor - reach, high + anchor + reach
            if spots_at:
                self._fitted = self.view.box_with(*box, spots_at)
            self._show(self.view.fitted(*self._fitted))

    def set_view(self, center: complex, zoom: float) -> None:
        self._fitted, self._wants_fit = None, False
        self._show(replace(self.view, center=center).zoomed(zoom))

    def zoom_by(self, factor: float, about: complex | None = None) -> None:
        zoom, ratio = self.view.zoom * factor, self.devicePixelRatioF()
        if self.picture_style.pixel_art and factor > 1 and zoom * ratio > 1:
            zoom = math.ceil(zoom * ratio - 1e-6) / ratio
        view = self.view.zoomed(self._whole(zoom), about)
        self.set_view(view.center, view.zoom)

    def _whole(self, zoom: float) -> float:
        """In the pixel-art view, each pixel must cover a whole number of the screen's."""
        ratio = self.devicePixelRatioF()
        if self.picture_style.pixel_art and zoom * ratio > 1:
            return math.floor(zoom * ratio + 1e-6) / ratio
        return zoom

    def _show(self, view: View) -> None:
        self.view = view.zoomed(self._whole(view.zoom))
        self.view_changed.emit()
        self.update()
        self.redraw(is_outdated=False)

    def _run_clock(self) -> None:
        if not (self.playback.is_playing and self._is_on_screen and self._is_open):
            self._ticks.stop()
            self._is_due = False
        elif not self._ticks.isActive():
            self._clock.start()
            self._ticks.start(int(1000 / max(self.screen().refreshRate(), 30)))

    def _tick(self) -> None:
        self._is_due = self.easel.shown > 0  # the first picture comes before any step
        self._draw_next()

    def _draw_next(self) -> None:
        if self.easel.is_busy or not self._is_on_screen:
            return
        self._begin_frame()  # an edit need not wait for the next step
        if self._is_due:
            seconds, self._is_due = self._clock.nsecsElapsed() / 1e9, False
            self._clock.start()
            self.playback.advance(min(seconds, LONGEST_UPDATE), _SIMULATE_SECONDS)
        self._begin_frame()

    def _begin_frame(self) -> None:
        if self._is_stale and self._is_open and not self.easel.is_busy:
            self._is_stale = False
            if self._batches is None:
                self._batches = self.playback.batches()
            self.easel.begin(self._batches, self.view, self.devicePixelRatioF(), self.picture_style)

    def _take_picture(self) -> None:
        if (frame := self.easel.frame) and frame.is_whole:
            self.playback.record_frame(frame.seconds)
        self._is_unpainted = True
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.easel.shown:  # so that the window does not open on an empty canvas
            self.easel.finish_slice()
        frame, view = self.easel.frame, self.view
        with QPainter(self) as painter:
            if not (frame and frame.view == view):  # an older picture may not cover the view
                corner = view.to_world(0j)
                camera = Camera(corner.real, corner.imag, view.zoom)
                self.picture_style.behind.paint(painter, QRectF(self.rect()), camera, 1)
            if frame:
                corners = frame.corner, frame.corner + frame.extent
                area = QRectF(*(qt_point(view.to_screen(corner)) for corner in corners))
                painter.drawImage(area, frame.image)
            if self.shows_grid:
                draw_grid(painter, view, self.picture_style.behind.is_light)
            if frame and frame.pixels.ndim == 2:
                draw_legend(painter, frame.pixels)
            self.paint_over(painter)
        if self._is_unpainted:
            self._is_unpainted = False
            self.drawn.emit()

    def paint_over(self, painter: QPainter) -> None:
        pass

    def showEvent(self, event: QShowEvent) -> None:
        self._is_on_screen = True
        if self._wants_fit:
            self.fit()
        self._run_clock()
        self._woken.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._is_on_screen = False  # a minimized window still counts as visible
        self._run_clock()

    def resizeEvent(self, event: QResizeEvent) -> None:
        view = replace(self.view, size=complex(self.width(), self.height()))
        self._show(view.fitted(*self._fitted) if self._fitted else view)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pointer = plain_point(event.position())
        super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before, self._pointer = self._pointer, plain_point(event.position())
        if event.buttons() & _PANNING and not self.is_pressed:
            self.pan(self._pointer - before)
        super().mouseMoveEvent(event)

    def pan(self, by: complex) -> None:
        self.set_view(self.view.center - by / self.view.zoom, self.view.zoom)

    def wheelEvent(self, event: QWheelEvent) -> None:
        is_touchpad = event.deviceType() == QInputDevice.DeviceType.TouchPad
        if self.is_pressed:
            return
        if is_touchpad and not event.pixelDelta().isNull() and not event.modifiers():
            self.pan(plain_point(event.pixelDelta().toPointF()))
        elif turn := event.angleDelta().y():
            self.zoom_by(1.2 ** (turn / 120), plain_point(event.position()))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._show(self.view)
        is_gesture = isinstance(event, QNativeGestureEvent)
        if is_gesture and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), plain_point(event.position()))
            return True
        return super().event(event)
