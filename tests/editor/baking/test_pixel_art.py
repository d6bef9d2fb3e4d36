import numpy as np
import pytest
from baking import baked, spray, square
from effects import effect_of

from motefx.engine import EffectError
from motefx.engine.images import embed_image

SPRITE = np.full((3, 4, 4), 255, np.uint8)
SPRITE[..., :3] = np.arange(36).reshape(3, 4, 3) * 7


def palette(*colors):
    return embed_image(np.array([[[*color, 255] for color in colors]], np.uint8))


def colors_of(frames):
    return {tuple(color) for color in frames[frames[..., 3] > 0].tolist()}


@pytest.mark.parametrize("renderer", ["auto", "software"])
@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("size", [24, 25, None])
def test_a_moving_sprite_keeps_its_exact_pixels(renderer, turns, size):
    moving = {"speed": 5.3, "angle": 33, "x": 0.5, "rotation": 90 * turns}
    layer = square(sprite={"image": embed_image(SPRITE)}) | moving
    result = baked(effect_of(layer), renderer, size=size, frames=8, fps=8, pixel_art=True)
    corners = set()
    for frame in result.frames:
        rows, columns = frame[..., 3].nonzero()
        shown = frame[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        assert np.array_equal(shown, np.rot90(SPRITE, -turns))
        corners.add((rows.min(), columns.min()))
    assert len(corners) >= 5


def test_position_is_snapped_once_in_the_world():
    # Rounding the layer and the particle apart would give 0, and rounding each step would stick.
    layer = square(2) | {"x": 0.4, "zone": {"type": "point", "x": 0.4}, "speed": 1}
    result = baked(effect_of(layer), size=16, frames=4, fps=1, pixel_art=True)
    assert [frame[8, :, 3].argmax() - 7 for frame in result.frames] == [1, 2, 3, 4]


def test_only_the_palette_and_solid_alpha_are_left():
    colors = (40, 0, 0), (200, 40, 0), (255, 200, 60)
    effect = effect_of(spray(look={"blend": "add", "color": "#ff6010"}))
    settings = {"palette": palette(*colors), "alpha_threshold": 0.3, "dither": True}
    result = baked(effect, size=64, frames=3, start=1, pixel_art=True, **settings)
    assert len(colors_of(result.frames)) >= 2
    assert colors_of(result.frames) <= {(*color, 255) for color in colors}


@pytest.mark.parametrize(("gray", "share"), [("#404040", 0.25), ("#c0c0c0", 0.75), ("#fff", 1)])
def test_dither_keeps_the_average_color(gray, share):
    settings = {"palette": palette((0, 0, 0), (255, 255, 255)), "dither": True}
    result = baked(effect_of(square(16, color=gray)), size=16, frames=1, **settings)
    assert result.frames[..., 0].mean() == pytest.approx(255 * share)


def test_dither_stays_still_under_a_moving_particle_and_a_moved_frame():
    effect = effect_of(square(100, alpha=0.25) | {"speed": 7, "angle": 20})
    settings = {"alpha_threshold": 0.5, "dither": True, "pixel_art": True, "size": 16, "fps": 3}
    frames = baked(effect, frames=5, **settings).frames
    assert frames[..., 3].mean() == pytest.approx(255 / 4)
    assert (frames == frames[0]).all()
    moved = baked(effect, frames=1, center_x=3, **settings).frames
    assert np.array_equal(moved[0, :, :-3], frames[0, :, 3:])


def test_a_palette_that_cannot_be_used_is_refused():
    photograph = palette(*((red, green, 0) for red in range(20) for green in range(20)))
    with pytest.raises(EffectError, match="palette: the image has 400 colors"):
        baked(effect_of(square()), palette=photograph)
    with pytest.raises(EffectError, match=r"palette: .*absent\.png.* no such file"):
        baked(effect_of(square()), palette="absent.png")
