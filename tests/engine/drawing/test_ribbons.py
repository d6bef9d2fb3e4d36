"""Pictures along ribbons, rounding, turns, and the trail behind a copy."""

import numpy as np
import pytest
from effects import STEP, burst, effect_of, run
from numpy.testing import assert_allclose
from strips import areas, edges, strips_of, trail

from motefx.engine import World
from motefx.engine.drawing.material import ALONG, EROSION

PICTURE = {"sprite": {"shape": "star"}, "width": 10}


def flown(ribbon, seconds=1.0, angle=0, **placement):
    """A ribbon 50 px long, whose head has flown at 100 px/s."""
    world = World()
    look = {"ribbon": {"seconds": 0.5} | ribbon}
    layer = {"counters": burst(1), "speed": 100, "angle": angle, "lifetime": 9, "look": look}
    world.play(effect_of(layer, duration=9), **placement)
    world.skip(seconds)
    return strips_of(world)


def traced(places, **ribbon):
    """The trail of a copy that is at each place for a step."""
    world = World()
    ribbon = {"seconds": (len(places) - 1) / 60, "width": 24} | ribbon
    copy = world.play(trail(ribbon), *places[0])
    for place in places[1:]:
        copy.move_to(*place)
        world.update(STEP)
    return strips_of(world)


def test_a_stretched_picture_runs_from_the_tail_to_the_head():
    ribbon = flown(PICTURE)
    assert_allclose(ribbon.shading[0, :, ALONG], (ribbon.center[0, :, 0] - 50) / 50, atol=1e-3)
    assert not ribbon.material.tiles


@pytest.mark.parametrize("scale", [1, 2])
def test_a_tiled_picture_repeats_at_its_distance(scale):
    ribbon = flown(PICTURE | {"tile": 20}, scale=scale)
    behind = 100 - ribbon.center[0, :, 0] / scale
    assert_allclose(ribbon.shading[0, :, ALONG], 1 - behind / 20, atol=1e-3)
    assert ribbon.material.tiles


def test_a_picture_scrolls_toward_the_head():
    still, sliding = (flown(PICTURE | {"scroll": rate}, 0.9) for rate in (0, 2))
    assert_allclose((still.shading - sliding.shading)[0, :, ALONG] % 1, 1.8 % 1, atol=1e-3)
    assert sliding.material.tiles


@pytest.mark.parametrize(("angle", "to_last_row"), [(0, (0, 5)), (90, (-5, 0))])
def test_a_picture_is_upright_on_a_ribbon_that_flies_right(angle, to_last_row):
    assert_allclose(flown(PICTURE, angle=angle).side[0, :30], [to_last_row] * 30, atol=1e-3)


def test_width_color_and_erosion_run_from_head_to_tail():
    color = {"stops": [{"t": 0, "color": "#ff0000"}, {"t": 1, "color": "#0000ff"}]}
    erode = {"amount": {"start": 0.2, "end": 0.6}}
    ribbon = flown({"width": {"start": 10, "end": 2}, "color": color, "erode": erode})
    t = (100 - ribbon.center[0, :31, 0]) / 50
    assert_allclose(abs(ribbon.side[0, :31, 1]), 5 - 4 * t, atol=0.02)
    assert_allclose(ribbon.color[0, :31, 2], 255 * t, atol=1.5)
    assert_allclose(ribbon.shading[0, :31, EROSION], 0.2 + 0.4 * t, atol=1e-3)


def test_a_snapped_ribbon_runs_through_the_middles_of_cells():
    world = World()
    look = {"snap": 4, "ribbon": {}, "sprite": {"shape": "pixel", "size": 4}}
    world.play(effect_of({"counters": burst(1), "speed": 170, "angle": 30, "look": look}))
    world.skip(0.5)
    ribbon, sprite = world.batches()
    assert_allclose(ribbon.center % 4, 2, atol=1e-3)
    assert_allclose(ribbon.center[0, 0], sprite.position[0], atol=1e-3)
    assert ribbon.composite.grid == 4


def test_a_rounded_swing_of_few_frames_keeps_to_its_circle():
    swing = [(60 * np.cos(angle), 60 * np.sin(angle)) for angle in np.radians(range(0, 251, 50))]

    def nearest(ribbon):
        points = ribbon.center[0]
        return np.linalg.norm((points[1:] + points[:-1]) / 2, axis=1).min()

    assert nearest(traced(swing, width=4)) == pytest.approx(60 * np.cos(np.radians(25)), abs=0.01)
    rounded = traced(swing, width=4, rounded=True)
    assert nearest(rounded) > 59
    assert np.linalg.norm(rounded.center[0], axis=1).max() < 60.5


