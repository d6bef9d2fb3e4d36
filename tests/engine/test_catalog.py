"""What must hold for every counter, zone and behavior, found by walking the registry."""

import json
from dataclasses import fields

import numpy as np
import pytest
from effects import burst, effect_of, played, run
from jsonschema import Draft202012Validator
from plugins import only_built_in_parts
from random_effects import IMAGE

from motefx.engine import Behavior, Counter, Effect, EffectError, World, Zone
from motefx.engine.effects.schema import FAMILIES, all_models, json_schema
from motefx.engine.model.describe import describe, field_help, summary

with only_built_in_parts():
    ALL_PARTS = [part for family in FAMILIES for part in family.types.values()]
    MODELS = all_models()
    SCHEMA = json_schema()
PARTS = [part for part in ALL_PARTS if part().type != "report"]
"""`report` changes no particle. Its events are tested with the others."""
BEHAVIORS = [part for part in PARTS if issubclass(part, Behavior)]
WALL = {"zone": {"type": "rect", "x": 30, "y": 5, "width": 20, "height": 400}}
ARENA = {"zone": {"type": "disc", "x": 8, "radius": 35}}
LIVELY = {
    "acceleration": {"radial": 150, "tangential": 300},
    "at_birth": {"chance": 0.7, "speed": [0.5, 2], "x": 10, "ahead": 6, "head_start": 0.05},
    "attractor": {"x": 30, "y": 10},
    "bounds": ARENA | {"kill": True, "pinned": False},
    "collide": WALL | {"bounce": 0.5},
    "confine": ARENA,
    "drag": {"strength": [1, 3]},
    "drift": {"x": 60, "y": -20},
    "gravity": {"x": 90, "y": 200},
    "health": {"points": [20, 50]},
    "hunt": {"turn_rate": 90},
    "kill": WALL,
    "mask": {"image": IMAGE, "scale": 3},
    "point": {"x": 15},
    "rate": {"per_second": 40},
    "maintain": {"count": 20},
    "rotation_over_life": {"acceleration": 200},
    "level": {"stand_in": {"type": "rect", "x": 30, "width": 20}},
    "seek": {"kill": False, "speed": 200},
    "speed_limit": {"speed": 90},
    "spiral": {"outward": 40, "x": 6},
    "steer": {"angle": {"start": 0, "end": 180}},
    "sub_emitter": {"on": "travel", "interval": 0.07, "inherit_velocity": 0.5},
}
"""Settings for the parts whose defaults would do little or nothing in the scene below."""


def lively(part):
    layers = {name: "b" for name, spec in describe(part).items() if spec.kind == "layer"}
    return part(**layers | LIVELY.get(part().type, {}))


def scene(part, **birth):
    """Two layers, with the part in the first. With `None`, the same scene without it."""
    zone = {"type": "disc", "radius": 20}
    layer = {"counters": burst(12), "zone": zone, "speed": [80, 160], "angle": [0, 360]} | birth
    other = layer | {"behaviors": [{"type": "health"}]}
    if isinstance(part, Zone):
        layer |= {"zone": part, "behaviors": [{"type": "collide", "zone": part}]}
    elif isinstance(part, Counter):  # the layer moves, for those that count distance
        layer |= {"counters": [*layer["counters"], part], "tweens": [{"x": 200}]}
    elif part:
        layer["behaviors"] = [part]
    return effect_of(layer, other, target={"x": 150, "y": 60})


def outcome(copy):
    """Every field of every particle, in order of id."""
    layers = [copy.particles(name) for name in "ab"]
    return {
        field.name: np.concatenate([getattr(p, field.name)[p.id.argsort()] for p in layers])
        for field in fields(layers[0])
    }


def unplaced(copy):
    """The outcome in the copy's own coordinates, as if it had been played with no placement."""
    found, mirror = outcome(copy), -1 if copy.flip_x else 1
    cos, sin = np.cos(np.radians(copy.rotation)), np.sin(np.radians(copy.rotation))
    back = np.array([[cos, -sin], [sin, cos]]) * [mirror, 1] / copy.scale
    return found | {
        "position": (found["position"] - [copy.x, copy.y]) @ back,
        "velocity": found["velocity"] @ back,
        "scale": found["scale"] / copy.scale,
        "rotation": (found["rotation"] - copy.rotation) * mirror,
        "spin": found["spin"] * mirror,
    }


