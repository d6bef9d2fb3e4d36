"""Particles are stored in the world's coordinates; in local space, the layer carries them."""

from ..arrays import Array, pick
from ..particles.attributes import Attributes
from ..particles.frame import Frame, change_between, transformed
from ..particles.trails import PATH


def carry(
    particles: Attributes, old: Array, new: Array, follows_motion: bool, takes_paths: bool
) -> None:
    """Takes particles along as their layer goes from one pose to another in each copy."""
    storage, span, owner = particles.storage, particles.span, particles.owner
    changes = Frame(change_between(old, new))
    change, origin = pick(changes.pose, owner), pick(old[:2], owner)

    def turned(offset: Array) -> Array:
        return offset if changes.is_upright else transformed(change, offset)

    # What rounding to float32 cut off last time is put back, so that it cannot add up.
    rounding, left = storage.optional("rounding")[:, span], particles.position.astype(float)
    exact = left + rounding
    offset = exact - origin
    exact += turned(offset) - offset + change[:2]
    particles.position = exact
    rounding[:] = exact - particles.position

    # Each other place keeps its bearing from the particle.
    places = [particles.previous_position]
    for name, column in storage.extras.items():
        if _is_place(name) and (takes_paths or name != PATH):
            points = column[..., span]
            places += [points] if points.ndim == 2 else list(points.swapaxes(0, 1))
    for place in places:
        place[:] = particles.position + turned(place - left)
    if not changes.is_upright:
        turn(particles, changes.pick(owner), follows_motion)


def _is_place(name: object) -> bool:
    """Whether a column came from `Particles.place`, or holds a ribbon's path."""
    match name:
        case (_scope, _name, True):
            return True
    return False


def turn(particles: Attributes, frame: Frame, follows_motion: bool) -> None:
    """Turns, scales and mirrors particles' motion and their sprites."""
    particles.velocity = frame.vector(particles.velocity)
    if particles.has("course"):
        course = particles.read("course")
        course[:] = frame.vector(course)
    particles.rotation *= frame.mirror
    if not follows_motion:  # sprites that point along their motion turn with that
        particles.rotation += frame.rotation
    particles.spin *= frame.mirror
    particles.storage.optional("zoom")[particles.span] *= frame.scale * frame.mirror
