"""Cocos2d .plist and Starling .pex files, against those runtimes' own formulas."""

import base64
import math
import zlib

import numpy as np
import pytest
from foreign import at, drawn, image_bytes, opened, packed, pex, plist, said

from motefx.engine import EffectError
from motefx.engine.images import read_image


@pytest.fixture
def read(tmp_path):
    return lambda content, **options: opened(tmp_path / "effect", content, **options)


def oldest(imported, seconds=0.8):
    particles = at(imported.effect, seconds)
    return particles.position[0], float(particles.age[0])


def gravity_mode(age, flip=1, steps=4000):
    """The runtime's own update, in small steps and in the file's own axes."""
    p, v, dt = (
        np.zeros(2),
        120 * np.array([math.cos(math.pi / 3), math.sin(math.pi / 3)]),
        age / steps,
    )
    for _ in range(steps):
        n = p / (np.hypot(*p) or 1)
        v += (np.array([30, -90]) + 50 * n + 70 * np.array([-n[1], n[0]])) * dt
        p += v * dt * flip
    return p


FLIGHT = {"speed": 120, "angle": 60, "gravityx": 30, "gravityy": -90}
FLIGHT |= {"radialAcceleration": 50, "tangentialAcceleration": 70}
ORBIT = {"emitterType": 1, "angle": 30, "rotatePerSecond": 100, "maxRadius": 20, "minRadius": 80}


@pytest.mark.parametrize(
    ("content", "flip", "down"),
    [
        (plist(**FLIGHT), 1, -1),
        (plist(binary=True, **FLIGHT), 1, -1),
        (plist(yCoordFlipped=-1, **FLIGHT), -1, -1),
        (pex(**FLIGHT), 1, 1),
        (pex(yCoordFlipped=-1, **FLIGHT), 1, 1),
        (pex(yCoordFlipped=1, **FLIGHT), 1, -1),
    ],
    ids=["plist", "binary", "plist reversed", "pex", "pex down", "pex up"],
)
def test_gravity_mode(read, content, flip, down):
    position, age = oldest(read(content))
    assert position == pytest.approx(gravity_mode(age, flip) * [1, down], abs=0.5)


@pytest.mark.parametrize(
    ("content", "down"),
    [(plist(**ORBIT), -1), (plist(yCoordFlipped=-1, **ORBIT), 1), (pex(**ORBIT), 1)],
    ids=["plist", "plist reversed", "pex"],
)
def test_radius_mode(read, content, down):
    position, age = oldest(read(content))
    angle, radius = math.radians(30 + 100 * age), 20 + 60 * age
    expected = [-radius * math.cos(angle), -radius * math.sin(angle) * down]
    assert position == pytest.approx(expected, abs=0.05)


def test_minus_one_keeps_the_start_in_cocos_alone(read):
    keys = ORBIT | {"minRadius": -1, "finishParticleSize": -1}
    cocos, starling = read(plist(**keys)), read(pex(**keys))
    assert np.hypot(*oldest(cocos)[0]) == pytest.approx(20, abs=0.01)
    assert drawn(cocos.effect, 0.8).size == pytest.approx(20)
    position, age = oldest(starling)
    assert np.hypot(*position) == pytest.approx(20 - 21 * age, abs=0.01)
    assert starling.effect.emitters[0].space == "local"


def test_a_config_name_truncates_the_radii(read):
    keys = ORBIT | {"maxRadius": 20.9, "minRadius": 20.9, "configName": "named"}
    assert np.hypot(*oldest(read(plist(**keys)))[0]) == pytest.approx(20, abs=0.01)


def test_a_pex_file_can_be_read_the_other_way_up(read):
    imported = read(pex(**FLIGHT))
    assert "flip the effect" in said(imported.notes)
    assert imported.flipped == read(pex(**FLIGHT), flip_y=True).effect
    assert imported.flipped == read(pex(yCoordFlipped=1, **FLIGHT)).effect


def test_size_color_and_rotation_run_from_start_to_finish(read):
    keys = {"finishParticleSize": 60, "finishColorRed": 0, "finishColorAlpha": 0.5}
    effect = read(plist(rotationStart=10, rotationEnd=110, **keys)).effect
    particles = at(effect, 0.8)
    t = particles.age[0]
    assert drawn(effect, 0.8).size[0] == pytest.approx([20 + 40 * t] * 2, abs=0.05)
    assert particles.color[0] == pytest.approx([1 - t, 1, 1, 1 - t / 2], abs=0.005)
    assert particles.rotation[0] == pytest.approx(10 + 100 * t, abs=0.05)


def test_rotation_is_dir_points_sprites_along_the_launch(read):
    assert at(read(plist(rotationIsDir=True, **FLIGHT)).effect, 0.8).rotation == pytest.approx(-60)


