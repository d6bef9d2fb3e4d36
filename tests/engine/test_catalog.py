"""What must hold for every counter, zone and behavior, found by walking the registry."""

import json

import numpy as np
import pytest
from effects import burst, effect_of, played, run
from jsonschema import Draft202012Validator
from plugins import only_built_in_parts

from motefx.engine import Behavior, Counter, Effect, EffectError, World, Zone
from motefx.engine.effects.schema import FAMILIES, all_models, json_schema
from motefx.engine.model.describe import describe, field_help, summary

with only_built_in_parts():
    PARTS = [part for family in FAMILIES for part in family.types.values()]
    MODELS = all_models()
    SCHEMA = json_schema()
BEHAVIORS = [part for part in PARTS if issubclass(part, Behavior)]
WALL = {"zone": {"type": "rect", "x": 40, "width": 20, "height": 400}}
LIVELY = {
    "acceleration": {"radial": 50, "tangential": 90},
    "bounds": {"zone": {"type": "disc", "radius": 40}, "kill": True, "pinned": False},
    "collide": WALL | {"bounce": 0.5},
    "confine": {"zone": {"type": "disc", "radius": 40}},
    "drag": {"strength": [1, 3]},
    "gravity": {"y": 200},
    "hunt": {"turn_rate": 90},
    "kill": WALL,
}
"""Settings for the parts whose defaults would do nothing in the scene below."""


def lively(part):
    layers = {name: "b" for name, spec in describe(part).items() if spec.kind == "layer"}
    return part(**layers | LIVELY.get(part().type, {}))


def scene(part, **birth):
    zone = {"type": "disc", "radius": 20}
    layer = {"counters": burst(12), "zone": zone, "speed": [80, 160], "angle": [0, 360]} | birth
    other = layer | {"behaviors": [{"type": "health"}]}
    if isinstance(part, Zone):
        layer |= {"zone": part, "behaviors": [{"type": "collide", "zone": part}]}
    else:
        layer["counters" if isinstance(part, Counter) else "behaviors"] = [part]
    return effect_of(layer, other)


def places(copy):
    return np.concatenate([copy.particles(name).position for name in "ab"])


@pytest.mark.parametrize("model", MODELS)
def test_everything_has_help(model):
    assert summary(model)
    assert [name for name in describe(model) if not field_help(model, name)] in ([], ["type"])


def test_the_schema_is_valid_and_refuses_what_the_reader_does():
    Draft202012Validator.check_schema(SCHEMA)
    for fault in ({"sped": 1}, {"speed": "fast"}, {"max_particles": 0}, {"zone": {"type": "x"}}):
        data = {"format": "motefx", "version": 1, "emitters": [{"name": "a"} | fault]}
        assert not Draft202012Validator(SCHEMA).is_valid(data)


@pytest.mark.parametrize("part", PARTS)
def test_a_part_round_trips_fits_the_schema_and_repeats(part):
    effect = scene(lively(part))
    data = json.loads(json.dumps(effect.to_dict()))
    Draft202012Validator(SCHEMA).validate(data)
    again = Effect.from_dict(data)
    assert (again, hash(again)) == (effect, hash(effect))
    assert np.array_equal(places(played(effect, 0.2)), places(played(again, 0.2)))


def extremes(part):
    """The part with each number at each of its limits, and then with all at the same end."""
    numbers = {n: s for n, s in describe(type(part)).items() if s.slider and not s.many}
    for end in (0, 1):
        ends = {name: spec.slider.limits[end] for name, spec in numbers.items()}
        for changes in (ends, *({name: value} for name, value in ends.items())):
            try:
                yield part.changed(**changes)
            except EffectError:  # such as a hole larger than its disc
                continue


@pytest.mark.parametrize("part", PARTS)
def test_a_part_stays_finite_at_its_limits(part):
    for extreme in extremes(lively(part)):
        world, effect = World(), scene(extreme)
        copies = world.play(effect), world.play(effect, scale=100, rotation=30, speed=10)
        copies[0].move_to(1000, 0)
        run(world, 3 / 60)
        world.batches()
        assert all(np.isfinite(places(copy)).all() for copy in copies), extreme


@pytest.mark.parametrize("part", BEHAVIORS)
def test_a_copy_among_others_plays_as_it_does_alone(part):
    effect, world = scene(lively(part)), World()
    placements = [{}, {"x": 9, "rotation": 40, "scale": 2}, {"speed": 2, "flip_x": True}]
    copies = [world.play(effect, seed=seed, **place) for seed, place in enumerate(placements)]
    run(world, 0.3)
    for seed, place in enumerate(placements):
        alone = played(effect, 0.3, seed=seed, **place)
        assert places(copies[seed]) == pytest.approx(places(alone), abs=0.01)


KEEP_THEIR_DIRECTION = {"gravity", "wind", "noise", "jitter"}


@pytest.mark.parametrize("part", BEHAVIORS)
def test_a_behavior_moves_scales_turns_and_flips_with_its_copy(part):
    effect = scene(lively(part))
    plain = places(played(effect, 0.3))
    moved = places(played(effect, 0.3, x=64, y=-32, scale=2))
    assert (moved - [64, -32]) / 2 == pytest.approx(plain, abs=0.05)
    if part().type not in KEEP_THEIR_DIRECTION:
        turned = places(played(effect, 0.3, rotation=90, flip_x=True))
        assert -turned[:, ::-1] == pytest.approx(plain, abs=0.05)


@pytest.mark.parametrize("part", BEHAVIORS)
def test_in_local_space_a_behavior_does_not_notice_its_copy_moving(part):
    effect, world = scene(lively(part), space="local"), World()
    still, moving = world.play(effect, seed=1), world.play(effect, seed=1)
    for step in range(1, 19):
        moving.move_to(8 * step, 0)
        world.update(1 / 60)
    relative = moving.particles("a").position - [8 * 18, 0]
    assert relative == pytest.approx(still.particles("a").position, abs=0.05)


DECIDE_AT_EACH_STEP = {"jitter", "hunt", "flee"}


@pytest.mark.parametrize("part", [p for p in BEHAVIORS if p().type not in DECIDE_AT_EACH_STEP])
def test_a_sped_up_copy_gets_to_the_same_place_sooner(part):
    effect = scene(lively(part))
    hurried = played(effect, 0.2, speed=2).particles("a").position
    assert hurried == pytest.approx(played(effect, 0.4).particles("a").position, abs=1.5)
