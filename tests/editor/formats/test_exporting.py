"""Exports, read back and held against the effects that they came from."""

import json
import plistlib
from xml.etree import ElementTree

import numpy as np
import pytest
from effects import burst, effect_of, rate
from foreign import at, crowd, disagreements, drawn, image_bytes, opened, pex, plist, said

from motefx import presets
from motefx.editor.formats import TARGETS, export, open_any
from motefx.engine import Behavior, EffectError, load
from motefx.engine.images import embed_image, read_image

every_target = pytest.mark.parametrize("target", TARGETS)
PLAIN = {
    "counters": rate(400),
    "lifetime": [0.8, 1.2],
    "speed": [80, 160],
    "angle": [-120, -70],
    "zone": {"type": "rect", "width": 80, "height": 10},
    "behaviors": [{"type": "gravity", "x": 40, "y": 300}],
    "look": {
        "blend": "add",
        "color": "#ff8000",
        "scale": {"start": [1, 2], "end": 0},
        "alpha": {"start": 0.9, "end": 0.1},
    },
}
SWIRL = {"behaviors": [{"type": "acceleration", "radial": [-90, -50], "tangential": 200}]}
ORBIT = {"type": "orbit", "speed": [90, 120], "radius": {"start": 90, "end": 10}, "angle": [0, 40]}
SPIRAL = {"speed": 0, "behaviors": [ORBIT]}
DAMPED = {"behaviors": [{"type": "wind", "x": 90, "strength": 2}], "x": 30, "space": "local"}
RADIAL = {"zone": {"type": "disc", "radius": 40, "inner_radius": 40}, "aim": "outward", "angle": 0}


def losses(result):
    """The notes, without those that tell of one release of a runtime."""
    releases = ("yage 0.5.0", "Cocos2d-JS", "Cocos Creator", "defaultDuration")
    return [note for note in result.notes if not any(name in note.message for name in releases)]


def exported(target, *layers, **settings):
    return export(effect_of(*layers, **settings), target, "out" + TARGETS[target].suffix)


@pytest.mark.parametrize(
    ("target", "changes"),
    [
        *((target, {}) for target in TARGETS),
        *((target, SWIRL) for target in ("plist", "pex")),
        ("plist", SPIRAL),
        ("pex", SPIRAL | {"space": "local"}),
        ("yage", DAMPED),
        ("yage", RADIAL),
    ],
)
def test_what_has_no_notes_comes_back_the_same(target, changes):
    result = exported(target, PLAIN | changes)
    assert losses(result) == []
    before, after = result.effect, result.reimported()
    pairs = zip(crowd(before, (23, 53, 101), 3), crowd(after, (23, 53, 101), 3), strict=True)
    ratio = np.max(after.emitters[0].look.sprite.size or 16) / 16
    for ours, theirs in pairs:
        assert disagreements(ours, theirs * [1, 1, ratio, 1]) == []
    assert after.emitters[0].look.blend == "add"
    assert at(after, 0.5).color[0, :3] == pytest.approx([1, 0.5, 0], abs=0.005)


@pytest.mark.parametrize(("target", "make"), [("plist", plist), ("pex", pex)])
def test_a_foreign_file_exports_to_its_own_numbers(tmp_path, target, make):
    keys = {"speed": 50, "speedVariance": 9, "angle": 70, "angleVariance": 12, "gravityy": -80}
    keys |= {"rotationStart": 5, "rotationStartVariance": 4, "rotationEnd": 90, "maxParticles": 300}
    keys |= {"startColorRed": 0.5, "startColorVarianceRed": 0.25, "tangentialAcceleration": 7}
    effect = opened(tmp_path / "in", make(**keys)).effect
    result = export(effect, target, tmp_path / "out.x")
    assert losses(result) == []
    result.write()
    before, after = effect.emitters[0], open_any(tmp_path / "out.x").effect.emitters[0]
    assert after.changed(name="in", look=after.look.changed(sprite=before.look.sprite)) == before


def test_the_files_are_as_their_runtimes_expect():
    files = {t: list(exported(t, PLAIN).files.values())[-1] for t in ("plist", "pex", "yage")}
    cocos = plistlib.loads(files["plist"])
    assert (cocos["angle"], cocos["gravityy"], cocos["maxParticles"]) == (95, -300, 400)
    starling = {element.tag: element.attrib for element in ElementTree.fromstring(files["pex"])}
    assert starling["gravity"] == {"x": "40", "y": "300"}
    assert starling["texture"] == {"name": "out.png"}
    assert {"particleLifeSpan", "FinishParticleSizeVariance", "minRadiusVariance"} <= set(starling)
    assert set(starling["finishColorVariance"]) == {"red", "green", "blue", "alpha"}
    yage = json.loads(files["yage"])
    assert (yage["tint"], yage["texture"]) == (0xFF8000, "out.png")
    assert yage["angle"] == pytest.approx(np.radians([-120, -70]))


@every_target
@pytest.mark.parametrize("size", [[40, 10], [10, 40]])
def test_sprites_keep_their_drawn_shape(tmp_path, target, size):
    (tmp_path / "dot.png").write_bytes(image_bytes())
    look = {"sprite": {"image": str(tmp_path / "dot.png"), "size": size}}
    effect = exported(target, {"counters": rate(50), "look": look}).reimported()
    opaque = read_image(effect.emitters[0].look.sprite.image).pixels[..., 3] > 128
    covered = [opaque.any(axis).mean() for axis in (0, 1)] * drawn(effect, 0.5).size[0]
    assert covered == pytest.approx(size, rel=0.02)