def differing(one, other, tolerance):
    """The fields that differ. Velocities may do so by ten times the tolerance."""
    if not np.array_equal(one["id"], other["id"]):
        return {"id"}
    return {
        name
        for name in one
        if abs(one[name] - other[name]).max() > tolerance * (10 if name == "velocity" else 1)
    }


@pytest.mark.parametrize("model", MODELS)
def test_everything_has_help(model):
    assert summary(model)
    assert [name for name in describe(model) if not field_help(model, name)] in ([], ["type"])


def test_the_schema_is_valid_and_refuses_what_the_reader_does():
    Draft202012Validator.check_schema(SCHEMA)
    for fault in ({"sped": 1}, {"speed": "fast"}, {"max_particles": 0}, {"zone": {"type": "x"}}):
        data = {"format": "motefx", "version": 1, "emitters": [{"name": "a"} | fault]}
        assert not Draft202012Validator(SCHEMA).is_valid(data)


@pytest.mark.parametrize("part", ALL_PARTS)
def test_a_part_round_trips_fits_the_schema_and_repeats(part):
    effect = scene(lively(part))
    data = json.loads(json.dumps(effect.to_dict()))
    Draft202012Validator(SCHEMA).validate(data)
    again = Effect.from_dict(data)
    assert (again, hash(again)) == (effect, hash(effect))
    assert not differing(outcome(played(effect, 0.2)), outcome(played(again, 0.2)), 0)


@pytest.mark.parametrize("part", PARTS)
def test_a_part_changes_the_scene_by_more_than_any_test_here_allows(part):
    """Otherwise the tests of it would pass whatever it did."""
    without = scene(None, tweens=[{"x": 200}] if issubclass(part, Counter) else [])
    effects = scene(lively(part), tweens=without.emitters[0].tweens), without
    assert differing(*(outcome(played(effect, 0.3)) for effect in effects), 1.5)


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
        columns = (column for copy in copies for column in outcome(copy).values())
        assert all(np.isfinite(column).all() for column in columns), extreme


@pytest.mark.parametrize("part", BEHAVIORS)
def test_a_copy_among_others_plays_as_it_does_alone(part):
    effect, world = scene(lively(part)), World()
    placements = [{}, {"x": 9, "rotation": 40, "scale": 2}, {"speed": 2, "flip_x": True}]
    copies = [world.play(effect, seed=seed, **place) for seed, place in enumerate(placements)]
    run(world, 0.3)
    for seed, place in enumerate(placements):
        alone = played(effect, 0.3, seed=seed, **place)
        assert not differing(outcome(copies[seed]), outcome(alone), 0.01)


@pytest.mark.parametrize("part", BEHAVIORS)
def test_a_behavior_moves_and_scales_with_its_copy(part):
    effect = scene(lively(part))
    moved = unplaced(played(effect, 0.3, x=64, y=-32, scale=2))
    assert not differing(moved, outcome(played(effect, 0.3)), 0.05)


KEEP_THEIR_DIRECTION = {"gravity", "wind", "drift"}
FLIP_WITHOUT_TURNING = {"noise", "jitter"}


@pytest.mark.parametrize("part", BEHAVIORS)
def test_a_behavior_turns_and_flips_with_its_copy_unless_it_is_meant_not_to(part):
    effect, name = scene(lively(part)), part().type
    plain = outcome(played(effect, 0.3))

    def goes_along(**placement):
        return not differing(unplaced(played(effect, 0.3, **placement)), plain, 0.05)

    assert goes_along(rotation=70) == (name not in KEEP_THEIR_DIRECTION | FLIP_WITHOUT_TURNING)
    assert goes_along(flip_x=True) == (name not in KEEP_THEIR_DIRECTION)


@pytest.mark.parametrize("part", BEHAVIORS)
def test_in_local_space_a_behavior_does_not_notice_its_copy_moving(part):
    effect, world = scene(lively(part), space="local"), World()
    still, moving = world.play(effect, seed=1), world.play(effect, seed=1)
    for step in range(1, 19):
        moving.move_to(8 * step, 0).target = 150 + 8 * step, 60
        world.update(1 / 60)
    assert not differing(unplaced(moving), outcome(still), 0.05)


DECIDE_AT_EACH_STEP = {"jitter", "hunt", "flee"}


@pytest.mark.parametrize("part", [p for p in BEHAVIORS if p().type not in DECIDE_AT_EACH_STEP])
def test_a_sped_up_copy_gets_to_the_same_place_sooner(part):
    effect = scene(lively(part))
    hurried = outcome(played(effect, 0.2, speed=2))
    assert not differing(hurried, outcome(played(effect, 0.4)), 1.5)
