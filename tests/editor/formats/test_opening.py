"""Telling formats apart, files as people save them, limits, and damaged files."""

import gzip
import json
import re
import zlib

import numpy as np
import pytest
from effects import effect_of
from foreign import (
    active,
    at,
    image_bytes,
    libgdx,
    opened,
    packed,
    pex,
    pixi,
    plist,
    points,
    said,
    scaled,
)
from godot_scenes import between, cpu, curve, scene
from hypothesis import given, settings
from hypothesis import strategies as st

from motefx.editor.formats import is_foreign, open_any
from motefx.editor.formats.reading import pictures
from motefx.engine import EffectError, World, load

CURVE = ((0, 0), (0.5, 1), (1, 0.2))
DOT = packed(image_bytes())
V5 = pixi(
    {
        "scale": {"scale": points((0, 1), (0.5, 2), (1, 0)), "minMult": 0.5},
        "color": {"color": points((0, "ff0000"), (1, "0000ff"))},
        "movePath": {"path": "sin(x/9)*x/4", "speed": points((0, 90), (1, 10)), "minMult": 1},
        "rotation": {"minStart": 1, "maxStart": 9, "minSpeed": 2, "maxSpeed": 3, "accel": 4},
        "spawnBurst": {"start": 5, "spacing": 30, "distance": 8},
        "spawnShape": {"type": "polygonalChain", "data": [[{"x": 1, "y": 2}, {"x": 9, "y": 2}]]},
        "animatedSingle": {"anim": {"framerate": 9, "textures": [{"texture": "é", "count": 2}]}},
    },
    particlesPerWave=3,
    ease=[{"s": 0, "cp": 0.2, "e": 1}],
)
LEGACY = {
    "lifetime": {"min": 1, "max": 2},
    "frequency": 0.01,
    "emitterLifetime": 2,
    "speed": {"start": 9, "end": 1, "minimumSpeedMultiplier": 0.5},
    "acceleration": {"x": 0, "y": 0},
    "alpha": {"start": 1, "end": 0},
    "spawnType": "ring",
    "spawnCircle": {"x": 1, "y": 2, "r": 9, "minR": 3},
}
YAGE = {
    "lifetime": [1, 2],
    "rate": 20,
    "scale": {"start": [1, 2], "end": 0},
    "shape": {"type": "circle", "size": 9},
    "spawnOffset": {"radius": [2, 9], "angle": [0, 1]},
    "radialSpeed": 4,
    "damping": 0.5,
    "tint": 255,
}
EMITTER = libgdx(
    "étincelle",
    Delay={"active": True, "lowMin": 100, "lowMax": 100},
    Emission=scaled(50, 0, CURVE),
    Life=scaled((500, 900), 100, CURVE),
    Velocity=active((20, 90), (1, 5), CURVE, True),
    Angle=active(90, 10, CURVE),
    Spawn_Shape={"shape": "ellipse", "edges": True, "side": "top"},
    Spawn_Width=scaled(40, 5, CURVE),
    Spawn_Height=scaled(20),
    options={"continuous": True},
)
FILES = {
    "plist": plist(
        speed=9, rotationEnd=4, particleLifespanVariance=2, textureImageData=DOT
    ).decode(),
    "pex": pex(f'<texture name="é" data="{DOT}"/>', emitterType=1, maxRadius=9, minRadius=2),
    "pixi": json.dumps(V5, indent=1, ensure_ascii=False),
    "pixi legacy": json.dumps(LEGACY, indent=1),
    "yage": json.dumps(YAGE, indent=1),
    "libgdx": EMITTER + "\n\n" + EMITTER.replace("1000.0", "450.0"),
    "godot": scene(cpu("é", **between("damping", 2, 9), damping_curve=curve(*CURVE))),
}


@pytest.mark.parametrize("name", FILES)
def test_the_format_comes_from_the_content_however_the_text_was_saved(tmp_path, name):
    text = FILES[name]
    clean = opened(tmp_path / "é f" / "a b.txt", text)
    assert clean.format_name == name.split()[0]
    assert is_foreign(tmp_path / "é f" / "a b.txt")
    for content in (text.encode("utf-8-sig"), text.encode("utf-16"), text.replace("\n", "\r\n")):
        assert opened(tmp_path / "é f" / "a b.plist", content) == clean


@pytest.mark.parametrize("name", FILES)
def test_an_import_is_an_ordinary_effect(tmp_path, name):
    effect = opened(tmp_path / "a", FILES[name]).effect
    effect.save(tmp_path / "saved.json")
    assert open_any(tmp_path / "saved.json") == (effect, "motefx", (), None, None, ())
    assert not is_foreign(tmp_path / "saved.json")


@pytest.mark.parametrize(
    "content",
    [
        "",
        "{",
        "[]",
        '{"frames": {}}',
        '{"emitters": []}',
        '{"format": "motefx", "version": 9}',
        None,
    ],
)
def test_what_is_not_foreign_gets_the_engines_own_error(tmp_path, content):
    path = tmp_path / "a.json"
    if content is not None:
        path.write_text(content)
    with pytest.raises(EffectError) as native:
        load(path)
    with pytest.raises(EffectError) as ours:
        open_any(path)
    assert str(ours.value) == str(native.value)


def test_text_in_no_known_format_is_refused_as_such(tmp_path):
    with pytest.raises(EffectError, match=r"not an effect from any of: motefx, .*libGDX"):
        opened(tmp_path / "a.p", "name: fire\nrate: 5\n")


