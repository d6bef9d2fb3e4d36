"""Particles are stored in the world's coordinates; in local space, the layer carries them."""

from ..arrays import Array, pick
from ..particles.attributes import Attributes
from ..particles.frame import Frame, change_between, transformed
from ..particles.storage import DataKey
from ..particles.trails import PATH


def carry(
    particles: Attributes, old: Array, new: Array, follows_motion: bool, takes_paths: bool
) -> None:
    """Moves particles with their layer, whose pose in each copy has gone from `old` to `new`."""
    storage, span, owner = particles.storage, particles.span, particles.owner
    changes = Frame(change_between(old, new))
    change, origin = pick(changes.pose, owner), pick(old[:2], owner)

    def turned(offset: Array) -> Array:
        return offset if changes.is_upright else transformed(change, offset)

    # What rounding to float32 cut off last time is put back, so that it cannot add up.
    rounding, left = particles.column("rounding"), particles.position.astype(float)
    exact = left + rounding
    offset = exact - origin
    exact += turned(offset) - offset + change[:2]
    particles.position = exact
    rounding[:] = exact - particles.position

    # Other stored positions, such as a ribbon's points, keep their offset from the particle.
    places = [particles.previous_position]
    for name, column in storage.extras.items():
        if isinstance(name, DataKey) and name.is_position and (takes_paths or name != PATH):
            points = column[..., span]
            places += [points] if points.ndim == 2 else list(points.swapaxes(0, 1))
    for place in places:
        place[:] = particles.position + turned(place - left)
    if not changes.is_upright:
        turn(particles, changes.pick(owner), follows_motion)


def turn(particles: Attributes, frame: Frame, follows_motion: bool) -> None:
    """Turns, scales and mirrors particles' motion and their sprites."""
    particles.velocity = frame.vector(particles.velocity)
    if particles.has("course"):
        course = particles.column("course")
        course[:] = frame.vector(course)
    particles.rotation *= frame.mirror
    if not follows_motion:  # sprites that point along their motion turn with that
        particles.rotation += frame.rotation
    particles.spin *= frame.mirror
    particles.column("zoom")[:] *= frame.scale * frame.mirror
