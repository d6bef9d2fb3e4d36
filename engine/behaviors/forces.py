"""Behaviors that push particles."""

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
    """A behavior that only changes velocity. Define `push`."""

    zone: Annotated[Zone | None, RARE] = None
    """Limits the force to particles inside this zone."""

    _scales_its_own_strength: ClassVar[bool] = False
    """Otherwise a binding to its strength multiplies the whole push."""

    def push(self, particles: Particles, dt: Seconds) -> Array:
        """The change in each particle's velocity over `dt`, in the world."""
        raise NotImplementedError(f"{type(self).__name__} needs a `push` method")

    def update(self, particles: Particles, dt: Seconds) -> None:
        change = self.push(particles, dt)
        if particles.pool.has_factors and not self._scales_its_own_strength:
            change = change * particles.pool.strength_of(particles)
        if self.zone:
            change = change * self.zone.contains(particles.local_position)
        particles.push(change, dt)


class Gravity(Force):
    """Pulls steadily in one direction, which stays the same however the effect is turned."""

    type: Literal["gravity"] = "gravity"
    x: Annotated[float, PUSH] = 0.0
    """The pull to the right."""
    y: Annotated[float, PUSH] = 0.0
    """The pull downward. Negative makes particles rise."""
    strength: Annotated[Value, Slider(0, 2, "×", (-1000, 1000)), RARE] = 1.0
    """Multiplies the pull."""

    def push(self, particles: Particles, dt: Seconds) -> Array:
        strength = particles.value(self.strength, "strength") * particles.zoom
        return vector(self.x, self.y) * strength * dt

    def update(self, particles: Particles, dt: Seconds) -> None:
        if self.zone or self.strength != 1 or particles.has("zoom") or particles.pool.has_factors:
            super().update(particles, dt)
        else:
            particles.pull(self.x, self.y, dt)


class Drag(Force):
    """Slows particles as air would. Smoke looks right between 1 and 3."""

    type: Literal["drag"] = "drag"
    strength: Annotated[Value, GRIP] = 0.0
    """Speed falls to about a third every 1/strength seconds."""
    damping: Annotated[float, Slider(0, 1, "lost/s", (0, 1)), RARE] = 0.0
    """The same, given as the fraction of speed lost each second. The two combine."""

    _scales_its_own_strength = True

    def push(self, particles: Particles, dt: Seconds) -> Array:
        # Exponential, so a long step can never reverse a particle.
        kept = np.exp(-grip(particles, self.strength) * dt)
        if self.damping:
            kept = kept * (1 - self.damping) ** dt
        return particles.velocity * (kept - 1)


def grip(particles: Particles, strength: Value) -> Amount:
    """The rate at which a force takes hold. An easing or a binding cannot take it below 0."""
    value = particles.value(strength, "strength") * particles.pool.strength_of(particles)
    return max(value, 0) if isinstance(value, float) else np.maximum(value, 0)


class Thrust(Force):
    """Speeds particles up along their way, or brakes them steadily to a full stop."""

    type: Literal["thrust"] = "thrust"
    strength: Annotated[Value, PUSH] = -100.0
    """The speed gained each second. Negative brakes, and never turns a particle back."""

    _scales_its_own_strength = True

    def push(self, particles: Particles, dt: Seconds) -> Array:
        strength = particles.value(self.strength, "strength") * particles.pool.strength_of(
            particles
        )
        gain = strength * particles.zoom * dt / np.maximum(length(particles.velocity), TINY)
        return particles.velocity * np.maximum(gain, -1)


class Wind(Force):
    """Carries particles toward the speed of the air."""

    type: Literal["wind"] = "wind"
    x: Annotated[float, Slider(-400, 400, "px/s")] = 100.0
    """The air's speed to the right."""
    y: Annotated[float, Slider(-400, 400, "px/s")] = 0.0
    """The air's speed downward."""
    strength: Annotated[Value, GRIP] = 1.0
    """How quickly particles take on the air's speed. Light things are high."""

    _scales_its_own_strength = True

    def push(self, particles: Particles, dt: Seconds) -> Array:
        gap = vector(self.x, self.y) * particles.zoom - particles.velocity
        return gap * (1 - np.exp(-grip(particles, self.strength) * dt))


class _Centered(Force):
    x: Offset = 0.0
    """The center, across."""
    y: Offset = 0.0
    """The center, down."""
    reach: Length | None = None
    """The force fades to nothing at this distance. Without it, it is the same everywhere."""

    def _outward(self, particles: Particles) -> Array:
        """Away from the center, as long as the share of the force that is felt."""
        offset = particles.local_position - vector(self.x, self.y)
        if self.reach is None:
            return unit(offset)
        return unit(offset) * np.maximum(1 - length(offset) / max(self.reach, 1e-6), 0)


class Attractor(_Centered):
    """Pulls particles toward a point, or pushes them away."""

    type: Literal["attractor"] = "attractor"
    strength: Annotated[Value, PUSH] = 200.0
    """The pull. Negative repels."""
    kill_radius: Annotated[Length, RARE] = 0.0
    """Particles that pass this close to the center die."""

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
    """Swirls particles round a point. Add drag to keep them from flying off."""

    type: Literal["vortex"] = "vortex"
    strength: Annotated[Value, PUSH] = 200.0
    """The push round the center; positive is clockwise."""
    pull: Annotated[Value, PUSH] = 0.0
    """The pull toward the center."""

    def push(self, particles: Particles, dt: Seconds) -> Array:
        outward = self._outward(particles)
        around = clockwise(outward) * particles.value(self.strength, "strength")
        return particles.frame.vector((around - outward * particles.value(self.pull, "pull")) * dt)


class Acceleration(Force):
    """Radial and tangential acceleration, about the spot where the emitter was at each birth."""

    type: Literal["acceleration"] = "acceleration"
    radial: Annotated[Value, PUSH] = 0.0
    """Away from the emitter; negative is toward it."""
    tangential: Annotated[Value, PUSH] = 0.0
    """Round the emitter; positive is clockwise."""

    def setup(self, particles: Particles) -> None:
        particles.place("center")[:] = particles.frame.origin

    def push(self, particles: Particles, dt: Seconds) -> Array:
        outward = unit(particles.position - particles.place("center"))
        tangential = particles.value(self.tangential, "tangential") * handedness(particles)
        radial = particles.value(self.radial, "radial")
        return (outward * radial + clockwise(outward) * tangential) * (particles.zoom * dt)
