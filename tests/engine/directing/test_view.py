"""Bounds, leaving out what is not in view, and sleep."""

from types import SimpleNamespace

import numpy as np
import pytest
from effects import STEP, burst, effect_of, rate, run
from numpy.testing import assert_allclose, assert_array_equal

from motefx.engine import EffectError, World

HERE, THERE = (-100, -100, 200, 200), (4900, -100, 200, 200)
FLAME = {"counters": rate(100), "speed": [40, 80], "angle": [-100, -80], "lifetime": [0.3, 0.5]}
TORCH = effect_of(FLAME | {"behaviors": [{"type": "noise"}]})


def far_torch(effect=TORCH, view=HERE, **placement):
    world = World()
    world.view = view
    return world, world.play(effect, 5000, **placement)


def sleeps(world, copy):
    """Told by whether a copy whose count always grows has stopped growing."""
    run(world, 0.3)
    before = copy.count
    run(world, 0.1)
    return copy.count == before


GROWING = FLAME | {"counters": rate(60), "lifetime": 9, "speed": 5}


def test_bounds_are_what_is_drawn():
    bar = {
        "counters": burst(1),
        "speed": 600,
        "rotation": 90,
        "look": {"sprite": {"size": [40, 10]}},
    }
    world = World()
    copy = world.play(effect_of(bar), 100, 50, scale=2)
    world.play(copy.effect, -900, 0)
    assert copy.bounds == pytest.approx((90, 10, 20, 80), abs=1e-3)
    copy.configure(ribbon={"width": 100}, health_bar={"offset": 70, "height": 2})
    run(world, 0.1)
    assert copy.bounds == pytest.approx((100, -50, 140, 242), abs=0.01)
    assert copy.clear().bounds is None
    assert world.play(effect_of(bar), emit=False).bounds is None


@pytest.mark.parametrize("exact", [False, True])
def test_a_copy_is_drawn_whole_exactly_while_any_of_it_is_in_view(exact):
    shot = {"counters": burst(1), "speed": 600, "angle": 180}
    effect = effect_of(shot, {"counters": burst(2)}, loop=False)
    world = World()
    world.view = HERE
    copy, _ = world.play(effect, 300), world.play(effect, 0, 900)
    seen = []
    for _ in range(30):
        world.update(0.0205)
        drawn = [len(batch) for batch in world.batches(exact=exact)]
        x = 300 - 600 * (world.time - (0 if exact else STEP))
        seen.append(drawn)
        assert drawn == ([1, 2] if abs(x) <= 108 else [])
    assert [] in seen and [1, 2] in seen
    world.view = None
    assert (sum(map(len, world.batches())), copy.count) == (6, 3)


def test_copies_in_view_play_and_draw_as_if_there_were_no_others():
    (crowd, _), alone = far_torch(), World()
    for x in range(1000, 3000, 100):
        crowd.play(TORCH, x)
    for world in (crowd, alone):
        world.play(TORCH, seed=5)
        run(world, 1)
    assert_array_equal(crowd.batches()[0].position, alone.batches()[0].position)


@pytest.mark.parametrize("speed", [1, 0.5])
def test_after_a_short_sleep_it_is_exactly_as_if_it_had_played(speed):
    (world, _), (awake, _) = far_torch(speed=speed), far_torch(view=None, speed=speed)
    for each in (world, awake):
        run(each, 0.45)
    assert (world.batches(), world.count < awake.count) == ([], True)
    world.view = THERE
    assert_allclose(world.batches()[0].position, awake.batches()[0].position, atol=1e-3)


