"""Curl noise: a swirling field with no sinks, so particles never bunch up in it."""

import math
from functools import cache
from typing import Annotated, Literal

import numpy as np

from .. import limits
from ..arrays import Array, Seconds
from ..chance import Chance
from ..model.fields import Slider
from ..model.values import Value
from ..simulation.particles import Particles
from .forces import Force

_CELLS = 256
_SWIRLS = 12
"""How many swirls fit across the field before it repeats."""


class Noise(Force):
    """Turbulence: pushes particles along slowly changing swirls."""

    type: Literal["noise"] = "noise"
    strength: Annotated[Value, Slider(0, 1000, "px/s²")] = 200.0
    """The typical push."""
    size: Annotated[float, Slider(10, 300, "px", (0.1, limits.PIXELS))] = 80.0
    """The width of a swirl."""
    speed: Annotated[float, Slider(0, 3, "1/s", (0, 100))] = 0.5
    """How many times a second the swirls turn over. At 0 they stand still."""

    def push(self, particles: Particles, dt: Seconds) -> Array:
        cells = particles.position - particles.home
        cells *= _CELLS / _SWIRLS / self.size / particles.zoom
        cells += particles.copy_seed % _CELLS * np.float32([[1], [37]])
        with np.errstate(invalid="ignore"):  # past 2³¹ cells away, any cell will do
            x, y = np.floor(cells, out=cells).astype(np.int32) & (_CELLS - 1)
        flows = _field().take(y * _CELLS + x, axis=0).T
        turns = particles.whole_turns(self.speed) * particles.time % 1
        phase = np.float32(turns * math.tau)
        strength = particles.value(self.strength, "strength") * particles.zoom * dt
        change = np.multiply(flows[:2], np.cos(phase), out=cells)
        change += flows[2:] * np.sin(phase)
        change *= strength
        return change


@cache
def _field() -> Array:
    """Two flows per cell, a quarter turn apart in time, each of root-mean-square length 1."""
    waves = np.arange(-_SWIRLS - 4, _SWIRLS + 5)
    kx, ky = np.meshgrid(waves, waves)
    frequency = np.hypot(kx, ky) / (_SWIRLS / 2)
    phases = Chance.seeded(kx.size).uniform("phase").reshape(kx.shape)
    potential = np.zeros((2, _CELLS, _CELLS), complex)
    amplitude = np.exp(-2 * (frequency - 0.8) ** 2) * np.exp(1j * math.tau * phases)
    potential[:, ky, kx] = amplitude * ky, amplitude * -kx
    flow = np.fft.ifft2(potential).reshape(2, -1)
    flows = np.concatenate([flow.real, flow.imag])
    return np.ascontiguousarray(flows.T / np.sqrt(2 * np.mean(flows**2)), np.float32)
