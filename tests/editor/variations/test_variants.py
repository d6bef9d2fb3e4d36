from random import Random

import pytest
from effects import effect_of, rate

from motefx import presets
from motefx.editor.variations.variants import ASPECTS, mutated, reseeded
from motefx.engine import load

FLOOR = {"type": "collide", "zone": {"type": "rect", "y": 200}}
EFFECT = effect_of(
    {
        "counters": rate(50),
        "zone": {"type": "disc", "radius": 40, "inner_radius": 39},
        "speed": [100, 200],
        "angle": [-100, -80],
        "look": {"color": "#ff8000"},
        "behaviors": [{"type": "gravity", "y": 100}, FLOOR],
    }
)


def aspects_of(effect):
    layer = effect.emitters[0]
    return {
        "color": layer.look.color,
        "motion": (layer.speed, layer.angle, layer.behaviors),
        "size": (layer.zone, layer.look.sprite),
        "timing": (layer.lifetime, layer.counters),
    }


@pytest.mark.parametrize("locked", ASPECTS)
def test_a_lock_holds_its_aspect_and_leaves_the_others_varying_as_they_were(locked):
    original, free = aspects_of(EFFECT), aspects_of(mutated(EFFECT, Random(1), 1))
    assert all(free[aspect] != original[aspect] for aspect in ASPECTS)
    assert aspects_of(mutated(EFFECT, Random(1), 1, [locked])) == free | {locked: original[locked]}


def test_with_every_lock_nothing_changes():
    assert mutated(EFFECT, Random(1), 1, ASPECTS) == EFFECT


@pytest.mark.parametrize("strength", [0.1, 1])
def test_strength_bounds_the_change(strength):
    layers = [mutated(EFFECT, Random(seed), strength).emitters[0] for seed in range(30)]
    ratios = [layer.speed[0] / 100 for layer in layers]
    assert 2**-strength - 0.01 <= min(ratios) < 1 < max(ratios) <= 2**strength + 0.01
    assert {layer.behaviors[1] for layer in layers} == {EFFECT.emitters[0].behaviors[1]}


def test_adopting_again_and_again_stays_within_the_sliders():
    effect, chance = EFFECT, Random(3)
    for _ in range(100):
        effect = mutated(effect, chance, 1)
        assert effect.emitters[0].speed[1] <= 600


def test_every_preset_has_variants():
    for name in presets.names():
        effect = load(presets.path(name))
        assert mutated(effect, Random(name), 1) != effect


def test_another_seed_changes_only_the_seed():
    other = reseeded(EFFECT, Random(0))
    assert other.seed != EFFECT.seed
    assert other.changed(seed=EFFECT.seed) == EFFECT
