"""Turns each particle's recent path into a strip."""

import numpy as np

from ..arrays import STEPS_PER_SECOND, TINY, Amount, clockwise, dot, unit
from ..chance import draw
from ..model.look import Ribbon
from ..particles import storage as rows
from ..particles.tables import SIZE, paint_table, value_table
from ..particles.trails import history
from ..particles.view import Particles
from .batch import Batch, Ribbons


def draw_ribbons(
    particles: Particles, ribbon: Ribbon, sprites: Batch, steps_back: Amount
) -> Ribbons:
    """Arrays here run (axis, point, particle)."""
    path, ages = history(particles, ribbon)
    now = np.maximum(particles.storage.core[rows.AGE, particles.span] - steps_back, 0)
    path = np.concatenate([sprites.position.T[:, None], path], axis=1)
    back = np.concatenate([np.zeros_like(now)[None], np.maximum(now - ages, 0)])
    span = np.maximum(np.minimum(back[-1], ribbon.seconds * STEPS_PER_SECOND), TINY)

    # Each segment is cut where the ribbon ends, so that the tail slides instead of jumping.
    kept = ((span - back[:-1]) / np.maximum(np.diff(back, axis=0), TINY)).clip(0, 1)
    segments = np.diff(path, axis=1) * kept
    path[:, 1:] = path[:, :1] + segments.cumsum(1)

    ways = unit(segments)
    before = np.concatenate([ways[:, :1], ways], axis=1)
    after = np.concatenate([ways, ways[:, -1:]], axis=1)
    tangent = unit(before + after)
    miter = 1 / np.maximum(np.maximum(dot(tangent, before), dot(tangent, after)), 0.5)

    entry = (np.minimum(back / span, 1) * SIZE + 0.5).astype(np.intp)
    table = value_table(ribbon.width, "ribbon")
    width, *spreads = table.terms[:, 0].take(entry, axis=-1)
    for spread, salts in zip(spreads, table.salts, strict=True):
        width += spread * draw(particles.ids, salts[0])
    side = clockwise(tangent) * (np.maximum(width, 0) * miter * particles.zoom / 2)
    color = paint_table(ribbon.color).terms[0].take(entry, axis=-1) * sprites.color.T[:, None]
    color = np.ascontiguousarray((color + 0.5).astype(np.uint8).T)
    names = sprites.blend, sprites.layer, sprites.emitter
    return Ribbons(*names, ribbon.soft, path.T, side.T, color, sprites.glow)
