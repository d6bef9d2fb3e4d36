"""The steps of building an effect in the window, each made of real key and mouse events."""

import numpy as np
from benches import shown_copy
from driving import answering, choose, shortcut
from inspecting import click, enter, pick, press, select
from PIL import ImageQt
from pointing import PLAIN
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from motefx.engine import World, load


def _keys(dotted):
    return tuple(int(key) if key.isdigit() else key for key in dotted.split("."))


class Artist:
    """Fields are named as in "look.sprite.size", within the selected layer."""

    def __init__(self, window):
        self.window, self.document, self.canvas = window, window.document, window.preview.canvas
        self.refusals = []
        window.workspace.refused.connect(self.refusals.append)

    def path(self, name):
        return ("emitters", self.document.selected, *_keys(name))

    def field(self, name):
        return self.window.inspector.field_at(self.path(name))

    def row(self, name):
        return self.window.inspector.control_at(self.path(name))

    def start_empty(self, duration, loop):
        choose(self.window, "File", "New")
        choose(self.window, "Effect", "Delete Layer")
        enter(self.window.inspector.field_at(("duration",)), duration)
        if not loop:
            click(self.window.inspector.field_at(("loop",)))

    def add_layer(self, kind, name):
        shortcut(self.window, "Ctrl+Shift+L")
        pick(kind)
        shortcut(self.window, "F2")
        self.type_name(name)

    def group(self, name):
        """Groups the selected layers."""
        shortcut(self.window, "Ctrl+G")
        self.type_name(name)

    def type_name(self, name):
        QTest.keyClicks(QApplication.focusWidget(), name)
        press(QApplication.focusWidget(), "Return")
        QApplication.processEvents()  # a list commits its editor's text in the next event

    def select_layer(self, name, keys=PLAIN):
        """Clicks a layer's or a group's row in the list."""
        layers = self.window.layers.list
        (item,) = layers.findItems(name, Qt.MatchFlag.MatchExactly)
        layers.scrollToItem(item)
        click(layers.viewport(), layers.visualItemRect(item).center(), keys)

    def type(self, texts):
        for name, text in texts.items():
            enter(self.field(name), text)

    def select(self, name, label):
        select(self.field(name), label)

    def pick(self, name, label):
        """From the gallery or the list that the field opens."""
        click(self.field(name))
        pick(label)

    def sprite(self, label, size):
        self.pick("look.sprite", label)
        self.type({"look.sprite.size": size})

    def behavior(self, label, **texts):
        self.pick("behaviors", label)
        card = f"behaviors.{len(self.document.layer.behaviors) - 1}"
        self.type({f"{card}.{name}": text for name, text in texts.items()})

    def ramp(self, label):
        """Colors the layer with a ready ramp, in the Curve panel."""
        shortcut(self.window, "Alt+6")
        curves = self.window.curves
        select(curves.choice, "Color")
        click(curves.editor.ramps_button)
        pick(label)

    def go_to(self, time):
        shortcut(self.window, "Alt+5")
        enter(self.window.timeline.time_field, str(time))
        self.canvas.finish_drawing()

    def save_and_reopen(self, file):
        """Returns the effect that a game would load."""
        with answering(file):
            shortcut(self.window, "Ctrl+S")
        built = self.document.effect.to_dict()
        choose(self.window, "File", "New")
        with answering(file):
            shortcut(self.window, "Ctrl+O")
        assert self.document.effect.to_dict() == built
        assert not self.refusals
        return load(file)

    def picture(self):
        self.canvas.finish_drawing()
        return np.asarray(ImageQt.fromqpixmap(self.canvas.grab()).convert("RGB"), int)

    def color_near(self, point, reach=6):
        """The mean red, green and blue that the canvas shows round a point of the world."""
        spot = self.canvas.view.to_screen(point)
        x, y = round(spot.real), round(spot.imag)
        area = self.picture()[y - reach : y + reach, x - reach : x + reach]
        assert area.shape == (2 * reach, 2 * reach, 3), "the point is out of view"
        return area.mean(axis=(0, 1))

    def as_in_a_game(self, effect, time):
        """Goes to a time, and returns a plain world's copy then, which must match the preview."""
        self.go_to(time)
        world = World()
        copy = world.play(effect)
        for _ in range(round(time * 30)):
            world.update(1 / 30)
        shown = shown_copy(self.window.playback)
        for layer in effect.emitters:
            ours, theirs = (one.particles(layer.name) for one in (shown, copy))
            for column in ("position", "velocity", "scale", "color"):
                np.testing.assert_array_equal(getattr(ours, column), getattr(theirs, column))
        return copy
