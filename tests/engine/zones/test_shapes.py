"""Every zone's area, inside and sampling, against formulas written out separately."""

import math

import numpy as np
import pytest

from motefx.engine import Chance, EffectError
from motefx.engine.images import embed_image
from motefx.engine.zones import Disc, Line, Mask, Point, Polygon, Rect, Union


def opaque(rows):
    return embed_image(np.array(rows, np.uint8)[..., None].repeat(4, 2) * 255)


def angle(x, y):
    return np.degrees(np.arctan2(y, x)) % 360


L_SHAPE = [(0, 0), (60, 0), (60, 20), (20, 20), (20, 80), (0, 80)]
FILLED = {
    "rect": (
        Rect(x=10, width=80, height=40),
        3200,
        lambda x, y: (abs(x - 10) < 40) & (abs(y) < 20),
    ),
    "disc": (Disc(y=20, radius=60), math.pi * 3600, lambda x, y: np.hypot(x, y - 20) < 60),
    "ring": (
        Disc(radius=80, inner_radius=40),
        math.pi * 4800,
        lambda x, y: abs(np.hypot(x, y) - 60) < 20,
    ),
    "arc": (
        Disc(radius=80, start_angle=-90, arc=135),
        math.pi * 2400,
        lambda x, y: (np.hypot(x, y) < 80) & ((angle(x, y) > 270) | (angle(x, y) < 45)),
    ),
    "ellipse": (Disc(radius=90, aspect=0.5), math.pi * 4050, lambda x, y: np.hypot(x, 2 * y) < 90),
    "concave": (
        Polygon(points=L_SHAPE),
        2400,
        lambda x, y: (x > 0) & (y > 0) & (((x < 60) & (y < 20)) | ((x < 20) & (y < 80))),
    ),
    "bow tie": (
        Polygon(points=[(-50, -50), (50, 50), (50, -50), (-50, 50)]),
        5000,
        lambda x, y: (abs(x) < 50) & (abs(y) < abs(x)),
    ),
    "mask": (
        Mask(image=opaque([[1, 0], [1, 1]]), scale=40),
        4800,
        lambda x, y: (abs(x) < 40) & (abs(y) < 40) & ((x < 0) | (y > 0)),
    ),
    "union": (
        Union(x=10, zones=[Rect(x=-60, width=20, height=20), Union(zones=[Disc(x=30, radius=40)])]),
        400 + math.pi * 1600,
        lambda x, y: ((abs(x + 50) < 10) & (abs(y) < 10)) | (np.hypot(x - 40, y) < 40),
    ),
}
GRID = np.mgrid[-99.87:100:0.5, -99.71:100:0.5].reshape(2, -1)
filled = pytest.mark.parametrize(("zone", "area", "inside"), FILLED.values(), ids=FILLED)


@filled
def test_area_and_inside(zone, area, inside):
    assert zone.area == pytest.approx(area)
    assert np.array_equal(zone.contains(GRID), inside(*GRID))


@filled
def test_samples_are_uniform(zone, area, inside):
    def per_cell(points):
        return np.histogram2d(*points, 10, [(-100, 100)] * 2)[0] / points.shape[1] * 40_000

    points = zone.sample(40_000)
    assert inside(*points).mean() > 0.999
    expected = per_cell(GRID[:, inside(*GRID)])
    assert (abs(per_cell(points) - expected) < 4 * np.sqrt(expected) + 0.01 * expected + 5).all()


@pytest.mark.parametrize("dent", [1, 0.5], ids=["regular", "star"])
@pytest.mark.parametrize("corners", [4, 6, 8, 10, 24])
def test_corners_that_are_level_but_for_rounding_cut_a_polygon_cleanly(corners, dent):
    for turn in (0, 0.25, 0.5 / corners):
        angles = math.tau * (turn + np.arange(corners) / corners)
        points = np.stack([np.cos(angles), np.sin(angles)]) * np.resize([50, 50 * dent], corners)
        zone = Polygon(points=points.T.tolist())
        assert zone.area == pytest.approx(corners * 1250 * dent * math.sin(math.tau / corners))
        assert zone.contains(zone.sample(200)).all()


def test_thin_zones_are_one_pixel_thick():
    line = Line(x=10, dx=30, dy=40)
    x, y = line.sample(5000)
    assert y == pytest.approx((x - 10) * 4 / 3, abs=1e-4)
    assert np.quantile(y, [0.25, 0.5, 0.75]) == pytest.approx([10, 20, 30], abs=1)
    assert (line.area, line.contains((25.3, 20)), line.contains((26, 20))) == (50, True, False)
    circle = Disc(radius=20, inner_radius=20)
    assert np.hypot(*circle.sample(100)) == pytest.approx(20)
    assert circle.area == pytest.approx(40 * math.pi)
    assert Point(x=3, y=4).sample(2).tolist() == [[3, 3], [4, 4]]
    assert Rect(height=0).contains((10, 0.3))


@pytest.mark.parametrize(("style", "length"), [("path", 70), ("outline", 120)])
def test_a_polygons_edge_is_sampled_by_length(style, length):
    zone = Polygon(points=[(0, 0), (30, 0), (30, 40)], style=style)
    points = zone.sample(20_000)
    assert zone.area == pytest.approx(length)
    assert (points[1] == 0).mean() == pytest.approx(30 / length, abs=0.015)
    assert zone.contains(points).all()
    assert not zone.contains((25, 10))


def test_the_edge_is_inside():
    assert Rect(width=20, height=20).contains((10, -10))
    assert Disc(radius=5).contains((3, 4))
    assert Polygon(points=L_SHAPE).contains(np.transpose([*L_SHAPE, (60, 10), (10, 80)])).all()


def test_center_bias_makes_distance_uniform():
    distance = np.hypot(*Disc(radius=100, inner_radius=20, center_bias=1).sample(20_000))
    assert np.quantile(distance, [0.25, 0.5, 0.75]) == pytest.approx([40, 60, 80], abs=1)


def test_an_image_with_no_transparency_is_read_by_brightness():
    pixels = np.array([[[255, 255, 255, 255], [20, 20, 20, 255]]], np.uint8)
    mask = Mask(image=embed_image(pixels), scale=10)
    assert (mask.contains((-5, 0)), mask.contains((5, 0))) == (True, False)


@pytest.mark.parametrize(
    "zone",
    [
        Rect(width=0, height=0),
        Disc(radius=0),
        Disc(arc=0, aspect=0.5),
        Line(dx=0),
        Polygon(points=[(0, 0), (0, 0)]),
        Polygon(points=[(0, 0), (5, 0), (9, 1e-300)]),
        Mask(image=opaque([[0]])),
    ],
)
def test_zones_with_no_size_still_work(zone):
    assert zone.area > 0
    assert np.isfinite(zone.sample(5)).all()
    position, velocity = np.array([[0.0], [3]]), np.array([[0.0], [6]])
    zone.collide(position - velocity, position, velocity, radius=1)
    assert np.isfinite([position, velocity]).all()


def test_sample_takes_a_count_and_a_seed():
    assert np.array_equal(Disc().sample(7, seed=3), Disc().sample(Chance.seeded(7, 3)))
    assert not np.array_equal(Disc().sample(7, seed=3), Disc().sample(7, seed=4))


def test_points_in_columns_get_the_remedy():
    with pytest.raises(EffectError, match=r"two rows, x and y, not of shape \(5, 2\).*\.T"):
        Disc().contains(np.zeros((5, 2)))
    with pytest.raises(EffectError, match="arrays of floats"):
        Disc().collide([[0], [0]], [[1], [1]], [[1], [1]])
