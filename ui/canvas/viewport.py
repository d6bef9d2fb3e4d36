"""Shows the playing effect at the display's rate, and pans and zooms."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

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

from ...editor.edits import new_effect
from ...editor.preview.extent import bounds_to_fit
from ...editor.preview.simulation import SimulatedFrame
from ...editor.preview.view import View
from ...editor.worker import Worker
from ...engine.render.base import Camera
from ..widgets.dragging import KeyedDraggable
from ..workspace import Workspace
from .backdrop import Backdrop, draw_grid
from .frames import FrameOptions, FrameRenderer, RenderedFrame
from .heat import draw_legend
from .points import plain_point, qt_point

LONGEST_FRAME = 0.1
"""The most time that one frame plays. If frames take longer, the effect slows down."""
_PANNING = Qt.MouseButton.MiddleButton | Qt.MouseButton.RightButton
_Box = tuple[complex, complex]
_SpotsAt = Callable[[float], list[complex]]


class Viewport(KeyedDraggable):
    """Shows the playback's frames.

    Each tick of the clock advances the playback. The frame that it simulates is drawn on a worker,
    and that picture is painted. The next tick waits for it, so a heavy effect builds no backlog.
    """

    frame_received = Signal(object, float)
    """A `SimulatedFrame` is ready to be painted, and took this many seconds to draw."""
    drawn = Signal()
    """A new frame has been painted."""
    view_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(160, 120)
        self.document, self.playback = workspace.document, workspace.playback
        self.view = View(complex(self.width(), self.height()))
        self.options = FrameOptions(Backdrop())
        self.shows_grid = False
        self.hides_particles = False
        self._frames = FrameRenderer()
        self._drawing, self._fitting = Worker("drawing", self), Worker("fitting", self)
        self._frame: RenderedFrame | None = None
        self._is_unpainted = self._is_on_screen = self._missed_tick = False
        self._fitted: _Box | None = None
        """The box that the view was fitted to. A resize fits it again, until a pan or a zoom."""
        self._pointer = 0j
        self._clock = QElapsedTimer()
        self._ticks = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._ticks.timeout.connect(self._tick)
        self.playback.frame_changed.connect(self.redraw)
        self.playback.controls_changed.connect(self._start_or_stop_clock)
        self.document.opened.connect(self._open)
        self.fit()

    @property
    def is_drawing(self) -> bool:
        """Whether the latest frame is behind what there is to show."""
        return self.playback.is_busy or self._fitting.is_busy or self._drawing.is_busy

    @property
    def is_fitted(self) -> bool:
        return self._fitted is not None

    @property
    def game_zoom(self) -> float:
        """The zoom as the user sees it. For the baked look, 1 shows the sprite at its own size."""
        return self.view.zoom * (self.options.baked_pixel or 1)

    @property
    def renderer_name(self) -> str:
        return self._frames.renderer.name

    def shut_down(self) -> None:
        self._is_on_screen = False
        self._start_or_stop_clock()
        for worker in self.findChildren(Worker):
            worker.close()
        self._frames.renderer.close()

    def finish_drawing(self) -> None:
        """Blocks until the frame is up to date. This is for screenshots and tests."""
        self._missed_tick = False
        sources = [self.playback, *self.findChildren(Worker)]
        while busy := next((source for source in sources if source.is_busy), None):
            busy.wait()

    def redraw(self) -> None:
        """Has the playback's frame drawn, unless a fit is about to change the view anyway."""
        if self._is_on_screen and self.hides_particles:
            self._drawing.cancel()
            self._receive(self.playback.frame, None)
        elif self._is_on_screen and not self._fitting.is_busy:
            scene = self.playback.batches(), self.view, self.devicePixelRatioF(), self.options
            receive = partial(self._receive, self.playback.frame)
            self._drawing.replace(partial(self._frames.draw, *scene), receive)

    def set_options(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self._show(self.view)

    def show_sprite(self, baked_pixel: float | None, hides_particles: bool) -> None:
        """Sets the size of a baked pixel, and whether baked frames replace the particles.

        If that size changes, the zoom follows, so that the pixels keep their size on screen.
        """
        old, was_hiding = self.options.baked_pixel, self.hides_particles
        self.hides_particles = hides_particles
        if old and baked_pixel and old != baked_pixel:
            anchor = self.view.to_screen(self.playback.stage.anchor)
            self.view = self.view.zoomed(self.view.zoom * old / baked_pixel, anchor)
        if (baked_pixel, hides_particles) != (old, was_hiding):
            self.set_options(baked_pixel=baked_pixel)
        self.update()

    def fit(self, spots_at: _SpotsAt | None = None) -> None:
        """Fits the view to the effect, and to the points that `spots_at` gives for a zoom."""
        measure = partial(bounds_to_fit, self.document.effect)
        self._fitting.cancel()
        self._fitting.submit(measure, partial(self._fit_to, spots_at))

    def _fit_to(self, spots_at: _SpotsAt | None, bounds: _Box) -> None:
        stage = self.playback.stage
        box = bounds[0] + stage.anchor - stage.half_path, bounds[1] + stage.anchor + stage.half_path
        self.fit_box(self.view.box_with(*box, spots_at) if spots_at else box)

    def fit_box(self, box: _Box) -> None:
        self._fitting.cancel()
        self._fitted = box
        self._show(self._fitted_view(box))

    def _fitted_view(self, box: _Box) -> View:
        """The view that fits a box, at a zoom that is round in the game's pixels."""
        pixel = self.options.baked_pixel or 1
        view = self.view.fitted(box[0] / pixel, box[1] / pixel)
        return replace(view, center=view.center * pixel, zoom=view.zoom / pixel)

    def _open(self) -> None:
        self._drawing.cancel()
        self._frame = None  # or the last effect would show at this one's zoom
        self.update()
        if self.document.effect == new_effect():  # fitting it would leave no room to build in
            self.set_view(0j, 1)
        else:
            self.fit()
        self.setFocus()  # or the next Space would be typed into one of the new effect's fields

    def set_view(self, center: complex, zoom: float) -> None:
        self._fitting.cancel()
        self._fitted = None
        self._show(replace(self.view, center=center).zoomed(zoom))

    def zoom_by(self, factor: float, about: complex | None = None) -> None:
        zoom, density = self.view.zoom * factor, self._pixel_density()
        if density and factor > 1 and zoom * density > 1:
            zoom = math.ceil(zoom * density - 1e-6) / density
        view = self.view.zoomed(self._pixel_perfect(zoom), about)
        self.set_view(view.center, view.zoom)

    def _pixel_perfect(self, zoom: float) -> float:
        """The zoom, rounded down so that each visible game pixel covers whole screen pixels."""
        density = self._pixel_density()
        if density and zoom * density > 1:
            return math.floor(zoom * density + 1e-6) / density
        return zoom

    def _pixel_density(self) -> float | None:
        """Screen pixels per game pixel at a zoom of 1. None unless pixel art is shown."""
        pixel = self.options.baked_pixel or (1 if self.options.pixel_art else None)
        return pixel and pixel * self.devicePixelRatioF()

    def _show(self, view: View) -> None:
        self.view = view.zoomed(self._pixel_perfect(view.zoom))
        self.view_changed.emit()
        self.update()
        self.redraw()

    def _start_or_stop_clock(self) -> None:
        if not (self.playback.is_playing and self._is_on_screen):
            self._ticks.stop()
            self._missed_tick = False
        elif not self._ticks.isActive():
            self._clock.start()
            self._ticks.start(int(1000 / max(self.screen().refreshRate(), 30)))

    def _tick(self) -> None:
        """Advances the playback now or, if a frame is being drawn, as soon as that arrives."""
        self._missed_tick = True
        if not self.is_drawing:
            self._advance()

    def _advance(self) -> None:
        seconds, self._missed_tick = self._clock.nsecsElapsed() / 1e9, False
        self._clock.start()
        self.playback.advance(min(seconds, LONGEST_FRAME))

    def _receive(self, simulated: SimulatedFrame, frame: RenderedFrame | None) -> None:
        self._frame, self._is_unpainted = frame, True
        self.frame_received.emit(simulated, frame.seconds if frame else 0)
        self.update()
        if self._missed_tick and not self.playback.is_busy:
            self._advance()

    def paintEvent(self, event: QPaintEvent) -> None:
        frame, view = self._frame, self.view
        with QPainter(self) as painter:
            if not (frame and frame.view == view):  # an older picture may not cover the view
                corner = view.to_world(0j)
                camera = self.options.behind_camera(Camera(corner.real, corner.imag, view.zoom))
                self.options.behind.paint(painter, QRectF(self.rect()), camera, 1)
            if frame:
                corners = frame.corner, frame.corner + frame.extent
                area = QRectF(*(qt_point(view.to_screen(corner)) for corner in corners))
                painter.drawImage(area, frame.image)
            self.paint_sprite(painter)
            if self.shows_grid:
                draw_grid(painter, view, self.options.behind.is_light)
            if frame and frame.pixels.ndim == 2:  # overdraw counts, not colors
                draw_legend(painter, frame.pixels)
            self.paint_over(painter)
        if self._is_unpainted:
            self._is_unpainted = False
            self.drawn.emit()

    def paint_sprite(self, painter: QPainter) -> None:
        """For subclasses: paints what goes under the grid."""

    def paint_over(self, painter: QPainter) -> None:
        """For subclasses: paints what goes over everything."""

    def showEvent(self, event: QShowEvent) -> None:
        self._is_on_screen = True
        self._start_or_stop_clock()
        self.redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self._is_on_screen = False  # a minimized window still counts as visible
        self._start_or_stop_clock()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.view = replace(self.view, size=complex(self.width(), self.height()))
        self._show(self._fitted_view(self._fitted) if self._fitted else self.view)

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
