"""The batches for one pool: reach discs, ribbons, sprites, heading lines and health bars."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ..arrays import STEP, Amount, Array, length, pick, vector
from ..model.sprite import Flipbook
from ..particles import storage as rows
from ..particles.snapshot import aligned_rotation
from ..particles.view import Particles
from .batch import Batch, Ribbons
from .markers import markers_over, markers_under
from .ribbons import draw_ribbons
from .textures import sprite_texture

if TYPE_CHECKING:
    from ..simulation.pool import Pool

_ONCE_OVER_LIFE = Flipbook()


def draw_pool(pool: Pool, layer: int, lag: float) -> list[Batch | Ribbons]:
    """`lag` is how far before the last step to draw, as a fraction of it."""
    particles, look, copies = pool.view(), pool.emitter.look, pool.copies
    step: Amount = 1.0
    if lag and copies.varies:
        speeds = copies["speed"]
        step = speeds.item() if len(speeds) == 1 else speeds.astype(np.float32)[particles.owner]
    sprites = _sprites(particles, layer, lag, step)
    batches: list[Batch | Ribbons] = [_reversed(sprites) if look.on_top == "oldest" else sprites]
    if look.ribbon:
        batches.insert(0, draw_ribbons(particles, look.ribbon, sprites, lag * step))
    if look.reach_disc or look.heading_line or look.health_bar:
        return [*markers_under(particles, sprites), *batches, *markers_over(particles, sprites)]
    return batches


def _sprites(particles: Particles, layer: int, lag: float, step: Amount) -> Batch:
    """`step` is how many steps' worth of its own time each particle lives in one of the world's."""
    pool, steps_back = particles.pool, lag * step
    look, storage = pool.emitter.look, pool.storage
    if pool.sprite is None:
        texture, natural = sprite_texture(look.sprite)
        pool.sprite = texture, vector(*natural)
    texture, natural = pool.sprite
    tint = pick(pool.copies["tint"], particles.owner) if pool.copies.varies else None
    size, color = pool.looks.drawn(particles, natural, steps_back, tint)
    placement = storage.core[rows.PLACEMENT, particles.span].copy()
    if look.follows_motion:
        placement[rows.ROTATION] = aligned_rotation(particles)
    if lag:
        _rewind(particles, placement, color, lag, step)
    if "zoom" in storage.extras:
        size[:, 0] *= particles.read("zoom")
        size[:, 1] *= particles.zoom
    if look.stretch:
        size[:, 0] += np.copysign(length(particles.motion) * look.stretch, size[:, 0])
    if look.snap:
        grid, half = max(look.snap, 1e-3), abs(size.T) / 2
        placement[rows.POSITION] = (
            np.floor((placement[rows.POSITION] - half) / grid + 0.5) * grid + half
        )
    position, rotation = placement[rows.POSITION].T, placement[rows.ROTATION]
    batch = Batch(texture, look.blend, layer, pool.emitter.name, position, size, rotation, color)
    if len(texture.frames) > 1:
        book = look.sprite.flipbook or _ONCE_OVER_LIFE
        batch.frame = _frames(particles, book, len(texture.frames), steps_back * STEP)
    if look.blend == "normal" and (look.glow or particles.has("glow")):
        glow = particles.value(look.glow, "glow") + particles.read("glow")
        batch.glow = np.clip(glow + np.zeros(len(particles)), 0, 1).astype(np.float32)
    return batch


def _rewind(particles: Particles, placement: Array, color: Array, lag: float, step: Amount) -> None:
    """Takes particles back along the last step, and hides those that were not yet born."""
    core = particles.storage.core[:, particles.span]
    path = core[rows.POSITION] - core[rows.PREVIOUS]
    if particles.has("carried"):
        path += particles.read("carried")
    path *= lag
    turn = core[rows.SPIN] * (lag * step * STEP)
    # One that was born during the step has made its whole path in a part of it.
    new = (core[rows.AGE] < step).nonzero()[0]
    if len(new):
        lived = core[rows.AGE, new] / pick(step, new)
        path[:, new] /= np.maximum(lived, lag)
        turn[new] *= lived > 0
        color[new[(lived < lag) & (lived > 0)], 3] = 0
    placement[rows.POSITION] -= path
    placement[rows.ROTATION] -= turn


def _frames(particles: Particles, book: Flipbook, count: int, ago: Amount) -> Array:
    if book.mode == "life":
        frame = np.minimum(np.floor(particles.progress(ago=ago) * count + 1e-4), count - 1)
    elif book.mode == "rate":
        frame = np.floor(np.maximum(particles.age - ago, 0) * book.fps + 1e-4)
    elif book.mode == "ordered":
        frame = particles.storage.whole(rows.SERIAL)[particles.span] % 2**24 % count
    else:
        frame = np.zeros(len(particles))
    if book.mode == "random" or book.random_start:
        frame = frame + np.floor(particles.chance.uniform("frame") * count)
    frame = (frame + particles.read("sprite_frame")).astype(np.int32)
    return frame.clip(0, count - 1) if book.mode == "rate" and not book.loop else frame % count


def _reversed(batch: Batch) -> Batch:
    names = ("position", "size", "rotation", "color", "frame", "glow")
    arrays = {name: getattr(batch, name) for name in names}
    return replace(batch, **{name: a[::-1] for name, a in arrays.items() if a is not None})
