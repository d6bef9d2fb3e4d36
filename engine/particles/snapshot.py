"""A copy of particles for a game to read."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, heading, pick
from .view import Particles


@dataclass(frozen=True)
class Snapshot:
    """One layer's particles as of the last step, oldest first, in the world's coordinates."""

    position: Array
    """n×2."""
    velocity: Array
    """n×2."""
    scale: Array
    """n×2, with the copy's own scale in it."""
    color: Array
    """n×4, from 0 to 1, with straight alpha."""
    age: Array
    lifetime: Array
    rotation: Array
    """In degrees, as drawn."""
    spin: Array
    energy: Array
    radius: Array
    health: Array
    id: Array
    """Stays the same for a particle's whole life."""

    def __len__(self) -> int:
        return len(self.age)

    @classmethod
    def of(cls, particles: Particles) -> "Snapshot":
        """`particles` must be a copy already."""
        scale, color = particles.appearance()
        look = particles.pool.emitter.look
        zeros = np.zeros(len(particles), np.float32)
        return cls(
            position=particles.position.T,
            velocity=particles.motion.T,
            scale=(scale * particles.zoom).T,
            color=(color * pick(particles.pool.copies["tint"], particles.owner)).T,
            age=particles.age,
            lifetime=particles.lifetime,
            rotation=aligned_rotation(particles) if look.follows_motion else particles.rotation,
            spin=particles.spin,
            energy=zeros + particles.read("energy"),
            radius=zeros + particles.read("radius"),
            health=zeros + particles.read("health"),
            id=particles.ids,
        )


def aligned_rotation(particles: Particles) -> Array:
    """The rotation of sprites that point along their motion. A mirrored sprite points backward."""
    return particles.rotation + heading(particles.motion) + 180 * (particles.read("zoom") < 0)
