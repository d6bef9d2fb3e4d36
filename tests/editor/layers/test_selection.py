import pytest
from effects import effect_of

from motefx.editor import edits
from motefx.editor.document import Document
from motefx.engine import EffectError

LAYERS = ("emitters",)
DRAG, GRAVITY = {"type": "drag", "strength": 1}, {"type": "gravity", "y": 5}


@pytest.fixture
def document(qapp):
    return Document(
        effect_of(
            {"behaviors": [DRAG], "look": {"scale": {"start": 1, "end": 0}}},
            {"behaviors": [GRAVITY, DRAG, DRAG], "zone": {"type": "disc", "radius": 9}},
            {"behaviors": [GRAVITY], "look": {"scale": {"start": 2, "end": 0}}},
            {"behaviors": [DRAG]},
        )
    )


def test_a_field_is_set_in_each_selected_layer_that_has_it_as_one_step(document):
    before = document.effect
    document.select(0, [1, 2])
    document.set(("emitters", 0, "speed"), 7)
    document.set(("emitters", 0, "behaviors", 0, "strength"), 3)
    document.set(("emitters", 0, "look", "scale", "end"), 4)
    document.set(("emitters", 0, "name"), "first")
    a, b, c, d = document.effect.emitters
    assert [(one.name, one.speed) for one in (a, b, c)] == [("first", 7), ("b", 7), ("c", 7)]
    assert [one.strength for one in (*a.behaviors, *b.behaviors[1:])] == [3, 3, 1]
    assert (a.look.scale.end, b.look.scale, c.look.scale.end) == (4, 1, 4)
    assert d == before.emitters[3]
    assert (document.undo_stack.count(), document.selection) == (4, (0, 1, 2))


def test_a_value_that_one_selected_layer_refuses_changes_none(document):
    before = document.effect
    document.select(1, [0])
    with pytest.raises(EffectError, match=r"emitters\[0\].radial_speed"):
        document.set(("emitters", 1, "radial_speed"), 50)
    assert document.effect == before


def test_the_selection_and_the_colors_stay_with_their_layers(document):
    document.select(2, [0])
    document.apply("", edits.move_at(document.effect, LAYERS, 0, 3))
    document.set(("emitters", 1, "name"), "renamed")
    assert (document.selected, document.selection) == (1, (1, 3))
    assert document.layer_colors == (1, 2, 3, 0)
    document.apply("", edits.remove_at(document.effect, LAYERS, 1))
    assert (document.selection, document.layer_colors) == ((2,), (1, 3, 0))
    document.apply("", edits.add_layers(document.effect, [edits.new_layer()], 0))
    assert document.layer_colors == (2, 1, 3, 0)
    document.undo_stack.setIndex(0)
    assert (document.selection, document.layer_colors) == ((0, 2), (0, 1, 2, 3))


def test_making_a_selected_layer_current_keeps_the_others(document):
    document.select(0, [2])
    document.make_current(2)
    assert (document.selected, document.selection) == (2, (0, 2))
    document.make_current(1)
    assert document.selection == (1,)
