"""The bases of every control that is dragged, or has keys of its own too."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QWidget

Modifiers = Qt.KeyboardModifier
_DRAG_THRESHOLD = 3
"""A click that wanders less than this many pixels is still a click."""


class Draggable(QWidget):
    """A widget that turns the left button's events into `press`, `drag` and `release`.

    A press that `press` accepts ends in exactly one of `ended` and `canceled` (by Escape).
    """

    began = Signal()
    ended = Signal()
    canceled = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.origin = QPointF()
        self.is_pressed = self.has_moved = False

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
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.is_pressed:
            self.has_moved |= (event.position() - self.origin).manhattanLength() >= _DRAG_THRESHOLD
            if self.has_moved:
                self.drag(event.position(), event.modifiers())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.is_pressed and event.button() == Qt.MouseButton.LeftButton:
            self.is_pressed = False
            self.release(event.position())
            self.ended.emit()
            self.update()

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
        self.update()


class _DragKeys(QObject):
    """Takes every key during one drag, since any other command would change the effect under it.

    It watches only then: each event that passes through Python slows a panel of sliders.
    """

    def __init__(self, control: Draggable) -> None:
        super().__init__(control)
        control.installEventFilter(self)
        control.ended.connect(self.deleteLater)
        control.canceled.connect(self.deleteLater)

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and isinstance(control, Draggable)):
            return False
        stops = event.key() == Qt.Key.Key_Escape or event.matches(QKeySequence.StandardKey.Undo)
        return control.is_pressed and _take(event, control.cancel if stops else control.update)


class KeyedDraggable(Draggable):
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
