from typing import Literal

import pytest
from inspecting import at, choose, click, enter, labels, pick, select, turn_to

from motefx.engine import Behavior

DRAG, WIND = {"type": "drag"}, {"type": "wind"}


@pytest.fixture
def both(bench):
    def both(first, second):
        b = bench(first, second, {})
        b.document.select(0, [1])
        return b

    return both


def test_numbers_that_differ_are_mixed_until_one_is_typed(both):
    b = both({"speed": [10, 20], "spin": 5}, {"speed": 30, "spin": 5})
    speed = b.field(at("speed"))
    assert (speed.text(), speed.placeholderText()) == ("", "Mixed")
    assert (b.field(at("spin")).text(), b.inspector.subject.title) == ("5", "Editing 2 layers")
    enter(speed, "20")
    assert [layer.speed for layer in b.document.effect.emitters] == [20, 20, 0]
    assert (speed.text(), b.steps) == ("20", 1)
    b.document.undo()
    assert speed.text() == ""
    b.document.select(0)
    assert (speed.text(), b.inspector.subject.title) == ("20", b.document.layer.name)


def test_passing_through_a_mixed_field_changes_nothing(both):
    b = both({"speed": 10}, {"speed": 30})
    enter(b.field(at("speed")), "")
    turn_to(b.inspector, "Look")
    assert (b.steps, b.refusals) == (0, [])


def test_a_mixed_choice_takes_the_current_layers_own_value_too(both):
    b = both({}, {"look": {"blend": "add", "color": "#ff0000", "snap": 2}})
    blend = b.field(at("look", "blend"))
    assert blend.is_mixed and b.row(at("look", "color")).swatch.is_mixed and "Snap" in labels(b)
    select(blend, "Normal")
    assert (b.document.effect.emitters[1].look.blend, blend.is_mixed) == ("normal", False)


def test_switching_on_and_retyping_keep_each_layers_own_settings(both):
    b = both(
        {"look": {"ribbon": {"seconds": 2}}, "zone": {"type": "disc", "radius": 7}},
        {"zone": {"type": "point", "x": 5}},
    )
    click(b.field(at("look", "ribbon")))
    select(b.field(at("zone")), "Disc")
    first, second, _ = b.document.effect.emitters
    assert (first.look.ribbon.seconds, first.zone.radius, first.zone.x) == (2, 7, 0)
    assert second.look.ribbon.seconds != 2 and (second.zone.type, second.zone.x) == ("disc", 5)
    assert b.steps == 2 and not b.field(at("zone")).is_mixed


def test_a_sprite_is_picked_for_all_and_each_keeps_its_size(both):
    b = both(*({"look": {"sprite": {"shape": "circle", "size": size}}} for size in (8, 40)))
    assert not b.field(at("look", "sprite")).is_mixed
    click(b.field(at("look", "sprite")))
    pick("Star")
    sprites = [layer.look.sprite for layer in b.document.effect.emitters[:2]]
    assert ([(each.shape, each.size) for each in sprites], b.steps) == (
        [("star", 8), ("star", 40)],
        1,
    )


def test_cards_are_added_to_and_removed_from_all(both):
    b = both({"behaviors": [DRAG, {"type": "jitter"}]}, {"behaviors": [WIND, DRAG]})
    drag, jitter = b.row(at("behaviors")).cards
    assert (drag.header.note, jitter.header.note) == ("", "in 1 of 2")
    click(drag.remove_button)
    click(b.field(at("behaviors")))
    pick("Gravity")
    types = [[each.type for each in layer.behaviors] for layer in b.document.effect.emitters]
    assert (types, b.steps) == ([["jitter", "gravity"], ["wind", "gravity"], []], 2)


def test_typing_a_pivots_x_leaves_each_layers_y(both):
    b = both({"look": {"pivot": [0.1, 0.2]}}, {"look": {"pivot": [0.3, 0.9]}})
    enter(b.field(at("look", "pivot")), "0.75")
    pivots = [layer.look.pivot for layer in b.document.effect.emitters[:2]]
    assert (pivots, b.steps) == ([(0.75, 0.2), (0.75, 0.9)], 1)


@pytest.mark.parametrize("selections", [[(0, [1])], [(0, []), (1, [])]])
def test_each_layer_gets_its_own_ribbon_back(both, selections):
    b = both(*({"look": {"ribbon": {"seconds": seconds}}} for seconds in (2, 3)))
    before = b.document.effect
    for current, others in selections * 2:  # off, and then on
        b.document.select(current, others)
        click(b.field(("emitters", current, "look", "ribbon")))
    assert (b.document.effect, b.steps) == (before, 2 * len(selections))


def test_a_reset_leaves_each_layer_the_settings_that_have_no_default(both, monkeypatch):
    monkeypatch.setattr(Behavior, "types", dict(Behavior.types))

    class Tag(Behavior):
        type: Literal["tag"] = "tag"
        text: str
        size: float = 1

    b = both(*({"behaviors": [{"type": "tag", "text": text, "size": 5}]} for text in "xy"))
    click(b.row(at("behaviors")).cards[0].menu_button)
    choose("Reset to defaults")
    tags = [layer.behaviors[0] for layer in b.document.effect.emitters[:2]]
    assert (tags, b.steps) == ([Tag(text="x"), Tag(text="y")], 1)


def test_a_new_tween_starts_when_its_own_layer_does(both):
    b = both({"delay": 0.25}, {"delay": 0.5})
    click(b.row(at("tweens")).add_button)
    assert [layer.tweens[0].time for layer in b.document.effect.emitters[:2]] == [0.25, 0.5]
