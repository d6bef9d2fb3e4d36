"""Colliding with the world's tiles and zones."""

import numpy as np
import pytest
from effects import STEP, burst, effect_of, played, run
from numpy.testing import assert_allclose, assert_array_equal

from motefx.engine import EffectError, Tiles, World
from motefx.engine.zones import Disc, Mask, Rect

WEIGHT = {"type": "gravity", "y": 600}
FLAT = Rect(y=96, width=4000, height=64)
FLOORS = {
    "tiles": lambda: Tiles([[0] * 125] * 2 + [[1] * 125] * 2, size=32, x=-2000),
    "zones": lambda: [Rect(x=x, y=96, width=32, height=64) for x in range(-1984, 2000, 32)],
}


def collider(zone=None, **fields):
    return {"type": "collide", "zone": zone or {"type": "level"}} | fields


def in_level(level, layer, seconds, *others, **placement):
    world = World()
    world.level = level
    copy = world.play(effect_of(layer, *others), **placement)
    run(world, seconds)
    return world, copy


def spray(*behaviors, **fields):
    layer = {"counters": burst(40, once=True), "lifetime": 9, "speed": [50, 400], "angle": [0, 180]}
    return layer | {"behaviors": behaviors} | fields


@pytest.mark.parametrize("floor", FLOORS)
@pytest.mark.parametrize("bounce", [0, 0.6])
@pytest.mark.parametrize("radius", [0, 5, 40])
def test_a_floor_of_many_pieces_is_as_smooth_as_one(floor, bounce, radius):
    _, copy = in_level(FLOORS[floor](), spray(WEIGHT, collider(bounce=bounce), radius=radius), 1.2)
    whole = played(effect_of(spray(WEIGHT, collider(FLAT, bounce=bounce), radius=radius)), 1.2)
    assert_allclose(copy.particles().velocity[:, 0], whole.particles().velocity[:, 0], atol=0.01)
    assert_allclose(copy.particles().position, whole.particles().position, atol=0.3)


@pytest.mark.parametrize("depth", [10_000.1, 30_000.7])
def test_sliding_over_seams_stays_smooth_far_from_the_origin(depth):
    floor = Tiles([[1] * 500], size=8, x=-2000, y=depth)
    layer = spray(WEIGHT, collider(bounce=0), radius=0, angle=0)
    world, copy = in_level(floor, layer, 0, y=depth - 1)
    at_birth = copy.particles().velocity
    run(world, 2)
    assert_allclose(copy.particles().velocity, at_birth, atol=0.01)


