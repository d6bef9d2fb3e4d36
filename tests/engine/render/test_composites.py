"""Merged layers and pixel grids, in both renderers, against values that are worked out here."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scenes import BLENDS, SIZE, SOLID, composited, difference, quads, ribbons, steps

from motefx.engine import World, load
from motefx.engine.render import Camera
from motefx.engine.render.composites import split

BACKGROUND = np.array([64, 128, 192])
STYLIZED = Path(__file__).parents[2] / "compatibility" / "version_1" / "stylized.json"


def overlapping(blend="normal", **options):
    """Three squares with an alpha of 0.4. From the left, 1, 2, 3, 2 and 1 of them overlap."""
    batch = quads(SOLID, [(-10, 0), (0, 0), (10, 0)], 30, (255, 0, 255, 102), blend)
    return composited(batch, **options)


def test_only_what_is_above_the_threshold_together_is_kept_and_is_solid(renderer):
    found = renderer.render([overlapping(threshold=0.5)], (50, 10))[5, 5::10]
    assert found.tolist() == [[0] * 4, *[[255, 0, 255, 255]] * 3, [0] * 4]


def test_outline_and_bands(renderer):
    bands = steps(*[[255] * 4] * 3, [51, 255, 102, 255])
    found = renderer.render([overlapping(threshold=0.3, edge=0.2, bands=bands)], (50, 10))
    assert found[5, 5:30:10].tolist() == [[0, 0, 0, 255], [255, 0, 255, 255], [51, 0, 102, 255]]


@pytest.mark.parametrize("blend", BLENDS)
def test_the_shape_is_blended_once_with_its_opacity(renderer, blend):
    batch = overlapping(blend, threshold=0.5, opacity=0.2)
    source, under = np.array([0.2, 0, 0.2]), BACKGROUND / 255
    expected = {
        "normal": source + 0.8 * under,
        "add": source + under,
        "multiply": (source + 0.8) * under,
        "screen": source + (1 - source) * under,
    }[blend]
    found = renderer.render([batch], (50, 10), None, "#4080c0")[5, 5:30:10, :3]
    assert_allclose(found, [BACKGROUND, 255 * expected, 255 * expected], atol=1)


def test_a_merged_layer_glows(renderer):
    batch = overlapping(threshold=0.5)
    batch.glow = np.full(3, 0.8, np.float32)
    assert_allclose(renderer.render([batch], (50, 10))[5, 25], [255, 0, 255, 51], atol=1)


def test_only_neighbors_with_an_equal_composite_fuse(renderer):
    one, other = (composited(quads(SOLID, (0, 0), 8, (9, 9, 9, 102)), 0.5) for _ in range(2))
    other.composite = one.composite
    assert renderer.render([one, other], (8, 8))[4, 4, 3] == 255
    assert not renderer.render([one, quads(SOLID, (99, 0), 1), other], (8, 8)).any()


@pytest.mark.parametrize("blend", BLENDS)
@pytest.mark.parametrize("camera", [(0, 0, 1, 0), (5.3, -2.6, 2.5, 0), (1.2, 7.7, 1.5, 30)])
def test_a_grid_is_the_worlds_whatever_the_camera(renderer, blend, camera):
    batch, camera = ribbons(blend, soft=False), Camera.centered(SIZE, *camera)
    if blend == "multiply":  # its strips do not darken each other
        batch = ribbons(blend, soft=False, count=1)
        batch.center -= batch.center.mean(axis=1)
    cells = renderer.render([batch], (100, 100), Camera(-200, -200, 1 / 4), "#4080c0")
    found = renderer.render([composited(batch, grid=4)], SIZE, camera, "#4080c0")
    y, x = np.indices(SIZE[::-1]) + 0.5 + 1 / 128  # a tie goes to the later cell
    turn = np.exp(1j * np.radians(camera.rotation))
    world = complex(camera.x, camera.y) + (x + 1j * y) / camera.zoom * turn
    expected = cells[(world.imag // 4 + 50).astype(int), (world.real // 4 + 50).astype(int)]
    assert (expected[..., :3] != BACKGROUND).any(axis=2).sum() > 200
    wrong = (abs(found.astype(int) - expected) > 2).any(axis=2)
    assert wrong.sum() < 20  # pixels whose centers are on the border between two cells


def test_a_picture_is_no_larger_than_its_batches_or_the_view():
    def sizes(position, size, grid=0):
        batch = composited(quads(SOLID, position, size), 0.5, grid)
        return [(one.width, one.height) for one in split([batch], Camera(), (1000, 500))]

    assert sizes((100, 100), (12, 16)) == [(24, 24)]
    assert sizes((100, 100), (12, 16), grid=5) == [(8, 8)]
    assert sizes((0, 0), 1e30) == sizes((0, 0), np.inf, grid=1e-9) == [(1004, 504)]
    assert sizes((-100, 100), 20) == sizes((np.nan, 0), 20) == sizes((np.inf, 0), 20) == []


@pytest.mark.parametrize("grid", [0, 1e-30, 1e-3, 1e30])
@pytest.mark.parametrize("zoom", [1e-30, 1, 1e30])
def test_extreme_numbers_spoil_nothing_else(renderer, grid, zoom):
    wild = quads(SOLID, [(np.nan, 0), (3e38, -3e38), (0, 0), (0, 0)], [[9], [9], [1e9], [np.inf]])
    scene = [composited(wild, 0.5, grid), quads(SOLID, (0, 0), 8 / zoom, (0, 255, 0, 255))]
    picture = renderer.render(scene, (16, 16), Camera.centered((16, 16), zoom=zoom))
    assert_array_equal(picture[8, 8], [0, 255, 0, 255])


def test_an_effect_with_every_look_is_drawn_alike(gl, software):
    world = World()
    world.play(load(STYLIZED))
    world.skip(1)
    size, batches = (400, 400), world.batches()
    camera = Camera.centered(size, zoom=2)
    ours, theirs = (one.render(batches, size, camera) for one in (software, gl))
    assert difference(ours, theirs, 0)[0] < 2
