"""Plays an effect by itself in a small picture, for thumbnails and variations."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...engine import Effect, Ribbons, World
from ...engine.arrays import STEP, Array
from ...engine.render import Camera, Renderer
from ..preview.stage import emits_by_moving

_MOST_PARTICLES = 20_000
_LONGEST_PREWARM = 4
_SURVEY_SECONDS = 3
_LONGEST_STEP = 1 / 15
_CIRCLE_RADIUS = 70
_CIRCLE_SECONDS = 1.5


class Framing(NamedTuple):
    """The square that holds most of an effect, and the moment at which there is most to see."""

    x: float = 0.0
    y: float = 0.0
    side: float = 200.0
    moment: float = 0.0


class Miniature:
    """A one-shot replays, a trail is led around a circle, and a heavy effect is thinned out."""

    def __init__(self, effect: Effect) -> None:
        total = sum(layer.max_particles for layer in effect.emitters)
        most = _MOST_PARTICLES // len(effect.emitters) if total > _MOST_PARTICLES else total
        self._effect = effect.changed(
            prewarm=0,
            emitters=[e.changed(max_particles=min(e.max_particles, most)) for e in effect.emitters],
        )
        self._prewarm = min(effect.prewarm, _LONGEST_PREWARM)
        self._circles = emits_by_moving(effect)
        self._start()

    def advance(self, seconds: float) -> None:
        if self._copy.finished:
            self._start()
        self._play(seconds)

    def draw(self, renderer: Renderer, framing: Framing, side: int, background: str) -> Array:
        camera = Camera.centered((side, side), framing.x, framing.y, side / framing.side)
        return renderer.render(self._world.batches(), (side, side), camera, background)

    def survey(self, pause: Callable[[], None]) -> Framing:
        """Plays the first seconds to find the framing, calling `pause` often, and starts over."""
        marks: list[Array] = []
        fullest = (0.0, 0.0)
        while self.time < _SURVEY_SECONDS and not self._copy.finished:
            pause()
            self.advance(_LONGEST_STEP)
            if (seen := self._marks()).size:
                marks.append(seen)
                fullest = max(fullest, (float(seen[3].sum()), self.time))
        self._start()
        if not fullest[0]:
            return Framing()
        x, y, reach, weight = np.concatenate(marks, axis=1)

        def edge(values: Array, share: float) -> float:
            return float(np.quantile(values, share, weights=weight, method="inverted_cdf"))

        left, right = edge(x - reach, 0.02), edge(x + reach, 0.98)
        top, bottom = edge(y - reach, 0.02), edge(y + reach, 0.98)
        width, height = right - left, bottom - top
        # A wide, flat effect is cropped rather than shown as a sliver.
        side = max(min(max(width, height), 2.5 * min(width, height)), 16) * 1.1
        return Framing((left + right) / 2, (top + bottom) / 2, side, fullest[1])

    def _start(self) -> None:
        self.time = -self._prewarm
        self._world = World()
        self._copy = self._world.play(self._effect)
        if not any(layer.counters for layer in self._effect.emitters):
            self._copy.burst(30)
        self._play(self._prewarm, 2 * _LONGEST_STEP)

    def _play(self, seconds: float, step: float = _LONGEST_STEP) -> None:
        for _ in range(steps := math.ceil(seconds / step)):
            self.time += seconds / steps
            if self._circles:
                turn = math.tau * self.time / _CIRCLE_SECONDS
                self._copy.move_to(
                    _CIRCLE_RADIUS * math.sin(turn), _CIRCLE_RADIUS * (1 - math.cos(turn))
                )
            # One long step in place of several, since nine of these play beside the preview.
            self._copy.speed = seconds / steps / STEP
            self._world.update(STEP)

    def _marks(self) -> Array:
        """Rows of x, y, reach and how much each quad catches the eye."""
        rows = [np.zeros((4, 0))]
        for batch in self._world.batches():
            quads = batch.as_quads() if isinstance(batch, Ribbons) else batch
            reach = np.abs(quads.size).max(axis=1) * 0.4
            rows.append(np.stack([*quads.position.T, reach, np.sqrt(reach) * quads.color[:, 3]]))
        return np.concatenate(rows, axis=1)
