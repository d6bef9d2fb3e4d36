"""Intro, loop and outro, several seeds, groups and motion."""

import json

import numpy as np
import pytest
from baking import spray, square
from effects import burst, effect_of, rate

from motefx.editor.baking import bake, bake_all, combined_remarks, write
from motefx.editor.baking.planning import plan_bake
from motefx.editor.baking.progress import no_progress
from motefx.editor.preview.run import Run
from motefx.editor.preview.stage import Stage
from motefx.engine import EffectError
from motefx.engine.model.bake import Bake

RED, GREEN, BLUE = "#ff0000", "#00ff00", "#0000ff"
TRAIL = square(2) | {"counters": [{"type": "distance", "spacing": 3}], "lifetime": 0.3}


def baked(effect, **settings):
    return bake(effect, Bake(**settings), "software")


def by_group(effect, **settings):
    return {b.group: b for b in bake_all(effect, Bake(by_group=True, **settings), "software")}


def clips_of(result):
    return {clip.name: result.frames[clip.frames].astype(int) for clip in result.clips}


def channels(frames):
    """Which of red, green and blue show."""
    return "".join(name for name, most in zip("rgb", frames.max((0, 1, 2)), strict=False) if most)


def spell():
    flash = {"counters": burst(1), "lifetime": 0.25}
    return effect_of(
        square(color=RED) | flash | {"group": "cast", "stops_on": "go", "x": -10},
        spray(look={"color": GREEN}, group="flight", starts_on="go", stops_on="hit"),
        square(color=BLUE) | flash | {"group": "impact", "starts_on": "hit", "y": 20},
        rehearsal=[{"trigger": "go", "time": 0.5}, {"trigger": "hit", "time": 1}],
    )


@pytest.mark.parametrize("settings", [{"fps": 10}, {"fps": 13, "frames": 5}])
def test_the_three_clips_join(settings):
    effect = effect_of(spray(), prewarm=2)
    result = baked(effect, clips=True, size=80, **settings)
    intro, loop, outro = clips_of(result).values()
    assert [clip.loops for clip in result.clips] == [False, True, False]
    assert not result.warnings and not intro[0].any()
    assert len(intro) <= 0.9 * settings["fps"] + 1, "it ends as soon as the effect repeats"

    # The loop is the steady one, at the point that the intro leads to and the outro leaves from.
    steady = baked(effect, loop=True, size=80, **settings).frames
    assert np.abs(loop - np.roll(steady, -len(intro), 0)).max() <= 2
    assert np.abs(outro[0] - loop[0]).max() <= 2
    coverage = [frame[..., 3].sum() for frame in (intro[-1], loop[0], outro[1], outro[-1])]
    assert coverage[0] == pytest.approx(coverage[1], rel=0.25)
    assert coverage[2] == pytest.approx(coverage[1], rel=0.3)
    assert 0 < coverage[3] < coverage[1] / 10


def test_the_cues_that_end_an_effect_wait_for_its_outro():
    clips = clips_of(baked(spell(), clips=True, fps=10))
    assert [channels(frames) for frames in clips.values()] == ["rg", "g", "gb"]


def test_what_starts_on_stop_plays_in_the_outro():
    puff = square(color=BLUE) | {"counters": burst(1), "lifetime": 0.3, "starts_on": "stop"}
    clips = clips_of(baked(effect_of(spray(look={"color": GREEN}), puff), clips=True, fps=10))
    assert [channels(frames) for frames in clips.values()] == ["g", "g", "gb"]


def test_endless_particles_are_waited_for_only_if_something_ends_them():
    floor = {"type": "kill", "zone": {"type": "rect", "x": 60, "width": 60, "height": 60}}
    falling = square(2) | {"counters": rate(10), "lifetime": None, "speed": 30}
    ending = baked(effect_of(falling | {"behaviors": [floor]}), clips=True, fps=10)
    assert len(ending.clips[-1].frames) == pytest.approx(10, abs=1)
    staying = baked(effect_of(square() | {"lifetime": None}), clips=True, fps=10)
    assert len(staying.clips[-1].frames) <= 3
    assert "does not end empty" in staying.notes[-1]


def test_clips_that_cannot_join_get_a_warning_and_no_long_intro():
    result = baked(effect_of(square() | {"lifetime": None, "speed": 1}), clips=True, fps=5)
    assert "cannot loop exactly: layer" in result.warnings[0]
    assert len(result.clips[0].frames) == 5


def test_an_effect_that_ends_by_itself_is_one_clip():
    result = baked(effect_of(spray(), loop=False), clips=True, fps=5)
    assert [clip.name for clip in result.clips] == [""]
    assert "has no intro, loop and outro" in result.notes[0]


