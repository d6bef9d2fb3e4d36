"""How particles start: in the layer's coordinates, and then where the layer was at their birth."""

import numpy as np

from ..arrays import STEP, Amount, Array, direction, expand, heading, pick, unit, vector
from ..behaviors.base import are_held
from ..chance import Chance, draw, salt, scramble
from ..effects.bindings import RANGES
from ..effects.births import range_table
from ..particles import factors
from ..particles import storage as rows
from ..particles.frame import Frame
from ..particles.looks import BirthLook
from ..particles.state import OTHER_BIRTHS
from ..particles.trails import start_trails
from ..particles.view import Particles
from ..pixel_grid import PixelGrid
from .local_space import turn
from .pool import Pool
from .request import BirthRequest
from .stepping import fit_radius, start_course

_SALTS = np.array([[salt(name)] for name in RANGES], np.uint32)
_THINNING = np.uint32(0x9E3779B1)


def accept(pool: Pool, request: BirthRequest) -> None:
    """Makes as many of the requested particles as there is room for."""
    wanted = request.count.sum() if request.serial is None else request.count.max()
    if not wanted or not pool.emitter.enabled:
        return
    if pool.slots["live"].max() + wanted > pool.max_particles:
        request.fit(pool.max_particles - pool.survivors())
        if not request.count.any():
            return
    place = request.unfold()
    waves = place // request.wave
    remaining = np.minimum(np.maximum(request.remaining - waves * request.gap, 0), 1)
    first = pool.storage.count
    pool.is_spawning = True
    try:
        born = _set_up(pool, _spawn(pool, request, place, remaining))
    except BaseException:
        pool.storage.count = first  # half set up, they must not live
        raise
    finally:
        pool.is_spawning = False
    if ribbon := pool.emitter.look.ribbon:
        start_trails(born, ribbon)
    fit_radius(pool, born)
    if pool.emitter.look.shows_heading:
        start_course(pool, born)
    pool.tally(born.span, 1)
    pool.newborn.append((born.span, np.asarray(born.remaining)))


def accept_inbox(pool: Pool) -> None:
    """Makes the children that other layers' particles have asked this one for."""
    inbox, pool.inbox = pool.inbox, []
    for request in inbox:
        if pool.has_factors:  # a fraction of a child is born by chance
            share = np.asarray(pool.factor(factors.CHILDREN, request.owner), float)
            wanted = request.count * share + draw(request.key, _THINNING)
            request.count = request.wave = np.minimum(wanted, 2**30).astype(np.int64)
        if (is_open := pool.is_open) is not None:
            request.count = request.count * is_open[request.owner]
        accept(pool, request)


def _spawn(pool: Pool, request: BirthRequest, place: Array, remaining: Array) -> Particles:
    """Appends the particles and gives them their starting values, in the world's coordinates.

    The request has a column per particle, or one for all. `place` numbers each within its event.
    """
    emitter, frame = pool.emitter, _birth_frame(pool, request, remaining)
    born = Particles(pool, pool.storage, pool.storage.append(len(place)), remaining, frame)
    _initialize(pool, born, request, place)
    born.position = frame.to_world(born.position)
    if not frame.is_upright:
        turn(born, frame, emitter.look.follows_motion)
    if emitter.inherit_velocity and (pool.is_in_motion or pool.copies.has_velocity.any()):
        born.velocity += _layer_motion(pool, request.owner, remaining) * emitter.inherit_velocity
    if request.velocity is not None:
        born.velocity += request.velocity
    if request.tint is not None:
        born.tint = request.tint
    if request.scale is not None:
        born.scale = request.scale
    born.previous_position = born.position
    return born


def _initialize(pool: Pool, born: Particles, request: BirthRequest, place: Array) -> None:
    """Gives particles their starting values, in the layer's coordinates."""
    emitter, ids = pool.emitter, scramble(request.key + place)
    values = _draw_ranges(pool, request, ids, place)
    angle, speed, rotation, spin, lifetime, outward, radius = values
    offset, center = _sample_zones(pool, request, Chance(ids, "zone"))
    if request.grid:
        offset = center + _take_cells(pool, born, request.grid, place)
    if pool.has_factors:
        spread = pool.factor(factors.ZONE, request.owner)
        offset, center = offset * spread, center * spread
    if emitter.aim != "fixed":
        angle += _aim(pool, born.frame, request, offset, center)
    launch = direction(angle)
    born.position, born.velocity = offset, launch * speed
    if outward.any():
        born.velocity += unit(offset) * outward
    born.rotation = rotation + angle if emitter.look.align == "launch" else rotation
    born.spin, born.lifetime = spin, lifetime
    core = pool.storage.core[:, born.span]
    core[rows.AGE] = 0
    whole = core.view(np.uint32)
    whole[rows.ID], whole[rows.OWNER] = ids, request.owner
    if request.serial is None:
        whole[rows.SERIAL] = _take_serials(pool, born.owner)
    else:
        whole[rows.SERIAL] = request.serial + place

    if (radius != 1).any():
        born.radius = radius
    if emitter.look.shows_heading:
        born.column("course")[:] = np.where(are_held(born), vector(1, 0), launch)
    looks = pool.recipes.looks(request.owner)
    if request.recipe:
        looks = pool.looks.number(BirthLook.of(request.recipe.look))
    if looks is not None:
        born.column("look")[:] = looks


