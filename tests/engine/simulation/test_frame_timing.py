"""Motion does not depend on how a game's frames happen to fall."""

from itertools import cycle, islice
from types import SimpleNamespace

import numpy as np
import pytest
from effects import STEP, burst, effect_of, played, rate, run
from numpy.testing import assert_allclose, assert_array_equal

from motefx.engine import EffectError, World

PACINGS = {
    "pygame's clock": [0.016, 0.017, 0.017],
    "144 Hz": [1 / 144],
    "30 Hz, unevenly": [0.03, 0.037],
    "slowing down": [STEP] * 4 + [0.2 * STEP] * 9 + [STEP] * 3,
}
each_pacing = pytest.mark.parametrize("pacing", PACINGS.values(), ids=PACINGS)
ENDLESS = {"counters": burst(1, once=True), "lifetime": None}


def frames(pacing, count=60):
    """Each frame's length, and the time at its end."""
    lengths = list(islice(cycle(pacing), count))
    return zip(lengths, np.cumsum(lengths), strict=True)


@each_pacing
def test_a_local_particle_is_drawn_on_its_owner_in_every_frame(pacing):
    world = World()
    look = {"health_bar": {"offset": -5}}
    layer = ENDLESS | {"space": "local", "zone": {"type": "point", "x": 10}, "look": look}
    copy = world.play(effect_of(layer))
    for dt, time in frames(pacing):
        copy.move_to(700 * time, 0)
        copy.rotation, copy.scale = 90 * time, 1 + time
        world.update(dt)
        sprite, bar, _ = world.batches()
        turn = np.radians(copy.rotation)
        place = np.array([[copy.x, 0]]) + 10 * copy.scale * np.array([np.cos(turn), np.sin(turn)])
        assert_allclose(sprite.position, place, atol=0.01)
        assert_allclose(sprite.rotation, copy.rotation, atol=0.01)
        assert_allclose(sprite.size, 16 * copy.scale, atol=0.01)
        assert_allclose(bar.position, place - [0, 5 * copy.scale], atol=0.01)


@each_pacing
def test_a_local_ribbon_stays_straight_on_a_moving_copy(pacing):
    world = World()
    layer = ENDLESS | {"space": "local", "speed": 100, "angle": 90, "look": {"ribbon": {}}}
    copy = world.play(effect_of(layer))
    for dt, time in frames(pacing):
        copy.move_to(600 * time, 0)
        world.update(dt)
        assert_allclose(world.batches()[0].center[..., 0], copy.x, atol=0.01)


def test_a_tweened_local_layer_is_drawn_smoothly():
    world = World()
    tween = {"x": 600, "duration": 1}
    world.play(effect_of(ENDLESS | {"space": "local", "tweens": [tween]}, duration=2))
    for dt, time in frames([1 / 144]):
        world.update(dt)
        assert world.batches()[0].position[0, 0] == pytest.approx(
            600 * max(time - STEP, 0), abs=0.01
        )


@each_pacing
@pytest.mark.parametrize("interruption", ["none", "pause", "speed", "world"])
def test_a_particle_is_never_drawn_going_back(pacing, interruption):
    world = World()
    copy = world.play(effect_of(ENDLESS | {"speed": 600, "spin": 60}))
    seen = []
    for frame, (dt, _) in enumerate(frames(pacing)):
        is_interrupted = frame % 11 > 6
        if interruption == "pause":
            copy.pause() if is_interrupted else copy.resume()
        if interruption == "speed":
            copy.speed = 0.1 if is_interrupted else 3
        for length in (0, 0 if interruption == "world" and is_interrupted else dt):
            world.update(length)
            (batch,) = world.batches()
            seen.append([batch.position[0, 0], batch.rotation[0]])
    assert np.diff(seen, axis=0).min() > -1e-3
    assert seen[-1][0] > 100


@pytest.mark.parametrize("spin", [0, 40])
def test_a_local_ring_does_not_drift_off_a_copy_far_from_the_origin(spin):
    world = World()
    ring = {"type": "disc", "radius": 30, "inner_radius": 30}
    layer = ENDLESS | {"counters": burst(8, once=True), "space": "local", "zone": ring}
    copy = world.play(effect_of(layer), 20_000)
    for second in range(1, 21):
        copy.move_to(20_000 + 100 * second, 0)
        copy.rotation = spin * second
        world.skip(1)
    offsets = copy.particles().position - [copy.x, 0]
    assert_allclose(np.hypot(*offsets.T), 30, atol=0.01)


SCREEN = {"type": "bounds", "zone": {"type": "rect", "x": 500, "y": 300, "width": 400}}
FIRE = {"counters": rate(60) + burst(5), "speed": 20, "behaviors": [{"type": "noise"}, SCREEN]}