def test_each_seed_is_the_bake_of_that_seed_in_a_frame_that_holds_them_all():
    effect = effect_of(spray(3), loop=False, seed=7)
    together = baked(effect, seeds=3, fps=10, size=80)
    for seed, frames in enumerate(clips_of(together).values(), 7):
        alone = baked(effect.changed(seed=seed), fps=10, size=80).frames
        assert np.array_equal(frames[: len(alone)], alone) and not frames[len(alone) :].any()
    assert not np.array_equal(*list(clips_of(together).values())[:2])
    assert baked(effect, seeds=3, fps=10).frames.sum() == together.frames.sum()
    with pytest.raises(EffectError, match="64 seeds of 20 frames make 1280: the most is 1024"):
        baked(effect, seeds=64, frames=20)


def test_groups_add_up_to_the_whole_by_their_pivots_and_delays():
    settings = {"fps": 10, "alpha": "premultiplied"}
    whole, groups = baked(spell(), **settings), by_group(spell(), **settings)
    assert [channels(each.frames) for each in groups.values()] == ["r", "g", "b"]
    assert groups["impact"].delay == 1 and len(groups["impact"].frames) == 3
    stacked = np.zeros(whole.frames.shape)
    for each in groups.values():
        (x, y), (count, height, width, _) = np.subtract(whole.pivot, each.pivot), each.frames.shape
        place = stacked[round(each.delay * 10) :][:count, y : y + height, x : x + width]
        place[:] = each.frames + place * (1 - each.frames[..., 3:] / 255)
    assert np.abs(stacked - whole.frames).max() <= 2


def test_with_clips_only_a_group_that_goes_on_loops():
    groups = by_group(spell(), clips=True, fps=10)
    loops = {name: [clip.loops for clip in each.clips] for name, each in groups.items()}
    assert loops == {"cast": [False], "flight": [False, True, False], "impact": [False]}
    _, loop, outro = clips_of(groups["flight"]).values()
    assert loop.any() and np.abs(outro[0] - loop[0]).max() <= 2


def test_groups_get_safe_and_distinct_names_and_an_empty_one_a_warning(tmp_path):
    layers = [square() | {"group": name} for name in ("", "../Hit", "hit", "?")]
    effect = effect_of(*layers, square() | {"group": "late", "starts_on": "never"})
    bakes = list(by_group(effect, frames=1).values())
    written = [file.name for file in write(bakes, tmp_path / "a.png")]
    assert written[::2] == ["a.png", "a_Hit.png", "a_hit-2.png", "a_group.png"]
    assert json.loads((tmp_path / written[3]).read_bytes())["meta"]["group"] == "../Hit"
    (warning,) = combined_remarks(bakes, lambda each: each.warnings)
    assert "group 'late' is left out" in warning and "add a cue" in warning


def test_a_group_named_like_a_clip_does_not_overwrite_that_clips_frames(tmp_path):
    flash = square() | {"group": "intro", "lifetime": 0.2}
    flash["counters"] = burst(1, once=True)
    groups = by_group(effect_of(spray(), flash), clips=True, fps=5, size=8, format="sequence")
    write(list(groups.values()), tmp_path / "a.png")
    assert len(list(tmp_path.iterdir())) == sum(len(each.frames) for each in groups.values())


@pytest.mark.parametrize("motion", ["circle", "line"])
def test_a_bake_moves_as_the_stage_does(motion):
    effect = effect_of(TRAIL | {"inherit_velocity": 0.5}, prewarm=0.25)
    settings = Bake(motion=motion, reach=20, speed=70, frames=6, fps=7)
    plan = plan_bake(effect, settings, no_progress, lambda _: None)
    for _, frame, (batch,) in plan.draw_lists(6, "", no_progress):
        run = Run(effect, Stage(motion, reach=20, speed=70))
        run.play_to(frame / 7, lambda: None)
        assert len(batch) > 3
        assert batch.position == pytest.approx(run.world.batches(exact=True)[0].position, abs=0.01)


@pytest.mark.parametrize("motion", ["circle", "line", "forward"])
def test_a_moving_effect_loops_exactly(motion):
    result = baked(effect_of(TRAIL), motion=motion, reach=20, speed=70, loop=True, frames=9, fps=7)
    assert result.frames.any() and not result.warnings
    assert any("for 1 lap a loop" in note for note in result.notes) == (motion != "forward")


def test_going_forward_leaves_the_trail_behind_the_pivot():
    result = baked(effect_of(TRAIL), motion="forward", speed=100, loop=True, frames=4, size=80)
    for frame in result.frames:
        columns = frame[..., 3].nonzero()[1] - result.pivot[0]
        assert (columns.min(), columns.max()) == pytest.approx((-30, 0), abs=4)
