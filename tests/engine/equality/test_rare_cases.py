"""Both engines agree in cases that a few random effects would seldom meet."""

import numpy as np
import pytest
from comparing import assert_engines_agree
from effects import burst, effect_of, rate
from games import Game, call
from PIL import Image
from random_effects import Dice
from sprays import SPRAY, WEIGHT, assert_alike

RAMP = {"start": 0.2, "end": 1}
TRIANGLE = {"type": "polygon", "points": [[-90, 60], [100, 80], [10, -120]]}
ELLIPSE = {"type": "disc", "radius": 110, "inner_radius": 30, "aspect": 0.5, "arc": 250}
OVERLAP = {
    "type": "union",
    "zones": [{"type": "disc", "x": x, "radius": 70} for x in (-40, 40)] + [{"type": "rect"}],
}
SLOPES = [{"type": "line", "x": x, "y": -150, "dx": -1.2 * x, "dy": 300} for x in (-130, 130)]


def behaving(*behaviors, **layer):
    return SPRAY | {"behaviors": list(behaviors)} | layer


CASES = {
    "an orbit that speeds up": behaving({"type": "orbit", "speed": {"start": 0, "end": 700}}),
    "even fans, once": SPRAY
    | {"angle": [10, 80], "counters": burst(9, even=True, once=True) + burst(1, even=True)},
    "a center in local space": behaving({"type": "acceleration", "radial": 900}, space="local"),
    "a filled polygon": behaving({"type": "collide", "zone": TRIANGLE}, zone=TRIANGLE),
    "an arc of an ellipse": behaving(
        {"type": "wind", "zone": ELLIPSE}, {"type": "collide", "zone": ELLIPSE}
    ),
    "inside overlapping solids": behaving({"type": "collide", "zone": OVERLAP}),
    "inside overlapping containers": behaving({"type": "confine", "zone": OVERLAP}),
    "round a bowl": behaving(
        WEIGHT,
        {"type": "collide", "zone": {"type": "disc"}, "container": True, "bounce": 0.3},
        zone={"type": "disc", "radius": 45, "inner_radius": 40},
        aim="outward",
        angle=[60, 90],
    ),
    "wedged between two walls": behaving(
        WEIGHT,
        *({"type": "collide", "zone": slope, "bounce": 0.5} for slope in SLOPES),
        zone={"type": "disc", "y": 60, "radius": 10},
        angle=[60, 120],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_layer(case):
    assert_alike(Dice(case), CASES[case])


def test_children_born_just_before_a_cycle_ends():
    parent = behaving({"type": "sub_emitter", "emitter": "b", "on": "birth"}, counters=rate(600))
    assert_alike(Dice(0), parent, behaving({"type": "at_birth", "speed": RAMP}, counters=[]))


def test_a_mask_too_ragged_for_an_outline(tmp_path):
    specks = np.random.default_rng(0).random((700, 700)) < 0.08
    Image.fromarray(specks).save(image := tmp_path / "specks.png")
    mask = {"type": "mask", "image": image.as_posix(), "scale": 12}
    assert_alike(Dice(0), behaving({"type": "collide", "zone": mask}), turns=1)


def test_more_particles_than_the_player_takes_in_one_block():
    types = ["orbit", "wave", "jitter", "acceleration", "steer", "rotation_over_life", "confine"]
    layer = behaving(*({"type": name} for name in types), counters=burst(500) + rate(4000))
    assert_alike(Dice(1), layer | {"space": "local", "look": {"ribbon": {"seconds": 0.1}}}, turns=2)


def test_a_given_velocity_in_a_hurried_copy():
    script = [call("play", effect_of(SPRAY | {"inherit_velocity": 1}), speed=2.5)]
    script += [call("move_to", 9, 0, copy=0, velocity=(300, 40)), call("update", 0.04)]
    assert_engines_agree([*script, call("burst", 9, copy=0)])


def test_births_that_repeat_with_a_period():
    script = [call("play", effect_of(SPRAY | {"lifetime": 0.09}, duration=0.05))]
    assert_engines_agree([*script, *[call("update", 0.08)] * 3], period=0.1)


def test_a_plain_rate_curve_loses_no_birth_to_rounding():
    effect = effect_of({"counters": rate(100), "rate_curve": 0.7, "lifetime": 5}, loop=False)
    comparison = assert_engines_agree([call("play", effect), call("skip", 1)])
    assert len(comparison.particles["a"]) == 70


def test_a_newborn_that_a_behavior_holds_still_points_along_its_velocity():
    still = {"type": "speed_over_life", "multiplier": 0}
    layer = SPRAY | {"speed": 0, "radial_speed": 50, "behaviors": [still]}
    assert_engines_agree([call("play", effect_of(layer))])


def test_at_birth_added_later_changes_the_newborn_among_older_particles():
    script = [call("play", effect_of(SPRAY)), call("update", 0.05), call("burst", 20, copy=0)]
    script += [call("add_behavior", {"type": "at_birth", "speed": 2}, copy=0), call("update", 0)]
    assert_engines_agree(script)


@pytest.mark.parametrize("name", ["native", "python"])
def test_rounding_does_not_decide_whom_a_speed_limit_holds_back(name):
    def places(*behaviors):
        effect = effect_of(behaving({"type": "wave"}, *behaviors, speed=77.3))
        game = Game(name).do(call("play", effect), call("update", 0.2))
        return game.copies[0].particles().position

    assert places({"type": "speed_limit", "speed": 77.3}) == pytest.approx(places(), abs=0.01)


def test_a_counter_that_an_edit_puts_out_of_reach_forgets_its_births():
    early, late = effect_of(SPRAY), effect_of(SPRAY | {"delay": 2})
    script = [call("play", early), call("update", 0.05), call("replace", late, copy=0)]
    assert_engines_agree([*script, call("replace", early, copy=0), call("update", 0.05)])


def test_parents_of_different_ages_that_call_in_one_instant_share_a_full_layer():
    trail = {"type": "sub_emitter", "emitter": "b", "on": "travel", "interval": 0.01}
    counters = burst(20, repeat=None, interval=0.05)
    effect = effect_of(behaving(trail, counters=counters), {"max_particles": 70, "lifetime": 0.03})
    assert_engines_agree([call("play", effect), *[call("update", 0.05)] * 6])
