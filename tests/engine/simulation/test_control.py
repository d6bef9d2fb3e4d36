"""Controlling a playing copy."""

import numpy as np
import pygame
import pytest
from effects import STEP, burst, effect_of, played, rate, run
from numpy.testing import assert_allclose, assert_array_equal

from motefx.engine import EffectError, Tween, World, load

STREAM = effect_of({"counters": rate(60), "speed": [10, 90], "angle": [0, 360]})
ON_REQUEST = effect_of({"speed": 10}, {"speed": 20}, loop=False)


@pytest.fixture
def world():
    return World()


def test_pause_freezes_one_copy_and_resume_continues_it(world):
    copy, other = world.play(STREAM), world.play(STREAM)
    run(world, 0.5)
    frozen = copy.pause().particles()
    run(world, 0.25)
    assert copy.is_paused
    assert_array_equal(copy.particles().position, frozen.position)
    assert other.count == 45
    copy.resume()
    run(world, 0.25)
    assert_array_equal(copy.particles().position, played(STREAM, 0.75).particles().position)


def test_skip_moves_one_copy_only_even_when_paused(world):
    copy, other = world.play(STREAM).pause(), world.play(STREAM)
    assert (copy.skip(0.5).count, other.count, copy.is_paused) == (30, 0, True)


@pytest.mark.parametrize("seconds", [-1, float("nan"), 1e9])
def test_an_impossible_skip_is_refused(world, seconds):
    with pytest.raises(EffectError, match=r"seconds.*from 0 to 600"):
        world.play(STREAM).skip(seconds)


def test_clear_removes_particles_while_emission_goes_on(world):
    copy, other = world.play(STREAM), world.play(STREAM)
    run(world, 0.5)
    assert (copy.clear().count, other.count) == (0, 30)
    run(world, 0.1)
    assert copy.count == 6


def test_stop_lets_the_living_finish_and_calls_back_once(world):
    calls = []
    copy = world.play(STREAM, on_finished=calls.append)
    run(world, 0.5)
    copy.stop()
    run(world, 0.75)
    assert (copy.count, copy.finished, calls) == (15, False, [])
    run(world, 1)
    assert (copy.finished, calls) == (True, [copy])


def test_a_callback_may_play_again(world):
    shot = effect_of({"counters": burst(2), "lifetime": 0.1}, loop=False, duration=0.1)
    world.play(shot).on_finished(lambda copy: copy.restart())
    run(world, 1.05)
    assert world.count == 2


def test_restart_repeats_the_first_run(world):
    copy = world.play(STREAM)
    run(world, 0.8)
    copy.restart()
    run(world, 0.5)
    assert_array_equal(copy.particles().position, played(STREAM, 0.5).particles().position)


def test_a_burst_or_emit_revives_a_finished_copy_with_fresh_chance(world):
    copy = world.play(STREAM, x=7).stop()
    first = copy.burst(3).particles().velocity
    run(world, 2)
    assert copy.finished
    assert len(copy.particles()) == 0
    assert not np.array_equal(copy.burst(3).particles().velocity, first)
    assert copy.particles().position.tolist() == [[7, 0]] * 3
    run(world, 2)
    copy.emit()
    run(world, 0.5)
    assert copy.count == 30


def test_emission_runs_while_emit_or_any_request_holds(world):
    copy = world.play(STREAM.changed(loop=False, duration=0.2), emit=False)
    assert copy.finished
    first, second = copy.request_emission(), copy.request_emission()
    copy.stop()
    first.release()
    first.release()
    run(world, 0.5)
    assert (copy.is_emitting, copy.count) == (True, 30)
    second.release()
    run(world, 0.25)
    assert (copy.is_emitting, copy.count) == (False, 30)
    with copy.emit().request_emission():
        pass
    assert copy.is_emitting


@pytest.mark.parametrize("axis", "xy")
def test_a_refused_burst_does_not_revive_a_finished_copy(world, axis):
    calls = []
    copy = world.play(ON_REQUEST, emit=False, on_finished=calls.append)
    with pytest.raises(EffectError, match=f"^{axis}: "):
        copy.burst(1, **{axis: float("nan")})
    world.update(STEP)
    assert calls == []


