"""Copies and layers that are moved, turned, scaled, flipped, tinted and sped up."""

from types import SimpleNamespace

import numpy as np
import pytest
from effects import STEP, burst, effect_of, played, rate, run
from numpy.testing import assert_allclose

from motefx.engine import EffectError, World

SHOT = {
    "counters": burst(1),
    "lifetime": 9,
    "x": 5,
    "zone": {"type": "point", "x": 5, "y": 2},
    "speed": 60,
    "rotation": 10,
    "spin": 20,
    "behaviors": [{"type": "gravity", "y": 40}],
}


@pytest.mark.parametrize(
    ("placement", "position", "rotation"),
    [
        ({}, (70, 22), 30),
        ({"x": 100, "y": -50}, (170, -28), 30),
        ({"rotation": 90}, (-2, 90), 120),
        ({"scale": 2}, (140, 44), 30),
        ({"flip_x": True}, (-70, 22), -30),
        ({"flip_y": True}, (70, 18), 150),
    ],
)
@pytest.mark.parametrize("space", ["world", "local"])
def test_births_follow_the_copy_while_gravity_keeps_its_direction(
    placement, position, rotation, space
):
    p = played(effect_of(SHOT | {"space": space}, duration=9), 1, **placement).particles()
    assert_allclose([*p.position[0], p.rotation[0]], [*position, rotation], atol=1e-3)
    assert p.scale.tolist() == [[placement.get("scale", 1)] * 2]


def test_local_particles_follow_and_world_particles_stay():
    layer = {"counters": burst(1), "lifetime": 9, "zone": {"type": "point", "x": 10}, "speed": 60}
    world = World()
    effect = effect_of(layer, layer | {"space": "local"}, duration=9)
    copy, still = world.play(effect), world.play(effect)
    copy.move_to(100, 0)
    copy.rotation, copy.scale = 90, 2
    run(world, 0.5)
    assert_allclose(copy.particles("a").position, [[40, 0]], atol=1e-3)
    local = copy.particles("b")
    assert_allclose([*local.position[0], *local.velocity[0]], [100, 80, 0, 120], atol=1e-3)
    assert_allclose([local.rotation[0], local.scale[0, 0]], [90, 2])
    assert still.particles("b").position.tolist() == still.particles("a").position.tolist()
    assert_allclose(copy.move_to(0, 0, teleport=True).particles("b").position, [[0, 80]], atol=1e-3)


def test_a_paused_copy_still_takes_its_local_particles_along():
    world = World()
    copy = world.play(effect_of({"counters": burst(1), "space": "local"})).pause().move_to(30, 0)
    world.update(STEP)
    assert copy.particles().position.tolist() == [[30, 0]]


def test_turning_takes_the_short_way_round():
    world = World()
    copy = world.play(effect_of({"counters": rate(600), "speed": 100}), rotation=359)
    copy.rotation = 1
    world.update(STEP)
    assert (copy.particles().velocity[:, 0] > 99).all()


def test_a_sped_up_copy_lives_faster_beside_a_normal_one():
    effect = effect_of(SHOT | {"counters": rate(30) + burst(1, time=0.33)})
    world = World()
    fast, normal, frozen = (world.play(effect, speed=speed) for speed in (2.5, 1, 0))
    run(world, 1)
    for copy, seconds in ((fast, 2.5), (normal, 1)):
        expected = played(effect, seconds).particles()
        assert_allclose(copy.particles().age, expected.age, atol=1e-4)
        assert_allclose(copy.particles().position, expected.position, atol=1e-2)
    assert frozen.count == 0


def test_a_tint_colors_live_particles_at_once():
    world = World()
    effect = effect_of({"counters": burst(1), "look": {"color": "#ff8000"}})
    copy, _ = world.play(effect), world.play(effect)
    copy.tint = (0, 1, 1, 0.2)
    assert world.batches()[0].color.tolist() == [[0, 128, 0, 51], [255, 128, 0, 255]]
    assert_allclose(copy.particles().color, [[0, 128 / 255, 0, 0.2]])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("x", float("nan")),
        ("scale", -1),
        ("speed", 1e9),
        ("tint", "red"),
        ("tint", (2.5, 0, 0)),
        ("layer", "top"),
        ("scale", (2, 1)),
    ],
)
def test_a_bad_placement_is_refused_by_name(name, value):
    world = World()
    with pytest.raises(EffectError, match=f"^{name}: "):
        world.play(effect_of(SHOT), **{name: value})
    assert world.copies == []


@pytest.mark.parametrize(
    "make",
    [
        lambda x: {"center": (x, 4)},
        lambda x: {"rect": SimpleNamespace(center=(x, 4))},
        lambda x: {"center_x": x, "center_y": 4},
        lambda x: {"x": x, "y": 4},
    ],
)
def test_emission_follows_an_objects_center(make):
    world, ship = World(), SimpleNamespace(**make(100))
    copy = world.play(effect_of({"counters": [{"type": "distance", "spacing": 10}]})).follow(ship)
    vars(ship).update(make(135))
    world.update(STEP)
    assert_allclose(copy.particles().position, [[110, 4], [120, 4], [130, 4]], atol=1e-3)
    vars(ship).update(make(500))
    copy.follow(None)
    world.update(STEP)
    assert copy.count == 3


