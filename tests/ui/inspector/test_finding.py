"""The tabs, and the search."""

import pytest
from driving import shortcut
from effects import effect_of
from inspecting import at, click, labels, press, turn_to
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from motefx.ui.inspector.offers import OfferButton
from motefx.ui.inspector.row import Row


def in_view(inspector):
    rows = inspector.findChildren(Row)
    return {r.label.text for r in rows if r.label.visibleRegion().boundingRect().height() > 20}


def offered(b):
    return [each.text() for each in b.inspector.findChildren(OfferButton) if each.isVisible()]


def type_keys(text):
    QTest.keyClicks(QApplication.focusWidget(), text)


def test_each_section_is_one_click_away_in_a_small_window(open_editor):
    inspector = open_editor(effect_of({"behaviors": [{"type": "drag"}]})).inspector
    assert in_view(inspector) >= {"Color", "Stretch", "Align", "Glow", "Ribbon"}
    assert "Health bar" not in labels(inspector)
    for title, label in {
        "Effect": "Duration",
        "Layer": "Enabled",
        "Emission": "Space",
        "Place": "Zone",
        "Birth": "Spin",
        "Behaviors": "Strength",
        "Look": "Fade out",
    }.items():
        assert label not in in_view(inspector)
        turn_to(inspector, title)
        assert label in in_view(inspector)


def test_what_is_half_typed_is_kept_when_the_tab_changes(bench):
    b = bench()
    field = b.field(at("speed"))
    click(field)
    type_keys("25")
    turn_to(b.inspector, "Look")
    assert (b.document.layer.speed, b.steps) == (25, 1)


def test_the_keyboard_alone_finds_a_value_and_sets_it(open_editor):
    window = open_editor(effect_of({"behaviors": [{"type": "drag"}]}))
    assert window.inspector.isVisible()
    for steps, (query, key, path) in enumerate(
        [
            ("fade out", "Tab", at("look", "fade_out")),
            ("speed", "Return", at("speed")),
            ("radius", "Tab", at("radius")),
            ("drag", "Tab", at("behaviors", 0, "strength")),
            ("duration", "Tab", ("duration",)),
        ],
        1,
    ):
        shortcut(window, "Ctrl+F")
        type_keys(query)
        shortcut(window, key)
        time = window.playback.time
        type_keys("0.2")
        assert window.playback.time == time
        shortcut(window, "Return")
        assert (window.document.get(path), window.document.undo_stack.count()) == (0.2, steps)


def test_a_search_offers_to_add_what_the_layer_lacks(bench):
    b = bench()
    click(b.inspector.search)
    type_keys("gravity")
    assert offered(b)[0] == "Add gravity"
    press(b.inspector.search, "Tab")
    press(QApplication.focusWidget(), "Return")
    assert ([each.type for each in b.document.layer.behaviors], b.steps) == (["gravity"], 1)
    assert (b.inspector.tabs.title, offered(b)) == ("Behaviors", [])
    assert "Y" in labels(b)
    QTest.keyClicks(b.inspector.search, "gravity")
    assert "Add gravity" not in offered(b) and "Y" in labels(b)


@pytest.mark.parametrize(("query", "first"), [("BURST", "Add burst"), ("zzz", None)])
def test_counters_are_offered_too_and_nonsense_offers_nothing(bench, query, first):
    b = bench()
    QTest.keyClicks(b.inspector.search, query)
    assert next(iter(offered(b)), None) == first


def test_a_search_understands_the_names_that_other_editors_use(bench):
    b = bench()
    for query, label in {
        "Start Size": "Size",
        "start lifetime": "Lifetime",
        "size over lifetime": "Scale",
        "color over lifetime": "Color",
        "initial velocity": "Speed",
        "additive": "Blend",
        "simulation space": "Space",
    }.items():
        QTest.keyClicks(b.inspector.search, query)
        assert label in labels(b) and "Stretch" not in labels(b), query
        press(b.inspector.search, "Escape")