def test_a_burst_fires_every_layer_but_sub_emitters(world):
    parent = {"behaviors": [{"type": "sub_emitter", "emitter": "b"}]}
    copy = world.play(effect_of(parent, {}, {"max_particles": 3})).burst(5)
    assert [len(copy.particles(name)) for name in "abc"] == [5, 0, 3]


@pytest.mark.parametrize("space", ["world", "local"])
def test_a_burst_takes_world_coordinates_and_its_own_birth_values(world, space):
    copy = world.play(effect_of({"speed": 10, "space": space}), x=100, y=100)
    copy.move_to(300, 100)
    copy.burst(1, x=5, y=6, speed=60, angle=90, color="#ff0000", scale=3, lifetime=4).burst(1)
    world.update(STEP)
    p = copy.particles()
    assert_allclose(p.position, [[5, 7], [300 + 10 * STEP, 100]], atol=1e-4)
    assert p.color.tolist() == [[1, 0, 0, 1], [1, 1, 1, 1]]
    assert (p.scale[:, 0].tolist(), p.lifetime.tolist()) == ([3, 1], [4, 1])


@pytest.mark.parametrize("name", ["gravity", "damping", "fade_in", "behaviors", "blend", "sprite"])
def test_a_burst_refuses_forces_and_fades(world, name):
    copy = world.play(ON_REQUEST)
    with pytest.raises(EffectError, match=f"{name}: a burst can change only birth values"):
        copy.burst(1, **{name: 0.5})
    assert copy.count == 0


def test_birth_values_reach_only_new_particles_of_that_copy(world):
    copy, other = world.play(ON_REQUEST).burst(1, "a"), world.play(ON_REQUEST)
    zone = {"type": "point", "x": 9}
    copy.configure("a", speed=40, color="#00ff00", alpha=0.5, zone=zone).burst(1, "a")
    p = copy.particles("a")
    assert (p.velocity[:, 0].tolist(), p.position[:, 0].tolist()) == ([10, 40], [0, 9])
    assert p.color.tolist() == [[1, 1, 1, 1], [0, 1, 0, 0.5]]
    assert other.burst(1, "a").particles("a").velocity.tolist() == [[10, 0]]
    assert len(world.batches()) == 1
    assert_array_equal(copy.pause().resume().particles("a").color, p.color)
    assert copy.burst(1, "a").particles("a").velocity[-1, 0] == 40


def test_birth_values_reach_the_counters_too(world):
    copy = world.play(STREAM)
    run(world, 0.1)
    copy.configure(speed=500, angle=0)
    run(world, 0.1)
    assert (copy.particles().velocity[:, 0] == 500).tolist() == [False] * 6 + [True] * 6


def test_forces_fades_rate_and_blend_act_on_the_next_step(world):
    copy = world.play(effect_of({"counters": burst(1)}, duration=9))
    copy.configure(gravity=(0, 60), fade_out=1, rate=120, blend="add", damping=0)
    world.update(STEP)
    p = copy.particles()
    assert len(p) == 3
    assert_allclose([p.velocity[0, 1], p.color[0, 3]], [1, 1 - STEP], atol=1e-5)
    assert world.batches()[0].blend == "add"


def test_a_changed_rate_keeps_its_fraction(world):
    copy = world.play(effect_of({"counters": rate(1), "lifetime": 9}, duration=9))
    for step in range(130):
        copy.configure(rate=1 + step % 2 * 1e-9)
        world.update(STEP)
    assert copy.count == 2


def test_configure_is_all_or_nothing_and_keeps_no_reference(world):
    copy, speeds = world.play(ON_REQUEST), [30, 30]
    with pytest.raises(EffectError, match=r"a\.lifetime: -1 is not allowed"):
        copy.configure(speed=99, lifetime=-1)
    with pytest.raises(EffectError, match="radial_speed"):
        copy.configure(speed=99, radial_speed=5)
    copy.configure("b", speed=speeds)
    speeds[:] = 77, 77
    copy.burst(1)
    assert [copy.particles(name).velocity[0, 0] for name in "ab"] == [10, 30]


@pytest.mark.parametrize("name", ["max_particles", "sprite", "space"])
def test_what_is_fixed_at_creation_is_refused_by_name(world, name):
    with pytest.raises(EffectError, match=f"{name}: this is fixed"):
        world.play(STREAM).configure(**{name: "local"})


