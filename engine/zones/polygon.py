"""The polygon zone."""

from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np

from .. import limits
from ..arrays import Array, cross, length
from ..chance import Chance
from ..errors import brief
from ..model.fields import Kind
from ..model.values import parse_numbers
from .base import THIN, Zone, weighted_choice
from .outline import Outline

_TESTS_AT_ONCE = 2**16


def _parse_points(given: Any) -> tuple[tuple[float, float], ...]:
    expected = f"a list of 2 to {limits.KEYS} [x, y] pairs, each within ±{limits.PIXELS}"
    if isinstance(given, list | tuple) and 2 <= len(given) <= limits.KEYS:
        points = tuple(parse_numbers(point, "[x, y]") for point in given)
        if all(isinstance(p, tuple) and max(map(abs, p)) <= limits.PIXELS for p in points):
            return points
    raise ValueError(f"{brief(given)} is not allowed: it should be {expected}")


Points = Annotated[tuple[tuple[float, float], ...], Kind("points", _parse_points)]


class Polygon(Zone):
    """Any shape with straight sides: filled, as an outline, or as an open path."""

    type: Literal["polygon"] = "polygon"
    points: Points = ((0.0, -60.0), (52.0, 30.0), (-52.0, 30.0))
    """The corners, measured from (x, y). Where the outline overlaps itself, it leaves a hole."""
    style: Literal["filled", "outline", "path"] = "filled"
    """The inside, the closed edge alone, or the open line through the points."""

    @property
    def area(self) -> float:
        return float(self._weights.sum()) or 1.0

    def contains(self, points: Array) -> Array:
        if self._is_filled:
            return self._winds_round(points, with_edge=True)
        return self._outline.nearest(points)[1] <= THIN

    def encloses(self, points: Array) -> Array:
        if self._is_filled:
            return self._winds_round(points, with_edge=False)
        return np.zeros(points.shape[1], bool)

    def _winds_round(self, points: Array, with_edge: bool) -> Array:
        """Flags the points that are inside, by the even-odd rule."""
        (left, top), (right, bottom) = self._outline.bounds
        x, y = points
        inside = (x >= left) & (x <= right) & (y >= top) & (y <= bottom)
        near = np.flatnonzero(inside)
        (x1, y1), (x2, y2) = (ends[..., None] for ends in self._sides)
        block = _TESTS_AT_ONCE // len(x1)
        for start in range(0, len(near), block):
            chosen = near[start : start + block]
            x, y = points.take(chosen, 1)
            side = (y - y1) * (x2 - x1) - (x - x1) * (y2 - y1)
            crosses = ((y1 > y) != (y2 > y)) & ((side > 0) == (y2 > y1))
            inside[chosen] = np.logical_xor.reduce(crosses)
            if with_edge and not side.all():
                between = (x - x1) * (x - x2) + (y - y1) * (y - y2) <= 0
                inside[chosen] |= ((side == 0) & between).any(0)
        return inside

    def sample(self, chance: Chance) -> Array:
        piece = weighted_choice(self._weights, chance.uniform("piece"))
        along = chance.uniform("along")
        if not self._is_filled:
            start, end = (ends[:, piece] for ends in self._sides)
            return start + (end - start) * along
        tip, left, right = self._triangles[:, :, piece]
        return tip + (left + (right - left) * along - tip) * np.sqrt(chance.uniform("out"))

    def outline(self) -> Outline:
        return self._outline

    @cached_property
    def _outline(self) -> Outline:
        return Outline.through(np.transpose(self.points) + self.center, self.style != "path")

    @property
    def _sides(self) -> tuple[Array, Array]:
        return self._outline.starts, self._outline.ends

    @cached_property
    def _is_filled(self) -> bool:
        spokes = self._outline.starts - self._outline.starts[:, :1]
        longest = spokes[:, length(spokes).argmax()]
        is_flat = abs(cross(spokes, longest)).max() <= 1e-3 * max(length(longest), 1)
        return self.style == "filled" and not is_flat

    @cached_property
    def _weights(self) -> Array:
        """The area of each triangle or, if it is not filled, the length of each side."""
        return _areas(self._triangles) if self._is_filled else length(np.subtract(*self._sides))

    @cached_property
    def _triangles(self) -> Array:
        """The inside as triangles, indexed by (corner, axis, triangle).

        It is cut into horizontal strips at every corner and crossing, and each trapezoid is cut in
        two.
        """
        # Rounded, so that a side is either level or has a slope that can be worked with.
        starts, ends = np.round(self._sides, 6)
        (x1, y1), (x2, y2) = (corners[:, starts[1] != ends[1]] for corners in (starts, ends))
        slope = (x2 - x1) / (y2 - y1)
        intercept = x1 - slope * y1
        top, bottom = np.minimum(y1, y2), np.maximum(y1, y2)
        with np.errstate(all="ignore"):
            meets = (intercept[:, None] - intercept) / (slope - slope[:, None])
        on_side = (meets > top) & (meets < bottom)
        crossings = np.unique(meets[on_side & on_side.T])
        # A scribble with thousands of crossings is cut at only some, to keep it quick.
        levels = np.unique([*y1, *y2, *crossings[:: 1 + len(crossings) // 256]])
        # By its limits, since a strip may be too thin to have a middle. Sides then come in pairs.
        strip, side = np.nonzero((top <= levels[:-1, None]) & (levels[1:, None] <= bottom))
        middle = (levels[strip] + levels[strip + 1]) / 2
        side = side[np.lexsort((intercept[side] + slope[side] * middle, strip))]
        upper, lower = (
            np.stack([intercept[side] + slope[side] * y, y])
            for y in (levels[strip], levels[strip + 1])
        )
        first = [upper[:, ::2], upper[:, 1::2], lower[:, ::2]]
        return np.concatenate([first, [upper[:, 1::2], lower[:, 1::2], lower[:, ::2]]], axis=2)


def _areas(triangles: Array) -> Array:
    a, b = triangles[1:] - triangles[0]
    return abs(a[0] * b[1] - a[1] * b[0]) / 2
