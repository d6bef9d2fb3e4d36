"""Births, deaths and motion against closed forms, at any frame rate."""

import itertools
import math

import numpy as np
import pytest
from effects import STEP, burst, effect_of, played, rate, run
from numpy.testing import assert_allclose, assert_array_equal

from motefx.engine import World

BUSY = effect_of(
    {
        "counters": rate(137) + burst(9, time=0.21),
        "zone": {"type": "disc"},
        "lifetime": [0.3, 1.2],
        "speed": [50, 200],
        "angle": [0, 360],
        "spin": [-90, 90],
        "look": {"scale": {"start": [1, 2], "end": 0}, "alpha": [0.2, 1]},
        "behaviors": [{"type": "gravity", "y": 300}, {"type": "noise"}],
    },
    duration=0.73,
)


def assert_same(a, b):
    assert len(a) > 0
    for name in ("position", "velocity", "scale", "color", "age", "rotation", "id"):
        assert_array_equal(getattr(a, name), getattr(b, name), err_msg=name)


@pytest.mark.parametrize("updates", [[1 / 30], [1 / 144], [0.004, 0.031, 0.015], [0.2, 0.05]])
def test_any_frame_rate_gives_the_same_particles(updates):
    world = World()
    copy = world.play(BUSY)
    for dt in itertools.islice(itertools.cycle(updates), round(2 / sum(updates)) * len(updates)):
        world.update(dt)
    assert_same(copy.particles(), played(BUSY, 2).particles())


def test_skipping_equals_playing():
    reference = played(BUSY, 1.5).particles()
    assert_same(World().play(BUSY).skip(0.505).skip(0.995).particles(), reference)
    world = World()
    copy = world.play(BUSY)
    world.skip(1.5)
    assert_same(copy.particles(), reference)
    assert_same(World().play(BUSY.changed(prewarm=1.5)).particles(), reference)


def test_the_kth_birth_is_at_k_over_rate():
    particles = played(effect_of({"counters": rate(7), "lifetime": 9}), 3).particles()
    assert_allclose(particles.age, 3 - np.arange(1, 22) / 7, atol=1e-5)


def test_fractions_of_a_rate_carry_over_cycles():
    effect = effect_of({"counters": rate(0.4), "lifetime": 99}, duration=0.33)
    assert_allclose(played(effect, 11).particles().age, [8.5, 6, 3.5, 1], atol=1e-4)


@pytest.mark.parametrize("lifetime", [0.05, 0.1, 0.3, 1, 1.5, 7.35])
def test_a_particle_dies_when_its_age_reaches_its_lifetime(lifetime):
    world = World()
    copy = world.play(effect_of({"counters": burst(3), "lifetime": lifetime}, loop=False))
    assert copy.count == world.count == 3
    run(world, lifetime - STEP)
    assert copy.count == 3
    world.update(STEP)
    assert copy.count == 0


def test_constant_acceleration_is_exact_for_births_within_a_step():
    layer = {"counters": rate(47), "lifetime": 5, "speed": 100, "angle": -60, "spin": 30}
    layer["behaviors"] = [{"type": "gravity", "x": 20, "y": 200}]
    p = played(effect_of(layer), 2, x=10, y=20).particles()
    age = p.age[:, None].astype(float)
    launch, pull = 100 * np.array([0.5, -math.sqrt(3) / 2]), np.array([20, 200])
    assert_allclose(p.position, (10, 20) + launch * age + pull * age**2 / 2, atol=2e-3)
    assert_allclose(p.velocity, launch + pull * age, atol=2e-3)
    assert_allclose(p.rotation, 30 * p.age, atol=1e-3)


def test_ranges_are_uniform_and_independent():
    layer = {"counters": burst(20_000), "max_particles": 20_000, "lifetime": [1, 3]}
    p = played(effect_of(layer | {"speed": [100, 200], "angle": [0, 90], "spin": [0, 1]}), 0)
    p = p.particles()
    angle = np.degrees(np.arctan2(p.velocity[:, 1], p.velocity[:, 0]))
    draws = np.array([(p.lifetime - 1) / 2, np.hypot(*p.velocity.T) / 100 - 1, angle / 90, p.spin])
    assert_allclose(np.sort(draws), np.tile(np.linspace(0, 1, 20_000), (4, 1)), atol=0.015)
    assert_allclose(np.corrcoef(draws), np.eye(4), atol=0.03)
    assert abs(np.corrcoef(draws[0, 1:], draws[0, :-1])[0, 1]) < 0.03


def test_a_full_pool_builds_no_backlog_and_reshuffles_nothing():
    layer = {"counters": rate(60), "lifetime": 100, "speed": [0, 100]}
    world = World()
    small = world.play(effect_of(layer | {"max_particles": 10}))
    run(world, 1)
    assert small.count == 10
    small.clear()
    run(world, 3 * STEP)
    roomy = played(effect_of(layer), 1 + 3 * STEP).particles()
    assert_array_equal(small.particles().velocity, roomy.velocity[-3:])


def test_a_pool_sized_for_its_rate_never_starves():
    effect = effect_of({"counters": rate(100), "lifetime": 1, "max_particles": 100})
    assert_allclose(np.diff(played(effect, 3.5).particles().age), np.full(99, -0.01), atol=1e-5)


