"""Thousands of random edits, undos, seeks and saves, through the real window."""

import os
from dataclasses import fields

import numpy as np
import pytest
from effects import STEP, burst, effect_of, rate
from monkey import Monkey
from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from motefx.editor.files.sources import without_preset_files
from motefx.editor.preview.stage import Stage
from motefx.engine import World, load
from motefx.ui.inspector.row import Row

SEED = int(os.environ.get("MOTEFX_SEED", "1"))
"""Another seed is another search for faults."""
ROUNDS, TURNS = 8, 250
FIRST = effect_of(
    {
        "counters": rate(30) + burst(4, time=0.1),
        "max_particles": 40,
        "zone": {"type": "disc", "radius": 30},
        "speed": [40, 120],
        "look": {"scale": {"keys": [{"t": 0, "value": 1}, {"t": 1, "value": 0.2}]}},
        "behaviors": [{"type": "gravity", "y": 90}, {"type": "sub_emitter", "emitter": "b"}],
    },
    {
        "max_particles": 40,
        "zone": {"type": "polygon", "points": [[0, 0], [40, 0], [0, 40]]},
        "tweens": [{"x": 30, "duration": 0.3}],
        "look": {"sprite": {"image": "dot.png"}, "color": {"stops": [{"t": 0, "color": "#f00"}]}},
    },
)


class Session(Monkey):
    def __init__(self, window, seed):
        super().__init__(window, seed)
        self.stack, self.path = self.document.undo_stack, self.document.path
        self.particles_compared = 0

    @property
    def effect(self):
        """The ready-made images are embedded, as saving does to them on purpose."""
        return without_preset_files(self.document.effect)

    def turn(self):
        weights = {
            self.use_inspector: 25,
            self.use_curves: 5,
            self.use_layers: 6,
            self.use_canvas: 6,
            self.use_timeline: 5,
            self.set_any_number: 35,
            self.undo: 9,
            self.redo: 4,
            self.save: 2,
            self.seek: 2,
            self.play: 1,
        }
        self.dice.choices(list(weights), list(weights.values()))[0]()
        self.finish()
        assert not self.document.in_gesture
        if self.document.effect.prewarm > 0.1:  # each later edit would play all of it again
            self.document.set(("prewarm",), 0.05)

    def undo(self):
        self._travel("Ctrl+Z", "Ctrl+Y", self.stack.canUndo())

    def redo(self):
        self._travel("Ctrl+Y", "Ctrl+Z", self.stack.canRedo())

    def _travel(self, there, back, is_possible):
        before, index = self.effect, self.stack.index()
        self.press(there)
        assert (self.stack.index() != index) == (self.effect != before) == is_possible
        if is_possible and self.dice.random() < 0.2:
            self.press(back)
            assert self.effect == before

    def save(self):
        before = self.effect
        self.press("Ctrl+S")
        content, loaded = self.path.read_bytes(), load(self.path)
        assert loaded == before == self.effect and not self.document.is_modified
        loaded.save(self.path.with_name("again.json"))
        assert self.path.with_name("again.json").read_bytes() == content

    def play(self):
        """Edits that follow are made to a running effect, which a seek must then forget."""
        self.window.playback.play()
        self.window.playback.wait()
        self.window.playback.advance(0.1)
        self.window.playback.wait()

    def seek(self):
        playback, time = self.window.playback, self.dice.randrange(45) * STEP
        playback.pause()
        playback.set_stage(Stage())
        for name in playback.solo:
            playback.toggle_solo(name)
        playback.seek(time)
        playback.wait()
        self.save()
        world = World()
        world.play(load(self.path))
        world.skip(time)
        assert not playback.failure
        for ours, theirs in zip(playback.batches(), world.batches(exact=True), strict=True):
            self.particles_compared += len(ours)
            for field in fields(ours):
                shown, fresh = getattr(ours, field.name), getattr(theirs, field.name)
                if field.name == "texture":
                    shown, fresh = shown.frames, fresh.frames
                np.testing.assert_array_equal(shown, fresh, field.name)
                assert not isinstance(shown, np.ndarray) or np.isfinite(shown).all()
        self.check_inspector()
        QApplication.processEvents()  # so that every panel paints
        playback.seek(STEP)

    def check_inspector(self):
        for row in self.window.inspector.findChildren(Row):
            assert not row.isVisible() or row.value == self.document.get(row.place.path)


@pytest.fixture
def dismissing_dialogs():
    """A file chooser would wait for ever."""
    timer = QTimer(interval=20)
    timer.timeout.connect(lambda: (dialog := QApplication.activeModalWidget()) and dialog.reject())
    timer.start()
    yield
    timer.stop()


@pytest.mark.slow
def test_nothing_is_lost_or_changed_on_the_way(open_editor, tmp_path, dismissing_dialogs, caplog):
    path = tmp_path / "first.json"
    Image.new("RGBA", (8, 8), "white").save(tmp_path / "dot.png")
    FIRST.save(path)
    first = path.read_bytes()
    session, steps = Session(open_editor(path), SEED), 0
    for _ in range(ROUNDS):
        for _ in range(TURNS):
            session.turn()
        session.seek()
        last, done = session.effect, session.stack.index()
        for _ in range(done):
            session.press("Ctrl+Z")
        session.seek()
        assert path.read_bytes() == first
        steps += done
    session.stack.setIndex(done)
    assert session.effect == last
    assert steps > ROUNDS * TURNS / 5 and session.particles_compared > 200
    assert not [record for record in caplog.records if record.exc_info]
