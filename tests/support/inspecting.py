"""Real input for the inspector and the curve panel, and a window that holds just those two."""

import pointing
import pytest
from driving import key_click
from effects import effect_of
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget

from motefx.engine.model.base import plain
from motefx.ui.inspector.panel import Inspector
from motefx.ui.inspector.row import Row
from motefx.ui.workspace import Workspace

LEFT = Qt.MouseButton.LeftButton
NONE, SHIFT, ALT = (
    Qt.KeyboardModifier.NoModifier,
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.AltModifier,
)


def at(*keys):
    """A path in the first layer."""
    return ("emitters", 0, *keys)


def settle():
    for _ in range(6):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def click(widget, point=None, modifiers=NONE):
    assert widget.isVisible() and widget.isEnabled()
    point = widget.rect().center() if point is None else QPointF(point).toPoint()
    QTest.mouseClick(widget, LEFT, modifiers, point)
    settle()


def point_at(widget):
    """Moves the pointer onto a widget through its window, so that enter events are sent.

    Qt remembers the pointer from earlier tests. If one left it outside this window, the first move
    enters no widget, and if one left a button down, none does. So this starts afresh in a corner.
    """
    window = widget.window()
    QTest.mouseRelease(window.windowHandle(), LEFT, NONE, QPoint(1, 1))
    QTest.mouseMove(window.windowHandle(), QPoint(2, 2))
    QTest.mouseMove(window.windowHandle(), widget.mapTo(window, widget.rect().center()))


def hold(widget, start, end, modifiers=NONE):
    """Presses and moves, in several steps, without letting go."""
    assert widget.isVisible()
    start, end = _complex(start), _complex(end)
    pointing.press(widget, start, modifiers)
    for share in (0.3, 0.6, 1):
        pointing.move(widget, start + (end - start) * share, modifiers)


def let_go(widget, point):
    pointing.release(widget, _complex(point))
    settle()


def drag(widget, start, end, modifiers=NONE):
    hold(widget, start, end, modifiers)
    let_go(widget, end)


def _complex(point):
    return complex(point.x(), point.y())


def press(widget, keys):
    key_click(widget, keys)
    settle()


def enter(field, text):
    assert field.isVisible()
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    press(field, "Return")


def pick(label):
    """Searches the open list or gallery, and takes the best match."""
    search = QApplication.activePopupWidget().search
    QTest.keyClicks(search, label)
    press(search, "Return")


def choose(label):
    """Clicks an entry of the open menu."""
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text().partition("\t")[0] == label)
    click(menu, menu.actionGeometry(action).center())


def select(choice, label):
    """Opens a drop-down list and clicks an entry."""
    click(choice)
    view = choice.view()
    view.setCurrentIndex(choice.model().index(choice.findText(label), 0))
    press(view, "Return")


def turn_to(inspector, title):
    tabs = inspector.tabs
    index = [tabs.tabText(index) for index in range(tabs.count())].index(title)
    click(tabs, tabs.tabRect(index).center())


def labels(widget):
    """Of the rows that show."""
    settle()
    return [row.label.text for row in widget.findChildren(Row) if row.isVisible()]


def right_click(widget):
    point = QPoint(20, 8)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, event)


class Bench(QWidget):
    def __init__(self, effect, curves):
        super().__init__()
        self.workspace = Workspace(effect, self)
        self.document = self.workspace.document
        self.inspector = Inspector(self.workspace)
        self.field, self.row = self.inspector.field_at, self.inspector.control_at
        self.inspector.setFixedSize(340, 700)
        QHBoxLayout(self).addWidget(self.inspector)
        if curves:
            from motefx.ui.curves.panel import CurvePanel

            self.curves = CurvePanel(self.workspace)
            self.curves.setFixedSize(700, 190)
            self.layout().addWidget(self.curves)
        self.refusals = []
        self.workspace.refused.connect(self.refusals.append)

    @property
    def steps(self):
        return self.document.undo_stack.index()

    def data(self, path):
        return plain(self.document.get(path))

    def open(self, path):
        self.workspace.curve_requested.emit(path)
        settle()
        self.curves.grab()  # pyqtgraph works out its transform when it paints
        return self.curves.editor


@pytest.fixture
def bench(qtbot):
    kept = []

    def bench(*layers, curves=False, **settings):
        window = Bench(effect_of(*(layers or [{}]), **settings), curves)
        kept.append(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield bench
    assert QApplication.activePopupWidget() is None
    for window in kept:
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
