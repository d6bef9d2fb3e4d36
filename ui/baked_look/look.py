"""Has the canvas show the effect's baked frames in place of its particles."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from ...editor.baked_look.live_bake import LiveBake, baked_layer_at
from ...editor.baking.frame import without_conflicts
from ...editor.baking.framing import Framing, fixed_framing
from ...editor.handles import Handle, Overlay
from ...editor.handles.cell import PIVOT, CellHandle, with_cell
from ...editor.worker import Checkpoint
from ...engine.render.base import Camera
from .. import theme
from ..canvas.points import qt_point
from ..widgets.painting import RIGHT
from .sprites import BakedSprite

if TYPE_CHECKING:
    from ..canvas.canvas import Canvas

ONION_COLORS = {-1: "#ff4f4f", 1: "#4fa0ff"}
"""For the frame before, and the frame after."""
_INSET_MARGIN = 8
_INSET_SURROUNDINGS = 12
"""The game's pixels that the inset shows round the cell."""


class BakedLook(QObject):
    """Paints the baked frame for the current time on the canvas, with onion skin and inset."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self._document, self._playback = canvas, canvas.document, canvas.playback
        self.live = LiveBake(canvas.playback, self)
        self.shows_onion_skin = False
        self._is_on = False
        self._pressed_framing: Framing | None = None
        self._fitted: object = None
        """The settings of the cell that the view was last fitted to."""
        self.live.changed.connect(self._refresh)
        self._document.opened.connect(self._open)
        self._document.changed.connect(self._follow)
        self._playback.controls_changed.connect(self._follow)

    def switch(self, is_on: bool) -> None:
        self._is_on = is_on
        self._canvas.baked = self if is_on else None
        self._start_over()
        self._follow()

    @property
    def frame(self) -> int | None:
        return self.live.frame_at(self._playback.time)

    @property
    def origin(self) -> complex:
        """Where the sprite's pivot is: the stage's anchor, rounded to a whole baked pixel."""
        anchor, framing = self._playback.stage.anchor, self.live.framing
        if framing is None:
            return anchor
        x, y = (round(place * framing.zoom) for place in (anchor.real, anchor.imag))
        return complex(x, y) / framing.zoom

    @property
    def box(self) -> tuple[complex, complex] | None:
        """The world's box round the cell and its pivot, which may lie outside the cell."""
        if framing := self.live.framing:
            (width, height), (x, y) = framing.size, framing.pivot
            low = complex(min(-x, 0), min(-y, 0))
            high = complex(max(width - x, 0), max(height - y, 0))
            return self.origin + low / framing.zoom, self.origin + high / framing.zoom
        return None

    def with_handles(self, overlay: Overlay) -> Overlay:
        framing = self.live.framing
        return with_cell(overlay, framing, self.origin) if framing else overlay

    def caption(self, handle: Handle) -> str | None:
        framing = self.live.framing
        if framing and isinstance(handle, CellHandle):
            (width, height), (x, y) = framing.size, framing.pivot
            return f"{width}×{height} · pivot {round(x, 2):g}, {round(y, 2):g}"
        return None

    def layer_finder(self, point: complex) -> Callable[[Checkpoint], str | None] | None:
        """A job that finds the layer at a point of the baked frame. None while baking."""
        live, frame = self.live, self.frame
        if live.is_busy or not (live.baked and live.effect):
            return None
        if frame is None:
            return lambda _: None
        # The search reaches a few pixels, which must take in the whole of a magnified one.
        zoom = min(self._canvas.view.zoom, 3 * live.baked.zoom)
        return partial(baked_layer_at, live.effect, frame, point - self.origin, zoom)

    def note_press(self) -> None:
        self._pressed_framing = self.live.framing

    def shift_for(self, handle: Handle) -> complex | None:
        """In a drag of the pivot, how far the effect must move for its cell to stay put."""
        framing, before = self.live.framing, self._pressed_framing
        if handle.path == PIVOT and framing and before:
            return (complex(*framing.pivot) - complex(*before.pivot)) / framing.zoom
        return None

    def paint(self, painter: QPainter) -> None:
        view, sprite = self._canvas.view, self._sprite()
        pivot = qt_point(view.to_screen(self.origin))
        for each in (*self._onion_skin(), *filter(None, [sprite])):
            each.paint(painter, pivot, view.zoom / each.framing.zoom)

    def inset_area(self) -> QRectF | None:
        """Where the 1:1 inset goes. None unless the sprite is magnified and both fit."""
        framing, view = self.live.framing, self._canvas.view
        if framing is None or view.zoom / framing.zoom < 1.5 * self._actual_scale():
            return None
        size = (
            QSizeF(*(side + 2 * _INSET_SURROUNDINGS for side in framing.size))
            * self._actual_scale()
        )
        corner = QPointF(round(view.size.real - size.width()) - _INSET_MARGIN, _INSET_MARGIN)
        has_room = size.width() < view.size.real / 3 and size.height() < view.size.imag / 2
        return QRectF(corner, size) if has_room else None

    def paint_inset(self, painter: QPainter) -> None:
        area, framing, scale = self.inset_area(), self.live.framing, self._actual_scale()
        if not (area and framing):
            return
        pivot = complex(*framing.pivot) + _INSET_SURROUNDINGS * (1 + 1j)
        corner = self.origin * framing.zoom - pivot
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setClipRect(area)
        painter.translate(area.topLeft())
        inside, camera = QRectF(QPointF(), area.size()), Camera(corner.real, corner.imag, scale)
        self._canvas.options.backdrop.paint(painter, inside, camera, 1)
        if sprite := self._sprite():
            sprite.paint(painter, qt_point(pivot * scale), scale)
        painter.restore()
        painter.setPen(QColor(theme.FAINT))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(area.adjusted(-0.5, -0.5, 0.5, 0.5))
        painter.setPen(QColor(theme.MUTED))
        painter.drawText(area.adjusted(0, area.height() + 2, 0, 20), RIGHT, "1:1")

    def _actual_scale(self) -> float:
        """The scale nearest 100% at which a baked pixel covers whole screen pixels."""
        ratio = self._canvas.devicePixelRatioF()
        return max(round(ratio), 1) / ratio

    def _sprite(self) -> BakedSprite | None:
        live, frame = self.live, self.frame
        if live.draft:
            return BakedSprite(
                *live.draft, without_conflicts(live.settings)[0].alpha == "premultiplied"
            )
        return BakedSprite.of(live.baked, frame) if live.baked and frame is not None else None

    def _onion_skin(self) -> list[BakedSprite]:
        baked, frame = self.live.baked, self.frame
        if not (self.shows_onion_skin and baked) or frame is None or self.live.draft:
            return []
        count = len(baked.frames)
        return [
            BakedSprite.of(baked, (frame + step) % count).silhouette(color)
            for step, color in ONION_COLORS.items()
            if baked.settings.loop or 0 <= frame + step < count
        ]

    def _open(self) -> None:
        if self._is_on:
            self._start_over()

    def _start_over(self) -> None:
        self.live.clear()
        self._fitted = None
        self._refresh()
        self._canvas.fit()

    def _follow(self) -> None:
        if self._is_on:
            effect, saved = self._document.effect, self._playback.compared
            self.live.follow(saved.changed(bake=saved.bake or effect.bake) if saved else effect)

    def _refresh(self) -> None:
        """Passes the bake's pixel size and frame rate on, and fits the view to a new cell."""
        canvas, live = self._canvas, self.live
        framing, settings = live.framing if self._is_on else None, live.settings
        self._playback.frame_grid = (live.time_of(0), settings.fps) if self._is_on else None
        canvas.show_sprite(framing and 1 / framing.zoom, bool(live.baked or live.draft))
        # An automatic cell changes with most edits, and the view must not jump each time.
        cell = fixed_framing(settings) or (settings.size, settings.zoom, settings.pixel_art)
        is_known = framing and (fixed_framing(settings) or not live.is_busy)
        if is_known and cell != self._fitted and not self._playback.compared:
            is_first, self._fitted = self._fitted is None, cell
            if canvas.is_pressed:
                canvas.set_view(canvas.view.center, canvas.view.zoom)  # which ends the fit
            elif is_first or canvas.is_fitted or not self._is_in_view():
                canvas.fit()

    def _is_in_view(self) -> bool:
        view = self._canvas.view
        return all(view.including(corner) == view for corner in self.box or ())
