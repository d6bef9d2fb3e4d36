"""Edits, undo and saving, without widgets."""

import pytest
from effects import effect_of, played, rate
from PIL import Image

from motefx import presets
from motefx.editor import edits
from motefx.editor.document import Document
from motefx.engine import EffectError, load
from motefx.engine.images import read_image
from motefx.engine.model.traversal import walk

SPEED = ("emitters", 0, "speed")
LINKED = effect_of(
    {
        "counters": rate(30),
        "speed": [1, 90],
        "behaviors": [{"type": "sub_emitter", "emitter": "b"}],
    },
    {"speed": [1, 90]},
)


@pytest.fixture
def document(qapp):
    return Document(LINKED)


def test_an_edit_is_one_undo_step(document):
    document.set(SPEED, [5, 6])
    assert (document.get(SPEED), document.is_modified) == ((5, 6), True)
    assert document.undo_stack.undoText() == "Change speed"
    document.undo()
    assert (document.effect, document.is_modified) == (LINKED, False)
    document.redo()
    assert document.get(SPEED) == (5, 6)


def test_a_refused_edit_names_the_field_and_changes_nothing(document):
    with pytest.raises(EffectError, match=r"emitters\[0\]\.look\.fade_in: 2 .* from 0 to 1"):
        document.set(("emitters", 0, "look", "fade_in"), 2)
    assert (document.effect, document.undo_stack.count()) == (LINKED, 0)


@pytest.mark.parametrize(("values", "steps"), [([2, 3, 4], 1), ([2, [1, 90]], 0)])
def test_a_gesture_is_one_step_or_none(document, values, steps):
    with document.gesture("Drag"):
        for value in values:
            document.set(SPEED, value)
    assert document.undo_stack.count() == steps
    document.undo()
    assert document.effect == LINKED


def test_undo_during_a_gesture_cancels_only_the_gesture(document):
    document.set(SPEED, 7)
    document.begin_gesture("Drag")
    document.set(SPEED, 8)
    document.undo()
    document.end_gesture()
    assert (document.get(SPEED), document.undo_stack.count()) == (7, 1)


def test_renaming_keeps_links_and_particles(document):
    document.set(("emitters", 1, "name"), "child")
    assert document.get(("emitters", 0, "behaviors", 0, "emitter")) == "child"
    before, after = (played(effect, 1.5) for effect in (LINKED, document.effect))
    assert after.particles("child").velocity.tolist() == before.particles("b").velocity.tolist()


def test_deleting_a_layer_unlinks_it_and_undo_selects_it_again(document):
    document.select(1)
    document.apply("Delete", edits.remove_at(document.effect, ("emitters",), 1))
    assert (document.layer.behaviors[0].emitter, document.selected) == ("", 0)
    document.undo()
    assert (document.effect, document.selected) == (LINKED, 1)


def test_added_layers_get_free_names_and_keep_their_links():
    doubled = edits.add_layers(LINKED, LINKED.emitters)
    assert [layer.name for layer in doubled.emitters] == ["a", "b", "a 2", "b 2"]
    assert doubled.emitters[2].behaviors[0].emitter == "b 2"
    assert edits.add_layers(effect_of(), LINKED.emitters[:1]).emitters[0].behaviors[0].emitter == ""


def test_a_new_layer_does_not_share_the_chance_of_a_renamed_one():
    renamed = edits.rename_layer(edits.new_effect(), 0, "x")
    first, second = edits.add_layers(renamed, [edits.new_layer()]).emitters
    assert first.stream != second.stream


def test_save_as_rebases_images_also_in_the_undo_history(document, tmp_path):
    (tmp_path / "sub").mkdir()
    Image.new("RGBA", (2, 2)).save(tmp_path / "dot.png")
    effect_of({"look": {"sprite": {"image": "dot.png"}}}).save(tmp_path / "a.json")
    document.open(load(tmp_path / "a.json"), tmp_path / "a.json")
    document.set(SPEED, 3)
    document.save(tmp_path / "sub" / "b.json")
    assert not document.is_modified
    assert load(tmp_path / "sub" / "b.json") == document.effect
    document.undo()
    assert (document.layer.look.sprite.image, document.is_modified) == ("../dot.png", True)


def test_a_saved_preset_does_not_lean_on_the_installation(document, tmp_path):
    def images(effect):
        return [effect.locate(value) for _, spec, value in walk(effect) if spec.kind == "image"]

    preset = load(presets.path("fire"))
    document.open(preset)
    document.save(tmp_path / "fire.json")
    saved = images(load(tmp_path / "fire.json"))
    assert saved
    for ours, theirs in zip(saved, images(preset), strict=True):
        assert ours.startswith("data:")
        assert (read_image(ours).pixels == read_image(theirs).pixels).all()