@pytest.mark.parametrize("speed", [300, 20_000, 900_000])
@pytest.mark.parametrize("radius", [0, 3])
def test_nothing_gets_out_of_a_cave_whose_walls_meet_only_at_corners(speed, radius):
    cave = ["   #", "  # #", " #   #", "#  #  #", " #   #", "  # #", "   #"]
    tiles = Tiles(cave, size=20)
    layer = spray(
        collider(), counters=burst(150, once=True), speed=speed, angle=[0, 360], radius=radius
    )
    world, copy = in_level(tiles, layer, 0, x=50, y=70)
    for _ in range(30):
        world.update(STEP)
        column, row = (copy.particles().position // 20).astype(int).T
        assert (abs(column - 3) + abs(row - 3) < 3).all()
        assert not tiles[row, column].any()


def test_cells_change_while_it_plays():
    tiles = Tiles(["", "", "###", "", "###"], size=10)
    rock = spray(WEIGHT, collider(bounce=0), counters=burst(1, once=True), speed=0)
    world, copy = in_level(tiles, rock, 0.5, x=15)
    heights = [copy.particles().position[0, 1]]
    for change in ((2, 1, False), (3, slice(None), True)):
        tiles[change[:2]] = change[2]
        if change[2]:
            tiles[2, 1] = False
        run(world, 0.5)
        heights.append(copy.particles().position[0, 1])
    assert_allclose(heights, [19, 39, 29], atol=0.05)


def test_a_particle_born_deep_in_the_rock_is_moved_out():
    tiles = Tiles(np.ones((40, 40)), size=8)
    _, copy = in_level(
        tiles, spray(collider(), speed=0, zone={"type": "disc"}), 2 * STEP, x=160, y=160
    )
    assert (abs(copy.particles().position - 160).max(axis=1) >= 160).all()


@pytest.mark.parametrize("kind", ["collide", "kill"])
def test_the_stand_in_serves_only_where_there_is_no_level(kind):
    def fall(zone):
        return spray(WEIGHT, {"type": kind, "zone": zone}, {"type": "report", "on": "death"})

    layer = fall({"type": "level", "stand_in": FLAT})
    placement = {"x": 7, "y": -40, "scale": 0.5}
    as_before = played(effect_of(fall(FLAT)), 0.2, **placement).particles().position
    assert_array_equal(in_level(None, layer, 0.2, **placement)[1].particles().position, as_before)

    world, copy = in_level([Rect(y=250, width=4000)], layer, 0, **placement)
    lowest = []
    for _ in range(100):
        world.update(STEP)
        lowest += [*copy.particles().position[:, 1], *(event.y for event in world.events)]
    assert 195 < max(lowest) <= 200
    for level in ([], None):
        _, free = in_level(level, fall({"type": "level"}), 1.5)
        assert free.particles().position[:, 1].min() > 600


def test_a_level_can_be_given_and_taken_while_copies_play():
    world, copy = in_level(None, spray(WEIGHT, collider(bounce=0)), STEP)
    world.level = [FLAT.to_dict(), Disc(x=900)]
    run(world, 1)
    assert copy.particles().position[:, 1].max() < 64
    world.level = None
    run(world, 0.5)
    assert copy.particles().position[:, 1].min() > 100


def test_the_radius_can_follow_the_sprite():
    look = {"sprite": {"shape": "circle", "size": [60, 40]}, "scale": {"start": 1, "end": 0}}
    rock = spray(WEIGHT, collider(FLAT, bounce=0), speed=0, lifetime=2, look=look, fit_radius=0.5)
    assert World().play(effect_of(rock)).particles().radius.tolist() == [10] * 40
    rocks = played(effect_of(rock), 1, scale=2).particles()
    assert_allclose(rocks.radius, 5, atol=1e-3)
    assert_allclose(rocks.position[:, 1], 128 - 10, atol=0.05)


@pytest.mark.parametrize(("angle", "normal"), [(0, [-1, 0]), (90, [0, -1]), (170, [1, 0])])
def test_collision_children_can_aim_along_the_normal(angle, normal):
    parent = {"type": "sub_emitter", "emitter": "b", "on": "collision"}
    shot = spray(collider(kill=True), parent, speed=300, angle=angle - 30)
    room = Tiles(["###", "# #", "###"], size=60, x=-90, y=-90)
    _, copy = in_level(room, shot, 0.2, {"aim": "normal", "speed": 10}, rotation=30)
    assert_allclose(copy.particles("b").velocity, [np.multiply(normal, 10)] * 40, atol=1e-3)


@pytest.mark.parametrize("speed", [50, 3000])
def test_travel_children_can_be_spaced_by_distance_so_that_a_rock_at_rest_makes_none(speed):
    parent = {"type": "sub_emitter", "emitter": "b", "on": "travel", "spacing": 7}
    stick = collider(FLAT, bounce=0, friction=1)
    rock = spray(stick, parent, counters=burst(1, once=True), speed=speed, angle=90, radius=0.5)
    smoke = played(effect_of(rock, {"lifetime": 9}), 2).particles("b")
    assert len(set(smoke.id)) == 9
    if speed < 100:  # a faster one is stopped within a step, along which its children are spread
        assert_allclose(smoke.position[:, 1], np.arange(1, 10) * 7, atol=0.5)


@pytest.mark.parametrize(
    "rows",
    [
        [[0, "rock"], [1, None, 2]],
        [" #", "#.#"],
        "\n0X\r\n1 1\n",
        np.array([[0, 7, 0], [1, 0, 0.5]]),
    ],
    ids=["objects", "lines", "text", "array"],
)
def test_rows_are_read_as_games_write_them(rows):
    tiles = Tiles(rows)
    assert (tiles.shape, tiles.size, tiles[0, 1]) == ((2, 3), 32, True)
    assert tiles[:, :].tolist() == [[False, True, False], [True, False, True]]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Tiles([1, 0, 1]), "rows: .*a list of rows"),
        (lambda: Tiles(np.ones((2, 2, 3))), "rows: .*a list of rows"),
        (lambda: Tiles([[1]], size=0), "size: 0 is not allowed"),
        (lambda: Tiles([range(10**6)] * 100), "the most is 16777216"),
        (lambda: setattr(World(), "level", [[0, 1], [1, 1]]), r"level\[0\]: .*not a zone"),
        (lambda: setattr(World(), "level", FLAT), "Tiles, a list of zones, or None"),
        (lambda: setattr(World(), "level", [FLAT, {"type": "level"}]), r"level\[1\]: .*built-in"),
        (lambda: setattr(World(), "level", [Mask(image="missing.png")]), r"level\[0\]: .*missing"),
    ],
)
def test_a_bad_level_is_refused_with_the_cause(make, message):
    with pytest.raises(EffectError, match=message):
        make()
