from typing import Annotated, Literal

import numpy as np
import pytest
from effects import burst, effect_of, played, rate
from pictures import picture, showing

from motefx import presets
from motefx.editor.variations.transforms import resize, retime, shift_hue
from motefx.engine import Behavior, Slider, World, load

DISC = {"type": "disc", "radius": 30, "x": 5}
BY_SPEED = {"start": 0, "end": 1, "by": "speed", "full_speed": 300}
LAYER = {
    "counters": burst(20, time=0.1),
    "zone": DISC,
    "lifetime": [2, 3],
    "speed": [50, 120],
    "angle": [0, 360],
    "spin": 90,
    "look": {"alpha": BY_SPEED},
}
BEHAVIORS = [
    {"type": "gravity", "y": 200},
    {"type": "drag", "strength": 1, "damping": 0.5},
    {"type": "wind", "x": 80},
    {"type": "attractor", "x": 200, "strength": {"start": 50, "end": [100, 200]}},
    {"type": "orbit", "speed": 60},
    {"type": "collide", "zone": {"type": "polygon", "points": [[-500, 50], [500, 50], [0, 400]]}},
]


@pytest.mark.parametrize("behavior", BEHAVIORS, ids=lambda behavior: behavior["type"])
def test_a_resized_effect_is_the_same_but_larger(behavior):
    effect = effect_of(LAYER | {"behaviors": [behavior]})
    small, large = (played(each, 0.8).particles() for each in (effect, resize(effect, 2)))
    assert len(small.age) == 20
    np.testing.assert_allclose(large.position, small.position * 2, atol=0.1)
    np.testing.assert_allclose(large.color, small.color, atol=0.01)


@pytest.mark.parametrize("behavior", BEHAVIORS[:5], ids=lambda behavior: behavior["type"])
def test_a_retimed_effect_reaches_the_same_places_later(behavior):
    effect = effect_of(LAYER | {"behaviors": [behavior]})
    fast, slow = played(effect, 0.8).particles(), played(retime(effect, 2), 1.6).particles()
    np.testing.assert_allclose(slow.position, fast.position, atol=1.5)
    np.testing.assert_allclose(slow.rotation, fast.rotation, atol=0.1)
    np.testing.assert_allclose(slow.color, fast.color, atol=0.02)


def test_retiming_keeps_the_number_of_particles():
    effect = effect_of({"counters": rate(40), "lifetime": 5}, loop=False)
    assert played(retime(effect, 0.5), 1).count == played(effect, 2).count == 40


def test_sprites_of_their_own_size_are_resized_too(tmp_path):
    picture(tmp_path / "a.png")
    world = World()
    world.play(resize(showing(tmp_path, "a.png"), 3))
    world.update(0.2)
    assert world.batches()[0].size[0].tolist() == [24, 24]


def test_a_plug_in_follows_by_its_units(monkeypatch):
    monkeypatch.setattr(Behavior, "types", dict(Behavior.types))

    class Kick(Behavior):
        type: Literal["kick"] = "kick"
        push: Annotated[float, Slider(0, 9, "px/s²")] = 8.0
        share: Annotated[float, Slider(0, 1)] = 0.5

    changed = retime(resize(effect_of({"behaviors": [Kick()]}), 3), 2)
    assert changed.emitters[0].behaviors[0] == Kick(push=6)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("#ff000080", "#00ff0080"),
        ("#808080", "#808080"),
        ({"palette": ["#ff0000", "#00ff00"]}, {"palette": ["#00ff00", "#0000ff"]}),
        (
            {"between": ["#ff0000", {"stops": [{"t": 0, "color": "#ffff00"}]}]},
            {"between": ["#00ff00", {"stops": [{"t": 0, "color": "#00ffff"}]}]},
        ),
        ({"red": [0.5, 1], "green": 0.2, "blue": 0}, {"red": 0, "green": [0.5, 1], "blue": 0.2}),
    ],
)
def test_every_form_of_color_turns(before, after):
    turned = shift_hue(effect_of({"look": {"color": before}}), 120)
    assert turned == effect_of({"look": {"color": after}})


def test_bake_settings_stay():
    effect = effect_of(LAYER, bake={"size": 64, "fps": 20})
    assert retime(resize(effect, 2), 2).bake == effect.bake


def test_every_preset_stays_valid_at_the_extremes():
    for name in presets.names():
        effect = load(presets.path(name))
        for factor in (0.01, 100):
            changed = retime(resize(effect, factor), factor)
            assert changed.duration == pytest.approx(effect.duration * factor, abs=0.001)
