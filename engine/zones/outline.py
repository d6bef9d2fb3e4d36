"""The edge of a zone, as straight segments and circular arcs."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import TINY, Amount, Array, clockwise, cross, direction, dot, heading, length, unit
from ..boxtree import BoxTree, TreeLevel

_SLACK = 1e-6
"""A disc that was just placed against an edge does not touch it again by rounding."""
_MOST_CROSSINGS = 2000


class Touch(NamedTuple):
    """Contacts between moving discs and a surface. Each has the surface's tangent at that spot."""

    who: Array
    """The indexes of the discs that touch."""
    along: Array
    """How far along its path each touches. One that overlaps from the start gives -depth."""
    point: Array
    """Where its center is when it just touches."""
    normal: Array
    hollow: Array | None = None
    """The radius of the curve that its center follows on a concave wall. It is 0 on any other."""

    def only(self, chosen: Array) -> "Touch":
        """The contacts that `chosen` flags."""
        index = np.flatnonzero(chosen)
        if len(index) == len(self.who):
            return self
        return self._make(None if column is None else column.take(index, -1) for column in self)


def within_arc(offsets: Array, start: float, sweep: float) -> Array | bool:
    """Whether each offset's angle is within `sweep` degrees clockwise from `start`."""
    return True if sweep >= 360 else (heading(offsets) - start) % 360 <= sweep


class Segment(NamedTuple):
    start: Array
    end: Array

    def points(self) -> Array:
        return np.column_stack(self)


class Arc(NamedTuple):
    center: Array
    radius: float
    start: float
    sweep: float

    def points(self) -> Array:
        angles = np.linspace(self.start, self.start + self.sweep, 97)
        return self.center + direction(angles) * self.radius

    def nearest(self, points: Array) -> Array:
        """The nearest spot on the arc to each point.

        Beyond its ends the result is any spot, since an outline has segments there that are nearer.
        """
        offset = points - self.center
        angle = np.where(within_arc(offset, self.start, self.sweep), heading(offset), self.start)
        return self.center + direction(angle) * self.radius

    def touches(self, origin: Array, path: Array, radius: Array) -> Iterator[Touch]:
        offset = origin - self.center
        outside = length(offset) >= self.radius
        found = [_touch_hollow(offset, path, np.maximum(self.radius - radius, 0), outside)]
        if outside.any():
            convex = _touch_circle(offset, path, self.radius + radius)
            found.insert(0, convex.only(outside[convex.who]))
        for touch in filter(lambda touch: len(touch.who), found):
            spot = offset[:, touch.who] + path[:, touch.who] * np.maximum(touch.along, 0)
            touch = touch._replace(point=touch.point + self.center)
            yield (
                touch
                if self.sweep >= 360
                else touch.only(np.asarray(within_arc(spot, self.start, self.sweep)))
            )


