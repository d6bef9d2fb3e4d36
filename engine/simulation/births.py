"""Turns a request into particles: how many fit, and where and how each starts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import STEP, TINY, Amount, Array, direction, expand, heading, pick, unit
from ..chance import Chance, draw, salt, scramble
from ..model.emitter import Emitter
from ..model.values import ends
from ..zones import Zone
from . import storage as rows
from .frame import Frame
from .particles import Particles
from .request import Request

if TYPE_CHECKING:
    from .pool import Pool

RANGES = ("angle", "speed", "rotation", "spin", "lifetime", "radial_speed", "radius")
_SALTS = np.array([[salt(name)] for name in RANGES], np.uint32)


def range_table(emitter: Emitter) -> Array:
    """Each range's minimum, then each one's spread."""
    pairs = [ends(getattr(emitter, name)) for name in RANGES]
    spreads = [high - low if high != low else 0 for low, high in pairs]
    return np.array([[low for low, _ in pairs], spreads], np.float32)[..., None]


class Births:
    """One request's particles, on their way into a pool."""

    def __init__(self, pool: Pool, request: Request, count: Array) -> None:
        self._pool = pool
        self._request = request
        self._recipe = request.recipe or pool.emitter
        self._event: Array | None = None
        if len(count) == 1:
            self._place = np.arange(count[0])
        else:
            self._event, self._place = expand(count)
        self._owner = self._each(request.owner)
        self._ids = scramble(self._each(request.key) + self._place)
        waves = self._place if request.wave == 1 else self._place // request.wave
        remaining = self._each(request.remaining) - waves * self._each(request.gap)
        self._remaining = np.minimum(np.maximum(remaining, 0), 1)

    def _each(self, per_event: Amount) -> Amount:
        return per_event if self._event is None else pick(per_event, self._event)

    def deliver(self) -> Particles:
        pool, request, look = self._pool, self._request, self._pool.emitter.look
        angle, speed, rotation, spin, lifetime, radial_speed, radius = self._draw_ranges()
        offset, center = self._sample_zones()
        if self._recipe.aim == "outward":
            angle += heading(offset - center)
        velocity = direction(angle)
        velocity *= speed
        if self._is_varied("radial_speed", 0):
            velocity += unit(offset) * radial_speed
        if look.align == "launch":
            rotation += angle

        frame, motion = self._frame()
        origin = frame.origin if request.position is None else self._each(request.position)
        new = pool.storage.append(len(self._ids))
        core, particles = (
            pool.storage.core,
            Particles(pool, pool.storage, new, self._remaining, frame),
        )
        np.add(frame.vector(offset), origin, out=core[rows.POSITION, new], casting="unsafe")
        core[rows.VELOCITY, new] = frame.vector(velocity)
        if not frame.is_upright:
            rotation, spin = pool.turned(rotation, frame), spin * frame.mirror
            pool.storage.optional("zoom")[new] = frame.scale * frame.mirror
        core[rows.ROTATION, new], core[rows.SPIN, new] = rotation, spin
        core[rows.LIFETIME, new], core[rows.AGE, new] = lifetime, 0
        whole = core[rows.ID :, new].view(np.uint32)
        whole[0], whole[1], whole[2] = self._ids, pool.take_serials(len(self._ids)), self._owner

        if motion is not None:
            particles.velocity += motion * self._recipe.inherit_velocity
        if request.velocity is not None:
            particles.velocity += self._each(request.velocity)
        if request.tint is not None:
            particles.tint = self._each(request.tint)
        if request.scale is not None:
            particles.scale = self._each(request.scale)
        if self._is_varied("radius", 1):
            particles.radius = radius
        if request.recipe:
            pool.storage.optional("look")[new] = pool.look_number(request.recipe.look)
        elif "look" in pool.slots:
            pool.storage.optional("look")[new] = pool.slots["look"][self._owner]
        core[rows.PREVIOUS, new] = core[rows.POSITION, new]
        return particles

    def _is_varied(self, name: str, default: float) -> bool:
        return getattr(self._recipe, name) != default or "ranges" in self._pool.slots

    def _draw_ranges(self) -> Array:
        request, pool = self._request, self._pool
        if request.recipe:
            low, spread = range_table(request.recipe)
        elif "ranges" in pool.slots:
            low, spread = pool.slots["ranges"].take(self._owner, axis=-1)
        else:
            low, spread = pool.ranges
        values = draw(self._ids, _SALTS)
        values *= spread
        if request.even:
            # A full circle has as many gaps as particles; a fan has one fewer.
            sweep = np.where(spread[0] == 0, 360, spread[0])
            gaps = np.where(sweep >= 360, request.wave, request.wave - 1)
            share = (self._place % request.wave) / np.maximum(gaps, 1)
            values[0] = sweep * np.where(gaps, share, 0.5)
        values += low
        return values

    def _sample_zones(self) -> tuple[Array, Array]:
        """Each particle's offset from the layer, and the center of its zone."""
        chance, zone = Chance(self._ids, "zone"), self._request.zone
        if zone or self._request.recipe or "zone" not in self._pool.slots:
            zone = zone or self._recipe.zone
            return zone.sample(chance), zone.center
        points = np.empty((2, 2, len(chance)), np.float32)
        zones = np.broadcast_to(self._pool.slots["zone"][self._owner], len(chance))
        known: list[Zone] = self._pool.zones
        for number in np.unique(zones):
            chosen = zones == number
            points[0][:, chosen] = known[number].sample(chance[chosen])
            points[1][:, chosen] = known[number].center
        return points[0], points[1]

    def _frame(self) -> tuple[Frame, Array | None]:
        """Where the layer was at each birth, and its velocity if particles inherit some."""
        pool, request, owner = self._pool, self._request, self._owner
        if not pool.copies.moving and not pool.emitter.tweens:
            return pool.frame.pick(owner), None
        phase = pool.copies["phase"][owner] if request.phase is None else self._each(request.phase)
        pose = pool.pose_at(owner, self._remaining, phase)
        motion = None
        if self._recipe.inherit_velocity:
            other = self._remaining + np.where(self._remaining > 0.5, -0.25, 0.25)
            seconds = (
                (other - self._remaining) * STEP * np.maximum(pick(pool.copies.steps, owner), TINY)
            )
            motion = (pose[:2] - pool.pose_at(owner, other, phase)[:2]) / seconds
        # In local space a particle has followed the layer since its birth.
        return pool.frame.pick(owner) if pool.is_local else Frame(pose), motion


def share_room(request: Request, room: Array) -> Array:
    """How many of each event's particles fit, first come first served."""
    room = np.maximum(room[request.owner], 0)
    if request.one_per_copy:
        return np.minimum(request.count, room)
    # By instant and then by key, since the order of parents in their pool depends on other copies.
    instant = -np.broadcast_to(request.remaining, len(room))
    order = np.lexsort((request.key, instant, request.owner))
    count, owner = request.count[order], request.owner[order]
    before = count.cumsum() - count
    before -= before[owner.searchsorted(owner)]
    allowed = np.empty_like(count)
    allowed[order] = (room[order] - before).clip(0, count)
    return allowed