def test_misspellings_get_the_nearest_name(world):
    copy = world.play(effect_of({"name": "drops"}))
    with pytest.raises(EffectError, match="Did you mean 'drops'"):
        copy.configure("drop", speed=1)
    with pytest.raises(EffectError, match="Did you mean 'speed'"):
        copy.burst(1, sped=1)


def test_behaviors_come_and_go_for_old_and_new_particles(world):
    copy = world.play(effect_of({"lifetime": 9})).burst(1)
    copy.add_behavior({"type": "gravity", "y": 60}).add_behavior({"type": "health", "points": 7})
    copy.burst(1)
    run(world, 0.5)
    copy.remove_behavior("gravity")
    run(world, 0.5)
    assert_allclose(copy.particles().velocity, [[0, 30]] * 2, atol=1e-4)
    assert copy.particles().health.tolist() == [7, 7]
    with pytest.raises(EffectError, match="no behavior 'gravity'"):
        copy.remove_behavior("gravity")


def test_replace_keeps_particles_and_changes_their_look_at_once(world):
    copies = [world.play(STREAM), world.play(STREAM).configure(speed=5, angle=0)]
    run(world, 0.5)
    before = copies[0].particles()
    layer = STREAM.emitters[0]
    renamed = layer.changed(name="z", seed=layer.stream, look={"color": "#0000ff"})
    edited = STREAM.changed(emitters=[{"name": "new"}, renamed])
    world.replace(STREAM, edited)
    after = copies[0].particles("z")
    assert_array_equal(after.position, before.position)
    assert (after.color == [0, 0, 1, 1]).all()
    run(world, 0.25)
    assert_array_equal(copies[0].particles("z").id, played(edited, 0.75).particles("z").id)
    assert copies[1].effect is edited


def test_replace_keeps_what_the_game_configured(world):
    copy = world.play(STREAM).configure(speed=5, angle=0)
    copy.replace(STREAM.changed(emitters=[STREAM.emitters[0].changed(lifetime=3)]))
    run(world, 0.1)
    assert copy.particles().velocity.tolist() == [[5, 0]] * 6
    assert copy.particles().lifetime.tolist() == [3] * 6


def test_switching_a_layer_off_removes_its_particles(world):
    copy = world.play(STREAM).skip(0.5)
    copy.replace(STREAM.changed(emitters=[STREAM.emitters[0].changed(enabled=False)])).burst(5)
    run(world, 0.1)
    assert copy.count == 0


def test_the_world_runs_tweens(world):
    copy = world.play(STREAM)
    tween = world.animate(Tween(copy, {"x": 120}, duration=1))
    run(world, 0.5)
    assert copy.x == 60
    run(world, 0.5)
    assert tween.complete


def test_a_tween_runs_once_per_update_may_overshoot_and_can_be_canceled(world):
    copy = world.play(STREAM)
    tween = Tween(copy, {"scale": 0}, easing="back_in_out", rounding="none", repeat="forever")
    world.animate(world.animate(tween))
    run(world, 0.9)
    assert (tween.progress, copy.scale < 0) == (pytest.approx(0.9), True)
    tween.cancel()
    run(world, 0.5)
    assert tween.progress == pytest.approx(0.9)


def test_copies_with_their_own_rates_still_share_a_batch(world):
    copies = [world.play(STREAM).configure(rate=per_second) for per_second in (0, 10, 200)]
    copies.append(world.play(STREAM))
    run(world, 0.5)
    assert ([copy.count for copy in copies], len(world.batches())) == ([0, 5, 100, 30], 1)
    world.replace(STREAM, STREAM.changed(emitters=[STREAM.emitters[0].changed(counters=rate(8))]))
    assert [copy.skip(0.25).count for copy in copies] == [0, 7, 150, 32]


def test_a_rate_for_every_layer_leaves_bursts_and_sub_emitters_alone(world):
    parent = {"behaviors": [{"type": "sub_emitter", "emitter": "b"}]}
    mixed = world.play(effect_of(parent | {"counters": rate(1)}, {}, {"counters": burst(2)}))
    silent = world.play(effect_of(parent, {}, {}))
    for copy, expected in ((mixed, [10, 0, 2]), (silent, [10, 0, 10])):
        copy.configure(rate=20).skip(0.5)
        assert [len(copy.particles(name)) for name in "abc"] == expected


