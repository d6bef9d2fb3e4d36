import numpy as np
import pytest
from baking import baked, live_frames, over, read_pixels, spray, square
from effects import effect_of

from motefx.editor.baking import write

SMALL = {"size": 64, "frames": 4, "fps": 7, "start": 0.3}
TIMES = 0.3 + np.arange(4) / 7
GLOW_OVER_SMOKE = effect_of(
    spray(look={"color": "#506070", "scale": 2}), spray(look={"color": "#ff8020", "blend": "add"})
)


@pytest.mark.parametrize("renderer", ["auto", "software"])
@pytest.mark.parametrize("supersample", [1, 3])
def test_half_transparent_white_stays_white(renderer, supersample):
    effect = effect_of(square(alpha=0.5))
    result = baked(effect, renderer, size=16, frames=1, supersample=supersample)
    assert result.frames[0, 8, 8].tolist() == [255, 255, 255, 128]
    assert result.frames[0, 0, 0, 3] == 0


@pytest.mark.parametrize("format_", ["sheet", "sequence"])
def test_filtering_finds_no_dark_fringe(tmp_path, format_):
    effect = effect_of(square(alpha=0.5))
    result = baked(effect, size=[8, 20], frames=2, columns=2, padding=6, format=format_)
    pixels = read_pixels(write(result, tmp_path / "a.png")[0]).astype(float)
    # Bilinear filtering halfway between pixels, as a GPU does it: each channel on its own.
    filtered = (pixels[1:, 1:] + pixels[:-1, 1:] + pixels[1:, :-1] + pixels[:-1, :-1]) / 4
    edge = (filtered[..., 3] > 0) & (filtered[..., 3] < 128)
    assert edge.any()
    assert (filtered[edge][:, :3] == 255).all()


def test_straight_glow_on_black_matches_the_live_frame():
    live = live_frames(GLOW_OVER_SMOKE, TIMES, (64, 64), "#000000")[..., :3]
    assert live.max() > 200
    assert np.abs(over(baked(GLOW_OVER_SMOKE, **SMALL).frames, 0) - live).max() <= 2


@pytest.mark.parametrize("color", ["#000000", "#ffffff", "#3070c0"])
def test_premultiplied_matches_on_any_background(color):
    live = live_frames(GLOW_OVER_SMOKE, TIMES, (64, 64), color)[..., :3]
    frames = baked(GLOW_OVER_SMOKE, alpha="premultiplied", **SMALL).frames
    error = np.abs(over(frames, list(bytes.fromhex(color[1:])), premultiplied=True) - live)
    assert error.mean() < 0.5
    assert error.max() <= 6


def test_a_premultiplied_sheet_keeps_light_that_has_no_alpha(tmp_path):
    effect = effect_of(square(blend="add", color="#804000"))
    write(baked(effect, size=16, frames=1, alpha="premultiplied"), tmp_path / "a.png")
    pixels = read_pixels(tmp_path / "a.png")
    assert pixels[8, 8].tolist() == [128, 64, 0, 0]
    assert not pixels[8, 2].any()


@pytest.mark.parametrize("blend", ["multiply", "screen"])
def test_blends_that_need_a_background_warn_unless_there_is_a_matte(blend):
    effect = effect_of(square(blend=blend, color="#ff8000"))
    (warning,) = baked(effect, size=16, frames=1, alpha="premultiplied").warnings
    assert f"layer 'a' uses the {blend} blend" in warning
    matted = baked(effect, size=16, frames=1, matte="#808080")
    assert not matted.warnings
    assert (matted.frames == live_frames(effect, [0], (16, 16), "#808080")).all()


@pytest.mark.parametrize(
    ("settings", "inside", "outside"),
    [
        ({}, [128, 128, 128, 255], [0, 0, 0, 255]),
        ({"matte": "#0000ff"}, [128, 128, 255, 255], [0, 0, 255, 255]),
        ({"alpha_threshold": 0.4}, [255, 255, 255, 255], [0, 0, 0, 0]),
        ({"alpha_threshold": 0.6}, [0, 0, 0, 0], [0, 0, 0, 0]),
        ({"alpha_threshold": 0, "matte": "#0000ff"}, [128, 128, 255, 255], [0, 0, 0, 0]),
    ],
)
def test_gif_takes_a_matte_or_a_threshold(tmp_path, settings, inside, outside):
    result = baked(effect_of(square(alpha=0.5)), size=16, frames=1, format="gif", **settings)
    pixels = read_pixels(write(result, tmp_path / "a.gif")[0])
    pixels = pixels * (pixels[..., 3:] > 0)
    assert [pixels[8, 8].tolist(), pixels[0, 0].tolist()] == [inside, outside]


def test_supersampling_gives_an_edge_its_share_of_coverage():
    effect = effect_of(square() | {"x": 0.25})
    row = baked(effect, size=16, frames=1, supersample=4).frames[0, 8]
    assert row[[3, 4, 5, 12, 13], 3].tolist() == [0, 191, 255, 64, 0]
    assert (row[4:13, :3] == 255).all()
