"""Pivots, flips, rotation steps, shapes with parameters, and the numbers that materials read."""

import numpy as np
import pytest
from effects import burst, effect_of, rate
from numpy.testing import assert_allclose, assert_array_equal

from motefx.engine import World
from motefx.engine.drawing.material import EROSION, FRAME_BLEND, PATTERN, THICKNESS
from motefx.engine.images import embed_image

BAR = {"shape": "line", "size": [40, 10]}
FOUR_FRAMES = embed_image(np.full((4, 16, 4), 255, np.uint8))


def drawn(look, seconds=0.0, placement=None, **layer):
    world = World()
    layer = {"counters": burst(1), "look": {"sprite": BAR} | look} | layer
    world.play(effect_of(layer, duration=9), **placement or {})
    world.skip(seconds)
    return world.batches()


@pytest.mark.parametrize(
    ("look", "layer", "placement", "middle"),
    [
        ({}, {}, {}, (20, -5)),
        ({"scale": 2, "scale_y": 3}, {}, {}, (40, -15)),
        ({}, {"rotation": 90}, {}, (5, 20)),
        ({}, {}, {"rotation": 90, "scale": 2}, (10, 40)),
        ({}, {}, {"flip_x": True}, (-20, -5)),
        ({}, {}, {"flip_y": True}, (20, 5)),
        ({}, {"rotation": 90}, {"flip_x": True}, (-5, 20)),
        ({"stretch": 0.1}, {"speed": 200, "angle": 90}, {}, (5, 30)),
        ({"rotation_steps": 4}, {"rotation": 70}, {}, (5, 20)),
        ({"snap": 4}, {}, {"x": 5.2, "y": 1}, (24, -3)),
    ],
)
def test_a_sprite_hangs_from_its_pivot(look, layer, placement, middle):
    (batch,) = drawn({"pivot": [0, 1]} | look, placement=placement, **layer)
    assert_allclose(batch.position, [middle], atol=1e-3)


def test_ribbons_and_markers_stay_with_the_particle_whatever_the_pivot():
    extras = {"ribbon": {}, "heading_line": {}, "health_bar": {}, "reach_disc": {}}
    layer = {"speed": 100, "spin": 200, "behaviors": [{"type": "health"}, {"type": "hunt"}]}
    plain, hung = (drawn(extras | look, 0.5, **layer) for look in ({}, {"pivot": [0, 1]}))
    moved = []
    for one, other in zip(plain, hung, strict=True):
        name = "center" if hasattr(one, "center") else "position"
        moved.append(round(float(np.linalg.norm(getattr(one, name) - getattr(other, name))), 2))
    assert sorted(moved) == [0] * 5 + [round(np.hypot(20, 5), 2)]


@pytest.mark.parametrize(
    ("flip", "shares"),
    [("none", [0, 0, 0]), ("x", [0.5, 0, 0]), ("y", [0, 0.5, 0]), ("both", [0.5, 0.5, 0.25])],
)
def test_random_flips_mirror_half_about_the_pivot_for_life(flip, shares):
    look = {"random_flip": flip, "pivot": [0, 0]}
    (batch,), (later,) = (drawn(look, time, counters=burst(1000)) for time in (0, 0.5))
    across, down = (batch.size < 0).T
    assert_allclose([across.mean(), down.mean(), (across & down).mean()], shares, atol=0.05)
    assert_array_equal(abs(batch.size), [(40, 10)] * 1000)
    assert_allclose(batch.position, batch.size / 2, atol=1e-4)
    assert_array_equal(later.size, batch.size)


@pytest.mark.parametrize(("seconds", "shown"), [(0.2, 0), (0.25, 45), (0.7, 90), (0.9, 90)])
def test_rotation_steps_show_the_nearest_step_of_a_smooth_spin(seconds, shown):
    assert drawn({"rotation_steps": 8}, seconds, spin=100)[0].rotation == pytest.approx(shown)


def test_rotation_steps_also_hold_for_sprites_that_follow_their_motion():
    look = {"rotation_steps": 4, "align": "velocity"}
    assert drawn(look, 0.1, speed=50, angle=-60)[0].rotation % 360 == pytest.approx(270)


