import io
import json
import plistlib

import numpy as np
import pytest
from PIL import Image, ImageSequence

from motefx.editor.files.signature import is_same, is_signed, signed


def encoded(kind, frames):
    first, *rest = (Image.new("RGBA", (5, 3), (60 * n, 9, 200, 255)) for n in range(frames))
    file = io.BytesIO()
    first.save(file, kind, save_all=True, append_images=rest, duration=50, loop=0)
    return file.getvalue()


def pictures(content):
    with Image.open(io.BytesIO(content)) as image:
        return [np.asarray(each.convert("RGBA")).tolist() for each in ImageSequence.Iterator(image)]


FILES = {
    f"{kind} of {frames}": (encoded(kind, frames), pictures)
    for kind in ("PNG", "GIF", "WEBP")
    for frames in (1, 3)
} | {
    "json": (b'{\n  "a": 1\n}\n', json.loads),
    "json with no line end": (b'{"a": 1}', json.loads),
    "plist": (plistlib.dumps({"a": 1}), plistlib.loads),
}


@pytest.mark.parametrize("name", FILES)
def test_a_signed_file_reads_the_same_and_any_edit_shows(name):
    plain, read = FILES[name]
    content = signed(plain)
    assert read(content) == read(plain)
    assert is_signed(content) and not is_signed(plain)
    for place, byte in enumerate(content):
        assert not is_signed(content[:place] + bytes([byte ^ 1]) + content[place + 1 :])
        assert not is_signed(content[:place])


def test_a_png_stays_sound():
    Image.open(io.BytesIO(signed(encoded("PNG", 1)))).verify()


def test_text_survives_a_checkout_on_windows_and_a_tidying_tool():
    plain = FILES["json"][0]
    assert is_signed(signed(plain).replace(b"\n", b"\r\n"))
    assert is_same(signed(plain).rstrip() + b"\n\n", plain)
    assert not is_same(plain.replace(b"1", b"2"), plain)
