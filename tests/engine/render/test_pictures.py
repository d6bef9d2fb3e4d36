"""What either renderer must draw, against answers worked out from the definitions."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scenes import BLENDS, SIZE, SOLID, flags, quads, ribbons, scatter

from motefx.engine import EffectError, Ribbons
from motefx.engine.drawing.textures import Texture, shape_texture
from motefx.engine.render import Camera, straight_alpha

ORANGE = 255, 128, 0, 153
CORNER = Camera()


def blended(under, blend, glow=0.0):
    under, alpha = np.array(under) / 255, ORANGE[3] / 255
    light = np.array([*ORANGE[:3], 0]) / 255 * alpha
    cover = np.array([0, 0, 0, alpha])
    return 255 * np.minimum(
        1,
        {
            "normal": light + cover * (1 - glow) + under * (1 - alpha * (1 - glow)),
            "add": light + under,
            "multiply": light * under + cover + under * (1 - alpha),
            "screen": light + under * (1 - light),
        }[blend],
    )


def bar(blend):
    center = np.array([[[-50, 0], [0, 0], [50, 0]]], np.float32)
    side = np.full_like(center, (0, 30))
    return Ribbons(blend, 0, "a", False, center, side, np.full((1, 3, 4), ORANGE, np.uint8))


@pytest.mark.parametrize("under", [(40, 100, 200, 255), (20, 50, 100, 128), (0, 0, 0, 0)])
@pytest.mark.parametrize("blend", BLENDS)
@pytest.mark.parametrize("side", [8, 100, 5000, "ribbon"])
def test_each_blend_follows_its_formula(renderer, side, blend, under):
    batch = bar(blend) if side == "ribbon" else quads(SOLID, (0, 0), side, ORANGE, blend)
    picture = renderer.render([batch], (4, 4), None, np.full((4, 4, 4), under, np.uint8))
    assert_allclose(picture.reshape(-1, 4), [blended(under, blend)] * 16, atol=1.6)


@pytest.mark.parametrize("glow", [0.25, 1.0])
@pytest.mark.parametrize("kind", ["quad", "ribbon", "ribbon as quads"])
def test_glow_mixes_toward_added_light(renderer, kind, glow):
    batch = quads(SOLID, (0, 0), 8, ORANGE) if kind == "quad" else bar("normal")
    batch.glow = np.array([glow], np.float32)
    batch = batch.as_quads() if kind == "ribbon as quads" else batch
    for background, under in ((None, (0, 0, 0, 0)), ("#2864c8", (40, 100, 200, 255))):
        picture = renderer.render([batch], (4, 4), None, background)
        assert_allclose(picture[1, 1], blended(under, "normal", glow), atol=1.6)


def test_light_survives_under_a_later_sprite_on_a_clear_picture(renderer):
    light = quads(SOLID, (0, 0), 20, (200, 0, 0, 255), "add")
    veil = quads(SOLID, (0, 0), 20, (0, 0, 255, 128))
    assert_allclose(renderer.render([light, veil], (9, 9))[4], [(100, 0, 128, 128)] * 9, atol=1.1)


def test_later_quads_cover_earlier_ones_whatever_their_size(renderer):
    colors = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 0, 255)]
    sizes = np.array([[20], [3000], [60], [4]])
    row = renderer.render([quads(SOLID, [(0, 0)] * 4, sizes, colors)], (100, 2))[0]
    assert [tuple(row[x]) for x in (0, 45, 50)] == colors[1:]


@pytest.mark.parametrize("side", [2, 60])
def test_opaque_colors_are_exact(renderer, side):
    colors = np.column_stack([np.arange(256), np.arange(256)[::-1], [7] * 256, [255] * 256])
    places = np.column_stack([np.arange(256) + side / 2, np.zeros(256)])
    picture = renderer.render([quads(SOLID, places, side, colors)], (256, 1), CORNER, "#808080")
    assert_array_equal(picture[0], colors)


def test_the_camera_shifts_and_zooms(renderer):
    batch = quads(SOLID, (110, 205), (4, 2))
    picture = renderer.render([batch], (40, 20), Camera(100, 200, 2))
    expected = np.zeros_like(picture)
    expected[8:12, 16:24] = 255
    assert_array_equal(picture, expected)


@pytest.mark.parametrize("scale", [1, 4])
@pytest.mark.parametrize(
    ("mirror", "angle", "change"),
    [
        ((1, 1), 0, np.copy),
        ((-1, 1), 0, np.fliplr),
        ((1, -1), 0, np.flipud),
        ((1, 1), 90, lambda frame: np.rot90(frame, -1)),
        ((-1, 1), -90, lambda frame: np.rot90(np.fliplr(frame))),
    ],
)
def test_pixel_art_is_mirrored_and_turned_texel_for_texel(renderer, scale, mirror, angle, change):
    texture, side = flags(smooth=False), 16 * scale
    batch = quads(texture, (0, 0), np.multiply(mirror, side), rotation=angle, frame=2)
    expected = change(texture.frames[2]).repeat(scale, 0).repeat(scale, 1)
    assert_array_equal(renderer.render([batch], (side, side)), expected)


def test_sprites_smaller_than_a_pixel_keep_their_light(renderer):
    chance = np.random.default_rng(1)
    batch = quads(SOLID, chance.uniform(0, 150, (2000, 2)), 0.5, (255, 255, 255, 100), "add")
    light = renderer.render([batch], SIZE, CORNER)[..., 0].sum()
    assert light == pytest.approx(2000 * 0.25 * 100, rel=0.1)


@pytest.mark.parametrize("size", [(64, 64), (50, 37), (96, 5), (640, 600)])
@pytest.mark.parametrize("side", [2, 4])
def test_a_shrunken_frame_is_its_own_average(renderer, size, side):
    frames = np.zeros((3, size[1], size[0], 4), np.uint8)
    frames[..., 3] = 255
    for channel, frame in enumerate(frames):
        frame[:, ::2, channel] = 200
    batch = quads(Texture(frames), (0, 0), side)
    batch.frame = np.array([1])
    picture = renderer.render([batch], (2, 2), None, "#000000")
    assert_allclose(picture[..., :3].reshape(-1, 3), [(0, 100, 0)] * 4, atol=6)


def test_a_squashed_sprite_stays_sharp_along_its_length(renderer):
    ring = shape_texture("ring", (128, 128))
    row = renderer.render([quads(ring, (0, 0), (128, 64))], (128, 64))[32, :, 3]
    assert row[1:9].min() == 255 and row[11:117].max() == 0


@pytest.mark.parametrize("blend", BLENDS)
def test_clear_empty_and_faraway_quads_draw_nothing(renderer, blend):
    soft = shape_texture("soft_circle", (16, 16))
    batches = [
        quads(soft, (0, 0), 30, (255, 255, 255, 0), blend),
        quads(flags(False), [(0, 0), (5, 5)], [(0, 30), (0, 0)], blend=blend),
        quads(soft, [(1e30, 0), (0, -3e9), (np.nan, 0)], 30, blend=blend),
        quads(soft, np.zeros((0, 2)), 30, blend=blend),
        ribbons(blend, count=0),
    ]
    empty = renderer.render([], SIZE, None, "#406080")
    assert_array_equal(renderer.render(batches, SIZE, None, "#406080"), empty)


def test_extreme_sizes_and_angles_still_draw(renderer):
    batch = quads(SOLID, [(0, 0)] * 2, [(1e6, 1e6), (1e-6, 1e6)], rotation=[3e9, -1e7])
    assert (renderer.render([batch], (8, 8)) == 255).all()


def test_a_picture_does_not_depend_on_those_before_it(renderer):
    star = shape_texture("star", (16, 16))
    scene = [scatter(star, count=900, sides=(4, 30))]
    first = renderer.render(scene, SIZE)
    renderer.render([scatter(star, count=900, seed=1)], (50, 70), background="#ffffff")
    assert_array_equal(renderer.render(scene, SIZE), first)


def test_straight_alpha_keeps_color_and_added_light():
    premultiplied = np.array([[128, 128, 128, 128], [100, 50, 0, 0], [0, 0, 0, 0]], np.uint8)
    expected = [[255, 255, 255, 128], [255, 128, 0, 100], [0, 0, 0, 0]]
    assert straight_alpha(premultiplied).tolist() == expected


@pytest.mark.parametrize("given", [{"zoom": 0}, {"zoom": -1}, {"x": np.nan}, {"y": np.inf}])
def test_a_camera_that_shows_nothing_is_refused(given):
    with pytest.raises(EffectError, match="finite numbers and a zoom above 0"):
        Camera(**given)


def test_a_y_up_camera_puts_the_games_point_at_the_bottom_left(renderer):
    batch = quads(SOLID, (11, -21), 2)
    picture = renderer.render([batch], (8, 8), Camera.y_up((8, 8), 10, 20, zoom=2))
    assert picture[4:, :4].all() and picture.sum() == 16 * 4 * 255
