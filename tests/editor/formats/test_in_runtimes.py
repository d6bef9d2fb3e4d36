"""Exports against values measured in Cocos2d-JS 3.17 and Starling 2.8, in Chromium's WebGL.

Both were driven as the export's notes say. If a change moves one of these values, measure again:
docs/formats.md gives the method.
"""

import json

import numpy as np
import pytest
from designer_runtimes import births, keys_of, pixel
from effects import burst, effect_of, rate
from foreign import at, crowd, said

from motefx import presets
from motefx.editor.formats import export
from motefx.engine import World, load
from motefx.engine.counters import Burst
from motefx.engine.render import Camera, open_renderer

both = pytest.mark.parametrize("target", ["plist", "pex"])
HERTZ = (30, 60, 144)
FADE = {"start": 1, "end": 0}


def exported(target, layer, **settings):
    """The export, its one file's keys, and its image."""
    result = export(effect_of(layer, **settings), target, f"out.{target}")
    return result, *keys_of(result, *result.emitters.values())


@pytest.mark.parametrize(
    ("counters", "lifetime", "duration", "cocos", "starling"),
    [
        (burst(1), 0.1, 1, [1, 1, 1], [1, 1, 1]),
        (burst(1), 0.5, 1, [1, 1, 1], [1, 1, 1]),
        (burst(1), 3, 1, [1, 1, 1], [1, 1, 1]),
        (burst(2), 0.3, 1, [2, 2, 2], [2, 2, 2]),
        (burst(5), 0.2, 1, [5, 5, 5], [5, 5, 5]),
        (burst(12), 0.6, 1, [12, 12, 13], [12, 12, 12]),
        (burst(60), 1, 1, [60, 60, 63], [60, 60, 62]),
        (burst(400), 3, 1, [400, 400, 417], [400, 400, 389]),
        (burst(3), None, 1, [3, 3, 3], [3, 3, 3]),
        (rate(5), 2, 0.6, [3, 3, 3], [3, 3, 3]),
        (rate(20), 2, 0.5, [10, 10, 10], [10, 10, 10]),
    ],
)
def test_counts_at_30_60_and_144_hertz(counters, lifetime, duration, cocos, starling):
    layer = {"counters": counters, "lifetime": lifetime}
    for target, measured in (("plist", cocos), ("pex", starling)):
        result, keys, _ = exported(target, layer, loop=False, duration=duration)
        assert [births(target, keys, hertz) for hertz in HERTZ] == measured
        for effect in (result.effect, result.reimported()):
            assert max(len(at(effect, time)) for time in (0.05, 0.9)) == measured[1]


@pytest.mark.parametrize(
    ("per_second", "lifetime", "cocos", "starling"),
    [
        (4, 1, (5, 4.16), (5, 4.43)),
        (10, 1, (11, 10.0), (11, 10.07)),
        (10, [0.6, 1.4], (11, 9.41), (11, 9.61)),
        (40, [0.5, 1.5], (40, 36.95), (41, 38.0)),
        (200, [0.5, 1.5], (200, 194.69), (201, 193.68)),
    ],
)
def test_a_stream_has_the_pool_that_keeps_as_many_alive(per_second, lifetime, cocos, starling):
    """Each pair is a `maxParticles`, and the average alive that was measured with it."""
    for target, (pool, alive) in (("plist", cocos), ("pex", starling)):
        result, keys, _ = exported(target, {"counters": rate(per_second), "lifetime": lifetime})
        assert (keys["maxparticles"], keys["duration"]) == (pool, -1)
        ours = np.mean([len(alive) for alive in crowd(result.effect, range(120, 900, 7), 1)])
        assert alive == pytest.approx(ours, rel=0.11)


@pytest.mark.parametrize(("lifetime", "made"), [(0.05, 2), (0.07, 1)])
def test_starlings_second_particle_at_30_hertz_gets_a_note(lifetime, made):
    result, keys, _ = exported("pex", {"counters": burst(1), "lifetime": lifetime}, loop=False)
    assert births("pex", keys, 30) == made
    assert ("second particle below 40 frames" in str(result.notes)) == (made == 2)


@both
def test_every_lone_burst_of_a_one_shot_preset_keeps_its_count(target):
    checked = 0
    for effect in (load(presets.path(name)) for name in presets.names()):
        for layer in () if effect.loop else effect.emitters:
            match layer.counters:
                case (Burst(repeat=1, count=count),):
                    alone = layer.changed(behaviors=[], look={})
                    result = export(effect.changed(emitters=[alone]), target, "out")
                    keys, _ = keys_of(result, *result.emitters.values())
                    counts = [births(target, keys, hertz) for hertz in HERTZ]
                    assert counts[:2] == [count, count], (effect.name, layer.name)
                    assert abs(counts[2] - count) <= 0.5 + 0.05 * count
                    checked += 1
    assert checked > 50


