"""The batches for one pool: reach discs, ribbons, sprites, heading lines and health bars."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import STEP, TINY, Amount, Array, length, pick, vector
from ..model.sprite import Flipbook
from ..simulation import storage as rows
from ..simulation.particles import Particles
from ..simulation.snapshot import aligned_rotation
from .batch import Batch, Ribbons
from .markers import markers_over, markers_under
from .ribbons import draw_ribbons
from .textures import sprite_texture

if TYPE_CHECKING:
    from ..simulation.pool import Pool

_ONCE_OVER_LIFE = Flipbook()


def draw_pool(pool: Pool, layer: int, lag: float) -> list[Batch | Ribbons]:
    """`lag` is how far before the last step to draw, as a fraction of it."""
    particles, look = pool.view(), pool.emitter.look
    steps_back = lag * pick(pool.copies["speed"], particles.owner) if pool.copies.varies else lag
    if isinstance(steps_back, np.ndarray):
        steps_back = steps_back.astype(np.float32)
    sprites = _sprites(particles, layer, steps_back, is_lagging=lag > 0)
    batches: list[Batch | Ribbons] = [*markers_under(particles, sprites)]
    if look.ribbon:
        batches.append(draw_ribbons(particles, look.ribbon, sprites, steps_back))
    batches.append(_reversed(sprites) if look.on_top == "oldest" else sprites)
    return [*batches, *markers_over(particles, sprites)]


def _sprites(particles: Particles, layer: int, steps_back: Amount, is_lagging: bool) -> Batch:
    pool, look = particles.pool, particles.pool.emitter.look
    if pool.sprite is None:
        texture, natural = sprite_texture(look.sprite)
        pool.sprite = texture, vector(*natural)
    texture, natural = pool.sprite
    tint = pick(pool.copies["tint"], particles.owner) if pool.copies.varies else None
    scale, color = pool.looks.drawn(particles, steps_back, tint)
    size = np.multiply(scale, natural, out=np.empty((2, len(particles)), np.float32))
    placement = particles.storage.core[rows.PLACEMENT, particles.span].copy()
    if look.follows_motion:
        placement[rows.ROTATION] = aligned_rotation(particles)
    if is_lagging:
        _rewind(particles, placement, color, steps_back)
    if particles.has("zoom"):
        size[0] *= particles.read("zoom")
        size[1] *= particles.zoom
    if look.stretch:
        size[0] += np.copysign(length(particles.motion) * look.stretch, size[0])
    position, rotation = placement[rows.POSITION].T, placement[rows.ROTATION]
    batch = Batch(texture, look.blend, layer, pool.emitter.name, position, size.T, rotation, color)
    if len(texture.frames) > 1:
        book = look.sprite.flipbook or _ONCE_OVER_LIFE
        batch.frame = _frames(particles, book, len(texture.frames), steps_back * STEP)
    if look.blend == "normal" and (look.glow or particles.has("glow")):
        glow = particles.value(look.glow, "glow") + particles.read("glow")
        batch.glow = np.clip(glow + np.zeros(len(particles)), 0, 1).astype(np.float32)
    return batch


def _rewind(particles: Particles, placement: Array, color: Array, steps_back: Amount) -> None:
    """Takes particles back along the last step, and hides those that were not yet born."""
    age = particles.storage.core[rows.AGE, particles.span]
    whole = (
        pick(particles.pool.copies["speed"], particles.owner) if particles.pool.copies.varies else 1
    )
    back = np.minimum(age, steps_back)
    path = particles.position - particles.previous_position
    if particles.has("carried"):
        path += particles.read("carried")
    path *= back / np.maximum(np.minimum(age, whole), TINY)
    placement[rows.POSITION] -= path
    placement[rows.ROTATION] -= particles.spin * (back * STEP)
    color[(age < steps_back) & (age > 0), 3] = 0


def _frames(particles: Particles, book: Flipbook, count: int, ago: Amount) -> Array:
    if book.mode == "life":
        frame = np.minimum(np.floor(particles.progress(ago=ago) * count + 1e-4), count - 1)
    elif book.mode == "rate":
        frame = np.floor(np.maximum(particles.age - ago, 0) * book.fps + 1e-4)
    else:
        frame = np.zeros(len(particles))
    if book.mode == "random" or book.random_start:
        frame += np.floor(particles.chance.uniform("frame") * count)
    frame = (frame + particles.read("sprite_frame")).astype(np.int32)
    return frame.clip(0, count - 1) if book.mode == "rate" and not book.loop else frame % count


def _reversed(batch: Batch) -> Batch:
    names = ("position", "size", "rotation", "color", "frame", "glow")
    arrays = {name: getattr(batch, name) for name in names}
    return replace(batch, **{name: a[::-1] for name, a in arrays.items() if a is not None})