TURNS = {
    "square": [(8 * min(k, 10), 8 * max(k - 10, 0)) for k in range(21)],
    "slow square": [(3 * min(k, 10), 3 * max(k - 10, 0)) for k in range(21)],
    "hairpin": [(-12 * abs(k - 10), 3 * k) for k in range(21)],
    "zigzag": [(7 * k, 20 * abs(k % 6 - 3)) for k in range(19)],
    "bounce": [(5 * k, (k - 10.4) ** 2 / 2 - 14 * abs(k - 10.4)) for k in range(21)],
    "tight circle": [(13 * np.cos(k / 4), 13 * np.sin(k / 4)) for k in range(21)],
}


@pytest.mark.parametrize("rounded", [False, True])
@pytest.mark.parametrize("turn", TURNS)
def test_a_wide_ribbon_neither_covers_itself_nor_spikes_in_a_turn(turn, rounded):
    ribbon = traced(TURNS[turn], rounded=rounded)
    signed = areas(ribbon)
    assert min(signed[signed > 0].sum(), -signed[signed < 0].sum()) < 0.002 * abs(signed).sum()
    places = np.array(TURNS[turn])
    reach = np.linalg.norm(edges(ribbon).reshape(-1, 1, 2) - places, axis=2).min(1)
    assert reach.max() <= 24.01


def test_a_square_turn_covers_just_its_two_bars():
    assert abs(areas(traced(TURNS["square"]))).sum() == pytest.approx(160 * 24, rel=1e-3)


@pytest.mark.parametrize("rounded", [False, True])
def test_a_ribbon_that_doubles_back_is_folded_flat(rounded):
    ribbon = traced([(-10 * abs(k - 12), 0) for k in range(21)], rounded=rounded)
    assert edges(ribbon)[..., 0].max() == pytest.approx(0, abs=0.01)
    assert abs(areas(ribbon)).sum() == pytest.approx(200 * 24, rel=1e-3)


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_the_trail_of_a_moved_copy_starts_at_it_and_covers_its_seconds(fps):
    world = World()
    copy = world.play(trail({"seconds": 0.25}))
    for frame in range(1, fps + 1):
        copy.move_to(300 * frame / fps, 7)
        world.update(1 / fps)
        if frame > fps / 2:
            x = strips_of(world).center[0, :, 0]
            assert (x[0], x[-1]) == pytest.approx((copy.x, copy.x - 75), abs=0.01)
            assert np.diff(x).max() < 0.01


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_the_trail_of_a_turned_copy_is_an_arc(fps):
    world = World()
    copy = world.play(trail({"seconds": 0.2}, x=80))
    for frame in range(1, fps // 2 + 1):
        copy.rotation = 300 * frame / fps
        world.update(1 / fps)
    points = strips_of(world).center[0] @ (1, 1j)
    assert_allclose(abs(points), 80, atol=0.1)
    assert_allclose(np.angle(points[[0, -1]], deg=True), [150, 90], atol=0.05)


def moving_trail(*other_layers):
    world = World()
    effect = trail({"seconds": 0.25}, *other_layers)
    copy = world.play(effect)
    for frame in range(1, 31):
        copy.move_to(5 * frame, 0)
        world.update(STEP)
    return world, copy


def test_a_teleport_leaves_no_streak():
    world, copy = moving_trail()
    copy.move_to(1000, 500, teleport=True)
    for _ in range(20):
        points = strips_of(world).center[0]
        assert np.linalg.norm(points - (1000, 500), axis=1).max() < 75.01
        world.update(STEP)


def test_a_trigger_after_a_move_leaves_the_trail_where_it_was():
    world, copy = moving_trail({"counters": burst(3), "starts_on": "hit"})
    copy.move_to(150, 40).trigger("hit")
    world.update(STEP)
    points = strips_of(world).center[0]
    assert_allclose(points[[0, -1]], [(150, 40), (80, 0)], atol=0.01)


@pytest.mark.parametrize(("stays_behind", "tail"), [(None, (30, 200)), (True, (30, 100))])
def test_a_local_particle_that_flies_takes_its_ribbon_along_unless_told(stays_behind, tail):
    world = World()
    copy = world.play(trail({"seconds": 0.5, "stays_behind": stays_behind}, speed=60, angle=0))
    for frame in range(1, 61):
        copy.move_to(0, frame * 200 / 60)
        run(world, STEP)
    assert_allclose(strips_of(world).center[0, [0, -1]], [(60, 200), tail], atol=0.01)
