"""Parameters, and the quality that thins layers by the same means."""

import numpy as np
import pytest
from effects import STEP, burst, effect_of, played, rate, run
from numpy.testing import assert_allclose, assert_array_equal

from motefx.engine import EffectError, World

PARAMETERS = [
    {"name": "power", "default": 2, "min": 1, "max": 3},
    {"name": "flame", "default": "#ffffff"},
]
FORCES = {
    "gravity": ({"y": 100}, {"y": 200}),
    "drag": ({"strength": 1}, {"strength": 2}),
    "wind": ({"strength": 1}, {"strength": 2}),
    "attractor": ({"strength": 100}, {"strength": 200}),
    "vortex": ({"strength": 90, "pull": 20}, {"strength": 180, "pull": 40}),
    "acceleration": ({"radial": 50, "tangential": 9}, {"radial": 100, "tangential": 18}),
    "noise": ({"strength": 100}, {"strength": 200}),
    "seek": ({"strength": 1}, {"strength": 2}),
}
DOUBLED = {
    "rate": ({"counters": rate(20)}, {"counters": rate(40)}),
    "count": ({"counters": burst(6, even=True)}, {"counters": burst(12, even=True)}),
    "zone": (
        {"zone": {"type": "rect", "x": 5}},
        {"zone": {"type": "rect", "x": 10, "width": 200, "height": 200}},
    ),
    **{
        name: ({name: [0.25, 0.4]}, {name: [0.5, 0.8]})
        for name in ("lifetime", "radius", "rotation")
    },
    **{
        name: ({name: [30, 50]}, {name: [60, 100]})
        for name in ("speed", "angle", "spin", "radial_speed")
    },
    "scale": (
        {"look": {"scale": [1, 2], "ribbon": {"width": 3}}},
        {"look": {"scale": [2, 4], "ribbon": {"width": 6}}},
    ),
    "alpha": ({"look": {"alpha": [0.2, 0.7]}}, {"look": {"alpha": [0.4, 1.4]}}),
    **{
        f"{kind}.strength": tuple({"behaviors": [{"type": kind} | each]} for each in pair)
        for kind, pair in FORCES.items()
    },
}
LAYER = {"counters": rate(60), "zone": {"type": "disc"}, "speed": 80, "angle": [0, 360]}


def bound(layer, *fields, parameter="power", **ends):
    bindings = [{"parameter": parameter, "field": field} | ends for field in fields]
    return layer | {"bindings": bindings}


def directed(*layers, **settings):
    return effect_of(*layers, parameters=PARAMETERS, target={}, **settings)


def picture(effect, **placement):
    world = World()
    copy = world.play(effect, **placement)
    run(world, 0.4)
    found = list(vars(copy.particles()).values())
    for batch in world.batches():
        found += [batch.color / 255, batch.size if hasattr(batch, "size") else batch.side]
    return found


@pytest.mark.parametrize("field", DOUBLED)
def test_a_binding_multiplies_its_field(field):
    single, double = (LAYER | each for each in DOUBLED[field])
    effect = directed(bound(single, field, start=1, end=3))
    for power, layer in ((1, single), (2, double)):
        pairs = picture(effect, parameters={"power": power}), picture(directed(layer))
        for ours, theirs in zip(*pairs, strict=True):
            assert_allclose(ours, theirs, atol=0.005, rtol=1e-4)
    assert any(
        a.shape != b.shape or abs(a - b).max() > 0.05
        for a, b in zip(picture(directed(single)), picture(directed(double)), strict=True)
    )


def test_strength_binds_every_force_and_a_type_only_its_own():
    forces = {"behaviors": [{"type": "gravity", "y": 60}, {"type": "attractor", "x": 1e6}]}
    layer = {"counters": burst(1)} | forces
    for field, expected in (("strength", [200, 60]), ("gravity.strength", [100, 60])):
        copy = played(directed(bound(layer, field, start=2, end=2)), 0.5)
        assert_allclose(copy.particles().velocity, [expected], atol=0.05)


def test_each_copy_has_its_own_values_and_looks_change_at_once():
    layer = bound({"counters": burst(1), "look": {"color": "#ff8080"}}, "scale", start=1, end=3)
    layer["bindings"].append({"parameter": "flame", "field": "color"})
    world, effect = World(), directed(layer)
    first, second = world.play(effect), world.play(effect, parameters={"flame": (0, 255, 255)})
    first.set("power", 99).set("flame", "#ffffff80")
    (batch,) = world.batches()
    assert batch.size[:, 0].tolist() == [48, 32]
    assert batch.color.tolist() == [[255, 128, 128, 128], [0, 128, 128, 255]]
    assert first.parameters == {"power": 3, "flame": "#ffffff80"}
    assert second.parameters == {"power": 2, "flame": "#00ffff"}


def test_children_take_a_bound_count_and_inherit_a_bound_color():
    parent = {
        "type": "sub_emitter",
        "emitter": "b",
        "on": "birth",
        "count": 3,
        "inherit_color": True,
    }
    effect = directed(
        bound({"counters": burst(200), "behaviors": [parent]}, "color", parameter="flame"),
        bound({}, "count", start=0, end=1),
    )
    children = World().play(effect, parameters={"flame": "#ff0000"}).particles("b")
    assert len(children) == pytest.approx(300, abs=20)
    assert (children.color == [1, 0, 0, 1]).all()


