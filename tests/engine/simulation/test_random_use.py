"""A game that does everything to its copies, in a seeded random order."""

import random

import numpy as np
import pytest
from effects import STEP, burst, effect_of, played, rate
from numpy.testing import assert_allclose

from motefx.engine import Batch, World
from motefx.engine.simulation import stepping

FLOOR = {"type": "collide", "zone": {"type": "rect", "y": 80, "width": 900}, "bounce": 0.5}
PARENT = {
    "counters": rate(40) + burst(6, time=0.1),
    "max_particles": 30,
    "zone": {"type": "disc", "radius": 10},
    "lifetime": [0.1, 0.6],
    "speed": [50, 200],
    "angle": [0, 360],
    "inherit_velocity": 0.5,
    "look": {"blend": "add", "ribbon": {}, "scale": {"start": [1, 2], "end": 0}},
    "behaviors": [FLOOR, {"type": "sub_emitter", "emitter": "b", "count": 3}],
}
CHILD = {"max_particles": 30, "lifetime": 0.3, "space": "local", "behaviors": [{"type": "orbit"}]}
TRAIL = {
    "counters": [{"type": "distance"}, {"type": "maintain", "count": 3}],
    "max_particles": 30,
    "tweens": [{"x": 30, "rotation": 90, "duration": 0.2}],
    "look": {"stretch": 0.1, "fade_in": 0.5},
}
EFFECTS = [
    effect_of(PARENT, CHILD, TRAIL, duration=0.31, name="loop"),
    effect_of(PARENT | {"look": {}}, TRAIL, loop=False, duration=0.2, prewarm=0.05),
]


def act(dice, world, copies):
    copy, number = dice.choice(copies), dice.uniform
    color = f"#{dice.randrange(2**24):06x}"
    dice.choice(
        [
            lambda: copies.append(world.play(dice.choice(EFFECTS), emit=dice.random() < 0.8)),
            lambda: world.update(dice.choice([STEP, STEP, 0.003, 0.1, 0])),
            lambda: world.update(STEP),
            lambda: copy.move_to(number(-99, 99), number(-99, 99), dice.random() < 0.3),
            lambda: setattr(copy, dice.choice(["scale", "speed"]), dice.choice([0, 0.5, 1, 3])),
            lambda: setattr(copy, "rotation", number(-999, 999)),
            lambda: setattr(copy, "layer", dice.randrange(2)),
            lambda: setattr(copy, "tint", color),
            lambda: copy.flip(dice.random() < 0.5, dice.random() < 0.5),
            lambda: copy.burst(dice.randrange(40), color=color, lifetime=dice.choice([None, 0.2])),
            lambda: copy.configure(color=color, zone={"type": "rect", "width": number(0, 9)}),
            lambda: copy.configure("a", rate=number(0, 200), blend=dice.choice(["add", "normal"])),
            lambda: copy.add_behavior({"type": dice.choice(["noise", "jitter", "confine"])}, "a"),
            lambda: copy.replace(dice.choice(EFFECTS)),
            lambda: world.replace(*dice.sample(EFFECTS, 2)),
            lambda: copy.skip(number(0, 0.1)),
            lambda: copy.request_emission().release(),
            *(copy.pause, copy.resume, copy.stop, copy.emit, copy.clear, copy.restart, world.trim),
        ]
    )()


@pytest.mark.parametrize("seed", [0, 7, 14, 21])
def test_counts_agree_and_everything_stays_finite(seed):
    dice, world = random.Random(seed), World()
    copies = [world.play(EFFECTS[0])]
    for turn in range(250):
        act(dice, world, copies)
        if turn % 4:
            continue
        batches = [batch for batch in world.batches(exact=turn % 8 == 0) if type(batch) is Batch]
        assert all(np.isfinite([*b.position.T, *b.size.T, b.rotation]).all() for b in batches)
        total = 0
        for copy in copies:
            layers = [copy.particles(layer.name) for layer in copy.effect.emitters]
            assert sum(map(len, layers)) == copy.count
            assert all(len(p) <= 30 and (p.age >= 0).all() for p in layers)
            total += copy.count
        assert total == world.count


@pytest.mark.parametrize("blend", ["normal", "add"])
@pytest.mark.parametrize("behaviors", [[{"type": "gravity", "y": 300}], [{"type": "drag"}, FLOOR]])
def test_working_in_blocks_changes_nothing(monkeypatch, blend, behaviors):
    layer = PARENT | {"counters": rate(3000) + burst(400, time=0.47), "max_particles": 5000}
    effect = effect_of(layer | {"behaviors": behaviors, "look": {"blend": blend, "fade_out": 1}})

    def outcome():
        world = World()
        copy = world.play(effect)
        world.skip(0.51)
        (batch,) = world.batches()
        return copy.particles().position, batch.position, batch.color

    whole = outcome()
    monkeypatch.setattr(stepping, "BLOCK", 97)
    for ours, theirs in zip(outcome(), whole, strict=True):
        assert_allclose(ours, theirs, atol=1e-3)


def test_a_large_ordered_pool_keeps_its_order():
    world = World()
    layer = {"counters": rate(20_000), "max_particles": 20_000, "lifetime": [0.1, 0.5]}
    effect = effect_of(layer | {"speed": 100, "radius": [1, 2]})
    world.play(effect)
    world.skip(1)
    (batch,) = world.batches()
    assert batch.position.tolist() == played(effect, 1).particles().position.tolist()
