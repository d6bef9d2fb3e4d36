"""Bouncing off a zone.

Each path is swept against the surface, so nothing tunnels. A particle bounces with the velocity
that it had at the moment of contact and lives out the rest of the step from there, so a bounce
adds no energy, and one too weak to leave the surface for a step comes to rest on it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .. import limits
from ..arrays import TINY, Amount, Array, direction, dot, length, pick, unit

if TYPE_CHECKING:
    from .base import Zone

_SKIN = 0.01
"""The gap left at a surface, so that rounding cannot put a particle on its far side."""
_BOUNCES = 4
_MOST_PROBES = 512
_COMPASS = direction(np.arange(24) * 15.0 + 7.5)


class Contact(NamedTuple):
    """The flat wall that stands in for the surface where each touching particle meets it."""

    touching: Array
    point: Array
    normal: Array


class Surface:
    """A zone as an obstacle: a solid keeps particles out, a container keeps them in."""

    def __init__(self, zone: Zone, container: bool) -> None:
        self.outline = zone.outline(container)
        self._zone = zone
        self._container = container

    def forbids(self, points: Array) -> Array:
        return self._zone.encloses(points) != self._container

    def suspects(self, start: Array, end: Array, radius: Amount) -> Array:
        """The indexes of the particles that may have touched the surface."""
        if self.outline is None or not end.size:
            return np.arange(end.shape[1])
        path = end - start
        reach = 1.5 * float(max(path.max(), -path.min())) + float(np.max(radius)) + 2 * _SKIN
        return np.flatnonzero(self.outline.near(end, reach) | self.forbids(end))

    def contact(self, start: Array, end: Array, clearance: Amount) -> Contact:
        if self.outline is None:
            return self._probe(start, end)
        path = end - start
        fraction, facing = self.outline.crossing(start, path)
        crossed = np.isfinite(fraction) & ~self.forbids(start)
        point, distance = self.outline.nearest(end)
        trapped = self.forbids(end)
        normal = np.where(trapped, point - end, end - point)
        normal = unit(np.where(distance > TINY, normal, -path))
        point[:, crossed] = start[:, crossed] + path[:, crossed] * fraction[crossed]
        normal[:, crossed] = facing[:, crossed]
        touching = np.flatnonzero(crossed | trapped | (distance < clearance))
        return Contact(touching, point[:, touching], normal[:, touching])

    def blocks(self, start: Array, end: Array) -> Array:
        """Whether getting straight from `start` to `end` would break through the surface."""
        blocked = self.forbids(end)
        if self.outline:
            blocked |= np.isfinite(self.outline.crossing(start, end - start)[0])
        return blocked & ~self.forbids(start)

    def _probe(self, start: Array, end: Array) -> Contact:
        path = end - start
        probes = int(np.clip(np.ceil(length(path).max(initial=1)), 1, _MOST_PROBES))
        first = np.full(path.shape[1], np.inf)
        for fraction in np.arange(probes, 0, -1) / probes:
            first[self.forbids(start + path * fraction)] = fraction
        touching = np.flatnonzero(np.isfinite(first) & ~self.forbids(start))
        path = path[:, touching] / probes
        point = start[:, touching] + path * (first[touching] * probes - 1)
        for _ in range(6):
            path /= 2
            point += path * ~self.forbids(point + path)
        around = (point[:, None] + 2 * _COMPASS[:, :, None]).reshape(2, -1)
        normal = -_COMPASS @ self.forbids(around).reshape(_COMPASS.shape[1], -1)
        # Against a wall thinner than the probe ring, the sides cancel out: turn straight back.
        return Contact(touching, point, unit(np.where(length(normal) > 0.5, normal, -path)))


class Outcome(NamedTuple):
    """The particles that touched the surface, and what became of them."""

    index: Array  # pyright: ignore[reportIncompatibleMethodOverride]
    position: Array
    velocity: Array
    point: Array
    """Where each first touched."""
    normal: Array
    rebound: Array
    """The velocity just after that touch."""
    left: Array
    """The fraction of its step that was still to go."""
    struck: Array
    """False for one that only rests or slides."""


def bounce_off(
    surface: Surface,
    start: Array,
    end: Array,
    velocity: Array,
    radius: Amount,
    bounce: float,
    friction: float,
    start_velocity: Array | None = None,
    dt: Amount = None,
) -> Outcome:
    """With `start_velocity` and `dt`, the step's acceleration is taken into account."""
    index = surface.suspects(start, end, radius)
    clearance = (pick(radius, index) if surface.outline else 0) + np.full(len(index), _SKIN)
    start, end = start[:, index].astype(float), end[:, index].astype(float)
    contact = surface.contact(start, end, clearance + 1e-4) if len(index) else None
    if contact is None or not len(contact.touching):
        none = np.zeros((2, 0))
        return Outcome(index[:0], none, none, none, none, none, none[0], none[0] > 0)
    index, clearance = index[contact.touching], clearance[contact.touching]
    start, end = start[:, contact.touching], end[:, contact.touching]
    after = velocity[:, index].astype(float)
    before = after if start_velocity is None else start_velocity[:, index].astype(float)
    time = length(end - start) / np.maximum(length(after), TINY) if dt is None else pick(dt, index)
    flight = _Flight(start, end, before, after, time + np.zeros(len(index)))

    everyone = np.arange(len(index))
    left, struck = flight.rebound(contact._replace(touching=everyone), clearance, bounce, friction)
    point, rebound = flight.start.copy(), flight.start_velocity.copy()
    for _ in range(_BOUNCES - 1):
        again = surface.contact(flight.start, flight.end, clearance - _SKIN / 2)
        if not len(again.touching):
            break
        flight.rebound(again, clearance, bounce, friction)
    # Wedged in a corner, a push off one wall may cross another. Such a particle stays put.
    np.copyto(flight.end, start, where=surface.blocks(start, flight.end))
    return Outcome(index, flight.end, flight.velocity, point, contact.normal, rebound, left, struck)


