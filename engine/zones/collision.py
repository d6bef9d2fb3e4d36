"""Bouncing off a surface.

Each path is swept against the surface, so nothing tunnels. A particle bounces with the velocity
that it had at the moment of contact and lives out the rest of the step from there, so a bounce
adds no energy, and one too weak to leave the surface for a step comes to rest on it.

Upright rectangles and lines are the floors and walls that very many particles touch, so their
flat sides are handled one axis at a time. Everything else is swept against the zone's outline.
"""

import math
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from .. import limits
from ..arrays import STEP, TINY, Amount, Array, clockwise, cross, dot, pick
from .outline import Touch
from .surface import SKIN, Box, Surface, put

_Each = TypeVar("_Each", bound=Amount, covariant=True)

_BOUNCES = 4
"""In one step. A particle that needs more is wedged, and waits where the last one left it."""
_GRAZING = 0.3
"""The steepest slope at which a particle follows a hollow curve instead of bouncing off it."""


@dataclass(frozen=True)
class Flights(Generic[_Each]):
    """Each particle's motion over one step, under constant acceleration.

    A bounce changes the arrays in place.
    """

    start: Array
    end: Array
    before: Array
    """The velocity at the start."""
    after: Array
    """The velocity at the end."""
    time: _Each
    """Its length in seconds."""
    clearance: _Each
    """How near the surface each center may come."""
    spin: Array | None = None
    """Friction slows it as it does motion along the surface."""

    def subset(self, index: Array) -> "Flights[Array]":
        """A copy, in double precision."""
        vectors = (self.start, self.end, self.before, self.after)
        start, end, before, after = (
            rows.take(index, 1).astype(float, copy=False) for rows in vectors
        )
        time, clearance = (
            pick(n, index) + np.zeros(len(index)) for n in (self.time, self.clearance)
        )
        return Flights(start, end, before, after, time, clearance)


class Impacts(NamedTuple):
    """Particles that struck the surface, as opposed to resting or sliding on it."""

    who: Array
    """Their indexes."""
    point: Array
    normal: Array
    rebound: Array
    """The velocity just after."""
    ago: Array
    """The seconds from then to the end of the step."""
    arrival: Array
    """The velocity just before."""


class _Rebound(NamedTuple):
    """A bounce, seen along the wall's normal."""

    left: Array
    """The fraction of the flight that comes after the contact."""
    approach: Array
    """The speed toward the wall at the contact."""
    leaving: Array
    """The speed away from it just after, which is 0 for one that comes to rest."""
    height: Array
    """Over the wall, at the end of the flight."""
    speed: Array
    """Away from the wall, at the end of the flight."""
    struck: Array
    """Whether the contact counts as an impact."""
    slip: Amount
    """The share of motion along the wall that is kept."""


