"""What the editor works out from, and does to, the stylized looks."""

import re
from pathlib import Path
from random import Random

import numpy as np
import pytest
from baking import baked, live_frames, spray
from effects import burst, effect_of
from PIL import Image

from motefx.editor import timing
from motefx.editor.files.bundle import export_bundle
from motefx.editor.formats import TARGETS, export
from motefx.editor.library.thumbnail_player import ThumbnailPlayer
from motefx.editor.preview.extent import effect_bounds
from motefx.editor.preview.stage import Stage
from motefx.editor.properties import sprites
from motefx.editor.variations.transforms import resize, retime, shift_hue
from motefx.editor.variations.variants import mutated
from motefx.engine import Ribbons, World, load
from motefx.engine.effects.locating import image_files
from motefx.engine.images import embed_image, read_image
from motefx.engine.render import Camera

STYLIZED = Path(__file__).parents[1] / "compatibility" / "version_1" / "stylized.json"
IMAGE = embed_image(np.full((6, 8, 4), 255, np.uint8))
PIXELS = {"type": "pixels", "image": IMAGE, "scale": 2, "hold": 0.5, "release": 1}
TRAIL = {"counters": burst(1), "space": "local", "look": {"ribbon": {}}}


def one(**look):
    return {"counters": burst(1), "look": look}


def batches_at(effect, time):
    world = World()
    world.play(effect)
    world.skip(time)
    return world.batches(exact=True)


@pytest.mark.parametrize(
    ("layer", "seconds"),
    [
        ({"counters": [PIXELS]}, 2.5),
        (one(ribbon={"run_out": True, "seconds": 0.5}) | {"speed": 50}, 1.5),
    ],
)
def test_the_timeline_and_a_bake_last_until_nothing_shows(layer, seconds):
    effect = effect_of(layer, loop=False)
    assert timing.full_length(effect) == seconds
    assert batches_at(effect, seconds - 0.05) and not batches_at(effect, seconds + 0.05)
    assert len(baked(effect, fps=10, loop=False).frames) == pytest.approx(seconds * 10, abs=1)


def test_fit_and_thumbnails_hold_the_whole_of_a_beam():
    effect = effect_of(one(beam={"length": 400}))
    assert effect_bounds(effect, None, lambda: None)[1].real == pytest.approx(400)
    framing = ThumbnailPlayer(effect).find_crop(lambda: None)
    assert framing.x - framing.side / 2 <= 0 and framing.x + framing.side / 2 >= 400


def test_a_trail_behind_the_copy_is_led_round_and_a_bake_says_that_it_stands_still():
    assert Stage().for_effect(effect_of(TRAIL)).motion == "circle"
    assert "stands still" in " ".join(baked(effect_of(TRAIL), frames=2).notes)


FAINT = {"sprite": {"size": 40}, "alpha": 0.02}
BAKED = {
    "erosion": spray(look={"sprite": {"size": 30}, "erode": {"noise": 0.5}}),
    "merge": spray(look={"merge": {"threshold": 0.1}}),
    "faint merge": {"counters": burst(200), "look": FAINT | {"merge": {"threshold": 0.1}}},
    "coarse merge": spray(look={"merge": {"threshold": 0.1}, "snap": 4}),
    "arc": one(sprite={"shape": "arc", "size": 50}, pivot=[0, 1]) | {"spin": 50},
    "beam": one(beam={"length": 50, "jag": 10, "branches": 2, "sag": 9}),
    "run-out": spray(look={"ribbon": {"run_out": True, "soft": False}}, speed=40),
    "pixels": {"counters": [PIXELS], "speed": 20, "look": {"sprite": {"shape": "pixel"}}},
}


@pytest.mark.parametrize("name", BAKED)
def test_a_fitted_frame_holds_all_that_is_drawn(name):
    effect = effect_of(BAKED[name], loop=False)
    result = baked(effect, frames=4, fps=4, loop=False, alpha="premultiplied")
    (x, y), (width, height) = result.pivot, result.size
    camera = Camera(-x - 50, -y - 50)
    wide = live_frames(effect, [0, 0.25, 0.5, 0.75], (200, 200), camera=camera)
    assert wide[:, 50 : 50 + height, 50 : 50 + width, 3].sum() == wide[..., 3].sum() > 0
    rows, columns = np.nonzero(wide[..., 3].max(0))
    assert width <= np.ptp(columns) + 22 and height <= np.ptp(rows) + 22


@pytest.mark.parametrize("name", BAKED)
def test_a_loop_is_exact(name):
    result = baked(effect_of(BAKED[name]), frames=3, fps=4, loop=True)
    assert result.seam.worst <= 2 and not result.warnings


def test_an_endless_beam_scrolls_a_whole_number_of_times_in_a_loop():
    beam = {"sprite": {"shape": "diamond"}, "tile": 20, "scroll": 1.3, "length": 60}
    layer = one(beam=beam) | {"lifetime": None, "counters": burst(1, once=True)}
    result = baked(effect_of(layer), frames=4, fps=4, loop=True)
    assert result.seam.worst <= 2 and "from 1.3 to 1" in " ".join(result.notes)


@pytest.mark.parametrize("name", ["erosion", "merge", "arc", "run-out"])
def test_pixel_art_has_hard_edges(name):
    layer = BAKED[name] | {"look": BAKED[name]["look"] | {"fade_out": 0}}
    if name == "run-out":
        layer["look"] |= {"scale": 0, "sprite": {"shape": "pixel"}}
    frames = baked(effect_of(layer), frames=2, fps=4, pixel_art=True, zoom=0.5, loop=True).frames
    assert set(np.unique(frames[..., 3])) == {0, 255}


