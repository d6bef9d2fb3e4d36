import io
import os

import numpy as np
import pytest
from PIL import Image

from motefx.engine.images import embed_image, read_image

ORANGE = Image.new("RGBA", (8, 4), (255, 128, 0, 255))
DEEP_GRAY = Image.fromarray(np.full((4, 8), 0x8080, np.uint16))
SAVED = {
    "rgb.png": (ORANGE.convert("RGB"), {}, (255, 128, 0, 255)),
    "palette.png": (ORANGE.convert("RGB").quantize(), {"transparency": b"\x40"}, (255, 128, 0, 64)),
    "gray.png": (Image.new("L", (8, 4), 90), {}, (90, 90, 90, 255)),
    "gray and alpha.png": (Image.new("LA", (8, 4), (90, 30)), {}, (90, 90, 90, 30)),
    "one bit.png": (Image.new("1", (8, 4), 1), {}, (255, 255, 255, 255)),
    "16 bits.png": (DEEP_GRAY, {}, (128, 128, 128, 255)),
    "16 bits, keyed.png": (DEEP_GRAY, {"transparency": 0x8080}, (128, 128, 128, 0)),
    "16 bits.tiff": (DEEP_GRAY, {}, (128, 128, 128, 255)),
    "photo é.JPG": (ORANGE.convert("RGB"), {}, (255, 128, 0, 255)),
    "print.jpg": (ORANGE.convert("CMYK"), {}, (255, 128, 0, 255)),
    "web.webp": (Image.new("RGBA", (8, 4), (9, 99, 199, 50)), {"lossless": True}, (9, 99, 199, 50)),
    **{f"old.{kind}": (ORANGE, {}, (255, 128, 0, 255)) for kind in ("gif", "bmp", "tga")},
}


@pytest.mark.parametrize("name", SAVED)
def test_every_mode_becomes_the_same_bytes(tmp_path, name):
    image, options, color = SAVED[name]
    image.save(tmp_path / name, **options)
    picture = read_image(str(tmp_path / name))
    assert (picture.problem, picture.pixels.shape) == ("", (4, 8, 4))
    assert picture.pixels[2, 3].tolist() == pytest.approx(color, abs=2)


def test_a_photo_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    ORANGE.convert("RGB").save(tmp_path / "a.jpg", exif=exif)
    assert read_image(str(tmp_path / "a.jpg")).pixels.shape == (8, 4, 4)


def test_a_file_is_read_once_until_it_changes(tmp_path):
    path = tmp_path / "a.png"
    ORANGE.save(path)
    assert read_image(str(path)) is read_image(str(path))
    ORANGE.resize((50, 60)).save(path)
    assert read_image(str(path)).pixels.shape == (60, 50, 4)


def test_an_embedded_image_round_trips():
    assert np.array_equal(read_image(embed_image(np.asarray(ORANGE))).pixels, ORANGE)


def test_an_unusable_image_becomes_a_placeholder_that_says_why(tmp_path):
    (tmp_path / "text.png").write_text("not a picture")
    Image.new("1", (4097, 4096)).save(tmp_path / "big.png")
    reasons = {
        "text.png": "damaged",
        "big.png": "larger than",
        "gone.png": "no such",
        "": "no such",
    }
    for name, reason in reasons.items():
        picture = read_image(str(tmp_path / name))
        assert reason in picture.problem
        assert picture.pixels.shape == (16, 16, 4)
    assert "embedded image" in read_image("data:image/png;base64,é").problem


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TGA"])
def test_a_damaged_file_never_raises(tmp_path, kind):
    file, random = io.BytesIO(), np.random.default_rng(1)
    ORANGE.convert("RGB").save(file, kind)
    for attempt in range(40):
        content = np.frombuffer(file.getvalue(), np.uint8).copy()
        content[random.integers(len(content))] = random.integers(256)
        path = tmp_path / str(attempt)
        path.write_bytes(content[: len(content) - attempt % 2 * attempt].tobytes())
        assert read_image(str(path)).pixels.shape[2] == 4


def test_an_image_swapped_for_one_of_the_same_size_and_time_is_read_again(tmp_path):
    path, other = tmp_path / "dot.bmp", tmp_path / "other.bmp"
    for file, color in ((path, "red"), (other, "blue")):
        Image.new("RGB", (2, 2), color).save(file)
        os.utime(file, (1e9, 1e9))  # as a build tool that fixes its times leaves it
    assert read_image(str(path)).pixels[0, 0].tolist() == [255, 0, 0, 255]
    other.replace(path)
    assert read_image(str(path)).pixels[0, 0].tolist() == [0, 0, 255, 255]
