"""Each control, called in Godot, beside the same calls in Python."""

import host_cases
import numpy as np
import pytest
from godot_host import Results, make_project

from motefx.editor.packs.writing import pack_bytes
from motefx.engine import Effect, World

TRAIL = {
    "name": "trail",
    "counters": [{"type": "rate", "per_second": 60}],
    "speed": [50, 100],
    "angle": [10, 40],
    "lifetime": 1,
    "inherit_velocity": 0.5,
    "bindings": [
        {"parameter": "power", "field": "speed", "start": 0.5, "end": 2},
        {"parameter": "flame", "field": "color"},
    ],
    "behaviors": [{"type": "seek"}],
}
SHARDS = {
    "name": "shards",
    "counters": [{"type": "burst", "count": 1}],
    "starts_on": "hit",
    "speed": 200,
    "angle": 90,
    "radius": 0,
    "lifetime": 1,
    "behaviors": [
        {"type": "collide", "zone": {"type": "level"}},
        {"type": "report", "on": "collision", "name": "clink"},
    ],
}


def bolt(*parameters):
    usual = [{"name": "power", "default": 0.5}, {"name": "flame", "default": "#ff8000"}]
    return Effect.from_dict(
        {
            "format": "motefx",
            "version": 1,
            "duration": 10,
            "parameters": [*parameters, *usual],
            "markers": [{"name": "whoosh", "time": 0.1}],
            "emitters": [TRAIL, SHARDS],
        }
    )


@pytest.fixture(scope="module")
def kept(imported, tmp_path_factory):
    bad = {name: data for name, (data, _) in host_cases.bad_packs().items()}
    packs = {
        "bolt": pack_bytes({"bolt": bolt()}),
        "bolt_edited": pack_bytes({"bolt": bolt({"name": "added", "default": 0.25})}),
    }
    project = make_project(tmp_path_factory.mktemp("controls") / "game", imported, packs | bad)
    return Results(project, "controls", list(bad), renderer=None)


def result(kept, name):
    assert not kept[name]["errors"]
    return kept[name]["result"]


def test_each_control_does_what_pythons_does(kept):
    world = World()
    world.quality = 0.5
    copy = world.play(bolt(), 100, 40, seed=3, parameters={"power": 1})
    world.skip(0.25)

    def change(**values):
        return lambda: [setattr(copy, *each) for each in values.items()]

    steps = [
        lambda: copy.move_to(160, 40),
        lambda: copy.move_to(20, 30, teleport=True),
        lambda: copy.set("power", 0.25),
        change(scale=2, flip_x=True),
        change(scale=1, flip_x=False, flip_y=True),
        change(rotation=45, flip_y=False),
        lambda: copy.move_to(20, 30, velocity=(300, 0)),
        lambda: (copy.move_to(20, 30), change(target=(300, 300))()),
        change(target=(160, 0)),
        lambda: copy.burst(7, emitter="trail", x=5, y=6),
        copy.pause,
        copy.resume,
        copy.clear,
        copy.stop,
    ]
    for number, (step, seen) in enumerate(zip(steps, result(kept, "script"), strict=True)):
        step()
        world.skip(0.1)
        wanted = copy.particles("trail").position
        assert len(wanted)
        # Godot keeps a rotation as 32-bit sines, so 45 degrees is not exact.
        np.testing.assert_allclose(seen, wanted.ravel(), atol=1e-3, err_msg=f"step {number}")


def test_it_waits_plays_restarts_finishes_and_frees_itself(kept):
    idle, playing = [0, False, True], [True, True, True]
    assert result(kept, "lifetime") == [idle, "whoosh", playing, "whoosh", True, "finished", False]


def test_it_follows_its_speed_scale_and_the_trees_pause(kept):
    assert result(kept, "clock") == pytest.approx([12, 6, 24], abs=1)


def test_nodes_without_a_seed_differ(kept):
    assert result(kept, "seeds") is True


def test_a_tile_map_is_the_level_as_it_changes_moves_empties_and_is_freed(kept):
    *strikes, emptied, freed = result(kept, "level")
    np.testing.assert_allclose(strikes, [[96, -1], [64, -1], [50, -1]], atol=0.1)
    assert emptied == freed == []


def test_tiles_without_collision_are_passed_and_tiles_need_not_be_square(kept):
    np.testing.assert_allclose(result(kept, "other_levels"), [[96, -1], [60, -1]], atol=0.1)


def test_parameters_are_animated_and_saved_in_scenes_unless_they_are_the_defaults(kept):
    assert result(kept, "scene_and_animation") == ["ff0000ff", 0.75, False]


def test_a_finished_node_plays_again_when_it_returns_to_the_tree(kept):
    assert result(kept, "pooling") is True


def test_a_mistake_is_named_and_the_effect_plays_on(kept):
    wanted = [
        'no parameter is named "powr". Choose from: power, flame',
        '"flame" takes a Color',
        'no trigger is named "hitt". Choose from: hit',
        'no emitter is named "tail". Choose from: trail, shards',
        "from 0 to 600 seconds",
        'no effect is named "nothing". Choose from: bolt',
    ]
    for words, error in zip(wanted, kept["mistakes"]["errors"], strict=True):
        assert words in error
    assert kept["mistakes"]["result"] == pytest.approx(30, abs=1)


def test_a_bad_pack_is_refused_with_its_cause(kept):
    assert set(kept["bad_packs"]["result"]) == {False}
    for name, (_, words) in host_cases.bad_packs().items():
        assert any(f"{name}.mfx" in each and words in each for each in kept["bad_packs"]["errors"])


def test_a_signal_may_take_the_effect_away(kept):
    assert result(kept, "changing_everything_in_a_signal") is True


def test_a_changed_pack_is_reloaded_with_its_particles_and_a_broken_one_is_not(kept):
    file_is_corrupt = 16
    assert kept["reloading"]["result"] == [True, 1, 0.25, file_is_corrupt]
