import json

import pytest
from effects import effect_of, played, rate

from motefx.editor.layers.transfer import copy_layer, merge, paste_layers
from motefx.editor.library.entries import preset_path
from motefx.engine import EffectError

ROCKET = effect_of(
    {"name": "rocket", "behaviors": [{"type": "sub_emitter", "emitter": "stars"}]},
    {"name": "stars", "speed": 50},
    {"name": "moon"},
)


def links(effect):
    return {e.name: [b.emitter for b in e.behaviors] for e in effect.emitters}


def test_a_layer_brings_the_layers_it_needs_without_taking_over_a_namesake():
    pasted = paste_layers(effect_of({"name": "stars"}), copy_layer(ROCKET, 0), 1)
    assert links(pasted) == {"stars": [], "rocket": ["stars 2"], "stars 2": []}


def test_within_one_effect_a_pasted_layer_shares_its_sub_emitter():
    pasted = paste_layers(ROCKET, copy_layer(ROCKET, 0), 3)
    assert links(pasted) == links(ROCKET) | {"rocket 2": ["stars"]}


def test_the_text_of_an_effect_file_pastes_all_its_layers():
    assert links(paste_layers(effect_of(), json.dumps(ROCKET.to_dict()), 0)) == links(ROCKET)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "holds no layer"),
        ("hello", "holds no layer"),
        ('{"type": "gravity"}', "holds no layer"),
        ('{"format": "motefx-layer"}', "not a motefx effect"),
        ('{"format": ', "line 1, column 12"),
        (copy_layer(ROCKET, 0).replace("sub_emitter", "boids"), "unknown behavior type 'boids'"),
    ],
    ids=range(6),
)
def test_other_text_is_refused_with_the_reason(text, reason):
    with pytest.raises(EffectError, match=reason):
        paste_layers(ROCKET, text, 0)


def test_a_one_shot_added_to_a_longer_effect_emits_no_more_than_it_did():
    puff = effect_of({"counters": rate(100), "lifetime": 9}, duration=0.25, loop=False)
    assert played(merge(effect_of(duration=2), puff), 1.5).count == played(puff, 1.5).count == 25


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("Blue Torch", "blue_torch"),
        ("../../x", "x"),
        ("C:\\a", "c_a"),
        ("NUL", "nul_"),
        ("?", "preset"),
    ],
)
def test_a_presets_name_stays_in_the_library(tmp_path, name, file):
    assert preset_path(tmp_path, name) == tmp_path / f"{file}.json"
