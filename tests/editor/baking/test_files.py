import errno
import json
import shutil
import subprocess
from concurrent.futures import CancelledError
from pathlib import Path

import numpy as np
import pytest
from baking import read_animation, read_pixels, spray, square
from effects import burst, effect_of
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from motefx.editor.baking import SUFFIXES, bake, write
from motefx.editor.baking.animation import decode_animation, schedule
from motefx.engine import EffectError
from motefx.engine.model.bake import Bake

PEERS = Path(__file__).parents[2] / "peers"
SPRAY = effect_of(spray(look={"color": {"between": ["#ff4000", "#20a0ff"]}}), prewarm=1)
ANIMATIONS = ["gif", "apng", "webp"]


def baked(effect, **settings):
    """In software, which starts quicker: files are the same whichever renderer drew the frames."""
    return bake(effect, Bake.model_validate(settings), "software")


def visible(pixels):
    return pixels * (pixels[..., 3:] > 0)


@pytest.mark.skipif(
    not (shutil.which("node") and (PEERS / "node_modules/@pixi/spritesheet").is_dir()),
    reason="needs node, and `npm install` in tests/peers",
)
def test_pixijs_finds_every_frame_in_order(tmp_path):
    result = baked(SPRAY, frames=13, columns=4, padding=3)
    image, atlas = write(result, tmp_path / "12 étincelles.v2.png")
    assert json.loads(atlas.read_bytes())["meta"]["image"] == image.name
    sheet = read_pixels(image)
    command = ["node", PEERS / "read_sheet.js", atlas, str(sheet.shape[1]), str(sheet.shape[0])]
    parsed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    for texture, frame in zip(parsed["12 étincelles.v2"], result.frames, strict=True):
        x, y, width, height = texture["frame"]
        assert np.array_equal(visible(sheet[y : y + height, x : x + width]), frame)
        assert (tuple(texture["size"]), texture["rotate"]) == (result.size, 0)
        assert np.multiply(texture["anchor"], result.size) == pytest.approx(result.pivot)


@pytest.mark.parametrize(
    ("settings", "size", "last"),
    [
        ({"frames": 16}, (128, 128), (96, 96)),
        ({"frames": 5, "columns": 2, "padding": 2}, (66, 100), (0, 68)),
        ({"frames": 1}, (32, 32), (0, 0)),
    ],
)
def test_the_layout_of_a_sheet(tmp_path, settings, size, last):
    image, atlas = write(baked(SPRAY, size=32, **settings), tmp_path / "new folder" / "a.png")
    data = json.loads(atlas.read_bytes())
    assert atlas.name == "a.atlas.json"
    assert read_pixels(image).shape[1::-1] == tuple(data["meta"]["size"].values()) == size
    assert tuple(data["frames"][data["animations"]["a"][-1]]["frame"].values()) == (*last, 32, 32)


def test_a_sequence_sorts_in_playing_order(tmp_path):
    result = baked(SPRAY, size=32, frames=12, format="sequence")
    write(result, tmp_path / "a.png")
    stored = [visible(read_pixels(file)) for file in sorted(tmp_path.iterdir())]
    assert np.array_equal(stored, result.frames)


@pytest.mark.parametrize(
    "settings",
    [{"format": name} for name in ANIMATIONS] + [{"format": "gif", "alpha_threshold": 0.3}],
)
def test_an_animation_holds_the_baked_pixels(tmp_path, settings):
    result = baked(SPRAY, size=64, frames=6, fps=12, **settings)
    (path,) = write(result, tmp_path / f"a.{settings['format']}")
    assert np.array_equal([visible(frame) for frame, _ in read_animation(path)], result.frames)


def test_gif_colors_stay_close_and_the_matte_exact():
    settings = {"size": 64, "frames": 6, "fps": 12, "matte": "#102030"}
    gif, true = (baked(SPRAY, format=name, **settings).frames for name in ("gif", "apng"))
    assert len(np.unique(true.view(np.uint32))) > 1000
    assert np.abs(gif.astype(int) - true).mean() < 1
    assert (gif[:, 0, 0] == [16, 32, 48, 255]).all()


