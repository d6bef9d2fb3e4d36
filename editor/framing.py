"""Which part of the world the canvas shows, and which part an effect fills."""

import contextlib
from dataclasses import dataclass, replace
from time import thread_time
from typing import Self

import numpy as np

from ..engine import Batch, Effect, World
from ..engine.arrays import STEP
from . import timing

ZOOM_LIMITS = (0.02, 64.0)
_LARGEST_FIT = 2.0
_MARGIN = 0.86
_SAMPLES = 20
_SAMPLED_PARTICLES = 400
_MOST = 20_000
_BUDGET = 0.25
_LEAST = complex(32, 32)


@dataclass(frozen=True)
class View:
    """Points and sizes are complex numbers. The screen's are in device-independent pixels."""

    size: complex
    center: complex = 0j
    zoom: float = 1.0

    def to_screen(self, world: complex) -> complex:
        return (world - self.center) * self.zoom + self.size / 2

    def to_world(self, screen: complex) -> complex:
        return (screen - self.size / 2) / self.zoom + self.center

    def zoomed(self, zoom: float, about: complex | None = None) -> Self:
        """What is at the screen's point `about` stays there."""
        zoom = min(max(zoom, ZOOM_LIMITS[0]), ZOOM_LIMITS[1])
        offset = 0j if about is None else about - self.size / 2
        return replace(self, zoom=zoom, center=self.center + offset / self.zoom - offset / zoom)

    def fitted(self, low: complex, high: complex) -> Self:
        extent = high - low
        zoom = min(self.size.real / extent.real, self.size.imag / extent.imag) * _MARGIN
        return replace(self, center=(low + high) / 2).zoomed(min(zoom, _LARGEST_FIT))

    def including(self, point: complex) -> Self:
        """Zoomed out just enough to show a point as well as all that it shows now."""
        corners = np.array([self.to_world(0j), self.to_world(self.size), point])
        if (span := _span(corners)) != _span(corners[:2]):
            return self.fitted(*span)
        return self


def _span(points: np.ndarray) -> tuple[complex, complex]:
    x, y = np.real(points), np.imag(points)
    return complex(x.min(), y.min()), complex(x.max(), y.max())


def effect_bounds(effect: Effect) -> tuple[complex, complex]:
    """The corners of a box round the origin and all but the strays, from a quick, coarse run."""
    lows, highs = [[-_LEAST.real, -_LEAST.imag]], [[_LEAST.real, _LEAST.imag]]
    corners: dict[str, list[np.ndarray]] = {}
    seconds = timing.span(effect)
    if effect.loop:
        seconds = min(seconds, effect.duration + timing.longest_life(effect))
    deadline, world = thread_time() + _BUDGET, World()
    # A plug-in that fails here fails in the preview too, which is where it is reported.
    with contextlib.suppress(Exception):
        few = [one.changed(max_particles=min(one.max_particles, _MOST)) for one in effect.emitters]
        speed = min(max(seconds / STEP / _SAMPLES, 1), 45)
        world.play(effect.changed(prewarm=0, emitters=few), speed=speed)
        for _ in range(_SAMPLES):
            world.update(STEP)
            for batch in world.batches():
                if isinstance(batch, Batch):
                    corners.setdefault(batch.emitter, []).append(_corners(batch))
            if thread_time() > deadline:
                break
    for layer in corners.values():
        if len(boxes := np.concatenate(layer)):
            lows.append(np.percentile(boxes[:, :2], 2, axis=0).tolist())
            highs.append(np.percentile(boxes[:, 2:], 98, axis=0).tolist())
    return complex(*np.min(lows, axis=0)), complex(*np.max(highs, axis=0))


def _corners(batch: Batch) -> np.ndarray:
    """Sprites fade toward their edges, and a faint one fades sooner, so it counts for less."""
    some = slice(None, None, len(batch) // _SAMPLED_PARTICLES + 1)
    position, alpha = batch.position[some], batch.color[some, 3:] / 255
    half = abs(batch.size[some]).mean(1, keepdims=True) / 2 * np.sqrt(alpha)
    boxes = np.hstack([position - half, position + half])
    return boxes[(alpha[:, 0] > 0.06) & np.isfinite(boxes).all(1)]
