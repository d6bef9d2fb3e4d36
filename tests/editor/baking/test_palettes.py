import io
import struct

import numpy as np
import pytest
from baking import baked, spray
from effects import effect_of
from PIL import Image

from motefx.editor.baking import draw_frame, effect_to_draw
from motefx.editor.baking.palettes import read_palette
from motefx.editor.files.bundle import export_bundle
from motefx.engine import EffectError, World, load
from motefx.engine.model.bake import Bake
from motefx.engine.render import open_renderer

COLORS = [[255, 163, 0], [0, 0, 0], [29, 43, 83]]
GIMP = "GIMP Palette\nName: é\nColumns: 4\n#\n255 163   0\tAmber 2\n0 0 0\n 29  43  83\t1d2b53\n"
JASC = "JASC-PAL\r\n0100\r\n3\r\n255 163 0\r\n0 0 0\r\n29 43 83\r\n"


def riff(before=b""):
    data = struct.pack("<HH", 0x300, 3) + b"".join(bytes([*color, 0]) for color in COLORS)
    body = b"PAL " + before + b"data" + struct.pack("<I", len(data)) + data
    return b"RIFF" + struct.pack("<I", len(body)) + body


def png():
    pixels = [[[*color, 255] for color in COLORS] * 2 + [[9, 9, 9, 0]]]
    Image.fromarray(np.array(pixels, np.uint8)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


FILES = {
    "gimp.gpl": GIMP.encode(),
    "windows.GPL": GIMP.replace("\n", "\r\n").encode("cp1252"),
    "notepad.gpl": GIMP.encode("utf-16"),
    "aseprite.gpl": b"GIMP Palette\nChannels: RGBA\n#\n9 9 9 0 Clear\n255 163 0 255 a\n"
    b"0 0 0 255 b\n29 43 83 128 c\n",
    "lospec.hex": b"ffa300\r\n000000\r\n1d2b53\r\n",
    "typed.hex": "\ufeff# mine\n#FFA300, 0x000000;\n\n 1d2b53 ffa300".encode(),
    "jasc.pal": JASC.encode(),
    "riff.pal": riff(),
    "named.pal": riff(b"LIST\3\0\0\0abc\0"),
    "image.png": png(),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_file_gives_its_colors_in_order(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    assert read_palette(tmp_path / name).tolist() == COLORS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has 0 colors"),
        (GIMP.replace("163", "263").encode(), "line 5, .* from 0 to 255"),
        (JASC[:-10].encode(), "says that it has 3 colors, but has 2"),
        (b"JASC-PAL\n0100\n", "the number of colors"),
        (b"ffa300\nff1d2b53", "line 2, 'ff1d2b53', has 8 digits"),
        (b"255 163 100", "line 1, '255', should be a color"),
        (riff()[:-2], "cut short"),
        (riff().replace(b"PAL ", b"WAVE"), "not a palette"),
        (bytes(range(192)), "raw bytes"),
        (b"\n".join(b"%06x" % number for number in range(257)), "has 257 colors"),
        (b"ffa300\n" * 50_000, "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(tmp_path, content, message):
    (tmp_path / "a.pal").write_bytes(content)
    with pytest.raises(EffectError, match=rf"a\.pal.*{message}"):
        read_palette(tmp_path / "a.pal")


def test_a_palette_file_travels_with_a_bundle(tmp_path):
    (tmp_path / "a.gpl").write_bytes(FILES["gimp.gpl"])
    effect = effect_of(spray(), bake={"palette": str(tmp_path / "a.gpl")})
    assert export_bundle(effect, tmp_path / "game" / "a.json") == ["a.gpl"]
    copy = load(tmp_path / "game" / "a.json")
    assert read_palette(copy.locate(copy.bake.palette)).tolist() == COLORS


@pytest.mark.parametrize("frame", [{"size": (32, 48), "center_y": -5}, {"zoom": 0.5}])
def test_one_frame_drawn_alone_is_the_bakes_own(tmp_path, frame):
    (palette := tmp_path / "a.hex").write_bytes(FILES["lospec.hex"])
    look = {"pixel_art": True, "palette": str(palette), "alpha_threshold": 0.3, "dither": True}
    effect, given = effect_of(spray()), look | frame | {"frames": 1, "start": 1}
    settings, world = Bake(**given), World()
    world.play(effect_to_draw(effect, settings))
    world.skip(1)
    whole = baked(effect, "software", **given)
    with open_renderer("software") as renderer:
        framing, colors = whole.framing, read_palette(palette)
        drawn = draw_frame(world.batches(exact=True), settings, framing, renderer, colors)
    assert len(np.unique(drawn.view(np.uint32))) > 1
    assert np.array_equal(drawn, whole.frames[0])