@pytest.mark.parametrize("looks_first", [False, True])
@pytest.mark.parametrize("start", ["emit", "request_emission"])
def test_a_copy_that_follows_from_its_first_frame_starts_at_the_thing(start, looks_first):
    effect, world, other_world = effect_of(FIRE, prewarm=0.5), World(), World()
    there = other_world.play(effect, 500, 300)
    copy = world.play(effect, emit=False)
    getattr(copy, start)()
    if looks_first:
        assert copy.count == 0  # all were born off the screen
    copy.follow(SimpleNamespace(x=500, y=300))
    for each in (world, other_world):
        run(each, 0.1)
    assert copy.count > 30
    assert_array_equal(copy.particles().position, there.particles().position)


@pytest.mark.parametrize("since", ["update", "burst", "skip"])
def test_following_later_leaves_particles_where_they_are(since):
    world = World()
    copy = world.play(effect_of({"counters": burst(3)}))
    {"update": world.update, "burst": lambda _: copy.burst(1), "skip": copy.skip}[since](STEP)
    copy.follow(SimpleNamespace(x=500, y=300))
    assert copy.count >= 3
    assert not copy.particles().position.any()


def test_y_is_negated_for_a_thing_whose_y_runs_up():
    world, thing = World(), SimpleNamespace(x=30, y=40)
    copy = world.play(effect_of(ENDLESS)).follow(thing, y_up=True)
    thing.y = 50
    world.update(STEP)
    assert (copy.x, copy.y) == (30, -50)


def test_an_arcade_sprite_is_followed_by_its_center_with_y_negated():
    # As in arcade 3.3, whose sprites have a `rect` that is not centered on them.
    members = {"center_x": 300, "center_y": 200, "rect": SimpleNamespace(center=(320, 210))}
    sprite = type("Sprite", (), members | {"__module__": "arcade.sprite.base"})
    player = type("Player", (sprite,), {})()
    copy = World().play(effect_of(ENDLESS))
    assert (copy.follow(player).x, copy.y) == (300, -200)
    assert (copy.follow(player, y_up=False).x, copy.y) == (300, 200)


@pytest.mark.parametrize("speed", [1, 0.5])
def test_a_given_velocity_is_inherited_however_the_moves_fall(speed):
    world = World()
    layer = {"counters": rate(240), "inherit_velocity": 1, "lifetime": 9}
    copy = world.play(effect_of(layer), speed=speed)
    for frame in range(1, 61):
        ticks = frame * 50 // 60
        copy.move_to(ticks * 300 / 50, 0, velocity=(300, 0))
        world.update(STEP)
    # A slowed copy's particles keep up with it in the game's time.
    assert_allclose(copy.particles().velocity, [[300 / speed, 0]] * copy.count, atol=0.01)
    copy.move_to(copy.x, 0).clear()
    world.update(STEP)
    assert copy.count and not copy.particles().velocity.any()


def test_a_given_velocity_reaches_a_first_burst_and_adds_to_a_tween():
    layer = {"counters": burst(1), "inherit_velocity": 0.5}
    copy = World().play(effect_of(layer), emit=False).move_to(5, 5, velocity=(0, 80)).emit()
    assert copy.particles().velocity.tolist() == [[0, 40]]

    world = World()
    layer = {"counters": burst(1, time=0.1), "inherit_velocity": 1, "tweens": [{"x": 100}]}
    copy = world.play(effect_of(layer)).move_to(0, 0, velocity=(0, 80))
    run(world, 0.2)
    assert_allclose(copy.particles().velocity, [[100, 80]], atol=0.01)


@pytest.mark.parametrize("velocity", [3, (1, 2, 3), (0, float("nan")), "up"])
def test_a_bad_velocity_is_refused_and_moves_nothing(velocity):
    copy = World().play(effect_of(ENDLESS))
    with pytest.raises(EffectError, match="velocity"):
        copy.move_to(9, 9, velocity=velocity)
    assert (copy.x, copy.y) == (0, 0)


@pytest.mark.parametrize("per_second", [120, 200, 360])
def test_velocity_from_an_eased_tween_is_the_same_alone_and_in_a_crowd(per_second):
    tween = {"x": 400, "y": -100, "duration": 0.4, "easing": "elastic_out"}
    effect = effect_of({"counters": rate(per_second), "inherit_velocity": 1, "tweens": [tween]})
    world = World()
    copy, _ = world.play(effect, seed=5), world.play(effect, 50, speed=0.7)
    run(world, 0.9)
    alone = played(effect, 0.9, seed=5)
    assert_allclose(copy.particles().position, alone.particles().position, atol=1e-3)
