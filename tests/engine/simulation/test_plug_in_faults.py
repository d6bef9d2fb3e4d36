"""A game may catch a plug-in's exception and play on, so the world must be left whole."""

from contextlib import suppress
from typing import Literal

import numpy as np
import pytest
from effects import effect_of, rate
from numpy.testing import assert_array_equal

from motefx.engine import Behavior, World

STEP = 1 / 60
HOOKS = ("activity", "setup", "update", "late_update", "dispose")
DROPS = {"name": "drops", "counters": rate(200), "lifetime": [0.1, 0.3], "speed": [50, 90]}
MIST = DROPS | {"name": "mist"}


@pytest.fixture
def failing(monkeypatch):
    """The hooks in which the behavior "faulty" raises."""
    monkeypatch.setattr(Behavior, "types", dict(Behavior.types))
    hooks = set()

    def hook(name):
        def run(self, particles, dt=None):
            if name in hooks:
                raise LookupError(name)

        return run

    class Faulty(Behavior):
        type: Literal["faulty"] = "faulty"

    for name in HOOKS:
        setattr(Faulty, name, hook(name))
    return hooks


def playing(effect, count):
    world = World()
    copies = [world.play(effect, 100 * index) for index in range(count)]
    world.skip(0.2)
    return world, copies


FAULTY_MIST = MIST | {"behaviors": [{"type": "faulty"}]}
CHANGES = {
    "add_behavior": lambda world, copy: copy.add_behavior({"type": "faulty"}, "mist"),
    "configure": lambda world, copy: copy.configure(
        "mist", speed=5, behaviors=[{"type": "faulty"}]
    ),
    "replace": lambda world, copy: copy.replace(effect_of(DROPS, FAULTY_MIST)),
    "replace all": lambda world, copy: world.replace(copy.effect, effect_of(DROPS, FAULTY_MIST)),
}


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("change", CHANGES)
def test_a_change_whose_setup_raises_changes_nothing(failing, change, count):
    effect = effect_of(DROPS, MIST)
    (world, copies), (untouched, twins) = playing(effect, count), playing(effect, count)
    failing.add("setup")
    with pytest.raises(LookupError):
        CHANGES[change](world, copies[-1])
    for each in (world, untouched):
        each.skip(0.15)
    assert (world.count, world.copies) == (untouched.count, copies)
    for copy, twin in zip(copies, twins, strict=True):
        assert copy.effect is effect
        for layer in ("drops", "mist"):
            assert_array_equal(copy.particles(layer).position, twin.particles(layer).position)


@pytest.mark.parametrize("count", [1, 3])
@pytest.mark.parametrize("hook", HOOKS)
@pytest.mark.parametrize("act", ["update", "burst", "skip", "play"])
def test_after_an_exception_counts_are_true_and_copies_finish(failing, hook, act, count):
    child = {"type": "sub_emitter", "emitter": "drops", "on": "death", "count": 1}
    effect = effect_of(DROPS, MIST | {"behaviors": [child, {"type": "faulty"}]}, prewarm=0.2)
    world, copies = playing(effect, count)
    failing.add(hook)
    for _ in range(3):
        with suppress(LookupError):
            if act == "burst":
                copies[0].burst(40, "mist")
            elif act == "skip":
                copies[0].skip(0.1)
            elif act == "play":
                copies.append(world.play(effect))
        with suppress(LookupError):
            world.update(4 * STEP)
    failing.clear()
    copies[0].clear()
    world.update(STEP)
    for copy in copies:
        layers = [copy.particles(name) for name in ("drops", "mist")]
        assert copy.count == sum(len(layer.age) for layer in layers) > 0
        assert all(np.isfinite(layer.position).all() for layer in layers)
        copy.stop()
    assert world.count == sum(copy.count for copy in copies) == sum(map(len, world.batches()))
    world.skip(1)
    assert (world.count, world.copies) == (0, [])
