"""Works the window at random. It finds its targets by looking, so a new control is covered."""

import random
from contextlib import suppress

import inspecting
import pointing
from driving import activate, type_text
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QWidget,
)
from shiboken6 import isValid

from motefx.editor.properties.fields import field_of
from motefx.engine.model.traversal import walk
from motefx.ui.widgets.dragging import Draggable
from motefx.ui.widgets.text import TextField

TYPED = ["0", "1", "0.25", "1,5", "3", "-2", "45", "1e99", "nan", "", "a", "<b>é", "#f80"]
LAYER_KEYS = ["Ctrl+L", "Ctrl+D", "Ctrl+Shift+H", "Ctrl+[", "Ctrl+]", "Del", "Ctrl+C", "Ctrl+V"]
LAYER_KEYS += ["Ctrl+G", "Ctrl+U", "Shift+Up", "Ctrl+A", "Left", "Right"]
MOST_LAYERS = 4


class Monkey:
    def __init__(self, window, seed):
        self.window, self.document, self.dice = window, window.document, random.Random(seed)

    def press(self, keys, widget=None):
        self._activate()
        widget = widget or self.window.preview.canvas
        widget.setFocus()
        inspecting.press(widget, keys)

    def use_inspector(self):
        if self.dice.random() < 0.3:  # which unfolds what hides the field
            self.window.inspector.control_at(self._any_field()[0])
        self._use_any_control(self.window.inspector.scroll_area)

    def use_curves(self):
        panel = self.window.show_panel("Curve")
        if self.dice.random() < 0.3 and panel.list.isVisible():
            self._click_any_row(panel.list)
        panel.grab()  # pyqtgraph works out its transform when it paints
        self._use_any_control(panel)

    def use_layers(self):
        rows, roll = self.window.layers.list, self.dice.random()
        if not 0 < len(self.document.effect.emitters) <= MOST_LAYERS:
            self.press("Del" if rows.count() else "Ctrl+L", rows)
        elif roll < 0.45:
            self.press(self.dice.choice(LAYER_KEYS), rows)
        elif roll < 0.6:
            self.press("F2", rows)
            if isinstance(editor := QApplication.focusWidget(), QLineEdit):
                self._type(editor)
        else:
            start, end = (
                complex(self.dice.choice([12, 90]), self.dice.randrange(80)) for _ in "ab"
            )
            pointing.drag(rows.viewport(), start, end)

    def use_canvas(self):
        canvas = self.window.preview.canvas
        if handles := canvas.overlay.handles:
            self._drag(canvas, canvas.view.to_screen(self.dice.choice(handles).spot))

    def use_timeline(self):
        tracks = self.window.show_panel("Timeline").tracks
        rows = range(len(tracks.rows))
        areas = [tracks.grip_area(row, grip) for row in rows for grip in tracks.grips(row)]
        if areas and self.dice.random() < 0.8:
            self._drag(tracks, complex(*self.dice.choice(areas).center().toTuple()))
        else:
            self._drag(tracks, self._point_in(tracks))

    def set_any_number(self):
        """Goes past the controls, which is quicker, and reaches layers that are not selected."""
        path, value = self._any_field()
        with suppress(LookupError):
            if isinstance(value, bool):
                self.window.workspace.set(path, self.dice.random() < 0.8)
            elif slider := field_of(self.document.effect, path).slider:
                number = slider.low + (slider.high - slider.low) * self.dice.random() ** 3
                self.window.workspace.set(path, round(number, 0 if type(value) is int else 3))

    def finish(self):
        """Answers whatever has popped up, and lets the window catch up."""
        for _ in range(4):
            QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
            if (popup := QApplication.activePopupWidget()) is None:
                break
            self._answer(popup)
        while popup := QApplication.activePopupWidget():
            popup.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self._activate()

    def _activate(self):
        """With no window manager, nothing does this after a pop-up has closed."""
        if QApplication.activeWindow() is not self.window:
            activate(self.window)

    def _any_field(self):
        found = [(path, value) for path, _, value in walk(self.document.effect)]
        return self.dice.choice(found[2:])  # after the format and the version

    def _point_in(self, widget):
        return complex(self.dice.random() * widget.width(), self.dice.random() * widget.height())

    def _use_any_control(self, holder):
        kinds = TextField | QAbstractButton | QComboBox | Draggable
        usable = [w for w in holder.findChildren(QWidget) if w.isVisible() and w.isEnabled()]
        controls = [widget for widget in usable if isinstance(widget, kinds)]
        if not controls:
            return
        control = self.dice.choice(controls)
        if self.dice.random() < 0.1:
            inspecting.right_click(control)
        elif isinstance(control, TextField):
            self._type(control)
        elif isinstance(control, QComboBox):
            self.press(self.dice.choice(["Down", "Down", "Up", "End"]), control)
        elif isinstance(control, Draggable):
            self._drag(control, self._point_in(control))
        else:
            inspecting.click(control)

    def _type(self, field):
        field.setFocus()
        type_text(field, self.dice.choice(TYPED))
        inspecting.press(field, self.dice.choice(["Return", "Return", "Return", "Esc"]))

    def _drag(self, widget, start):
        keys = self.dice.choice([pointing.PLAIN, pointing.PLAIN, pointing.SHIFT])
        end = start + complex(self.dice.gauss(0, 25), self.dice.gauss(0, 15))
        if self.dice.random() < 0.15:
            pointing.double_click(widget, start)
            return
        pointing.press(widget, start, keys)
        pointing.move(widget, (start + end) / 2, keys)
        if self.dice.random() < 0.2:  # a key in mid-drag
            key = self.dice.choice(["Esc", "Ctrl+Z", "Ctrl+D", "Del", "Ctrl+S"])
            inspecting.press(QApplication.focusWidget() or widget, key)
        if isValid(widget):
            pointing.move(widget, end, keys)
            pointing.release(widget, end, keys)

    def _click_any_row(self, view):
        if count := view.model().rowCount():
            index = view.model().index(self.dice.randrange(count), 0)
            view.scrollTo(index)
            inspecting.click(view.viewport(), view.visualRect(index).center())

    def _answer(self, popup):
        if isinstance(popup, QMenu):
            area = popup.actionGeometry(self.dice.choice(popup.actions()))
            QTest.mouseClick(popup, Qt.MouseButton.LeftButton, pos=area.center() or QPoint(1, 1))
        elif view := popup.findChild(QAbstractItemView):
            self._click_any_row(view)
        else:
            self._use_any_control(popup)