def test_a_native_effect_may_mention_other_formats(tmp_path):
    effect = effect_of({}, description="<plist>\n- Delay -\n<particleEmitterConfig>")
    effect.save(tmp_path / "a.json")
    assert open_any(tmp_path / "a.json").effect == effect


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ('<!DOCTYPE a [<!ENTITY big "9">]>' + pex(speed="&big;"), "entities are not read"),
        (pex("<a/>" * 10_000), "limit of 10000 XML elements"),
        (pex("<a " + 'b="" ' * 100_000 + "/>"), "limit of 100000 XML attributes"),
        (b"bplist00" + bytes(8 * 2**20), "limit of 8 MB"),
        (libgdx() + "\n" * 200_000, "limit of 200000 lines"),
        ("\n\n".join([libgdx()] * 129), "limit of 128 emitters"),
        (libgdx(Life=scaled(scalingCount=10**8)), "from 1 to 256"),
        (pixi({"alpha": {"alpha": points(*[(0, 1)] * 257)}}), "1 to 256 items"),
        (plist(maxParticles=10**8), "max_particles.*2000000"),
    ],
    ids=range(9),
)
def test_limits(tmp_path, content, reason):
    with pytest.raises(EffectError, match=reason):
        opened(tmp_path / "a", content)


@pytest.mark.parametrize("compress", [gzip.compress, zlib.compress])
def test_embedded_data_inflates_only_up_to_the_limit(tmp_path, monkeypatch, compress):
    monkeypatch.setattr(pictures, "INFLATED_BYTES", 2**20)
    imported = opened(tmp_path / "a", plist(textureImageData=compress(bytes(2**21))))
    assert "inflates past the limit of 1 MB" in said(imported.notes)


def survives(path, content):
    """An effect that plays, or an `EffectError`: anything else propagates and fails the test."""
    try:
        effect = opened(path, content).effect
    except EffectError:
        return
    world = World()
    world.play(effect.changed(emitters=[e.changed(max_particles=50) for e in effect.emitters]))
    world.skip(0.05)
    assert all(np.isfinite(batch.position).all() for batch in world.batches())


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("damaged") / "inner" / "a"


@pytest.mark.parametrize("name", [*FILES, "binary"])
@settings(max_examples=40)
@given(
    place=st.floats(0, 1), length=st.sampled_from([0, 1, 7, 90, 10**6]), junk=st.binary(max_size=3)
)
def test_cut_and_spliced_files(scratch, name, place, length, junk):
    content = FILES[name].encode() if name in FILES else plist(binary=True, textureImageData=DOT)
    start = int(place * len(content))
    survives(scratch, content[:start] + junk + content[start + length :])


ODD = (
    "0",
    "-1",
    "0.5",
    "1e-30",
    "1e9",
    "-1e9",
    "1e999",
    "NaN",
    "null",
    "true",
    "[]",
    "{}",
    '"x"',
    "[[1]]",
)
VALUE = re.compile(r'(?<=[>" ])-?\d[\d.]*|(?<=: )"[^"]*"')


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=80)
@given(st.lists(st.tuples(st.integers(0, 999), st.sampled_from(ODD)), min_size=1, max_size=3))
def test_files_with_odd_values(scratch, name, changes):
    text = FILES[name]
    for index, odd in changes:
        values = list(VALUE.finditer(text))
        start, end = values[index % len(values)].span()
        text = text[:start] + odd + text[end:]
    survives(scratch, text)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ({"lifespan": 900, "frequency": 50, "speed": {"min": 1, "max": 9}}, "a Phaser emitter"),
        ({"quantity": 2, "maxParticles": 50, "scale": {"start": 1, "end": 0}}, "a Phaser emitter"),
        ({"particleLifespan": 1, "maxParticles": 50}, "not an effect from any of"),
        ({"lifetme": {"min": 1, "max": 1}, "behaviors": []}, "lifetime: it is missing"),
    ],
)
def test_another_tools_json_is_not_taken_for_one_that_we_read(tmp_path, content, reason):
    with pytest.raises(EffectError, match=reason):
        opened(tmp_path / "a.json", content)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (plist(maxParticles=0), "maxParticles: dropped: nothing is emitted"),
        (plist(particleLifespan=0), "particleLifespan: dropped: nothing is emitted"),
        (plist(maxParticles=2, duration=0.1), "before the first particle is due, at 0.5 s"),
        (plist(emissionRate=-1), "emissionRate: dropped: nothing is emitted"),
        (plist(startParticleSize=0, finishParticleSize=0), "its scale stays at 0"),
        (pex(maxParticles=0), "maxParticles: dropped: nothing is emitted"),
        (pex(startColorAlpha=0, finishColorAlpha=0), "its alpha stays at 0"),
        (pixi(emitterLifetime=1), "emitterLifetime: dropped: nothing is emitted"),
        (pixi(lifetime={"min": 0, "max": 0}), "die before they are drawn"),
        ({"lifetime": 1, "rate": 0}, "as for a game that calls burst()"),
        ({"lifetime": 1, "maxParticles": 0}, "maxParticles: dropped: nothing is emitted"),
        (libgdx(Count={"min": 0, "max": 0}), "Count: dropped: nothing is emitted"),
        (libgdx(Life=scaled(0)), "die before they are drawn"),
        (libgdx(Transparency=scaled(0)), "its alpha stays at 0"),
    ],
    ids=range(14),
)
def test_an_import_that_shows_nothing_says_why(tmp_path, content, words):
    imported = opened(tmp_path / "a", content)
    assert words in said(imported.notes)
    for seconds in (0.05, 0.55):
        particles = at(imported.effect, seconds)
        assert not (particles.color[:, 3] * particles.scale[:, 0]).any()
