"""Plays the document's effect in the real engine, following each edit without restarting."""

import logging
import math
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QObject, QTimer, Signal

from ...engine import Batch, Copy, Effect, Ribbons, World, limits
from ...engine.arrays import STEP, STEPS_PER_SECOND
from .. import timing
from ..document import Document
from .carrying import is_too_late, same_layers
from .draft import Draft
from .image_watch import ImageWatch
from .meter import Meter, Reading
from .stage import Stage
from .take import Take

_AT_ONCE = 0.1
"""Seconds of work. A seek that needs no more is done before `seek` returns."""
_SLICE = 0.012
_REPLAY_REST = 0.4
_LONGEST_RERUN = 30
"""Past this time, an edit to a paused loop goes to the same point of an earlier cycle."""
_NOTHING = Effect.from_dict({"format": "motefx", "version": 1, "emitters": []})
_log = logging.getLogger("motefx")


class Playback(QObject):
    advanced = Signal()
    """There is a new moment, or a new effect, to draw."""
    state_changed = Signal()
    """Playing, seeking, the speed, the loop range, the solo layers, the stage or the failure."""
    failed = Signal(str)
    """The effect raised an exception, as a plug-in may, and has been paused."""
    images_changed = Signal()

    def __init__(self, document: Document, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.is_playing = True
        self.time = 0.0
        self.speed = 1.0
        self.loop_range: tuple[float, float] | None = None
        self.solo: frozenset[str] = frozenset()
        """The only layers to draw, if any. The rest still run, since they may spawn into these."""
        self.stage = Stage()
        self.failure = ""
        self.meter = Meter()
        self._document = document
        self._effect = document.effect
        self._shown = Take(_NOTHING, self.stage)
        self._sought: Take | None = None
        self._draft: Draft | None = None
        self._next_draft: Draft | None = None
        self._shots = World()
        self.counts: dict[str, int] = {}
        """Live particles by layer, as of the last `batches`."""
        self._worked = self._rested = 0.0
        self._is_slowed = False
        self._slices = QTimer(self, interval=0)
        self._slices.timeout.connect(self._seek_on)
        ImageWatch(document, self).changed.connect(self._reload_images)
        document.opened.connect(self._open)
        document.changed.connect(self._follow_edit)
        self._open()
        self._work(2 * _AT_ONCE)  # no control waits yet, and a window should open on its effect

    @property
    def world(self) -> World:
        return self._shown.world

    @property
    def copy(self) -> Copy:
        return self._shown.copy

    @property
    def is_seeking(self) -> bool:
        """Whether the picture is still on its way to `time`."""
        return self._sought is not None

    @property
    def is_drafting(self) -> bool:
        """Whether the layers that an edit has moved are not yet shown where they now are."""
        return self._next_draft is not None

    def play(self) -> None:
        self.is_playing = True
        if self.failure:
            self._rerun()
        self.state_changed.emit()

    def pause(self) -> None:
        self.is_playing = False
        self.state_changed.emit()
        self.advanced.emit()

    def toggle(self) -> None:
        self.pause() if self.is_playing else self.play()

    def shut_down(self) -> None:
        self._sought = self._next_draft = None
        self._slices.stop()

    def restart(self) -> None:
        self.seek(self.loop_range[0] if self.loop_range else 0)

    def seek(self, time: float) -> None:
        """Shows what playing from the start would. A long way is worked out between events."""
        self._shots = World()
        self._go_to(min(max(time, 0), max(limits.SKIP_SECONDS, self.time + STEP)))

    def finish_seeking(self) -> None:
        while self.is_seeking:
            self._seek_on()

    def step(self, frames: int) -> None:
        """Pauses, and goes that many steps on or back, landing on a whole one."""
        self.pause()
        steps = round(self.time * STEPS_PER_SECOND, 3)
        time = ((math.floor(steps) if frames > 0 else math.ceil(steps)) + frames) * STEP
        goes_on = frames > 0 and self._shown.is_exact
        self.seek(time if goes_on else self._affordable(time))

    def advance(self, dt: float, budget: float = math.inf) -> None:
        """Plays `dt` of real time. What `budget` seconds of work cannot cover is dropped."""
        if not self.is_playing or self.is_seeking:
            return
        goal = self.time + dt * self.speed
        start, end = self.loop_range or (0, math.inf)
        with self._working():
            self._is_slowed = not self._shown.run_to(min(goal, end), budget)
            played, self.time = max(self._shown.time - self.time, 0), self._shown.time
            self._shots.update(played)
            self._rested = self._rested + dt if self.copy.finished else 0
        is_over = self.time >= end - 1e-5 if self.loop_range else self._rested >= _REPLAY_REST
        if self.is_playing and is_over:
            self._go_to(start)
        else:
            self.advanced.emit()

    def batches(self) -> list[Batch | Ribbons]:
        shown, counts = [], Counter[str]()
        with self._working():
            for world in (self.world, self._shots):
                batches = world.batches(exact=not self.is_playing)
                if self._draft and world is self.world:
                    batches = self._draft.over(batches, self._effect)
                # A layer's ribbons and markers have as many entries as its sprites.
                counts.update({batch.emitter: len(batch) for batch in batches})
                shown += [one for one in batches if not self.solo or one.emitter in self.solo]
        self.counts = counts
        return shown

    def record_frame(self, draw_seconds: float) -> None:
        """Notes that the last `batches` are on screen."""
        self.meter.readings.append(
            Reading(perf_counter(), self.counts, self._worked, draw_seconds, self._is_slowed)
        )
        self._worked = 0.0

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.state_changed.emit()

    def set_loop_range(self, times: tuple[float, float] | None) -> None:
        if times:
            start = max(min(times), 0)
            times = start, max(*times, start + STEP)
        self.loop_range = times
        if times and self.is_playing and self.time < times[0]:
            self.restart()
        self.state_changed.emit()

    def toggle_solo(self, name: str) -> None:
        self.solo ^= {name}
        self.state_changed.emit()
        self.advanced.emit()

    def set_stage(self, stage: Stage) -> None:
        if stage == self.stage:
            return
        self.stage = stage
        with self._working():
            self._shown.restage(stage)
        if self.is_seeking or not self.is_playing:
            self._rerun()
        self.state_changed.emit()

    def fire(self, place: complex) -> None:
        """Plays one cycle of another copy, as a game would. A seek clears them."""
        self.play()
        with self._working():
            self._shots.play(self._effect.changed(loop=False, prewarm=0), place.real, place.imag)

    def _clear(self) -> None:
        self._shown, self._shots = Take(_NOTHING, self.stage), World()
        self._shown.is_exact = False
        self._sought = self._draft = self._next_draft = None

    def _open(self) -> None:
        self._effect = self._document.effect
        self.loop_range, self.solo = None, frozenset()
        self.stage = self.stage.for_effect(self._effect)
        self._clear()
        self.meter.readings.clear()
        self.seek(0)
        self.state_changed.emit()

    def _follow_edit(self) -> None:
        old, new = self._effect, self._document.effect
        if new is old:
            return
        self._effect = new
        if self.solo:
            self.solo = same_layers(self.solo, old, new)
            self.state_changed.emit()
        if self.is_playing and not self.is_seeking and not is_too_late(old, new):
            with self._working():
                self._shown.replace(new)
                for shot in {id(copy.effect): copy.effect for copy in self._shots.copies}.values():
                    self._shots.replace(shot, new.changed(loop=False, prewarm=0))
            self.advanced.emit()
            return
        self._rerun()
        if self.is_seeking:
            self._show_meanwhile(new)

    def _show_meanwhile(self, effect: Effect) -> None:
        """Until the seek is done, the old particles wear the new look under a draft."""
        with self._working():
            self._shown.dress(effect)
            if not self.is_playing and math.isclose(self._shown.time, self.time, abs_tol=1e-5):
                self._next_draft = Draft.of(self._shown.effect, effect, self.stage)
        if self._next_draft:
            self._work(_AT_ONCE / 2)
        else:
            self._draft = None

    def _reload_images(self) -> None:
        self.world.reload_images()
        self._shots.reload_images()
        self._shown.is_exact = False  # a mask zone may have changed
        self.advanced.emit() if self.is_playing else self._rerun()
        self.images_changed.emit()

    def _affordable(self, time: float) -> float:
        is_far = self.is_playing or time > _LONGEST_RERUN
        return min(timing.folded(self._effect, time) if is_far else time, limits.SKIP_SECONDS)

    def _rerun(self) -> None:
        self._shown.is_exact = False
        if self._sought:
            self._sought.is_exact = False
        self._go_to(self.time if self.loop_range else self._affordable(self.time))

    def _go_to(self, time: float) -> None:
        was_seeking, had_failed = self.is_seeking, bool(self.failure)
        self.time, self._rested, self.failure = time, 0.0, ""
        self._next_draft = None
        with self._working():
            takes = (self._sought, self._shown)
            behind = [take for take in takes if take and take.is_exact and take.time <= time]
            self._sought = behind[0] if behind else Take(self._effect, self.stage)
        # What clearly will not be done at once should not hold up the controls by trying.
        is_far = self._sought and (time - self._sought.time) * self._shown.pace > _AT_ONCE
        self._work(_SLICE if was_seeking or is_far else _AT_ONCE)
        if had_failed or was_seeking != self.is_seeking:
            self.state_changed.emit()
        self.advanced.emit()

    def _seek_on(self) -> None:
        draft = self._draft
        self._work(_SLICE)
        if not self.is_seeking:
            self.state_changed.emit()
        if not self.is_seeking or self._draft is not draft:
            self.advanced.emit()

    def _work(self, budget: float) -> None:
        with self._working():
            if self._next_draft:
                if self._next_draft.run_to(self.time, budget):
                    self._draft, self._next_draft = self._next_draft, None
            elif self._sought and self._sought.run_to(self.time, budget):
                self._shown, self._sought, self._draft = self._sought, None, None
        self._worked = 0.0  # catching up is no part of a frame's cost
        self._slices.start() if self.is_seeking else self._slices.stop()

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Times the engine's work, and keeps a plug-in's exception from going any further."""
        start = perf_counter()
        try:
            yield
        except Exception as error:
            _log.exception("the preview was paused")
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(place.filename).name}, line {place.lineno}"
            self.failure = f"{type(error).__name__}: {error} ({where})"
            self._clear()
            self.pause()
            self.failed.emit(self.failure)
        self._worked += perf_counter() - start