def test_each_variance_is_its_own_draw_and_may_be_negative(read):
    keys = {"startColorRed": 0.5, "startColorVarianceRed": 0.4, "sourcePositionVariancex": -50}
    keys |= {"startColorBlue": 0.5, "startColorVarianceBlue": -0.4, "sourcePositionx": 300}
    particles = at(read(plist(maxParticles=60_000, **keys)).effect, 1 / 60)
    red, _, blue, _ = particles.color.T
    assert (red.std(), blue.std()) == pytest.approx([0.4 / 3**0.5] * 2, rel=0.1)
    assert abs(np.corrcoef(red, blue)[0, 1]) < 0.15
    assert np.percentile(particles.position[:, 0], [0, 100]) == pytest.approx([-50, 50], abs=1)


def test_a_clamped_draw_keeps_its_average_and_says_so(read):
    imported = read(
        plist(maxParticles=60_000, startParticleSizeVariance=60, startColorVarianceRed=1)
    )
    assert at(imported.effect, 1 / 60).color[:, 0].mean() == pytest.approx(0.75, abs=0.02)
    # The draw runs from -40 to 80, and what is below 0 counts as 0.
    assert drawn(imported.effect, 1 / 60).size.mean() == pytest.approx(80**2 / 2 / 120, rel=0.05)
    assert {note.field for note in imported.notes} >= {"startColor", "startParticleSize"}


@pytest.mark.parametrize(("make", "counts"), [(plist, [0, 50]), (pex, [1, 50])])
def test_the_rate_is_the_pool_over_the_lifespan_and_starling_starts_at_once(read, make, counts):
    effect = read(make(maxParticles=100.9, particleLifespan=2)).effect
    assert effect.loop
    assert [len(at(effect, time)) for time in (0, 1)] == counts


def test_a_duration_ends_the_emission(read):
    effect = read(plist(maxParticles=600, duration=0.1)).effect
    assert not effect.loop
    assert len(at(effect, 0.9)) == 70  # seven frames: the last is the one that passes 0.1 s


@pytest.mark.parametrize(("duration", "count"), [(0.01, 200), (0.04, 350), (-1, 400)])
def test_no_lifespan_refills_the_pool_each_frame_and_half_die(read, duration, count):
    keys = {"particleLifespan": 0, "particleLifespanVariance": 50, "duration": duration}
    assert len(at(read(plist(maxParticles=400, **keys)).effect, 0.05)) == pytest.approx(
        count, abs=2
    )


@pytest.mark.parametrize(
    ("source", "destination", "blend", "alpha"),
    [
        (770, 771, "normal", 0.5),
        (1, 771, "normal", 0.5),
        (770, 772, "add", 0.5),
        (1, 1, "add", 1),
        (772, 771, "normal", 1),
        (774, 771, "multiply", 0.5),
        (775, 1, "screen", 1),
        ("SOURCE_ALPHA", "ONE", "add", 0.5),
        ("GL_ONE", "one_minus_source_color", "screen", 1),
    ],
)
def test_blend_factors(read, source, destination, blend, alpha):
    keys = {"blendFuncSource": source, "blendFuncDestination": destination}
    imported = read(pex(startColorAlpha=0.5, finishColorAlpha=0.5, **keys))
    look = imported.effect.emitters[0].look
    assert (look.blend, look.alpha) == (blend, alpha)
    assert "blendFunc" not in said(imported.notes)


def test_a_blend_with_no_equivalent_is_named(read):
    assert "771/771" in said(read(plist(blendFuncSource=771)).notes)


@pytest.mark.parametrize(
    "data",
    [
        packed(image_bytes()),
        packed(image_bytes(kind="TIFF")).rstrip("="),
        "\n\t".join(base64.b64encode(image_bytes(kind="TIFF")).decode().partition("A")),
        base64.b64encode(zlib.compress(image_bytes())).decode(),
        image_bytes(),
    ],
    ids=["gzip png", "unpadded tiff", "wrapped tiff", "zlib", "data element"],
)
def test_embedded_images(read, data):
    imported = read(plist(textureFileName="absent.png", textureImageData=data))
    assert imported.notes == ()
    pixels = read_image(imported.effect.emitters[0].look.sprite.image).pixels
    assert (pixels.shape, pixels[0, 0].tolist()) == ((4, 8, 4), [255, 128, 0, 255])


