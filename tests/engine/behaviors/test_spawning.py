"""Children start at the exact instant and place of their parent's event."""

import numpy as np
import pytest
from effects import burst, effect_of, played, run

from motefx.engine import World

FLOOR = {"type": "line", "x": -500, "y": 90, "dx": 1000}
FALL = {"type": "gravity", "y": 1000}
LANDING = 0.18**0.5


def family(on, *behaviors, parent=(), child=(), **fields):
    spawner = {"type": "sub_emitter", "emitter": "b", "on": on} | fields
    first = {"counters": burst(1), "speed": 100, "behaviors": [*behaviors, spawner]} | dict(parent)
    return effect_of(first, {"lifetime": 10} | dict(child), loop=False)


def children(effect, seconds=0.5, **placement):
    return played(effect, seconds, **placement).particles("b")


def test_on_birth():
    effect = family("birth", parent={"counters": burst(1, time=0.11)}, child={"speed": 10}, count=3)
    born = children(effect, x=40)
    assert born.age == pytest.approx([0.39] * 3, abs=1e-5)
    assert born.position[0] == pytest.approx([43.9, 0], abs=1e-3)


def test_on_death():
    born = children(family("death", FALL, parent={"lifetime": 0.305}))
    assert born.age == pytest.approx([0.195], abs=1e-5)
    assert born.position[0] == pytest.approx([30.5, 500 * 0.305**2], abs=1e-3)


@pytest.mark.parametrize("floor", [FLOOR, FLOOR | {"dy": 1e-4}])
@pytest.mark.parametrize(
    ("on", "kill"), [("collision", False), ("collision", True), ("death", True)]
)
def test_on_striking_a_floor(floor, on, kill):
    collide = {"type": "collide", "zone": floor, "point_sized": True, "kill": kill}
    born = children(family(on, FALL, collide))
    assert born.age == pytest.approx([0.5 - LANDING], abs=5e-5)
    assert born.position[0] == pytest.approx([100 * LANDING, 90], abs=0.015)


def test_on_entering_a_kill_zone():
    kill = {"type": "kill", "zone": {"type": "disc", "x": 91}}
    born = children(family("death", kill))
    assert born.age == pytest.approx([0.09], abs=2e-4)
    assert born.position[0] == pytest.approx([41, 0], abs=0.015)


def test_a_resting_parent_does_not_keep_firing():
    collide = {"type": "collide", "zone": FLOOR, "bounce": 0}
    assert len(children(family("collision", FALL, collide, parent={"lifetime": 5}), 2)) == 1


@pytest.mark.parametrize("interval", [0.007, 0.11])
def test_along_the_way(interval):
    born = children(family("travel", FALL, parent={"lifetime": 0.4}, interval=interval))
    times = np.arange(interval, 0.4, interval)
    assert born.age == pytest.approx(0.5 - times, abs=1e-5)
    assert born.position == pytest.approx(np.c_[100 * times, 500 * times**2], abs=2e-3)


def test_children_inherit_only_what_is_chosen():
    parent = {"lifetime": 0.25, "look": {"color": "#ff0000", "scale": 3}}
    plain = children(family("death", parent=parent, inherit_position=False))
    assert [*plain.position[0], *plain.scale[0], *plain.color[0]] == [0, 0, 1, 1, 1, 1, 1, 1]
    chosen = {"inherit_velocity": 0.5, "inherit_color": True, "inherit_scale": True}
    heir = children(family("death", parent=parent, **chosen))
    assert heir.position[0] == pytest.approx([25 + 12.5, 0], abs=1e-3)
    assert [*heir.scale[0], *heir.color[0]] == [3, 3, 1, 0, 0, 1]


def test_even_children_make_a_ring():
    ring = children(family("birth", child={"speed": 1}, count=4, even=True)).velocity
    assert ring == pytest.approx(np.array([[1, 0], [0, 1], [-1, 0], [0, -1]]), abs=1e-6)


def test_children_stay_in_their_parents_copy():
    world, effect = World(), family("death", parent={"lifetime": 0.305})
    plain, turned = world.play(effect), world.play(effect, x=500, rotation=90, scale=2, speed=2)
    run(world, 0.5)
    assert plain.particles("b").position == pytest.approx(np.array([[30.5, 0]]), abs=1e-3)
    assert turned.particles("b").position == pytest.approx(np.array([[500, 61]]), abs=1e-3)
    assert turned.particles("b").age == pytest.approx([0.695], abs=1e-5)


def test_a_flood_of_events_fills_the_childrens_layer_and_no_more():
    crowd = {"counters": burst(50_000), "max_particles": 50_000, "lifetime": None}
    effect = family("travel", parent=crowd, interval=0.001, count=100_000)
    assert len(children(effect, 1 / 60, speed=50)) == 1000


def test_travel_events_keep_their_beat_in_an_old_parent():
    aged = {"type": "at_birth", "head_start": 100}
    trail = {"type": "sub_emitter", "emitter": "b", "on": "travel", "interval": 0.05}
    parent = {"counters": burst(1), "lifetime": None, "behaviors": [aged, trail]}
    ages = played(effect_of(parent, {"lifetime": 9}, loop=False), 1).particles("b").age
    assert ages == pytest.approx(np.arange(19, -1, -1) * 0.05, abs=1e-3)