class Collision:
    """Bounces `flights` off a surface. With `every_touch`, resting counts as an impact too.

    Only the flights that `solid` flags meet the surface.
    """

    def __init__(
        self,
        surface: Surface,
        flights: Flights[Amount],
        bounce: float,
        friction: float,
        every_touch: bool = False,
        solid: Array | bool = True,
    ) -> None:
        self._flights = flights
        self._bounce, self._friction, self._every_touch = bounce, friction, every_touch
        self._impacts: list[Impacts] = []
        self.touched: list[Array] = []
        """Groups of the indexes of the flights that changed."""
        if surface.box and surface.container:
            self._keep_within(surface.box, solid)
            return
        near = surface.is_near(flights.start, flights.end, flights.clearance) & solid
        if surface.box:
            self._keep_off(surface.box, near)
        if near.any():
            self._sweep(surface, np.flatnonzero(near))

    def impacts(self) -> Impacts | None:
        """One for each particle that struck, if any did."""
        if len(self._impacts) < 2:
            return self._impacts[0] if self._impacts else None
        columns = [np.concatenate(parts, -1) for parts in zip(*self._impacts, strict=True)]
        _, first = np.unique(columns[0], return_index=True)
        return Impacts(*(column[..., first] for column in columns))

    # The flat sides of a box

    def _keep_within(self, box: Box, solid: Array | bool) -> None:
        """Bounces flights off the inner sides of a box."""
        for axis, (low, high) in enumerate(zip(*box, strict=True)):
            clearance = np.minimum(self._flights.clearance, (high - low) / 2, dtype=np.float32)
            end, room = self._flights.end[axis], high - low - 2 * clearance
            under, over = solid & (end < low + clearance), solid & (end > high - clearance)
            self._hit_side(np.flatnonzero(under), axis, 1, low + clearance, room)
            self._hit_side(np.flatnonzero(over), axis, -1, high - clearance, room)

    def _keep_off(self, box: Box, near: Array) -> None:
        """Bounces the flights that squarely face a side of a box, and drops them from `near`.

        Those near a corner are left to `_sweep`.
        """
        start, end = self._flights.start, self._flights.end
        for axis, sign in ((1, -1), (1, 1), (0, -1), (0, 1)):
            if not near.any():
                return
            side = (box.low if sign < 0 else box.high)[axis]
            facing = near & (start[axis] <= side if sign < 0 else start[axis] >= side)
            for across in (start[1 - axis], end[1 - axis]):
                facing &= (across >= box.low[1 - axis]) & (across <= box.high[1 - axis])
            near ^= facing
            level = side + sign * self._flights.clearance
            facing &= end[axis] > level if sign < 0 else end[axis] < level
            self._hit_side(np.flatnonzero(facing), axis, sign, level)

    def _hit_side(
        self, who: Array, axis: int, sign: int, level: Amount, room: Amount | None = None
    ) -> None:
        """Bounces flights off a wall whose normal points along `axis`, in the direction of `sign`.

        `level` is where their centers stop on that axis, and `room` how far they can rebound in a
        box.
        """
        if not len(who):
            return
        flights, level = self._flights, pick(level, who)
        vectors = (flights.start, flights.end, flights.before, flights.after)
        start, end, before, after = (rows[axis].take(who) for rows in vectors)
        if sign < 0:
            above, drop = level - start, end - start
        else:
            above, drop, before, after = start - level, start - end, -before, -after
        rebound = self._rebound(above, drop, before, after, pick(flights.time, who))
        if len(struck := np.flatnonzero(rebound.struck)):
            normal = np.zeros((2, len(struck)))
            normal[axis] = sign
            part = flights.subset(who[struck])
            wall = abs(normal) * pick(level, struck)
            chosen = _Rebound._make(pick(column, struck) for column in rebound)
            self._impacts.append(_impacts(who[struck], part, wall, normal, chosen))
        height = rebound.height if room is None else np.minimum(rebound.height, pick(room, who))
        flights.end[axis][who] = level + sign * height
        flights.after[axis][who] = sign * rebound.speed
        # The next wall must see the same acceleration, and not take this bounce for one.
        flights.before[axis][who] = sign * (rebound.speed + after - before)
        if self._friction:
            start, end, before, after = (rows[1 - axis] for rows in vectors)
            reached = end.take(who)
            end[who] = reached - (reached - start.take(who)) * (rebound.left * (1 - rebound.slip))
            before[who] = before.take(who) * rebound.slip
            after[who] = after.take(who) * rebound.slip
            self._slow_spin(who, rebound.slip)
        self.touched.append(who)

    # Any outline

    def _sweep(self, surface: Surface, index: Array) -> None:
        """Bounces these flights off any outline, up to `_BOUNCES` times each.

        One that starts inside the surface is first moved out of it.
        """
        part = self._flights.subset(index)
        gain = part.after - part.before
        freed = surface.way_out(part.start, part.clearance)
        part.end[:, freed.who] += freed.point - part.start[:, freed.who]
        part.start[:, freed.who] = freed.point
        # `safe` follows each bounce, but only ever along a path that was found to be clear.
        safe, moving = part.start.copy(), np.arange(len(index))
        touched, is_free = np.zeros(len(index), bool), np.ones(len(index), bool)
        touched[freed.who] = True
        pull = None
        if self._every_touch and len(freed.who):
            velocity, ago = part.before[:, freed.who], part.time[freed.who]
            self._impacts.append(
                Impacts(index[freed.who], freed.point, freed.normal, velocity, ago, velocity)
            )
        for attempt in range(_BOUNCES + 1):
            origin, end = safe.take(moving, 1), part.end.take(moving, 1)
            touch = surface.first_touch(origin, end, part.clearance[moving])
            moving = moving[touch.who]
            if not len(moving) or attempt == _BOUNCES:
                break
            origin, end = origin.take(touch.who, 1), end.take(touch.who, 1)
            reached = origin + (end - origin) * np.maximum(touch.along, 0)
            # Rounding sinks a resting particle a little, so that it would catch on a corner.
            reached += touch.normal * (-touch.along).clip(0, SKIN / 2)
            if surface.container:
                reached = np.where(surface.forbids(reached), origin, reached)
            put(safe, moving, reached)
            touched[moving] = True
            if attempt == 1:
                pull = gain / np.maximum(pick(self._flights.time, index), TINY)
            is_free[moving] = self._hit_wall(index, part, touch._replace(who=moving), pull)
        if not len(touched := np.flatnonzero(touched)):
            return
        if surface.container:
            moving = np.union1d(moving, touched[surface.forbids(part.end.take(touched, 1))])
        part.end[:, moving] = safe[:, moving]
        part.after[:, moving] = part.before[:, moving] * is_free[moving]
        flights, who, after = self._flights, index[touched], part.after.take(touched, 1)
        put(flights.end, who, part.end.take(touched, 1))
        put(flights.after, who, after)
        put(flights.before, who, after - gain.take(touched, 1))
        self.touched.append(who)

    def _hit_wall(
        self, index: Array, flights: Flights[Array], touch: Touch, pull: Array | None
    ) -> Array:
        """Replaces each flight with its part after the bounce, and flags those that left the wall.

        `pull` is each one's acceleration in free flight, given for all but the step's first wall.
        """
        who, _, wall, normal, hollow = touch
        part = flights.subset(who)
        above, drop = dot(part.start - wall, normal), dot(part.start - part.end, normal)
        before, after = -dot(part.before, normal), -dot(part.after, normal)
        swerve = None
        if hollow is not None:
            # A bowl presses on what goes round it, as gravity does on a floor.
            speed = abs(cross(part.before, normal))
            swerve = speed * np.minimum(speed * part.time / np.maximum(hollow, TINY), _GRAZING)
            swerve *= hollow > 0
        rebound = self._rebound(above, drop, before, after, part.time, swerve)
        contact = _impacts(index[who], part, wall, normal, rebound)
        self._slow_spin(contact.who, rebound.slip)
        if len(struck := np.flatnonzero(rebound.struck)):
            self._impacts.append(Impacts(*(column.take(struck, -1) for column in contact)))
        slide = part.end - contact.point
        slide -= normal * dot(slide, normal)
        sideways = part.after + normal * after
        end = contact.point + slide * rebound.slip + normal * rebound.height
        velocity = sideways * rebound.slip + normal * rebound.speed
        is_free = is_flying = rebound.leaving > 0
        if hollow is not None:
            gain = (part.after - part.before) * (rebound.left * rebound.slip)
            outward = rebound.approach * min(self._bounce, 1)
            is_flying = is_free & ~_follow_bowl(touch, contact, outward, gain, end, velocity)
        if pull is not None:
            # It may have lain on the last wall, which bore its weight. Now it falls freely again.
            regained = pull.take(who, 1) * contact.ago - (part.after - part.before) * rebound.left
            regained *= is_flying
            end += regained * (contact.ago / 2)
            velocity += regained
        put(flights.start, who, contact.point)
        put(flights.before, who, contact.rebound)
        put(flights.end, who, end)
        put(flights.after, who, velocity)
        flights.time[who] = contact.ago
        return is_free

    def _slow_spin(self, who: Array, slip: Amount) -> None:
        if self._friction and self._flights.spin is not None:
            self._flights.spin[who] *= slip

    def _rebound(
        self,
        above: Array,
        drop: Array,
        before: Array,
        after: Array,
        time: Amount,
        swerve: Array | None = None,
    ) -> _Rebound:
        """Works out a bounce along the wall's normal.

        A flight starts `above` the wall and falls by `drop` in `time`. Its speed toward the wall is
        `before` as it starts and `after` as it ends. At the fraction f of the flight, its height is
        above - lunge·f - bend·f², where `lunge` comes from its first speed and `bend` from its
        acceleration. `swerve` is the speed toward the wall that a concave curve adds in a step.
        """
        gain = after - before
        bend = gain * (time * 0.5)
        lunge = drop - bend
        above = np.maximum(above, 0)
        # The contact is the root of above - lunge·f - bend·f², in its stable form.
        root = np.sqrt(np.maximum(lunge * lunge + 4 * bend * above, 0))
        left = np.maximum(1 - 2 * above / np.maximum(lunge + root, TINY), 0)
        approach = after - gain * left
        # One that is slower than the speed which it gains in this step is resting, not bouncing.
        creep = np.maximum(gain, 0.01)
        if swerve is not None:
            creep += swerve
        leaving = np.minimum(np.maximum(approach * self._bounce, -approach), limits.PIXELS)
        is_free, struck = leaving > creep, approach > creep
        leaving *= is_free
        rise = np.maximum(root * self._bounce, -lunge)
        height = np.maximum((rise - bend * left) * left, 0) * is_free
        slip = 1.0
        if self._friction:
            # Friction acts once for a strike, and once a step on what slides.
            steps = struck + ~(struck | is_free) * (time / STEP)
            slip = np.exp(steps * math.log(max(1 - self._friction, 1e-30)), dtype=np.float32)
        speed = leaving - gain * left * is_free
        return _Rebound(left, approach, leaving, height, speed, struck | self._every_touch, slip)