def test_short_pulses_add_up_although_the_copy_finishes_between_them(world):
    copy, born = world.play(effect_of({"counters": rate(10), "lifetime": 0.04}), emit=False), set()
    for _ in range(20):
        for control in (copy.emit, copy.stop):
            control()
            for _ in range(3):
                world.update(STEP)
                born.update(copy.particles().id)
        assert copy.finished
    assert len(born) == 10


@pytest.mark.parametrize("speed", [0, 0.25, 2])
def test_prewarm_is_in_the_effects_own_time_and_leaves_the_copy_where_it_was(world, speed):
    effect = effect_of({"counters": rate(10), "lifetime": 5}, prewarm=2)
    copies = [world.play(effect, x=x, speed=speed).move_to(99, 0) for x in (1, 2)]
    copies.append(world.play(effect, x=3, speed=speed, emit=False).emit())
    assert [c.particles().position[:, 0].tolist() for c in copies] == [[x] * 20 for x in (1, 2, 3)]
    run(world, 1)
    assert copies[0].count == 20 + int(10 * speed)


def test_adding_a_behavior_to_every_layer_is_all_or_nothing(world):
    copy = world.play(ON_REQUEST)
    with pytest.raises(EffectError, match="cycle"):
        copy.add_behavior({"type": "sub_emitter", "emitter": "b", "on": "birth"})
    assert copy.burst(1, "a").count == 1


def test_a_callback_that_raises_loses_no_other(world):
    calls = []
    world.play(ON_REQUEST, on_finished=lambda copy: 1 / 0).stop()
    other = world.play(ON_REQUEST, on_finished=calls.append).stop()
    with pytest.raises(ZeroDivisionError):
        world.update(STEP)
    world.update(STEP)
    assert calls == [other]


def test_a_finished_copy_revives_as_the_latest_save(world, tmp_path):
    effect_of({"speed": 1}).save(tmp_path / "a.json")
    copy = world.play(world.watch(tmp_path / "a.json"), emit=False)
    effect_of({"speed": 222}).save(tmp_path / "a.json")
    world.update(STEP)
    assert copy.burst(1).particles().velocity.tolist() == [[222, 0]]
    assert copy.effect == load(tmp_path / "a.json")


@pytest.mark.parametrize("period", [-1, float("nan"), float("inf"), "2"])
def test_a_period_that_is_no_length_of_time_is_refused(period):
    with pytest.raises(EffectError, match=r"period: .* should be a number from 0"):
        World(period=period)


def test_a_games_own_vectors_and_colors_are_understood(world):
    copy = world.play(effect_of({}), tint=pygame.Color(255, 255, 51))
    copy.configure(gravity=pygame.Vector2(0, 60), speed=np.array([6, 6]), lifetime=np.float32(2))
    copy.burst(np.int64(1), color=(1, 0.2, 1.0)).skip(1)
    assert_allclose(
        [*copy.particles().velocity[0], *copy.particles().color[0]],
        [6, 60, 1, 0.2, 0.2, 1],
        atol=1e-4,
    )


def test_a_misspelled_attribute_is_an_error(world):
    with pytest.raises(AttributeError, match="position"):
        world.play(STREAM).position = 3, 3


@pytest.mark.parametrize("configured", [False, True])
@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_pausing_keeps_the_later_of_two_bursts_on_top(order, configured):
    world, effect = World(), effect_of({"counters": burst(1)})
    copies = [world.play(effect, 0)]
    world.skip(0.1)
    copies.append(world.play(effect, 1))
    if configured:
        copies[0].configure(drag=1)
    for act in ("pause", "resume"):
        for index in order:
            world.update(STEP)
            getattr(copies[index], act)()
            assert [x for batch in world.batches() for x in batch.position[:, 0]] == [0, 1]


def test_between_steps_a_paused_copy_shows_its_last_step_and_holds_still():
    world = World()
    copy = world.play(effect_of({"counters": burst(1), "speed": 60}))
    run(world, 7 / 144, fps=144)
    assert world.batches()[0].position[0, 0] == pytest.approx(7 * 60 / 144 - 1)
    copy.pause()
    for _ in range(5):
        assert world.batches()[0].position[0, 0] == pytest.approx(2)
        world.update(1 / 144)
