"""@yagejs/particles configs, against the runtime's own formulas."""

import math

import numpy as np
import pytest
from foreign import at, drawn, image_bytes, opened, said

from motefx.engine import EffectError


@pytest.fixture
def read(tmp_path):
    return lambda **keys: opened(tmp_path / "effect.json", {"lifetime": 1} | keys)


def test_defaults(read):
    imported = read()
    layer = imported.effect.emitters[0]
    assert (imported.format_name, imported.notes) == ("yage", ())
    assert (layer.max_particles, layer.look.sprite.shape) == (100, "pixel")
    assert len(at(imported.effect, 0.55)) == 5


def test_motion_is_in_radians_and_damping_is_a_share_per_second(read):
    keys = {"speed": 200, "angle": -1, "gravity": {"x": 10, "y": 300}, "damping": 0.6}
    particles = at(read(rotation=1, rotationSpeed=2, **keys).effect, 0.9)
    age = float(particles.age[0])
    p, v, dt = np.zeros(2), 200 * np.array([math.cos(-1), math.sin(-1)]), age / 2000
    for _ in range(2000):
        v = (v + np.array([10, 300]) * dt) * 0.4**dt
        p += v * dt
    assert particles.position[0] == pytest.approx(p, abs=1)
    assert particles.rotation[0] == pytest.approx(math.degrees(1 + 2 * age), abs=0.01)


def test_looks(read):
    keys = {"scale": {"start": 2, "end": [4, 4]}, "alpha": 0.5, "tint": 0xFF0033}
    particles = at(read(alphaFadeIn=0.5, alphaFadeOut=0.25, **keys).effect, 0.95)
    t = particles.age
    assert particles.scale[:, 0] == pytest.approx(2 + 2 * t, abs=0.005)
    fade = np.minimum(t / 0.5, 1) * np.minimum((1 - t) / 0.25, 1)
    assert particles.color[:, 3] == pytest.approx(0.5 * fade, abs=0.005)
    assert particles.color[0, :3] == pytest.approx([1, 0, 0.2])


def test_spawn_offsets(read):
    many = {"rate": 2000, "maxParticles": 2000}
    box = at(read(spawnOffset={"x": [40, -10], "y": 7}, **many).effect, 0.5).position
    assert [*box.min(0), *box.max(0)] == pytest.approx([-10, 7, 40, 7], abs=0.5)
    offset = {"radius": [0, 60], "angle": [0, math.pi / 2]}
    arc = at(read(spawnOffset=offset, **many).effect, 0.5).position
    assert (arc.min(), np.hypot(*arc.T).mean()) == pytest.approx((0, 30), abs=2)
    inward = at(read(spawnOffset={"radius": 50}, radialSpeed=-20).effect, 0.9)
    assert np.hypot(*inward.position.T) == pytest.approx(50 - 20 * inward.age, abs=0.01)


@pytest.mark.parametrize(
    ("keys", "size"),
    [
        ({"shape": "softDiamond"}, [64, 64]),
        ({"shape": "line"}, [64, 8]),
        ({"shape": {"type": "circle", "size": [10, 20]}}, [10, 20]),
        ({"shape": {"type": "circle", "size": "9"}}, [9, 9]),
        ({"texture": "assets/dot.png"}, [8, 4]),
        ({"textureKey": "dot"}, [8, 4]),
    ],
)
def test_shapes_and_textures(read, tmp_path, keys, size):
    (tmp_path / "dot.png").write_bytes(image_bytes())
    assert drawn(read(**keys).effect, 0.5).size[0].tolist() == size


def test_blend_space_and_layer(read):
    imported = read(blendMode="add", simulationSpace="local", layer="sky", sped=3)
    layer = imported.effect.emitters[0]
    assert (layer.look.blend, layer.space) == ("add", "local")
    assert "layer: dropped" in said(imported.notes)
    assert "Did you mean 'speed'?" in said(imported.notes)


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"damping": 2}, "damping: 2 is not allowed: it should be from 0 to 1"),
        ({"radialSpeed": 5}, "with a spawnOffset"),
        ({"shape": "softcircle"}, "Did you mean 'softCircle'"),
        ({"speed": [1, 2, 3]}, r"a number or \[min, max\]"),
        ({"scale": {"start": 1}}, "scale.end: it is missing"),
    ],
)
def test_refusals_name_the_cause(read, keys, reason):
    with pytest.raises(EffectError, match=reason):
        read(**keys)


def test_a_tint_may_be_written_with_a_point(read):
    assert read(tint=float(0xFF0033)).effect.emitters[0].look.color == "#ff0033"
