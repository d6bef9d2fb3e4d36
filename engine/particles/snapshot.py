"""A copy of particles for a game to read."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, heading
from .attributes import Attributes
from .state import LayerParticles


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
    def of(cls, layer: LayerParticles, tint: Array, size: float = 1.0) -> "Snapshot":
        """Takes over the arrays of `layer`. `tint` and `size` multiply each particle's own."""
        layer.storage.sort()
        particles = Attributes(layer.storage)
        scale, color = layer.looks.appearance(particles)
        rotation = particles.rotation
        if layer.looks.look.follows_motion and len(particles):
            is_mirrored = particles.read("zoom") < 0  # such a sprite points backward
            rotation = rotation + heading(particles.column("course")) + 180 * is_mirrored
        zeros = np.zeros(len(particles), np.float32)
        return cls(
            position=particles.position.T,
            velocity=particles.motion.T,
            scale=(scale * (particles.zoom * size)).T,
            color=np.minimum(color.T * tint, 1),
            age=particles.age,
            lifetime=particles.lifetime,
            rotation=rotation,
            spin=particles.spin,
            energy=zeros + particles.read("energy"),
            radius=zeros + particles.read("radius"),
            health=zeros + particles.read("health"),
            id=particles.ids,
        )
