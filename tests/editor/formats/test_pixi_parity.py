"""motefx against the real @pixi/particle-emitter, both ways, in one Node process for each test."""

import io
import json
import math
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from effects import burst, effect_of, rate
from foreign import CORPUS, crowd, disagreements, needs_corpus, opened, pixi, points
from PIL import Image

from motefx import presets
from motefx.editor.formats import export, open_any
from motefx.engine import load
from motefx.engine.drawing.textures import sprite_texture
from motefx.engine.model.values import ends

PEERS = Path(__file__).parents[2] / "peers"
pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and (PEERS / "node_modules").is_dir()),
    reason="needs node, and `npm install` in tests/peers",
)
# Primes, so that no birth or death falls exactly on one, where rounding would decide the count.
STEPS = (2, 5, 7, 11, 13, 17, 23, 29, 37, 43, 53, 67, 83, 101, 127)


def job(config, late=0.0):
    """Four moments while there are particles, and enough runs to pool some hundreds of them."""
    life = max(config["lifetime"].values())
    interval, size = config["frequency"], config.get("particlesPerWave", 1)
    emission = config.get("emitterLifetime", 0)
    emitting = emission - 1.5 * interval if emission > 0 else life
    wanted = np.linspace(late, max(emitting, 0) + life, 6)[1:5] * 60
    steps = sorted({min(STEPS, key=lambda step: abs(step - time)) for time in wanted})
    alive = size * config.get("spawnChance", 1) * (max(min(emitting, life), 0) / interval + 1)
    return {"config": config, "steps": steps, "runs": min(math.ceil(400 / alive), 100)}


