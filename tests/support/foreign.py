"""Small files in other tools' formats, the optional corpus of real ones, and crowds to measure."""

import base64
import gzip
import io
import json
import os
import plistlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from motefx.editor.formats import open_any
from motefx.engine import World

CORPUS = Path(os.environ.get("MOTEFX_CORPUS") or "no corpus")
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="MOTEFX_CORPUS names no folder")


def image_bytes(size=(8, 4), color=(255, 128, 0, 255), kind="PNG"):
    file = io.BytesIO()
    Image.new("RGBA", size, color).save(file, kind)
    return file.getvalue()


def packed(content):
    return base64.b64encode(gzip.compress(content)).decode()


def opened(path, content, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    text = json.dumps(content) if isinstance(content, dict) else content
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return open_any(path, **options)


def said(notes):
    return "\n".join(map(str, notes))


def at(effect, seconds, layer=0):
    """One layer's particles, oldest first."""
    world = World()
    copy = world.play(effect)
    world.skip(seconds)
    return copy.particles(effect.emitters[layer].name)


def drawn(effect, seconds):
    world = World()
    world.play(effect)
    world.skip(seconds)
    return world.batches(exact=True)[0]


def crowd(effect, steps, runs):
    """At each step, rows of x, y, scale and alpha for the particles of all runs together."""
    world, moments, done = World(), [], 0
    copies = [world.play(effect, seed=seed) for seed in range(runs)]
    for step in steps:
        world.skip((step - done) / 60)
        done = step
        views = [copy.particles(layer.name) for copy in copies for layer in effect.emitters]
        rows = [np.column_stack([p.position, p.scale[:, 0], p.color[:, 3]]) for p in views]
        moments.append(np.concatenate(rows).astype(float))
    return moments


def disagreements(ours, theirs, count_is_random=True):
    """Where two crowds differ by more than 10% and by more than four standard errors."""
    counts = len(ours), len(theirs)
    found = []
    if abs(counts[0] - counts[1]) > 0.1 * counts[1]:
        # Counts that are left to chance vary as Poisson's do, at most.
        chance = 3 * sum(counts) ** 0.5 * count_is_random
        found += [f"count {counts}"] * (abs(counts[0] - counts[1]) > chance)
    if min(counts) == 0:
        return found
    for name, a, b in zip(("x", "y", "scale", "alpha"), ours.T, theirs.T, strict=True):
        error = np.sqrt(a.var() / len(a) + b.var() / len(b))
        rounding = 0.05 if name in "xy" else 0.004
        for measure in (np.mean, np.std):
            if abs(measure(a) - measure(b)) > max(0.1 * abs(measure(b)), 4 * error, rounding):
                found.append(f"{measure.__name__} {name}: {measure(a):.3f}, {measure(b):.3f}")
    return found


DESIGNER = {
    "maxParticles": 10,
    "duration": -1,
    "particleLifespan": 1,
    "startParticleSize": 20,
    "finishParticleSize": 20,
    **{
        f"{end}Color{c}": 1
        for end in ("start", "finish")
        for c in ("Red", "Green", "Blue", "Alpha")
    },
    "blendFuncSource": 770,
    "blendFuncDestination": 771,
}


def plist(binary=False, **keys):
    return plistlib.dumps(DESIGNER | keys, fmt=plistlib.FMT_BINARY if binary else plistlib.FMT_XML)


def pex(elements="", **keys):
    listed = "".join(f'<{key} value="{value}"/>\n' for key, value in (DESIGNER | keys).items())
    return f"<particleEmitterConfig>\n{listed}{elements}</particleEmitterConfig>"


def scaled(high=0, low=0, curve=((0, 1),), relative=False, **more):
    """The lines of a libGDX scaled value. Each end is a number or a pair."""
    (low_min, low_max), (high_min, high_max) = np.broadcast_to(low, 2), np.broadcast_to(high, 2)
    lines = {"lowMin": low_min, "lowMax": low_max, "highMin": high_min, "highMax": high_max}
    lines["relative"] = relative
    for name, column in (("scaling", 1), ("timeline", 0)):
        lines[f"{name}Count"] = len(curve)
        lines |= {f"{name}{index}": point[column] for index, point in enumerate(curve)}
    return lines | more


def active(*arguments, **options):
    return {"active": True} | scaled(*arguments, **options)


def libgdx(name="spark", generation=4, images=("dot.png",), options=None, **sections):
    """One emitter, which makes one particle unless told otherwise. Life_Offset is Life Offset."""
    off = {"active": False}
    later = {"independent": False} if generation == 4 else {}
    size = {"X Scale": scaled(16), "Y Scale": off} if generation >= 3 else {"Scale": scaled(16)}
    switches = dict.fromkeys(("attached", "continuous", "aligned", "additive", "behind"), False)
    switches |= {"premultipliedAlpha": False} if generation >= 2 else {}
    switches |= {"spriteMode": "single"} if generation >= 3 else {}
    whole = {
        "Delay": off,
        "Duration": {"lowMin": 1000.0, "lowMax": 1000.0},
        "Count": {"min": 0, "max": 1000},
        "Emission": scaled(),
        "Life": scaled(1000) | later,
        "Life Offset": off | later,
        **dict.fromkeys(("X Offset", "Y Offset"), off),
        "Spawn Shape": {"shape": "point"},
        **dict.fromkeys(("Spawn Width", "Spawn Height"), scaled()),
        **size,
        **dict.fromkeys(("Velocity", "Angle", "Rotation", "Wind", "Gravity"), off),
        "Tint": {"colorsCount": 3, "colors0": 1, "colors1": 1, "colors2": 1}
        | {"timelineCount": 1, "timeline0": 0},
        "Transparency": scaled(1),
        "Options": switches | (options or {}),
    } | {heading.replace("_", " "): lines for heading, lines in sections.items()}
    text = [name]
    for heading, lines in whole.items():
        text.append(f"- {heading} -" + " " * (heading != "Delay"))
        text += [f"{key}: {str(value).lower()}" for key, value in lines.items()]
    return "\n".join(
        [*text, "- Image Paths -" if generation >= 3 else "- Image Path -", *images, ""]
    )


def pixi(behaviors=None, **keys):
    """A v5 config, which makes one particle unless told otherwise."""
    listed = [{"type": kind, "config": config} for kind, config in (behaviors or {}).items()]
    once = {"lifetime": {"min": 1, "max": 1}, "frequency": 1, "emitterLifetime": 1.5}
    return once | {"behaviors": listed} | keys


def points(*pairs, **more):
    return {"list": [{"time": time, "value": value} for time, value in pairs]} | more
