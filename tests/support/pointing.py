"""Mouse input and pixel probes for the canvas and the timeline. Points are complex numbers."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
CONTROL = Qt.KeyboardModifier.ControlModifier


def _send(widget, kind, point, button, held, keys):
    """`QTest` rounds to whole pixels and drops the modifiers of a move."""
    local = QPointF(point.real, point.imag)
    event = QMouseEvent(kind, local, widget.mapToGlobal(local), button, held, keys)
    QApplication.sendEvent(widget, event)


def hover(widget, point):
    _send(widget, QEvent.Type.MouseMove, point, NO_BUTTON, NO_BUTTON, PLAIN)


def press(widget, point, keys=PLAIN, button=LEFT):
    _send(widget, QEvent.Type.MouseButtonPress, point, button, button, keys)


def move(widget, point, keys=PLAIN, button=LEFT):
    _send(widget, QEvent.Type.MouseMove, point, NO_BUTTON, button, keys)


def release(widget, point, keys=PLAIN, button=LEFT):
    _send(widget, QEvent.Type.MouseButtonRelease, point, button, NO_BUTTON, keys)


def click(widget, point):
    press(widget, point)
    release(widget, point)


def double_click(widget, point):
    click(widget, point)
    _send(widget, QEvent.Type.MouseButtonDblClick, point, LEFT, LEFT, PLAIN)
    release(widget, point)


def drag(widget, start, end, keys=PLAIN, button=LEFT):
    press(widget, start, keys, button)
    for point in ((start + end) / 2, end):
        move(widget, point, keys, button)
    release(widget, end, keys, button)


def wheel(widget, point, notches, keys=PLAIN):
    local, turn = QPointF(point.real, point.imag), QPoint(0, 120 * notches)
    rest = NO_BUTTON, keys, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(widget, QWheelEvent(local, local, QPoint(), turn, *rest))


def click_tool(toolbar, action):
    QTest.mouseClick(toolbar.widgetForAction(action), LEFT)


def pick(menu, text):
    menu.popup(QPoint(100, 100))
    entry = next(action for action in menu.actions() if action.text().startswith(text))
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(entry).center())


def pixel(widget, point):
    image = widget.grab().toImage()
    point *= image.devicePixelRatio()
    return image.pixelColor(int(point.real), int(point.imag)).name()


def color_at(canvas, world):
    """The color that the canvas shows at a point of the world, once it has caught up."""
    canvas.finish_drawing()
    return pixel(canvas, canvas.view.to_screen(world))


def handle_spot(canvas, label):
    handle = next(handle for handle in canvas.overlay.handles if handle.label == label)
    return canvas.view.to_screen(handle.spot)


def drag_handle(canvas, label, by, keys=PLAIN):
    """By a distance in the world, from a little off the handle's middle."""
    start = handle_spot(canvas, label) + (2 + 1j)
    drag(canvas, start, start + by * canvas.view.zoom, keys)
