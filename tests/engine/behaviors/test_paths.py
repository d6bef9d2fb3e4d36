"""Behaviors that shape paths and births, against values worked out on paper."""

import math

import numpy as np
import pytest
from effects import burst, effect_of, played, rate


def one(behavior, seconds, placement=None, **layer):
    effect = effect_of({"counters": burst(1), "behaviors": [behavior]} | layer, loop=False)
    return played(effect, seconds, **placement or {}).particles("a")


def test_rotation_over_life_adds_to_rotation_and_spin():
    turn = {"type": "rotation_over_life", "angle": {"start": 10, "end": 110}}
    assert one(turn, 0.5, rotation=5, spin=20).rotation == pytest.approx([75], abs=0.01)


def test_spin_accelerates_exactly():
    turn = {"type": "rotation_over_life", "angle": 0, "acceleration": 80}
    particle = one(turn, 0.5, spin=20)
    assert particle.rotation == pytest.approx([20 * 0.5 + 80 * 0.5**2 / 2], abs=0.01)
    assert particle.spin == pytest.approx([60], abs=0.01)


def test_steering_at_a_steady_rate_draws_a_circle():
    steer = {"type": "steer", "angle": {"start": 0, "end": 360}}
    particle = one(steer, 1, speed=100, lifetime=2)
    assert particle.position[0] == pytest.approx([0, 200 / math.pi], abs=0.05)
    assert np.hypot(*particle.velocity[0]) == pytest.approx(100, abs=0.01)


def test_steering_holds_with_speed_over_life():
    behaviors = [
        {"type": "steer", "angle": {"start": 0, "end": 360}},
        {"type": "speed_over_life", "multiplier": 0.1},
    ]
    effect = effect_of({"counters": burst(1), "speed": 100, "lifetime": 2, "behaviors": behaviors})
    position = played(effect.changed(loop=False), 1).particles("a").position[0]
    assert position == pytest.approx([0, 20 / math.pi], abs=0.05)


def test_drift_is_a_speed_that_keeps_its_direction_and_scales_with_the_copy():
    drift = {"type": "drift", "x": 30, "y": {"start": 0, "end": 200}}
    particle = one(drift, 0.5, {"rotation": 90, "scale": 2})
    assert particle.position[0] == pytest.approx([2 * 15, 2 * 25], abs=0.01)


@pytest.mark.parametrize(("phase", "side"), [(0, 10), (90, 0), (180, -10)])
def test_a_wave_swings_across_the_travel(phase, side):
    wave = {"type": "wave", "amplitude": 10, "wavelength": 200, "phase": phase}
    particle = one(wave, 0.5, speed=100, angle=-90)
    assert particle.position[0] == pytest.approx([side, -50], abs=0.01)


def test_a_wave_takes_any_shape():
    wave = {"type": "wave", "amplitude": 8, "wavelength": 200, "shape": {"start": 0, "end": 1}}
    assert one(wave, 0.5, speed=100).position[0] == pytest.approx([50, 2], abs=0.01)


def test_birth_chance_thins_a_stream():
    layer = {"counters": rate(4000), "max_particles": 5000, "lifetime": 5}
    copy = played(effect_of(layer | {"behaviors": [{"type": "at_birth", "chance": 0.25}]}), 1)
    assert copy.count == pytest.approx(1000, abs=4 * math.sqrt(4000 * 0.25 * 0.75))


def test_birth_curves_run_over_the_layers_part_of_each_cycle():
    ramp = {"start": 1, "end": 2}
    layer = {"counters": rate(40), "delay": 0.5, "lifetime": 10, "speed": 100}
    layer["behaviors"] = [{"type": "at_birth", "lifetime": ramp, "speed": ramp}]
    particles = played(effect_of(layer, duration=1.51), 2.9).particles("a")
    progress = ((2.9 - particles.age) % 1.51 - 0.5) / 1.01
    assert len(particles) > 70
    assert particles.lifetime == pytest.approx(10 * (1 + progress), abs=0.01)
    assert particles.velocity[:, 0] == pytest.approx(100 * (1 + progress), abs=0.1)


def test_the_birthplace_stretches_and_shifts_with_the_copy():
    birth = {"type": "at_birth", "width": 2, "height": 3, "x": 1, "y": 2, "ahead": 7}
    zone = {"type": "point", "x": 10, "y": 10}
    particle = one(birth, 0, {"x": 100, "rotation": 90}, zone=zone, speed=5)
    assert particle.position[0] == pytest.approx([100 - 32, 28], abs=0.01)


def test_a_head_start_ages_and_moves_a_particle():
    particle = one({"type": "at_birth", "head_start": 0.25}, 0.5, speed=100, spin=40)
    assert (particle.age[0], particle.rotation[0]) == pytest.approx((0.75, 30), abs=0.01)
    assert particle.position[0] == pytest.approx([75, 0], abs=0.01)


def test_adding_it_leaves_living_particles_alone():
    copy = played(effect_of({"counters": burst(5)}), 0.5)
    copy.add_behavior({"type": "at_birth", "chance": 0, "x": 50})
    assert copy.count == 5
    assert not copy.particles("a").position.any()


def test_a_head_start_does_not_hide_a_birth_from_later_behaviors():
    early = {"type": "at_birth", "head_start": 0.25}

    def born(*behaviors):
        layer = {"counters": burst(1), "speed": 400, "behaviors": behaviors}
        return played(effect_of(layer), 0).particles()

    assert len(born(early, {"type": "bounds", "zone": {"type": "rect"}})) == 0
    twice = born(early, early | {"speed": 2})
    assert (twice.age[0], twice.position[0, 0]) == pytest.approx((0.5, 100 + 200))
