"""Behaviors through which a game and an effect talk: homing on a target, and reporting events."""

from typing import Annotated, Literal

import numpy as np

from .. import limits
from ..arrays import TINY, Array, Seconds, closest_approach, dot, length, pick, unit
from ..model.directing import Name
from ..model.fields import RARE, Length, Slider, Time
from ..model.values import Value
from ..particles.view import Particles
from .base import Behavior, are_held, end_on_the_way
from .forces import GRIP, Force, grip

_CLOSING = 3
"""Near the target, sideways speed falls with this power of the distance, so nothing orbits."""
_BRAKING = 6
"""A particle that stops at its target goes no faster than this times its distance, per second."""


class Seek(Force):
    """Homes in on the effect's target, without orbiting it. With no target it does nothing."""

    type: Literal["seek"] = "seek"
    speed: Annotated[Value, Slider(0, 1500, "px/s", (0, limits.PIXELS))] = 500.0
    """The speed that particles accelerate to."""
    strength: Annotated[Value, GRIP] = 4.0
    """How quickly they turn toward the target. Low values make wide curves."""
    delay: Time = 0.0
    """The age at which they start to seek."""
    kill: bool = True
    """Particles die as they arrive. Otherwise they slow down and stay."""
    radius: Annotated[Length, RARE] = 8.0
    """A particle has arrived once it is this close to the target."""
    through_walls: bool = False
    """While they seek, particles ignore `collide`, `confine` and `kill`."""

    _scales_its_own_strength = True

    def push(self, particles: Particles, dt: Seconds) -> Array:
        way = pick(particles.pool.copies.target, particles.owner) - particles.position
        distance = np.maximum(length(way), TINY)
        speed = particles.value(self.speed, "speed") * particles.zoom
        if not self.kill:
            speed = np.minimum(speed, distance * _BRAKING)
        steady = grip(particles, self.strength)
        closing = _CLOSING * length(particles.velocity) / distance * np.minimum(steady, 1)
        taken = (1 - np.exp(-(steady + closing) * dt)) * self._is_seeking(particles)
        return (unit(way) * speed - particles.velocity) * taken

    def update(self, particles: Particles, dt: Seconds) -> None:
        if self.kill:
            target = pick(particles.pool.copies.target, particles.owner)
            path = particles.position - particles.previous_position
            along, distance = closest_approach(particles.previous_position - target, path)
            is_near = distance <= self.radius * particles.zoom
            index = np.flatnonzero(is_near & self._is_seeking(particles))
            end_on_the_way(particles, index, along[index], dt)
        super().update(particles, dt)

    def _is_seeking(self, particles: Particles) -> Array:
        has_target = pick(particles.pool.copies.has_target, particles.owner)
        is_seeking = has_target & (particles.age >= self.delay) & ~are_held(particles)
        return is_seeking & ~particles.dead if particles.has("dead") else is_seeking


def pass_walls(particles: Particles) -> Array:
    """Flags the particles that ignore colliders: held pixels, and those seeking through walls."""
    passing = are_held(particles)
    for _, behavior in particles.pool.behaviors_with("update"):
        if isinstance(behavior, Seek) and behavior.through_walls:
            passing |= behavior._is_seeking(particles)
    return passing


class Report(Behavior):
    """Tells the game of each birth, death or collision in this layer, as an event."""

    type: Literal["report"] = "report"
    on: Literal["birth", "death", "collision"] = "collision"
    """Which moment in a particle's life sends the event."""
    name: Name = "event"
    """The event's name."""
    min_speed: Annotated[float, Slider(0, 300, "px/s", (0, limits.PIXELS))] = 0.0
    """Collisions that strike the surface more slowly than this are not reported."""

    def setup(self, particles: Particles) -> None:
        if self.on == "birth" and particles.pool.is_spawning:
            self._report(particles, slice(None), particles.velocity)

    def impact(self, particles: Particles) -> None:
        if self.on == "collision":
            approach = -dot(particles.arrival, particles.normal)
            is_hard = np.maximum(approach, 0) >= self.min_speed
            self._report(particles, is_hard, particles.arrival, particles.normal)

    def dispose(self, particles: Particles) -> None:
        if self.on == "death":
            self._report(particles, slice(None), particles.motion)

    def _report(
        self,
        particles: Particles,
        which: slice | Array,
        velocity: Array,
        normal: Array | None = None,
    ) -> None:
        remaining = np.broadcast_to(particles.remaining, len(particles))[which]
        vectors = particles.position[:, which], velocity[:, which]
        way_out = 0 if normal is None else normal[:, which]
        pool = particles.pool
        pool.events.add(self.name, pool.name, particles.owner[which], remaining, *vectors, way_out)