@pytest.mark.parametrize("target", ["pixi", "plist", "pex"])
def test_a_burst_keeps_its_count(target):
    effect = exported(target, {"counters": burst(60)}, loop=False).reimported()
    assert len(at(effect, 0.5)) == pytest.approx(60, abs=1)


def test_an_easing_is_sampled_finely_for_pixi():
    look = {"scale": {"start": 0, "end": 2, "easing": "bounce_out"}}
    result = exported("pixi", {"counters": rate(500), "look": look})
    scales = [at(effect, 0.99).scale[-490:] for effect in (result.effect, result.reimported())]
    assert scales[1] == pytest.approx(scales[0], abs=0.01)


def test_a_palette_becomes_tinted_images_for_pixi():
    result = exported("pixi", PLAIN | {"look": {"color": {"palette": ["#ff0000", "#0000ff"]}}})
    images = result.reimported().emitters[0].look.sprite.images
    assert result.notes == ()
    assert [read_image(i).pixels[8, 8, :3].tolist() for i in images] == [[255, 0, 0], [0, 0, 255]]


@every_target
def test_losses_are_listed_by_layer_and_field(target):
    busy = PLAIN | {"delay": 0.25, "inherit_velocity": 1, "look": {"ribbon": {}, "glow": 0.5}}
    busy["behaviors"] = [{"type": "noise"}, {"type": "sub_emitter", "emitter": "c"}]
    notes = losses(exported(target, PLAIN, busy, {}, {"enabled": False}, prewarm=1))
    fields = ("delay", "loop", "inherit_velocity", "look.ribbon", "look.glow")
    expected = {("b", field) for field in (*fields, "behaviors[0]", "behaviors[1]")}
    expected |= {("", "prewarm"), ("c", "counters"), ("d", "enabled")}
    assert {(note.layer, note.field) for note in notes} == expected


@every_target
def test_no_behavior_is_lost_silently(target):
    plain = PLAIN | {"behaviors": []}
    without = exported(target, plain).files
    for kind, behavior in Behavior.types.items():
        if behavior.__module__.startswith("motefx."):
            result = exported(target, plain | {"behaviors": [{"type": kind}]})
            if not losses(result) and result.files == without:
                ours, bare = (at(e, 0.3).position for e in (result.effect, effect_of(plain)))
                assert np.array_equal(ours, bare), kind


@pytest.mark.parametrize(("turn", "target"), list(enumerate(["yage", "plist", "pex"])))
def test_presets_export_and_read_back(turn, target):
    for name in presets.names()[turn::3]:
        result = export(load(presets.path(name)), target, "out" + TARGETS[target].suffix)
        assert len(result.reimported().emitters) == len(result.emitters), name


@every_target
def test_names_stay_text_and_inside_the_folder(tmp_path, target):
    names = ["../../up", 'C:\\<b>&"x"', "..", "Twin", "twin", "a\0b"]
    effect = effect_of(*(PLAIN | {"name": name} for name in names))
    result = export(effect, target, tmp_path / "out" / f"<a>&b{TARGETS[target].suffix}")
    assert {path.parent for path in result.files} == {tmp_path / "out"}
    assert len({path.name.lower() for path in result.emitters.values()}) == len(names)
    assert not any(b"<b>" in data or b"<a>" in data for data in result.files.values())


@every_target
def test_a_file_that_is_no_image_is_never_copied(tmp_path, target):
    (tmp_path / "notes.png").write_text("private words")
    result = exported(target, {"look": {"sprite": {"image": str(tmp_path / "notes.png")}}})
    assert "a soft circle stands in" in said(result.notes)
    assert not any(b"private" in content for content in result.files.values())


def test_an_export_replaces_neither_the_effect_nor_its_images(tmp_path):
    (tmp_path / "fx.png").write_bytes(image_bytes())
    look = {"sprite": {"image": str(tmp_path / "fx.png"), "size": [3, 9]}}
    effect_of(PLAIN | {"look": look}).save(tmp_path / "fx.json")
    effect = load(tmp_path / "fx.json")
    with pytest.raises(EffectError, match="motefx effect, which an export may not replace"):
        export(effect, "pixi", tmp_path / "fx.json").write()
    for _ in range(2):
        export(effect, "pex", tmp_path / "fx.pex").write()
    assert {path.name for path in tmp_path.iterdir()} == {"fx.json", "fx.pex", "fx.png", "fx-2.png"}
    assert (tmp_path / "fx.png").read_bytes() == image_bytes()


def test_layers_of_similar_proportions_share_a_long_flipbooks_frames():
    pixels = np.arange(16 * 64 * 4).reshape(16, 64, 4) % 251
    sprite = {"image": embed_image(pixels.astype(np.uint8)), "flipbook": {"columns": 16}}
    grows = {"scale_y": {"start": 0.9, "end": 1.1}}
    looks = [grows | {"sprite": sprite | {"size": size}} for size in ([10, 36], [10, 44])]
    result = exported("pixi", *({"counters": rate(50), "look": look} for look in looks))
    assert len(result.files) == 2 + 16
