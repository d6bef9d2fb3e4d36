from typing import Literal

import numpy as np
import pytest
from effects import burst, effect_of, rate
from PIL import Image
from shiboken6 import delete

from motefx.editor.document import Document
from motefx.editor.preview import playback as playback_module
from motefx.editor.preview.playback import Playback
from motefx.editor.preview.stage import Stage
from motefx.engine import Behavior, World

SPRAY = {
    "counters": rate(90),
    "speed": [50, 150],
    "angle": [-180, 180],
    "inherit_velocity": 0.5,
    "behaviors": [{"type": "noise"}, {"type": "gravity", "y": 200}],
}
SPEED = ("emitters", 0, "speed")


@pytest.fixture
def start(qapp):
    documents = []

    def start(*layers, **settings):
        documents.append(document := Document(effect_of(*layers, **settings)))
        return document, Playback(document, document)

    yield start
    for document in documents:
        delete(document)  # here, and not on whichever thread next collects garbage


@pytest.fixture
def slow_machine(monkeypatch):
    """Every budget runs out after one step."""
    monkeypatch.setattr(playback_module, "_AT_ONCE", -1)
    monkeypatch.setattr(playback_module, "_SLICE", -1)


def places(playback):
    playback.finish_seeking()
    return np.concatenate([batch.position for batch in playback.batches()])


def fresh(effect, time):
    world = World()
    world.play(effect)
    world.skip(time)
    return np.concatenate([batch.position for batch in world.batches(exact=True)])


@pytest.mark.parametrize("motion", ["still", "circle", "line"])
def test_seeking_either_way_gives_exactly_what_playing_gave(start, motion):
    _, playback = start(SPRAY)
    playback.set_stage(Stage(motion, 20 + 5j))
    playback.restart()
    for dt in (0.007, 0.031, 0.016, 0.1) * 4:
        playback.advance(dt)
    playback.pause()
    time, played = playback.time, places(playback)
    for elsewhere in (0.21, 0.9):
        playback.seek(elsewhere)
        playback.seek(time)
        np.testing.assert_allclose(places(playback), played, atol=1e-4)


@pytest.mark.parametrize("prewarm", [0, 0.51])
def test_a_seek_shows_what_a_game_would(start, prewarm):
    document, playback = start(SPRAY, prewarm=prewarm)
    playback.pause()
    playback.seek(0.42)
    np.testing.assert_allclose(places(playback), fresh(document.effect, 0.42), atol=1e-4)


def test_an_edit_while_playing_keeps_the_particles_in_flight(start):
    document, playback = start(SPRAY)
    playback.advance(0.5)
    before = playback.copy.particles().position
    document.set(SPEED, 1000)
    np.testing.assert_array_equal(playback.copy.particles().position, before)
    playback.advance(1 / 60)
    assert np.hypot(*playback.copy.particles().velocity[-1]) == pytest.approx(1000, rel=0.02)


@pytest.mark.parametrize(
    ("layer", "path", "value"),
    [
        (SPRAY, ("seed",), 5),
        (SPRAY, ("prewarm",), 0.25),
        ({"counters": burst(3), "lifetime": None, "max_particles": 3}, SPEED, 100),
        ({"counters": burst(3, once=True), "lifetime": 5}, SPEED, 100),
    ],
)
def test_an_edit_to_what_happens_only_once_shows_while_playing(start, layer, path, value):
    document, playback = start(layer)
    playback.advance(0.5)
    document.set(path, value)
    playback.pause()
    np.testing.assert_allclose(places(playback), fresh(document.effect, 0.5), atol=1e-4)


def test_a_newer_edit_supersedes_one_still_being_worked_out(start, qtbot, slow_machine):
    document, playback = start(SPRAY)
    playback.pause()
    playback.seek(0.5)
    old = places(playback)
    document.set(SPEED, 400)
    document.set(("emitters", 0, "look", "color"), "#ff0000")
    assert playback.is_seeking
    (meanwhile,) = playback.batches()
    np.testing.assert_array_equal(meanwhile.position, old)
    assert meanwhile.color[0].tolist() == [255, 0, 0, 255]

    document.set(SPEED, 10)
    qtbot.waitUntil(lambda: not playback.is_seeking)
    assert playback.time == 0.5
    np.testing.assert_allclose(places(playback), fresh(document.effect, 0.5), atol=1e-4)


