"""Each step of a material, in both renderers, against values that are worked out here."""

from hashlib import sha256

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scenes import SOLID, erosion, quads, shaded, steps

from motefx.engine import Ribbons
from motefx.engine.drawing.material import SCROLL_PERIOD, Ring
from motefx.engine.drawing.noise import noise_pattern
from motefx.engine.drawing.textures import Texture, shape_texture

WHITE, CLEAR = [255] * 4, [0] * 4
RED, GREEN, BLUE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]
ALPHAS = np.array([0, 51, 102, 153, 204, 255])


def stripes(colors, smooth=True):
    """Each is ten texels wide."""
    return Texture(np.array(colors, np.uint8).repeat(10, 0)[None, None].repeat(10, 1), smooth)


def middles(renderer, shading=(0, 0, 0, 0), colors=None, tint=WHITE, **material):
    """The color in the middle of each stripe. Without `colors`, they are white with `ALPHAS`."""
    colors = ALPHAS[:, None].repeat(4, 1) if colors is None else colors
    size = 10 * len(colors), 10
    batch = shaded(quads(stripes(colors), (0, 0), size, tint), shading, **material)
    return renderer.render([batch], size)[5, 5::10]


def strip(image, along, sides=(8, 8), amount=0, frame=0, **material):
    """From x = -32 to 32."""
    center, side = np.float32([[[-32, 0], [32, 0]]]), np.float32([[[0, one] for one in sides]])
    batch = Ribbons("normal", 0, "a", False, center, side, np.full((1, 2, 4), 255, np.uint8))
    batch.image = image
    return shaded(batch, (amount, 0, along, frame), **material)


def polar(side):
    y, x = np.indices((side, side)) + 0.5 - side / 2
    return np.hypot(x, y), np.arctan2(y, x)


@pytest.mark.parametrize("amount", [-1, 0, 0.39, 0.4, 0.41, 0.99, 1])
def test_erosion_leaves_flat_parts_exactly_solid_or_clear(renderer, amount):
    found = middles(renderer, (amount, 0, 0, 0), erosion=erosion())
    assert found.tolist() == [WHITE if a / 255 > max(amount, 0) else CLEAR for a in ALPHAS]


def test_softness_and_kept_alpha(renderer):
    soft = middles(renderer, (0.1, 0, 0, 0), erosion=erosion(0.4))
    assert_allclose(soft[:, 3], [0, 255 * 5 / 32, 255 * 27 / 32, 255, 255, 255], atol=1)
    kept = middles(renderer, (0.5, 0, 0, 0), erosion=erosion(keeps_alpha=True))
    assert kept[:, 3].tolist() == [0, 0, 0, 153, 204, 255]


def test_the_edge_takes_the_particles_alpha_but_not_its_color(renderer):
    edged = erosion(edge=0.4, color=(1, 0, 0, 1))
    found = middles(renderer, (0.3, 0, 0, 0), tint=(0, 0, 255, 102), erosion=edged)
    assert found.tolist() == [CLEAR] * 2 + [[102, 0, 0, 102]] * 2 + [[0, 0, 102, 102]] * 2


def test_erosion_leaves_no_trace_of_a_hard_rim(renderer):
    plateau = stripes([CLEAR, [102] * 4, CLEAR])
    batch = shaded(quads(plateau, (0, 0), (30, 10), rotation=20), (0.5, 0, 0, 0), erosion=erosion())
    assert not renderer.render([batch], (40, 40)).any()


@pytest.mark.parametrize("smooth", [True, False])
def test_a_magnified_contour_is_round_and_antialiased_over_a_pixel(renderer, smooth):
    frames = shape_texture("soft_circle", (64, 64)).frames
    batch = shaded(quads(Texture(frames, smooth), (0, 0), 192), (0.5, 0, 0, 0), erosion=erosion())
    alpha, radius = renderer.render([batch], (192, 192))[..., 3], polar(192)[0]
    slack = 0.5 if smooth else 2.5
    assert alpha[radius < 46.5 - slack].min() == 255 and not alpha[radius > 48 + slack].any()
    partial = ((alpha > 0) & (alpha < 255)).sum() / (2 * np.pi * 48)
    assert 0.7 < partial < 1.6 if smooth else partial == 0


