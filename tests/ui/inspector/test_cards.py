import numpy as np
import pytest
from effects import burst, played, rate
from inspecting import at, choose, click, drag, enter, hold, let_go, pick, press, select
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from motefx.engine.behaviors.collisions import Collide

BEHAVIORS = at("behaviors")
THREE = {"behaviors": [{"type": "gravity", "y": 9}, {"type": "drag"}, {"type": "wind"}]}


def types(b, path=BEHAVIORS):
    return [part.type for part in b.document.get(path)]


@pytest.mark.parametrize("name", ["Gravity", "Drag", "Acceleration"])
def test_an_added_behavior_shows_at_once(bench, name):
    b = bench({"counters": rate(20), "speed": 50})
    before = played(b.document.effect, 0.5).particles("a").position
    click(b.field(BEHAVIORS))
    pick(name)
    assert (types(b), b.steps) == ([name.lower()], 1)
    assert np.abs(played(b.document.effect, 0.5).particles("a").position - before).max() > 3
    assert not b.row((*BEHAVIORS, 0)).visibleRegion().isEmpty()


def test_a_new_collider_is_met_by_the_falling_particles_and_takes_their_speed(bench):
    falling = {"counters": burst(1), "lifetime": 1, "y": -300}
    b = bench(
        falling | {"behaviors": [{"type": "gravity", "y": 240}]}, {"counters": burst(1), "y": 900}
    )
    click(b.field(BEHAVIORS))
    pick("Collide")
    times = np.arange(2, 19) / 20
    speeds = [played(b.document.effect, t).particles("a").velocity[0, 1] for t in times]
    assert 0.3 < -min(speeds) / max(speeds) < 0.6
    assert Collide().bounce == 1, "files that leave it out keep their meaning"


def test_the_add_menu_searches_the_help_too(bench):
    b = bench()
    click(b.field(BEHAVIORS))
    pick("round a point")
    assert types(b) == ["vortex"]


def test_a_new_sub_emitter_aims_at_an_idle_layer_and_follows_its_name(bench):
    b = bench({"counters": rate(5)}, {"counters": rate(5)}, {})
    click(b.field(BEHAVIORS))
    pick("Sub emitter")
    target = b.field((*BEHAVIORS, 0, "emitter"))
    assert target.currentText() == "c"
    b.document.set(("emitters", 1, "name"), "<i>sparks</i>")
    select(target, "<i>sparks</i>")
    assert b.data((*BEHAVIORS, 0, "emitter")) == "<i>sparks</i>"


def test_a_refused_choice_springs_back(bench):
    b = bench(
        {"behaviors": [{"type": "sub_emitter"}]},
        {"behaviors": [{"type": "sub_emitter", "emitter": "a"}]},
    )
    target = b.field((*BEHAVIORS, 0, "emitter"))
    select(target, "b")
    assert "cycle" in b.refusals[0] and target.currentText() == "No layer"


def test_a_card_is_switched_off_folded_and_removed(bench):
    b = bench(THREE)
    card = b.row((*BEHAVIORS, 1))
    click(card.toggle)
    assert b.data((*BEHAVIORS, 1, "enabled")) is False
    click(card.header, QPoint(40, 10))
    assert not card.body.isVisible()
    click(card.remove_button)
    assert types(b) == ["gravity", "wind"]
    enter(b.field((*BEHAVIORS, 1, "x")), "7")
    assert b.document.layer.behaviors[1].x == 7


def test_dragging_a_header_reorders_and_escape_does_not(bench):
    b = bench(THREE)
    header, last = b.field((*BEHAVIORS, 0)), b.row((*BEHAVIORS, 2))
    end = header.mapFromGlobal(last.mapToGlobal(last.rect().bottomLeft()))
    hold(header, QPoint(40, 10), end)
    press(header, "Escape")
    let_go(header, end)
    assert b.steps == 0
    drag(header, QPoint(40, 10), end)
    assert (types(b), b.steps) == (["drag", "wind", "gravity"], 1)
    assert [
        card.header.title for card in sorted(b.row(BEHAVIORS).cards, key=lambda card: card.y())
    ] == ["Drag", "Wind", "Gravity"]


