"""Ribbons that run out after their particle is gone."""

from copy import deepcopy

import numpy as np
import pytest
from effects import STEP, burst, effect_of, run
from games import Idle
from numpy.testing import assert_allclose
from strips import all_strips, strips_of, trail

from motefx.engine import World

RIBBON = {"seconds": 0.25, "run_out": True}
WALL = {"type": "rect", "x": 110, "width": 100, "height": 100}


def shot(ribbon=None, look=None, **layer):
    """It flies right at 120 px/s, with a ribbon 30 px long."""
    look = {"ribbon": RIBBON | (ribbon or {})} | (look or {})
    flight = {"counters": burst(1), "speed": 120, "angle": 0, "lifetime": 0.5, "look": look}
    return effect_of(flight | layer, duration=0.1, loop=False)


def ends(world):
    return tuple(strips_of(world).center[0, [0, -1], 0])


def started(effect, seconds, **placement):
    world = World()
    copy = world.play(effect, **placement)
    run(world, seconds)
    return world, copy


ENDINGS = {
    "old age": ({}, None),
    "a collision": (
        {
            "lifetime": 9,
            "radius": 0,
            "behaviors": [{"type": "collide", "zone": WALL, "kill": True}],
        },
        None,
    ),
    "a kill zone": ({"lifetime": 9, "behaviors": [{"type": "kill", "zone": WALL}]}, None),
    "a trigger": ({"lifetime": 9, "clears_on": "hit"}, "hit"),
    "stop": ({"lifetime": None, "clears_on": "stop"}, "stop"),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_tail_catches_up_with_where_the_head_ended_and_then_the_copy_finishes(ending):
    layer, trigger = ENDINGS[ending]
    world, copy = started(shot(**layer), 0.5)
    if trigger:
        copy.trigger(trigger)
    for step in range(1, 14):
        world.update(STEP)
        assert len(world.batches()) == 1, "the sprite is gone"
        assert ends(world) == pytest.approx((60, 30 + 2 * step), abs=0.1)
        assert not copy.finished
        assert not len(copy.particles())
    run(world, 3 * STEP)
    assert copy.finished
    assert world.batches() == []


def test_without_run_out_it_vanishes():
    world, copy = started(shot({"run_out": False}), 0.5)
    assert (world.batches(), copy.finished) == ([], True)


@pytest.mark.parametrize("seconds", [0.4, 0.6])
def test_clear_leaves_nothing(seconds):
    world, copy = started(shot(), seconds)
    copy.clear()
    assert (world.batches(), copy.finished) == ([], True)


def test_a_ribbon_that_had_faded_away_does_not_keep_its_copy():
    assert started(shot(look={"fade_out": 0.2}), 0.5)[1].finished


@pytest.mark.parametrize("fps", [60, 144])
@pytest.mark.parametrize("space", ["world", "local"])
def test_nothing_jumps_at_the_hand_over(space, fps):
    color = {"stops": [{"t": 0, "color": "#ff8000"}, {"t": 1, "color": "#2040ff80"}]}
    ribbon = {"color": color, "erode": {"noise": 1}, "scroll": 1.3, "tile": 9}
    bindings = [{"parameter": "power", "field": field, "end": 0.8} for field in ("scale", "alpha")]
    look = {"color": color, "scale": 3, "glow": 0.5}
    effect = shot(ribbon, look, lifetime=1, clears_on="hit", space=space)
    layers = [effect.emitters[0].changed(bindings=bindings)]
    effect = effect.changed(emitters=layers, parameters=[{"name": "power", "default": 1}])
    world = World()
    copy = world.play(effect, 3, 4, scale=2, rotation=30, flip_x=True, tint="#c0ffe0")
    run(world, 0.41, fps)
    before = strips_of(world)
    copy.trigger("hit")
    after = strips_of(world)
    for name in ("center", "side", "shading", "glow"):
        assert_allclose(getattr(after, name), getattr(before, name), atol=2e-3, err_msg=name)
    assert_allclose(after.color.astype(int), before.color, atol=3)
    assert (after.emitter, after.material) == (before.emitter, before.material)


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_a_missiles_trail_runs_out_from_where_it_hit(fps):
    world = World()
    copy = world.play(trail(RIBBON, clears_on="hit"))
    for frame in range(1, fps // 2 + 2):
        copy.move_to(600 * frame / fps, 0)
        world.update(1 / fps)
    hit, (_, tail) = copy.x + 600 / fps, ends(world)
    copy.move_to(hit, 0).trigger("hit")
    for frame in range(1, fps // 6):
        world.update(1 / fps)
        assert ends(world) == pytest.approx((hit, tail + 600 * frame / fps), abs=0.05)
        copy.move_to(0, 500)


@pytest.mark.parametrize(
    "change",
    [
        lambda copy: copy.add_behavior(Idle()),
        lambda copy: copy.add_behavior(Idle()).remove_behavior("idle"),
        lambda copy: copy.configure(gravity=(0, 500), blend="add"),
        lambda copy: copy.replace(shot(name="renamed", seed=copy.effect.emitters[0].stream)),
        lambda copy: setattr(copy, "layer", 3),
    ],
)
def test_it_runs_on_through_a_live_change(change):
    world, copy = started(shot(seed=5), 0.55)
    change(copy)
    run(world, 0.1)
    assert_allclose(strips_of(world).center[0, [0, -1]], [(60, 0), (48, 0)], atol=0.01)
    run(world, 0.15)
    assert copy.finished


def test_it_runs_on_in_a_duplicate_of_the_world():
    world = deepcopy(started(shot(), 0.55)[0])
    run(world, 0.1)
    assert ends(world) == pytest.approx((60, 48), abs=0.01)


def test_a_sleeper_wakes_with_the_ribbons_that_would_be_running_out():
    effect = shot(counters=burst(1, repeat=10, interval=0.1)).changed(loop=True, duration=1)
    pictures = []
    for view in (None, (5000, 0, 100, 100)):
        world = World()
        world.view, copy = view, world.play(effect)
        run(world, 3.05)
        assert bool(copy._member.active.asleep) == bool(view)
        world.view = None
        pictures.append([np.sort(each.center[:, [0, -1], 0], 0) for each in all_strips(world)])
    assert [len(each) for each in pictures[0]] == [2, 5]
    for awake, woken in zip(*pictures, strict=True):
        assert_allclose(woken, awake, atol=0.01)