def test_a_contour_on_a_gentle_slope_is_straight(renderer):
    slope = Texture(np.arange(100, 132, dtype=np.uint8)[None, None, :, None].repeat(4, 3))
    batch = quads(slope, (0, 0), (96, 200), rotation=10)
    alpha = renderer.render([shaded(batch, (0.453, 0, 0, 0), erosion=erosion())], (40, 40))[..., 3]
    widths = alpha.sum(axis=1) / 255
    assert_allclose(np.diff(widths), np.tan(np.radians(10)), atol=0.1)


def test_the_noise_pattern_is_even_tiles_and_never_changes():
    pattern = noise_pattern()
    assert np.bincount(pattern.ravel()).tolist() == [64] * 256
    for axis in (0, 1):
        change = abs(pattern.astype(int) - np.roll(pattern, 1, axis)).mean(axis=1 - axis)
        assert change[0] < change[1:].max() < 30
    assert sha256(pattern).hexdigest()[:16] == "c04f3a741ade7171"


def test_noise_erodes_its_share_and_shifts_for_each_particle(renderer):
    def left(amount, pattern):
        batch = shaded(
            quads(Texture(SOLID.frames, False), (0, 0), 64),
            (amount, pattern, 0, 0),
            erosion=erosion(noise=1, size=1 / 8),
        )
        return renderer.render([batch], (64, 64))[..., 3] == 255

    # The sprite is one pattern across, so pixels fall on its odd texels.
    assert_array_equal(left(0.3, 0), noise_pattern()[1::2, 1::2] > 0.3 * 255)
    assert left(0.7, 0.37).mean() == pytest.approx(0.3, abs=0.02)
    assert (left(0.5, 0.37) != left(0.5, 0.38)).mean() > 0.3


def test_noise_takes_whole_texels_of_pixel_art(renderer):
    batch = quads(stripes([WHITE], smooth=False), (0, 0), 40)
    alpha = renderer.render([shaded(batch, (0.5, 0, 0, 0), erosion=erosion(noise=1))], (40, 40))
    assert_array_equal(alpha, alpha[::4, ::4].repeat(4, 0).repeat(4, 1))
    assert 0.2 < alpha.mean() / 255 < 0.8


def test_a_color_map_by_each_source(renderer):
    bands = steps(RED, GREEN, BLUE, WHITE)
    grays = [[20, 20, 20, 255], [255, 0, 0, 255], [0, 255, 0, 255], [100, 100, 100, 102]]
    found = middles(renderer, colors=grays, tint=(255, 255, 51, 255), color_map=bands)
    assert_allclose(found, [RED, GREEN, [0, 0, 51, 255], [102, 102, 20, 102]], atol=1)
    found = middles(renderer, color_map=bands, map_by="alpha")
    assert_array_equal(
        found, np.array([RED, RED, GREEN, BLUE, WHITE, WHITE]) // 255 * ALPHAS[:, None]
    )
    found = middles(renderer, (0.29, 0, 0, 0), color_map=bands, map_by="erosion", erosion=erosion())
    assert found.tolist() == [CLEAR, CLEAR, RED, GREEN, BLUE, BLUE]


def test_a_map_that_tints_multiplies_color_and_alpha(renderer):
    half = steps([255, 51, 0, 102])
    found = middles(renderer, colors=[[100, 250, 255, 255]], color_map=half, tints=True)
    assert_allclose(found, [[40, 20, 0, 102]], atol=1)


