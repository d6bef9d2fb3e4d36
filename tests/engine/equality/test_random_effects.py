"""Both engines play random effects alike, whatever a game does to them.

For a longer search, set MOTEFX_SEEDS to a range such as 100:2000.
"""

import os

import pytest
from comparing import Comparison, assert_engines_agree
from effects import burst, effect_of, rate
from games import call, random_game, random_placement, random_playback
from random_effects import BUILT_IN, Dice

from motefx.engine import Behavior, Counter, Zone
from motefx.engine.model.describe import describe
from motefx.engine.model.easing import EASING_FORMS

SEEDS = range(*map(int, os.environ.get("MOTEFX_SEEDS", "0:4").split(":")))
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


def with_every_field_set(dice, part):
    """Two of the part, which between them have each switch on and off."""
    specs = {name: spec for name, spec in describe(part).items() if name not in ("type", "enabled")}
    fields = {name: dice.field(spec) for name, spec in specs.items()}
    fields |= {name: "b" for name, spec in specs.items() if spec.kind == "layer"}
    opposite = {name: not fields[name] for name, spec in specs.items() if spec.kind == "switch"}
    opposite |= {name: None for name, spec in specs.items() if spec.optional}
    return part(**fields), part(**fields | opposite)


@pytest.mark.parametrize("part", [*BUILT_IN[Behavior], *BUILT_IN[Counter]])
def test_a_behavior_or_counter(part):
    dice = Dice(part.__name__)
    place = "behaviors" if issubclass(part, Behavior) else "counters"
    first, second = (SPRAY | {place: [each]} for each in with_every_field_set(dice, part))
    assert_alike(dice, first, PREY, second)


@pytest.mark.parametrize("part", BUILT_IN[Zone])
def test_a_zone_in_every_role(part):
    dice = Dice(part.__name__)
    zone = dice.model(part)
    roles = [
        {"type": "collide", "bounce": 0.6, "friction": 0.3},
        {"type": "confine", "random_heading": True},
        {"type": "kill"},
        {"type": "bounds", "kill": True, "pinned": False},
        {"type": "wind"},
    ]
    around = zone.sample(50).mean(1).tolist()
    spray = SPRAY | {"zone": SPRAY["zone"] | dict(zip("xy", around, strict=True))}
    layers = [spray | {"behaviors": [WEIGHT, role | {"zone": zone}]} for role in roles]
    assert_alike(dice, *layers, SPRAY | {"zone": zone, "aim": "outward"}, turns=3)


@pytest.mark.parametrize("event", ["birth", "death", "collision", "travel"])
@pytest.mark.parametrize("room", [25, 1000])
def test_children_and_grandchildren_with_and_without_room(event, room):
    inherited = {"inherit_velocity": 0.5, "inherit_color": True, "inherit_scale": True}
    parent = {"type": "sub_emitter", "on": event, "count": 2, "interval": 0.03}
    arena = {"type": "confine", "zone": {"type": "rect", "width": 260, "height": 260}}
    look = {"scale": {"start": 1, "end": 3}, "color": {"between": ["#ff0000", "#0000ff"]}}
    brief = SPRAY | {"lifetime": [0.03, 0.12], "look": look}
    child = brief | {"counters": [], "max_particles": room}
    comparison = assert_alike(
        Dice(event),
        brief | {"behaviors": [WEIGHT, arena, parent | inherited | {"emitter": "b"}]},
        child | {"behaviors": [arena, parent | {"emitter": "c", "even": True}]},
        child,
    )
    assert comparison.particles["c"]


@pytest.mark.parametrize("form", ["name", *EASING_FORMS])
def test_layer_tweens_with_an_easing(form):
    dice = Dice(form)
    tweens = [
        {"duration": 0.1, "x": 60, "rotation": 50, "easing": dice.easing(form)},
        {"time": 0.04, "duration": 0.07, "x": 0, "y": 30, "scale": 2, "easing": dice.easing(form)},
    ]
    layer = SPRAY | {"tweens": tweens, "counters": [*rate(150), {"type": "distance"}]}
    assert_alike(dice, layer | {"inherit_velocity": 0.2}, layer | {"space": "local"})


@pytest.mark.parametrize("drive", ["age", "speed", "energy", "health", "random"])
def test_curves_with_a_drive(drive):
    curve = {"start": [0, 1], "end": [2, 3], "by": drive, "full_speed": 900}
    behaviors = [{"type": "health"}, {"type": "drag", "strength": curve}, {"type": "wave"}]
    behaviors += [{"type": "speed_over_life", "multiplier": curve}]
    hunter = SPRAY | {"behaviors": [{"type": "hunt", "prey": "a", "damage_per_second": 90}]}
    assert_alike(Dice(drive), SPRAY | {"behaviors": behaviors, "look": {"scale": curve}}, hunter)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_effect(seed):
    dice = Dice(seed)
    period = dice.choice([None, None, None, 0.5])
    assert Comparison(random_playback(dice, dice.effect()), period).problems() == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_game(seed):
    dice = Dice(seed)
    period = dice.choice([None, None, None, 0.5])
    assert Comparison(random_game(dice), period).problems() == []


# What longer searches have found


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


def test_rounding_does_not_decide_whom_a_speed_limit_holds_back():
    behaviors = [{"type": "wave"}, {"type": "speed_limit", "speed": 77}]
    assert_alike(Dice(0), SPRAY | {"behaviors": behaviors})


def test_a_counter_that_an_edit_puts_out_of_reach_forgets_its_births():
    early, late = effect_of(SPRAY), effect_of(SPRAY | {"delay": 2})
    script = [call("play", early), call("update", 0.05), call("replace", late, copy=0)]
    assert_engines_agree([*script, call("replace", early, copy=0), call("update", 0.05)])
