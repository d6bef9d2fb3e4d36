"""Layers that send particles everywhere at once, so that a short comparison meets much."""

from comparing import assert_engines_agree
from effects import burst, effect_of, rate
from games import call, random_placement

SPRAY = {
    "counters": rate(150) + burst(30),
    "zone": {"type": "rect", "width": 240, "height": 240},
    "speed": [100, 900],
    "angle": [0, 360],
    "spin": [-90, 90],
    "radius": [0, 6],
    "lifetime": [0.1, 0.4],
    "look": {"align": "velocity"},
}
PREY = SPRAY | {"counters": burst(20), "max_particles": 90, "behaviors": [{"type": "health"}]}
WEIGHT = {"type": "gravity", "y": 900}


def assert_alike(dice, *layers, turns=4):
    """Plays the layers plainly and placed at random, through the end of a cycle."""
    effect = effect_of(*layers, duration=0.13)
    script = [call("play", effect), call("play", effect, **random_placement(dice))]
    for turn in range(turns):
        script += [call("move_to", 15 * turn, 5, copy=1), call("update", 0.045)]
    return assert_engines_agree(script)
