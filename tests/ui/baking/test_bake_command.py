import json

import numpy as np
import pytest
from baking import read_animation, read_pixels, spray
from effects import effect_of
from PIL import Image

from motefx.engine import load
from motefx.engine.model.bake import Bake
from motefx.ui.cli import main

SPRAY = effect_of(spray(look={"blend": "add", "color": "#ff8020"}), duration=0.5)


@pytest.fixture
def motefx(tmp_path, monkeypatch, capsys):
    """Runs a command line beside spray.json, and gives its exit code, output and errors."""
    monkeypatch.chdir(tmp_path)
    SPRAY.save("spray.json")

    def run(line):
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        return stop.value.code, *capsys.readouterr()

    return run


def names(folder):
    return sorted(file.name for file in folder.iterdir())


def test_a_sheet_that_loops(motefx, tmp_path):
    flags = "--frames 16 --fps 16 --size 128x128 --columns 4 --loop --alpha premultiplied"
    code, output, errors = motefx(f"bake spray.json -o sheet.png {flags}")
    assert (code, errors) == (0, "")
    assert "sheet.png and sheet.atlas.json: 16 frames of 128x128, 1 s at 16 fps" in output
    assert "seam error: 0.000/255" in output
    assert read_pixels("sheet.png").shape == (512, 512, 4)
    meta = json.loads((tmp_path / "sheet.atlas.json").read_bytes())["meta"]
    assert (meta["fps"], meta["loop"], meta["alpha"]) == (16, True, "premultiplied")


def test_frames_are_what_render_draws_at_their_times(motefx):
    motefx("bake spray.json -o a.png --frames 3 --fps 7 --size 64 --columns 1")
    motefx(f"render spray.json -o b.png --time {2 / 7} --size 64")
    frame, rendered = read_pixels("a.png")[128:], read_pixels("b.png")
    assert rendered.any()
    assert np.array_equal(frame * (frame[..., 3:] > 0), rendered)


def test_no_option_is_needed(motefx):
    code, output, errors = motefx("bake spray.json -o a.png")
    assert (code, errors) == (0, "")
    assert "seam error" in output


def test_a_preset_and_a_suffix_in_capitals(motefx):
    assert motefx("bake sparks -o A.GIF --frames 4 --fps 20 --size 48 --fit")[0] == 0
    assert sum(time for _, time in read_animation("A.GIF")) == 200


def test_a_folder_is_baked_again_from_saved_settings(motefx, tmp_path):
    folder = tmp_path / "effects"
    folder.mkdir()
    SPRAY.changed(bake={"frames": 2, "size": 64, "columns": 2}).save(folder / "[b]one.json")
    SPRAY.changed(bake={"frames": 3, "format": "webp"}).save(folder / "two.v2.json")
    for _ in range(2):  # the second run meets the first one's atlas
        assert motefx("bake effects -o effects")[::2] == (0, "")
    baked = ["[b]one.atlas.json", "[b]one.png", "two.v2.webp"]
    assert names(folder) == sorted([*baked, "[b]one.json", "two.v2.json"])
    assert read_pixels(folder / "[b]one.png").shape == (64, 128, 4)


def test_options_override_saved_settings_and_leave_the_file_alone(motefx):
    saved = {"frames": 2, "size": 80, "columns": 1, "matte": "#ff0000", "loop": True}
    SPRAY.changed(bake=saved).save("spray.json")
    _, output, _ = motefx("bake spray.json -o a.png --frames 3 --matte none --no-loop")
    assert "seam" not in output
    assert read_pixels("a.png").shape == (240, 80, 4)
    assert read_pixels("a.png")[0, 0, 3] == 0
    assert load("spray.json").bake == Bake.model_validate(saved)


