"""Behaviors that set a particle's path or rotation directly, with curves over its life."""

from typing import Annotated, Literal

import numpy as np

from .. import limits
from ..arrays import Amount, Array, Seconds, clockwise, length, rotated, unit
from ..model.fields import RARE, Slider
from ..model.values import Ramp, Range, Value
from ..particles.tables import mean_value
from ..particles.view import Particles
from .base import Behavior, handedness

_TURN = Slider(-360, 360, "°", (-limits.DEGREES, limits.DEGREES))
_SPEED = Slider(-400, 400, "px/s")


class RotationOverLife(Behavior):
    """Turns each sprite along a curve, on top of its rotation and spin."""

    type: Literal["rotation_over_life"] = "rotation_over_life"
    angle: Annotated[Value, _TURN] = Ramp(start=0, end=180)
    """The angle added to the sprite's rotation."""
    acceleration: Annotated[Range, Slider(-720, 720, "°/s²"), RARE] = 0.0
    """Changes the spin steadily. Positive is clockwise."""

    def setup(self, particles: Particles) -> None:
        self._turn(particles)

    def update(self, particles: Particles, dt: Seconds) -> None:
        self._turn(particles)
        if self.acceleration:
            change = particles.value(self.acceleration, "acceleration") * handedness(particles) * dt
            particles.spin += change
            particles.rotation += change * dt / 2

    def _turn(self, particles: Particles) -> None:
        particles.rotation += _change(particles, particles.value(self.angle, "angle"))


class Steer(Behavior):
    """Turns the direction of travel along a curve, keeping the speed. It makes curls and loops."""

    type: Literal["steer"] = "steer"
    angle: Annotated[Value, _TURN] = Ramp(start=0, end=(-180, 180))
    """The angle added to the direction of travel."""

    def setup(self, particles: Particles) -> None:
        turn = _change(particles, particles.value(self.angle, "angle"))
        particles.velocity = rotated(particles.velocity, turn)

    def update(self, particles: Particles, dt: Seconds) -> None:
        # The whole step is made again in the direction that holds at its middle.
        turn = _change(particles, particles.value(self.angle, "angle", ago=dt / 2))
        steered = rotated(particles.velocity, turn)
        particles.position += (steered - particles.velocity) * dt
        particles.velocity = steered


class Drift(Behavior):
    """Moves particles at an extra velocity, on top of their own. Unlike gravity, it does not
    accelerate them.
    """

    type: Literal["drift"] = "drift"
    x: Annotated[Value, _SPEED] = 0.0
    """The speed to the right. It does not rotate with the effect."""
    y: Annotated[Value, _SPEED] = 0.0
    """The speed downward."""

    def update(self, particles: Particles, dt: Seconds) -> None:
        speed = np.empty((2, len(particles)), np.float32)
        speed[0] = particles.value(self.x, "x", ago=dt / 2)
        speed[1] = particles.value(self.y, "y", ago=dt / 2)
        particles.displace(speed * (particles.zoom * dt), dt)


class Wave(Behavior):
    """Weaves particles from side to side as they travel, as bubbles do."""

    type: Literal["wave"] = "wave"
    amplitude: Annotated[Value, Slider(0, 60, "px")] = 10.0
    """How far particles swing to each side."""
    wavelength: Annotated[float, Slider(10, 400, "px", (0.01, limits.PIXELS))] = 80.0
    """The distance traveled in one swing there and back."""
    phase: Annotated[Range, _TURN] = 0.0
    """Where in the swing each particle starts. 0 to 360 puts them out of step."""
    shape: Annotated[Value | None, Slider(-1, 1, "×"), RARE] = None
    """A curve for one swing there and back, in place of a sine wave. Positive is to the particle's
    right.
    """

    def setup(self, particles: Particles) -> None:
        particles.data("swing")[:] = particles.value(self.phase, "phase") / 360 % 1
        particles.position += self._sidestep(particles)

    def update(self, particles: Particles, dt: Seconds) -> None:
        swing = particles.data("swing")
        traveled = length(particles.position - particles.previous_position)
        swing += traveled / (self.wavelength * particles.zoom)
        swing %= 1
        particles.displace(self._sidestep(particles), dt)

    def _sidestep(self, particles: Particles) -> Array:
        """The sideways move since the last call."""
        swing = particles.data("swing")
        side = np.sin(swing * (2 * np.pi)) if self.shape is None else mean_value(self.shape, swing)
        step = _change(particles, side * particles.value(self.amplitude, "amplitude"))
        return clockwise(unit(particles.velocity)) * (step * particles.zoom)


def _change(particles: Particles, amount: Amount) -> Amount:
    """How much `amount` has grown since the behavior last asked, mirrored with the copy."""
    applied = particles.data("applied")
    change = (amount - applied) * handedness(particles)
    applied[:] = amount
    return change
