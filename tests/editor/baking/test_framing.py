import numpy as np
import pytest
from baking import baked, live_frames, spray, square
from effects import burst, effect_of

from motefx.editor.baking import bake, baker
from motefx.editor.bounds import boxes, union
from motefx.engine import EffectError, Ribbons
from motefx.engine.render import Camera

SPINNING = {"rotation": [0, 360], "spin": 200, "angle": [-80, 10]}


@pytest.mark.parametrize(
    "look",
    [
        {"sprite": {"shape": "pixel", "size": [20, 6]}},
        {"sprite": {"shape": "soft_circle", "size": 30}},
        {"sprite": {"shape": "star", "size": 24}, "blend": "add", "stretch": 0.3},
        {"ribbon": {"width": 14}, "scale": 0.2},
    ],
)
def test_fitted_bounds_hold_everything_and_little_else(look):
    effect = effect_of(spray(look=look, **SPINNING))
    result = baked(effect, frames=5, fps=5, alpha="premultiplied")
    (width, height), (x, y) = result.size, result.pivot
    wider = Camera(-x - 20, -y - 20)
    live = live_frames(effect, np.arange(5) / 5, (width + 40, height + 40), camera=wider)
    assert np.abs(live[:, 20:-20, 20:-20] - result.frames).mean() < 0.05
    rows, columns = live.any(axis=(0, 3)).nonzero()
    margins = [rows.min(), columns.min(), height + 39 - rows.max(), width + 39 - columns.max()]
    assert all(21 <= margin <= 25 for margin in margins)
    assert not result.warnings


def test_the_pivot_may_lie_outside_the_frame():
    result = baked(effect_of(square() | {"x": 100, "y": -50}), frames=1)
    assert (result.size, result.pivot) == ((10, 10), (-95, 55))


def test_a_given_size_is_centered_and_warns_of_clipping():
    effect = effect_of(square(4) | {"speed": 10})
    result = baked(effect, size=[32, 16], frames=4, fps=1)
    assert result.pivot == (16, 8)
    assert "clipped in 2 of 4 frames (3-4)" in result.warnings[0]
    assert not baked(effect, size=[40, 16], frames=4, fps=1, center_x=15).warnings


def test_with_a_threshold_only_pixels_that_are_kept_count_as_clipped():
    glow = square(40, alpha=0.3)
    spark = square(4) | {"counters": burst(1, time=0.2), "lifetime": 0.15, "x": 8}
    far = spark | {"counters": burst(1, time=0.5), "lifetime": 0.05, "x": 900}
    settings = {"size": 16, "frames": 8, "fps": 10, "alpha_threshold": 0.5}
    assert not baked(effect_of(glow), **settings).warnings
    assert "3 of 8 frames (3-4, 6):" in baked(effect_of(glow, spark, far), **settings).warnings[0]
    assert "8 of 8 frames:" in baked(effect_of(glow, glow, glow), **settings).warnings[0]


@pytest.mark.parametrize(
    ("counters", "words"), [([{"type": "distance"}], "emits by distance"), ([], "is left out")]
)
def test_a_layer_that_needs_a_game_is_warned_of(counters, words):
    (warning,) = baked(effect_of(square(), square() | {"counters": counters}), frames=2).warnings
    assert f"layer 'b' {words}" in warning


def test_a_layer_that_a_tween_moves_emits_by_distance():
    trail = {"counters": [{"type": "distance"}], "tweens": [{"x": 90}]}
    result = baked(effect_of(square() | trail), frames=3, fps=4)
    assert (result.frames.any(), result.warnings) == (True, ())


def test_fit_fills_the_size_without_clipping():
    result = baked(effect_of(square(40) | {"speed": 100}), size=64, fit=True, frames=3, fps=1)
    columns = result.frames[..., 3].any(axis=(0, 1)).nonzero()[0]
    assert 1 <= columns.min() <= 2
    assert 61 <= columns.max() <= 62
    assert not result.warnings


def test_a_one_shot_is_baked_to_its_last_particle():
    child = square() | {"counters": [], "lifetime": 0.5}
    parent = square() | {"lifetime": 0.25, "behaviors": [{"type": "sub_emitter", "emitter": "b"}]}
    result = bake(effect_of(parent, child, loop=False, duration=3))
    assert len(result.frames) == 23  # 0.75 s at 30 fps
    assert result.frames[-1].any()
    assert result.seam is None


def test_a_looping_effect_is_baked_as_a_loop_of_one_cycle():
    result = bake(effect_of(spray(counters=burst(4)), duration=0.4))
    assert (len(result.frames), result.seam) == (12, (0, 0))


def test_a_huge_effect_is_zoomed_out_unless_the_zoom_is_given():
    effect = effect_of(square([9000, 2]))
    result = baked(effect, frames=1)
    assert 3000 < result.size[0] <= 4096
    assert "zoom 0.4" in result.notes[0]
    with pytest.raises(EffectError, match="sheet of 9002x4"):
        baked(effect, frames=1, zoom=1)


def test_an_empty_effect_warns():
    assert baked(effect_of(), frames=2).warnings == ("no particle shows in any frame",)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"size": 1024, "frames": 100}, "sheet of 10240x10240, and the limit is 8192x8192"),
        ({"size": 128, "frames": 100, "columns": 100}, "sheet of 12800x128"),
        ({"size": 2048, "frames": 100, "format": "gif"}, "pixels in all"),
        ({"size": 4096, "frames": 1, "supersample": 4}, "supersampled 4 times"),
        ({"size": 8, "frames": 1000, "fps": 1}, "the most is 600 s"),
        ({"zoom": 100, "frames": 100}, "the limit is 8192x8192"),
    ],
)
def test_too_much_is_refused_before_drawing(monkeypatch, settings, message):
    monkeypatch.delattr(baker, "open_renderer")
    with pytest.raises(EffectError, match=message):
        baked(effect_of(square(16)), **settings)


@pytest.mark.parametrize("opaque_point", [1, 2])
def test_a_ribbon_is_measured_to_the_clear_points_that_it_fades_into(opaque_point):
    center = np.array([[[0, 0], [10, 0], [20, 0], [30, 0]]], np.float32)
    color = np.zeros((1, 4, 4), np.uint8)
    color[0, opaque_point] = 255
    ribbon = Ribbons("normal", 0, "a", False, center, np.zeros_like(center), color)
    left, _, right, _ = union(boxes([ribbon], 1))[0]
    assert (left, right) == (10 * opaque_point - 10, 10 * opaque_point + 10)
