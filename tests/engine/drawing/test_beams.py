"""Beams from a copy to its target, and births along them."""

import numpy as np
import pytest
from effects import STEP, burst, effect_of, rate, run
from numpy.testing import assert_allclose, assert_array_equal
from strips import all_strips, distance_to_line, strips_of

from motefx.engine import World
from motefx.engine.drawing.material import ALONG

BOLT = {"jag": 20, "width": 1}


def beam_layer(beam, **layer):
    look = {"beam": beam, "sprite": {"shape": "pixel"}}
    return {"counters": burst(1, once=True), "lifetime": None, "look": look} | layer


def shining(beam, *other_layers, period=None, duration=1, **placement):
    world = World(period=period)
    effect = effect_of(beam_layer(beam), *other_layers, duration=duration)
    return world, world.play(effect, **{"target": (320, 0)} | placement)


def shapes(world, steps):
    found = []
    for _ in range(steps):
        found.append(strips_of(world).center.tobytes())
        world.update(STEP)
    return found


@pytest.mark.parametrize("fps", [30, 60, 144])
@pytest.mark.parametrize("space", ["world", "local"])
def test_both_ends_stay_pinned_while_the_game_moves_them(space, fps):
    world = World()
    copy = world.play(effect_of(beam_layer({"jag": 30, "sag": 20, "width": 14}, x=10, space=space)))
    for frame in range(20):
        copy.move_to(7 * frame, -3 * frame)
        copy.rotation, copy.target = 90, (300 - 5 * frame, 11 * frame)
        if frame % 3:  # a game may also draw before it updates
            world.update(1 / fps)
        ends = strips_of(world).center[0, [0, -1]]
        assert_allclose(ends, [(copy.x, copy.y + 10), copy.target], atol=1e-3)


def test_each_copy_has_a_beam_of_its_own():
    world, first = shining({})
    world.play(first.effect, 5, 5, target=(0, 90))
    world.update(STEP)
    ends = sorted(strips_of(world).center[:, [0, -1]].reshape(2, 4).tolist())
    assert ends == [[0, 0, 320, 0], [5, 5, 0, 90]]


@pytest.mark.parametrize(
    ("placement", "end"),
    [({}, (150, 0)), ({"rotation": 90, "scale": 2}, (0, 300)), ({"flip_x": True}, (-150, 0))],
)
def test_with_no_target_it_reaches_its_length(placement, end):
    world, _ = shining({"length": 150}, target=None, **placement)
    assert_allclose(strips_of(world).center[0, -1], end, atol=1e-3)


def test_a_target_on_the_copy_draws_nothing():
    world, _ = shining(BOLT | {"branches": 2}, target=(0, 0))
    beams = strips_of(world)
    assert not beams.center.any()
    assert not beams.side.any()


def test_sag_is_a_parabola_that_hangs_down_however_the_copy_is_turned():
    x, y = strips_of(shining({"sag": 40}, rotation=120)[0]).center[0].T
    assert_allclose(x, np.linspace(0, 320, 17), atol=1e-3)
    assert_allclose(y, 40 - 40 * (x / 160 - 1) ** 2, atol=1e-3)


def test_jag_strays_to_both_sides_and_no_farther_than_it_says():
    world, _ = shining(BOLT | {"strikes": 60})
    strays = np.array([np.frombuffer(each, np.float32)[1::2] for each in shapes(world, 60)])
    assert 15 < strays.max() <= 20
    assert -20 <= strays.min() < -15
    assert abs(strays.mean()) < 1.5


@pytest.mark.parametrize("duration", [1, 0.15])
@pytest.mark.parametrize(("strikes", "changes"), [(0, []), (5, [12, 24, 36, 48, 60, 72])])
def test_it_strikes_again_at_its_rate_whatever_the_cycle(strikes, changes, duration):
    seen = shapes(shining(BOLT | {"strikes": strikes}, duration=duration)[0], 80)
    assert [step for step in range(1, 80) if seen[step] != seen[step - 1]] == changes
    assert len(set(seen)) == len(changes) + 1


@pytest.mark.parametrize("strikes", [12, 7.3])
def test_a_world_with_a_period_repeats_its_strikes(strikes):
    seen = shapes(shining(BOLT | {"strikes": strikes}, period=0.5, duration=0.25)[0], 90)
    assert seen[:30] == seen[30:60] == seen[60:]
    assert len(set(seen)) == round(strikes / 2)


