"""A camera that turns."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scenes import SIZE, SOLID, comparisons, difference, flags, quads

from motefx.engine import Batch, EffectError
from motefx.engine.render import Camera

SCENES = comparisons()
NAMES = pytest.mark.parametrize(
    "name", ["stars, normal", "streaks", "ribbons, add", "hard ribbons", "pixel art", "crowd"]
)
EMPTY = np.zeros((*SIZE[::-1], 4), np.uint8)


def turned(batch, degrees):
    """Clockwise about the origin."""
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = np.float32([[cosine, sine], [-sine, cosine]])
    if isinstance(batch, Batch):
        return replace(batch, position=batch.position @ turn, rotation=batch.rotation + degrees)
    return replace(batch, center=batch.center @ turn, side=batch.side @ turn)


@NAMES
@pytest.mark.parametrize("degrees", [25, -500])
def test_turning_the_camera_is_turning_the_world_the_other_way(renderer, name, degrees):
    seen = renderer.render([SCENES[name]], SIZE, Camera.centered(SIZE, 0, 0, 1.5, degrees))
    other = renderer.render([turned(SCENES[name], -degrees)], SIZE, Camera.centered(SIZE, zoom=1.5))
    mean, worst = difference(seen, other, EMPTY)
    assert mean < 0.2 and worst <= 1


@NAMES
@pytest.mark.parametrize("degrees", [25, 180])
def test_the_renderers_agree_through_a_turned_camera(gl, software, name, degrees):
    camera = Camera.centered(SIZE, 10, -5, 1.5, degrees)
    mean, worst = difference(
        *(one.render([SCENES[name]], SIZE, camera) for one in (software, gl)), EMPTY
    )
    assert mean < 1 and worst <= 3


@pytest.mark.parametrize("quarters", [1, 2, 3, 0])
def test_quarter_turns_keep_pixel_art_texel_for_texel(renderer, quarters):
    texture, camera = flags(smooth=False), Camera.centered((32, 32), 700, -40, 2, 90 * quarters)
    picture = renderer.render([quads(texture, (700, -40), 16)], (32, 32), camera)
    assert_array_equal(picture, np.rot90(texture.frames[0], quarters).repeat(2, 0).repeat(2, 1))


def test_a_plain_camera_turns_about_the_top_left(renderer):
    picture = renderer.render([quads(SOLID, (8, 26), 2)], (8, 8), Camera(10, 20, 1, 90))
    assert picture[1:3, 5:7].all() and picture.sum() == 4 * 4 * 255


def test_a_y_up_camera_turns_about_the_middle():
    assert Camera.y_up((80, 40), 10, 20, 2, 30) == Camera.centered((80, 40), 30, -30, 2, 30)


@pytest.mark.parametrize(
    ("camera", "view"),
    [
        (Camera(10, 20, 2), (10, 20, 40, 20)),
        (Camera.y_up((80, 40), 10, 20), (10, -60, 80, 40)),
        (Camera.centered((80, 40), 100, 0, 2, 90), (90, -20, 20, 40)),
        (Camera.centered((80, 40), rotation=-45), np.array([-30, -30, 60, 60]) * 2**0.5),
    ],
)
def test_the_view_is_the_upright_box_around_the_picture(camera, view):
    assert camera.view((80, 40)) == pytest.approx(tuple(view))


@pytest.mark.parametrize("rotation", [np.nan, np.inf])
@pytest.mark.parametrize("make", [Camera.centered, Camera.y_up])
def test_a_rotation_must_be_finite(make, rotation):
    with pytest.raises(EffectError, match="finite numbers"):
        make(SIZE, rotation=rotation)