def in_pixi(jobs):
    command = ["node", str(PEERS / "pixi_particles.js")]
    done = subprocess.run(command, input=json.dumps(jobs), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def compare(cases):
    """Each case is a name, an effect, a job, and our scale over Pixi's for sprites of one size."""
    faults = []
    for (name, effect, asked, ratio), result in zip(
        cases, in_pixi([c[2] for c in cases]), strict=True
    ):
        assert "error" not in result, (name, result)
        assert any(result["moments"]), f"{name} showed nothing to compare"
        lifetimes, chance = asked["config"]["lifetime"], asked["config"].get("spawnChance", 1)
        is_random = lifetimes["min"] != lifetimes["max"] or chance < 1
        ours = crowd(effect, asked["steps"], asked["runs"])
        for step, mine, theirs in zip(asked["steps"], ours, result["moments"], strict=True):
            theirs = np.reshape(theirs, (-1, 4)) * [1, 1, ratio, 1]
            theirs[:, 3] = theirs[:, 3].clip(0, 1)
            found = disagreements(mine, theirs, is_random)
            faults += [f"{name}, step {step}: {fault}" for fault in found]
    return faults


@needs_corpus
def test_every_real_pixi_file_plays_as_it_does_in_pixi():
    paths = [path for path in sorted(CORPUS.glob("pixi/**/*.json")) if path.parent.name != "images"]
    assert len(paths) >= 29
    cases = [(p.name, open_any(p).effect, job(json.loads(p.read_bytes())), 1) for p in paths]
    assert compare(cases) == []


STREAM = {"frequency": 0.004, "emitterLifetime": -1, "lifetime": {"min": 0.6, "max": 1}}
FAN = {"rotationStatic": {"min": -100, "max": -40}}
FLIES = {"moveSpeedStatic": {"min": 100, "max": 200}}
EASE = [{"s": 0, "cp": 0.6, "e": 0.7}, {"s": 0.7, "cp": 0.8, "e": 1}]
WAVES = {"frequency": 0.31, "emitterLifetime": 1, "particlesPerWave": 6}
LEGACY = STREAM | {"startRotation": {"min": 20, "max": 50}, "pos": {"x": 5, "y": -9}}
RULES = {
    "eases": pixi(
        {"alpha": {"alpha": points((0, 1), (0.3, 0.2), (1, 0.6), ease=EASE)}}
        | {"scale": {"scale": points((0, 0), (1, 3)), "minMult": 1.5}},
        ease=EASE,
        **STREAM,
    ),
    "steps": pixi({"scale": {"scale": points((0, 1), (0.5, 3), isStepped=True)}}, **STREAM),
    "speed from nothing": pixi({"moveSpeed": {"speed": points((0, 0), (1, 300))}}, **STREAM),
    "standstill": pixi(
        {"moveSpeed": {"speed": points((0, 400), (0.3, 0), (0.5, 0), (1, 400))}}, **STREAM
    ),
    "speed limit": pixi(
        FAN
        | {
            "moveAcceleration": {"minStart": 50, "maxStart": 90, "accel": {"x": 300, "y": 900}}
            | {"maxSpeed": 150}
        },
        **STREAM,
    ),
    "any path": pixi(
        FAN
        | {
            "movePath": {
                "path": "pow(x/20,2)+abs(cos(x/30))*25",
                "speed": points((0, 200), (1, 90)),
            }
        },
        **STREAM,
    ),
    "fan": pixi(FLIES | {"spawnBurst": {"start": 30, "spacing": -20, "distance": 80}}, **WAVES),
    "wrapping fan": pixi(
        FLIES | FAN | {"spawnBurst": {"start": 10, "spacing": 100, "distance": 40}}, **WAVES
    ),
    "ring burst": pixi(
        FLIES | FAN | {"spawnBurst": {"start": 0, "spacing": 0, "distance": 90}}, **STREAM
    ),
    "wide torus": pixi(
        {"spawnShape": {"type": "torus", "data": {"x": 30, "radius": 90}}}, **STREAM
    ),
    "still ring": pixi({"spawnBurst": {"start": 0, "spacing": 60, "distance": 50}}, **WAVES),
    "full pool": pixi(FLIES, maxParticles=70, **STREAM),
    "legacy lists": LEGACY
    | {"speed": points((0, 300), (0.4, 50), (1, 120)), "minimumSpeedMultiplier": 0.3}
    | {"scale": points((0, 1), (0.5, 2), (1, 0.1)), "minimumScaleMultiplier": 0.5},
    "legacy ring": LEGACY
    | {"speed": {"start": 100, "end": 0, "minimumSpeedMultiplier": 0.5}, "spawnType": "ring"}
    | {"spawnCircle": {"x": 9, "y": 0, "r": 50, "minR": 20}, "acceleration": {"x": 0, "y": 99}},
}


def test_each_rule_plays_as_it_does_in_pixi(tmp_path):
    cases = [(n, opened(tmp_path / "a.json", c).effect, job(c), 1) for n, c in RULES.items()]
    assert compare(cases) == []


def test_the_comparison_notices_a_difference(tmp_path):
    config = pixi(FAN | FLIES, **STREAM)
    effect = opened(tmp_path / "a.json", config).effect
    faster = effect.changed(emitters=[effect.emitters[0].changed(speed=[130, 260])])
    assert any("mean y" in fault for fault in compare([("faster", faster, job(config), 1)]))


def exported_case(name, effect, exported, layer):
    config = json.loads(exported.files[exported.emitters[layer.name]])
    text = json.dumps(config)
    image = next(data for path, data in exported.files.items() if f'"{path.name}"' in text)
    _, (width, _) = sprite_texture(
        effect.with_images(effect.locate).emitter(layer.name).look.sprite
    )
    # Pixi's stream starts with one particle more, which counts until it dies or is outnumbered.
    is_stream = any(counter.type == "rate" for counter in layer.counters)
    late = min(ends(layer.lifetime)[1], 20 * config["frequency"]) * is_stream
    alone = effect.changed(emitters=[layer], prewarm=0)
    return name, alone, job(config, late), Image.open(io.BytesIO(image)).width / width


UNMEASURED = {"look.color", "look.glow", "look.snap", "look.sprite.smooth", "rotation", "space"}
"""Losses here move no particle, so those layers are compared as well."""


@pytest.mark.slow
def test_every_preset_loads_in_pixi_and_lossless_layers_play_the_same():
    cases, others = [], []
    for name in presets.names():
        effect = load(presets.path(name))
        exported = export(effect, "pixi", "out.json")
        lossy = {note.layer for note in exported.notes if note.field not in UNMEASURED}
        for layer, path in exported.emitters.items():
            if layer in lossy:
                config = json.loads(exported.files[path])
                others.append(job(config) | {"runs": 1})
            else:
                cases.append(
                    exported_case(f"{name}/{layer}", effect, exported, effect.emitter(layer))
                )
    assert len(cases) >= 10
    assert [result["error"] for result in in_pixi(others) if "error" in result] == []
    assert compare(cases) == []


SPRAY = {"counters": rate(300), "speed": [80, 160], "angle": [-120, -70], "lifetime": 0.9}
CURVE = {"keys": [{"t": 0, "value": 0, "easing": "sine_out"}, {"t": 0.3, "value": [1, 2]}]}
LOSSLESS = {
    "gravity": SPRAY | {"behaviors": [{"type": "gravity", "x": 40, "y": 300}], "x": 20, "y": -30},
    "drag": SPRAY | {"behaviors": [{"type": "drag", "strength": 2}]},
    "stop and go": SPRAY
    | {"behaviors": [{"type": "speed_over_life", "multiplier": {"start": 0, "end": 2}}]},
    "wave": SPRAY | {"behaviors": [{"type": "wave", "amplitude": 30, "wavelength": 300}]},
    "looks": SPRAY | {"look": {"scale": CURVE, "fade_in": 0.2, "fade_out": 0.5, "alpha": 0.8}},
    "ring": SPRAY | {"zone": {"type": "disc", "radius": 50, "inner_radius": 45}, "aim": "outward"},
    "outline": SPRAY | {"zone": {"type": "polygon", "style": "outline", "x": 30}},
    "box": SPRAY | {"zone": {"type": "rect", "x": 40, "width": 300, "height": 20}},
    "even bursts": SPRAY | {"counters": burst(7, repeat=4, interval=0.25, even=True)},
    "sputter": SPRAY | {"behaviors": [{"type": "at_birth", "chance": 0.3}]},
}


def test_what_exports_without_loss_plays_the_same_in_pixi():
    cases = []
    for name, layer in LOSSLESS.items():
        effect = effect_of(layer)
        exported = export(effect, "pixi", "out.json")
        assert exported.notes == (), name
        cases.append(exported_case(name, effect, exported, effect.emitters[0]))
    assert compare(cases) == []