def test_only_what_is_left_of_a_merged_layer_counts_as_clipped():
    def warnings(threshold):
        layer = {"counters": burst(9), "look": {"sprite": {"size": 60}, "alpha": 0.1}}
        layer["look"] |= {"merge": {"threshold": threshold}}
        return baked(effect_of(layer), frames=1, size=40, loop=False).warnings

    assert not warnings(0.5) and "clipped" in warnings(0.05)[0]


def places(batches):
    return np.concatenate(
        [
            np.hstack(
                [b.center, b.side] if isinstance(b, Ribbons) else [b.position, b.size]
            ).ravel()
            for b in batches
        ]
    )


def test_resizing_scales_all_that_is_drawn():
    effect = load(STYLIZED)
    small, large = (places(batches_at(each, 0.7)) for each in (effect, resize(effect, 2)))
    np.testing.assert_allclose(large, small * 2, atol=0.01)


def test_retiming_keeps_a_beam_s_strikes_and_an_image_s_sweep():
    beam = {"jag": 20, "scroll": 1.5, "sprite": {"shape": "diamond"}}
    effect = effect_of(one(beam=beam), {"counters": [PIXELS], "speed": 30})
    fast, slow = batches_at(effect, 0.7), batches_at(retime(effect, 2), 1.4)
    np.testing.assert_allclose(places(slow), places(fast), atol=0.01)
    np.testing.assert_allclose(slow[0].shading, fast[0].shading, atol=0.001)


def test_shifting_the_hue_reaches_every_color():
    def colors(effect):
        return set(re.findall(r"#\w+", str(effect.to_dict()))) - {"#ffffff", "#000000"}

    effect = load(STYLIZED)
    assert len(colors(effect)) > 3 and not colors(effect) & colors(shift_hue(effect, 90))


def test_a_mutated_beam_keeps_its_glow_and_pixel_art_its_grid():
    layer = one(beam={"jag": 20, "sag": 10}, snap=2, ribbon={}) | {"counters": [PIXELS]}
    first, second = mutated(effect_of(layer, layer), Random(1), 1).emitters
    shapes = [(e.look.beam.jag, e.look.beam.sag, e.look.beam.strikes) for e in (first, second)]
    assert shapes[0] == shapes[1] and not set(shapes[0]) & {20, 10, 12}
    assert first.look.snap == 2 and first.look.ribbon.seconds != 0.3
    assert first.counters[0].release == second.counters[0].release != 1


def test_the_images_of_strips_and_pixels_are_relinked_embedded_and_bundled(tmp_path):
    strip = {"sprite": {"image": str(tmp_path / "lost.png")}}
    counter = PIXELS | strip["sprite"]
    effect = effect_of(one(ribbon=strip, beam=strip) | {"counters": [counter]})
    Image.new("RGBA", (4, 4), "red").save(found := tmp_path / "found.png")
    path = ("emitters", 0, "counters", 0, "image")
    effect = sprites.embed(sprites.relink(effect, path, found), path)
    assert list(image_files(effect)) == [found.as_posix()]
    (tmp_path / "game").mkdir()
    assert export_bundle(effect, tmp_path / "game" / "a.json") == ["found.png"]
    look = load(tmp_path / "game" / "a.json").emitters[0].look
    assert look.ribbon.sprite.image == look.beam.sprite.image == "found.png"


FRAMES = {"image": IMAGE, "flipbook": {"columns": 2, "blend": True}}
THINNING = {"shape": "ring", "thickness": {"start": 1, "end": 0}}
NOTED = {
    "look.pivot": one(pivot=[0.5, 1]),
    "look.random_flip": one(random_flip="x"),
    "look.rotation_steps": one(rotation_steps=8),
    "look.snap": one(snap=2),
    "look.erode": one(erode={}),
    "look.color_map": one(color_map="#ff0000"),
    "look.merge": one(merge={}),
    "look.ribbon": one(ribbon={"run_out": True, "sprite": {"image": IMAGE}}, scale=0),
    "look.beam": one(beam={}, scale_y=0),
    "look.sprite.flipbook.blend": one(sprite=FRAMES),
    "look.sprite.thickness": one(sprite=THINNING),
    "counters[0]": {"counters": [PIXELS]},
    "behaviors[0]": one() | {"behaviors": [{"type": "along_beam"}]},
}


def exported(target, layer):
    return export(effect_of(layer, loop=False), target, "out" + TARGETS[target].suffix)


@pytest.mark.parametrize("target", TARGETS)
def test_an_export_notes_each_stylized_feature(target):
    assert not NOTED.keys() & {note.field for note in exported(target, one()).notes}
    for field, layer in NOTED.items():
        result = exported(target, layer)
        assert field in {note.field for note in result.notes}
        assert result.reimported().emitters


@pytest.mark.parametrize("target", TARGETS)
def test_shapes_and_color_maps_are_drawn_into_the_exported_image(target):
    def image(**look):
        return read_image(exported(target, one(**look)).reimported().emitters[0].look.sprite.image)

    for shape, change in [
        ("star", {"points": 8}),
        ("ring", {"thickness": 0.5}),
        ("arc", {"arc": 300}),
    ]:
        plain, changed = (image(sprite={"shape": shape} | each).pixels for each in ({}, change))
        assert not np.array_equal(plain, changed)
    assert image(color_map="#ff0000").pixels[8, 8, :3].tolist() == [255, 0, 0]
