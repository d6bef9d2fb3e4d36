"""A behavior that changes how particles start, from one moment of the cycle to another."""

from typing import Annotated, Literal

import numpy as np

from .. import limits
from ..arrays import STEP, STEPS_PER_SECOND, TINY, Amount, Array, pick, unit
from ..model.fields import RARE, Slider
from ..model.values import Value
from ..particles import storage as rows
from ..particles.tables import value_table
from ..particles.view import Particles
from .base import Behavior, are_newborn

_TIMES = Slider(0, 2, "×", (0, 1000))
_SHIFT = Slider(-300, 300, "px")


class AtBirth(Behavior):
    """Varies how particles start. Its curves run over the time that the layer emits in each cycle,
    not over a particle's life.
    """

    type: Literal["at_birth"] = "at_birth"
    chance: Annotated[Value, Slider(0, 1, limits=(0, 1))] = 1.0
    """The chance that each particle is born at all. Below 1, a steady stream sputters."""
    lifetime: Annotated[Value, _TIMES] = 1.0
    """Multiplies the lifetime."""
    speed: Annotated[Value, _TIMES] = 1.0
    """Multiplies the speed."""
    width: Annotated[Value, _TIMES, RARE] = 1.0
    """Multiplies the zone's width, about the layer's center."""
    height: Annotated[Value, _TIMES, RARE] = 1.0
    """Multiplies the zone's height, about the layer's center."""
    x: Annotated[Value, _SHIFT, RARE] = 0.0
    """Moves the spawn point to the right."""
    y: Annotated[Value, _SHIFT, RARE] = 0.0
    """Moves the spawn point down."""
    ahead: Annotated[Value, _SHIFT, RARE] = 0.0
    """Moves the spawn point in the particle's direction of travel."""
    head_start: Annotated[Value, Slider(0, 1, "s", (0, limits.SECONDS)), RARE] = 0.0
    """Particles start this old, and as far along as their speed would have taken them."""

    def setup(self, particles: Particles) -> None:
        # When the behavior is added to a running layer, most particles are past changing.
        if not np.any(is_newborn := are_newborn(particles)):
            return
        progress = _cycle_progress(particles)

        def now(name: str) -> Amount:
            table = value_table(getattr(self, name), f"{particles.scope}/{name}")
            value = table.read(particles.ids, lambda drive: progress)[0]
            return np.where(is_newborn, value, AtBirth.model_fields[name].default)

        if self.chance != 1:
            particles.dead |= particles.chance.uniform("born") >= now("chance")
        if self.lifetime != 1:
            particles.lifetime *= np.maximum(now("lifetime"), 1e-4)
        if (self.width, self.height, self.x, self.y) != (1, 1, 0, 0):
            x, y = particles.local_position
            place = np.stack([x * now("width") + now("x"), y * now("height") + now("y")])
            particles.position = particles.frame.to_world(place)
        if self.ahead:
            particles.position += unit(particles.velocity) * (now("ahead") * particles.zoom)
        if self.speed != 1:
            particles.velocity *= now("speed")
        if self.head_start:
            seconds = np.clip(now("head_start"), 0, particles.lifetime - particles.age)
            particles.storage.core[rows.AGE, particles.span] += seconds * STEPS_PER_SECOND
            particles.position += particles.velocity * seconds
            particles.rotation += particles.spin * seconds


def _cycle_progress(particles: Particles) -> Array:
    """When each was born, from 0 as the layer starts its cycle to 1 as it stops."""
    copies = particles.pool.copies
    phase = particles.pool.phase[particles.owner]
    phase = phase - particles.remaining * pick(copies.steps, particles.owner)
    # A birth just before the cycle turned over has a negative phase.
    time = np.where(phase < -1e-3, phase + copies.cycle_steps, phase) * STEP
    start, end = particles.pool.window
    return np.clip((time - start) / max(end - start, TINY), 0, 1)
