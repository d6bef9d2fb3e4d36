"""Forces and motion against closed forms."""

import math

import numpy as np
import pytest
from effects import burst, effect_of, played, run

from motefx.engine import World


def one(*behaviors, count=1, at=(0, 0), **birth):
    zone = {"type": "point", "x": at[0], "y": at[1]}
    layer = {"counters": burst(count), "lifetime": None, "zone": zone, "behaviors": behaviors}
    return effect_of(layer | birth, loop=False)


def after(seconds, effect, **placement):
    return played(effect, seconds, **placement).particles()


def near(*values, within=0.02):
    return pytest.approx(values, abs=within)


def test_gravity_is_exact_and_keeps_its_direction_in_a_turned_copy():
    effect = one({"type": "gravity", "x": 20, "y": 200}, speed=50)
    assert after(2, effect).position[0] == near(140, 400)
    assert after(2, effect, rotation=90, scale=0.5).position[0] == near(20, 250)


def test_a_strength_varies_over_life_and_between_particles():
    ramp = one({"type": "gravity", "y": 100, "strength": {"start": 0, "end": 2}}, lifetime=2)
    assert after(1, ramp).velocity[0] == near(0, 50, within=1)
    spread = after(1, one({"type": "gravity", "y": 100, "strength": [1, 3]}, count=2000))
    assert np.quantile(spread.velocity[:, 1], [0, 0.5, 1]) == near(100, 200, 300, within=6)
    assert spread.position[:, 1] == pytest.approx(spread.velocity[:, 1] / 2, abs=0.01)


def test_a_zone_limits_a_force():
    # Pushed for the first 50 px only, it leaves at √(2·100·50).
    effect = one({"type": "gravity", "x": 100, "zone": {"type": "rect"}})
    assert after(2, effect, x=500).velocity[0] == near(100, 0, within=2)


def test_drag_is_exponential():
    state = after(1, one({"type": "drag", "strength": 2}, speed=100))
    assert state.velocity[0] == near(100 * math.exp(-2), 0)
    assert state.position[0] == near(50 * (1 - math.exp(-2)), 0)


@pytest.mark.parametrize(("damping", "speed"), [(0, 100), (0.5, 25), (1, 0)])
def test_damping_is_the_fraction_lost_each_second(damping, speed):
    assert after(2, one({"type": "drag", "damping": damping}, speed=100)).velocity[0, 0] == (
        pytest.approx(speed, abs=0.01)
    )


def test_wind_closes_the_gap_to_the_air():
    state = after(1, one({"type": "wind", "x": 0, "y": 80, "strength": 1}, speed=50))
    assert state.velocity[0] == near(50 / math.e, 80 * (1 - 1 / math.e))


def test_an_attractor_pulls_repels_and_fades_with_distance():
    def speed(**fields):
        return after(0.1, one({"type": "attractor", "x": 30, "y": 40} | fields)).velocity[0]

    assert speed(strength=100) == near(6, 8)
    assert speed(strength=-100) == near(-6, -8)
    assert speed(strength=100, reach=100) == near(3, 4, within=0.05)
    assert speed(strength=100, reach=49) == near(0, 0)


def test_an_attractor_swallows_what_flies_through_it():
    hole = {"type": "attractor", "x": 100, "strength": 0, "kill_radius": 2}
    assert played(one(hole, speed=9000), 0.1).count == 0
    assert played(one(hole, speed=9000, angle=2), 0.1).count == 1


def test_a_vortex_pushes_clockwise_and_inward():
    effect = one({"type": "vortex", "strength": 100, "pull": 50}, at=(1000, 0))
    assert after(0.2, effect).velocity[0] == near(-10, 20)


def test_acceleration_is_about_where_the_emitter_was_at_birth():
    world = World()
    copy = world.play(one({"type": "acceleration", "radial": 50, "tangential": 100}, at=(0, 1000)))
    copy.move_to(5000, 5000, teleport=True)
    run(world, 0.2)
    assert copy.particles().velocity[0] == near(-20, 10)


def test_an_orbit_follows_its_angle_and_radius():
    assert after(1, one({"type": "orbit", "speed": 90}, at=(50, 0))).position[0] == near(0, 50)
    spiral = {"type": "orbit", "speed": {"start": 0, "end": 720}, "angle": 90, "aspect": 0.5}
    effect = one(spiral | {"radius": {"start": 100, "end": 0}}, lifetime=2)
    assert after(1, effect).position[0] == near(0, -25)


def test_speed_over_life_scales_travel():
    assert after(1, one({"type": "speed_over_life"}, speed=100, lifetime=2)).position[0] == near(
        75, 0
    )


