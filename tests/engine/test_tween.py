from types import SimpleNamespace as Thing

import numpy as np
import pytest
from effects import run

from motefx.engine import EffectError, Tween, World, mix


def trace(tween, thing, steps, dt=0.5):
    return [(tween.update(dt), thing.x)[1] for _ in range(steps)]


def test_two_seconds_are_120_steps():
    thing = Thing(x=200, y=0)
    tween = Tween(thing, {"x": 300, "y": -120}, duration=2)
    assert tween.update(1 / 60)
    assert (thing.x, thing.y, tween.progress) == (201, -1, pytest.approx(1 / 120))
    trace(tween, thing, 118, 1 / 60)
    assert not tween.complete
    tween.update(1 / 60)
    assert (thing.x, thing.y, tween.progress, tween.complete) == (300, -120, 1, True)
    assert not tween.update(1)


@pytest.mark.parametrize(
    ("rounding", "up", "down"),
    [("round", 3, -3), ("ceil", 3, -2), ("floor", 2, -3), ("none", 2.5, -2.5)],
)
def test_rounding(rounding, up, down):
    thing = Thing(x=0, y=0)
    Tween(thing, {"x": 5, "y": -5}, rounding=rounding).update(0.5)
    assert (thing.x, thing.y) == (up, down)


@pytest.mark.parametrize(
    ("repeat", "times"),
    [(1, 1), (4, 4), ("once", 1), ("twice", 2), ("thrice", 3), ("forever", 5), ("always", 5)],
)
def test_each_repeat_starts_from_the_original_values(repeat, times):
    thing, calls = Thing(x=0), []
    tween = Tween(thing, {"x": 10}, repeat=repeat, callback=calls.append)
    assert trace(tween, thing, 10) == [5, 10] * times + [10, 10] * (5 - times)
    assert calls == ([] if times == 5 else [tween])


def test_time_past_a_repeat_carries_into_the_next():
    thing = Thing(x=0)
    assert trace(Tween(thing, {"x": 10}, repeat=3), thing, 3, 1.3) == [3, 6, 10]


def test_follow_rereads_the_other_object():
    thing, leader = Thing(x=0), Thing(left=10)
    tween = Tween(thing, {"x": "left"}, follow=leader)
    assert trace(tween, thing, 1) == [5]
    leader.left = 40
    assert trace(tween, thing, 1) == [40]


def test_finish_early_ends_only_the_current_repeat_on_the_next_step():
    thing = Thing(x=0)
    tween = Tween(thing, {"x": 10}, repeat=2).finish_early()
    assert thing.x == 0
    assert trace(tween, thing, 2, 0.1) == [10, 1]
    tween.finish_early().update(0.1)
    assert (thing.x, tween.complete) == (10, True)


def test_the_start_is_taken_at_creation_until_it_is_reset():
    thing = Thing(x=0)
    tween = Tween(thing, {"x": 100})
    thing.x = 60
    assert trace(tween, thing, 1, 0.25) == [25]
    thing.x = 60
    assert trace(tween.reset_start(), thing, 1, 0.25) == [80]


def test_what_is_not_a_number_is_set_at_once():
    thing = Thing(name="a", shown=False, where=np.zeros(2))
    tween = Tween(thing, {"name": "b", "shown": True, "where": np.ones(2)})
    assert (thing.name, thing.shown, thing.where.tolist()) == ("b", True, [1, 1])
    assert not tween.update(0.1)


@pytest.mark.parametrize("easing", ["smooth_start", mix("quad_in", "quad_in"), lambda t: t * t])
def test_a_world_animates_with_any_easing(easing):
    thing, world = Thing(x=0), World()
    world.animate(Tween(thing, {"x": 100}, easing=easing))
    run(world, 0.5)
    assert thing.x == 25


def test_odd_times_do_no_harm():
    thing = Thing(x=0)
    tween = Tween(thing, {"x": 10}, repeat="forever")
    assert [tween.update(dt) for dt in (-1, float("nan"), float("inf"), 0.001)] == [False] * 4
    for duration in (0, 1e-320):
        assert trace(Tween(thing, {"x": 7}, duration=duration), thing, 1) == [7]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"targets": {"widht": 1}}, "attribute 'widht'. Did you mean 'width'"),
        ({"targets": {"width": "z"}, "follow": Thing(a=1)}, "attribute 'z'"),
        ({"easing": "lineer"}, "easing 'lineer'. Did you mean 'linear'"),
        ({"rounding": "up"}, "rounding 'up'"),
        ({"repeat": 0}, "repeat: 0"),
        ({"repeat": "often"}, "repeat 'often'"),
        ({"duration": "2"}, "duration: '2'"),
    ],
)
def test_mistakes_are_refused_at_creation(arguments, message):
    with pytest.raises(EffectError, match=message):
        Tween(Thing(width=0), **{"targets": {"width": 1}} | arguments)
