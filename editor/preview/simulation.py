"""Simulates the preview on its own thread: requests go in, and frames come out."""

import logging
import traceback
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from ...engine import Batch, Effect, Ribbons, World, limits
from ...engine.control.world import LONGEST_UPDATE
from ...engine.model.directing import Cue
from .. import timing
from ..rehearsal import Rehearsal
from ..values.playhead import Playhead, over_life
from ..worker import Checkpoint
from .run import Flash, Run
from .stage import Stage

_log = logging.getLogger("motefx")
_MOST_WATCHED = 5000
"""A layer with more particles reports their ages only while paused, since that takes time."""


class FiredCopies:
    """The copies that clicks have fired. Each plays one cycle, or the rehearsal."""

    def __init__(self) -> None:
        self.clicks: deque[complex] = deque()
        """Where copies are still to be started. Only this is touched by the UI thread."""
        self.world = World()
        self._rehearsal = Rehearsal(self.world)
        self._effect: Effect | None = None

    def update(self, effect: Effect, stage: Stage, seconds: float) -> None:
        """Applies any edit to the copies, starts those that were clicked for, and advances them."""
        if effect is not self._effect:
            self._effect = effect
            for copy in self.world.copies:
                copy.replace(_one_cycle(effect))
        while self.clicks:
            place = self.clicks.popleft()
            self.world.level = stage.level()
            copy = self.world.play(
                _one_cycle(effect), place.real, place.imag, parameters=stage.values
            )
            self._rehearsal.start(copy, _with_an_end(effect))
        self._rehearsal.skip(min(max(seconds, 0), LONGEST_UPDATE))


def _one_cycle(effect: Effect) -> Effect:
    return effect.changed(loop=effect.loop and bool(effect.rehearsal), prewarm=0)


def _with_an_end(effect: Effect) -> list[Cue]:
    """The rehearsal's cues and a final stop, so that a fired copy cannot last for ever."""
    stop = Cue(time=min(timing.full_length(effect), limits.SECONDS))
    return [*effect.rehearsal, stop] if effect.rehearsal or effect.triggers else []


class Request(NamedTuple):
    """All that the preview should show. A newer request makes every older one needless."""

    effect: Effect
    stage: Stage
    time: float
    is_seek: bool
    """Whether to show what playing from the start gives, or to keep the live particles."""
    is_playing: bool
    fired: FiredCopies
    image_changes: int
    """How often the effect's images have changed on disk."""
    watched: str = ""
    """The layer whose particles' ages are wanted, if any."""


class SimulatedFrame(NamedTuple):
    """The answer to a request. It shares nothing with the worlds."""

    batches: Sequence[Batch | Ribbons] = ()
    counts: Mapping[str, int] = {}
    """Live particles, by layer."""
    seconds: float = 0.0
    """How long the step took to simulate, not counting a seek."""
    is_finished: bool = False
    is_exact: bool = False
    """Whether playing from the start would give the same particles."""
    flashes: Sequence[Flash] = ()
    failure: str = ""
    """The exception that the effect raised, as a plug-in may."""
    lives: Playhead = Playhead()
    """How far through their lives the watched layer's particles are."""


class Simulation:
    """Answers requests, continuing the last run where it can and starting a new one otherwise."""

    def __init__(self) -> None:
        self.run: Run | None = None
        self._image_changes = 0

    def answer(self, request: Request, checkpoint: Checkpoint) -> SimulatedFrame:
        """The frame for a request. An exception is logged and returned as its `failure`."""
        try:
            return self._simulate(request, checkpoint)
        except CancelledError:
            raise
        except Exception as error:
            _log.exception("the preview was paused")
            self.run = None
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(place.filename).name}, line {place.lineno}"
            return SimulatedFrame(failure=f"{type(error).__name__}: {error} ({where})")

    def _simulate(self, request: Request, checkpoint: Checkpoint) -> SimulatedFrame:
        effect, stage, time = request.effect, request.stage, request.time
        run, fired = self.run, request.fired
        if run and request.image_changes != self._image_changes:
            run.world.reload_images()
            fired.world.reload_images()
            run.is_exact = False  # a mask zone may have changed
        self._image_changes = request.image_changes

        if run is None or (request.is_seek and not run.leads_to(effect, stage, time)):
            self.run = run = Run(effect, stage)
        if request.is_seek:
            run.play_to(time, checkpoint)
        start = perf_counter()
        run.change(effect, stage)
        played = time - run.time
        run.play_to(time, checkpoint)
        fired.update(effect, stage, played)

        batches, counts = [], Counter[str]()
        for world in (run.world, fired.world):
            drawn = world.batches(exact=not request.is_playing)
            # Each `Batch` of a layer has one quad per particle, so the last one gives its count.
            counts.update({each.emitter: len(each) for each in drawn if isinstance(each, Batch)})
            batches += drawn
        return SimulatedFrame(
            batches,
            counts,
            seconds=perf_counter() - start,
            is_finished=run.is_over,
            is_exact=run.is_exact,
            flashes=run.flashes(),
            lives=_lives(run, request, counts),
        )


def _lives(run: Run, request: Request, counts: Counter[str]) -> Playhead:
    layer = next((each for each in request.effect.emitters if each.name == request.watched), None)
    if layer is None or (request.is_playing and counts[layer.name] > _MOST_WATCHED):
        return Playhead()
    return over_life(run.copy, layer, request.time)