def test_a_card_held_below_the_panel_scrolls_to_the_last_place(qtbot, bench):
    b = bench({"behaviors": [{"type": "drag"}, *[{"type": "wind"}] * 8]})
    header, area = b.field((*BEHAVIORS, 0)), b.inspector.scroll_area
    below, bar = area.mapToGlobal(QPoint(40, area.height() + 5)), area.verticalScrollBar()
    hold(header, QPoint(40, 10), header.mapFromGlobal(below))
    qtbot.waitUntil(lambda: bar.value() == bar.maximum() > 0, timeout=60_000)
    let_go(header, header.mapFromGlobal(below))
    assert types(b)[-1] == "drag"


def test_keys_move_duplicate_and_delete_the_focused_card(bench):
    b = bench(THREE)
    b.field((*BEHAVIORS, 2)).setFocus()
    for keys in ("Alt+Up", "Alt+Up", "Ctrl+D"):
        press(QApplication.focusWidget(), keys)
    assert types(b) == ["wind", "wind", "gravity", "drag"]
    press(b.field((*BEHAVIORS, 2)), "Del")
    assert types(b) == ["wind", "wind", "drag"]


def test_the_cards_menu_resets_it(bench):
    b = bench(THREE)
    click(b.row((*BEHAVIORS, 0)).menu_button)
    choose("Reset to defaults")
    assert b.data((*BEHAVIORS, 0, "y")) == 0


def test_behaviors_paste_into_another_window_without_dead_links(bench, tmp_path):
    masked = {"type": "kill", "zone": {"type": "mask", "image": "art/m.png"}}
    source = bench({"behaviors": [masked, {"type": "hunt", "prey": "b", "radius": 9}]}, {})
    source.document.save(tmp_path / "source.json")
    target = bench()
    (tmp_path / "other").mkdir()
    target.document.save(tmp_path / "other" / "target.json")
    for index in (0, 1):
        press(source.field((*BEHAVIORS, index)), "Ctrl+C")
        click(target.row(BEHAVIORS).paste_button)
    kill, hunt = target.document.layer.behaviors
    assert (kill.zone.image, hunt.prey, hunt.radius) == ("../art/m.png", "", 9)


@pytest.mark.parametrize("text", ["hello", '{"motefx": "behavior", "value": {"type": "nope"}}'])
def test_pasting_something_else_is_refused(bench, text):
    b = bench()
    QApplication.clipboard().setText(text)
    click(b.row(BEHAVIORS).paste_button)
    assert b.steps == 0 and "behavior" in b.refusals[0]


def test_counters_and_tweens_are_added(bench):
    b = bench()
    click(b.field(at("counters")))
    pick("Burst")
    click(b.field(at("tweens")))
    assert types(b, at("counters")) == ["burst"] and b.data(at("tweens", 0, "y"))


def test_a_zone_changes_type_in_place_and_unions_take_members(bench):
    b = bench({"zone": {"type": "disc", "x": 12}})
    select(b.field(at("zone")), "Union")
    click(b.field(at("zone", "zones")))
    pick("Polygon")
    assert (b.data(at("zone", "x")), types(b, at("zone", "zones"))) == (
        12,
        ["disc", "disc", "polygon"],
    )


def test_polygon_points_are_added_typed_and_removed(bench):
    b = bench({"zone": {"type": "polygon", "points": [[0, 0], [10, 0], [10, 80]]}})
    points = at("zone", "points")
    click(b.field(points))
    enter(b.field((*points, 2, 0)), "-5")
    click(b.row(points).items[1].remove_button)
    assert b.data(points) == [[0, 0], [-5, 40], [10, 80]]
