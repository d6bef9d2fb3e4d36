"""A zone as an obstacle: where moving particles touch it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np

from ..arrays import TINY, Amount, Array, direction, dot, length, unit
from ..chance import Chance
from .outline import Touch

if TYPE_CHECKING:
    from .base import Zone

SKIN = 0.01
"""The gap left at a surface, so that rounding cannot put a particle on its far side."""
_MOST_PROBES = 1024
_COMPASS = direction(np.arange(24) * 15.0 + 7.5)
_RINGS = 2.0 ** np.arange(24)
NO_TOUCH = Touch(np.zeros(0, np.intp), np.zeros(0), np.zeros((2, 0)), np.zeros((2, 0)))


def put(vectors: Array, index: Array, values: Array) -> None:
    """Does `vectors[:, index] = values` a row at a time, which is several times quicker."""
    vectors[0][index], vectors[1][index] = values


class Box(NamedTuple):
    """An upright rectangle, which may be as thin as a line."""

    low: tuple[float, float]
    high: tuple[float, float]


class ZoneLike(Protocol):
    """The part of `Zone` that a surface needs."""

    def contains(self, points: Array) -> Array: ...

    def encloses(self, points: Array) -> Array: ...


class OutlineLike(Protocol):
    """The part of `Outline` that a surface needs."""

    has_inner_edges: bool

    bounds: Any
    """The lowest x and y, and the highest."""

    def nearest(self, points: Array) -> tuple[Array, Array]: ...

    def touches(self, origin: Array, path: Array, radius: Array) -> Iterator[Touch]: ...


class Surface:
    """A zone as an obstacle. A solid keeps particles out, and a container keeps them in."""

    def __init__(self, zone: Zone, container: bool) -> None:
        self.outline: OutlineLike | None = zone.outline()
        self.box = zone.box()
        self._zone: ZoneLike = zone
        # A zone with no inside, such as a thin circle, can only be a wall.
        self.container = container and bool(zone.encloses(zone.sample(Chance.seeded(64))).any())

    def contains(self, points: Array) -> Array:
        return self._zone.contains(points)

    def forbids(self, points: Array) -> Array:
        """Flags the points on the wrong side: inside a solid, or outside a container."""
        if self.outline is None and not self.container:
            return self._zone.contains(points)
        return self._zone.encloses(points) != self.container

    def is_near(self, start: Array, end: Array, clearance: Amount) -> Array:
        """The broad phase: flags every path that may touch the surface, and some that do not."""
        near = np.ones(end.shape[1], bool)
        if self.outline is None:
            return near
        reach = float(np.max(clearance, initial=0))
        if self.container:
            middle, room = self._open_middle
            safe = max(room - reach, 0) ** 2 * 0.999
            start, end = start - middle, end - middle
            return (dot(start, start) >= safe) | (dot(end, end) >= safe)
        for axis, (low, high) in enumerate(np.transpose(self.outline.bounds).tolist()):
            near &= (start[axis] >= low - reach) | (end[axis] >= low - reach)
            near &= (start[axis] <= high + reach) | (end[axis] <= high + reach)
        return near

    @cached_property
    def _open_middle(self) -> tuple[Array, float]:
        """The center and radius of a circle within a container that no edge enters."""
        assert self.outline
        middle = np.mean(self.outline.bounds, 0)[:, None].astype(np.float32)
        return middle, 0.0 if self.forbids(middle)[0] else float(self.outline.nearest(middle)[1][0])

    def first_touch(self, start: Array, end: Array, clearance: Array) -> Touch:
        """Where each path first brings a disc of radius `clearance` against the surface."""
        if self.outline is None:
            return self._probe(start, end)
        first = np.full(len(clearance), np.inf)
        point, normal = np.empty(start.shape), np.empty(start.shape)
        hollow = None
        for touch in self.outline.touches(start, end - start, clearance):
            if self.container and len(touch.who):
                touch = touch.only(self._is_wall(touch, clearance[touch.who]))
            if len(touch.who):
                np.minimum.at(first, touch.who, touch.along)
                touch = touch.only(touch.along == first[touch.who])
                put(point, touch.who, touch.point)
                put(normal, touch.who, touch.normal)
                if hollow is None and touch.hollow is not None:
                    hollow = np.zeros(len(clearance))
                if hollow is not None:
                    hollow[touch.who] = 0 if touch.hollow is None else touch.hollow
        if self.container and self.outline.has_inner_edges:
            # Right at a corner between two members, a path can slip past the edges of both.
            missed = np.flatnonzero(first == np.inf)
            back = self.way_out(end.take(missed, 1), clearance[missed])
            who = missed[back.who]
            first[who], point[:, who], normal[:, who] = 0, back.point, back.normal
        who = np.flatnonzero(first < np.inf)
        hollow = None if hollow is None else hollow[who]
        return Touch(who, first[who], point.take(who, 1), normal.take(who, 1), hollow)

    def _is_wall(self, touch: Touch, clearance: Array) -> Array:
        """Flags the contacts with a container's edges that should stop the particle.

        Those that should not are with an edge that it starts on and moves in from, or with one that
        lies inside another member of a union.
        """
        is_wall = touch.along > 1e-4 - clearance
        overlaps = self.outline is not None and self.outline.has_inner_edges
        edge = touch.point - touch.normal * clearance
        if len(unsure := np.flatnonzero(~is_wall | overlaps)):
            is_wall[unsure] = self.forbids((edge - touch.normal * SKIN)[:, unsure])
        if overlaps and len(unsure := np.flatnonzero(~is_wall & (touch.along > 0))):
            is_wall[unsure] = self._look_around(edge[:, unsure], 0.25).any(0)
        return is_wall

    def way_out(self, points: Array, clearance: Array) -> Touch:
        """The nearest free spot for each point that is on the wrong side of the surface."""
        if self.outline is None or not len(who := np.flatnonzero(self.forbids(points))):
            return NO_TOUCH
        edge, depth = self.outline.nearest(points[:, who])
        normal = unit(edge - points[:, who])
        # From the very edge, or from beyond a sharp corner, the straight way does not lead out.
        if (unclear := (depth < 1e-4) | self.forbids(edge + normal * SKIN)).any():
            normal[:, unclear] = unit(self._open_side(edge[:, unclear], SKIN))
        touch = Touch(who, -depth, edge + normal * clearance[who], normal)
        # The nearest edge may itself be buried in another member of a union.
        is_buried = self.forbids(touch.point)
        if not self.container and is_buried.any():
            buried = np.flatnonzero(is_buried)
            inside = points[:, who[buried]]
            # The first edge on the way back from the open is not buried.
            back = self.first_touch(self._open_spot(inside), inside, np.full(len(buried), SKIN))
            buried = buried[back.who]
            put(touch.point, buried, back.point)
            put(touch.normal, buried, back.normal)
            is_buried[buried] = self.forbids(back.point)
        return touch.only(~is_buried)

    def _open_spot(self, points: Array) -> Array:
        """For points in a solid, a spot outside it that is not much farther than the nearest."""
        spots, waiting = points.copy(), np.arange(points.shape[1])
        for distance in _RINGS:
            is_open = ~self._look_around(points[:, waiting], distance)
            found = is_open.any(0)
            spots[:, waiting[found]] += _COMPASS[:, is_open.argmax(0)[found]] * distance
            if not len(waiting := waiting[~found]):
                break
        return spots

    def _open_side(self, points: Array, distance: float) -> Array:
        """A vector from each point toward the free space around it, as sampled at this distance."""
        return -np.einsum("ak,kn->an", _COMPASS, self._look_around(points, distance))

    def _look_around(self, points: Array, distance: float) -> Array:
        """A row for each direction of the compass: whether it is forbidden that far away."""
        ring = points[:, None] + _COMPASS[..., None] * distance
        return self.forbids(ring.reshape(2, -1)).reshape(ring.shape[1:])

    def _probe(self, start: Array, end: Array) -> Touch:
        """`first_touch` for a zone with no outline: tests each path a pixel at a time."""
        probes = np.ceil(length(end - start)).clip(1, _MOST_PROBES)
        stride, taken = (end - start) / probes, np.full(len(probes), -1.0)
        walking = np.flatnonzero(~self.forbids(start))
        for probe in range(1, _MOST_PROBES + 1):
            if not len(walking):
                break
            blocked = self.forbids(start.take(walking, 1) + stride.take(walking, 1) * probe)
            taken[walking[blocked]] = probe - 1
            walking = walking[~blocked & (probes[walking] > probe)]
        if not len(who := np.flatnonzero(taken >= 0)):
            return NO_TOUCH
        start, stride, taken = start[:, who], stride[:, who], taken[who]
        for half in 0.5 ** np.arange(1, 11):
            taken += half * ~self.forbids(start + stride * (taken + half))
        point = start + stride * taken
        normal = self._open_side(point, 2)
        # Against a wall thinner than the ring of probes, the sides cancel out: look closer.
        unclear = (length(normal) < 5) | (dot(normal, stride) > -TINY)
        if unclear.any():
            normal[:, unclear] = self._open_side(point[:, unclear], 0.25)
        normal = unit(np.where(dot(normal, stride) < 0, normal, -stride))
        along = (taken - SKIN / np.maximum(length(stride), TINY)).clip(min=0) / probes[who]
        return Touch(who, along, point + normal * SKIN, normal)
