"""Particles that have come to rest, or have not moved yet."""

import numpy as np
import pytest
from effects import STEP, burst, effect_of, played, run
from numpy.testing import assert_allclose

from motefx.engine import World

FLOORS = {
    "box": {"type": "rect", "y": 150, "width": 4000},
    "outline": {"type": "polygon", "points": [[-2000, 100], [2000, 100], [0, 900]]},
}
ARROW = {"counters": burst(1, once=True), "speed": 400, "angle": 60, "lifetime": 9}
STOPPERS = {
    **{
        f"{name} floor": [{"type": "collide", "zone": zone, "bounce": 0, "friction": 1}]
        for name, zone in FLOORS.items()
    },
    "drag": [{"type": "drag", "strength": 900}],
    "damping": [{"type": "drag", "damping": 1}],
    "speed limit": [{"type": "speed_limit", "speed": {"keys": [{"t": 0, "value": 0}]}}],
    "speed over life": [{"type": "speed_over_life", "multiplier": 0}],
}


@pytest.mark.parametrize("look", [{"align": "velocity"}, {"stretch": 0.1}])
@pytest.mark.parametrize("stopper", STOPPERS)
def test_a_stopped_sprite_keeps_its_last_heading(stopper, look):
    world = World()
    look = look | {"heading_line": {}}
    copy = world.play(effect_of(ARROW | {"look": look, "behaviors": STOPPERS[stopper]}))
    run(world, 1.5)
    sprite, line = world.batches()
    assert np.hypot(*copy.particles().velocity[0]) < 0.01
    for rotation in (copy.particles().rotation, sprite.rotation, line.rotation):
        assert_allclose(rotation, 60, atol=0.01)


def test_a_stopped_sprite_turns_and_flips_with_its_local_layer():
    layer = ARROW | {"space": "local", "look": {"align": "velocity"}, "behaviors": STOPPERS["drag"]}
    world = World()
    copy = world.play(effect_of(layer))
    run(world, 0.5)
    copy.rotation = 30
    world.update(STEP)
    assert_allclose(world.batches()[0].rotation, 90, atol=0.01)
    copy.flip(x=True)
    assert_allclose(world.batches()[0].rotation % 360, 330, atol=0.01)


@pytest.mark.parametrize(
    ("behavior", "heading"),
    [
        ({"type": "gravity", "y": 300}, 90),
        ({"type": "drift", "x": -50}, 180),
        ({"type": "orbit", "radius": 50, "angle": 30, "speed": 10}, 120),
        ({"type": "attractor", "y": -100}, -90),
    ],
    ids=lambda each: each["type"] if isinstance(each, dict) else "",
)
def test_a_burst_is_aligned_in_its_first_picture_of_every_cycle(behavior, heading):
    layer = {"counters": burst(1), "lifetime": 0.2, "look": {"align": "velocity"}}
    world = World()
    copy = world.play(effect_of(layer | {"behaviors": [behavior]}, duration=0.5))
    for _ in range(2):
        assert copy.particles().age.tolist() == [0]
        assert_allclose(world.batches()[0].rotation, heading, atol=0.2)
        run(world, 0.5)


def test_a_layer_that_starts_to_align_takes_the_present_heading():
    copy = played(effect_of(ARROW), 0.1).configure(align="velocity")
    assert_allclose(copy.particles().rotation, 60, atol=0.01)


@pytest.mark.parametrize("floor", FLOORS)
@pytest.mark.parametrize(("friction", "spin"), [(0.6, 0), (0, 300)])
def test_friction_stops_the_spin_too(floor, friction, spin):
    collide = {"type": "collide", "zone": FLOORS[floor], "bounce": 0.3, "friction": friction}
    rocks = ARROW | {"spin": 300, "behaviors": [{"type": "gravity", "y": 900}, collide]}
    assert played(effect_of(rocks), 0.1).particles().spin.tolist() == [300]
    assert_allclose(played(effect_of(rocks), 2).particles().spin, spin, atol=0.01)