@pytest.mark.parametrize("edited", [0, 1, 2])
def test_a_paused_edit_shows_exactly_before_the_other_layers_are_run_again(
    start, qtbot, slow_machine, edited
):
    parent = SPRAY | {"behaviors": [{"type": "sub_emitter", "emitter": "c", "on": "birth"}]}
    document, playback = start(parent, SPRAY, {"speed": 20}, SPRAY)
    playback.pause()
    playback.seek(0.21)
    playback.finish_seeking()
    document.set(("emitters", edited, "speed"), 400)
    pictures = []
    playback.advanced.connect(lambda: pictures.append((playback.is_seeking, playback.batches())))
    qtbot.waitUntil(lambda: not playback.is_seeking)
    assert [is_seeking for is_seeking, _ in pictures] == [True, False]
    for _, batches in pictures:
        shown = np.concatenate([batch.position for batch in batches])
        np.testing.assert_allclose(shown, fresh(document.effect, 0.21), atol=1e-4)


def test_a_trail_opens_in_motion_and_other_effects_stand_still(start):
    document, playback = start({"counters": [{"type": "distance", "spacing": 10}]})
    playback.advance(31 / 60)  # 155 px at the stage's speed
    assert playback.world.count == 15
    for other in (document.effect.changed(tags=["projectile"]), effect_of(SPRAY)):
        document.open(other)
        assert playback.stage.motion == "still"


def test_a_long_prewarm_does_not_hold_up_opening(start, slow_machine):
    _, playback = start(SPRAY, prewarm=60)
    assert playback.is_seeking


def test_a_heavy_frame_drops_time_and_builds_no_backlog(start):
    _, playback = start(SPRAY)
    playback.advance(0.25, budget=-1)
    assert playback.time == pytest.approx(1 / 60)
    playback.record_frame(0)
    assert playback.meter.summary().is_slowed
    playback.advance(1 / 60)
    assert playback.time == pytest.approx(2 / 60)


def test_an_edit_far_into_a_loop_keeps_the_point_in_the_cycle(start):
    document, playback = start({"counters": burst(1), "lifetime": 1.5})
    playback.pause()
    playback.seek(31.25)
    document.set(SPEED, 10)
    assert playback.time == 2.25


def test_a_one_shot_replays_after_a_rest(start):
    _, playback = start({"counters": burst(5), "lifetime": 0.2}, duration=0.1, loop=False)
    counts = []
    for _ in range(8):
        playback.advance(0.11)
        counts.append(playback.world.count)
    assert counts[:3] == [5, 0, 0]
    assert 5 in counts[3:]


def test_solo_follows_a_rename_and_ends_with_its_layer(start):
    document, playback = start({"counters": burst(1)}, {"counters": burst(2)})
    playback.toggle_solo("b")
    document.set(("emitters", 1, "name"), "sparks")
    assert [batch.emitter for batch in playback.batches()] == ["sparks"]
    assert playback.world.count == 3
    document.set(("emitters",), document.effect.emitters[:1])
    assert [batch.emitter for batch in playback.batches()] == ["a"]


@pytest.mark.parametrize("hook", ["setup", "update"])
@pytest.mark.parametrize("is_playing", [True, False])
def test_a_failing_plug_in_pauses_and_undo_recovers(start, monkeypatch, hook, is_playing):
    monkeypatch.setattr(Behavior, "types", dict(Behavior.types))

    class Faulty(Behavior):
        type: Literal["faulty"] = "faulty"

    setattr(Faulty, hook, lambda *_: 1 / 0)
    document, playback = start(SPRAY)
    playback.advance(0.5)
    if not is_playing:
        playback.pause()
    reports = []
    playback.failed.connect(reports.append)
    document.set(("emitters", 0, "behaviors"), [{"type": "faulty"}])
    playback.advance(0.1)
    assert not playback.is_playing
    assert len(reports) == 1
    assert "ZeroDivisionError" in reports[0]
    assert "test_playback.py, line" in reports[0]

    document.undo()
    assert not playback.failure
    np.testing.assert_allclose(places(playback), fresh(document.effect, 0.5), atol=1e-4)


def test_an_image_is_followed_through_renaming_saves_and_removal(start, qtbot, tmp_path):
    file = tmp_path / "art" / "spark.png"
    _, playback = start({"counters": burst(1), "look": {"sprite": {"image": str(file)}}})
    file.parent.mkdir()
    for side in (2, 3, 4):
        Image.new("RGBA", (side, side), "red").save(tmp_path / "saving.png")
        with qtbot.waitSignal(playback.images_changed):
            (tmp_path / "saving.png").replace(file)
        assert playback.batches()[0].texture.frames.shape[1] == side
    with qtbot.waitSignal(playback.images_changed):
        file.unlink()
    assert playback.batches()[0].texture.problems
