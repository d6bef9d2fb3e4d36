from typing import get_args

import numpy as np
import pytest
from PIL import Image

from motefx.engine import limits
from motefx.engine.drawing.textures import ribbon_texture, sprite_texture
from motefx.engine.model.sprite import ShapeName, Sprite


def texture_of(**fields):
    return sprite_texture(Sprite(**fields))


@pytest.fixture
def image(tmp_path):
    def write(pixels, name="sprite.png"):
        Image.fromarray(np.array(pixels, np.uint8)).save(tmp_path / name)
        return str(tmp_path / name)

    return write


@pytest.mark.parametrize("shape", get_args(ShapeName))
def test_shapes_are_white_and_solid_at_one_pixel(shape):
    frames = texture_of(shape=shape)[0].frames
    assert (frames == frames[..., 3:]).all()
    assert texture_of(shape=shape, size=1)[0].frames.tolist() == [[[[255] * 4]]]


def test_shapes_are_cached_by_type_and_size():
    texture, size = texture_of(shape="star", size=20)
    assert size == (20, 20)
    assert texture_of(shape="star", size=[20, 20])[0] is texture
    assert texture_of(shape="star", size=21)[0] is not texture
    assert texture_of(shape="ring", size=20)[0] is not texture


def test_with_no_source_it_is_a_soft_circle():
    assert texture_of() == texture_of(shape="soft_circle", size=64)


def test_a_shape_and_an_image_together_are_refused():
    with pytest.raises(ValueError, match="shape and image are not allowed together"):
        Sprite(shape="star", image="star.png")


def test_without_smoothing_outlines_are_hard_and_soft_shapes_stay_soft():
    assert set(texture_of(shape="circle", smooth=False)[0].frames.flat) == {0, 255}
    assert len(set(texture_of(shape="soft_circle", smooth=False)[0].frames.flat)) > 50


def test_images_are_premultiplied(image):
    texture, _ = texture_of(image=image([[[255, 100, 0, 51], [9, 9, 9, 0], [1, 2, 3, 255]]]))
    assert texture.frames.tolist() == [[[[51, 20, 0, 51], [0, 0, 0, 0], [1, 2, 3, 255]]]]


@pytest.mark.parametrize(("size", "drawn"), [(None, (8, 2)), (20, (20, 5)), ([3, 7], (3, 7))])
def test_one_number_is_an_image_s_width(image, size, drawn):
    assert texture_of(image=image(np.zeros((2, 8))), size=size)[1] == drawn


def test_a_grid_is_cut_in_reading_order(image):
    sheet = image(np.arange(6).reshape(2, 3).repeat(4, 0).repeat(5, 1))
    texture, size = texture_of(image=sheet, flipbook={"columns": 3, "rows": 2, "count": 5})
    assert size == (5, 4)
    assert [set(frame[..., 0].flat) for frame in texture.frames] == [{0}, {1}, {2}, {3}, {4}]


def test_a_grid_finer_than_its_image_still_has_every_frame(image):
    texture, _ = texture_of(image=image(np.zeros((2, 2))), flipbook={"columns": 4, "rows": 3})
    assert texture.frames.shape == (12, 1, 1, 4)


def test_frames_of_different_sizes_are_centered(image):
    files = [image(np.zeros((1, 1)), "small.png"), image(np.zeros((3, 5)), "large.png")]
    texture, size = texture_of(images=files)
    assert size == (5, 3)
    assert np.argwhere(texture.frames[0, ..., 3]).tolist() == [[1, 2]]


def test_an_image_is_shared_until_its_file_changes(image):
    file = image(np.zeros((2, 2)))
    assert texture_of(image=file)[0] is texture_of(image=file, size=9)[0]
    assert texture_of(image=image(np.zeros((40, 30))))[1] == (30, 40)


def test_a_missing_image_is_one_whole_placeholder_that_says_why(tmp_path):
    texture, _ = texture_of(image=str(tmp_path / "gone.png"), flipbook={"columns": 4})
    assert len(texture.frames) == 1
    assert texture.frames[..., 3].all()
    assert "gone.png" in texture.problems[0]


def test_frames_too_large_together_are_refused(image):
    file = image(np.zeros((1024, 1024)))
    texture, _ = texture_of(images=[file] * (limits.IMAGE_PIXELS // 1024**2 + 1))
    assert "frames together are larger" in texture.problems[0]


def test_a_soft_ribbon_fades_to_both_edges():
    across = ribbon_texture(True).frames[0, :, 0, 3]
    assert across[0] == across[-1] < 5
    assert across.max() > 250
    assert ribbon_texture(False).frames.min() == 255
