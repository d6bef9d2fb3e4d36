"""Both engines play random effects alike, whatever a game does to them.

For a longer search, set MOTEFX_SEEDS to a range such as 100:2000.
"""

import os

import pytest
from comparing import Comparison
from effects import rate
from games import random_game, random_playback
from random_effects import BUILT_IN, Dice
from sprays import PREY, SPRAY, WEIGHT, assert_alike

from motefx.engine import Behavior, Counter, Zone
from motefx.engine.model.describe import describe
from motefx.engine.model.easing import EASING_FORMS

SEEDS = range(*map(int, os.environ.get("MOTEFX_SEEDS", "0:4").split(":")))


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
