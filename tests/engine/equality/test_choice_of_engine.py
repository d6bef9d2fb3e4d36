"""Which engine plays an effect, and that a copy can change engines unnoticed."""

import pytest
from comparing import Differences
from effects import burst, effect_of
from games import Game, Idle, call
from pinning import FIXTURES
from plugins import only_built_in_parts
from random_effects import BUILT_IN

from motefx.engine import Counter, EffectError, World, Zone, load
from motefx.engine.model.describe import describe
from motefx.engine.zones import Disc, Union

PARTS = [part for family in BUILT_IN.values() for part in family]


def holding(part):
    if isinstance(part, Zone):
        return effect_of({"counters": burst(3), "zone": part})
    place = "counters" if isinstance(part, Counter) else "behaviors"
    return effect_of({"counters": burst(3)} | {place: [part]})


def assert_needs_python(effect, name):
    world = World()
    assert world.play(effect).engine == "python"
    world.update(1 / 60)
    with pytest.raises(EffectError, match=f"{name} is a Python plug-in"):
        World(engine="native").play(effect)


@pytest.mark.parametrize("part", PARTS)
def test_a_built_in_part_plays_on_the_player_and_its_subclass_on_python(part):
    assert World().play(holding(part())).engine == "native"
    assert World(engine="python").play(holding(part())).engine == "python"
    with only_built_in_parts():

        class Homemade(part):
            type: str = "homemade"

        assert_needs_python(holding(Homemade()), "Homemade")


@pytest.mark.parametrize("part", [part for part in PARTS if "zone" in describe(part)] + [None])
def test_a_plug_in_zone_is_found_at_any_depth(part):
    with only_built_in_parts():

        class Blob(Disc):
            type: str = "blob"

        for zone in (Blob(), Union(zones=[Disc(), Union(zones=[Blob()])])):
            assert_needs_python(holding(part(zone=zone) if part else zone), "Blob")


def test_a_native_world_refuses_a_plug_in_for_a_running_copy_and_plays_on():
    copy = World(engine="native").play(effect_of({"counters": burst(3)}))
    with pytest.raises(EffectError, match="Idle is a Python plug-in"):
        copy.add_behavior(Idle())
    assert (copy.engine, copy.count) == ("native", 3)


@pytest.mark.parametrize(
    "file", [path for path in FIXTURES if "bake" not in path.stem], ids=lambda path: path.stem
)
def test_a_copy_that_goes_to_python_and_back_goes_on_as_one_that_stayed(file):
    """Between them, these files use every part and every field."""
    first = call("play", load(file), rotation=20, scale=1.5, flip_x=True)
    script = [first, call("move_to", 30, 9, copy=0, velocity=(50, 0)), call("update", 0.21)]
    stayed, moved = Game("auto").do(*script), Game("auto").do(*script)
    (copy,) = moved.copies
    assert copy.add_behavior(Idle()).engine == "python"
    assert copy.remove_behavior("idle").engine == "native"
    for game in (stayed, moved):
        game.do(call("move_to", 50, 0, copy=0), call("update", 0.2))
    found = Differences(stayed, moved)
    assert any(found.particles.values())
    assert (found.errors, found.faults, found.notes) == ({}, [], [])
    for layer in copy.effect.emitters:
        ours, theirs = (game.copies[0].particles(layer.name) for game in (stayed, moved))
        assert ours.position.tolist() == theirs.position.tolist()
