"""Seeking and aiming at a copy's target, and following a game's own objects."""

from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from effects import STEP, burst, effect_of, played, run
from numpy.testing import assert_allclose, assert_array_equal

from motefx.engine import EffectError, World

COINS = {"counters": burst(60, once=True), "speed": [0, 900], "angle": [0, 360], "lifetime": None}
ARRIVAL = {"type": "report", "on": "death"}


@pytest.mark.parametrize("target", [(15, 0), (400, -300)])
@pytest.mark.parametrize("speed", [150, 600, 5000])
@pytest.mark.parametrize("strength", [1, 50])
def test_every_particle_arrives_and_none_goes_round_the_target(target, speed, strength):
    seek = {"type": "seek", "speed": speed, "strength": strength}
    world = World()
    layer = COINS | {"behaviors": [{"type": "gravity", "y": 50}, seek, ARRIVAL]}
    copy = world.play(effect_of(layer), target=target)
    angles, arrivals = {}, []
    while copy.count and world.time < 9:
        coins = copy.particles()
        for each, (x, y) in zip(coins.id, coins.position - target, strict=True):
            angles.setdefault(each, []).append(np.arctan2(y, x))
        world.update(STEP)
        arrivals += [np.hypot(e.x - target[0], e.y - target[1]) for e in world.events]
    assert len(arrivals) == 60
    assert max(arrivals) <= 8.01
    assert max(np.ptp(np.unwrap(each)) for each in angles.values()) < 1.25 * np.pi


def test_particles_catch_a_target_that_moves():
    world = World()
    copy = world.play(effect_of(COINS | {"behaviors": [{"type": "seek"}]}))
    for frame in range(180):
        copy.target = pygame.Vector2(200, 0).rotate(frame)
        world.update(STEP)
    assert copy.count == 0


def test_without_kill_they_come_to_rest_on_it():
    effect = effect_of(COINS | {"behaviors": [{"type": "seek", "kill": False}]})
    coins = played(effect, 4, target=(90, 40)).particles()
    assert_allclose(coins.position, [[90, 40]] * 60, atol=0.5)


def test_they_fly_freely_until_their_delay_and_with_no_target():
    free = played(effect_of(COINS), 0.2).particles().position
    effect = effect_of(COINS | {"aim": "target", "behaviors": [{"type": "seek", "delay": 0.25}]})
    assert_array_equal(played(effect, 0.2).particles().position, free)
    assert played(effect, 0.2, target=(0, 0)).count == 60
    assert played(effect, 2, target=(0, 0)).count == 0


@pytest.mark.parametrize("placement", [{}, {"rotation": 70, "scale": 2}, {"flip_x": True}])
def test_births_aim_from_where_each_is_born(placement):
    layer = {"counters": burst(9), "zone": {"type": "disc"}, "aim": "target", "speed": 10}
    born = World().play(effect_of(layer), 5, 5, target=(-80, 200), **placement).particles()
    way = [-80, 200] - born.position
    unit = way / np.hypot(*way.T)[:, None]
    assert_allclose(born.velocity, 10 * placement.get("scale", 1) * unit, atol=1e-3)


def test_the_files_target_serves_until_the_game_gives_one():
    layer = {"counters": burst(1), "aim": "target", "speed": 1}
    copy = World().play(effect_of(layer, target={"x": 0, "y": -50}), 10, 10, scale=2)
    assert copy.target == (10, -90)
    for target, way in (((20, 10), [2, 0]), (None, [0, -2])):
        copy.target = target
        assert_allclose(copy.clear().burst(1).particles().velocity, [way], atol=1e-5)
    with pytest.raises(EffectError, match=r"target: .*\(x, y\)"):
        copy.target = 5


@pytest.mark.parametrize("vector", [tuple, list, np.array, pygame.Vector2])
def test_any_vector_is_a_position(vector):
    copy = World().play(effect_of({"counters": burst(1)}), vector((1, 2)))
    copy.move_to(vector((3, 4)), teleport=True).burst(1).burst(1, x=vector((5, 6)))
    assert copy.particles().position.tolist() == [[1, 2], [3, 4], [5, 6]]


def test_an_offset_turns_with_a_copy_that_faces_its_travel():
    world, ship = World(), SimpleNamespace(x=100, y=100)
    copy = world.play(effect_of({})).follow(ship, offset=(-10, 0), face=True)
    assert (copy.x, copy.y) == (90, 100)
    ship.y += 5
    for _ in range(2):  # it keeps that heading while it stands still
        world.update(STEP)
        assert (copy.x, copy.y, copy.rotation) == pytest.approx((100, 95, 90))


@pytest.mark.parametrize(
    ("is_in_a_group", "until_killed", "stops"),
    [(True, True, True), (True, False, False), (False, True, False)],
)
def test_a_copy_stops_when_its_sprite_is_killed(is_in_a_group, until_killed, stops):
    sprite, world = pygame.sprite.Sprite(), World()
    sprite.rect = pygame.Rect(0, 0, 10, 10)
    copy = world.play(effect_of({"counters": burst(1)})).follow(sprite, until_killed=until_killed)
    group = pygame.sprite.Group([sprite] * is_in_a_group)
    run(world, 0.1)
    sprite.kill()
    world.update(STEP)
    assert (copy.is_emitting, copy.count, len(group)) == (not stops, 1, 0)


WALL = {"type": "rect", "x": 100, "width": 20, "height": 2000}
WALLS = [
    {"type": "collide", "zone": WALL, "bounce": 0},
    {"type": "collide", "zone": {"type": "level"}, "bounce": 0},
    {"type": "confine", "zone": {"type": "rect", "width": 180, "height": 2000}},
    {"type": "confine", "zone": {"type": "disc", "radius": 90}},
    {"type": "kill", "zone": WALL},
]


@pytest.mark.parametrize("wall", WALLS)
@pytest.mark.parametrize(
    ("seek", "target", "passes"),
    [
        ({}, (300, 0), False),
        ({"through_walls": True}, (300, 0), True),
        ({"through_walls": True, "delay": 5}, (300, 0), False),
        ({"through_walls": True}, None, False),
    ],
)
def test_particles_pass_through_walls_only_while_they_seek(wall, seek, target, passes):
    behaviors = [wall, {"type": "seek", "kill": False} | seek]
    world = World()
    world.level = [WALL]
    layer = COINS | {"speed": 300, "angle": 0, "behaviors": behaviors}
    copy = world.play(effect_of(layer), target=target)
    run(world, 0.6)
    assert np.count_nonzero(copy.particles().position[:, 0] > 110) == 60 * passes
