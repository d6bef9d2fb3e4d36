"""Parts written outside the engine: by import, by entry point and from a file."""

import math
import sys
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import pytest
from effects import burst, effect_of, played, run
from jsonschema import Draft202012Validator
from plugins import only_built_in_parts
from pydantic import Field

from motefx.editor.properties.starters import starting_data
from motefx.engine import (
    Behavior,
    Counter,
    Effect,
    EffectError,
    Slider,
    World,
    Zone,
    load,
    load_plugins,
)
from motefx.engine.effects.schema import json_schema
from motefx.engine.model.describe import describe, field_help

EXAMPLE = Path(__file__).parents[2] / "examples" / "plugin"


@pytest.fixture(autouse=True)
def _forget_declared_parts():
    with only_built_in_parts():
        yield


def test_a_file_needs_its_plug_in_and_says_so():
    with pytest.raises(EffectError, match=r"counters\[0\].type: unknown counter type 'pulse'"):
        load(EXAMPLE / "heartbeat.json")


def test_the_example_plays_saves_and_is_described():
    load_plugins(EXAMPLE / "hearts.py")
    effect = load(EXAMPLE / "heartbeat.json")
    state = played(effect, 0.25).particles()
    assert len(state) == math.floor(700 * (0.25 - 1 / math.tau))
    assert np.ptp(state.color[:, 3]) > 0.5
    assert Effect.from_dict(effect.to_dict()) == effect
    Draft202012Validator(json_schema()).validate(effect.to_dict())
    assert field_help(Behavior.types["twinkle"], "rate") == "Flickers a second."


def test_the_examples_zone_agrees_with_itself_and_holds_particles():
    load_plugins(EXAMPLE / "hearts.py")
    heart = Zone.types["heart"](x=5)
    assert heart.contains(np.mgrid[-150:150, -150:150].reshape(2, -1)).sum() == pytest.approx(
        heart.area, rel=0.01
    )
    assert heart.contains(heart.sample(2000)).all()
    layer = {"counters": burst(100), "speed": 400, "angle": [0, 360], "lifetime": 2}
    copy = played(effect_of(layer | {"behaviors": [{"type": "confine", "zone": heart}]}), 0.8)
    assert heart.contains(copy.particles().position.T).all()


def test_an_installed_package_arrives_by_its_entry_point(tmp_path, monkeypatch):
    info = tmp_path / "hearts-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: hearts\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[motefx.plugins]\nhearts = installed_hearts\n")
    (tmp_path / "installed_hearts.py").write_bytes((EXAMPLE / "hearts.py").read_bytes())
    monkeypatch.syspath_prepend(tmp_path)
    load_plugins()
    assert Counter.types["pulse"] is sys.modules.pop("installed_hearts").Pulse


@pytest.mark.parametrize(
    ("source", "message"),
    [("x = 1\n1 / 0\n", "at line 2: ZeroDivisionError"), ("def\n", r"SyntaxError.*line 1")],
)
def test_a_broken_file_is_named_with_its_line(tmp_path, source, message):
    (tmp_path / "broken.py").write_text(source)
    with pytest.raises(EffectError, match=f"broken.py: .*{message}"):
        load_plugins(tmp_path / "broken.py")


def test_plain_field_bounds_validate_and_reach_the_inspector():
    class Brake(Behavior):
        type: Literal["brake"] = "brake"
        strength: Annotated[float, Field(ge=0, le=100), Slider(0, 10, unit="1/s")] = 1.0
        pads: int = Field(2, gt=0, le=4)

        def update(self, particles, dt):
            particles.velocity *= np.exp(-self.strength * dt)

    assert describe(Brake)["strength"].slider == Slider(0, 10, "1/s", (0, 100))
    assert describe(Brake)["pads"].slider == Slider(1, 4, "", (1, 4))
    assert json_schema()["$defs"]["Brake"]["properties"]["strength"]["maximum"] == 100
    with pytest.raises(EffectError, match=r"strength: 101 is not allowed: .* or equal to 100"):
        Brake(strength=101)
    world, layer = World(), {"counters": burst(1), "speed": 100, "lifetime": 5}
    copy = world.play(effect_of(layer, loop=False))
    copy.replace(effect_of(layer | {"behaviors": [{"type": "brake"}]}, loop=False))
    run(world, 1)
    assert copy.particles().velocity[0, 0] == pytest.approx(100 / math.e, rel=1e-4)


def test_required_fields_are_asked_for_in_a_file_and_filled_in_for_the_editor():
    class Needy(Behavior):
        type: Literal["needy"] = "needy"
        amount: Annotated[float, Field(ge=5)]
        mood: Literal["calm", "wild"]
        notes: list[float]
        where: Zone

    with pytest.raises(EffectError, match=r"behaviors\[0\].amount: this key is required"):
        effect_of({"behaviors": [{"type": "needy"}]})
    part = Needy(**starting_data(Needy))
    assert (part.amount, part.mood, part.notes, part.where.type) == (20, "calm", [20], "disc")
    assert played(effect_of({"counters": burst(1), "behaviors": [part]}), 0.1).count == 1


def test_slips_in_a_declaration_are_explained():
    with pytest.raises(TypeError, match="built-in type name 'drag'"):

        class Mine(Behavior):
            type: Literal["drag"] = "drag"

    with pytest.raises(TypeError, match="needs its name as a default"):

        class Nameless(Behavior):
            type: Literal["nameless"]

    class Sideways(Zone):
        type: Literal["sideways"] = "sideways"

        def sample(self, chance):
            return np.zeros((len(chance), 2))

    with pytest.raises(EffectError, match=r"Sideways.sample should be two rows"):
        played(effect_of({"counters": burst(5), "zone": Sideways()}), 0.1)
