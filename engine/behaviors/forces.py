"""Forces: behaviors that change the velocity of particles."""

from typing import Annotated, ClassVar, Literal

import numpy as np

from ..arrays import TINY, Amount, Array, Seconds, clockwise, dot, length, unit, vector
from ..model.fields import RARE, Length, Offset, Slider
from ..model.values import Value
from ..particles.view import Particles
from ..zones import Zone
from .base import Behavior, end_on_the_way, handedness

PUSH = Slider(-1000, 1000, "px/s²")
GRIP = Slider(0, 10, "1/s", (0, 1000))


class Force(Behavior):
    """The base of behaviors that only change velocity. A subclass defines `push`."""

    zone: Annotated[Zone | None, RARE] = None
    """Limits the force to particles inside this zone."""

    _scales_its_own_strength: ClassVar[bool] = False
    """Whether `push` applies parameters that are bound to `strength`. If it does not, `update`
    multiplies its result by them.
    """

    def push(self, particles: Particles, dt: Seconds) -> Array:
        """Returns the change in each particle's velocity over `dt`, in world coordinates."""
        raise NotImplementedError(f"{type(self).__name__} needs a `push` method")

    def update(self, particles: Particles, dt: Seconds) -> None:
        change = self.push(particles, dt)
        if particles.pool.has_factors and not self._scales_its_own_strength:
            change = change * particles.pool.strength_of(particles)
        if self.zone:
            change = change * self.zone.contains(particles.local_position)
        particles.push(change, dt)


class Gravity(Force):
    """Accelerates particles in a fixed direction, which does not rotate with the effect."""

    type: Literal["gravity"] = "gravity"
    x: Annotated[float, PUSH] = 0.0
    """The acceleration to the right. Negative is to the left."""
    y: Annotated[float, PUSH] = 0.0
    """The acceleration downward. Negative makes particles rise."""
    strength: Annotated[Value, Slider(0, 2, "×", (-1000, 1000)), RARE] = 1.0
    """Multiplies the acceleration. Use a curve to change it over a particle's life."""

    def push(self, particles: Particles, dt: Seconds) -> Array:
        strength = particles.value(self.strength, "strength") * particles.zoom
        return vector(self.x, self.y) * strength * dt

    def update(self, particles: Particles, dt: Seconds) -> None:
        if self.zone or self.strength != 1 or particles.has("zoom") or particles.pool.has_factors:
            super().update(particles, dt)
        else:
            particles.pull(self.x, self.y, dt)


class Drag(Force):
    """Slows particles like air resistance: the faster they move, the more speed they lose."""

    type: Literal["drag"] = "drag"
    strength: Annotated[Value, GRIP] = 0.0
    """How quickly particles slow down. Their speed falls to about a third every 1/strength seconds.
    Smoke looks right between 1 and 3.
    """
    damping: Annotated[float, Slider(0, 1, "lost/s", (0, 1)), RARE] = 0.0
    """Another way to set the drag: the fraction of its speed that a particle loses each second. If
    `strength` is set too, both apply.
    """

    _scales_its_own_strength = True

    def push(self, particles: Particles, dt: Seconds) -> Array:
        # Exponential, so a long step can never reverse a particle.
        kept = np.exp(-grip(particles, self.strength) * dt)
        if self.damping:
            kept = kept * (1 - self.damping) ** dt
        return particles.velocity * (kept - 1)


def grip(particles: Particles, strength: Value) -> Amount:
    """Returns the rate, in 1/s, at which drag or wind brings particles to the speed of the air.

    It is clamped at 0, since an easing that overshoots or a bound parameter could make it negative,
    and speeds would then grow exponentially.
    """
    value = particles.value(strength, "strength") * particles.pool.strength_of(particles)
    return max(value, 0) if isinstance(value, float) else np.maximum(value, 0)


class Thrust(Force):
    """Accelerates particles in their direction of travel, or brakes them until they stop."""

    type: Literal["thrust"] = "thrust"
    strength: Annotated[Value, PUSH] = -100.0
    """The speed gained each second. A negative value brakes, but never reverses a particle."""

    _scales_its_own_strength = True

    def push(self, particles: Particles, dt: Seconds) -> Array:
        strength = particles.value(self.strength, "strength") * particles.pool.strength_of(
            particles
        )
        gain = strength * particles.zoom * dt / np.maximum(length(particles.velocity), TINY)
        return particles.velocity * np.maximum(gain, -1)


