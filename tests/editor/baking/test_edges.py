"""Outlines and extruded edges."""

import json

import numpy as np
import pytest
from baking import read_pixels, spray, square
from effects import effect_of
from PIL import Image

from motefx.editor.baking import bake, write
from motefx.editor.files.sheets import grid_of
from motefx.engine.images import embed_image
from motefx.engine.model.bake import Bake

KEY = {(0, 0, 0, 0): ".", (255, 0, 0, 255): "o", (255,) * 4: "#", (0, 0, 255, 255): "."}


def baked(effect, **settings):
    return bake(effect, Bake(**{"frames": 1} | settings), "software")


@pytest.mark.parametrize(
    "settings", [{}, {"alpha_threshold": 0.5}, {"matte": "#0000ff"}, {"alpha": "premultiplied"}]
)
def test_an_outline_is_one_pixel_with_no_corners_and_has_room(settings):
    (frame,) = baked(effect_of(square(2)), outline="#ff0000", **settings).frames
    rows = ["".join(KEY[tuple(pixel)] for pixel in row) for row in frame.tolist()]
    assert rows == ["......", "..oo..", ".o##o.", ".o##o.", "..oo..", "......"]


def test_an_outline_leaves_the_inside_of_something_faint_alone():
    (frame,) = baked(effect_of(square(alpha=0.5)), outline="#ff0000", outline_width=3).frames
    middle = frame[len(frame) // 2]
    assert middle[:, 3].tolist() == [0, *[128] * 14, 0]
    assert middle[:, 1].tolist() == [0] * 4 + [255] * 8 + [0] * 4


def test_a_dithered_bake_keeps_its_outline_whole_and_in_the_palette():
    palette = embed_image(np.array([[[255, 0, 0, 255], [255] * 4]], np.uint8))
    settings = {"palette": palette, "dither": True, "alpha_threshold": 0.5, "outline": "#ff6060"}
    (frame,) = baked(effect_of(square(alpha=0.6)), **settings).frames
    assert "".join(KEY[tuple(pixel)] for pixel in frame[5].tolist()) == ".o########o."
    assert (frame[1, 2:-2] == [255, 0, 0, 255]).all()


@pytest.mark.parametrize("threshold", [None, 0.5])
def test_an_outline_that_is_cut_off_gets_a_warning(threshold):
    effect, settings = effect_of(square()), {"outline": "#000000", "alpha_threshold": threshold}
    assert "clipped" in baked(effect, size=8, **settings).warnings[0]
    assert not baked(effect, size=10, **settings).warnings


def test_extruding_repeats_each_frames_edges_outside_its_rectangle(tmp_path):
    effect = effect_of(spray(400, look={"color": {"between": ["#ff0000", "#0000ff"]}}), prewarm=1)
    result = baked(effect, size=(6, 4), frames=3, columns=2, padding=1, extrude=2, matte="#000000")
    image, atlas = write(result, tmp_path / "a.png")
    sheet, entries = read_pixels(image), json.loads(atlas.read_bytes())["frames"].values()
    assert sheet.shape == (17, 21, 4) and not sheet[:, 10, 3].any()
    for frame, entry in zip(result.frames, entries, strict=True):
        x, y, width, height = entry["frame"].values()
        rows, columns = np.clip(np.mgrid[-2:6, -2:8], 0, [[[3]], [[5]]])
        assert np.array_equal(
            sheet[y - 2 : y + height + 2, x - 2 : x + width + 2], frame[rows, columns]
        )
    grid = grid_of(str(image))
    Image.fromarray(sheet).save(image)  # as an optimizer would, without its text chunk
    assert grid_of(str(image)) == grid and grid.padding == 5
