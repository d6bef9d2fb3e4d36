"""The rasterizer gives the same bytes however it is run, and stays inside its memory."""

from unittest.mock import patch

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scenes import (
    BLENDS,
    SIZE,
    SOLID,
    comparisons,
    flags,
    material_comparisons,
    quads,
    ribbons,
    scatter,
)

from motefx.engine import Ribbons
from motefx.engine.drawing.textures import Texture, shape_texture
from motefx.engine.native.raster import RasterTarget, RasterTexture, smaller_levels
from motefx.engine.render import Camera
from motefx.engine.render.software import PygameRenderer

SCENES = (
    comparisons() | material_comparisons() | {"turned pixel art": scatter(flags(False), "multiply")}
)
CAMERA = Camera.centered(SIZE)
EXTREMES = [0, -0.0, 1e-30, 1e-3, -7, 2.5, 40, 1e5, 2**31, -1e20, 3e38, np.inf, -np.inf, np.nan]


def noise():
    return np.random.default_rng(0).integers(0, 128, (*SIZE[::-1], 4), np.uint8)


def rasterized(batches, clip=(0, 0, *SIZE), **options):
    """On one thread, over noise."""
    pixels = noise()
    target = RasterTarget(pixels.ctypes.data, 4 * SIZE[0], *clip, **options)
    with patch("motefx.engine.render.software._HELPERS", 0):
        PygameRenderer()._draw(target, SIZE, batches, CAMERA)
    return pixels


@pytest.mark.parametrize("name", SCENES)
def test_every_vector_width_and_thread_count_gives_the_same_bytes(software, name):
    scene = [SCENES[name]] * 3
    expected = rasterized(scene, portable=True)
    assert (expected != noise()).mean() > 0.05
    assert_array_equal(rasterized(scene), expected)
    assert_array_equal(software.render(scene, SIZE, CAMERA, noise()), expected)


@pytest.mark.parametrize("portable", [False, True])
@pytest.mark.parametrize("clip", [(13, 7, 150, 141), (90, 0, 93, 160), (0, 80, 192, 81)])
def test_a_clip_changes_no_pixel_inside_it_or_out(clip, portable):
    left, top, right, bottom = clip
    for scene in SCENES.values():
        expected = noise()
        expected[top:bottom, left:right] = rasterized([scene])[top:bottom, left:right]
        assert_array_equal(rasterized([scene], clip, portable=portable), expected)


@pytest.mark.parametrize("blend", BLENDS)
def test_any_numbers_at_all_stay_inside_the_clip_and_the_texture(blend):
    """Under the sanitizers, this also finds reads out of bounds and undefined conversions."""
    chance = np.random.default_rng(2)
    line = Texture(np.full((2, 1, 7, 4), (9, 90, 30, 200), np.uint8))
    textures = flags(), flags(False), SOLID, line, shape_texture("star", (31, 17))
    scene = [scatter(one, blend, 150, frame=0.0, glow=0.0) for one in textures] + [ribbons(blend)]
    for batch in scene:
        for name in ("position", "size", "rotation", "frame", "glow", "center", "side"):
            if (values := getattr(batch, name, None)) is not None:
                spoiled = chance.random(values.shape) < 0.25
                values[spoiled] = chance.choice(EXTREMES, spoiled.sum())
    pixels = rasterized(scene, (8, 8, 101, 100))
    assert_array_equal(rasterized(scene, (8, 8, 101, 100), portable=True), pixels)
    changed = (pixels != noise()).any(axis=2)
    assert changed.sum() == changed[8:100, 8:101].sum() > 1000


@pytest.mark.parametrize("blend", BLENDS)
@pytest.mark.parametrize("shape", ["star", "soft_circle", "pixel"])
def test_small_white_quads_look_like_colored_ones(software, shape, blend):
    """The white ones are filled as boxes, and the others by following their edges."""
    white = shape_texture(shape, (24, 15))
    colored = Texture(white.frames * np.uint8([1, 1, 0, 1]))
    mirrors = np.tile([(1, 1), (-1, 0.3), (0.5, -1), (-1, -1)], (25, 1))
    boxes, edges = (
        software.render(
            [scatter(one, blend, 100, (0.5, 30), aspect=mirrors)], SIZE, None, "#506070"
        )
        for one in (white, colored)
    )
    assert (boxes[..., 0] != 0x50).sum() > 1000
    assert_allclose(boxes[..., :2], edges[..., :2], atol=2)


def test_a_ribbon_covers_each_pixel_once(software):
    chance = np.random.default_rng(3)
    x = np.sort(chance.uniform(-120, 120, 60)).round(1)
    x[[0, -1]] = -200, 200
    center, side = np.stack([x, 0 * x], axis=1)[None], np.full((1, 60, 2), (30.5, 90.5))
    band = Ribbons("add", 0, "a", False, center, side, np.full((1, 60, 4), (9, 9, 9, 255)))
    assert (software.render([band], SIZE)[..., :3] == 9).all()


@pytest.mark.parametrize("side", [3, 11, 40, 150])
def test_skipping_clear_margins_cuts_nothing_off(software, side):
    chance = np.random.default_rng(side)
    for _ in range(20):
        frames = np.zeros((1, 24, 19, 4), np.uint8)
        frames[0, chance.integers(0, 24, 2), chance.integers(0, 19, 2), ::3] = 255
        # Faint blue everywhere leaves no margin to skip, and changes no red.
        filled = frames | np.uint8([0, 0, 1, 0])
        angle = chance.uniform(0, 360)
        skipped, whole = (
            software.render([quads(Texture(one), (0, 0), side, rotation=angle)], SIZE)
            for one in (frames, filled)
        )
        assert_array_equal(skipped[..., 0], whole[..., 0])


@pytest.mark.parametrize("size", [(16, 8), (7, 5), (1, 9), (10, 3)])
def test_each_mipmap_is_the_average_of_what_it_covers(size):
    larger = np.random.default_rng(4).integers(0, 256, (2, *size, 4), np.uint8)
    for smaller in smaller_levels(larger):
        (_, rows, columns, _), (_, height, width, _) = larger.shape, smaller.shape
        assert (height, width) == (max(rows // 2, 1), max(columns // 2, 1))
        fine = larger.repeat(height, 1).repeat(width, 2).reshape(2, height, rows, width, columns, 4)
        assert_allclose(smaller, fine.mean(axis=(2, 4)), atol=0.501)
        larger = smaller
    assert larger.shape == (2, 1, 1, 4)


@pytest.mark.parametrize("shape", [(0, 4, 4, 4), (1, 4, 4, 3), (4, 4, 4), (1, 1, 40_000, 4)])
def test_a_texture_of_the_wrong_shape_is_refused(shape):
    with pytest.raises(ValueError, match="a texture needs"):
        RasterTexture(np.zeros(shape, np.uint8), True)


@pytest.mark.parametrize("name", material_comparisons())
def test_any_numbers_at_all_are_safe_with_a_material_or_a_composite(name):
    chance, batch = np.random.default_rng(3), material_comparisons()[name]
    for field in ("position", "size", "rotation", "center", "side", "shading"):
        if (values := getattr(batch, field, None)) is not None:
            spoiled = chance.random(values.shape) < 0.1
            values[spoiled] = chance.choice(EXTREMES, spoiled.sum())
    pixels = rasterized([batch], (9, 7, 151, 140))
    assert_array_equal(rasterized([batch], (9, 7, 151, 140), portable=True), pixels)
    changed = (pixels != noise()).any(axis=2)
    assert changed.sum() == changed[7:140, 9:151].sum() > 100
