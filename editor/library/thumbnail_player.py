"""Plays an effect by itself in a small picture, for thumbnails and variations."""

import math
from typing import NamedTuple

import numpy as np

from ...engine import Batch, Effect, Ribbons
from ...engine.arrays import Array
from ...engine.drawing.material import EROSION
from ...engine.render import Camera, Renderer
from ..batches import every_nth, joined
from ..bounds import boxes_of, without_strays
from ..preview.run import Run
from ..preview.stage import Stage, needs_motion
from ..worker import Checkpoint

_MOST_PARTICLES = 20_000
_LONGEST_PREWARM = 10
_SAMPLED_SECONDS = 3
_SAMPLE_INTERVAL = 1 / 15
_MOST_MEASURED = 50_000
_FAINTEST = 4
"""Out of 255. What is fainter than this may be cut off."""
_CIRCLE = Stage("circle", reach=70)


class Crop(NamedTuple):
    """The square that holds most of an effect, and the moment at which there is most to see."""

    x: float = 0.0
    y: float = 0.0
    side: float = 200.0
    moment: float = 0.0


class ThumbnailPlayer:
    """Plays and draws one effect, adjusted to show well in a small picture.

    A one-shot replays, a trail is led around a circle, and a heavy effect has fewer particles.
    """

    def __init__(self, effect: Effect) -> None:
        total = sum(layer.max_particles for layer in effect.emitters)
        most = _MOST_PARTICLES // len(effect.emitters) if total > _MOST_PARTICLES else total
        self._effect = effect.changed(
            prewarm=min(effect.prewarm, _LONGEST_PREWARM),
            emitters=[e.changed(max_particles=min(e.max_particles, most)) for e in effect.emitters],
        )
        self._stage = _CIRCLE if any(map(needs_motion, effect.emitters)) else Stage()
        self._start()

    def advance(self, seconds: float, checkpoint: Checkpoint) -> None:
        if self._run.is_over:
            self._start()
        self.time += seconds
        self._run.play_to(self.time, checkpoint)

    def draw(self, renderer: Renderer, crop: Crop, side: int, background: str) -> Array:
        camera = Camera.centered((side, side), crop.x, crop.y, side / crop.side)
        return renderer.render(self._run.world.batches(), (side, side), camera, background)

    def find_crop(self, checkpoint: Checkpoint) -> Crop:
        """Finds what to show by playing the first seconds, and then starts over."""
        samples: list[Batch] = []
        fullest = (0.0, 0.0)
        while self.time < _SAMPLED_SECONDS and not self._run.is_over:
            self.advance(_SAMPLE_INTERVAL, checkpoint)
            drawn = self._run.world.batches()
            quads = [one.as_quads() if isinstance(one, Ribbons) else one for one in drawn]
            samples += quads
            fullest = max(fullest, (sum(float(_weights(one).sum()) for one in quads), self.time))
        self._start()
        if not fullest[0]:
            return Crop()
        stride = sum(map(len, samples)) // _MOST_MEASURED + 1
        layers = [every_nth(layer, stride) for layer in joined(samples)]
        boxes = np.concatenate([boxes_of(layer, _FAINTEST) for layer in layers])
        weights = np.concatenate([_weights(layer) for layer in layers])
        shows = np.isfinite(boxes).all(1) & (weights > 0)
        if not shows.any():
            return Crop()
        left, top, right, bottom = without_strays(boxes[shows], weights[shows]).tolist()
        width, height = right - left, bottom - top
        # A wide, flat effect is cropped rather than shown as a sliver, but a beam needs its ends.
        has_beam = any(layer.look.beam for layer in self._effect.emitters)
        longest = math.inf if has_beam else 2.5 * min(width, height)
        side = max(min(max(width, height), longest), 16) * 1.15
        return Crop((left + right) / 2, (top + bottom) / 2, side, fullest[1])

    def _start(self) -> None:
        self.time = 0.0
        self._run = Run(self._effect, self._stage)
        if not any(layer.counters for layer in self._effect.emitters):
            self._run.copy.burst(30)


def _weights(quads: Batch) -> Array:
    """How noticeable each quad is."""
    weights = np.sqrt(np.abs(quads.size).max(axis=1)) * quads.color[:, 3]
    if quads.shading is not None:
        weights *= 1 - quads.shading[:, EROSION].clip(0, 1)
    return weights
