"""Hunting, against arithmetic and against trying all pairs."""

import numpy as np
import pytest
from effects import burst, effect_of, played, run

from motefx.engine import World


def layer(count, zone, *behaviors, **birth):
    counted = {"counters": burst(count), "max_particles": count, "lifetime": None}
    return counted | {"zone": zone, "behaviors": behaviors} | birth


def at(x, y=0):
    return {"type": "point", "x": x, "y": y}


def hunt(**fields):
    return {"type": "hunt", "prey": "b"} | fields


HEALTH = {"type": "health"}


@pytest.mark.parametrize(("x", "y", "health"), [(30, 40, 50), (30, 40.01, 100)])
def test_reach_is_center_to_center_and_inclusive(x, y, health):
    effect = effect_of(layer(1, at(0), hunt()), layer(1, at(x, y), HEALTH, radius=10), loop=False)
    assert played(effect, 1).particles("b").health == pytest.approx([health], abs=1e-3)


def test_prey_dies_at_no_health_and_hunters_spare_their_own_kind():
    effect = effect_of(layer(2, at(0), hunt(), HEALTH), layer(1, at(0), HEALTH), loop=False)
    assert len(played(effect, 59 / 60).particles("b")) == 1
    copy = played(effect, 1)
    assert (len(copy.particles("b")), copy.particles("a").health.tolist()) == (0, [100, 100])


@pytest.mark.parametrize("radius", [0, 15, 150, 1_000_000])
@pytest.mark.parametrize(("hunters", "prey"), [(150, 2000), (2000, 150)])
def test_damage_and_steering_match_all_pairs_within_each_copy(radius, hunters, prey):
    arena = {"type": "rect", "width": 400, "height": 400}
    rules = hunt(radius=radius, sight=radius, damage_per_second=0.6, turn_rate=100_000)
    effect = effect_of(layer(hunters, arena, rules, speed=1), layer(prey, arena, HEALTH))
    world = World()
    copies = {scale: world.play(effect, scale=scale) for scale in (1, 0.5)}
    before = {s: [c.particles(name).position for name in "ab"] for s, c in copies.items()}
    world.update(1 / 60)
    for scale, copy in copies.items():
        way = before[scale][1][None] - before[scale][0][:, None].astype(float)
        distance = np.linalg.norm(way, axis=2)
        within = distance <= radius * scale
        assert copy.particles("b").health == pytest.approx(100 - 0.01 * within.sum(0), abs=1e-3)
        nearest = (way / distance[..., None])[np.arange(hunters), distance.argmin(1)]
        heading = np.where(within.any(1)[:, None], nearest, [1, 0])
        assert copy.particles("a").velocity / scale == pytest.approx(heading, abs=1e-3)


def test_two_crowds_on_one_spot_are_not_tried_pair_by_pair():
    hunters = layer(100_000, at(0), hunt(damage_per_second=0.006, turn_rate=90))
    copy = played(effect_of(hunters, layer(100_000, at(0), HEALTH)), 1 / 60)
    assert np.allclose(copy.particles("b").health, 90, atol=1e-3)


@pytest.mark.parametrize("speed", [1, 2])
def test_hunters_and_prey_turn_at_their_rates(speed):
    flee = {"type": "flee", "hunter": "a", "sight": 5000, "turn_rate": 60}
    hunter = layer(1, at(0), hunt(turn_rate=90, sight=5000), speed=10)
    copy = played(
        effect_of(hunter, layer(1, at(0, 1000), flee, speed=10)), 0.5 / speed, speed=speed
    )
    assert copy.particles("a").velocity[0] == pytest.approx([50**0.5] * 2, abs=1e-3)
    assert copy.particles("b").velocity[0] == pytest.approx([75**0.5, 5], abs=1e-3)


def test_hunting_goes_on_with_an_empty_side():
    world = World()
    lone = {"behaviors": [HEALTH, {"type": "flee", "hunter": "a"}]}
    copy = world.play(effect_of({"behaviors": [hunt(turn_rate=9)]}, lone), scale=2)
    for name in "ab":
        copy.clear().burst(3, name)
        run(world, 0.1)
        assert copy.count == 3