def test_particles_inherit_the_emitters_velocity():
    world = World()
    copy = world.play(effect_of({"counters": rate(90), "inherit_velocity": 0.5}))
    for frame in range(1, 11):
        copy.move_to(0, frame * 10)
        world.update(1 / 30)
    assert_allclose(copy.particles().velocity, [[0, 150]] * 30, atol=1e-2)


def test_radial_speed_runs_along_the_birth_offset():
    layer = {"counters": burst(50), "zone": {"type": "disc"}, "radial_speed": -30, "speed": 5}
    p = played(effect_of(layer), 0).particles()
    inward = -p.position / np.hypot(*p.position.T)[:, None]
    assert_allclose(p.velocity, inward * 30 + (5, 0), atol=1e-4)


def test_radial_speed_adds_nothing_at_a_zero_offset():
    layer = {"counters": burst(1), "zone": {"type": "disc", "radius": 0}, "radial_speed": 30}
    assert played(effect_of(layer), 0.1).particles().velocity.tolist() == [[0, 0]]


def test_an_outward_aim_and_launch_alignment():
    layer = {"counters": burst(20), "zone": {"type": "disc", "x": 200}, "speed": 1, "angle": 90}
    p = played(effect_of(layer | {"aim": "outward", "look": {"align": "launch"}}), 0).particles()
    heading = np.arctan2(p.position[:, 1], p.position[:, 0] - 200) + np.pi / 2
    assert_allclose(p.velocity, np.transpose([np.cos(heading), np.sin(heading)]), atol=1e-4)
    assert_allclose(p.rotation, np.degrees(heading), atol=1e-2)


def test_layer_tweens_place_each_birth_unrounded_and_start_over_each_cycle():
    tweens = [{"duration": 0.5, "x": 10, "rotation": 90}, {"time": 0.5, "duration": 0.25, "y": 7}]
    layer = {"counters": rate(47), "lifetime": 9, "speed": 1e-3, "tweens": tweens}
    p = played(effect_of(layer, duration=0.91), 2).particles()
    time = np.arange(1, 95) / 47 % 0.91
    first, second = np.minimum(time / 0.5, 1), np.clip((time - 0.5) / 0.25, 0, 1)
    assert_allclose(p.position, np.transpose([10 * first, 7 * second]), atol=5e-3)
    assert_allclose(p.rotation, 90 * first, atol=1e-3)


def test_a_tween_drives_a_distance_counter_without_a_streak_back():
    layer = {"counters": [{"type": "distance", "spacing": 10}], "lifetime": 9}
    p = played(effect_of(layer | {"tweens": [{"duration": 0.5, "x": 30}]}), 2).particles()
    assert_allclose(p.position[:, 0], [10, 20, 30] * 2, atol=1e-3)


def test_local_particles_grow_back_from_a_scale_of_nothing():
    tweens = [{"duration": 0.1, "scale": 0}, {"time": 0.2, "duration": 0.1, "scale": 2}]
    layer = {"counters": burst(1), "zone": {"type": "point", "x": 10}, "space": "local"}
    p = played(effect_of(layer | {"tweens": tweens}), 0.5).particles()
    assert_allclose([p.position[0, 0], p.scale[0, 0]], [20, 2], rtol=1e-3)


def test_a_revived_copy_follows_again_without_a_streak():
    world, ship = World(), SimpleNamespace(x=0, y=0)
    copy = world.play(effect_of({"counters": rate(600)})).follow(ship).stop()
    world.update(STEP)
    ship.x = 100
    copy.emit()
    ship.x = 110
    world.update(STEP)
    assert_allclose(copy.particles().position[:, 0], np.arange(101, 111), atol=1e-3)


def test_a_burst_inherits_the_motion_of_the_last_step():
    world = World()
    copy = world.play(effect_of({"inherit_velocity": 1})).move_to(10, 0)
    world.update(STEP)
    assert_allclose(copy.burst(1).particles().velocity, [[600, 0]], atol=1e-3)


@pytest.mark.parametrize("space", ["world", "local"])
def test_a_burst_takes_the_aim_given_just_before_it(space):
    world = World()
    copy = world.play(effect_of({"speed": 60, "x": 5, "space": space}))
    world.update(STEP)
    copy.rotation, copy.scale = 90, 2
    copy.move_to(100, 0).burst(1).burst(1, x=0, y=0)
    world.update(STEP)
    p = copy.particles()
    assert_allclose([p.position, p.velocity], [[[100, 12], [0, 12]], [[0, 120]] * 2], atol=1e-3)
    assert_allclose(p.scale, 2)


def test_a_copy_moved_while_silent_starts_without_a_streak():
    world = World()
    copy = world.play(effect_of({"counters": rate(240) + burst(1)})).stop()
    world.update(STEP)
    copy.move_to(100, 0).emit()
    world.update(STEP)
    assert copy.particles().position[:, 0].tolist() == [0] + [100] * 5


def test_a_burst_elsewhere_orbits_its_own_place():
    layer = {"behaviors": [{"type": "orbit", "radius": 10, "angle": 0, "speed": 180}]}
    p = World().play(effect_of(layer)).burst(1, x=500, y=400).skip(0.5).particles()
    assert_allclose(p.position, [[500, 410]], atol=1e-3)