@pytest.mark.parametrize(
    ("dt", "count"), [(10, 25), (math.inf, 25), (-1, 0), (math.nan, 0), (np.float32(0.1), 10)]
)
def test_an_update_plays_from_nothing_to_a_quarter_second(dt, count):
    world = World()
    world.play(effect_of({"counters": rate(100)}))
    world.update(dt)
    assert world.count == count


@pytest.mark.parametrize("fps", [20, 60, 144])
def test_a_fast_emitter_leaves_an_even_line(fps):
    world = World()
    copy = world.play(effect_of({"counters": rate(500), "lifetime": 9}))
    for frame in range(1, fps + 1):
        copy.move_to(3000 * frame / fps, 0)
        world.update(1 / fps)
    assert_allclose(copy.particles().position[:, 0], np.arange(1, 501) * 6, atol=0.01)


def test_a_teleport_leaves_no_streak():
    world = World()
    copy = world.play(effect_of({"counters": rate(600) + burst(1)}))
    copy.move_to(500, 0, teleport=True)
    world.update(STEP)
    assert copy.particles().position[:, 0].tolist() == [0] + [500] * 10


def test_a_cycle_repeats_its_bursts_at_their_instants():
    effect = effect_of({"counters": burst(1, time=0.105), "lifetime": 9}, duration=0.41)
    assert_allclose(played(effect, 1).particles().age, [0.895, 0.485, 0.075], atol=1e-5)


def test_cycles_shorter_than_a_step_all_fire():
    effect = effect_of({"counters": burst(1), "lifetime": 9}, duration=0.004)
    assert_allclose(played(effect, 0.1).particles().age, 0.1 - np.arange(26) * 0.004, atol=1e-5)


def test_a_one_shot_ends_with_its_cycle_and_finishes_with_its_last_particle():
    world = World()
    copy = world.play(effect_of({"counters": rate(10), "lifetime": 2}, loop=False))
    run(world, 1)
    assert (copy.count, copy.is_emitting, copy.finished) == (10, False, False)
    run(world, 2)
    assert copy.finished
    assert world.copies == []


def test_delay_and_length_bound_each_cycle():
    layer = {"counters": rate(10) + burst(1), "lifetime": 9, "delay": 0.255, "length": 0.3}
    births = 2 - played(effect_of(layer), 2).particles().age
    assert_allclose(births, np.add.outer([0, 1], [0.255, 0.355, 0.455, 0.555]).ravel(), atol=1e-5)


def test_a_rate_curve_weights_the_cycle():
    layer = {"counters": rate(400), "lifetime": 9, "rate_curve": {"start": 0, "end": 1}}
    effect = effect_of(layer, duration=2)
    assert [played(effect, time).count for time in (1, 2, 3)] == [100, 400, 500]


@pytest.mark.parametrize("delay", [0, 0.1])
def test_a_period_makes_births_repeat_exactly(delay):
    world = World(period=1)
    copy = world.play(BUSY.changed(duration=0.5, emitters=[BUSY.emitters[0].changed(delay=delay)]))
    world.skip(2)
    before = copy.particles()
    world.skip(1)
    assert_array_equal(copy.particles().id, before.id)
    assert_allclose(copy.particles().position, before.position, atol=0.05)


def test_editing_one_field_or_layer_reshuffles_nothing_else():
    layer = {"name": "kept", "counters": rate(50), "lifetime": [1, 2], "speed": [10, 90]}
    before = played(effect_of(layer), 1).particles()
    edited = layer | {"spin": [0, 9], "counters": burst(0) + rate(50)}
    after = played(effect_of({"counters": rate(5)}, edited), 1).particles("kept")
    assert_array_equal(after.position, before.position)
    assert_array_equal(after.lifetime, before.lifetime)


def test_copies_differ_unless_seeded_and_repeat_from_run_to_run():
    def lifetimes(**options):
        world = World()
        copies = [world.play(BUSY, **options) for _ in range(2)]
        run(world, 0.25)
        return [copy.particles().lifetime.tolist() for copy in copies]

    first, second = lifetimes()
    assert first != second
    assert lifetimes() == [first, second]
    assert lifetimes(seed=BUSY.seed) == [first, first]


@pytest.mark.parametrize("blend", ["normal", "add"])
@pytest.mark.parametrize("crowd", [2, 40])
def test_a_copy_is_the_same_alone_and_in_a_crowd(blend, crowd):
    layer = BUSY.emitters[0]
    effect = BUSY.changed(emitters=[layer.changed(look=layer.look.changed(blend=blend))])
    world = World()
    for index in range(crowd):
        world.play(effect, x=index * 10)
        world.update(STEP)
    copy = world.play(effect, seed=5)
    run(world, 1.5)
    alone = played(effect, 1.5, seed=5).particles()
    assert_array_equal(copy.particles().id, alone.id)
    assert_allclose(copy.particles().position, alone.position, atol=1e-3)


@pytest.mark.parametrize("speed", [1, 3, 4])
def test_no_particle_is_born_after_the_step_ends(speed):
    for per_second in range(30, 900, 15):
        world = World()
        copy = world.play(effect_of({"counters": rate(per_second)}), speed=speed)
        for _ in range(6):
            world.update(STEP)
            assert (copy.particles().age >= 0).all()
