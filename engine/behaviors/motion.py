"""Behaviors that change a particle's position or speed directly, instead of accelerating it."""

from typing import Annotated, Literal

import numpy as np

from .. import limits
from ..arrays import STEP, TINY, Array, Seconds, direction, heading, length, rotated, unit, vector
from ..model.fields import ANGLE, RARE, Offset, Slider
from ..model.values import Ramp, Range, Value
from ..particles.view import Particles
from .base import Behavior, flip_with_copy


class Orbit(Behavior):
    """Moves particles in circles around a center, in addition to any other motion."""

    type: Literal["orbit"] = "orbit"
    speed: Annotated[Value, Slider(-720, 720, "°/s")] = 90.0
    """How fast particles circle the center. Positive is clockwise."""
    radius: Annotated[Value | None, Slider(0, 300, "px")] = None
    """The radius of the circle. If this is not set, each particle keeps the distance from the
    center at which it spawned.
    """
    angle: Annotated[Range | None, ANGLE] = None
    """Where on the circle each particle starts. If this is not set, it starts in the direction in
    which it spawned, as seen from the center.
    """
    x: Annotated[Offset, RARE] = 0.0
    """How far the center is to the right of the layer."""
    y: Annotated[Offset, RARE] = 0.0
    """How far the center is below the layer."""
    aspect: Annotated[float, Slider(0.1, 2, "×", (0.001, 1000)), RARE] = 1.0
    """The orbit's height divided by its width. Below 1, it seems to lie on the ground."""

    def setup(self, particles: Particles) -> None:
        born = particles.local_position - vector(self.x, self.y)
        round_ = born / vector(1, self.aspect)
        angle = heading(round_)
        if self.angle is not None:
            angle = particles.value(self.angle, "angle")
        elif (at_center := length(born) < 1e-3).any():
            angle[at_center] = particles.chance.uniform("angle", 0, 360)[at_center]
        particles.data("angle")[:] = angle
        particles.data("radius")[:] = length(round_)
        offset = particles.data("offset", rows=2)
        offset[:] = self._offset(particles)
        particles.position += particles.frame.vector(offset - born)

    def update(self, particles: Particles, dt: Seconds) -> None:
        angle, offset = particles.data("angle"), particles.data("offset", rows=2)
        angle += particles.value(self.speed, "speed", ago=dt / 2) * dt
        angle %= 360
        moved = self._offset(particles)
        particles.displace(particles.frame.vector(moved - offset), dt)
        offset[:] = moved

    def _offset(self, particles: Particles) -> Array:
        """Returns each particle's place on its orbit, relative to the center."""
        radius = particles.data("radius")
        if self.radius is not None:
            radius = particles.value(self.radius, "radius")
        return direction(particles.data("angle")) * radius * vector(1, self.aspect)


class Spiral(Behavior):
    """Rotates particles around a center, and moves them away from it or toward it. Unlike Orbit, it
    follows their current distance, so it also bends the paths of moving particles.
    """

    type: Literal["spiral"] = "spiral"
    speed: Annotated[Value, Slider(-720, 720, "°/s")] = 90.0
    """How fast particles circle the center. Positive is clockwise."""
    outward: Annotated[Value, Slider(-300, 300, "px/s")] = 0.0
    """How fast particles move away from the center. Negative draws them in until they reach it."""
    x: Annotated[Offset, RARE] = 0.0
    """How far the center is to the right of the layer."""
    y: Annotated[Offset, RARE] = 0.0
    """How far the center is below the layer."""

    def update(self, particles: Particles, dt: Seconds) -> None:
        offset = particles.local_position - vector(self.x, self.y)
        distance, way = length(offset), unit(offset)
        if (at_center := distance < 0.01).any():
            way = np.where(at_center, direction(particles.chance.uniform("angle", 0, 360)), way)
        outward = np.maximum(particles.value(self.outward, "outward", ago=dt / 2) * dt, -distance)
        turn = particles.value(self.speed, "speed", ago=dt / 2) * dt
        moved = rotated(offset + way * outward, turn)
        particles.displace(particles.frame.vector(moved - offset), dt)


class SpeedOverLife(Behavior):
    """Multiplies the speed of particles over their lives. Their own velocity is kept, so they can
    stop and then move on.
    """

    type: Literal["speed_over_life"] = "speed_over_life"
    multiplier: Annotated[Value, Slider(0, 2, "×", (-10_000, 10_000))] = Ramp(start=1, end=0)
    """What the speed is multiplied by: 1 leaves it unchanged, and 0 holds a particle still."""

    def update(self, particles: Particles, dt: Seconds) -> None:
        extra = particles.value(self.multiplier, "multiplier", ago=dt / 2) - 1
        particles.displace(particles.velocity * (extra * dt), dt)


class SpeedLimit(Behavior):
    """Keeps particles from going faster than a limit."""

    type: Literal["speed_limit"] = "speed_limit"
    speed: Annotated[Value, Slider(0, 600, "px/s", (0, limits.PIXELS))] = 200.0
    """The highest speed that a particle can have."""

    def update(self, particles: Particles, dt: Seconds) -> None:
        limit = np.maximum(particles.value(self.speed, "speed") * particles.zoom, 0)
        speed = np.maximum(length(particles.velocity), TINY)
        particles.velocity *= np.minimum(limit / speed, 1)
        # The particle has already made this step's move, which must keep to the limit too.
        path = particles.position - particles.previous_position
        excess = np.maximum(1 - limit * dt / np.maximum(length(path), TINY), 0)
        # With a margin, or rounding would decide this for one that was slowed in an earlier step.
        particles.position -= path * (excess * (speed > limit * 1.0001))


class Jitter(Behavior):
    """Shakes particles by moving them a small random distance at each simulation step."""

    type: Literal["jitter"] = "jitter"
    strength: Annotated[Value, Slider(0, 5, "px", (0, limits.PIXELS))] = 1.0
    """The farthest that a particle jumps along each axis in one step, which is 1/60 s."""

    def update(self, particles: Particles, dt: Seconds) -> None:
        steps = particles.data("steps")
        steps[:] = (steps + 1) % 2**20
        chance = particles.chance.at(steps)
        # A random walk spreads with the square root of time.
        reach = particles.value(self.strength, "strength") * particles.zoom * np.sqrt(dt / STEP)
        jump = np.stack([chance.uniform(axis, -1, 1) for axis in "xy"])
        flip_with_copy(particles, jump)
        particles.position += jump * reach