class _Flight:
    """What is left of each particle's step, under constant acceleration."""

    def __init__(self, start: Array, end: Array, before: Array, after: Array, time: Array) -> None:
        self.start, self.end = start.copy(), end.copy()
        self.start_velocity, self.velocity = before.copy(), after.copy()
        self._step = time
        self._time = time.copy()
        self._acceleration = (after - before) / np.maximum(time, 1e-6)

    def rebound(
        self, contact: Contact, clearance: Array, bounce: float, friction: float
    ) -> tuple[Array, Array]:
        """Moves on to the contact and bounces. Gives the fraction left, and who struck."""
        who, point, normal = contact
        start, end, acceleration = self.start[:, who], self.end[:, who], self._acceleration[:, who]
        above = dot(start - point, normal) - clearance[who]
        below = clearance[who] - dot(end - point, normal)
        fraction = (above.clip(min=0) / np.maximum(above + below, TINY)).clip(max=1)
        spot = start + (end - start) * fraction
        spot += normal * (clearance[who] - dot(spot - point, normal))

        velocity = self.start_velocity[:, who] + acceleration * (self._time[who] * fraction)
        approach = -dot(velocity, normal)
        pull = (-dot(acceleration, normal)).clip(min=0)
        creep = pull * self._step[who]
        leaving = np.where(approach > 0, np.minimum(approach * bounce, limits.PIXELS), -approach)
        resting = leaving <= creep
        sideways = (velocity + normal * approach) * np.where(
            resting | (approach > 0), 1 - friction, 1
        )
        velocity = sideways + normal * (leaving * ~resting)
        acceleration = acceleration + normal * (pull * resting)

        time = self._time[who] = self._time[who] * (1 - fraction)
        self.start[:, who], self.start_velocity[:, who] = spot, velocity
        self.end[:, who] = spot + (velocity + acceleration * (time / 2)) * time
        self.velocity[:, who] = velocity + acceleration * time
        self._acceleration[:, who] = acceleration
        return 1 - fraction, approach > np.maximum(creep, 0.01)
