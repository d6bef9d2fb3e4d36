"""A flipped copy is the mirror image of a plain one, with every behavior and zone."""

import numpy as np
import pytest
from effects import burst, effect_of, rate
from plugins import only_built_in_parts

from motefx.engine import Behavior, World, Zone
from motefx.engine.images import embed_image

with only_built_in_parts():
    BEHAVIORS, ZONES = sorted(Behavior.types), sorted(Zone.types)
FLIPS = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)])
HOME = (64, -32)
WALL = {"zone": {"type": "line", "x": 30, "y": -40, "dx": -20, "dy": 90}}
LOPSIDED = {
    "acceleration": {"radial": 50, "tangential": 300},
    "at_birth": {"x": 5, "y": 9, "ahead": 3, "width": 2},
    "attractor": {"x": 20, "y": 10, "kill_radius": 9},
    "bounds": {"zone": {"type": "disc", "x": 9, "radius": 30}, "kill": True, "pinned": False},
    "collide": WALL | {"bounce": 0.5, "friction": 0.2},
    "confine": {"zone": {"type": "disc", "y": 5, "radius": 35}, "random_heading": True},
    "drag": {"strength": 5, "zone": {"type": "rect", "x": 50, "y": 40}},
    "flee": {"hunter": "b"},
    "hunt": {"prey": "b", "turn_rate": 200},
    "kill": WALL,
    "noise": {"strength": 900},
    "orbit": {"x": 9, "y": 4, "aspect": 0.5},
    "rotation_over_life": {"acceleration": 300},
    "sub_emitter": {"emitter": "b", "on": "travel", "inherit_velocity": 0.5},
    "vortex": {"x": 20, "y": 10},
}
IN_THE_WORLD = ("gravity", "wind", "drift")
"""Their x and y keep their direction, so their mirror image needs those mirrored too."""
SHAPES = {
    "level": {"stand_in": {"type": "rect", "x": 5}},
    "disc": {"start_angle": 20, "arc": 200},
    "line": {"dy": 30},
    "mask": {"image": embed_image(np.uint8([[[255] * 4, [0] * 4], [[255] * 4] * 2])), "scale": 20},
    "rect": {"width": 30, "height": 50},
}


def assert_mirrored(layer_for, turn=0):
    """`layer_for` gives the layer to play, for the signs of a flip."""
    zone = {"type": "disc", "x": 6, "y": 3, "radius": 15}
    base = {"counters": burst(10) + rate(20), "zone": zone, "speed": [80, 160], "angle": [0, 300]}
    base |= {"x": 4, "y": -2, "rotation": 10, "spin": 50}
    world = World()
    copies = [
        world.play(
            effect_of(base | layer_for(signs), base | {"behaviors": [{"type": "health"}]}),
            *HOME,
            seed=5,
            rotation=turn * signs.prod(),
            flip_x=signs[0] < 0,
            flip_y=signs[1] < 0,
        )
        for signs in FLIPS
    ]
    world.skip(0.25)
    for name in "ab":
        plain, *flipped = (copy.particles(name) for copy in copies)
        assert len(plain)
        for signs, seen in zip(FLIPS[1:], flipped, strict=True):
            assert (seen.position - HOME) * signs == pytest.approx(plain.position - HOME, abs=0.05)
            assert seen.velocity * signs == pytest.approx(plain.velocity, abs=0.5)
            upright = seen.rotation - 180 * (signs[1] < 0)
            assert upright * signs.prod() == pytest.approx(plain.rotation, abs=0.05)
            assert seen.health == pytest.approx(plain.health)


@pytest.mark.parametrize(("space", "turn"), [("world", 0), ("local", 30)])
@pytest.mark.parametrize("name", BEHAVIORS)
def test_a_behavior_flips(name, space, turn):
    def layer_for(signs):
        fields = LOPSIDED.get(name, {})
        if name in IN_THE_WORLD:
            fields = {"x": 90.0 * signs[0], "y": 200.0 * signs[1]}
        return {"space": space, "behaviors": [{"type": name} | fields]}

    assert_mirrored(layer_for, turn)


@pytest.mark.parametrize("name", ZONES)
def test_a_zone_flips_for_births_and_for_collisions(name):
    zone = {"type": name, "x": 25, "y": 10} | SHAPES.get(name, {})
    assert_mirrored(lambda _: {"zone": zone})
    assert_mirrored(lambda _: {"radius": 3, "behaviors": [{"type": "collide", "zone": zone}]})


def test_a_flip_lasts_through_a_pause_and_is_not_left_for_the_next_copy():
    effect = effect_of({"counters": rate(60), "behaviors": [{"type": "noise"}]})
    world = World()
    world.play(effect, flip_y=True).stop()
    world.update(1 / 60)
    plain, flipped = world.play(effect, seed=1), world.play(effect, seed=1).flip(x=True)
    flipped.pause().resume()
    world.skip(0.3)
    assert flipped.particles().position * (-1, 1) == pytest.approx(plain.particles().position)
