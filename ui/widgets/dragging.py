"""Mouse drags: the base of every dragged control, and reordering a list by dragging."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

from .. import theme

Modifiers = Qt.KeyboardModifier
_SCROLL_MS = 60


class DragInput(QWidget if TYPE_CHECKING else object):
    """A widget mixin that turns the left button's events into `press`, `drag` and `release`.

    A press that `press` accepts ends in exactly one of `ended` and `canceled` (by Escape).
    """

    began = Signal()
    ended = Signal()
    canceled = Signal()

    drag_threshold = 3
    """A click that wanders less than this many pixels is still a click."""
    origin = QPointF()
    is_pressed = has_moved = False

    def press(self, point: QPointF, modifiers: Modifiers) -> bool:
        return True

    def start(self, point: QPointF) -> None:
        """Edits that the press itself makes, which belong to the same undo step as the drag."""

    def drag(self, point: QPointF, modifiers: Modifiers) -> None:
        pass

    def release(self, point: QPointF) -> None:
        pass

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self.setFocus(Qt.FocusReason.MouseFocusReason)
        self.origin, self.has_moved = event.position(), False
        if self.press(self.origin, event.modifiers()):
            self.is_pressed = True
            _DragKeys(self)
            self.began.emit()
            self.start(self.origin)
        self.update_widget()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.is_pressed:
            distance = (event.position() - self.origin).manhattanLength()
            self.has_moved |= distance >= self.drag_threshold
            if self.has_moved:
                self.drag(event.position(), event.modifiers())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.is_pressed and event.button() == Qt.MouseButton.LeftButton:
            self.is_pressed = False
            self.release(event.position())
            self.ended.emit()
            self.update_widget()

    def hideEvent(self, event: QHideEvent) -> None:
        self._end_early()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._end_early()
        super().focusOutEvent(event)

    def _end_early(self) -> None:
        if self.is_pressed:  # the release may never come, and the undo step would stay open
            self.is_pressed = False
            self.ended.emit()

    def cancel(self) -> None:
        self.is_pressed = False
        self.canceled.emit()
        self.update_widget()

    def update_widget(self) -> None:
        QWidget.update(self)  # in PySide 6.9, a list's own `update` requires an index


class _DragKeys(QObject):
    """Takes every key during one drag, since any other command would change the effect under it.

    It watches only then: each event that passes through Python slows a panel of sliders.
    """

    def __init__(self, control: DragInput) -> None:
        super().__init__(control)
        control.installEventFilter(self)
        control.ended.connect(self.deleteLater)
        control.canceled.connect(self.deleteLater)

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and isinstance(control, DragInput)):
            return False
        stops = event.key() == Qt.Key.Key_Escape or event.matches(QKeySequence.StandardKey.Undo)
        return control.is_pressed and _take(
            event, control.cancel if stops else control.update_widget
        )


class Draggable(DragInput, QWidget):
    """A plain widget that is dragged."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)


class KeyedDraggable(Draggable):
    """A dragged widget that also has keyboard shortcuts of its own."""

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        """Keys that this control takes from the window's menus while it has the focus."""
        return {}

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            keys = QKeySequence(event.keyCombination()).toString().replace("Num+", "")
            if action := self.shortcuts().get(keys):
                return _take(event, action)
        return super().event(event)


def _take(event: QKeyEvent, action: Callable[[], object]) -> bool:
    if event.type() == QEvent.Type.KeyPress:
        action()
    event.accept()
    return True


class DropTarget(NamedTuple):
    position: Any
    """Where in the list the dragged items would go."""
    marker: QRect
    """The outline that shows it. Two pixels high, it is a line."""


class DropIndicator(QWidget):
    """Marks where dragged items would land in a list, and scrolls the list at its edges.

    `target_at` takes a height within `items`. Qt's own drag and drop does not suit: it serves only
    item views, which cards are not, and it moves rows itself, where ours must move by an edit.
    """

    def __init__(self, items: QWidget, target_at: Callable[[int], DropTarget]) -> None:
        super().__init__(items)
        self._items, self._target_at = items, target_at
        self._pointer = QPoint()
        self._scrolling = QTimer(self, interval=_SCROLL_MS)
        self._scrolling.timeout.connect(self._scroll)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def follow(self, pointer: QPoint) -> None:
        """Shows the target under the pointer, which is in screen coordinates."""
        self._pointer = pointer
        self.setGeometry(self.target.marker)
        self.show()
        self.raise_()
        if not self._scrolling.isActive():
            self._scrolling.start()

    @property
    def target(self) -> DropTarget:
        return self._target_at(self._items.mapFromGlobal(self._pointer).y())

    def hideEvent(self, event: QHideEvent) -> None:
        self._scrolling.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(theme.ACCENT))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _scroll(self) -> None:
        """Scrolls one step, if the pointer is above or below the visible part of the list."""
        area = self._items
        while area and not isinstance(area, QAbstractScrollArea):
            area = area.parentWidget()
        if area:
            y, bar = area.viewport().mapFromGlobal(self._pointer).y(), area.verticalScrollBar()
            direction = -1 if y < 0 else 1 if y >= area.viewport().height() else 0
            bar.setValue(bar.value() + direction * bar.singleStep())
            self.setGeometry(self.target.marker)
