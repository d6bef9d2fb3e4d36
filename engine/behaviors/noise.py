"""Curl noise: a swirling field with no sinks, so particles never bunch up in it."""

import math
from functools import cache
from typing import Annotated, Literal

import numpy as np

from .. import limits
from ..arrays import Array, Seconds, direction, vector
from ..chance import Chance
from ..model.fields import Slider
from ..model.values import Value
from ..particles.view import Particles
from .base import flip_with_copy
from .forces import Force

CELLS = 256
SWIRLS = 12
"""How many swirls fit across the field before it repeats."""
_ROUNDER = 1.5 * 2**23
"""Added to a float32, this leaves the nearest whole number in its lowest bits."""


class Noise(Force):
    """Turbulence: pushes particles along slowly changing swirls."""

    type: Literal["noise"] = "noise"
    strength: Annotated[Value, Slider(0, 1000, "px/s²")] = 200.0
    """How hard the swirls push, on average."""
    size: Annotated[float, Slider(10, 300, "px", (0.1, limits.PIXELS))] = 80.0
    """The width of a swirl."""
    speed: Annotated[float, Slider(0, 3, "1/s", (0, 100))] = 0.5
    """How fast the swirls change, in cycles a second. At 0 they stand still."""

    def push(self, particles: Particles, dt: Seconds) -> Array:
        cells = particles.position - particles.home
        flip_with_copy(particles, cells)
        cells *= CELLS / SWIRLS / self.size / particles.zoom
        cells += _ROUNDER + particles.copy_seed % CELLS * vector(1, 37)
        x, y = np.bitwise_and(cells.view(np.int32), CELLS - 1, out=cells.view(np.int32))
        y *= CELLS
        y += x
        turns = particles.whole_turns(self.speed) * particles.time % 1
        cos, sin = direction(turns * 360).astype(np.float32)
        first, second = field()
        if len(cos) == 1 and len(y) > CELLS**2:  # then it is less work to blend the whole field
            change = (first * cos + second * sin).take(y, axis=1, mode="clip")
        else:
            change = first.take(y, axis=1, mode="clip") * cos
            change += second.take(y, axis=1, mode="clip") * sin
        change *= particles.value(self.strength, "strength") * particles.zoom * dt
        flip_with_copy(particles, change)
        return change


@cache
def field() -> Array:
    """Two flows over the cells, a quarter turn apart in time, each of root-mean-square length 1."""
    waves = np.arange(-SWIRLS - 4, SWIRLS + 5)
    kx, ky = np.meshgrid(waves, waves)
    frequency = np.hypot(kx, ky) / (SWIRLS / 2)
    phases = Chance.seeded(kx.size).uniform("phase").reshape(kx.shape)
    amplitude = np.exp(-2 * (frequency - 0.8) ** 2) * np.exp(1j * math.tau * phases)
    curl = np.array([amplitude * ky, amplitude * -kx])
    curl /= math.sqrt(np.square(abs(curl)).sum() / 2)
    # Not by matrix products: BLAS's threads can deadlock in a program that has forked, as Qt does.
    spectrum = np.zeros((2, CELLS, CELLS), complex)
    spectrum[:, ky, kx] = curl
    spectrum[:, :, waves] = np.fft.ifft(spectrum[:, :, waves], axis=1, norm="forward")
    flow = np.fft.ifft(spectrum, norm="forward").reshape(2, -1)
    return np.array([flow.real, flow.imag], np.float32)
