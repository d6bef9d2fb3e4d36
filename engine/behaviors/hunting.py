"""Particles that hunt other particles."""

from typing import Annotated, Literal

import numpy as np

from ..arrays import Array, Seconds, cross, dot, pick, rotated
from ..model.fields import LayerName, Length, Slider
from ..model.values import Range
from ..particles.view import Particles
from .base import Behavior, are_held
from .neighbors import nearest_within, sum_within

_TURN = Slider(0, 720, "°/s", (0, 100_000))


class Health(Behavior):
    """Gives particles health for hunters to drain. They die when it reaches 0."""

    type: Literal["health"] = "health"
    points: Annotated[Range, Slider(1, 200, limits=(0.001, 1e6))] = 100.0
    """The health at birth."""

    def setup(self, particles: Particles) -> None:
        particles.health = particles.full_health = particles.value(self.points, "points")

    def update(self, particles: Particles, dt: Seconds) -> None:
        # Many small drains that should add up to the whole leave a rounding crumb.
        spent = particles.health <= particles.full_health * 1e-5
        particles.health[spent] = 0
        particles.dead |= spent


class Hunt(Behavior):
    """Drains the health of another layer's particles within reach, and can chase them."""

    type: Literal["hunt"] = "hunt"
    prey: LayerName = ""
    """The layer to hunt. It needs the health behavior."""
    radius: Length = 50.0
    """How near prey must be to take damage, from center to center."""
    damage_per_second: Annotated[float, Slider(0, 200, "1/s", (0, 1e9))] = 50.0
    """The health that each hunter drains from each prey within reach."""
    turn_rate: Annotated[float, _TURN] = 0.0
    """How fast hunters turn toward the nearest prey. At 0 they do not steer."""
    sight: Length = 200.0
    """Hunters steer only toward prey within this distance."""

    def activity(self, particles: Particles, dt: Seconds) -> None:
        if not self.prey:
            return
        prey = particles.others(self.prey)
        if prey.has("full_health"):
            reach, damage = self.radius * particles.zoom, self.damage_per_second * dt
            drained = sum_within(particles, prey, reach, damage * ~are_held(particles))
            prey.health = np.maximum(prey.health - drained * ~are_held(prey), 0)
        if self.turn_rate:
            index, way = nearest_within(particles, prey, self.sight * particles.zoom)
            _steer(particles, index, way, self.turn_rate * dt)


class Flee(Behavior):
    """Turns particles away from the nearest particle of another layer."""

    type: Literal["flee"] = "flee"
    hunter: LayerName = ""
    """The layer to flee from."""
    sight: Length = 80.0
    """Particles flee only from those within this distance."""
    turn_rate: Annotated[float, _TURN] = 180.0
    """How fast particles turn away."""

    def activity(self, particles: Particles, dt: Seconds) -> None:
        if self.hunter:
            hunters = particles.others(self.hunter)
            index, way = nearest_within(particles, hunters, self.sight * particles.zoom)
            _steer(particles, index, -way, self.turn_rate * dt)


def _steer(particles: Particles, index: Array, way: Array, most: Seconds) -> None:
    """Turns these particles toward the directions in `way`, by at most `most` degrees."""
    velocity, most = particles.velocity.take(index, 1), pick(most * ~are_held(particles), index)
    turn = np.degrees(np.arctan2(cross(velocity, way), dot(velocity, way)))
    across, down = particles.velocity
    across[index], down[index] = rotated(velocity, np.clip(turn, -most, most))
