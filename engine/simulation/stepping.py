"""One step of one pool: age, move, apply behaviors, retire."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import STEP, STEPS_PER_SECOND, TINY, Amount, Array, constant, pick
from ..particles import storage as rows
from ..particles.storage import BLOCK
from ..particles.trails import extend_trails
from ..particles.view import Particles

if TYPE_CHECKING:
    from .pool import Pool

_STEP = constant(STEP)
_STEPS_TO_LIVE = constant(STEPS_PER_SECOND * (1 - 1e-6))
"""A lifetime in float32 seconds is not quite a whole number of steps when it should be."""


def advance(pool: Pool) -> None:
    count, hooks = pool.storage.count, pool.hooks
    if count <= BLOCK or not pool.works_in_blocks:
        everyone = slice(0, count)
        dt = _move(pool, everyone)
        if hooks["late_update"]:
            pool.run("late_update", pool.view(), dt)
        dying = _dying(pool, everyone)
    else:
        blocks = [slice(start, min(start + BLOCK, count)) for start in range(0, count, BLOCK)]
        found = []
        for block in blocks:
            _move(pool, block)
            if not hooks["late_update"]:
                found.append(_dying(pool, block) + block.start)
        if hooks["late_update"]:
            pool.run("late_update", pool.view(), _steps_lived(pool, slice(0, count)) * STEP)
            found.append(_dying(pool, slice(0, count)))
        dying = np.concatenate(found)
    pool.newborn.clear()
    if len(dying):
        try:
            if hooks["dispose"]:
                dead = Particles(pool, pool.storage.subset(dying), None, pool.remaining[dying])
                pool.run("dispose", dead)
        finally:
            pool.remove(dying)
    pool.remaining = 0.0


def _move(pool: Pool, span: slice) -> Amount:
    """Ages and moves some particles, runs `update` on them, and gives their `dt`."""
    storage, hooks = pool.storage, pool.hooks
    core = storage.core[:, span]
    steps = _steps_lived(pool, span)
    if hooks["dispose"] or hooks["impact"]:
        steps = _stop_at_death(pool, core, steps)
    dt = steps * STEP if type(steps) is float else steps * _STEP
    particles = Particles(pool, storage, span, pool.remaining)
    if ribbon := pool.emitter.look.ribbon:
        extend_trails(particles, ribbon)
    if hooks["late_update"]:
        particles.previous_velocity = core[rows.VELOCITY]
    if "drift" in storage.extras:
        storage.extras["drift"][:, span] = 0
    core[rows.PREVIOUS] = core[rows.POSITION]
    placement, age = core[rows.PLACEMENT], core[rows.AGE]
    placement += core[rows.RATES] * dt
    age += steps
    for particles.scope, behavior in hooks["update"]:
        behavior.update(particles, dt)
    return dt


def _steps_lived(pool: Pool, span: slice) -> Amount:
    """How much of this step each particle lives, which is less if it was born within it."""
    whole, newborn = pool.copies.steps, pool.newborn
    if isinstance(whole, np.ndarray):
        steps = whole.astype(np.float32).take(pool.storage.whole(rows.OWNER)[span])
    elif newborn and newborn[0][0].start < span.stop:
        steps = np.empty(span.stop - span.start, np.float32)
        steps.fill(whole)
    else:
        return whole
    first, last, is_unit = span.start, span.stop, type(whole) is float and whole == 1
    for born, remaining in newborn:
        start, stop = born.start - first, born.stop - first
        if born.start < first or born.stop > last:  # the block holds only part of these births
            if born.stop <= first or born.start >= last:
                continue
            remaining = remaining[max(-start, 0) : last - born.start]
            start = max(start, 0)
        steps[start:stop] = remaining if is_unit else remaining * steps[start:stop]
    return steps


def _stop_at_death(pool: Pool, core: Array, steps: Amount) -> Array:
    """Cuts the step short for the dying, so that their last event has its exact place."""
    whole = pick(pool.copies.steps, core[rows.OWNER].view(np.int32))
    lived = np.minimum(
        np.maximum(core[rows.LIFETIME] * STEPS_PER_SECOND - core[rows.AGE], 0), steps
    )
    pool.remaining = (steps - lived) / np.maximum(whole, TINY, dtype=np.float32)
    return lived


def _dying(pool: Pool, span: slice) -> Array:
    core, extras = pool.storage.core, pool.storage.extras
    dying = is_over(core[rows.AGE, span], core[rows.LIFETIME, span])
    if "dead" in extras:
        dying |= extras["dead"][span]
    return dying.nonzero()[0]


def is_over(age: Array, lifetime: Array) -> Array:
    return age >= lifetime * _STEPS_TO_LIVE
