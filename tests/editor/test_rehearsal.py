"""Cues and parameters give the same picture in a game, the preview, `render` and `bake`."""

import numpy as np
import pytest
from baking import baked, read_pixels, spray, square
from commands import motefx  # noqa: F401
from effects import burst, effect_of, rate
from numpy.testing import assert_allclose, assert_array_equal

from motefx.editor import timing
from motefx.editor.baking import bake
from motefx.editor.formats import TARGETS, export
from motefx.editor.library.thumbnail_player import ThumbnailPlayer
from motefx.editor.parameters import unbound
from motefx.editor.preview.extent import effect_bounds
from motefx.editor.preview.run import Run
from motefx.editor.preview.stage import Stage
from motefx.engine import EffectError, World
from motefx.engine.effects.bindings import RANGES
from motefx.engine.render import Camera, open_renderer

TRAIL = spray(60, stops_on="hit", behaviors=[{"type": "noise"}])
SHARDS = spray(counters=burst(20), starts_on="hit", lifetime=0.5, speed=60)
HIT = [{"trigger": "hit", "time": 1.5}]
PARAMETERS = [{"name": "power", "default": 0.37}, {"name": "flame", "default": "#ff8000"}]


def bolt(**settings):
    return effect_of(TRAIL, SHARDS, **{"rehearsal": HIT} | settings)


def bound(*fields, start=0.5, end=3):
    numbers = [{"parameter": "power", "field": f, "start": start, "end": end} for f in fields]
    return [*numbers, {"parameter": "flame", "field": "color"}]


def in_a_game(effect, after):
    world = World()
    copy = world.play(effect)
    world.skip(1.5)
    copy.trigger("hit")
    world.skip(after)
    return world.batches(exact=True)


@pytest.mark.parametrize("fps", [0.5, 7, 60, 144])
@pytest.mark.parametrize("prewarm", [0, 0.4])
def test_a_cue_is_a_games_trigger_at_any_pace(fps, prewarm):
    run = Run(effect := bolt(prewarm=prewarm), Stage())
    for time in [*np.arange(0, 1.71, 1 / fps), 1.71]:
        run.play_to(time, lambda: None)
    shown, expected = run.world.batches(exact=True), in_a_game(effect, 0.21)
    assert [batch.emitter for batch in shown] == ["a", "b"]
    for one, other in zip(shown, expected, strict=True):
        assert_allclose(one.position, other.position, atol=1e-3)


def test_render_and_bake_show_what_the_game_does(motefx, tmp_path):  # noqa: F811
    bolt().save(file := tmp_path / "bolt.json")
    common = "--size", "96x96", "--renderer", "software"
    motefx("render", file, "-o", tmp_path / "a.png", "--time", 1.7, "--background", "#000", *common)
    with open_renderer("software") as drawer:
        camera = Camera.centered((96, 96))
        expected = drawer.render(in_a_game(bolt(), 0.2), (96, 96), camera, "#000000")
    assert_array_equal(read_pixels(tmp_path / "a.png"), expected)
    frames = baked(bolt(), "software", fps=10, size=(96, 96), matte="#000000").frames
    assert_allclose(frames[17], expected, atol=1)


def test_a_rehearsal_that_ends_a_loop_is_baked_once_and_whole():
    result = bake(bolt(), renderer="software")
    assert not result.settings.loop
    assert not result.warnings
    assert 2.0 < len(result.frames) / 30 <= 2.4
    assert result.frames[-1].any()


def test_bakes_thumbnails_and_fit_all_hold_what_a_trigger_starts():
    far = effect_of(TRAIL, SHARDS | {"x": 300}, rehearsal=HIT)
    assert baked(far, "software", fps=10).size[0] > 330
    assert ThumbnailPlayer(far).find_crop(lambda: None).x > 100
    assert effect_bounds(far, None, lambda: None)[1].real > 300


IGNITED = effect_of(spray(starts_on="light"), SHARDS, rehearsal=[{"trigger": "light"}, *HIT])
BOUND = effect_of(spray(bindings=bound("rate", "lifetime")), parameters=PARAMETERS)


