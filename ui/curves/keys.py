"""The keys and handles over a plot, and all that the mouse and keyboard do to them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPaintEvent, QPen, QWheelEvent

from ...editor.values import curves
from ...editor.values.curves import Keys, Point
from ...editor.values.playhead import Playhead
from ...editor.values.snapping import snapped
from ...engine.model.values import Curve, Ramp, Value, ends
from .. import theme
from ..widgets.dragging import KeyedDraggable, Modifiers
from ..widgets.painting import diamond, faded, painting
from ..widgets.slider import fine_step
from .playhead import draw_playhead
from .plot import Plot

_REACH = 8
_SNAP_T = 0.05
_ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, 1), "Down": (0, -1)}


class KeyCanvas(KeyedDraggable):
    edited = Signal(object)
    """The keys as they should now be."""
    selection_changed = Signal()

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        plot.overlay, self.plot = self, plot
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.keys: Keys = ()
        self.selection: set[int] = set()
        self.limits = self.useful = (0.0, 1.0)
        self.snaps, self._note = False, ""
        self.moves_keys = self.has_ranges = self.bends = True
        self.extra_shortcuts: dict[str, Callable[[], object]] = {}
        self.playhead = Playhead()
        self._box: QRectF | None = None
        self._handles: dict[tuple[int, int], Point] = {}
        self.canceled.connect(self._restore_selection)

    def show_value(self, value: Value) -> None:
        self.keys = curves.keys_of(value)
        by = value.by if isinstance(value, Ramp | Curve) else "age"
        self._note = "" if by == "age" else f"By {by}"
        if len(self.keys) <= 2 and self.moves_keys and not self._note:
            self._note = "Double-click to add a key"
        self.plot.show_value(value)
        self.select(self.selection)
        if not self.is_pressed:
            self._keep_in_view()

    def show_playhead(self, playhead: Playhead) -> None:
        if playhead != self.playhead:
            self.playhead = playhead
            self.update()

    def select(self, chosen: set[int]) -> None:
        self.selection = {index for index in chosen if index < len(self.keys)}
        # Two keys have one segment, so its handles need not wait for a click.
        around = {0} if len(self.keys) == 2 else self.selection if len(self.selection) == 1 else ()
        self._handles = curves.handles(self.keys, around) if self.bends else {}
        self.update()
        self.selection_changed.emit()

    def _heights(self) -> list[float]:
        return [*self.plot.extent, *(y for _, y in self._handles.values())]

    def fit(self) -> None:
        self.plot.show_span(*curves.span_for(self._heights(), self.useful))
        self.update()

    def _keep_in_view(self) -> None:
        bottom, top = self.plot.span
        margin = (top - bottom) / 20
        if not all(bottom - margin <= height <= top + margin for height in self._heights()):
            self.fit()

    def key_pixel(self, index: int) -> QPointF:
        return self.plot.pixel(self.keys[index].t, curves.middle(self.keys[index].value))

    def grips(self) -> dict[tuple[str, int, int], QPointF]:
        """Where each thing that can be dragged is, by (kind, key, end)."""
        found = {("key", index, 0): self.key_pixel(index) for index in range(len(self.keys))}
        for index, key in enumerate(self.keys):
            for end, height in enumerate(key.value if isinstance(key.value, tuple) else ()):
                found["edge", index, end] = self.plot.pixel(key.t, height)
        for (segment, end), point in self._handles.items():
            found["handle", segment, end] = self.plot.pixel(*point)
        return found

    def _grip_at(self, pixel: QPointF) -> tuple[str, int, int] | None:
        gaps = {grip: (at - pixel).manhattanLength() for grip, at in self.grips().items()}
        near = [grip for grip, gap in gaps.items() if gap <= _REACH * 1.4]
        return min(near, key=gaps.__getitem__, default=None)

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        self._grip = grip = self._grip_at(point)
        self._before, self._selected_before = self.keys, self.selection
        self._extends = bool(modifiers & (Modifiers.ShiftModifier | Modifiers.ControlModifier))
        self._spreads = self.has_ranges and bool(modifiers & Modifiers.AltModifier)
        self._grip_pixel = self.grips()[grip] if grip else point
        if grip is None:
            self.select(self.selection if self._extends else set())
        elif grip[0] != "handle" and grip[1] not in self.selection:
            self.select({grip[1]} | (self.selection if self._extends else set()))
        self._held = self.selection
        return True

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        if self._grip is None:
            self._box = box = QRectF(self.origin, point).normalized()
            self.select(
                self._held | {i for i in range(len(self.keys)) if box.contains(self.key_pixel(i))}
            )
            return
        kind, index, end = self._grip
        key = self._before[index]
        t, height = self._rounded(self._grip_pixel + point - self.origin, modifiers)
        if kind == "handle":
            self.edited.emit(curves.bent(self._before, index, end, (t, height)))
        elif kind == "edge" or self._spreads:
            other = (
                ends(key.value)[1 - end]
                if kind == "edge"
                else 2 * curves.middle(key.value) - height
            )
            value = curves.as_range(*(curves.clamp(each, self.limits) for each in (height, other)))
            self.edited.emit(curves.changed(self._before, {index}, value=value))
        elif self.moves_keys:
            # A drag that stays near one axis does not change the other.
            way = point - self.origin
            later = t - key.t if abs(way.x()) > 4 else 0
            higher = height - curves.middle(key.value) if abs(way.y()) > 2 else 0
            self._apply(*curves.moved(self._before, self._held, later, higher, self.limits))

    def release(self, point: QPointF) -> None:
        self._box = None
        if self._grip and self._grip[0] == "key" and not self.has_moved:
            toggles = self._extends and self._grip[1] in self._selected_before
            if toggles or not self._extends:
                self.select(self.selection - {self._grip[1]} if toggles else {self._grip[1]})
        self._keep_in_view()

    def _restore_selection(self) -> None:
        self._box = None
        self.select(self._selected_before)

    def _rounded(self, pixel: QPointF, modifiers: Modifiers) -> Point:
        t, height = self.plot.point(pixel)
        if self.snaps != bool(modifiers & Modifiers.ShiftModifier):
            return snapped(t, _SNAP_T), snapped(height, self.plot.grid_step / 2)
        return snapped(t, 0.001), snapped(height, self._fine)

    @property
    def _fine(self) -> float:
        return fine_step(self.plot.span[1] - self.plot.span[0])

    def _apply(self, keys: Keys, chosen: set[int]) -> None:
        self.edited.emit(keys)
        self.select(chosen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._grip_at(event.position()):
            self.mousePressEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self.add_at(event.position(), event.modifiers())

    def add_at(self, pixel: QPointF, modifiers: Modifiers = Modifiers.NoModifier) -> None:
        if self.moves_keys:
            t, height = self._rounded(pixel, modifiers)
            self._apply(*curves.added(self.keys, curves.clamp(t, (0, 1)), height, self.limits))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        over = self._grip if self.is_pressed else self._grip_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def wheelEvent(self, event: QWheelEvent) -> None:
        pivot, zoom = self.plot.point(event.position())[1], 0.999 ** event.angleDelta().y()
        bottom, top = (pivot + (end - pivot) * zoom for end in self.plot.span)
        if 1e-4 < top - bottom < 1e8 and not self.is_pressed:
            self.plot.show_span(bottom, top)
            self.update()

    def delete(self) -> None:
        if self.selection and self.moves_keys:
            self._apply(curves.removed(self.keys, self.selection), set())

    def _nudge(self, across: int, up: int) -> None:
        if self.selection and self.moves_keys:
            later, higher = across / 100, up * self._fine
            self._apply(*curves.moved(self.keys, self.selection, later, higher, self.limits))

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        own: dict[str, Callable[[], object]] = {
            "Del": self.delete,
            "Backspace": self.delete,
            "Ctrl+A": partial(self.select, set(range(len(self.keys)))),
            "F": self.fit,
        }
        arrows = {name: partial(self._nudge, *way) for name, way in _ARROWS.items()}
        return own | arrows | self.extra_shortcuts

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            draw_playhead(painter, self.plot.area, self.playhead)
            painter.setPen(QColor(theme.FAINT))
            corner = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop
            painter.drawText(self.rect().adjusted(0, 2, -26, 0), corner, self._note)
            for (kind, index, end), at in reversed(self.grips().items()):
                color = QColor(theme.WARNING if index in self.selection else theme.TEXT)
                painter.setBrush(color)
                if kind == "handle":
                    painter.setPen(QPen(QColor(theme.MUTED), 1))
                    painter.drawLine(self.key_pixel(index + end), at)
                    painter.setPen(QPen(QColor(theme.TEXT), 1.3))
                    painter.setBrush(QColor(theme.WELL))
                    painter.drawEllipse(at, 3.5, 3.5)
                elif kind == "edge":
                    painter.setPen(QPen(QColor(theme.FAINT), 1))
                    painter.drawLine(self.key_pixel(index), at)
                    painter.fillRect(QRectF(at.x() - 4, at.y() - 1, 8, 2), color)
                else:
                    painter.setPen(QPen(QColor(theme.WELL), 1))
                    painter.drawPolygon(diamond(at, 6))
            if self._box:
                painter.setPen(QColor(theme.ACCENT))
                painter.setBrush(faded(theme.ACCENT, 30))
                painter.drawRect(self._box)