def _aim(pool: Pool, frame: Frame, request: BirthRequest, offset: Array, center: Array) -> Amount:
    """The direction that birth angles are measured from, in the layer's coordinates."""
    if pool.emitter.aim == "outward":
        return heading(offset - center)
    if pool.emitter.aim == "normal":
        return 0 if request.normal is None else heading(frame.local_vector(request.normal))
    target, has_target = pool.copies.target[:, request.owner], pool.copies.has_target[request.owner]
    return heading(frame.to_local(target) - offset) * has_target


def _draw_ranges(pool: Pool, request: BirthRequest, ids: Array, place: Array) -> Array:
    """Each particle's random birth values, with a row for each of `RANGES`."""
    own = request.recipe
    low, spread = range_table(own)[..., None] if own else pool.recipes.ranges(request.owner)
    values = draw(ids, _SALTS)
    values *= spread
    if request.even:
        # A full circle has as many gaps as particles; a fan has one fewer.
        sweep = np.where(spread[0] == 0, 360, spread[0])
        gaps = np.where(sweep >= 360, request.wave, request.wave - 1)
        values[0] = sweep * np.where(gaps, place % request.wave / np.maximum(gaps, 1), 0.5)
    values += low
    if pool.has_factors:
        values *= pool.factor(factors.BIRTH_RANGES, request.owner)
    return values


def _sample_zones(pool: Pool, request: BirthRequest, chance: Chance) -> tuple[Array, Array]:
    """Each particle's offset from the layer, and the center of its zone."""
    zone = request.zone or (request.recipe.zone if request.recipe else None)
    if zone:
        return zone.sample(chance), zone.center
    return pool.recipes.sample_zones(request.owner, chance)


def _take_cells(pool: Pool, born: Particles, grid: PixelGrid, place: Array) -> Array:
    """Gives particles their cells' colors, size and waits, and returns their offsets."""
    assert pool.sprite_size
    cell = place % len(grid)
    born.tint, born.alpha = grid.color[:3, cell], grid.color[3, cell]
    born.scale = grid.size / vector(*pool.sprite_size)
    born.column("wait")[:] = grid.wait[cell]
    return grid.position[:, cell]


def _take_serials(pool: Pool, owner: Array) -> Array:
    """Serial numbers for births that no counter made. They sort after every counter's."""
    taken = pool.count_column(*OTHER_BIRTHS)
    counts = np.bincount(owner, minlength=len(taken))
    rank = np.empty(len(owner), np.int64)
    rank[owner.argsort(kind="stable")] = expand(counts)[1]
    serials = (taken[owner].astype(np.int64) + rank) % 2**29 + 2**30
    taken[:] = (taken + counts) % 2**29
    return serials


def _birth_frame(pool: Pool, request: BirthRequest, remaining: Array) -> Frame:
    """Where the layer was at each birth, or where the request puts that birth instead."""
    if request.pose is not None:
        frame = Frame(pool.within(request.pose, pool.phase[request.owner]))
    elif pool.is_in_motion and not pool.is_local:
        frame = Frame(pool.pose_at(request.owner, remaining))
    else:  # in local space, a particle has followed the layer since its birth
        frame = pool.frame.pick(request.owner)
    return frame if request.position is None else frame.moved_to(request.position)


def _layer_motion(pool: Pool, owner: Array, remaining: Array) -> Array:
    """The layer's velocity at each birth, by its copy's clock."""
    copies = pool.copies
    speed, steps = copies.speed[owner], pick(copies.steps, owner)
    # For births between steps, the move is that of the last whole step.
    steps = np.where(steps > 0, steps, speed)
    seconds = STEP * np.where(steps > 0, steps, np.inf)
    # Just off a half, where births often fall and rounding would decide the side.
    apart = np.where(remaining > 0.5001, -0.25, 0.25)
    now, other = (pool.pose_at(owner, at)[:2] for at in (remaining, remaining + apart))
    measured = (copies.pose[:2, owner] - copies.before[:2, owner]) / seconds
    given = copies.velocity[:, owner] / np.where(speed > 0, speed, np.inf)
    return (now - other) / (apart * seconds) + (given - measured) * copies.has_velocity[owner]


def _set_up(pool: Pool, born: Particles) -> Particles:
    """Runs each behavior's `setup`, and gives the particles whose birth none of them canceled."""
    for scope, behavior in pool.behaviors_with("setup"):
        born.scope = scope
        behavior.setup(born)
        if born.has("dead") and born.dead.any():
            start, kept = born.span.start, np.flatnonzero(~born.dead)
            pool.storage.close_up(np.flatnonzero(born.dead) + start)
            remaining = np.asarray(born.remaining)[kept]
            span = slice(start, pool.storage.count)
            born = Particles(pool, pool.storage, span, remaining, born.frame.pick(kept))
    return born
