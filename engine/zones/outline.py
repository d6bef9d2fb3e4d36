"""The edge of a zone, as straight segments and circular arcs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..arrays import TINY, Array, clockwise, cross, direction, dot, heading, length, unit


def within_arc(offsets: Array, start: float, sweep: float) -> Any:
    return True if sweep >= 360 else (heading(offsets) - start) % 360 <= sweep


@dataclass(frozen=True)
class Segment:
    start: Array
    end: Array

    def shifted(self, offset: Array) -> "Segment":
        return Segment(self.start + offset, self.end + offset)

    def points(self) -> Array:
        return np.hstack([self.start, self.end])

    def near(self, points: Array, reach: float) -> Array:
        (x1, x2), (y1, y2) = np.sort(self.points()).tolist()
        x, y = points
        return (x >= x1 - reach) & (x <= x2 + reach) & (y >= y1 - reach) & (y <= y2 + reach)

    def nearest(self, points: Array) -> Array:
        along = self.end - self.start
        share = dot(points - self.start, along) / np.maximum(dot(along, along), TINY)
        return self.start + along * share.clip(0, 1)

    def crossing(self, origin: Array, path: Array) -> Array:
        along, gap = self.end - self.start, self.start - origin
        slant = cross(path, along)
        slant[slant == 0] = np.nan
        fraction, share = cross(gap, along) / slant, cross(gap, path) / slant
        crosses = (fraction > 0) & (fraction <= 1) & (share >= -1e-9) & (share <= 1 + 1e-9)
        return np.where(crosses, fraction, np.inf)

    def normal(self, points: Array) -> Array:
        return unit(clockwise(self.end - self.start))


@dataclass(frozen=True)
class Arc:
    center: Array
    radius: float
    start: float
    sweep: float

    def shifted(self, offset: Array) -> "Arc":
        return replace(self, center=self.center + offset)

    def points(self) -> Array:
        angles = np.linspace(self.start, self.start + self.sweep, 97)
        return self.center + direction(angles) * self.radius

    def near(self, points: Array, reach: float) -> Array:
        offset = points - self.center
        squared = dot(offset, offset)
        return (squared <= (self.radius + reach) ** 2) & (
            squared >= max(self.radius - reach, 0) ** 2
        )

    def nearest(self, points: Array) -> Array:
        offset = points - self.center
        angle = np.where(within_arc(offset, self.start, self.sweep), heading(offset), self.start)
        return self.center + direction(angle) * self.radius

    def crossing(self, origin: Array, path: Array) -> Array:
        offset = origin - self.center
        squared, half = np.maximum(dot(path, path), TINY), dot(offset, path)
        discriminant = half * half - squared * (dot(offset, offset) - self.radius**2)
        root = np.sqrt(np.where(discriminant > 0, discriminant, np.nan))
        first = np.full(len(root), np.inf)
        for fraction in ((root - half) / squared, (-root - half) / squared):
            on_arc = within_arc(offset + path * fraction, self.start, self.sweep)
            first = np.where((fraction > 0) & (fraction <= 1) & on_arc, fraction, first)
        return first

    def normal(self, points: Array) -> Array:
        return unit(points - self.center)


@dataclass(frozen=True)
class Outline:
    edges: Sequence[Segment | Arc]

    @classmethod
    def through(cls, corners: Array, closed: bool) -> "Outline":
        points = [corner[:, None] for corner in corners.T.astype(float)]
        ends = points[1:] + points[:closed]
        return cls([Segment(start, end) for start, end in zip(points, ends, strict=False)])

    def near(self, points: Array, reach: float) -> Array:
        """A quick test that is true of every point within `reach` of an edge, and of some more."""
        near = self.edges[0].near(points, reach)
        for edge in self.edges[1:]:
            near |= edge.near(points, reach)
        return near

    def nearest(self, points: Array) -> tuple[Array, Array]:
        """The closest spot on the outline to each point, and how far it is."""
        best, least = np.zeros(points.shape), np.full(points.shape[1], np.inf)
        for edge in self.edges:
            spot = edge.nearest(points)
            distance = length(points - spot)
            np.copyto(best, spot, where=distance < least)
            np.minimum(least, distance, out=least)
        return best, least

    def crossing(self, origin: Array, path: Array) -> tuple[Array, Array]:
        """How far along each path it first meets the outline, or infinity; the normal facing it."""
        first, normal = np.full(origin.shape[1], np.inf), np.zeros(origin.shape)
        for edge in self.edges:
            fraction = edge.crossing(origin, path)
            sooner = fraction < first
            if sooner.any():
                first[sooner] = fraction[sooner]
                normal[:, sooner] = edge.normal(origin[:, sooner] + path[:, sooner] * first[sooner])
        return first, normal * -np.sign(dot(normal, path))
