"""Markers and reports, as the game hears of them."""

from types import SimpleNamespace

import numpy as np
import pytest
from effects import STEP, burst, effect_of, rate
from numpy.testing import assert_allclose

from motefx.engine import World, limits

FLOOR = {"type": "collide", "zone": {"type": "rect", "y": 150, "width": 4000}, "point_sized": True}


def reports(*occasions):
    return [{"type": "report", "on": on, "name": on} for on in occasions]


def heard(world, seconds, fps=60):
    """Every event, after checking that each came in order, in the update that it fell in."""
    events = []
    for _ in range(round(seconds * fps)):
        before = world.time
        world.update(1 / fps)
        times = [event.time for event in world.events]
        assert times == sorted(times)
        assert all(before - STEP - 1e-6 <= time <= world.time + 1e-6 for time in times)
        events += world.events
    return events


@pytest.mark.parametrize("fps", [4, 30, 60, 144])
def test_a_particles_life_is_told_once_with_its_times_places_and_velocities(fps):
    world = World()
    world.skip(2)
    layer = {"counters": burst(1, time=0.11), "speed": 500, "angle": 90, "lifetime": 0.5}
    behaviors = [*reports("death", "collision", "birth"), FLOOR | {"bounce": 0.5}]
    copy = world.play(effect_of(layer | {"behaviors": behaviors}, loop=False), 30, 7)
    events = heard(world, 1, fps)
    assert [(e.name, e.copy, e.emitter) for e in events] == [
        (name, copy, "a") for name in ("birth", "collision", "death")
    ]
    assert_allclose([e.time for e in events], [2.11, 2.31, 2.61], atol=1e-4)
    assert_allclose([(e.x, e.y) for e in events], [(30, 7), (30, 107), (30, 32)], atol=0.02)
    assert_allclose([e.velocity for e in events], [(0, 500), (0, 500), (0, -250)], atol=0.01)
    assert [e.normal for e in events] == [(0, 0), (0, -1), (0, 0)]


@pytest.mark.parametrize("fps", [4, 60, 144])
@pytest.mark.parametrize("speed", [1, 2])
def test_a_marker_fires_once_in_each_cycle(fps, speed):
    markers = [{"name": "first"}, {"name": "boom", "time": 0.11}, {"name": "never", "time": 0.4}]
    world = World()
    world.play(effect_of({}, markers=markers, duration=0.3), speed=speed)
    events = heard(world, 1 / speed, fps)
    assert [event.name for event in events] == ["first", "boom"] * 3 + ["first"]
    assert_allclose(
        [e.time * speed for e in events], [0, 0.11, 0.3, 0.41, 0.6, 0.71, 0.9], atol=1e-6
    )


def test_a_marker_has_the_copys_place_and_velocity_at_that_instant():
    world = World()
    world.play(effect_of({}, markers=[{"name": "m", "time": 0.11}])).move_to(60, 0)
    world.update(0.2)
    (event,) = world.events
    assert (event.emitter, event.x, *event.velocity) == ("", *map(pytest.approx, (33, 300, 0)))


def test_a_marker_at_the_very_end_of_a_one_shot_is_heard_and_a_stopped_copy_is_silent():
    world, effect = (
        World(),
        effect_of({}, markers=[{"name": "end", "time": 0.1}], duration=0.1, loop=False),
    )
    copy, _ = world.play(effect), world.play(effect).stop()
    assert [event.copy for event in heard(world, 0.5)] == [copy]


def test_a_prewarm_an_exact_picture_and_a_change_tell_of_nothing():
    layer = {
        "counters": burst(2) + rate(10),
        "lifetime": 0.15,
        "behaviors": reports("birth", "death"),
    }
    world = World()
    copy = world.play(effect_of(layer, prewarm=0.5, markers=[{"name": "m"}]))
    copy.remove_behavior("report").add_behavior(reports("birth")[0])
    world.update(0.01)
    world.batches(exact=True)
    assert world.events == []
    assert [event.name for event in heard(world, 0.1, 100)] == ["birth"]


def test_what_happens_between_updates_comes_with_the_next_even_if_the_copy_has_changed():
    layer = {"counters": burst(1), "lifetime": 0.05, "behaviors": reports("birth", "death")}
    world = World()
    copy = world.play(effect_of(layer)).burst(1).skip(0.1).add_behavior({"type": "drag"}).restart()
    assert world.events == []
    world.update(0)
    assert [e.name for e in world.events] == ["birth", "birth", "death", "death", "birth"]
    assert {e.copy for e in world.events} == {copy}
    world.update(0)
    assert world.events == []


def test_a_copy_that_starts_again_at_what_it_follows_tells_of_one_start():
    world = World()
    effect = effect_of(
        {"counters": burst(1), "behaviors": reports("birth")}, markers=[{"name": "m"}]
    )
    world.play(effect).follow(SimpleNamespace(x=40, y=0))
    assert sorted((e.name, e.x) for e in heard(world, 0.1)) == [("birth", 40), ("m", 40)]


def test_a_birth_is_told_as_later_behaviors_leave_it_and_not_if_they_cancel_it():
    behaviors = [*reports("birth"), {"type": "at_birth", "chance": 0.5, "x": 9}]
    world = World()
    copy = world.play(effect_of({"counters": burst(40), "behaviors": behaviors}))
    world.update(STEP)
    assert 10 < copy.count < 30
    assert [event.x for event in world.events] == [9] * copy.count


@pytest.mark.parametrize(("min_speed", "bounces"), [(0, 5), (150, 2)])
def test_resting_is_no_collision_and_soft_ones_can_be_left_out(min_speed, bounces):
    report = {"type": "report", "min_speed": min_speed}
    behaviors = [{"type": "gravity", "y": 800}, FLOOR | {"bounce": 0.5}, report]
    world = World()
    world.play(effect_of({"counters": burst(1, once=True), "lifetime": 9, "behaviors": behaviors}))
    speeds = [event.velocity[1] for event in heard(world, 3)]
    assert_allclose(speeds, 400 * 0.5 ** np.arange(bounces), rtol=0.01)


@pytest.mark.parametrize("effects", [1, 3])
def test_an_update_gives_so_many_and_counts_the_rest_and_markers_come_first(effects):
    world = World()
    layer = {"counters": burst(1500), "max_particles": 1500, "behaviors": reports("birth")}
    for seed in range(effects):
        world.play(effect_of(layer, seed=seed, markers=[{"name": "boom", "time": 0.01}]))
    world.update(STEP)
    assert len(world.events) == limits.EVENTS
    assert len(world.events) + world.dropped_events == 1501 * effects
    assert [event.name for event in world.events[-effects:]] == ["boom"] * effects
    world.update(STEP)
    assert (world.events, world.dropped_events) == ([], 0)


def test_a_finished_callback_sees_the_last_events():
    world, seen = World(), []
    layer = {"counters": burst(1), "lifetime": 0.1, "behaviors": reports("death")}
    world.play(
        effect_of(layer, loop=False, duration=0.01), on_finished=lambda _: seen.extend(world.events)
    )
    world.skip(1)
    assert [event.name for event in seen] == ["death"]


def test_clearing_the_world_ends_everything_quietly():
    world, finished = World(), []
    layer = {"counters": burst(3), "behaviors": reports("birth", "death")}
    copy = world.play(effect_of(layer), on_finished=finished.append)
    copy.follow(SimpleNamespace(x=0, y=0))
    world.clear()
    world.update(STEP)
    assert (world.count, world.copies, world.batches(), world.events, finished) == (
        0,
        [],
        [],
        [],
        [],
    )
    assert copy.finished
    assert copy.emit().count == 3