def test_after_a_long_sleep_it_is_at_the_right_moment_of_its_cycle_with_all_that_lasts():
    pulse = {"counters": burst(5, time=0.2), "lifetime": 0.6, "speed": 50}
    logs = {"counters": burst(3, time=0.6, once=True), "lifetime": None}
    lit = FLAME | {"starts_on": "light", "tweens": [{"x": 40, "duration": 0.7}]}
    effect = effect_of(FLAME, pulse, logs, lit, duration=0.7)
    (world, copy), (awake, twin) = far_torch(effect), far_torch(effect, view=None)
    for each, torch in ((world, copy), (awake, twin)):
        torch.trigger("light")
        each.update(STEP)
        each.skip(5.1)
    assert world.count < awake.count / 4
    world.view = THERE
    assert_allclose(copy.particles("b").position, twin.particles("b").position, atol=1e-3)
    assert len(copy.particles("c")) == 3
    for name in "ad":
        ours, theirs = copy.particles(name), twin.particles(name)
        assert len(ours) == pytest.approx(len(theirs), abs=5)
        assert_allclose(ours.position.mean(0), theirs.position.mean(0), atol=4)


def test_one_that_will_reach_the_view_later_in_its_cycle_stays_awake():
    rocket = {"counters": burst(1, time=0.8), "speed": 1000, "angle": 180, "lifetime": 0.5}
    world = World()
    world.view = HERE
    world.play(effect_of(rocket), 400)
    run(world, 1.2)
    assert len(world.batches()) == 1


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, True),
        ({"loop": False, "duration": 9}, False),
        ({"markers": [{"name": "m"}]}, False),
        ({"duration": 90}, False),
        ({"target": {"x": -5000}}, False),
    ],
)
def test_which_copies_sleep(settings, expected):
    assert sleeps(*far_torch(effect_of(GROWING, **settings))) == expected


def test_a_sleeper_that_follows_something_wakes_as_it_comes_into_view_with_no_trail_from_afar():
    world, copy = far_torch()
    guard = SimpleNamespace(x=5000, y=0)
    copy.follow(guard)
    run(world, 1)
    guard.x = 0
    world.update(STEP)
    (batch,) = world.batches()
    assert len(batch) > 30
    assert abs(batch.position).max() < 100


@pytest.mark.parametrize(
    "control",
    [
        lambda copy: copy.stop(),
        lambda copy: copy.pause(),
        lambda copy: copy.burst(4),
        lambda copy: copy.clear(),
        lambda copy: copy.skip(0.1),
        lambda copy: copy.restart(),
        lambda copy: copy.configure(gravity=(0, 9)),
        lambda copy: copy.configure(color="#ff0000"),
        lambda copy: copy.flip(x=True),
        lambda copy: setattr(copy, "speed", 0.5),
        lambda copy: setattr(copy, "layer", 3),
    ],
)
def test_controlling_a_sleeper_does_what_it_would_have_done(control):
    results = []
    for view in (HERE, None):
        world, copy = far_torch(view=view)
        run(world, 0.3)
        control(copy)
        run(world, 0.1)
        results.append(np.hstack([copy.particles().position, copy.particles().color]))
    assert_allclose(*results, atol=1e-3)


def test_sleepers_can_be_cleared_and_their_places_taken():
    world, _ = far_torch()
    for x in range(5100, 9000, 100):
        world.play(TORCH, x)
    run(world, 0.1)
    world.clear()
    copy = world.play(TORCH)
    world.view = (-100, -100, 9000, 200)
    run(world, 0.1)
    assert (world.copies, world.count) == ([copy], 10)


@pytest.mark.parametrize("view", [(0, 0), (0, 0, -1, 1), (0, 0, 1, np.nan), 5])
def test_a_bad_view_is_refused(view):
    with pytest.raises(EffectError, match="view: "):
        World().view = view


@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_a_view_that_creeps_up_on_a_sleeper_wakes_it_in_time(way):
    world, way = World(), np.array(way)
    world.view = HERE
    world.play(effect_of(GROWING), *(-3000 * way).tolist())
    near = world.play(effect_of(GROWING), *(1000 * way).tolist())
    assert sleeps(world, near)
    for distance in range(0, 901, 30):  # until the view's edge is on the copy
        world.view = (*(distance * way - 100).tolist(), 200, 200)
        world.update(STEP)
    assert world.batches()
