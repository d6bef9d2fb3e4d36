"""Particles are stored in the world's coordinates; in local space, the layer carries them."""

from ..arrays import Array, pick
from ..particles.frame import Frame, change_between
from ..particles.view import Particles


def carry(particles: Particles, old: Frame, new: Frame, smoothly: bool) -> None:
    """`smoothly` records the move, so that drawing between steps can show part of it."""
    storage, span, owner = particles.storage, particles.span, particles.owner
    change = Frame(change_between(old.pose, new.pose[:, : old.pose.shape[1]])).pick(owner)
    origin = pick(old.origin, owner)

    def shift(points: Array) -> Array:
        if change.is_upright:
            return change.origin
        # As a difference, so that a copy that stood still is left exactly as it was.
        return change.vector(points - origin) - (points - origin) + change.origin

    if smoothly:
        storage.optional("carried")[:, span] += shift(particles.position)
    places = [particles.position, particles.previous_position]
    for name, column in storage.extras.items():
        if isinstance(name, tuple) and name[2]:
            places += (
                [column[:, span]] if column.ndim == 2 else list(column[..., span].swapaxes(0, 1))
            )
    for points in places:
        points += shift(points)
    if not change.is_upright:
        particles.velocity = change.vector(particles.velocity)
        turn(particles, change)


def turn(particles: Particles, frame: Frame) -> None:
    """Turns, scales and mirrors sprites. Those that point along their motion turn with that."""
    particles.rotation *= frame.mirror
    if not particles.pool.emitter.look.follows_motion:
        particles.rotation += frame.rotation
    particles.spin *= frame.mirror
    particles.storage.optional("zoom")[particles.span] *= frame.scale * frame.mirror
