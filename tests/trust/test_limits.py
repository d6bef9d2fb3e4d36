"""Refusals come early, and cost follows size. Work is counted here, since time would be noise."""

import random
import re
import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from effects import burst, effect_of, rate
from foreign import image_bytes

from motefx.editor import baking, edits
from motefx.editor.advice.lint import lint
from motefx.engine import Batch, Behavior, EffectError, World, limits, load
from motefx.engine.model.bake import Bake
from motefx.engine.model.traversal import walk

STREAM = {"counters": rate(20), "speed": 300, "angle": [0, 360]}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"frames": 1000, "zoom": 4}, "1000 frames of at least"),
        ({"frames": 1000, "pixel_art": True, "format": "gif"}, "1000 frames of at least"),
        ({"size": 2048}, "32 or more frames of 2048x2048"),
    ],
)
def test_an_oversize_bake_is_refused_before_it_is_all_measured(settings, message):
    effect, frames = effect_of(STREAM, loop=False, duration=30), []
    with pytest.raises(EffectError, match=message):
        baking.bake(effect, Bake(**settings), progress=lambda *told: frames.append(told))
    assert len(frames) < 50


def test_a_huge_image_gets_one_plain_warning(tmp_path):
    small = image_bytes()
    header = b"IHDR" + struct.pack(">II", 12_000, 12_000) + small[24:29]
    huge = small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]
    (tmp_path / "a.png").write_bytes(huge)
    effect_of(STREAM | {"look": {"sprite": {"image": "a.png"}}}).save(tmp_path / "a.json")
    command = [sys.executable, "-m", "motefx.ui.cli", "check", tmp_path / "a.json"]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert f"larger than {limits.IMAGE_PIXELS} pixels" in ran.stdout and not ran.stderr


def sized(layers, keys):
    """Every second layer spawns into the next."""
    curve = {"keys": [{"t": n / keys, "value": 1 + n % 3} for n in range(keys)]}
    child = STREAM | {"look": {"scale": curve}}
    spawning = [
        [{"type": "sub_emitter", "emitter": str(n + 1)}] * (1 - n % 2) for n in range(layers)
    ]
    return effect_of(*(child | {"name": str(n), "behaviors": spawning[n]} for n in range(layers)))


def calls(action):
    count = 0

    def note(frame, event, argument):
        nonlocal count
        count += 1

    before = sys.getprofile()
    sys.setprofile(note)
    try:
        action()
    finally:
        sys.setprofile(before)
    return count


def costs(effect, path):
    world = World()
    steps = {
        "save": lambda: effect.save(path),
        "load": lambda: load(path),
        "lint": lambda: lint(effect),
        "play": lambda: (world.play(effect), world.skip(0.1), world.batches()),
        "edit": lambda: world.replace(effect, edits.set_at(effect, ("emitters", 0, "speed"), 1)),
        "rename": lambda: edits.rename_layer(effect, 1, "new"),
    }
    return {name: calls(step) for name, step in steps.items()}


@pytest.mark.parametrize(("usual", "large"), [((12, 3), (120, 3)), ((2, 25), (2, 250))])
def test_ten_times_the_layers_or_keys_cost_about_ten_times_as_much(tmp_path, usual, large):
    costs(sized(2, 2), tmp_path / "a.json")  # which builds what is built only once
    little, much = (costs(sized(*size), tmp_path / "a.json") for size in (usual, large))
    ratios = {name: much[name] / little[name] for name in much}
    assert max(ratios.values()) < 13, ratios


def test_an_edit_does_not_pay_for_the_keys_that_it_leaves_alone(tmp_path):
    few, many = (costs(sized(10, keys), tmp_path / "a.json")["edit"] for keys in (2, 200))
    assert many < 1.5 * few


def test_the_manual_gives_each_limit():
    manual = (Path(__file__).parents[2] / "docs" / "effect-files.md").read_text(encoding="utf-8")
    table = manual.partition("## Limits")[2].partition("\n## ")[0]
    stated = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", table)}
    assert {value for name, value in vars(limits).items() if name.isupper()} <= stated


def extremes(effect, dice):
    """Some of the effect's numbers, each at one end of what is allowed."""
    numbers = [(path, spec) for path, spec, _ in walk(effect) if spec.slider]
    for path, spec in dice.sample(numbers, 25):
        if path[-1] not in ("max_particles", "prewarm"):  # which only make the test slow
            with suppress(EffectError):
                effect = edits.set_at(effect, path, dice.choice(spec.slider.limits))
    return effect


def test_extreme_values_together_put_only_numbers_on_screen():
    dice, parts = random.Random(1), [kind() for kind in Behavior.types.values()]
    look = {"ribbon": {}, "heading_line": {}, "stretch": 0.1, "sprite": {"size": 4}}
    drawn = 0
    for _ in range(30):
        layer = {
            "counters": [*rate(60), *burst(3), {"type": "distance"}, {"type": "maintain"}],
            "max_particles": 20,
            "zone": {"type": dice.choice(["disc", "rect", "line"])},
            "look": look,
            "tweens": [{"x": 9, "rotation": 9, "scale": 2}],
            "behaviors": dice.sample(parts, 3),
        }
        world, effect = World(), extremes(effect_of(layer), dice)
        world.play(effect)
        for _ in range(3):
            world.update(0.045)
            for batch in world.batches():
                quads = batch if isinstance(batch, Batch) else batch.as_quads()
                values = quads.position, quads.size, quads.rotation
                assert all(np.isfinite(each).all() for each in values), effect.to_dict()
                drawn += len(quads)
    assert drawn > 1000
