"""What Chromium shows of an animation. conftest.py has it time all that any test bakes."""

import numpy as np
import pytest
from baking import baked, square
from browser import needs_chromium
from effects import burst, effect_of

from motefx import presets
from motefx.editor.baking import write
from motefx.engine import load

pytestmark = needs_chromium


def blinks(*times):
    layer = square(4, color="#ff8000") | {"lifetime": 0.19, "speed": 20}
    return effect_of(*(layer | {"counters": burst(1, time=time)} for time in times))


@pytest.mark.parametrize("format_", ["gif", "apng", "webp"])
@pytest.mark.parametrize("times", [(0, 0.5), (0.3,), (0.2, 0.8)], ids=str)
def test_clear_frames_may_come_first_last_and_between(browser, tmp_path, format_, times):
    settings = {"size": 16, "frames": 10, "fps": 10, "alpha_threshold": 0.5}
    result = baked(blinks(*times), "software", format=format_, **settings)
    (path,) = write(result, tmp_path / f"a.{format_}")
    durations, pixels = browser.decode(path.read_bytes(), format_, with_pixels=True)
    shown = np.repeat(pixels, np.array(durations, int) // 100, axis=0)
    assert np.array_equal(shown.reshape(-1, 16, 16, 4), result.frames)
    assert path.read_bytes().count(b"GIF89a") == (format_ == "gif")


def test_a_one_shot_preset_that_fades_below_the_threshold_keeps_its_time(browser, tmp_path):
    settings = {"format": "gif", "fps": 10, "zoom": 0.1, "alpha_threshold": 0.5}
    result = baked(load(presets.path("explosion")), "software", **settings)
    (path,) = write(result, tmp_path / "a.gif")
    assert not result.frames[-1].any()
    assert sum(browser.decode(path.read_bytes(), "gif")[0]) == 100 * len(result.frames)