class Wind(Force):
    """Blows particles along: their velocity gradually approaches that of the wind."""

    type: Literal["wind"] = "wind"
    x: Annotated[float, Slider(-400, 400, "px/s")] = 100.0
    """The wind's speed to the right. Negative is to the left."""
    y: Annotated[float, Slider(-400, 400, "px/s")] = 0.0
    """The wind's speed downward. Negative is upward."""
    strength: Annotated[Value, GRIP] = 1.0
    """How quickly particles reach the wind's speed. Use more for light things, such as dust."""

    _scales_its_own_strength = True

    def push(self, particles: Particles, dt: Seconds) -> Array:
        gap = vector(self.x, self.y) * particles.zoom - particles.velocity
        return gap * (1 - np.exp(-grip(particles, self.strength) * dt))


class _Centered(Force):
    """The base of forces that act toward or around a point."""

    x: Offset = 0.0
    """How far the center is to the right of the layer."""
    y: Offset = 0.0
    """How far the center is below the layer."""
    reach: Length | None = None
    """The distance from the center at which the force has faded to zero. If this is not set, the
    force is equally strong everywhere.
    """

    def _outward(self, particles: Particles) -> Array:
        """Returns vectors that point away from the center, of length 1 there and 0 at `reach`."""
        offset = particles.local_position - vector(self.x, self.y)
        if self.reach is None:
            return unit(offset)
        return unit(offset) * np.maximum(1 - length(offset) / max(self.reach, 1e-6), 0)


class Attractor(_Centered):
    """Pulls particles toward a point, or pushes them away."""

    type: Literal["attractor"] = "attractor"
    strength: Annotated[Value, PUSH] = 200.0
    """The acceleration toward the center. Negative pushes particles away."""
    kill_radius: Annotated[Length, RARE] = 0.0
    """Particles that come within this distance of the center die. At 0, none do."""

    def push(self, particles: Particles, dt: Seconds) -> Array:
        strength = particles.value(self.strength, "strength")
        return particles.frame.vector(self._outward(particles) * (-strength * dt))

    def update(self, particles: Particles, dt: Seconds) -> None:
        super().update(particles, dt)
        if self.kill_radius:
            start = particles.frame.to_local(particles.previous_position) - vector(self.x, self.y)
            path = particles.local_position - vector(self.x, self.y) - start
            along = (-dot(start, path) / np.maximum(dot(path, path), TINY)).clip(0, 1)
            index = np.flatnonzero(length(start + path * along) <= self.kill_radius)
            end_on_the_way(particles, index, along[index], dt)


class Vortex(_Centered):
    """Swirls particles around a point. Add drag to keep them from flying off."""

    type: Literal["vortex"] = "vortex"
    strength: Annotated[Value, PUSH] = 200.0
    """The acceleration around the center. Positive is clockwise."""
    pull: Annotated[Value, PUSH] = 0.0
    """The acceleration toward the center. Negative pushes particles away."""

    def push(self, particles: Particles, dt: Seconds) -> Array:
        outward = self._outward(particles)
        around = clockwise(outward) * particles.value(self.strength, "strength")
        return particles.frame.vector((around - outward * particles.value(self.pull, "pull")) * dt)


class Acceleration(Force):
    """Accelerates each particle away from, or around, the point where the emitter was when that
    particle spawned.
    """

    type: Literal["acceleration"] = "acceleration"
    radial: Annotated[Value, PUSH] = 0.0
    """The acceleration away from that point. Negative is toward it."""
    tangential: Annotated[Value, PUSH] = 0.0
    """The acceleration around that point. Positive is clockwise."""

    def setup(self, particles: Particles) -> None:
        particles.place("center")[:] = particles.frame.origin

    def push(self, particles: Particles, dt: Seconds) -> Array:
        outward = unit(particles.position - particles.place("center"))
        tangential = particles.value(self.tangential, "tangential") * handedness(particles)
        radial = particles.value(self.radial, "radial")
        return (outward * radial + clockwise(outward) * tangential) * (particles.zoom * dt)