def _impacts(
    who: Array, flights: Flights[Array], wall: Array, normal: Array, rebound: _Rebound
) -> Impacts:
    """Where, when and how fast each flight met the wall, and its velocity just after."""
    gain, left = flights.after - flights.before, rebound.left
    ago = flights.time * left
    point = flights.end - (flights.end - flights.start) * left - gain * (ago * (1 - left) / 2)
    point += normal * dot(wall - point, normal)
    arrival = flights.after - gain * left
    velocity = (arrival - normal * dot(arrival, normal)) * rebound.slip + normal * rebound.leaving
    return Impacts(who, point, normal, velocity, ago, arrival)


def _follow_bowl(
    touch: Touch, contact: Impacts, rebound: Array, gain: Array, end: Array, velocity: Array
) -> Array:
    """Makes flights that graze the inside of a circle follow its curve, and flags those.

    It changes `end` and `velocity` in place. `rebound` is the speed of a bounce, even one too weak
    to be made, and `gain` is the velocity that forces add.
    """
    radius, normal, tangent = touch.hollow, touch.normal, clockwise(touch.normal)
    assert radius is not None
    center, speed = touch.point + normal * radius, dot(contact.rebound, tangent)
    follows = (radius > 0) & (dot(end - center, end - center) > radius * radius)
    follows &= dot(contact.rebound, normal) <= _GRAZING * abs(speed)
    if not follows.any():
        return follows
    radius, distance = np.maximum(radius, TINY), dot(end - touch.point, tangent)
    # The turn does no work. The forces do, over the detour from the tangent to the curve.
    angle, travel = distance / radius, dot(end - contact.point, tangent)
    detour = tangent * (np.sin(angle) - angle) + normal * (1 - np.cos(angle))
    extra = dot(gain, detour) * radius * travel / (np.maximum(travel**2, distance**2 / 4) + TINY)
    kept = np.copysign(np.hypot(speed, np.minimum(abs(rebound), _GRAZING * abs(speed))), speed)
    distance += (kept - speed + extra / 2) * contact.ago
    speed = kept + dot(gain, tangent) + extra
    cos, sin = np.cos(distance / radius), np.sin(distance / radius)
    np.copyto(end, center + (tangent * sin - normal * cos) * radius, where=follows)
    np.copyto(velocity, (tangent * cos + normal * sin) * speed, where=follows)
    return follows
