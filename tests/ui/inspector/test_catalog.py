"""Walks every model that an effect can hold, and works the control of each field."""

from typing import Annotated, Literal

import pytest
from inspecting import at, click, enter, pick, press, select
from PIL import Image
from pydantic import Field
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from motefx.editor.properties.relevance import unused_at
from motefx.engine import Behavior, Counter, Zone
from motefx.engine.model.base import Model
from motefx.engine.model.describe import describe, title
from motefx.engine.model.easing import EASINGS
from motefx.ui.inspector.label import FieldLabel
from motefx.ui.inspector.plain import DataRow
from motefx.ui.widgets.buttons import Choice
from motefx.ui.widgets.color import HexField
from motefx.ui.widgets.number import NumberField
from motefx.ui.widgets.text import TextField

DISC = {"type": "disc"}
PARTS = [
    pytest.param(family, name, id=name)
    for family in (Behavior, Counter, Zone)
    for name, model in family.types.items()
    if model.__module__.startswith("motefx.engine")
]


@pytest.fixture
def image(tmp_path, monkeypatch):
    for name in ("old.png", "new.png"):
        Image.new("RGBA", (8, 8), "white").save(tmp_path / name)
    new = str(tmp_path / "new.png")
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (new, ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([new], ""))
    return str(tmp_path / "old.png")


def work(b, path, spec):
    """Uses the field's control as a person would, in whatever way changes it."""
    widget, before = b.field(path), b.document.get(path)
    assert not isinstance(b.row(path), DataRow), f"{path} can only be edited as JSON"
    if isinstance(widget, NumberField):
        for keys in ("Up", "Down"):
            if b.document.get(path) == before:
                press(widget, keys)
    elif isinstance(widget, TextField):
        enter(widget, "#123456" if isinstance(widget, HexField) else "other")
    elif isinstance(widget, Choice):
        press(widget, "Down" if widget.currentIndex() < widget.count() - 1 else "Up")
    else:
        click(widget)
        if hasattr(popup := QApplication.activePopupWidget(), "search"):
            press(popup.search, "Down")
            press(popup.search, "Return")
    assert b.document.get(path) != before, (path, spec.kind, b.refusals)
    assert_nothing_is_clipped(b)
    b.document.undo()


def work_all(b, path, without=()):
    unused = unused_at(b.document.effect, path, b.document.get(path))
    for name, spec in describe(type(b.document.get(path))).items():
        here, value = (*path, name), b.document.get((*path, name))
        if name in ("type", *without, *unused):
            continue
        if isinstance(value, Model) and spec.kind != "part":
            work_all(b, here, {"shape", "images", "keys", "stops", "mix", "bezier"})
        else:
            work(b, here, spec)


def assert_nothing_is_clipped(b):
    area = b.inspector.scroll_area
    assert area.widget().minimumSizeHint().width() <= area.viewport().width()


@pytest.mark.parametrize(("family", "name"), PARTS)
def test_every_field_of_every_part_has_a_working_control(bench, image, family, name):
    part = family.types[name]()
    key = {Behavior: "behaviors", Counter: "counters", Zone: "zone"}[family]
    b = bench({key: part if family is Zone else [part]}, {})
    work_all(b, at(key) if family is Zone else at(key, 0))
    assert not any("…" in label.text for label in b.findChildren(FieldLabel))


def test_every_field_of_the_effect_and_of_a_layer_has_a_working_control(bench, image):
    look = {
        "sprite": {"image": image, "flipbook": {"columns": 2, "rows": 2}},
        "scale": {"start": 1, "end": 0},
        "alpha": {"keys": [{"t": 0, "value": 1}]},
        "color": {"red": 0.5},
    }
    extras = {"ribbon": {}, "heading_line": {}, "health_bar": {}, "reach_disc": {}}
    b = bench({"zone": DISC, "tweens": [{}], "look": look | extras})
    work_all(b, (), {"format", "version", "emitters", "bake", "pack"})
    work_all(b, at())
    work_all(b, at("tweens", 0))


ERODE = {"noise": 0.5, "edge_width": 0.1}
STRIP = {"sprite": {"shape": "puff"}, "erode": ERODE, "color_map": "#ff0000"}


@pytest.mark.parametrize(
    ("name", "value", "hidden"),
    [
        ("erode", ERODE, set()),
        ("merge", {"outline": 0.1}, set()),
        ("ribbon", STRIP, {"soft"}),
        ("beam", STRIP | {"jag": 5, "branches": 1}, {"soft"}),
        ("sprite", {"shape": "arc"}, {"image", "images", "flipbook", "points", "depth"}),
        ("sprite", {"shape": "star"}, {"image", "images", "flipbook", "thickness", "arc", "taper"}),
    ],
)
def test_every_field_of_a_stylized_look_has_a_working_control(bench, name, value, hidden):
    b = bench({"space": "local", "look": {name: value}})
    path = at("look", name)
    assert unused_at(b.document.effect, path, b.document.get(path)) == hidden
    work_all(b, path, {"shape"})


def test_every_part_is_in_its_menu_and_can_be_added(bench):
    b = bench({}, {})
    for key, family in (("behaviors", Behavior), ("counters", Counter)):
        for name in family.types:
            click(b.field(at(key)))
            pick(title(name))
            assert b.document.get(at(key, 0)).type == name
            b.document.undo()
    for name in reversed(Zone.types):
        select(b.field(at("zone")), title(name))
        assert b.document.layer.zone.type == name


def test_the_gallery_holds_every_easing(bench):
    b = bench({"tweens": [{}]})
    click(b.field(at("tweens", 0, "easing")))
    gallery = QApplication.activePopupWidget()
    assert gallery.list.count() == len(EASINGS) + 5
    click(gallery.list.viewport(), gallery.list.visualItemRect(gallery.list.item(2)).center())
    assert b.data(at("tweens", 0, "easing")) == "hold"


def test_a_plug_in_gets_its_card(bench, monkeypatch):
    monkeypatch.setattr(Behavior, "types", dict(Behavior.types))

    class Homing(Behavior):
        """Steers <home>."""

        type: Literal["homing"] = "homing"
        pull: Annotated[float, Field(ge=2, le=8)]
        tries: int
        mood: Literal["calm", "wild"]
        home: tuple[float, float] = (1, 2)
        weights: list[float] = Field(default_factory=list)
        table: dict[str, int]
        a_field_whose_name_goes_on_and_on: float = Field(0, examples=[3])

    b, card = bench(), at("behaviors", 0)
    click(b.field(at("behaviors")))
    pick("Homing")
    assert b.data(card)["a_field_whose_name_goes_on_and_on"] == 3
    track = b.row((*card, "pull")).track
    assert (track.low, track.high) == (2, 8)
    enter(b.field((*card, "pull")), "9")
    enter(b.field((*card, "table")), "{oops")
    assert "from 2 to 8" in b.refusals[0] and "JSON" in b.refusals[1]
    enter(b.field((*card, "table")), '{"a": 1}')
    enter(b.field((*card, "home", 1)), "5")
    click(b.field((*card, "weights")))
    enter(b.field((*card, "weights", 0)), "0,5")
    homing = b.document.get(card)
    assert (homing.table, homing.home, homing.weights) == ({"a": 1}, (1, 5), [0.5])
    assert_nothing_is_clipped(b)
    assert not any(widget.isWindow() and widget.isVisible() for widget in b.findChildren(QWidget))