def test_values_last_through_changes_restarts_and_reloads_that_keep_their_kind():
    layer = bound({"counters": burst(1), "speed": 10}, "speed", start=1, end=3)
    copy = World().play(directed(layer), parameters={"power": 3, "flame": "#ff0000"})
    copy.add_behavior({"type": "drag"}).restart()
    assert copy.particles().velocity.tolist() == [[30, 0]]
    swapped = [PARAMETERS[0], {"name": "flame", "default": 0.5}]
    copy.replace(effect_of(layer | {"speed": 20}, parameters=swapped)).clear().burst(1)
    assert copy.particles().velocity.tolist() == [[60, 0]]
    assert copy.parameters == {"power": 3, "flame": 0.5}


def test_removing_a_bound_force_takes_its_binding_and_leaves_the_others():
    forces = [{"type": "wind"}, {"type": "gravity", "y": 60}]
    layer = bound({"counters": burst(1), "behaviors": forces}, "wind.strength", "gravity.strength")
    copy = World().play(directed(layer)).remove_behavior("wind").skip(0.5)
    assert_allclose(copy.particles().velocity, [[0, 15]], atol=0.01)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: directed(bound({}, "speed", parameter="powr")), "bindings.0.*'powr'.*'power'"),
        (lambda: directed(bound({}, "sped")), r"bindings\[0\].field.*'sped'.*'speed'"),
        (lambda: directed(bound({}, "wind.strength")), "unknown field 'wind.strength'"),
        (lambda: directed(bound({}, "color")), "needs a parameter that is a color"),
        (lambda: directed(bound({}, "rate", parameter="flame")), "that is a number"),
        (lambda: effect_of({}, parameters=PARAMETERS * 2), "another parameter has that name"),
        (lambda: effect_of({}, parameters=[{"name": "p", "default": 5}]), "from min to max"),
        (lambda: effect_of({}, parameters=[{"name": "p", "min": 1}]), "more than min"),
        (lambda: World().play(directed({})).set("flam", "#fff"), "'flam'.*'flame'"),
        (lambda: World().play(directed({}), parameters={"Power": 1}), "'Power'.*'power'"),
        (lambda: World().play(directed({})).set("power", "#fff"), "power: .*a number"),
        (lambda: World().play(directed({})).set("power", np.nan), "power: .*a number"),
        (lambda: World().play(directed({})).set("flame", 1), "flame: .*#rrggbb"),
        (lambda: setattr(World(), "quality", 2), "quality: .*from 0 to 1"),
    ],
)
def test_a_mistake_is_named(make, message):
    with pytest.raises(EffectError, match=message):
        make()


CROWDS = {
    "a stream": rate(200),
    "a burst": burst(200),
    "many bursts of one": burst(1, repeat=200, interval=0.004),
    "a population": [{"type": "maintain", "count": 200}],
}


@pytest.mark.parametrize("crowd", CROWDS)
@pytest.mark.parametrize("quality", [1, 0.5, 0.1])
def test_quality_thins_crowded_layers_and_keeps_lone_ones(crowd, quality):
    world = World()
    world.quality = quality
    layers = {"counters": CROWDS[crowd]}, {"counters": burst(1)}, {"counters": rate(3)}
    copy = world.play(effect_of(*(each | {"lifetime": 1.05} for each in layers), loop=False))
    run(world, 1)
    assert [len(copy.particles(name)) for name in "abc"] == [200 * quality, 1, 3]


def test_thinning_is_even_in_time_and_round_a_ring():
    world = World()
    world.quality = 0.25
    ring = {"counters": burst(48, even=True), "speed": 1}
    copy = world.play(effect_of({"counters": rate(200)}, ring))
    run(world, 0.5)
    assert_allclose(np.diff(copy.particles("a").age), -1 / 50, atol=1e-4)
    x, y = copy.particles("b").velocity.T
    assert_allclose(np.degrees(np.arctan2(y, x)) % 360, np.arange(12) * 30, atol=0.01)


@pytest.mark.parametrize(("parents", "each"), [(1, 400), (100, 4)])
def test_children_are_thinned_once(parents, each):
    world = World()
    world.quality = 0.25
    parent = {"type": "sub_emitter", "emitter": "b", "on": "birth", "count": each}
    copy = world.play(effect_of({"counters": burst(parents), "behaviors": [parent]}, {}))
    assert len(copy.particles("b")) == 100


def test_quality_reaches_playing_copies_and_bursts_and_can_be_taken_back():
    world, effect = World(), effect_of({"counters": rate(120), "lifetime": 0.5})
    copy = world.play(effect)
    for quality, count in ((0.5, 30), (0, 4), (1, 60)):
        world.quality = quality
        run(world, 1)
        assert copy.count == pytest.approx(count, abs=1)
    world.quality = 0.1
    assert [copy.clear().burst(count).count for count in (200, 10, 1)] == [20, 4, 1]


def test_unused_parameters_and_full_quality_change_nothing():
    world = World()
    world.quality = 0.5
    world.quality = 1
    copy = world.play(directed(LAYER)).set("power", 3)
    world.update(15 * STEP)
    assert_array_equal(
        copy.particles().position, played(effect_of(LAYER), 0.25).particles().position
    )
