"""A plug-in with a counter, a zone and a behavior.

motefx --plugin examples/plugin/hearts.py examples/plugin/heartbeat.json
"""

import math
from typing import Annotated, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from motefx.engine import Behavior, Chance, Counter, Particles, Seconds, Slider, Tick, Value, Zone


class Pulse(Counter):
    """A stream that swells and fades like a heartbeat."""

    type: Literal["pulse"] = "pulse"
    per_beat: Annotated[float, Slider(1, 500, limits=(0, 100_000))] = 200.0
    """Particles born in each beat."""
    period: Annotated[float, Slider(0.2, 2, "s", (0.01, 60))] = 1.0
    """The time between beats."""

    def step(self, tick: Tick) -> ArrayLike:
        return self._born_by(tick.end) - self._born_by(tick.start)

    def _born_by(self, time: Seconds) -> NDArray:
        beats = time / self.period
        return self.per_beat * (beats - np.sin(beats * math.tau) / math.tau)


class Heart(Zone):
    """A square standing on its corner, with a half disc on each upper side."""

    type: Literal["heart"] = "heart"
    size: Annotated[float, Slider(10, 300, "px", (0.1, 100_000))] = 100.0
    """The length of the square's sides."""

    @property
    def area(self) -> float:
        return self.size**2 * (1 + math.pi / 4)

    def contains(self, points: NDArray) -> NDArray:
        x, y = (points - self.center) / self.size
        # Folded onto the right half, and turned so that the square is upright.
        out, along = (abs(x) - y) / math.sqrt(2), (abs(x) + y) / math.sqrt(2)
        return ((out <= 0.5) & (along <= 0.5)) | (np.hypot(out - 0.5, along) <= 0.5)

    def sample(self, chance: Chance) -> NDArray:
        radius = np.sqrt(chance.uniform("radius")) / 2
        angle = chance.uniform("angle", -math.pi / 2, math.pi / 2)
        lobe = [0.5 + radius * np.cos(angle), radius * np.sin(angle)]
        square = [chance.uniform("out", -0.5, 0.5), chance.uniform("along", -0.5, 0.5)]
        out, along = np.where(chance.uniform("part", 0, self.area) < self.size**2, square, lobe)
        side = np.where(chance.uniform("side") < 0.5, -1, 1)
        return self.center + np.stack([(out + along) * side, along - out]) * self.size / math.sqrt(
            2
        )


class Twinkle(Behavior):
    """Makes each particle flicker at a pace of its own."""

    type: Literal["twinkle"] = "twinkle"
    rate: Annotated[Value, Slider(0, 10, "1/s", (0, 30))] = (2.0, 5.0)
    """Flickers a second."""

    def setup(self, particles: Particles) -> None:
        particles.data("phase")[:] = particles.chance.uniform("phase")

    def update(self, particles: Particles, dt: Seconds) -> None:
        phase = particles.data("phase")
        phase += particles.value(self.rate, "rate") * dt
        particles.alpha = 0.6 + 0.4 * np.cos(phase * math.tau)
