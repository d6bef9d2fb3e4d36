"""What a Pixi import does beyond position, scale and alpha, which the parity tests cover."""

import json

import numpy as np
import pytest
from foreign import at, drawn, image_bytes, opened, pixi, points, said
from PIL import Image

from motefx.editor.formats.reading.formula import evaluate
from motefx.engine import EffectError
from motefx.engine.images import read_image

FLIES = {"moveSpeedStatic": {"min": 100, "max": 100}}
TURNS = {"rotation": {"minStart": 30, "maxStart": 30, "minSpeed": 40, "maxSpeed": 40, "accel": 80}}
FALLS = {"minStart": 100, "maxStart": 100, "accel": {"x": 0, "y": 200}, "rotate": True}


@pytest.fixture
def read(tmp_path):
    (tmp_path / "images").mkdir()
    for name, red in (("a", 10), ("b", 20)):
        (tmp_path / "images" / f"{name}.png").write_bytes(image_bytes(color=(red, 0, 0, 255)))
    return lambda config: opened(tmp_path / "configs" / "effect.json", config)


@pytest.mark.parametrize(
    ("behaviors", "rotation"),
    [
        (FLIES | TURNS, 30 + 20 + 10),
        (FLIES | TURNS | {"noRotation": {"rotation": 5}}, 5 + 20 + 10),
        ({"moveAcceleration": FALLS}, 45),
    ],
)
def test_sprite_rotation(read, behaviors, rotation):
    assert at(read(pixi(behaviors)).effect, 0.5).rotation == pytest.approx([rotation], abs=0.01)


@pytest.mark.parametrize(("life", "waves"), [(1, 0), (1.5, 1), (3, 2), (3.1, 3)])
def test_the_emitters_life_is_counted_down_before_each_wave(read, life, waves):
    config = pixi(emitterLifetime=life, particlesPerWave=4, lifetime={"min": 9, "max": 8})
    assert len(at(read(config).effect, 5)) == 4 * waves


@pytest.mark.parametrize(
    "spelling", ["ff8000", "#FF8000", "0xff8000", "33ff8000", 0xFF8000, 16744448.0]
)
def test_colors(read, spelling):
    effect = read(pixi({"colorStatic": {"color": spelling}})).effect
    assert effect.emitters[0].look.color == "#ff8000"


def test_a_stepped_color_holds_unless_it_has_two_points(read):
    three = points((0, "ff0000"), (0.6, "00ff00"), (1, "0000ff"), isStepped=True)
    two = points((0, "ff0000"), (1, "0000ff"), isStepped=True)
    colors = [at(read(pixi({"color": {"color": c}})).effect, 0.5).color[0] for c in (three, two)]
    assert np.array(colors) == pytest.approx(np.array([[1, 0, 0, 1], [0.5, 0, 0.5, 1]]), abs=0.01)


def test_blend_and_order(read):
    look = (
        read(pixi({"blendMode": {"blendMode": "SCREEN"}}, addAtBack=True)).effect.emitters[0].look
    )
    assert (look.blend, look.on_top) == ("screen", "oldest")
    odd = read(pixi({"blendMode": {"blendMode": "Multiply blending"}}))
    assert "'multiply blending' is drawn as normal" in said(odd.notes)


def test_ordered_textures_come_in_turn(read):
    config = pixi({"textureOrdered": {"textures": ["a.png", "b"]}}, particlesPerWave=5)
    assert drawn(read(config).effect, 0.1).frame.tolist() == [0, 1, 0, 1, 0]


@pytest.mark.parametrize(("framerate", "frame"), [(-1, 2), (10, 3), (0, 2)])
def test_animations(read, framerate, frame):
    frames = [{"texture": "a.png", "count": 3}, "b.png"]
    animation = {"framerate": framerate, "loop": True, "textures": frames}
    assert drawn(read(pixi({"animatedSingle": {"anim": animation}})).effect, 0.7).frame == [frame]


