"""Layers that start, stop and clear on a trigger."""

import pytest
from effects import STEP, burst, effect_of, played, rate, run
from numpy.testing import assert_allclose

from motefx.engine import EffectError, World

HEAD = {
    "name": "head",
    "counters": burst(1, once=True),
    "lifetime": None,
    "clears_on": "hit",
    "stops_on": "hit",
}
TRAIL = {"name": "trail", "counters": rate(60), "lifetime": 0.5, "stops_on": "hit"}
IMPACT = {"name": "impact", "counters": burst(9), "lifetime": 0.3, "starts_on": "hit"}
BOLT = effect_of(HEAD, TRAIL, IMPACT, duration=0.2)


def counts(copy):
    return [len(copy.particles(layer.name)) for layer in copy.effect.emitters]


def test_a_hit_drops_the_head_finishes_the_trail_and_plays_the_impact_once():
    world, finished = World(), []
    bolt = world.play(BOLT, on_finished=finished.append)
    run(world, 1)
    assert counts(bolt) == [1, 30, 0]
    assert counts(bolt.move_to(50, 0).trigger("hit")) == [0, 30, 9]
    assert bolt.particles("impact").position.tolist() == [[50, 0]] * 9
    run(world, 0.25)
    assert (counts(bolt), finished) == ([0, 15, 9], [])
    run(world, 0.3)
    assert (bolt.finished, finished, world.copies) == (True, [bolt], [])


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("space", ["world", "local"])
def test_a_started_layer_plays_as_it_would_from_the_start_of_an_effect(fps, space):
    layer = {
        "counters": [*rate(50), *burst(3, time=0.1, repeat=2)],
        "delay": 0.05,
        "rate_curve": {"start": 0, "end": 2},
        "tweens": [{"x": 100, "duration": 0.4}],
        "space": space,
        "speed": [10, 50],
        "behaviors": [{"type": "at_birth", "y": {"start": 0, "end": 40}}],
    }
    world, plain_world = World(), World()
    copy = world.play(effect_of(layer | {"starts_on": "go"}, duration=0.3))
    plain = plain_world.play(effect_of(layer, duration=0.3))
    run(world, 1.5, fps)
    copy.trigger("go")
    for each in (world, plain_world):
        run(each, 0.5, fps)
        each.update(0.004)
    assert copy.count == plain.count > 15
    assert_allclose(world.batches()[0].position, plain_world.batches()[0].position, atol=1e-3)


@pytest.mark.parametrize(
    ("layer", "loop", "goes_on"),
    [
        ({"counters": rate(60)}, True, True),
        ({"counters": rate(60)}, False, False),
        ({"counters": rate(60), "length": 0.1}, True, False),
        ({"counters": burst(1)}, True, False),
        ({"counters": burst(1), "stops_on": "enough"}, True, True),
    ],
)
def test_a_started_layer_goes_on_only_if_it_has_no_end_of_its_own(layer, loop, goes_on):
    world = World()
    copy = world.play(
        effect_of(layer | {"starts_on": "go", "lifetime": 0.3}, loop=loop, duration=0.2)
    )
    assert copy.trigger("go").is_emitting
    run(world, 1)
    assert (copy.is_emitting, copy.count > 0, copy.finished) == (goes_on, goes_on, not goes_on)


@pytest.mark.parametrize("loop", [True, False])
def test_a_copy_that_waits_is_not_finished_until_it_is_stopped(loop):
    world, finished = World(), []
    copy = world.play(effect_of(IMPACT, loop=loop, duration=0.1), on_finished=finished.append)
    run(world, 1)
    assert (copy.finished, world.copies) == (False, [copy])
    copy.stop()
    world.update(STEP)
    assert finished == [copy]


@pytest.mark.parametrize("triggers", [[], ["launch"], ["launch", "hit"], ["hit"]])
@pytest.mark.parametrize("by_request", [False, True])
def test_stopping_always_leads_to_an_end(triggers, by_request):
    flight = [each | {"starts_on": "launch"} for each in (HEAD, TRAIL)]
    aura = {"name": "aura", "counters": burst(2, once=True), "lifetime": None, "clears_on": "stop"}
    puff = {"name": "puff", "counters": rate(60), "lifetime": 0.1, "starts_on": "stop"}
    world = World()
    copy = world.play(effect_of(*flight, IMPACT, aura, puff, duration=0.2), emit=not by_request)
    request = copy.request_emission() if by_request else None
    for trigger in triggers:
        run(world, 0.1)
        copy.trigger(trigger)
    copy.stop()
    if request:
        assert len(copy.particles("aura")) == 2
        request.release()
    run(world, 0.1)
    assert len(copy.particles("puff")) == 6
    copy.stop()  # a second stop plays no second puff
    run(world, 0.45)
    assert (copy.finished, world.copies) == (True, [])


