import math
from typing import get_args

import numpy as np
import pytest

from motefx.engine.drawing.shapes import natural_size, shape_alpha
from motefx.engine.model.sprite import ShapeName

every_shape = pytest.mark.parametrize("shape", get_args(ShapeName))


def test_natural_sizes():
    sizes = {shape: natural_size(shape) for shape in get_args(ShapeName)}
    assert (sizes.pop("pixel"), sizes.pop("line")) == ((1, 1), (64, 8))
    assert set(sizes.values()) == {(64, 64)}


@every_shape
@pytest.mark.parametrize("size", [(0.001, 0.001), (1, 1), (2, 2), (3, 3), (3, 40), (40, 2.5)])
def test_three_pixels_or_less_on_a_side_is_filled(shape, size):
    assert np.array_equal(shape_alpha(shape, *size), np.ones(np.ceil(size[::-1]).astype(int)))


@every_shape
@pytest.mark.parametrize("size", [(3.2, 3.2), (4, 4), (5, 5), (7, 4), (33, 64), (4, 300)])
def test_any_size_is_visible(shape, size):
    alpha = shape_alpha(shape, *size)
    assert alpha.shape == (math.ceil(size[1]), math.ceil(size[0]))
    assert alpha.min() >= 0
    assert 0.4 < alpha.max() <= 1


def test_a_huge_shape_has_a_bounded_texture():
    assert shape_alpha("circle", 1_000_000, 8).shape == (8, 1024)


@pytest.mark.parametrize("size", [(64, 64), (120, 40)])
@pytest.mark.parametrize(
    ("shape", "share"),
    [("circle", math.pi / 4), ("diamond", 0.5), ("ring", math.pi / 4 * (1 - 0.84**2)), ("line", 1)],
)
def test_coverage_is_the_area(shape, share, size):
    assert shape_alpha(shape, *size).mean() == pytest.approx(share, rel=0.015)


@pytest.mark.parametrize("side", [16, 64, 301])
def test_a_circle_fades_over_one_pixel(side):
    distance = np.hypot(*(np.indices((side, side)) + 0.5 - side / 2))
    expected = (side / 2 + 0.5 - distance).clip(0, 1)
    assert shape_alpha("circle", side, side) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(("width", "height"), [(64, 64), (120, 30)])
def test_a_diamond_fades_over_one_pixel_whatever_its_aspect(width, height):
    y, x = abs(np.indices((height, width)) + 0.5 - np.reshape([height, width], (2, 1, 1)) / 2)
    outside = (x * height + y * width - width * height / 2) / math.hypot(width, height)
    expected = (0.5 - outside).clip(0, 1)
    assert shape_alpha("diamond", width, height) == pytest.approx(expected, abs=0.01)


def test_a_star_has_five_points_and_one_is_up():
    alpha, turn = shape_alpha("star", 200, 200), np.arange(10) * math.tau / 10
    x, y = (100 + 80 * np.array([np.sin(turn), -np.cos(turn)])).astype(int)
    assert alpha[y, x].tolist() == [1, 0] * 5


@pytest.mark.parametrize("shape", ["circle", "soft_circle", "diamond", "soft_diamond", "ring"])
def test_shapes_are_centered(shape):
    alpha = shape_alpha(shape, 31, 20)
    assert alpha == pytest.approx(alpha[::-1, ::-1], abs=1e-6)


@pytest.mark.parametrize("shape", ["soft_circle", "soft_diamond", "puff"])
def test_soft_shapes_fade_to_nothing_without_an_edge(shape):
    alpha = shape_alpha(shape, 128, 128)
    assert alpha[64, 64] > 0.6
    assert max(alpha[[0, -1]].max(), alpha[:, [0, -1]].max()) < 1 / 255
    assert max(abs(np.diff(alpha, axis=axis)).max() for axis in (0, 1)) < 0.1


def test_a_puff_is_uneven_so_that_turned_copies_differ():
    alpha = shape_alpha("puff", 64, 64)
    assert abs(alpha - np.rot90(alpha)).max() > 0.15