def test_different_animations_become_layers_that_share_the_births(read):
    animations = [{"framerate": 5, "textures": [name]} for name in "ab"]
    effect = read(pixi({"animatedRandom": {"anims": animations}}, particlesPerWave=400)).effect
    assert [len(at(effect, 0.1, layer)) for layer in (0, 1)] == pytest.approx([200, 200], abs=35)


@pytest.mark.parametrize("as_list", [False, True])
def test_atlas_frames_are_turned_back_and_untrimmed(read, tmp_path, as_list):
    part = np.arange(2 * 3 * 4, dtype=np.uint8).reshape(2, 3, 4)
    sheet = Image.new("RGBA", (8, 8))
    sheet.paste(Image.fromarray(part).transpose(Image.Transpose.ROTATE_270), (4, 1))
    sheet.save(tmp_path / "images" / "sheet.png")
    frame = {"frame": {"x": 4, "y": 1, "w": 3, "h": 2}, "rotated": True}
    frame |= {"spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 6, "h": 5}}
    frames = [frame | {"filename": "coin.png"}] if as_list else {"coin.png": frame}
    atlas = {"frames": frames, "meta": {"image": "sheet.png"}}
    (tmp_path / "images" / "sheet.json").write_text(json.dumps(atlas))
    imported = read(pixi({"textureSingle": {"texture": "coin"}}))
    expected = np.zeros((5, 6, 4), np.uint8)
    expected[2:4, 1:4] = part
    assert (read_image(imported.effect.emitters[0].look.sprite.image).pixels == expected).all()


def test_a_legacy_file_takes_an_image_of_its_own_name(read, tmp_path):
    legacy = {"lifetime": {"min": 1, "max": 1}, "frequency": 0.1}
    assert "soft circle" in said(read(legacy).notes)
    (tmp_path / "images" / "Effect-2.png").write_bytes(image_bytes())
    assert read(legacy).effect.emitters[0].look.sprite.image == "../images/Effect-2.png"


def test_legacy_keys_beside_behaviors_are_ignored(read):
    assert read(pixi(FLIES, speed={"start": 5, "end": 1})) == read(pixi(FLIES))


def test_a_sine_path_becomes_a_plain_wave(read):
    path = {"path": "cos(x/10)*20", "speed": points((0, 100))}
    (wave,) = read(pixi({"movePath": path})).effect.emitters[0].behaviors
    assert (wave.amplitude, wave.wavelength, wave.phase) == pytest.approx((20, 20 * np.pi, 90))
    assert wave.shape is None


def test_formulas():
    x = np.array([0.0, 2, 4])
    assert evaluate("-x*x + max(x, 3, 1) / 2 + round(0.5)", x).tolist() == [2.5, -1.5, -13]
    assert evaluate("Math.sin(PI * x / 4) + 1 / x * 0", x) == pytest.approx([0, 1, 0])
    assert evaluate("9**9**9**9", x).tolist() == [0, 0, 0]


@pytest.mark.parametrize(
    "formula", ["print(1)", "x.real", "(x", "1if x else 2", "(" * 240 + "x" + ")" * 240, "x+" * 999]
)
def test_what_is_not_arithmetic_is_noted_and_never_run(read, capsys, formula):
    imported = read(pixi({"movePath": {"path": formula, "speed": points((0, 100))}}))
    assert "path: dropped: particles fly straight" in said(imported.notes)
    assert capsys.readouterr().out == ""


def test_misspellings_are_named_with_the_nearest(read):
    notes = said(read(pixi({"movespeed": {}, "scaleStatic": {"mn": 1}}, maxParticle=5)).notes)
    for right in ("moveSpeed", "maxParticles", "min"):
        assert f"Did you mean '{right}'?" in notes


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        (pixi({"spawnShape": {"type": "tours"}}), "Did you mean 'torus'"),
        (pixi(frequency=float("nan")), "frequency: nan is not allowed"),
        (pixi({"color": {"color": points((0, "red"))}}), r"config.color.list\[0\].value: 'red'"),
        ({"behaviors": []}, "lifetime: it is missing"),
    ],
)
def test_refusals_name_the_cause(read, config, reason):
    with pytest.raises(EffectError, match=reason):
        read(config)
