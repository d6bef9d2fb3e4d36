from threading import current_thread, main_thread
from time import sleep
from typing import Literal

import numpy as np
import pytest
from benches import shown_copy
from effects import burst, effect_of, rate
from PIL import Image
from shiboken6 import delete

from motefx.editor.document import Document
from motefx.editor.preview.playback import Playback, State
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
        playback = Playback(document, document)
        playback.wait()
        return document, playback

    yield start
    for document in documents:
        delete(document)  # here, and not on whichever thread next collects garbage


@pytest.fixture
def slow_plug_in(monkeypatch):
    """Declares a behavior that takes 20 ms a step, and lists the thread of each call."""
    monkeypatch.setattr(Behavior, "types", dict(Behavior.types))
    calls = []

    class Slow(Behavior):
        type: Literal["slow"] = "slow"

        def update(self, particles, dt):
            calls.append(current_thread())
            sleep(0.02)

    return calls


def places(playback):
    playback.wait()
    return np.concatenate([batch.position for batch in playback.batches()])


def count(playback):
    """The number of particles that the status bar gives."""
    playback.wait()
    return sum(playback.frame.counts.values())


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
    playback.wait()
    for dt in (0.007, 0.031, 0.016, 0.1) * 4:
        playback.advance(dt)
        playback.wait()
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
    before = places(playback)
    document.set(SPEED, 1000)
    np.testing.assert_array_equal(places(playback), before)
    playback.advance(1 / 60)
    assert np.hypot(*shown_copy(playback).particles().velocity[-1]) == pytest.approx(1000, rel=0.02)
    playback.advance(0.3 - 1 / 60)
    assert np.hypot(*places(playback).T).max() == pytest.approx(300, rel=0.1)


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
    playback.wait()
    document.set(path, value)
    playback.pause()
    np.testing.assert_allclose(places(playback), fresh(document.effect, 0.5), atol=1e-4)


def test_the_last_of_many_quick_edits_is_the_one_shown(start, qtbot):
    document, playback = start(SPRAY)
    playback.pause()
    playback.seek(0.5)
    for speed in range(400, 9, -10):
        document.set(SPEED, speed)
    qtbot.waitUntil(lambda: playback.state is State.READY)
    assert playback.time == 0.5
    np.testing.assert_allclose(places(playback), fresh(document.effect, 0.5), atol=1e-4)


def test_an_edit_during_a_seek_is_not_taken_for_a_live_one(start):
    document, playback = start(SPRAY)
    playback.seek(0.5)
    document.set(SPEED, 10)
    playback.pause()
    np.testing.assert_allclose(places(playback), fresh(document.effect, 0.5), atol=1e-4)


def test_a_trail_opens_in_motion_and_other_effects_stand_still(start):
    document, playback = start({"counters": [{"type": "distance", "spacing": 10}]})
    playback.advance(31 / 60)  # 155 px at the stage's speed
    assert count(playback) == 15
    for other in (document.effect.changed(tags=["projectile"]), effect_of(SPRAY)):
        document.open(other)
        assert playback.stage.motion == "still"


@pytest.mark.parametrize("interruption", ["edit", "seek", "open"])
def test_a_long_seek_holds_nothing_up_and_is_given_up(start, qtbot, slow_plug_in, interruption):
    document, playback = start(SPRAY | {"behaviors": [{"type": "slow"}]})
    playback.pause()
    playback.seek(25)
    qtbot.waitUntil(lambda: len(slow_plug_in) > 2)
    assert playback.state is State.SEEKING
    if interruption == "edit":
        document.set(("emitters", 0, "behaviors"), [])
    elif interruption == "seek":
        playback.seek(0.05)
    else:
        document.open(effect_of({"counters": burst(3)}))
    np.testing.assert_allclose(places(playback), fresh(document.effect, playback.time), atol=1e-4)
    assert slow_plug_in[0] is not main_thread()
    assert len(slow_plug_in) < 100


def test_a_long_prewarm_holds_up_neither_opening_nor_closing(start, qtbot, slow_plug_in):
    document, playback = start()
    document.open(effect_of(SPRAY | {"behaviors": [{"type": "slow"}]}, prewarm=60))
    qtbot.waitUntil(lambda: bool(slow_plug_in))
    playback.shut_down()
    assert len(slow_plug_in) < 100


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
        counts.append(count(playback))
    assert counts[:3] == [5, 0, 0]
    assert 5 in counts[3:]


def test_solo_follows_a_rename_and_ends_with_its_layer(start):
    document, playback = start({"counters": burst(1)}, {"counters": burst(2)})
    playback.toggle_solo("b")
    document.set(("emitters", 1, "name"), "sparks")
    playback.wait()
    assert [batch.emitter for batch in playback.batches()] == ["sparks"]
    assert count(playback) == 3
    document.set(("emitters",), document.effect.emitters[:1])
    playback.wait()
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
    playback.wait()
    document.set(("emitters", 0, "behaviors"), [{"type": "faulty"}])
    playback.advance(0.1)
    playback.wait()
    assert not playback.is_playing
    assert "ZeroDivisionError" in playback.failure
    assert "test_playback.py, line" in playback.failure

    document.undo()
    assert not playback.failure
    stopped_at = 0.6 if is_playing else 0.5
    np.testing.assert_allclose(places(playback), fresh(document.effect, stopped_at), atol=1e-4)


def test_an_image_is_followed_through_renaming_saves_and_removal(start, qtbot, tmp_path):
    file = tmp_path / "art" / "spark.png"
    _, playback = start({"counters": burst(1), "look": {"sprite": {"image": str(file)}}})
    file.parent.mkdir()
    for side in (2, 3, 4):
        Image.new("RGBA", (side, side), "red").save(tmp_path / "saving.png")
        with qtbot.waitSignal(playback.images_changed):
            (tmp_path / "saving.png").replace(file)
        playback.wait()
        assert playback.batches()[0].texture.frames.shape[1] == side
    with qtbot.waitSignal(playback.images_changed):
        file.unlink()
    playback.wait()
    assert playback.batches()[0].texture.problems