def test_cocos_draws_a_square_and_starling_keeps_the_aspect(read, tmp_path):
    (tmp_path / "Dot.png").write_bytes(image_bytes())
    cocos = read(plist(textureFileName="C:\\art\\dot.PNG", textureImageData=packed(b"other")))
    assert drawn(cocos.effect, 0.5).size[0].tolist() == [20, 20]
    assert cocos.effect.emitters[0].look.sprite.image == "Dot.png"
    assert drawn(read(pex('<texture name="dot.png"/>')).effect, 0.5).size[0].tolist() == [20, 10]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({}, "none is named"),
        ({"textureFileName": "gone.png", "textureImageData": ""}, "'gone.png' was not found"),
        ({"textureFileName": "broken.png"}, "'broken.png' cannot be used"),
        ({"textureImageData": packed(image_bytes()).replace("A", "", 1)}, "cannot be used"),
    ],
)
def test_no_image_gives_a_soft_circle_and_a_note(read, tmp_path, keys, reason):
    (tmp_path / "broken.png").write_bytes(image_bytes()[:20])
    imported = read(plist(**keys))
    assert imported.effect.emitters[0].look.sprite.shape == "soft_circle"
    assert reason in said(imported.notes)


def test_plist_quirks_change_nothing(read):
    clean = plist(**FLIGHT, maxRadius=7.5)
    quirky = clean.replace(b"7.5", b"__maxRadius__").replace(b"integer", b"string")
    assert read(b"\n" + quirky.replace(b"\n", b"\r\n")) == read(clean)


def test_pex_quirks_change_nothing(read):
    clean = pex('<gravity x="0.125" y="0"/>', speed=1.5)
    quirky = pex('<!-- a --><GRAVITY X=".125" y="-0.00"></GRAVITY>', speed="1,5")
    quirky = '\n<?xml version="1.0"?>\n' + quirky.replace("Lifespan", "LifeSpan")
    assert read(quirky) == read(clean)


def test_unknown_keys_are_named_with_the_nearest(read):
    notes = said(read(pex('<animation><frame x="1"/></animation>', speedVarience=3)).notes)
    assert "unknown key 'speedVarience'. Did you mean 'speedVariance'?" in notes
    assert "animation: dropped" in notes


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (plist(emitterType=2), "emitterType: '2'.*0 for gravity or 1 for radius"),
        (plist(speed=math.nan), "speed: 'nan' is not allowed"),
        (pex(angle="up"), "angle: 'up' is not allowed"),
        (pex("<a><b></a>"), r"invalid XML at line \d+, column 9: mismatched tag"),
        (plist(binary=True)[:-9], "damaged"),
        ("<plist><dict><key>frames</key><dict/></dict></plist>", "not a particle effect"),
    ],
    ids=range(6),
)
def test_refusals_name_the_cause(read, content, reason):
    with pytest.raises(EffectError, match=reason):
        read(content)


@pytest.mark.parametrize("duration", ["", '<duration value="0"/>'])
def test_a_pex_file_without_a_duration_is_endless(read, duration):
    effect = read(pex().replace('<duration value="-1"/>', duration)).effect
    assert effect.loop
    assert len(at(effect, 5.05)) == 9


def test_cocos_creator_gives_its_own_rate(read):
    imported = read(plist(emissionRate=200, maxParticles=50, particleLifespan=8))
    assert [len(at(imported.effect, time)) for time in (0.2, 1)] == [40, 50]
    assert "emissionRate" not in said(imported.notes)


@pytest.mark.parametrize(("kind", "space"), [(0, "world"), (1, "world"), (2, "local")])
def test_grouped_particles_follow_their_emitter(read, kind, space):
    assert read(plist(emissionRate=9, positionType=kind)).effect.emitters[0].space == space


@pytest.mark.parametrize(("image", "size"), [((8, 4), [20, 10]), ((4, 8), [10, 20])])
@pytest.mark.parametrize("mark", ["emissionRate", ".meta"])
def test_cocos_creator_keeps_the_aspect_and_never_flips(read, tmp_path, image, size, mark):
    keys = {"textureImageData": packed(image_bytes(image)), "yCoordFlipped": -1}
    if mark == ".meta":
        (tmp_path / "effect.meta").write_text("{}")
    else:
        keys[mark] = 10
    imported = read(plist(**FLIGHT | keys))
    position, age = oldest(imported)
    assert position == pytest.approx(gravity_mode(age) * [1, -1], abs=0.5)
    assert drawn(imported.effect, 0.5).size[0].tolist() == size


def test_multiply_reads_colors_as_premultiplied_and_notes_those_that_brighten(read):
    keys = {"blendFuncSource": 774, "startColorRed": 0.25, "startColorAlpha": 0.5}
    imported = read(plist(**keys))
    assert at(imported.effect, 0.1).color[-1] == pytest.approx([0.5, 1, 1, 0.5], abs=0.01)
    assert "brightens" in said(imported.notes)
