from random import Random

from effects import effect_of

from motefx import presets
from motefx.editor.layers import arranging
from motefx.editor.layers.rows import listed_under, only, rows_of, toggled
from motefx.editor.layers.transfer import merge
from motefx.editor.variations.transforms import shift_layers_hue
from motefx.engine import load

APART = effect_of({"group": "G"}, {}, {"group": "G"}, {"group": "H"})


def groups(effect):
    return [layer.group for layer in effect.emitters]


def test_a_group_with_other_layers_between_its_own_has_one_header_and_keeps_its_order():
    assert [row.layers for row in rows_of(APART)] == [(0, 2), (0,), (1,), (2,), (3,), (3,)]
    assert [row.layers for row in rows_of(APART, {"G"})] == [(0, 2), (1,), (3,), (3,)]
    header, _, _, stray, *_ = rows_of(APART)
    moved = arranging.move(APART, only(APART, stray), arranging.InsertionPoint(4))
    assert groups(moved) == ["G", "", "H", "G"]
    gathered = arranging.move(APART, only(APART, header), arranging.InsertionPoint(4))
    assert groups(gathered) == ["", "H", "G", "G"]


def test_no_command_splits_a_group_or_loses_a_layer():
    dice = Random(1)
    start = effect_of({}, *[{"group": "G"}] * 3, *[{"group": "H"}] * 2)
    for _ in range(300):
        rows = rows_of(start)
        selection = toggled(start, only(start, dice.choice(rows)), dice.choice(rows))
        target = dice.choice([row for row in rows if not row.is_header])
        slot = arranging.InsertionPoint(target.layers[0] + dice.randrange(2), target.group)
        for effect in (
            arranging.move(start, selection, slot),
            arranging.step(start, selection, dice.random() < 0.5, dice.choice(["", "G"]).split()),
            arranging.group(start, selection.layers, "new"),
            arranging.duplicate(start, selection),
        ):
            assert listed_under(effect) == groups(effect)
            assert {layer.name for layer in effect.emitters} >= set("abcdef")


def test_a_preset_makes_a_group_unless_it_is_wholly_divided_into_its_own():
    torch, spell = (load(presets.path(name)) for name in ("torch", "spell"))
    twice = merge(merge(effect_of(), torch, "Torch"), torch, "Torch")
    assert set(groups(twice)) == {"Torch", "Torch 2"}
    added = set(groups(merge(effect_of(), spell, "Spell")))
    assert added == {"Spell cast", "Spell flight", "Spell impact"}


def test_shifting_some_layers_hue_leaves_a_parameter_that_others_use():
    red = {"look": {"color": "#ff0000"}}
    own, shared = ({"parameter": name, "field": "color"} for name in ("own", "shared"))
    effect = effect_of(
        red | {"bindings": [own, shared]},
        red | {"bindings": [shared]},
        parameters=[{"name": name, "default": "#ff0000"} for name in ("own", "shared")],
    )
    shifted = shift_layers_hue(effect, 120, [0])
    assert [layer.look.color for layer in shifted.emitters] == ["#00ff00", "#ff0000"]
    assert [each.default for each in shifted.parameters] == ["#00ff00", "#ff0000"]
