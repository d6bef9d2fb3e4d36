"""One copy's trouble harms no other, and what a game changes costs and keeps no more than that."""

import copy as copying
import tracemalloc
from types import SimpleNamespace
from typing import Literal

import numpy as np
import pytest
from effects import STEP, burst, effect_of, played, rate, run
from numpy.testing import assert_allclose, assert_array_equal
from plugins import only_built_in_parts

from motefx.engine import Behavior, EffectError, Tween, World

STREAM = {"counters": rate(60), "speed": [50, 90], "angle": [0, 360]}


@pytest.mark.parametrize(
    ("name", "start", "end"), [("speed", 1, 0), ("speed", 1, 100), ("scale", 1, 10_000)]
)
def test_a_tween_that_overshoots_a_limit_is_clamped(name, start, end):
    world, effect = World(), effect_of(STREAM)
    copy, other = world.play(effect, seed=1), world.play(effect, seed=2)
    world.animate(Tween(copy, {name: end}, easing="back_out", rounding="none"))
    seen = []
    for _ in range(60):
        world.update(STEP)
        seen.append(getattr(copy, name))
    assert min(start, end) <= min(seen) <= max(seen) <= max(start, end)
    assert seen.count(end) > 30
    assert other.count == played(effect, 1, seed=2).count


def break_a_tween(world):
    def easing(progress):
        raise LookupError

    world.animate(Tween(SimpleNamespace(x=0), {"x": 1}, easing=easing))
    return LookupError


def break_a_follower(world):
    thing = SimpleNamespace(x=0, y=0)
    world.play(effect_of(STREAM, name="follower")).follow(thing)
    thing.x = float("nan")
    return EffectError


def break_a_plug_in(world):
    class Faulty(Behavior):
        type: Literal["faulty"] = "faulty"

        def activity(self, particles, dt):
            raise LookupError

    world.play(effect_of(STREAM | {"behaviors": [Faulty()]}, name="faulty"))
    return LookupError


@pytest.mark.parametrize("break_something", [break_a_tween, break_a_follower, break_a_plug_in])
def test_an_error_reaches_the_game_and_stops_no_other_copy(break_something):
    world, effect, finished = World(), effect_of(STREAM), []
    with only_built_in_parts():
        error = break_something(world)
    thing = SimpleNamespace(x=0, y=0)
    other = world.play(effect, seed=2)
    follower = world.play(effect).follow(thing)
    brief = effect_of({"counters": burst(1), "lifetime": 0.1}, loop=False, duration=0.1)
    world.play(brief, on_finished=finished.append)
    world.animate(Tween(thing, {"x": 30}, duration=0.5))
    for _ in range(30):
        with pytest.raises(error):
            world.update(STEP)
    assert_array_equal(other.particles().position, played(effect, 0.5, seed=2).particles().position)
    assert (follower.x, len(finished)) == (30, 1)


GRAVITY, WIND = {"type": "gravity", "y": 100}, {"type": "wind", "x": 50}
DRAG, JITTER = {"type": "drag", "strength": 2}, {"type": "jitter"}
RELOADS = {
    "a rate, beside a burst": (
        lambda copy: copy.configure(rate=61),
        {"counters": rate(10) + burst(1)},
        {"counters": rate(20) + burst(7)},
        {"counters": rate(61) + burst(7)},
    ),
    "gravity, beside a wind": (
        lambda copy: copy.configure(gravity={"x": 5}).configure(gravity={"y": 9}),
        {"behaviors": [GRAVITY, WIND]},
        {"behaviors": [GRAVITY | {"strength": 3}, WIND | {"x": -80}]},
        {"behaviors": [{"type": "gravity", "x": 5, "y": 9, "strength": 3}, WIND | {"x": -80}]},
    ),
    "an added behavior": (
        lambda copy: copy.add_behavior(DRAG).add_behavior(JITTER).remove_behavior("jitter"),
        {"behaviors": [GRAVITY]},
        {"behaviors": [WIND]},
        {"behaviors": [WIND, DRAG]},
    ),
    "a removed behavior": (
        lambda copy: copy.remove_behavior("gravity"),
        {"behaviors": [GRAVITY, WIND]},
        {"behaviors": [GRAVITY | {"y": 5}, DRAG]},
        {"behaviors": [DRAG]},
    ),
    "a value that was the file's own": (
        lambda copy: copy.configure(speed=70),
        {"speed": 70},
        {"speed": 5, "lifetime": 0.2},
        {"speed": 70, "lifetime": 0.2},
    ),
    "a whole list": (
        lambda copy: copy.add_behavior(DRAG).configure(behaviors=[WIND]),
        {"behaviors": [GRAVITY]},
        {"behaviors": [JITTER]},
        {"behaviors": [WIND]},
    ),
    "a setting that needs a later one": (
        lambda copy: copy.configure(radial_speed=9).configure(zone={"type": "rect"}),
        {"zone": {"type": "disc"}},
        {},
        {"radial_speed": 9, "zone": {"type": "rect"}},
    ),
}


@pytest.mark.parametrize("case", RELOADS)
def test_a_reload_keeps_what_was_configured_and_brings_the_rest(case):
    change, before, after, expected = RELOADS[case]
    world = World()
    copy = world.play(effect_of(STREAM | before), emit=False)
    change(copy)
    copy.replace(effect_of(STREAM | after)).emit()
    run(world, 0.5)
    twin = played(effect_of(STREAM | expected), 0.5)
    assert_allclose(copy.particles().position, twin.particles().position, atol=1e-3)


def test_a_reload_is_not_misled_by_a_list_that_the_game_has_changed_since():
    copy, speeds = World().play(effect_of(STREAM), emit=False), [10, 10]
    copy.configure(speed=speeds, angle=0)
    speeds[:] = 99, 99
    assert copy.replace(effect_of(STREAM)).burst(1).particles().velocity.tolist() == [[10, 0]]


@pytest.mark.parametrize("blend", ["normal", "add"])
def test_with_a_new_color_each_frame_particles_keep_theirs_and_memory_levels_off(blend):
    world = World()
    copy = world.play(effect_of({"counters": rate(60), "lifetime": 0.5, "look": {"blend": blend}}))

    def play(first, last):
        for frame in range(first, last):
            copy.configure(color=f"#{frame:04x}00")
            world.update(STEP)
            (batch,) = world.batches()
        expected = list(range(last - copy.count, last))
        assert sorted(batch.color[:, :2] @ [256, 1]) == expected
        assert np.rint(copy.particles().color[:, :2] @ [256 * 255, 255]).tolist() == expected

    tracemalloc.start()
    try:
        play(0, 400)
        settled, _ = tracemalloc.get_traced_memory()
        play(400, 700)
        assert tracemalloc.get_traced_memory()[0] - settled < 300 * 1000
    finally:
        tracemalloc.stop()


def test_a_deep_copy_of_a_world_plays_on_by_itself():
    world = World()
    layer = STREAM | {"look": {"ribbon": {}}, "behaviors": [{"type": "noise"}]}
    original = world.play(effect_of(layer)).configure(color="#ff0000")
    run(world, 0.2)
    world.batches()
    twin, copy = copying.deepcopy((world, original))
    copy.move_to(50, 0).configure(color="#00ff00")
    run(twin, 0.2)
    assert (original.count, original.particles().color[:, 1].any()) == (12, False)
    original.move_to(50, 0).configure(color="#00ff00")
    run(world, 0.2)
    for ours, theirs in zip(world.batches(), twin.batches(), strict=True):
        assert_array_equal(ours.color, theirs.color)
    assert_array_equal(copy.particles().position, original.particles().position)