@pytest.mark.parametrize(
    ("blend", "color", "alpha", "cocos", "starling"),
    [
        ("normal", "#ffffff", 1, [191, 191, 191], [191, 191, 191]),
        ("normal", "#ff8000", FADE, [154, 128, 102], [153, 128, 103]),
        ("add", "#804020", 1, [191, 160, 144], [191, 159, 143]),
        ("add", "#804020", FADE, [154, 141, 135], [153, 140, 134]),
        ("multiply", "#4080ff", 1, [81, 97, 128], [80, 97, 128]),
        ("multiply", "#4080ff", FADE, [108, 115, 128], [109, 116, 128]),
        ("screen", "#ff8000", 1, [191, 159, 128], [191, 159, 128]),
        ("screen", "#ff8000", FADE, [154, 141, 128], [153, 141, 128]),
    ],
)
def test_a_soft_sprite_on_gray(blend, color, alpha, cocos, starling):
    """The pixel 50 px from the center of a circle 200 px wide, after 0.6 s of a life of 1 s."""
    sprite = {"shape": "soft_circle", "size": 200}
    look = {"sprite": sprite, "blend": blend, "color": color, "alpha": alpha}
    for target, measured in (("plist", cocos), ("pex", starling)):
        layer = {"counters": burst(1), "lifetime": 1, "look": look}
        result, keys, image = exported(target, layer, loop=False)
        side = len(image)
        texel = image[side // 2, side * 3 // 4 - 1 : side * 3 // 4 + 1].mean(0)
        assert pixel(keys, texel, 0.6, 128) == pytest.approx(measured, abs=3)
        for effect in (result.effect, result.reimported()):
            world = World()
            world.play(effect)
            world.skip(0.6)
            with open_renderer("software") as renderer:
                picture = renderer.render(world.batches(), (1, 1), Camera(50, 0), "#808080")
            assert picture[0, 0, :3].tolist() == pytest.approx(measured, abs=4)


@both
def test_a_fading_multiply_never_brightens(target):
    look = {"blend": "multiply", "alpha": {"start": [0.5, 1], "end": 0}}
    look["color"] = {"stops": [{"t": 0, "color": "#2040ff"}, {"t": 1, "color": "#ffffff"}]}
    result, keys, _ = exported(target, {"counters": rate(50), "look": look})
    assert all(pixel(keys, np.ones(4), age, 128).max() < 128.01 for age in np.linspace(0, 1, 9))
    assert keys["startcolorvariancealpha"] == 0
    assert {"look.alpha", "look.color"} <= {note.field for note in result.notes}


@pytest.mark.parametrize(
    ("target", "changes", "loop", "words"),
    [
        ("pex", {}, False, "call start(system.defaultDuration)"),
        ("pex", {"counters": rate(3)}, True, "the first particle comes at once"),
        ("plist", {"look": {"blend": "multiply"}}, True, "cc.glBlendFuncForParticle ="),
        ("plist", {"counters": rate(1), "lifetime": 1}, True, "up to 2 alive"),
        ("plist", {"max_particles": 10}, True, "set emissionRate to 50"),
    ],
)
def test_what_the_game_must_do_or_cannot_have_is_noted(target, changes, loop, words):
    plain = {"counters": rate(50), "look": {"blend": "add"}}
    assert exported(target, plain)[0].notes == ()
    assert words in said(exported(target, plain | changes, loop=loop)[0].notes)


@both
def test_a_population_that_never_dies_is_born_at_once(target):
    layer = {"counters": [{"type": "maintain", "count": 2}], "lifetime": None}
    _, keys, _ = exported(target, layer)
    assert (births(target, keys, 60), keys["duration"] < 1) == (2, True)


def test_every_key_that_yage_0_5_0_ignores_is_noted():
    known = (
        "texture maxParticles rate lifetime speed angle scale alpha rotation rotationSpeed tint "
    )
    known += "gravity damping spawnOffset spawnOffset.x spawnOffset.y spawnOffset.angle"
    look = {"blend": "add", "fade_in": 0.1, "fade_out": 0.2}
    layer = {"counters": rate(50), "space": "local", "speed": 0, "radial_speed": 9, "look": look}
    result = export(effect_of(layer | {"zone": {"type": "disc"}}), "yage", "out.json")
    config = json.loads(result.files[result.emitters["a"]])
    later = {*config, *(f"spawnOffset.{key}" for key in config["spawnOffset"])} - {*known.split()}
    assert len(later) == 6
    assert all(f"yage 0.5.0 ignores {key}," in said(result.notes) for key in later)
    assert "top left corner" in said(result.notes)