@pytest.mark.parametrize("format_", ANIMATIONS)
@pytest.mark.parametrize("fps", [16, 30, 60])
@pytest.mark.parametrize("threshold", [None, 0.5])
def test_total_time_is_right_with_runs_of_equal_frames(tmp_path, format_, fps, threshold):
    blink = square(color="#000000") | {"counters": burst(1, time=0.2), "lifetime": 0.3}
    mover = square(2) | {"counters": burst(1, time=0.6), "lifetime": 0.2, "speed": 30}
    settings = {"format": format_, "alpha_threshold": threshold, "matte": "#ff0000"}
    result = baked(effect_of(blink, mover), size=16, frames=fps, fps=fps, **settings)
    (path,) = write(result, tmp_path / f"a.{format_}")
    times = [time for _, time in read_animation(path)]
    assert sum(times) == pytest.approx(1000, abs=0.01)
    assert min(times) > 10
    if (format_, fps) == ("gif", 60):
        assert "frames were dropped" in result.warnings[0]
    else:
        shown = decode_animation(path.read_bytes(), fps, fps)
        assert np.array_equal(visible(shown), result.frames)


@pytest.mark.parametrize("format_", ANIMATIONS)
@pytest.mark.parametrize("quality", [50, 100])
def test_a_still_effect_keeps_its_time(tmp_path, format_, quality):
    result = baked(effect_of(square()), size=16, frames=5, fps=10, format=format_, quality=quality)
    (path,) = write(result, tmp_path / f"a.{format_}")
    assert sum(time for _, time in read_animation(path)) == 500


@given(st.integers(1, 1024), st.floats(1, 120), st.sampled_from(ANIMATIONS))
def test_frames_start_on_time(frames, fps, format_):
    durations, unit = schedule(frames, fps, format_), 10 if format_ == "gif" else 1
    starts = np.cumsum([0, *durations.values()])
    assert starts == pytest.approx(np.array([*durations, frames]) * 1000 / fps, abs=unit / 2 + 1e-6)


@pytest.mark.parametrize("format_", SUFFIXES)
def test_cancelling_at_any_point_leaves_the_old_files(tmp_path, format_):
    output = tmp_path / f"a{SUFFIXES[format_]}"
    stages = []
    result = baked(SPRAY, size=16, frames=3, format=format_)
    for path in write(result, output, lambda stage, _: stages.append(stage)):
        path.write_bytes(b"old")
    before = set(tmp_path.iterdir())
    assert len(stages) >= 3
    for allowed in range(len(stages)):
        calls = iter(range(allowed))

        def progress(stage, fraction, calls=calls):
            if next(calls, None) is None:
                raise CancelledError

        with pytest.raises(CancelledError):
            write(result, output, progress)
        assert set(tmp_path.iterdir()) == before
        assert {path.read_bytes() for path in before} == {b"old"}


def test_a_full_disk_leaves_no_sheet_without_its_atlas(tmp_path, monkeypatch):
    write_bytes = Path.write_bytes

    def fill_up(path, content):
        write_bytes(path, content[:10])
        if "atlas" in path.name:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(EffectError, match=r"a\.atlas\.json: cannot be written: No space left"):
        write(baked(SPRAY, size=16, frames=2), tmp_path / "a.png")
    assert not list(tmp_path.iterdir())


def test_a_bake_never_replaces_the_effects_own_sprite(tmp_path):
    sprite = tmp_path / "fire.png"
    Image.new("RGBA", (4, 4), "red").save(sprite)
    result = baked(effect_of(square(sprite={"image": str(sprite)})), frames=2)
    with pytest.raises(EffectError, match="an image that the effect uses"):
        write(result, sprite)
    assert read_pixels(sprite).shape == (4, 4, 4)
