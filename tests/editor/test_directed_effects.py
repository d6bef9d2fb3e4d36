"""Edits of whole layers and effects carry along what a game directs."""

import json
from random import Random

from effects import burst, effect_of

from motefx.editor import edits
from motefx.editor.layers.transfer import copy_layer, merge, paste_layers
from motefx.editor.variations.transforms import resize, retime, shift_hue
from motefx.editor.variations.variants import mutated

FLOOR = {"type": "level", "stand_in": {"type": "rect", "y": 100}}
BOLT = effect_of(
    {
        "counters": burst(5),
        "speed": 100,
        "starts_on": "hit",
        "behaviors": [
            {"type": "seek", "delay": 0.1},
            {"type": "collide", "zone": FLOOR},
            {"type": "report", "min_speed": 30},
            {"type": "sub_emitter", "emitter": "b", "on": "travel", "spacing": 5},
        ],
        "bindings": [{"parameter": "power", "field": "seek.strength", "end": 2}],
    },
    {"bindings": [{"parameter": "flame", "field": "color"}]},
    {"stops_on": "fade", "bindings": [{"parameter": "other", "field": "scale"}]},
    parameters=[
        {"name": "power", "default": 0.5},
        {"name": "flame", "default": "#ff0000"},
        {"name": "other"},
    ],
    markers=[{"name": "boom", "time": 0.25}],
    rehearsal=[{"trigger": "hit", "time": 0.5}, {"trigger": "fade"}, {}],
    target={"x": 50, "y": -20},
)


def names(effect):
    return [parameter.name for parameter in effect.parameters]


def test_a_pasted_layer_brings_what_it_needs_and_no_more():
    pasted = paste_layers(effect_of(), copy_layer(BOLT, 0), 0)
    assert pasted.emitters == BOLT.emitters[:2] and pasted.parameters == BOLT.parameters[:2]
    assert (pasted.rehearsal, pasted.target) == (BOLT.rehearsal[:1], BOLT.target)


def test_a_copy_in_the_same_effect_shares_it_all():
    duplicated = edits.add_layers(BOLT, BOLT.emitters[:1])
    for effect in (duplicated, paste_layers(BOLT, copy_layer(BOLT, 0), 3)):
        assert effect.emitters[3].bindings == BOLT.emitters[0].bindings
        assert effect.changed(emitters=BOLT.emitters) == BOLT


def test_a_parameter_is_shared_only_with_one_of_its_kind():
    own = effect_of(parameters=[{"name": "power", "max": 9}, {"name": "flame"}])
    merged = merge(own, BOLT)
    assert names(merged) == ["power", "flame", "flame 2", "other"]
    assert merged.parameters[:2] == own.parameters
    assert merged.emitters[1].bindings[0].parameter == "flame 2"


def measures(effect):
    seek, collide, report, spawner = effect.emitters[0].behaviors
    return {
        "lengths": [effect.target.x, seek.radius, collide.zone.stand_in.y, spawner.spacing],
        "times": [effect.markers[0].time, effect.rehearsal[0].time, seek.delay, 1 / seek.strength],
        "speeds": [seek.speed, report.min_speed],
    }


def test_resizing_and_retiming_follow_the_units_and_leave_the_game_s_numbers():
    for effect, factors in ((resize(BOLT, 2), (2, 1, 2)), (retime(BOLT, 2), (1, 2, 0.5))):
        for (kind, numbers), factor in zip(measures(BOLT).items(), factors, strict=True):
            assert measures(effect)[kind] == [number * factor for number in numbers]
        assert effect.parameters == BOLT.parameters
        assert effect.emitters[0].bindings == BOLT.emitters[0].bindings


def test_a_hue_shift_turns_color_parameters():
    assert [each.default for each in shift_hue(BOLT, 120).parameters] == [0.5, "#00ff00", 1]


def test_a_mutation_moves_a_layer_with_a_bound_force_and_keeps_what_the_game_relies_on():
    variant = mutated(BOLT, Random(1), 1)
    layer, original = variant.emitters[0], BOLT.emitters[0]
    assert layer.speed != 100 and layer.behaviors[0].speed != 500
    assert (layer.bindings, layer.behaviors[1:]) == (original.bindings, original.behaviors[1:])
    assert variant.parameters[1].default != "#ff0000"
    assert variant.changed(emitters=BOLT.emitters, parameters=BOLT.parameters) == BOLT
    assert mutated(BOLT, Random(1), 1, ["color"]).parameters == BOLT.parameters


def test_a_layer_that_the_first_release_copied_still_pastes():
    text = json.dumps({"format": "motefx-layer", "layer": "a", "effect": effect_of({}).to_dict()})
    assert len(paste_layers(effect_of({}), text, 1).emitters) == 2
