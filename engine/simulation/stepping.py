"""One step of one pool: age, move, apply behaviors, retire."""

import numpy as np

from ..arrays import STEP, STEPS_PER_SECOND, TINY, Amount, Array, constant, length, pick, vector
from ..behaviors.base import are_held
from ..model.base import is_built_in
from ..particles import storage as rows
from ..particles.attributes import Attributes
from ..particles.storage import BLOCK
from ..particles.trails import extend_trails
from ..particles.view import Particles
from .pool import Pool, is_over
from .run_out import run_out

_STEP = constant(STEP)
_INSTANT = 1e-4
"""Seconds. A particle that lives less of a step than this has not shown where it is going."""


def advance(pool: Pool) -> None:
    """Steps every particle in the pool, and removes those that die."""
    count, has_late_update = pool.storage.count, bool(pool.behaviors_with("late_update"))
    size = BLOCK if pool.works_in_blocks else count
    blocks = [slice(start, min(start + size, count)) for start in range(0, count, size)]
    times, found = [], []
    for block in blocks:
        dt = _move(pool, block)
        if has_late_update:
            times.append(dt)
        else:
            found.append(_finish(pool, block, dt))
    if has_late_update:
        everyone = slice(0, count)
        dt = times[0]
        if any(np.ndim(each) for each in times[1:]) or np.ndim(dt):
            pairs = zip(times, blocks, strict=True)
            dt = np.concatenate([np.full(b.stop - b.start, t, np.float32) for t, b in pairs])
        pool.run("late_update", pool.view(), dt)
        found.append(_finish(pool, everyone, dt))
    pool.newborn.clear()
    if len(dying := np.concatenate(found)):
        _retire(pool, dying)
    pool.remaining = 0.0


def _move(pool: Pool, span: slice) -> Amount:
    """Ages and moves some particles, runs `update` on them, and gives their `dt`."""
    core = pool.storage.core[:, span]
    steps = _steps_lived(pool, span)
    if "wait" in pool.storage.extras:
        wait = pool.storage.extras["wait"][span]
        steps, wait[:] = np.maximum(steps - wait, 0), np.maximum(wait - steps, 0)
    if pool.reports_deaths:
        steps = _stop_at_death(pool, core, steps)
    dt = steps * STEP if type(steps) is float else steps * _STEP
    particles = Particles(pool, pool.storage, span, pool.remaining)
    if (ribbon := pool.emitter.look.ribbon) and not pool.leaves_ribbons:
        extend_trails(particles, ribbon)
    if pool.behaviors_with("late_update"):
        particles.previous_velocity = core[rows.VELOCITY]
    _coast(particles, steps, dt)
    pool.run("update", particles, dt)
    if ribbon and pool.leaves_ribbons:  # the layer has already carried it to the step's end
        extend_trails(particles, ribbon)
    fit_radius(pool, particles)
    return dt


def fit_radius(pool: Pool, particles: Particles) -> None:
    """Sets each radius from the sprite's present size, if the layer asks for that."""
    if pool.sprite_size and pool.emitter.fit_radius is not None:
        sides = abs(particles.appearance()[0]) * vector(*pool.sprite_size)
        particles.radius = sides.min(axis=0) * (pool.emitter.fit_radius / 2)


def _coast(particles: Attributes, steps: Amount, dt: Amount) -> None:
    """Ages particles, and moves and turns them at the rates that they have."""
    core = particles.storage.core[:, particles.span]
    if particles.has("drift"):
        particles.column("drift")[:] = 0
    core[rows.PREVIOUS] = core[rows.POSITION]
    placement, age = core[rows.PLACEMENT], core[rows.AGE]
    placement += core[rows.RATES] * dt
    age += steps


def _steps_lived(pool: Pool, span: slice) -> Amount:
    """How much of this step each particle lives, which is less if it was born within it."""
    whole, newborn = pool.copies.steps, pool.newborn
    if isinstance(whole, np.ndarray):
        steps = whole.astype(np.float32).take(pool.storage.whole(rows.OWNER)[span])
    elif newborn and newborn[0][0].start < span.stop:
        steps = np.full(span.stop - span.start, whole, np.float32)
    else:
        return whole
    for born, remaining in newborn:
        start, stop = max(born.start, span.start), min(born.stop, span.stop)
        if start < stop:
            shares = remaining[start - born.start : stop - born.start]
            steps[start - span.start : stop - span.start] *= shares
    return steps


def _stop_at_death(pool: Pool, core: Array, steps: Amount) -> Array:
    """Cuts the step short for the dying, so that their last event has its exact place."""
    whole = pick(pool.copies.steps, core[rows.OWNER].view(np.int32))
    left = np.maximum(core[rows.LIFETIME] * STEPS_PER_SECOND - core[rows.AGE], 0)
    lived = np.minimum(left, steps)
    pool.remaining = (steps - lived) / np.maximum(whole, TINY, dtype=np.float32)
    return lived


def _finish(pool: Pool, span: slice, dt: Amount) -> Array:
    """Notes where these particles are heading, and gives the indexes of the dying."""
    particles = Attributes(pool.storage, span)
    if pool.emitter.look.shows_heading:
        _note_course(particles, slice(None), particles.motion * (dt >= _INSTANT))
    dying = is_over(pool.storage.core[rows.AGE, span], particles.lifetime)
    if particles.has("dead"):
        dying |= particles.dead
    return dying.nonzero()[0] + span.start


def _retire(pool: Pool, dying: Array) -> None:
    """Runs the `dispose` hooks, lets ribbons run out, and removes the particles."""
    try:
        if pool.behaviors_with("dispose"):
            dead = Particles(
                pool, pool.storage.subset(dying), None, np.asarray(pool.remaining)[dying]
            )
            pool.run("dispose", dead)
        run_out(pool, dying)
    finally:
        pool.remove(dying)


def start_course(pool: Pool, born: Particles) -> None:
    """Sets the "course" column of new particles: the direction that an aligned sprite points in.

    One that will not move before it is drawn may owe its direction to a behavior, such as an orbit,
    so a copy of it makes a trial step. Plug-ins are left out of that, since they may have side
    effects. An unreleased pixel stays upright, as a part of its image.
    """
    is_free = ~are_held(born)
    _note_course(born, slice(None), born.velocity * is_free)
    lived = born.remaining * pick(pool.copies.steps, born.owner) * STEP
    hooks = [(scope, each) for scope, each in pool.behaviors_with("update") if is_built_in(each)]
    if not hooks or not len(index := np.flatnonzero(is_free & (lived < _INSTANT))):
        return
    trial = Particles(pool, pool.storage.subset(index + born.span.start))
    _coast(trial, 1.0, STEP)
    for scope, behavior in hooks:
        trial.scope = scope
        behavior.update(trial, STEP)
    _note_course(born, index, trial.motion)
    _note_course(born, index, born.velocity[:, index] + trial.read("drift"))


def _note_course(particles: Attributes, which: slice | Array, motion: Array) -> None:
    """Stores `motion` as the course, unless it is too small to have a reliable direction."""
    course = particles.column("course")
    is_under_way = length(motion) > 0.01 + 1e-4 * length(particles.velocity[:, which])
    course[:, which] = np.where(is_under_way, motion, course[:, which])
