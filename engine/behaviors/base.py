"""What every behavior offers."""

import numpy as np

from ..arrays import Amount, Array, Seconds, pick
from ..model.base import Enabled, Part
from ..particles.view import Particles


class Behavior(Part):
    """Changes particles. Override any of the hooks, which are listed in the order of a step.

    Each hook runs for all behaviors, in the order listed, before the next begins. One call serves
    every playing copy, so `dt` is a number, or an array with one per particle.
    """

    enabled: Enabled = True
    """A behavior that is switched off does nothing."""

    def activity(self, particles: Particles, dt: Seconds) -> None:
        """Once a step, before any layer's particles are born or move, even if there are none."""

    def setup(self, particles: Particles) -> None:
        """For new particles, and for those already alive when the behavior is added."""

    def update(self, particles: Particles, dt: Seconds) -> None:
        """For all live particles, after they have aged and moved by their velocity."""

    def late_update(self, particles: Particles, dt: Seconds) -> None:
        """Like `update`, but sees where every force has left the particles."""

    def impact(self, particles: Particles) -> None:
        """For particles that struck a collider, as they were at that instant. Read only."""

    def dispose(self, particles: Particles) -> None:
        """For dying particles, as they were at that instant. Read only."""

    def children(self) -> tuple[str, ...]:
        """The layers that this behavior spawns into."""
        return ()


def end_on_the_way(particles: Particles, index: Array, along: Array, dt: Seconds) -> None:
    """Kills particles partway through this step's move. `along` says where, from 0 to 1."""
    if len(index):
        then = particles.earlier(index, (1 - along) * pick(dt, index), dt)
        start, end = particles.previous_position[:, index], particles.position[:, index]
        particles.position[:, index] = start + (end - start) * along
        particles.velocity[:, index] = then.velocity
        particles.dead[index] = True
        particles.pool.end_early(index, then.remaining)


def handedness(particles: Particles) -> Amount:
    """-1 for particles of a mirrored copy, and 1 for the rest."""
    return np.sign(particles.read("zoom")) if particles.has("zoom") else 1.0


def flip_with_copy(particles: Particles, vectors: Array) -> None:
    """Mirrors vectors in place, for a pattern that flips with its copy but does not turn."""
    flip = particles.pool.copies.flip
    if flip.min() < 0:
        vectors *= pick(flip, particles.owner)


def are_newborn(particles: Particles) -> bool | Array:
    """In `setup`, flags new particles, as opposed to those alive before the behavior was added."""
    return particles.pool.is_spawning or particles.age == 0


def are_held(particles: Particles) -> Array:
    """Flags those that a `pixels` counter has not yet released."""
    if not particles.has("wait"):
        return np.zeros(len(particles), bool)
    return particles.column("wait") > 0