@pytest.mark.parametrize("effect", [bolt(), bolt(loop=False), IGNITED, BOUND])
@pytest.mark.parametrize("settings", [{}, {"frames": 17, "fps": 23}])
def test_loops_are_exact(effect, settings):
    result = baked(effect, "software", loop=True, **settings)
    assert not result.warnings
    assert result.seam.worst <= 2
    assert result.frames[len(result.frames) // 3].any()


def test_a_loop_far_shorter_than_its_rehearsal_is_refused():
    with pytest.raises(EffectError, match="too short for a rehearsal"):
        baked(bolt(), loop=True, frames=1)


def test_layers_that_get_no_cue_or_target_are_named_and_do_not_set_the_length():
    effect = effect_of(spray(behaviors=[{"type": "seek"}]), SHARDS, duration=20)
    result = bake(effect, renderer="software")
    assert "layer 'a' was baked with no target: the effect has none" in result.notes
    assert result.warnings == (
        "what starts on 'hit' is left out ('b'): add a cue for it to the rehearsal",
    )
    assert len(result.frames) == 90


@pytest.mark.parametrize(
    "keys", [{}, {"stops_on": "hit"}, {"starts_on": "hit"}, {"starts_on": "stop"}]
)
@pytest.mark.parametrize("more", [{}, {"length": 1}])
@pytest.mark.parametrize("loop", [True, False])
def test_periods_are_when_the_engine_emits(keys, more, loop):
    cues = [{"trigger": "hit", "time": 0.5}, {"trigger": "hit", "time": 2}, {"time": 3.5}]
    layer = {"counters": rate(600), "lifetime": 0.01} | keys | more
    effect = effect_of(layer, square() | {"stops_on": "hit"}, rehearsal=cues, loop=loop)
    run, periods = Run(effect, Stage()), timing.periods(effect, effect.emitters[0])
    for time in np.arange(0.25, 5, 0.5):
        run.play_to(time, lambda: None)
        is_emitting = bool(len(run.copy.particles("a")))
        assert is_emitting == any(start < time < end for start, end in periods), time


def test_set_bakes_variants_of_one_file(motefx, tmp_path):  # noqa: F811
    layer = square() | {"bindings": bound("scale", start=1, end=2)}
    effect_of(layer, parameters=PARAMETERS, loop=False).save(file := tmp_path / "dot.json")
    for command in (["render"], ["bake", "--frames", 1]):
        ice = "--set", "flame=#40c0ff", "--set", "power = 1"
        out = tmp_path / f"{command[0]}.png"
        assert motefx(*command, file, "-o", out, "--size", "32x32", *ice)[0] == 0
        pixels = read_pixels(out)
        assert (pixels == (0x40, 0xC0, 0xFF, 255)).all(2).sum() == 16 * 16


@pytest.mark.parametrize("command", ["render", "bake"])
@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("powr=1", "unknown parameter 'powr'. Did you mean 'power'?"),
        ("power", "it should be NAME=VALUE"),
        ("power=2", "'power' should be a number from 0 to 1"),
        ("power=nan", "'power' should be a number from 0 to 1"),
        ("power=#fff", "'power' should be a number from 0 to 1"),
        ("flame=0.5", "'flame' should be a color"),
    ],
)
def test_a_bad_setting_names_its_cause(motefx, tmp_path, command, setting, cause):  # noqa: F811
    BOUND.save(file := tmp_path / "dot.json")
    status, _, errors = motefx(command, file, "-o", tmp_path / "out.png", "--set", setting)
    assert status == 1
    assert "--set: " in errors
    assert cause in errors
    assert not (tmp_path / "out.png").exists()


@pytest.mark.parametrize(
    "color",
    ["#c0ffff", {"palette": ["#fff", "#8f8"]}, {"between": ["#fff", "#0f0"]}, {"red": 0.5}],
)
def test_a_layer_with_its_bindings_written_out_plays_the_same(color):
    fields = ["rate", "count", "zone", *RANGES, "scale", "alpha", "strength"]
    layer = spray(
        counters=rate(40) + burst(9),
        zone={"type": "rect", "x": 5, "width": 30, "height": 10},
        spin=[0, 90],
        look={"color": color, "alpha": 0.5, "scale": {"start": 1, "end": [2, 3]}},
        behaviors=[
            {"type": "gravity", "y": 50, "enabled": False},
            {"type": "gravity", "y": 90},
            {"type": "drag", "strength": 1, "damping": 0.3},
        ],
        bindings=bound(*fields),
    )
    effect, drawn = effect_of(layer, parameters=PARAMETERS), []
    plain = effect.changed(emitters=[unbound(effect, effect.emitters[0])], parameters=())
    for each in (effect, plain):
        (world := World()).play(each)
        world.skip(0.7)
        drawn += world.batches()
    for name, error in {"position": 0.05, "size": 0.01, "rotation": 0.01, "color": 1.01}.items():
        assert_allclose(*(getattr(batch, name).astype(float) for batch in drawn), atol=error)


@pytest.mark.parametrize("target", TARGETS)
def test_exports_use_defaults_and_stand_ins_and_note_the_rest(target):
    rect = {"type": "rect", "width": 80, "height": 10}
    directed = {
        "zone": {"type": "level", "stand_in": rect},
        "bindings": bound("speed", start=2, end=2),
        "behaviors": [{"type": "seek"}, {"type": "report"}],
        "starts_on": "hit",
        "aim": "target",
        "group": "impact",
    }
    extras = {"markers": [{"name": "boom"}], "target": {"x": 0, "y": -50}, "rehearsal": HIT}
    effect = effect_of(SHARDS | directed | {"angle": 0}, parameters=PARAMETERS, **extras)
    plain = SHARDS | {"starts_on": "", "zone": rect, "speed": 120, "angle": -90}
    plain["look"] = plain["look"] | {"color": "#ff8000"}
    name = "out" + TARGETS[target].suffix
    got, expected = export(effect, target, name), export(effect_of(plain, loop=False), target, name)
    assert got.files == expected.files
    lost = {note.field for note in set(got.notes) - set(expected.notes)}
    assert lost == {"markers", "bindings", "starts_on", "aim", "behaviors[0]", "behaviors[1]"}
    assert got.reimported().emitters