def test_endless_particles_outlive_a_stop_unless_their_layer_asks():
    assert played(effect_of(HEAD | {"clears_on": ""}), 0.1).stop().skip(1).count == 1


def test_children_are_born_only_while_their_layer_is_open():
    parent = {
        "counters": rate(60),
        "behaviors": [{"type": "sub_emitter", "emitter": "b", "on": "birth"}],
    }
    world = World()
    copy = world.play(effect_of(parent, {"starts_on": "on", "stops_on": "off", "lifetime": 9}))
    born = []
    for trigger in ("on", "off", "on"):
        run(world, 0.25)
        born.append(len(copy.trigger(trigger).particles("b")))
    assert born == [0, 15, 15]


def test_each_trigger_plays_the_layer_again_even_on_a_finished_copy():
    world = World()
    gun = world.play(effect_of(IMPACT, TRAIL | {"stops_on": ""}), emit=False)
    assert counts(gun.trigger("hit").trigger("hit")) == [18, 0]
    run(world, 1.1)
    assert gun.finished
    assert counts(gun.trigger("hit")) == [9, 0]


def test_emit_and_restart_make_the_layers_wait_again():
    for start_again in ("emit", "restart"):
        copy = played(BOLT, 0.1).trigger("hit").skip(0.6)
        getattr(copy, start_again)().skip(0.25)
        assert (counts(copy)[1:], copy.finished) == ([15, 0], False)


def test_triggers_belong_to_one_copy_and_last_through_a_change():
    world = World()
    hit, flying = world.play(BOLT), world.play(BOLT)
    run(world, 0.1)
    hit.trigger("hit").configure(gravity=(0, 50))
    flying.configure(gravity=(0, 50))
    run(world, 0.25)
    assert (counts(hit), counts(flying)) == ([0, 6, 9], [1, 21, 0])
    assert counts(flying.trigger("hit")) == [0, 21, 9]


def test_a_trigger_on_a_paused_copy_starts_a_clock_that_waits():
    world = World()
    copy = world.play(BOLT).pause().trigger("hit")
    run(world, 1)
    assert (counts(copy), copy.finished) == ([0, 0, 9], False)


def test_an_unknown_trigger_is_named_with_the_nearest():
    with pytest.raises(EffectError, match=r"unknown trigger 'hti'.*'hit'"):
        World().play(BOLT).trigger("hti")
    with pytest.raises(EffectError, match=r"rehearsal\[0\].trigger.*'hits'.*'hit'"):
        BOLT.changed(rehearsal=[{"trigger": "hits"}])


def test_a_game_ignores_the_rehearsal():
    effect = BOLT.changed(rehearsal=[{"trigger": "hit", "time": 0.1}])
    assert counts(played(effect, 0.5)) == [1, 30, 0]


@pytest.mark.parametrize("loop", [False, True])
@pytest.mark.parametrize(
    ("impact", "last_birth"),
    [
        ({}, 0),
        ({"counters": burst(2, time=0.1, repeat=3, interval=0.1), "delay": 0.1}, 0.4),
        ({"counters": rate(60), "length": 0.25}, 0.25),
    ],
)
def test_a_copy_ends_with_its_impact_and_not_with_the_cycle(impact, last_birth, loop):
    world = World()
    bolt = world.play(effect_of(HEAD, IMPACT | impact, duration=5, loop=loop))
    run(world, 0.5)
    bolt.trigger("hit")
    run(world, last_birth + 0.3 - 2 * STEP)
    assert bolt.count
    run(world, 3 * STEP)
    assert world.copies == []


def test_a_stopped_layer_emits_again_once_an_edit_has_removed_its_trigger():
    world, steady = World(), {"name": "steady", "counters": rate(1)}
    copy = world.play(effect_of(TRAIL, steady)).trigger("hit")
    copy.replace(effect_of(TRAIL | {"stops_on": ""}, steady))
    run(world, 0.25)
    assert len(copy.particles("trail")) == 15
