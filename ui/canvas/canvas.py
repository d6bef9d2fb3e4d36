"""The picture with its handles.

A drag on a handle edits, and one elsewhere moves the emitter. A click selects the layer under it.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from ...editor.handles import Handle, Overlay, add_target, layer_overlay
from ...editor.handles.base import REACH, DragSteps
from ...editor.handles.selection import moved_together
from ...editor.preview.picking import layer_at
from ...editor.preview.stage import Stage
from ...editor.preview.view import View
from ...editor.worker import Worker
from ...engine import Effect
from ...engine.errors import FieldPath
from ..widgets.dragging import Modifiers
from ..workspace import Workspace
from .marks import draw_flashes, draw_level
from .overlay import draw_caption, draw_overlay
from .points import plain_point
from .viewport import Viewport

if TYPE_CHECKING:
    from ..baked_look.look import BakedLook


class _AtPress(NamedTuple):
    """The state when the button went down. A drag is applied to this, and Escape returns to it."""

    effect: Effect
    stage: Stage
    view: View


class Canvas(Viewport):
    """Adds the handles, the stage's floor and walls, and the mouse's editing to the viewport."""

    escaped = Signal()
    baked: BakedLook | None = None
    """The baked look, while it is on."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.setMouseTracking(True)
        self.shows_handles = False
        self.fires_copies = False
        self._workspace = workspace
        self._overlay: tuple[object, Overlay] = None, Overlay(1)
        self._hover: complex | None = None
        self._held: Handle | None = None
        self._held_edge: str | None = None
        self._is_panning = False
        self._picking = Worker("picking", self)
        self._pick: Callable[[], None] | None = None
        """What the press does if it turns out to be a click."""
        self._note_target()
        self._had_path = self.playback.stage.has_path
        self._before = _AtPress(self.document.effect, self.playback.stage, self.view)
        self.document.changed.connect(self.update)
        self.document.opened.connect(self._note_target)  # opening fits the view anyway
        self.document.changed.connect(self._show_new_target)
        self.document.selection_changed.connect(self.update)
        self.playback.controls_changed.connect(self.update)
        self.playback.controls_changed.connect(self._show_new_path)
        workspace.reveal_requested.connect(self._bring_into_view)
        self.ended.connect(self._end_drag)
        self.canceled.connect(self._cancel_drag)

    @property
    def overlay(self) -> Overlay:
        return self._overlay_at(self.view.zoom)

    def fit(self, spots_at: Callable[[float], list[complex]] | None = None) -> None:
        """Fits the view to the effect or, with the baked look on, to the cell and its pivot."""
        if box := self.baked and self.baked.box:
            self.fit_box(box)
        else:
            super().fit(spots_at)

    def fit_with_handles(self) -> None:
        self.fit(lambda zoom: [handle.spot for handle in self._overlay_at(zoom).handles])

    def _overlay_at(self, zoom: float) -> Overlay:
        """The current layer's handles and guides at that zoom. The last result is cached.

        While playing, they do not follow a path or a tween, so that they can be grabbed.
        """
        document, playback, stage = self.document, self.playback, self.playback.stage
        is_in_a_mode = self.fires_copies or stage.motion == "mouse" or playback.compared
        if is_in_a_mode or not self.shows_handles:
            return Overlay(zoom)
        effect, origin, time = document.effect, stage.anchor, None
        if not playback.is_playing:
            origin += stage.offset(playback.time)
            time = playback.time + effect.prewarm
            time = time % effect.duration if effect.loop else time
        baked, framing = self.baked, self.baked and self.baked.live.framing
        origin = baked.origin if baked else origin
        key = effect, document.selected, zoom, origin, time, stage.anchor, framing
        if self._overlay[0] != key:
            overlay = Overlay(zoom)
            if document.layer:
                overlay = layer_overlay(effect, document.selected, zoom, origin, time)
            add_target(overlay, effect, stage.anchor)
            overlay = baked.with_handles(overlay) if baked else overlay
            self._overlay = key, overlay
        return self._overlay[1]

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        keys: dict[str, Callable[[], object]] = {"Esc": self.escaped.emit}
        if (handle := self._hovered()) and handle.removal:
            keys |= dict.fromkeys(("Del", "Backspace"), partial(self._remove, handle))
        return keys

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        self._hover = plain_point(point)
        self._before = _AtPress(self.document.effect, self.playback.stage, self.view)
        self._is_panning = bool(modifiers & Modifiers.AltModifier)
        if self.fires_copies and not self._is_panning:
            self.playback.fire(self.view.to_world(self._hover))
            return False
        self._held = None if self._is_panning else self._hovered()
        self._held_edge = None if self._is_panning else self._hovered_edge()
        if self._held:
            self.document.begin_gesture(f"Drag {self._held.label.lower()}")
        if self.baked:
            self.baked.note_press()
        # A click picks among the particles as they are now, since they move before the release.
        place = self.view.to_world(self._hover)
        find = self.baked and self.baked.layer_finder(place)
        find = find or partial(layer_at, self.playback.batches(), place, self.view.zoom)
        adds = bool(modifiers & (Modifiers.ControlModifier | Modifiers.ShiftModifier))
        pick = partial(self._picking.replace, find, partial(self._select, adds))
        self._pick = None if self._held or self._is_panning else pick
        return True

    def release(self, point: QPointF) -> None:
        pick, self._pick = self._pick, None
        if pick and not self.has_moved:
            pick()

    def _select(self, adds: bool, name: str | None) -> None:
        """Selects the named layer. With `adds` it toggles, but the last one stays selected."""
        document = self.document
        names = [layer.name for layer in document.effect.emitters]
        if name not in names or document.in_gesture:
            return
        index = names.index(name)
        others = [each for each in document.selection if adds and each != index]
        is_leaving = others and index in document.selection
        document.select(others[-1] if is_leaving else index, others)

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        _, stage, view = self._before
        by = plain_point(point - self.origin) / view.zoom
        snap = bool(modifiers & Modifiers.ShiftModifier)
        if handle := self._held:
            if self.document.in_gesture:  # another effect may have been loaded under the drag
                self._workspace.edit("", lambda _: self._dragged(handle, by, snap))
                if self.baked and (shift := self.baked.shift_for(handle)) is not None:
                    self._move_emitter(stage.anchor + shift)
        elif self._held_edge:
            self._use_places_of(stage.with_edge_moved(self._held_edge, by))
        elif self._is_panning:
            self.set_view(view.center - by, view.zoom)
        elif stage.motion != "mouse":
            anchor = stage.anchor + by
            self._move_emitter(DragSteps.at(view.zoom, snap).point(anchor) if snap else anchor)

    def _dragged(self, handle: Handle, by: complex, snap: bool) -> Effect:
        effect, _, view = self._before
        after = handle.dragged(effect, by, view.zoom, snap)
        return moved_together(effect, after, handle, self.document.selection)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before, self._hover = self._hovered(), plain_point(event.position())
        super().mouseMoveEvent(event)
        if self.playback.stage.motion == "mouse" and self.playback.is_playing:
            self._move_emitter(self.view.to_world(self._hover))
        handle, shapes = self._held or self._hovered(), Qt.CursorShape
        idle = shapes.CrossCursor if self.fires_copies else shapes.ArrowCursor
        if edge := self._held_edge or self._hovered_edge():
            idle = shapes.SizeVerCursor if edge == "floor" else shapes.SizeHorCursor
        self.setCursor(shapes.PointingHandCursor if handle else idle)
        if handle or before or self.playback.stage.edges:
            self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._hover = plain_point(event.position())
        if self.fires_copies or event.button() != Qt.MouseButton.LeftButton:
            self.mousePressEvent(event)
        elif not (handle := self._hovered()):
            self._move_emitter(0j)
        elif handle.removal:
            self._remove(handle)
        else:
            self._workspace.reveal_requested.emit(handle.path)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover = None
        self.update()

    def paint_sprite(self, painter: QPainter) -> None:
        if self.baked:
            self.baked.paint(painter)

    def paint_over(self, painter: QPainter) -> None:
        active = self._held or self._hovered()
        overlay, is_light = self.overlay, self.options.behind.is_light
        if self.playback.stage.edges:
            edge = self._held_edge or self._hovered_edge()
            draw_level(painter, self.playback.stage, self.view, edge)
        if self.baked:
            self.baked.paint_inset(painter)
        elif self.shows_handles:
            draw_flashes(painter, self.playback.frame.flashes, self.view, is_light)
        if self.playback.is_playing and self._hover is None:  # nobody is reaching for a handle
            places = [handle for handle in overlay.handles if handle.shape == "place"]
            overlay = replace(overlay, handles=places)
        draw_overlay(painter, overlay, self.view, active, is_light)
        if active and self._hover is not None:
            draw_caption(painter, self._caption(active), self._hover, self.view)
        if self.fires_copies or self.playback.stage.motion == "mouse":
            mode = "Click to fire a copy" if self.fires_copies else "Following the mouse"
            draw_caption(painter, f"{mode}. Esc stops.", complex(self.width(), -8), self.view)
        if self.playback.compared:
            version = "The saved version" if self.document.path else "As it was opened"
            draw_caption(painter, version, -8 - 8j, self.view)

    def _bring_into_view(self, path: FieldPath) -> None:
        """Zooms out to show a revealed behavior's shape, such as a new collider's floor."""
        is_behavior = len(path) == 4 and path[2] == "behaviors"
        near = self.overlay.nearest_of(path, self.view.center) if is_behavior else None
        if near is not None:
            self._include(near)

    def _show_new_target(self) -> None:
        """Zooms out to show a target that an edit has just added, as adding a beam does."""
        target = self.document.effect.target
        if target and not (self._had_target or self._held):
            self._include(self.playback.stage.anchor + complex(target.x, target.y))
        self._note_target()

    def _show_new_path(self) -> None:
        """Zooms out to show a path that the emitter has just been given, as for a new trail."""
        stage = self.playback.stage
        is_new, self._had_path = stage.has_path and not self._had_path, stage.has_path
        if is_new and not self.baked:
            self._include(stage.anchor - stage.half_path)
            self._include(stage.anchor + stage.half_path)

    def _note_target(self) -> None:
        self._had_target = bool(self.document.effect.target)

    def _include(self, point: complex) -> None:
        if (view := self.view.including(point)) != self.view:
            self.set_view(view.center, view.zoom)

    def _caption(self, handle: Handle) -> str:
        """The text by the pointer: the handle's name or, in a drag, the changed values."""
        if not (self._held and self.document.in_gesture):
            return handle.label + (" (double-click deletes)" if handle.removal else "")
        if text := self.baked and self.baked.caption(handle):
            return text
        effects = self._before.effect, self.document.effect
        old, new = (handle.owner(effect).fields() for effect in effects)
        changes = {name: value for name, value in new.items() if value != old[name]}
        shown = [
            f"{name.replace('_', ' ')} {text}"
            for name, value in changes.items()
            if (text := _numbers(value, ", " if name == "pivot" else " to "))
        ]
        return " · ".join(shown) or handle.label

    def _hovered(self) -> Handle | None:
        if self._hover is None:
            return None
        return self.overlay.handle_at(self.view.to_world(self._hover))

    def _hovered_edge(self) -> str | None:
        if self._hover is None or self.fires_copies or self._hovered():
            return None
        point = self.view.to_world(self._hover)
        return self.playback.stage.edge_near(point, REACH / 2 / self.view.zoom)

    def _use_places_of(self, other: Stage) -> None:
        """Puts the emitter, the floor and the walls where they are on the other stage."""
        places = {name: getattr(other, name) for name in ("anchor", *other.edges)}
        self.playback.set_stage(replace(self.playback.stage, **places))

    def _remove(self, handle: Handle) -> None:
        self._workspace.edit("Delete point", partial(handle.applied, changes=handle.removal or {}))

    def _move_emitter(self, anchor: complex) -> None:
        self.playback.set_stage(replace(self.playback.stage, anchor=anchor))

    def _end_drag(self) -> None:
        handle, self._held, self._held_edge = self._held, None, None
        if handle:
            self.document.end_gesture()

    def _cancel_drag(self) -> None:
        handle, self._held, self._held_edge = self._held, None, None
        if handle:
            self.document.cancel_gesture()
        self._use_places_of(self._before.stage)


def _numbers(value: object, joint: str) -> str:
    """A number or a pair as text. Values that are not floats are left out."""
    ends = value if isinstance(value, tuple) else (value,)
    return joint.join(f"{end:g}" for end in ends if isinstance(end, float))