def test_a_saved_palette_is_found_beside_its_effect(motefx, tmp_path):
    (tmp_path / "effects").mkdir()
    Image.new("RGB", (1, 1), "#00ff00").save("green.png")
    load("spray.json").changed(bake={"palette": "green.png", "frames": 4}).save("effects/a.json")
    assert motefx("bake effects/a.json -o a.png")[0] == 0
    pixels = read_pixels("a.png")
    assert np.unique(pixels[pixels[..., 3] > 0][:, :3], axis=0).tolist() == [[0, 255, 0]]


def test_a_broken_file_does_not_stop_the_others(motefx, tmp_path):
    (tmp_path / "broken.json").write_text("{")
    code, _, errors = motefx("bake . -o out --frames 2")
    assert code == 1
    assert "broken.json: invalid JSON at line 1" in errors
    assert names(tmp_path / "out") == ["spray.atlas.json", "spray.png"]


def test_frames_left_from_a_longer_sequence_are_pointed_out(motefx):
    assert motefx("bake spray.json -o out --format sequence --frames 3")[2] == ""
    errors = motefx("bake spray.json -o out --format sequence --frames 2")[2]
    assert "spray_0002.png and any after it are left from a longer sequence" in errors


def test_clipping_is_a_warning(motefx):
    code, _, errors = motefx("bake spray.json -o a.png --size 8 --start 1 --frames 2")
    assert code == 0
    assert errors.startswith("warning: spray.json: particles are clipped in 2 of 2 frames")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o a.png --frames 0", "--frames: 0 is not allowed: it should be from 1 to 1024"),
        ("-o a.png --fps nan", "--fps: nan is not allowed"),
        ("-o a.png --alpha-threshold 128", "--alpha-threshold: 128 is not allowed"),
        ("-o a.png --size big", "--size: 'big' is not allowed"),
        ("-o a.gif --matte #ffffff80", "it should be opaque"),
        ("-o a.png --size 4096 --frames 9", "the limit is 8192x8192"),
        ("-o a.jpg", "'.jpg' is not one of .png, .gif, .apng, .webp"),
        ("-o a.gif --format sheet", "a.gif: --format sheet does not suit this suffix"),
        ("fire -o a.png", "2 effects need a folder"),
        ("elsewhere/Spray.json -o out", "would be baked to the same name"),
        ("-o spray.json/a.png --frames 1", "cannot be written"),
    ],
)
def test_a_mistake_gets_one_message_and_writes_nothing(motefx, tmp_path, arguments, message):
    code, output, errors = motefx(f"bake spray.json {arguments}")
    assert (code, output, errors.count("\n")) == (1, "", 1)
    assert message in errors
    assert names(tmp_path) == ["spray.json"]


def test_groups_clips_and_engine_files_can_be_baked_again_over_themselves(motefx, tmp_path):
    effect_of(spray(group="back"), spray(group="front")).save("spray.json")
    flags = "--by-group --clips --seeds 2 --godot --aseprite --extrude 1 --renderer software"
    for more in ("--fps 4 --outline #000 --motion circle --reach 5 --speed 30", "--fps 3"):
        code, output, errors = motefx(f"bake *.json -o . {flags} {more}")
        assert (code, errors) == (0, "")
    assert output.count(": 2 seeds of ") == output.count(", loop 3, outro ") == 2
    suffixes = ".aseprite.json", ".atlas.json", ".png", ".tres"
    written = [f"spray_{group}{suffix}" for group in ("back", "front") for suffix in suffixes]
    assert names(tmp_path) == ["spray.json", *written]

    edited = tmp_path / "spray_front.tres"
    edited.write_text(edited.read_text().replace("3.0", "6.0"))
    assert (
        "spray_front.tres: motefx does not recognize" in motefx(f"bake . -o . {flags} --fps 2")[2]
    )


def test_a_sequence_names_its_frames_by_clip(motefx, tmp_path):
    motefx("bake spray.json -o out --format sequence --seeds 2 --frames 1 --renderer software")
    assert names(tmp_path / "out") == ["spray_1_0000.png", "spray_2_0000.png"]
