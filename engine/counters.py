"""Counters say how many particles to make, and when."""

from __future__ import annotations

import math
from typing import Annotated, Literal, NamedTuple

import numpy as np

from . import limits
from .arrays import STEPS_PER_SECOND, Amount
from .caches import cached_on
from .images import Picture, held_image
from .model.base import Enabled, Part
from .model.fields import ANGLE, RARE, Fraction, ImagePath, Slider, Time
from .particles.tick import Tick
from .pixel_grid import PixelGrid, cut_into_cells, release_order
from .zones import Zone

_COUNT = Slider(1, 200, limits=(0, limits.LAYER_PARTICLES))
_RATE = Slider(0, 500, "1/s", (0, 10_000_000))


class Waves(NamedTuple):
    """Groups of particles that are each born in one instant."""

    number: Amount
    """How many waves fall in this tick."""
    size: int
    """Particles in each wave."""
    first: Amount
    """When the first falls, on the clock of `tick.start`."""
    interval: float = 0.0
    even: bool = False
    """Whether each wave's directions are evenly spaced."""
    grid: PixelGrid | None = None
    """Where each of a wave's particles starts, in place of a zone."""


class Counter(Part):
    """Says how many particles to make. Override any of `start`, `step` and `waves`.

    One call serves every playing copy: return a number, or an array with one per copy.
    """

    enabled: Enabled = True
    """A counter that is switched off makes nothing."""
    zone: Annotated[Zone | None, RARE] = None
    """Where this counter's particles are born, in place of the layer's zone."""

    def start(self, tick: Tick) -> Amount:
        """How many to make as the layer starts, in each cycle."""
        return 0

    def step(self, tick: Tick) -> Amount:
        """How many to make during the tick. They are spaced evenly, and fractions carry over."""
        return 0

    def waves(self, tick: Tick) -> Waves | None:
        """Particles to make at exact instants in the tick."""
        return None

    def last_time(self) -> float:
        """The time in each cycle after which this counter makes nothing, so need not be asked."""
        return math.inf


class Rate(Counter):
    """A steady stream."""

    type: Literal["rate"] = "rate"
    per_second: Annotated[float, _RATE] = 10.0
    """Particles born each second."""

    def step(self, tick: Tick) -> Amount:
        return tick.dt * (self.per_second * tick.weight)


class Burst(Counter):
    """Many particles in one instant, once or repeatedly."""

    type: Literal["burst"] = "burst"
    count: Annotated[int, _COUNT] = 10
    """Particles in each burst."""
    time: Time = 0.0
    """When it fires, after the layer's delay."""
    repeat: Annotated[int | None, Slider(1, 20, limits=(1, 1_000_000)), RARE] = 1
    """How many times it fires in each cycle. Without it, it repeats until the layer stops emitting.
    """
    interval: Annotated[float, Slider(0.01, 1, "s", (0.00001, limits.SECONDS)), RARE] = 0.1
    """The time between repeats."""
    even: Annotated[bool, RARE] = False
    """Spaces the particles' directions evenly across the angle range. If the angle is a single
    number, they form a full circle.
    """
    once: Annotated[bool, RARE] = False
    """Fires in the first cycle only."""

    def waves(self, tick: Tick) -> Waves:
        before = self._fired_by(tick.start) * ~tick.opening
        number = self._fired_by(tick.end) - before
        if self.once:
            number *= tick.cycle == 0
        first = self.time + before * self.interval
        return Waves(number, self.count, first, self.interval, self.even)

    def _fired_by(self, time: Amount) -> Amount:
        fired = np.floor((time - (self.time - 1e-8)) / self.interval) + 1
        return np.minimum(np.maximum(fired, 0), self.repeat or math.inf)

    def last_time(self) -> float:
        return self.time + ((self.repeat or math.inf) - 1) * self.interval


class Distance(Counter):
    """Emits by distance traveled, which leaves an evenly spaced trail behind a moving emitter."""

    type: Literal["distance"] = "distance"
    spacing: Annotated[float, Slider(1, 50, "px", (0.01, limits.PIXELS))] = 8.0
    """How far the emitter moves between births."""

    def step(self, tick: Tick) -> Amount:
        return tick.travel * (tick.weight / self.spacing)


class Maintain(Counter):
    """Keeps a set number of particles alive, replacing those that die."""

    type: Literal["maintain"] = "maintain"
    count: Annotated[int, _COUNT] = 10
    """How many to keep alive."""
    per_second: Annotated[float | None, _RATE] = None
    """The most particles that it makes in a second. Without it, it replaces them all at once."""

    def start(self, tick: Tick) -> Amount:
        return self._missing(tick) if self.per_second is None else 0

    def step(self, tick: Tick) -> Amount:
        missing = self._missing(tick)
        if self.per_second is None:
            return missing
        return np.minimum(missing, self.per_second * tick.dt)

    def _missing(self, tick: Tick) -> Amount:
        return np.floor(self.count * tick.count_factor + 0.5) - tick.alive


class Pixels(Counter):
    """A particle for each pixel of an image, so that the image can fall apart.

    Each has its pixel's color and size, and neither moves nor ages until it is released. The image
    is centered on the zone.
    """

    type: Literal["pixels"] = "pixels"
    image: ImagePath = ""
    """The image. A game can give another to `play`."""
    scale: Annotated[float, Slider(0.1, 8, "px", (0.001, 1000))] = 1.0
    """How large each of the image's pixels is drawn."""
    cell: Annotated[int, Slider(1, 16, limits=(1, limits.IMAGE_SIDE))] = 1
    """Each particle covers a square of this many image pixels on a side. It grows if the particles
    would not fit in the layer's maximum.
    """
    hold: Time = 0.1
    """How long the image stays whole before the first particle is released."""
    release: Time = 0.6
    """The time from the first release to the last."""
    angle: Annotated[float, ANGLE] = 0.0
    """The direction in which the release sweeps: 0° is rightward, -90° is upward."""
    noise: Fraction = 0.2
    """How random the order of release is: 0 is a straight sweep, and 1 is scattered patches."""
    noise_size: Annotated[float, Slider(1, 32, "×", (0.1, limits.IMAGE_SIDE)), RARE] = 3.0
    """The size of those patches, in the image's pixels."""

    def waves(self, tick: Tick) -> Waves:
        grid = self.grid(tick.max_particles)
        return Waves(tick.opening * 1, len(grid), 0.0, grid=grid)

    def last_time(self) -> float:
        return 0

    def grid(self, most: int) -> PixelGrid:
        """The particles to make in a layer that has room for this many."""
        (picture,) = self._pictures()
        return cached_on(self, "_grid", (picture, most), lambda: self._make_grid(picture, most))

    def _make_grid(self, picture: Picture, most: int) -> PixelGrid:
        centers, color, cell = cut_into_cells(picture.pixels, self.cell, most)
        order = release_order(centers, self.angle, self.noise, self.noise_size)
        wait = (self.hold + self.release * order) * STEPS_PER_SECOND
        return PixelGrid(
            position=(centers * self.scale).astype(np.float32),
            color=color.astype(np.float32),
            wait=wait.astype(np.float32),
            size=cell * self.scale,
        )

    def _pictures(self) -> tuple[Picture]:
        return (held_image(self, self.image),)
