"""Particles that make particles."""

from typing import Annotated, Literal

import numpy as np

from .. import limits
from ..arrays import STEP, Array, Seconds, expand, length, pick
from ..model.fields import RARE, LayerName, Slider
from ..particles import storage as rows
from ..particles.view import Particles
from .base import Behavior

_SLACK = 1e-6
"""Seconds. An event this near the end of a step falls within it."""


class SubEmitter(Behavior):
    """Spawns particles in another layer when one is born, dies, collides or travels."""

    type: Literal["sub_emitter"] = "sub_emitter"
    emitter: LayerName = ""
    """The layer that the children belong to. Its zone is centered on the parent."""
    on: Literal["birth", "death", "collision", "travel"] = "death"
    """When the children are spawned. Travel spawns them again and again along the way."""
    count: Annotated[int, Slider(1, 100, limits=(0, 100_000))] = 1
    """How many children a particle spawns each time."""
    interval: Annotated[float, Slider(0.01, 0.5, "s", (0.001, limits.SECONDS))] = 0.05
    """When `on` is travel, the time between spawns."""
    spacing: Annotated[float | None, Slider(1, 50, "px", (0.01, limits.PIXELS)), RARE] = None
    """On travel, the distance between spawns, in place of a time. A parent at rest then makes none.
    """
    inherit_velocity: Annotated[float, Slider(0, 1, "×", (-100, 100))] = 0.0
    """How much of the parent's velocity the children start with."""
    inherit_color: bool = False
    """Tints the children with the parent's color."""
    inherit_scale: Annotated[bool, RARE] = False
    """Multiplies the children's size by the parent's scale."""
    inherit_position: Annotated[bool, RARE] = True
    """Children start at the parent. Otherwise they start at their own layer."""
    even: Annotated[bool, RARE] = False
    """Spaces the children's directions evenly across their layer's angle range."""

    def children(self) -> tuple[str, ...]:
        return (self.emitter,) if self.emitter else ()

    def setup(self, particles: Particles) -> None:
        if self.on == "birth":
            self._spawn(particles)

    def late_update(self, particles: Particles, dt: Seconds) -> None:
        if self.on != "travel" or not self.emitter:
            return
        before, now = (
            self._distances(particles, self.spacing) if self.spacing else self._times(particles, dt)
        )
        events = np.floor(now) - np.floor(before)
        # Events past what the children's layer can hold would only cost memory.
        room = particles.others(self.emitter).pool.max_particles
        if events.sum() > room:
            wanted = np.bincount(particles.owner, events)[particles.owner]
            events = np.ceil(events * (room / np.maximum(wanted, room)))
        parent, place = expand(events.astype(np.intp))
        if len(parent):
            event = np.floor(before[parent]) + place + 1
            if self.spacing:
                ago = pick(dt, parent) * (now[parent] - event) / (now - before)[parent]
                event = event + particles.data("events")[parent]
            else:
                ago = (now[parent] - event) * self.interval - _SLACK
            self._spawn(particles.earlier(parent, ago.clip(0, pick(dt, parent)), dt), event)
        if self.spacing:
            particles.data("traveled")[:] = now % 1
            particles.data("events")[:] = (particles.data("events") + np.floor(now)) % 2**20

    def _times(self, particles: Particles, dt: Seconds) -> tuple[Array, Array]:
        """Each particle's age, counted in intervals, at the start of the step and at its end."""
        # From whole steps: after half a minute, float32 seconds would miss and repeat events.
        age = particles.storage.core[rows.AGE, particles.span].astype(float) * STEP
        return (age - dt + _SLACK) / self.interval, (age + _SLACK) / self.interval

    def _distances(self, particles: Particles, spacing: float) -> tuple[Array, Array]:
        """Each particle's travel since its last event, counted in spacings, at those two times."""
        before = particles.data("traveled").astype(float)
        moved = length(particles.position - particles.previous_position)
        return before, before + moved / (spacing * particles.zoom)

    def impact(self, particles: Particles) -> None:
        if self.on == "collision":
            self._spawn(particles, np.rint(particles.age * 1000), particles.normal)

    def dispose(self, particles: Particles) -> None:
        if self.on == "death":
            self._spawn(particles)

    def _spawn(
        self, parents: Particles, event: Array | None = None, normal: Array | None = None
    ) -> None:
        if not self.emitter:
            return
        scale = tint = None
        if self.inherit_scale or self.inherit_color:
            scale, color = parents.appearance()
            tint = color[:3]
        parents.spawn(
            self.emitter,
            self.count,
            event=event,
            position=parents.position if self.inherit_position else None,
            velocity=parents.motion * self.inherit_velocity if self.inherit_velocity else None,
            tint=tint if self.inherit_color else None,
            scale=scale if self.inherit_scale else None,
            normal=normal,
            even=self.even,
        )