def test_a_speed_limit_holds_speed_and_travel():
    state = after(2, one({"type": "gravity", "y": 100}, {"type": "speed_limit", "speed": 50}))
    assert state.velocity[0] == near(0, 50)
    assert state.position[0] == near(0, 12.5 + 75)


def test_jitter_is_a_random_walk():
    position = after(1, one({"type": "jitter", "strength": 2}, count=4000)).position
    assert position.std(0) == pytest.approx([math.sqrt(60 * 4 / 3)] * 2, rel=0.05)
    assert abs(np.corrcoef(position.T)[0, 1]) < 0.05


def noise_field(count, **fields):
    zone = {"type": "rect", "width": 960, "height": 960}
    noise = {"type": "noise", "strength": 60} | fields
    return after(1 / 60, one(noise, count=count, max_particles=count, zone=zone))


def test_noise_has_its_strength_and_swirls_without_sinks():
    state = noise_field(100_000)
    assert math.sqrt((state.velocity**2).sum(1).mean()) == pytest.approx(1, rel=0.05)
    grid = {"bins": 64, "range": [(-480, 480)] * 2}
    counts = np.histogram2d(*state.position.T, **grid)[0]
    x, y = (
        np.histogram2d(*state.position.T, weights=v, **grid)[0] / counts for v in state.velocity.T
    )
    divergence = np.gradient(x, axis=0) + np.gradient(y, axis=1)
    curl = np.gradient(y, axis=0) - np.gradient(x, axis=1)
    assert divergence.std() < 0.15 * curl.std()


def test_noise_is_the_same_for_few_particles_as_for_many():
    assert np.array_equal(noise_field(100).velocity, noise_field(70_000).velocity[:100])


def test_a_kill_zone_catches_any_speed():
    wall = {"type": "kill", "zone": {"type": "line", "x": 100, "y": -50, "dx": 0, "dy": 100}}
    assert played(one(wall, speed=900_000), 1 / 60).count == 0
    assert played(one(wall, speed=900_000, angle=30), 1).count == 1
    assert played(one({"type": "kill", "zone": {"type": "disc"}}), 1 / 60).count == 0


def test_bounds_skip_births_and_kill_separately():
    def survivors(**fields):
        screen = {"type": "bounds", "zone": {"type": "rect"}} | fields
        line = {"type": "line", "dx": 100}
        return after(0.25, one(screen, count=1000, zone=line, speed=100)).position[:, 0]

    assert survivors(skip_births=False).max() == pytest.approx(125, abs=1)
    assert survivors().max() == pytest.approx(75, abs=1)
    assert survivors(kill=True).max() == pytest.approx(50, abs=1)


def test_confine_keeps_speed_and_can_turn_at_random():
    def headings(**fields):
        state = after(1.7, one({"type": "confine"} | fields, count=500, speed=100))
        assert np.hypot(*state.velocity.T) == pytest.approx(100, abs=0.01)
        return np.degrees(np.arctan2(state.velocity[:, 1], -state.velocity[:, 0]))

    assert headings() == pytest.approx(0)
    assert np.quantile(headings(random_heading=True), [0, 0.5, 1]) == near(-80, 0, 80, within=8)


def test_flipping_a_copy_leaves_the_swirl_of_particles_that_it_left_behind():
    effect = one({"type": "acceleration", "tangential": 100}, at=(0, 1000))
    assert World().play(effect).flip(x=True).skip(0.2).particles().velocity[0] == near(-20, 0)


def test_thrust_adds_speed_along_the_way():
    effect = one({"type": "thrust", "strength": 50}, speed=100, angle=90)
    assert after(2, effect).position[0] == near(0, 300)
    assert after(2, one({"type": "thrust", "strength": 50})).position[0] == near(0, 0)


def test_a_braking_thrust_stops_for_good_and_holds_against_a_weaker_force():
    brake = {"type": "thrust", "strength": -200}
    stopped = after(2, one(brake, speed=100))
    assert stopped.position[0] == near(100**2 / 400, 0) and not stopped.velocity.any()
    assert after(2, one({"type": "gravity", "y": 150}, brake)).position[0] == near(0, 0)


def test_a_spiral_turns_and_widens_from_where_each_particle_is():
    effect = one({"type": "spiral", "speed": 90, "outward": 20, "x": 5}, at=(15, 0))
    assert after(1, effect).position[0] == near(5, 30)
    inward = one({"type": "spiral", "outward": -20, "x": 5}, at=(15, 0))
    assert after(1, inward).position[0] == near(5, 0)


def test_a_spiral_sends_particles_at_its_center_every_way():
    places = after(1, one({"type": "spiral", "speed": 0, "outward": 50}, count=500)).position
    assert np.hypot(*places.T) == pytest.approx(50, abs=0.01)
    assert places.mean(axis=0) == near(0, 0, within=5)
