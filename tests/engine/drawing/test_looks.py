"""Scale, color and frames, in snapshots and in the draw list."""

import numpy as np
import pytest
from effects import burst, effect_of, rate
from numpy.testing import assert_allclose

from motefx.engine import World
from motefx.engine.images import embed_image

RED_TO_BLUE = {"stops": [{"t": 0, "color": "#ff0000"}, {"t": 1, "color": "#0000ff80"}]}


def shown(look, seconds=1.0, **layer):
    """The snapshot and the batch, which must agree."""
    world = World()
    look = {"sprite": {"shape": "circle", "size": [10, 20]}} | look
    copy = world.play(effect_of({"counters": rate(97), "look": look} | layer, duration=9))
    world.skip(seconds)
    p, batch = copy.particles(), world.batches()[0]
    assert_allclose(batch.color / 255, p.color, atol=0.012)
    if "shape" in look["sprite"] and "stretch" not in look:
        assert_allclose(batch.size, p.scale * (10, 20), atol=0.1)
    return p, batch


def test_scale_alpha_and_color_over_life():
    keys = [{"t": 0, "value": 0, "easing": "smooth_start"}, {"t": 0.5, "value": 1}]
    scale = {"start": 1, "end": 3, "easing": "smooth_stop"}
    p, _ = shown({"scale": scale, "scale_y": 2, "alpha": {"keys": keys}, "color": RED_TO_BLUE})
    t = p.age
    assert_allclose(p.scale.T, [3 - 2 * (1 - t) ** 2, 2 + 0 * t], atol=1e-4)
    alpha = np.minimum(2 * t, 1) ** 2 * (1 - t * 127 / 255)
    assert_allclose(p.color.T, [1 - t, 0 * t, t, alpha], atol=1e-4)


def test_fades_multiply_alpha_also_where_they_overlap():
    p, _ = shown({"alpha": 0.5, "fade_in": 0.8, "fade_out": 0.6})
    expected = 0.5 * np.minimum(p.age / 0.8, 1) * np.minimum((1 - p.age) / 0.6, 1)
    assert_allclose(p.color[:, 3], expected, atol=1e-5)


def test_endless_particles_do_not_fade():
    p, _ = shown({"fade_in": 0.5, "fade_out": 0.5}, lifetime=None)
    assert (p.color == 1).all()
    assert np.isinf(p.lifetime).all()


def test_start_and_end_are_drawn_separately():
    look, many = {"scale": {"start": [1, 2], "end": [1, 2]}}, {"counters": burst(1000)}
    start, end = (shown(look, seconds, **many)[0].scale[:, 0] for seconds in (0, 59 / 60))
    assert_allclose([start.min(), start.max(), end.min(), end.max()], [1, 2, 1, 2], atol=0.03)
    assert abs(np.corrcoef(start, end)[0, 1]) < 0.12


def test_a_palette_gives_only_its_colors_in_equal_shares():
    p, _ = shown({"color": {"palette": ["#f00", "#0f0", "#00f"]}}, 0.5, counters=burst(999))
    colors, counts = np.unique(p.color, axis=0, return_counts=True)
    assert colors.tolist() == [[0, 0, 1, 1], [0, 1, 0, 1], [1, 0, 0, 1]]
    assert_allclose(counts, 333, atol=50)


def test_between_blends_two_gradients_by_one_draw():
    p, _ = shown({"color": {"between": [RED_TO_BLUE, "#00ff00"]}})
    share = p.color[:, 1]
    assert_allclose(p.color[:, 0], (1 - p.age) * (1 - share), atol=1e-4)
    assert share.min() < 0.1 < 0.9 < share.max()


def test_channels_vary_on_their_own():
    p, _ = shown({"color": {"red": [0, 1], "green": [0, 1], "blue": 3}}, 0, counters=burst(900))
    assert abs(np.corrcoef(p.color[:, 0], p.color[:, 1])[0, 1]) < 0.12
    assert (p.color[:, 2] == 1).all()


def test_a_curve_can_be_driven_by_speed():
    look = {"scale": {"start": 1, "end": 2, "by": "speed", "full_speed": 200}}
    p, _ = shown(look, speed=[0, 300])
    assert_allclose(p.scale[:, 0], 1 + np.minimum(p.velocity[:, 0] / 200, 1), atol=1e-4)


def test_bursts_with_different_looks_share_a_batch():
    world = World()
    copy = world.play(effect_of({"look": {"color": RED_TO_BLUE}, "speed": 50})).burst(1)
    copy.burst(1, color={"palette": ["#00ff00"]}, scale={"start": 0, "end": 8, "by": "speed"})
    world.skip(0.25)
    (batch,) = world.batches()
    assert batch.color.tolist() == [[191, 0, 64, 223], [0, 255, 0, 255]]
    assert batch.size[:, 0].tolist() == [16, 64]


def test_stretch_lengthens_and_aligns_to_velocity():
    _, batch = shown({"stretch": 0.1}, speed=200, angle=120)
    assert_allclose(batch.size, [[30, 20]] * len(batch), atol=1e-3)
    assert_allclose(batch.rotation, 120, atol=1e-3)


@pytest.mark.parametrize(
    ("flipbook", "expected"),
    [
        ({"mode": "life"}, lambda age: np.floor(age * 4 + 1e-4)),
        ({"mode": "rate", "fps": 10}, lambda age: np.floor(age * 10 + 1e-4) % 4),
        ({"mode": "rate", "fps": 10, "loop": False}, lambda age: np.minimum(age * 10 // 1, 3)),
    ],
)
def test_flipbook_frames(flipbook, expected):
    image = embed_image(np.full((8, 8, 4), 255, np.uint8))
    p, batch = shown({"sprite": {"image": image, "flipbook": flipbook | {"columns": 2, "rows": 2}}})
    assert batch.frame.tolist() == expected(p.age).tolist()
    assert batch.size[0].tolist() == [4, 4]


def test_random_frames_stay_put():
    images = [embed_image(np.full((2, 2, 4), shade, np.uint8)) for shade in (1, 2, 3)]
    look = {"sprite": {"images": images, "flipbook": {"mode": "random"}}}
    early, late = (shown(look, time, counters=burst(60))[1].frame for time in (0.1, 0.9))
    assert early.tolist() == late.tolist()
    assert set(early) == {0, 1, 2}


def test_glow_over_life():
    p, batch = shown({"glow": {"start": 1, "end": 0}})
    assert_allclose(batch.glow, 1 - p.age, atol=1e-3)


def test_ordered_frames_go_in_turn():
    images = [embed_image(np.full((2, 2, 4), shade, np.uint8)) for shade in (1, 2, 3)]
    _, batch = shown({"sprite": {"images": images, "flipbook": {"mode": "ordered"}}}, 0.9)
    assert batch.frame.tolist() == [index % 3 for index in range(87)]


def test_snap_puts_corners_on_the_nearest_grid_point():
    p, batch = shown({"snap": 4}, speed=[0, 100], angle=[0, 360])
    assert_allclose((batch.position - (5, 10)) % 4, 0)
    assert 1.5 < abs(batch.position - p.position).max() <= 2
