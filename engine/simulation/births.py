"""How particles start: first as seedlings in the layer's coordinates, then planted in the world."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import STEP, Amount, Array, direction, heading, pick, unit
from ..chance import Chance, draw, salt, scramble
from ..effects.emitter import Emitter
from ..model.values import ends
from ..particles import storage as rows
from ..particles.frame import Frame
from ..particles.looks import BirthLook
from ..particles.request import Request
from ..particles.view import Particles
from .local_space import turn

if TYPE_CHECKING:
    from .pool import Pool

RANGES = ("angle", "speed", "rotation", "spin", "lifetime", "radial_speed", "radius")
_SALTS = np.array([[salt(name)] for name in RANGES], np.uint32)
_RADIUS = rows.ROWS
"""Seedlings have the rows of a pool's core, and this one more."""


def range_table(emitter: Emitter) -> Array:
    """Each range's minimum, then each one's spread."""
    pairs = [ends(getattr(emitter, name)) for name in RANGES]
    spreads = [high - low if high != low else 0 for low, high in pairs]
    return np.array([[low for low, _ in pairs], spreads], np.float32)[..., None]


def sprout(pool: Pool, request: Request, place: Array) -> Array:
    """Starting values, which depend on neither time nor place, so can be worked out ahead.

    The request has a column per particle, or one for all, and `place` numbers them in their event.
    """
    recipe = request.recipe or pool.emitter
    ids = scramble(request.key + place)
    angle, speed, rotation, spin, lifetime, outward, radius = _draw_ranges(
        pool, request, ids, place
    )
    offset, center = _sample_zones(pool, request, Chance(ids, "zone"))
    if recipe.aim == "outward":
        angle += heading(offset - center)
    seedlings = np.zeros((rows.ROWS + 1, len(ids)), np.float32)
    seedlings[rows.POSITION] = offset
    np.multiply(direction(angle), speed, out=seedlings[rows.VELOCITY])
    if recipe.radial_speed or "ranges" in pool.slots:
        seedlings[rows.VELOCITY] += unit(offset) * outward
    seedlings[rows.ROTATION] = rotation + angle if recipe.look.align == "launch" else rotation
    seedlings[rows.SPIN], seedlings[rows.LIFETIME], seedlings[_RADIUS] = spin, lifetime, radius
    whole = seedlings.view(np.uint32)
    whole[rows.ID], whole[rows.OWNER] = ids, request.owner
    whole[rows.SERIAL] = (
        pool.take_serials(len(ids)) if request.serial is None else request.serial + place
    )
    return seedlings


def _draw_ranges(pool: Pool, request: Request, ids: Array, place: Array) -> Array:
    if request.recipe:
        low, spread = range_table(request.recipe)
    elif "ranges" in pool.slots:
        low, spread = pool.slots["ranges"].take(request.owner, axis=-1)
    else:
        low, spread = pool.ranges
    values = draw(ids, _SALTS)
    values *= spread
    if request.even:
        # A full circle has as many gaps as particles; a fan has one fewer.
        sweep = np.where(spread[0] == 0, 360, spread[0])
        gaps = np.where(sweep >= 360, request.wave, request.wave - 1)
        values[0] = sweep * np.where(gaps, place % request.wave / np.maximum(gaps, 1), 0.5)
    values += low
    return values


def _sample_zones(pool: Pool, request: Request, chance: Chance) -> tuple[Array, Array]:
    """Each particle's offset from the layer, and the center of its zone."""
    if request.zone or request.recipe or "zone" not in pool.slots:
        zone = request.zone or (request.recipe or pool.emitter).zone
        return zone.sample(chance), zone.center
    points, centers = np.empty((2, 2, len(chance)), np.float32)
    numbers = np.broadcast_to(pool.slots["zone"][request.owner], len(chance))
    for number in np.unique(numbers):
        zone, chosen = pool.zones[number], numbers == number
        points[:, chosen], centers[:, chosen] = zone.sample(chance[chosen]), zone.center
    return points, centers


def plant(pool: Pool, request: Request, seedlings: Array, remaining: Amount) -> Particles:
    """Adds seedlings to the pool, each where the layer was at the instant of its birth."""
    storage, recipe, slots = pool.storage, request.recipe or pool.emitter, pool.slots
    if pool.copies.moving or recipe.tweens:
        frame, motion = _moving_frame(pool, request, remaining)
    else:
        frame, motion = pool.frame.pick(request.owner), None
    if request.pose is not None:
        frame = Frame(pool.within(request.pose, pool.copies["phase"][request.owner]))
    if request.position is not None:
        frame = frame.moved_to(request.position)
    new = storage.append(seedlings.shape[1])
    storage.core[:, new] = seedlings[:_RADIUS]
    born = Particles(pool, storage, new, remaining, frame)
    if not frame.is_upright:
        born.position, born.velocity = frame.vector(born.position), frame.vector(born.velocity)
        turn(born, frame)
    position = storage.core[rows.POSITION, new]
    position += frame.origin

    if motion is not None:
        born.velocity += motion * recipe.inherit_velocity
    if request.velocity is not None:
        born.velocity += request.velocity
    if request.tint is not None:
        born.tint = request.tint
    if request.scale is not None:
        born.scale = request.scale
    if recipe.radius != 1 or "ranges" in slots:
        born.radius = seedlings[_RADIUS]
    if request.recipe:
        storage.optional("look")[new] = pool.look_number(BirthLook.of(recipe.look))
    elif "look" in slots:
        storage.optional("look")[new] = slots["look"][request.owner]
    return born


def _moving_frame(pool: Pool, request: Request, remaining: Amount) -> tuple[Frame, Array | None]:
    """Where the layer was at each birth, and its velocity if particles inherit some."""
    owner, motion = request.owner, None
    inherits = (request.recipe or pool.emitter).inherit_velocity
    if pool.is_local and not inherits:
        return pool.frame.pick(owner), None
    phase = pool.copies["phase"][owner] if request.phase is None else request.phase
    pose = pool.pose_at(owner, remaining, phase)
    if inherits:
        other = remaining + np.where(remaining > 0.5, -0.25, 0.25)
        # For births between steps, the move is that of the last whole step.
        steps = pick(pool.copies.steps, owner)
        steps = np.where(steps > 0, steps, pool.copies["speed"][owner])
        seconds = (other - remaining) * STEP * np.where(steps > 0, steps, np.inf)
        motion = (pose[:2] - pool.pose_at(owner, other, phase)[:2]) / seconds
    # In local space a particle has followed the layer since its birth.
    return pool.frame.pick(owner) if pool.is_local else Frame(pose), motion