def test_layers_with_equal_seeds_match_and_others_do_not():
    others = beam_layer(BOLT | {"width": 3}), beam_layer(BOLT | {"seed": 1})
    world, _ = shining(BOLT, *others)
    run(world, 0.3)
    core, glow, other = (each.center for each in all_strips(world))
    assert_array_equal(core, glow)
    assert abs(core - other).max() > 5
    assert shapes(shining(BOLT, seed=1)[0], 1) != shapes(shining(BOLT, seed=2)[0], 1)


def test_branches_fork_off_to_both_sides_and_thin_to_a_point():
    beams = strips_of(shining({"branches": 4, "branch_length": 0.25, "width": 10})[0])
    roots, tips = beams.center[1:, 0], beams.center[1:, -1]
    assert distance_to_line(roots, beams.center[0]).max() < 1e-3
    assert all(40 <= length <= 80 for length in np.linalg.norm(tips - roots, axis=1))
    assert sorted(np.sign(tips[:, 1])) == [-1, -1, 1, 1]
    assert (tips[:, 0] > roots[:, 0]).all()
    assert_allclose(np.linalg.norm(beams.side[1:, [0, -1]], axis=2), [(3, 0)] * 4, atol=1e-3)


def test_a_picture_runs_upright_from_the_start_to_the_target():
    beams = strips_of(shining({"sprite": {"shape": "star"}, "tile": 40, "width": 10})[0])
    assert_allclose(beams.shading[0, :, ALONG], beams.center[0, :, 0] / 40, atol=1e-3)
    assert_allclose(beams.side[0], [(0, 5)] * 17, atol=1e-3)


def test_its_particle_gives_it_color_width_and_life():
    look = {"beam": {"width": 10}, "scale": {"start": 2, "end": 0}, "color": "#ff8000"}
    look["scale_y"] = 0  # which hides the sprite, and not the beam
    world = World()
    world.play(effect_of(beam_layer({}, look=look, lifetime=1)))
    run(world, 0.75)
    assert_allclose(strips_of(world).side[0, 0], (0, 2.5), atol=0.01)
    assert_array_equal(strips_of(world).color[0, 0], (255, 128, 0, 255))
    run(world, 0.25)
    assert world.batches() == []


def test_bounds_cover_the_beam():
    _, copy = shining({"width": 10}, x=20, y=50, target=(320, 50))
    assert copy.bounds == pytest.approx((19.5, 45, 300.5, 10))


def test_a_beam_is_drawn_while_any_of_it_is_in_view():
    world, copy = shining({}, target=(5000, 0))
    world.view = (2000, -50, 100, 100)
    run(world, 0.6)
    assert all_strips(world)
    copy.target = (0, 500)
    run(world, 0.6)
    assert not world.batches()
    copy.target = (5000, 10)
    assert all_strips(world)


@pytest.mark.parametrize("period", [None, 0.25])
def test_births_lie_on_the_beam_as_it_is_drawn(period):
    sparks = {"counters": rate(600), "x": 50, "behaviors": [{"type": "along_beam", "layer": "a"}]}
    beam = BOLT | {"sag": 30, "seed": 3, "strikes": 17}
    world, copy = shining(beam, sparks, period=period, x=9, rotation=40, scale=1.5, flip_y=True)
    places = []
    for frame in range(30):
        copy.target = (300, 5 * frame)
        world.update(STEP)
        born = copy.particles("b")
        places += list(new := born.position[born.age < STEP - 1e-4])
        assert distance_to_line(new, strips_of(world).center[0]).max() < 0.01
    assert np.ptp(places, axis=0)[0] > 250


def test_without_a_beam_births_lie_on_part_of_the_line_to_the_target():
    along = {"type": "along_beam", "place": [0.5, 0.75]}
    effect = effect_of({"counters": burst(300), "behaviors": [along]})
    x, y = World().play(effect, 100, 0, target=(500, 200)).particles().position.T
    assert (x.min(), x.max()) == pytest.approx((300, 400), abs=3)
    assert_allclose(y, (x - 100) / 2, atol=1e-3)