class Outline:
    """Segments from `starts` to `ends`, which have two rows, and arcs."""

    has_inner_edges = False
    """Whether some edges have the zone on both sides, as where a union's members overlap."""

    def __init__(self, starts: Array, ends: Array, arcs: Sequence[Arc] = ()) -> None:
        self.starts, self.ends = np.asarray(starts, float), np.asarray(ends, float)
        self.arcs = arcs
        self.lengths = length(self.ends - self.starts)
        self.tangents = np.where(self.lengths > TINY, unit(self.ends - self.starts), [[1], [0]])

    @classmethod
    def through(cls, corners: Array, closed: bool) -> "Outline":
        """An outline of straight segments through these corners."""
        if closed:
            return cls(corners, np.roll(corners, -1, 1))
        return cls(corners[:, :-1], corners[:, 1:])

    @classmethod
    def joined(cls, outlines: Sequence["Outline"], offset: Amount = 0) -> "Outline":
        """Several outlines as one, moved by `offset`."""
        return cls(
            np.hstack([outline.starts for outline in outlines]) + offset,
            np.hstack([outline.ends for outline in outlines]) + offset,
            [arc._replace(center=arc.center + offset) for one in outlines for arc in one.arcs],
        )

    @classmethod
    def crossings(cls, outlines: Sequence["Outline"]) -> "Outline":
        """The corners that appear where outlines cross, as segments of no length."""
        corners = np.zeros((2, 0))
        for index, outline in enumerate(outlines[:-1]):
            chords = (cls.through(arc.points(), closed=False) for arc in outline.arcs)
            straight, others = cls.joined([outline, *chords]), cls.joined(outlines[index + 1 :])
            path = straight.ends - straight.starts
            for touch in others.touches(straight.starts, path, np.full(path.shape[1], 1e-3)):
                corners = np.hstack([corners, touch.point[:, touch.along > 0]])
                if corners.shape[1] > _MOST_CROSSINGS:
                    return cls(corners, corners)
        return cls(corners, corners)

    @property
    def edges(self) -> list[Segment | Arc]:
        return [*map(Segment, self.starts.T, self.ends.T), *self.arcs]

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        """The lowest x and y, and the highest."""
        circles = (arc.center + np.array([-arc.radius, arc.radius]) for arc in self.arcs)
        points = np.hstack([self.starts, self.ends, *circles])
        return (points.min(1), points.max(1)) if points.size else (np.zeros(2), np.zeros(2))

    @cached_property
    def _tree(self) -> BoxTree:
        return BoxTree(np.minimum(self.starts, self.ends), np.maximum(self.starts, self.ends))

    def nearest(self, points: Array) -> tuple[Array, Array]:
        """The closest spot on the outline to each point, and how far it is."""
        best, least = np.zeros(points.shape), np.full(points.shape[1], np.inf)
        for spot in self._candidates(points):
            distance = length(points - spot)
            np.copyto(best, spot, where=distance < least)
            np.minimum(least, distance, out=least)
        return best, least

    def _candidates(self, points: Array) -> Iterator[Array]:
        """For each point, the nearest spot on the segments, and then on each arc."""

        def measure(query: Array, edge: Array) -> Array:
            chosen = points.take(query, 1)
            return np.square(self._project(chosen, edge) - chosen).sum(0)

        if len(self.lengths) <= 8:
            yield from (self._project(points, np.array([e])) for e in range(len(self.lengths)))
        else:
            anywhere = np.full(points.shape[1], np.inf)
            yield self._project(points, self._tree.nearest(points, measure, anywhere))
        yield from (arc.nearest(points) for arc in self.arcs)

    def _project(self, points: Array, edge: Array) -> Array:
        """The nearest spot to each point on its own segment."""
        start, tangent = self.starts.take(edge, 1), self.tangents.take(edge, 1)
        return start + tangent * dot(points - start, tangent).clip(0, self.lengths[edge])

    def touches(self, origin: Array, path: Array, radius: Array) -> Iterator[Touch]:
        """Every meeting of an edge with a disc that moves from `origin` along `path`."""
        for arc in self.arcs:
            yield from arc.touches(origin, path, radius)
        if not len(self.lengths):
            return
        middle, reach = origin + path / 2, abs(path) / 2 + radius

        def is_swept(level: TreeLevel, query: Array, box: Array) -> Array:
            low, high = level.low.take(box, 1), level.high.take(box, 1)
            half, gap = (high - low) / 2, (high + low) / 2 - middle.take(query, 1)
            overlaps = abs(gap) <= half + reach.take(query, 1)
            way = path.take(query, 1)
            beside = abs(cross(way, gap)) > dot(abs(way[::-1]), half + radius[query])
            return overlaps[0] & overlaps[1] & ~beside

        for query, edge in self._tree.search(len(radius), is_swept):
            swept = origin.take(query, 1), path.take(query, 1), radius[query]
            for touch in self.touch_segments(edge, *swept):
                yield touch._replace(who=query[touch.who])

    def touch_segments(
        self, edge: Array, origin: Array, path: Array, radius: Array
    ) -> Iterator[Touch]:
        """Like `touches`, for each disc against one segment."""
        start, tangent = self.starts.take(edge, 1), self.tangents.take(edge, 1)
        offset = origin - start
        side = cross(tangent, offset)
        normal = clockwise(tangent) * np.copysign(1, side - cross(tangent, path) * 1e-12)
        height, drop = abs(side) - radius, -dot(path, normal)
        along = (height / np.maximum(drop, TINY)).clip(0, 1)
        place = dot(offset + path * along, tangent)
        beside = (place >= 0) & (place <= self.lengths[edge])
        flat = beside & (height - drop < -_SLACK)
        point = start + tangent * place + normal * radius
        along += np.minimum(height, 0)
        yield Touch(np.arange(len(edge)), along, point, normal).only(flat)
        reach = length(path) + radius
        is_by_an_end = (place < reach) | (place > self.lengths[edge] - reach)
        if len(rest := np.flatnonzero(~flat & is_by_an_end)):
            pair = np.concatenate([rest, rest])
            corner = np.hstack([start[:, rest], self.ends[:, edge[rest]]])
            touch = _touch_circle(origin[:, pair] - corner, path[:, pair], radius[pair])
            yield touch._replace(who=pair[touch.who], point=touch.point + corner[:, touch.who])


def _touch_circle(offset: Array, path: Array, radius: Array) -> Touch:
    """The contacts of points that move into a circle at the origin."""
    squared, outward = np.maximum(dot(path, path), TINY), dot(offset, path)
    closest = offset + path * np.where(outward < 0, np.minimum(-outward / squared, 1), 1)
    who = np.flatnonzero(length(closest) < radius - _SLACK)
    offset, path, radius = offset[:, who], path[:, who], radius[who]
    height = length(offset) - radius
    along = ((-outward[who] - _root(offset, path, radius)) / squared[who]).clip(0, 1)
    spot = offset + path * along
    normal = unit(np.where(length(spot) > TINY, spot, [[0], [-1]]))
    return Touch(who, along + np.minimum(height, 0), normal * radius, normal)


def _touch_hollow(offset: Array, path: Array, radius: Array, outside: Array) -> Touch:
    """The contacts of points that move out of a circle at the origin."""
    who = np.flatnonzero(length(offset + path) > radius + _SLACK)
    offset, path, radius = offset[:, who], path[:, who], radius[who]
    root = _root(offset, path, radius)
    along = (root - dot(offset, path)) / np.maximum(dot(path, path), TINY)
    passes = (root > 0) & (along > 0)
    along = np.where(passes, along, np.minimum(radius - length(offset), 0))
    spot = offset + path * along.clip(0, 1)
    outward = unit(np.where(length(spot) > TINY, spot, path))
    touch = Touch(who, along, outward * radius, -outward, radius)
    return touch.only((along <= 1) & (passes | ~outside[who]))


def _root(offset: Array, path: Array, radius: Array) -> Array:
    """The root in the formula for where a line meets a circle, or 0 if it misses."""
    return np.sqrt(np.maximum(dot(path, path) * radius**2 - cross(offset, path) ** 2, 0))
