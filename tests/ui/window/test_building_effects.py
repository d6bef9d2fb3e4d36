"""Three effects are built from a new document with the mouse and keyboard alone, then played."""

import numpy as np
import pytest
from driving import answering, choose, shortcut
from effects import played, run
from inspecting import click, enter, pick, select
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit

from motefx.engine import World, load


class Artist:
    """Paths are within the selected layer, written with dots."""

    def __init__(self, window, folder):
        self.window, self._file = window, folder / "effect.json"

    def _path(self, name):
        keys = (int(key) if key.isdigit() else key for key in name.split("."))
        return "emitters", self.window.document.selected, *keys

    def field(self, name):
        return self.window.inspector.field_at(self._path(name))

    def name_layer(self, name):
        shortcut(self.window, "F2")
        enter(self.window.layers.list.findChildren(QLineEdit)[-1], name)
        QApplication.processEvents()

    def add_layer(self, name):
        shortcut(self.window, "Ctrl+L")
        self.name_layer(name)

    def type(self, **values):
        for name, text in values.items():
            enter(self.field(name.replace("__", ".")), str(text))

    def add(self, name, kind):
        click(self.field(name))
        pick(kind)

    def replace_counter(self, kind):
        cards = self.window.inspector.control_at(self._path("counters"))
        click(cards.cards[0].remove_button)
        if kind:
            self.add("counters", kind)

    def burst(self, count, **values):
        self.replace_counter("Burst")
        self.type(counters__0__count=count, angle="0..360", **values)

    def paint(self, color, shape="", blend="Add"):
        self.type(look__color=color)
        select(self.field("look.blend"), blend)
        if shape:
            click(self.window.inspector.control_at(self._path("look.sprite")).thumbnail)
            pick(shape)

    def saved(self):
        assert not self.window.notice.isVisible(), self.window.notice.text()
        with answering(self._file):
            shortcut(self.window, "Ctrl+S")
        return load(self._file)


@pytest.fixture
def artist(open_editor, tmp_path):
    return Artist(open_editor(time=0), tmp_path)


def test_a_five_layer_explosion(artist):
    click(artist.window.inspector.field_at(("loop",)))
    artist.name_layer("smoke")
    artist.burst(14, lifetime="1..1,6", speed="20..70", look__sprite__size=90)
    artist.paint("#403830", "Puff", "Normal")
    artist.add_layer("fireball")
    artist.burst(24, lifetime="0.4..0.7", speed="60..220", look__sprite__size=80)
    artist.paint("#ff7020", "Puff")
    artist.add("behaviors", "Drag")
    artist.type(behaviors__0__strength=4)
    artist.add_layer("debris")
    artist.burst(30, lifetime="2..2", speed="200..400", look__sprite__size=6)
    artist.add("behaviors", "Gravity")
    artist.add("behaviors", "Collide")
    artist.type(behaviors__0__y=900, behaviors__1__bounce=0.5)
    artist.add_layer("shockwave")
    artist.burst(1, lifetime="0.4..0.4", speed="0..0", look__scale__start=0, look__scale__end=14)
    artist.paint("#ffe0b0", "Ring")
    artist.add_layer("flash")
    artist.burst(1, lifetime="0.1..0.1", speed="0..0", look__sprite__size=250)

    effect = artist.saved()
    early, late = played(effect, 0.05), played(effect, 1.2)
    counts = {layer.name: len(early.particles(layer.name).age) for layer in effect.emitters}
    assert counts == {"smoke": 14, "fireball": 24, "debris": 30, "shockwave": 1, "flash": 1}
    assert played(effect, 0.2).particles("shockwave").scale[0, 0] == pytest.approx(7, abs=0.1)
    debris, floor = late.particles("debris"), effect.emitter("debris").behaviors[1].zone
    assert debris.position[:, 1].max() <= floor.y - floor.height / 2
    assert (debris.velocity[:, 1] < 0).any(), "some are on their way up from a bounce"
    assert played(effect, 2.1).finished


def test_a_torch(artist):
    window = artist.window
    artist.name_layer("flame")
    select(artist.field("zone"), "Disc")
    artist.type(counters__0__per_second=90, zone__radius=8, angle="-100..-80", lifetime="0.4..0.7")
    artist.paint("#ffc040")
    shortcut(window, "Alt+6")
    QApplication.processEvents()
    fields = window.curves.list
    (color,) = fields.findItems("Color", Qt.MatchFlag.MatchExactly)
    click(fields.viewport(), fields.visualItemRect(color).center())
    gradient = window.curves.editor
    QApplication.processEvents()
    click(gradient.stops, gradient.stops.marker_at(1))
    enter(gradient.hex, "#c01000")
    artist.add("behaviors", "Noise")
    choose(window, "Effect", "Duplicate Layer")
    artist.name_layer("embers")
    artist.type(counters__0__per_second=8, look__sprite__size=4, lifetime="1..2")

    copy = played(artist.saved(), 2)
    flame, embers = copy.particles("flame"), copy.particles("embers")
    assert len(flame.age) == pytest.approx(90 * 0.55, rel=0.2)
    assert embers.position[:, 1].min() < flame.position[:, 1].mean() < -10
    assert flame.color[0, 1] < flame.color[-1, 1] - 0.3, "old flames are redder than new ones"


def test_a_magic_projectile_with_a_trail_and_an_impact(artist):
    artist.name_layer("trail")
    artist.replace_counter(None)
    artist.type(speed="0..20", lifetime="0.3..0.5")
    artist.paint("#8060ff")
    artist.add_layer("impact")
    artist.replace_counter(None)
    artist.type(angle="0..360", lifetime="0.5..0.5")
    artist.paint("#60e0ff", "Star")
    artist.add_layer("bolt")
    artist.replace_counter("Burst")
    artist.type(counters__0__count=1, angle="0..0", speed="400..400", lifetime="0.5..0.5")
    for index, (layer, event, count) in enumerate(
        [("trail", "Travel", 1), ("impact", "Death", 40)]
    ):
        artist.add("behaviors", "Sub emitter")
        select(artist.field(f"behaviors.{index}.emitter"), layer)
        select(artist.field(f"behaviors.{index}.on"), event)
        enter(artist.field(f"behaviors.{index}.count"), str(count))

    world = World()
    copy = world.play(artist.saved())
    run(world, 0.4)
    trail = copy.particles("trail").position
    assert np.ptp(trail[:, 0]) > 80 > np.ptp(trail[:, 1])
    assert len(copy.particles("impact").age) == 0
    run(world, 0.15)
    impact = copy.particles("impact").position
    assert len(impact) == 40
    assert impact.mean(axis=0) == pytest.approx((200, 0), abs=5)