@pytest.mark.parametrize(("frame", "expected"), [(0, [191, 64, 0, 255]), (2, [64, 0, 191, 255])])
def test_a_frame_blends_into_the_next(renderer, frame, expected):
    frames = Texture(np.array([RED, GREEN, BLUE], np.uint8)[:, None, None])
    batch = shaded(quads(frames, (0, 0), 8, frame=frame), (0, 0, 0, 0.25), blends_frames=True)
    assert_allclose(renderer.render([batch], (8, 8))[4, 4], expected, atol=1)


@pytest.mark.parametrize("thickness", [0, 0.005, 0.25, 1])
def test_a_ring_has_its_area_at_any_thickness(renderer, thickness):
    batch = shaded(quads(SOLID, (0, 0), 120, rotation=33), (0, 0, thickness, 0), ring=Ring(-1, 0))
    alpha, radius = renderer.render([batch], (128, 128))[..., 3], polar(128)[0]
    inner = 60 * (1 - thickness)
    assert alpha.sum() / 255 == pytest.approx(np.pi * (60**2 - inner**2), rel=0.03)
    assert (alpha[(radius > inner) & (radius < 58.9)] == 255).all()
    assert not alpha[(radius < inner - 1.1) | (radius > 60.01)].any()


def test_an_arc_ends_and_tapers(renderer):
    batch = shaded(quads(SOLID, (0, 0), 120, rotation=90), (0, 0, 0.5, 0), ring=Ring(0, 0.6))
    alpha, (radius, angle) = renderer.render([batch], (128, 128))[..., 3], polar(128)
    inner = 60 - 30 * (1 - 0.6 * (1 - np.sin(angle)))
    assert (alpha[(radius > inner) & (radius < 58.9) & (np.sin(angle) > 0.03)] == 255).all()
    assert not alpha[(radius < inner - 1.5) | (np.sin(angle) < -0.03)].any()


def test_a_ribbons_picture_stretches_tiles_scrolls_and_flips(renderer):
    def row(along, **options):
        image = Texture(np.array([[[RED, GREEN]], [[BLUE, WHITE]]], np.uint8), False)
        return renderer.render([strip(image, along, **options)], (64, 16))[8, 4::8].tolist()

    assert row((0, 1)) == [RED] * 4 + [GREEN] * 4
    assert row((0, 1), frame=1) == [BLUE] * 4 + [WHITE] * 4
    assert row((0, 4), tiles=True) == [RED, GREEN] * 4
    assert row((-0.5, 3.5), tiles=True) == [GREEN, RED] * 4


def test_a_tapering_ribbons_picture_runs_straight(renderer):
    halves = Texture(np.array([[[RED], [GREEN]]], np.uint8), False)
    picture = renderer.render([strip(halves, (0, 1), (16, 2))], (64, 32))
    assert (picture[15] == RED).all() and (picture[16] == GREEN).all()


def test_a_ribbon_erodes_along_its_length_and_its_noise_scrolls_without_a_jump(renderer):
    gray = Texture(np.full((1, 1, 1, 4), 102, np.uint8))
    alpha = renderer.render([strip(gray, 0, amount=(0, 0.8), erosion=erosion())], (64, 16))[8, :, 3]
    assert alpha.tolist() == [255] * 32 + [0] * 32
    before, after = (
        renderer.render(
            [strip(SOLID, (x, x + 1), amount=0.5, erosion=erosion(noise=1), tiles=True)], (64, 16)
        ).astype(int)
        for x in (-SCROLL_PERIOD, 0)
    )
    assert before.std() > 80 and abs(before - after).mean() < 0.5


def test_batches_with_and_without_materials_keep_their_own_numbers(renderer):
    gray = stripes([[102] * 4])
    scene = [
        shaded(quads(gray, (-15, 0), 10), (0.5, 0, 0, 0), erosion=erosion()),
        quads(gray, (-5, 0), 10),
        shaded(quads(gray, [(5, 0), (15, 0)], 10), ((0.3, 0.6), 0, 0, 0), erosion=erosion()),
    ]
    assert renderer.render(scene, (40, 10))[5, 5::10, 3].tolist() == [0, 102, 255, 0]