@pytest.mark.parametrize(
    ("book", "seconds", "frame", "blend"),
    [
        ({}, 0.1, 0, 0.4),
        ({}, 0.6, 2, 0.4),
        ({}, 0.9, 3, 0),
        ({"mode": "rate", "fps": 5, "loop": True}, 0.75, 3, 0.75),
        ({"mode": "rate", "fps": 5, "loop": True}, 0.85, 0, 0.25),
        ({"mode": "rate", "fps": 5, "loop": False}, 0.75, 3, 0),
        ({"mode": "ordered"}, 0.3, 0, 0),
    ],
)
def test_frames_blend_toward_the_next_unless_they_are_held(book, seconds, frame, blend):
    sprite = {"image": FOUR_FRAMES, "flipbook": {"columns": 4, "blend": True} | book}
    (batch,) = drawn({"sprite": sprite}, seconds)
    assert batch.material.blends_frames
    assert (batch.frame[0], batch.shading[0, FRAME_BLEND]) == pytest.approx(
        (frame, blend), abs=1e-3
    )


def alpha_around(sprite, radius):
    """A shape's alpha at each degree, clockwise from the right, at this share of its radius."""
    world = World()
    world.play(effect_of({"counters": burst(1), "look": {"sprite": {"size": 400} | sprite}}))
    alpha = world.batches()[0].texture.frames[0][..., 3]
    points = 200 + 200j + 200 * radius * np.exp(1j * np.radians(np.arange(360)))
    return alpha[points.imag.astype(int), points.real.astype(int)] > 127


@pytest.mark.parametrize(("points", "depth"), [(3, 0.7), (4, 0.8), (8, 0.3)])
def test_a_star_has_its_points_and_its_depth(points, depth):
    star = {"shape": "star", "points": points, "depth": depth}
    tips, past_notches = alpha_around(star, 0.85), alpha_around(star, 1 - depth + 0.03)
    assert np.count_nonzero(tips & ~np.roll(tips, 1)) == points
    assert tips[270]
    assert alpha_around(star, 1 - depth - 0.03).all()
    assert not past_notches[round(270 + 180 / points)]


def test_a_rings_thickness_follows_its_curve():
    ring = {"shape": "ring", "size": 80, "thickness": {"start": 1.5, "end": 0}}
    (batch,) = drawn({"sprite": ring}, 1, counters=rate(10), lifetime=2)
    age = np.arange(9, -1, -1) / 10
    assert_allclose(batch.shading[:, THICKNESS], np.minimum(1.5 - 0.75 * age, 1), atol=0.01)
    assert batch.material.ring == (-1, 0)
    assert_array_equal(batch.size, [(80, 80)] * 10)


def test_an_arc_covers_its_angle_and_tapers():
    (batch,) = drawn({"sprite": {"shape": "arc", "arc": 120, "taper": 0.5, "thickness": 0.3}})
    assert batch.material.ring == pytest.approx((0.5, 0.5))
    assert batch.shading[0, THICKNESS] == pytest.approx(0.3)
    assert_allclose(batch.material.ring.thickness_share(np.array([1, 0.5])), [1, 0.5])


@pytest.mark.parametrize("on_top", ["newest", "oldest"])
def test_erosion_follows_age_and_each_particle_keeps_a_pattern_of_its_own(on_top):
    look = {"erode": {"amount": {"start": 0.2, "end": 1}}, "on_top": on_top}
    layer = {"counters": rate(100), "speed": 100, "angle": 0, "lifetime": 2}
    (batch,), (later,) = (drawn(look, time, **layer) for time in (1, 1.5))
    assert_allclose(batch.shading[:, EROSION], 0.2 + 0.8 * batch.position[:, 0] / 200, atol=1e-3)
    patterns = batch.shading[:, PATTERN]
    assert len(set(patterns)) == 100
    assert (patterns.min(), patterns.mean(), patterns.max()) == pytest.approx((0, 0.5, 1), abs=0.1)
    assert set(patterns) < set(later.shading[:, PATTERN])


def test_a_plain_layer_carries_nothing_for_materials():
    (batch,) = drawn({"sprite": {"shape": "ring"}, "pivot": [0, 0]})
    assert (batch.material, batch.shading, batch.composite) == (None, None, None)
