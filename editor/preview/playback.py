"""Plays, pauses and seeks the preview, and tracks whether the simulation has caught up."""

import math
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, Signal

from ...engine import Batch, Effect, Ribbons, limits
from ...engine.arrays import STEP, STEPS_PER_SECOND
from ...engine.model.directing import Cue
from .. import timing
from ..document import Document
from ..parameters import usable
from ..worker import Worker
from .image_watch import ImageWatch
from .live_edits import needs_rerun, same_layers
from .simulation import FiredCopies, Request, SimulatedFrame, Simulation
from .stage import Stage

_REPLAY_DELAY = 0.4
"""Seconds between the end of a one-shot effect and its next start."""
_LONGEST_RERUN = 30
"""Past this time, an edit to a paused loop goes to the same point of an earlier cycle."""


class State(Enum):
    """How far the simulation has caught up. Whether it is playing or paused is another matter."""

    READY = auto()
    """The frame is up to date."""
    UPDATING = auto()
    """The live particles are being stepped, or given an edit. Leads to READY or FAILED."""
    SEEKING = auto()
    """The effect is being played from its start to `time`. Leads to READY or FAILED."""
    FAILED = auto()
    """The effect raised an exception. An edit, a seek or Play leads to SEEKING."""


class Playback(QObject):
    """Holds what the preview should show, and has a worker simulate it.

    No method but `wait` blocks. `frame_changed` is emitted when the result arrives.
    """

    time_changed = Signal()
    frame_changed = Signal()
    """`frame` is new, or a solo has changed which of its layers are drawn."""
    controls_changed = Signal()
    """`is_playing`, `speed`, `loop_range`, `solo`, `stage`, `compared` or `failure` changed."""
    images_changed = Signal()

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.state = State.READY
        self.is_playing = True
        self.time = 0.0
        self.speed = 1.0
        self.loop_range: tuple[float, float] | None = None
        self.solo: frozenset[str] = frozenset()
        """The only layers to draw, if any. The rest still run, since they may spawn into these."""
        self.frame_grid: tuple[float, float] | None = None
        """The start time and frame rate that `step` uses while the baked look is on."""
        self.compared: Effect | None = None
        """Another version of the effect, which is shown in its place."""
        self.stage = Stage()
        self.last_presses: tuple[Cue, ...] = ()
        """The triggers last fired by hand. Unlike `stage.presses`, they outlast a restart."""
        self.frame = SimulatedFrame()
        self._document = document
        self._effect = document.effect
        self._staged = self._effect, self.stage.presses, self._effect
        """Caches `staged`: an effect, presses, and that effect with those presses."""
        self._simulation = Simulation()
        self._worker = Worker("simulation", self)
        self._fired = FiredCopies()
        self._image_changes = 0
        self._watched = ""
        self._finished_for = 0.0
        ImageWatch(document, self).changed.connect(self._reload_images)
        document.opened.connect(self._open)
        document.changed.connect(self._follow_edit)
        self._open()

    @property
    def failure(self) -> str:
        return self.frame.failure if self.state is State.FAILED else ""

    @property
    def is_busy(self) -> bool:
        """Whether a newer frame is on its way."""
        return self._worker.is_busy

    @property
    def staged(self) -> Effect:
        """The effect as it is being played: with the pressed triggers among its cues."""
        effect, presses, _ = self._staged
        if effect is not self._effect or presses != self.stage.presses:
            self._staged = self._effect, self.stage.presses, self.stage.with_presses(self._effect)
        return self._staged[2]

    def batches(self) -> list[Batch | Ribbons]:
        """The frame's draw list, without the layers that a solo hides."""
        return [one for one in self.frame.batches if not self.solo or one.emitter in self.solo]

    def wait(self) -> None:
        """Blocks until the frame is up to date. This is for scripts and tests."""
        self._worker.wait()

    def shut_down(self) -> None:
        self._worker.close()

    def play(self) -> None:
        self.is_playing = True
        if self.state is State.FAILED:
            self._rerun()
        self.controls_changed.emit()

    def pause(self) -> None:
        if self.is_playing:
            self.is_playing = False
            self._update()  # for the exact instant, since a playing frame lags by up to a step
        self.controls_changed.emit()

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
        else:
            self.play()

    def restart(self) -> None:
        self._forget_presses()
        self.seek(self.loop_range[0] if self.loop_range else 0)

    def seek(self, time: float) -> None:
        """Goes to a time, and shows what playing from the start would. Fired copies are removed."""
        self._fired = FiredCopies()
        self._seek(min(max(time, 0), max(limits.SKIP_SECONDS, self.time + STEP)))

    def step(self, frames: int) -> None:
        """Pauses, and moves that many frames forward or back, to the start of a frame."""
        self.pause()
        start, rate = self.frame_grid or (0, STEPS_PER_SECOND)
        position = round((self.time - start) * rate, 3)
        frame = (math.floor(position) if frames > 0 else math.ceil(position)) + frames
        time = start + frame * (1 / rate)
        self.seek(time if frames > 0 and self.frame.is_exact else self._rerun_time(time))

    def advance(self, dt: float) -> None:
        """Plays `dt` seconds of real time. A loop range and a finished one-shot start over."""
        if not self.is_playing or self.state is State.SEEKING:
            return
        time = self.time + dt * self.speed
        start, end = self.loop_range or (0, math.inf)
        self._finished_for = self._finished_for + dt if self.frame.is_finished else 0
        is_at_end = time >= end - 1e-5 if self.loop_range else self._finished_for >= _REPLAY_DELAY
        if is_at_end:
            self._forget_presses()
            self._seek(start)
        else:
            self.time = time
            self._update()
            self.time_changed.emit()

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.controls_changed.emit()

    def set_loop_range(self, times: tuple[float, float] | None) -> None:
        if times:
            start = max(min(times), 0)
            times = start, max(*times, start + STEP)
        self.loop_range = times
        if times and self.is_playing and self.time < times[0]:
            self.restart()
        self.controls_changed.emit()

    def toggle_solo(self, *names: str) -> None:
        """Solos the layers or, if any of them is solo, ends that."""
        are_new = self.solo.isdisjoint(names)
        self.solo = self.solo.union(names) if are_new else self.solo.difference(names)
        self.controls_changed.emit()
        self.frame_changed.emit()

    def compare_with(self, version: Effect | None) -> None:
        """Shows that version at the current time, or with None the document's effect again."""
        if version is not self.compared:
            self.compared = version
            self._rerun()
            self.controls_changed.emit()

    def watch(self, layer: str) -> None:
        """Has each frame report this layer's particles' ages, as `lives`. "" stops that."""
        if layer != self._watched:
            self._watched = layer
            if layer and self.state is not State.FAILED:
                self._update()

    def set_stage(self, stage: Stage) -> None:
        """Changes the stage. While playing, the emitter moves at the next step."""
        if stage != self.stage:
            self.stage = stage
            if not self._is_live:
                self._rerun()
            self.controls_changed.emit()

    def try_value(self, name: str, value: float | str) -> None:
        """Sets a parameter in the preview alone."""
        values = usable(self._effect, {**self.stage.values, name: value})
        self.set_stage(replace(self.stage, values=values))

    def press(self, trigger: str) -> None:
        """Fires a trigger at the next step. It is a cue until the effect starts over."""
        self.play()
        # Far into a loop, the cue would lie beyond the timeline. So the clock is put back by whole
        # cycles, which leaves the live particles as they are.
        late = (
            0 if self.loop_range else self.time - timing.earliest_equivalent(self.staged, self.time)
        )
        dropped = math.floor(late * STEPS_PER_SECOND + 1e-6) * STEP
        self.time = max(self.time - dropped, 0)
        time = (math.floor(self.time * STEPS_PER_SECOND + 1e-3) + 1) * STEP
        earlier = [press for press in self.stage.presses if press.time <= time + STEP / 2]
        self.last_presses = (*earlier, Cue(trigger=trigger, time=round(time, 3)))
        dropped += self.stage.dropped
        self.set_stage(replace(self.stage, presses=self.last_presses, dropped=dropped))

    def keep_presses(self) -> None:
        """Adds the last presses to the effect's rehearsal. This is an edit, and may be refused."""
        kept = self._effect.changed(rehearsal=(*self._effect.rehearsal, *self.last_presses))
        self.last_presses = ()
        self._forget_presses()
        self._document.apply("Keep as cues", kept)
        self.controls_changed.emit()

    def fire(self, place: complex) -> None:
        """Starts an extra copy of the effect at that place, which plays one cycle."""
        self.play()
        self._fired.clicks.append(place)
        self._update()

    @property
    def _is_live(self) -> bool:
        """Whether a change should apply to the live particles, instead of rerunning the effect."""
        return self.is_playing and self.state is not State.SEEKING

    def _forget_presses(self) -> None:
        if self.stage.presses:
            self.stage = replace(self.stage, presses=(), dropped=0.0)
            self.controls_changed.emit()

    def _open(self) -> None:
        self._worker.cancel()
        self._effect, self.compared = self._document.effect, None
        self.loop_range, self.solo, self.frame = None, frozenset(), SimulatedFrame()
        self.stage, self.last_presses = self.stage.for_effect(self._effect), ()
        self.seek(0)
        self.controls_changed.emit()

    def _follow_edit(self) -> None:
        """Takes on the edited effect, and drops the values, presses and solos that it lost."""
        old, new = self._effect, self._document.effect
        if new is old:
            return
        self._effect = new
        self.stage = self.stage.after_edit(new)
        self.last_presses = replace(self.stage, presses=self.last_presses).after_edit(new).presses
        if self.solo:
            self.solo = same_layers(self.solo, old, new)
            self.controls_changed.emit()
        self._show_change(from_start=needs_rerun(old, new))

    def _reload_images(self) -> None:
        self._image_changes += 1
        self._show_change(from_start=False)
        self.images_changed.emit()

    def _show_change(self, from_start: bool) -> None:
        if self._is_live and not from_start:
            self._update()
        else:
            self._rerun()

    def _rerun_time(self, time: float) -> float:
        """The time to rerun to. Far into a loop, it is the same point of an earlier cycle."""
        is_far = self.is_playing or time > _LONGEST_RERUN
        return min(
            timing.earliest_equivalent(self.staged, time) if is_far else time, limits.SKIP_SECONDS
        )

    def _rerun(self) -> None:
        """Simulates from the start to the current time."""
        self._seek(self.time if self.loop_range else self._rerun_time(self.time))

    # Only the three methods below change `state`.

    def _seek(self, time: float) -> None:
        had_failed = self.state is State.FAILED
        self.state, self.time, self._finished_for = State.SEEKING, time, 0.0
        self._update()
        self.time_changed.emit()
        if had_failed:
            self.controls_changed.emit()

    def _update(self) -> None:
        """Asks the worker for a frame of things as they are now. A seek stays a seek."""
        is_seek = self.state is State.SEEKING
        self.state = State.SEEKING if is_seek else State.UPDATING
        request = Request(
            effect=self.compared or self._effect,
            stage=self.stage.after_edit(self.compared) if self.compared else self.stage,
            time=self.time,
            is_seek=is_seek,
            is_playing=self.is_playing,
            fired=self._fired,
            image_changes=self._image_changes,
            watched=self._watched,
        )
        self._worker.replace(partial(self._simulation.answer, request), self._receive)

    def _receive(self, frame: SimulatedFrame) -> None:
        """Shows a frame, even if a newer one is on its way: a drag would otherwise show none."""
        self.frame = frame
        if not self._worker.is_busy:
            self.state = State.FAILED if frame.failure else State.READY
        if self.state is State.FAILED:
            self.is_playing, self._fired = False, FiredCopies()
            self.controls_changed.emit()
        self.frame_changed.emit()
