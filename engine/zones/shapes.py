"""The simple zones."""

import math
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import model_validator

from ..arrays import RADIANS, Array, direction, dot, heading, length, vector
from ..chance import Chance
from ..errors import EffectError
from ..model.fields import ANGLE, RARE, Fraction, Length, Offset, Slider
from .base import THIN, Zone
from .outline import Arc, Outline, within_arc
from .surface import Box

_CORNERS = np.array([[-0.5, 0.5, 0.5, -0.5], [-0.5, -0.5, 0.5, 0.5]])
_CHORDS = 96


class Point(Zone):
    """A single spot."""

    type: Literal["point"] = "point"

    @property
    def area(self) -> float:
        return 1.0

    def contains(self, points: Array) -> Array:
        return abs(points - self.center).max(axis=0) <= THIN

    def sample(self, chance: Chance) -> Array:
        return self.center.repeat(len(chance), 1)

    def outline(self) -> Outline:
        return Outline.through(self.center + _CORNERS * 2 * THIN, closed=True)


class Line(Zone):
    """A straight line from (x, y). As a collider it is a wall with two sides."""

    type: Literal["line"] = "line"
    dx: Offset = 100.0
    """How far to the right the other end is."""
    dy: Offset = 0.0
    """How far down the other end is."""

    @property
    def area(self) -> float:
        return max(math.hypot(self.dx, self.dy), 1.0)

    def contains(self, points: Array) -> Array:
        return self.outline().nearest(points)[1] <= THIN

    def encloses(self, points: Array) -> Array:
        return np.zeros(points.shape[1], bool)

    def sample(self, chance: Chance) -> Array:
        return self.center + vector(self.dx, self.dy) * chance.uniform("along")

    def outline(self) -> Outline:
        return Outline(self.center, self.center + vector(self.dx, self.dy))

    def box(self) -> Box | None:
        low, high = sorted([(self.x, self.y), (self.x + self.dx, self.y + self.dy)])
        return None if self.dx and self.dy else Box(low, high)


class Rect(Zone):
    """A rectangle centered on (x, y)."""

    type: Literal["rect"] = "rect"
    width: Length = 100.0
    """From side to side."""
    height: Length = 100.0
    """From top to bottom."""

    @property
    def area(self) -> float:
        return self.width * self.height or max(self.width, self.height, 1.0)

    def contains(self, points: Array) -> Array:
        across = abs(points[0] - self.x) <= (self.width / 2 or THIN)
        return across & (abs(points[1] - self.y) <= (self.height / 2 or THIN))

    def encloses(self, points: Array) -> Array:
        return self.contains(points) & bool(self.width and self.height)

    def sample(self, chance: Chance) -> Array:
        points = np.empty((2, len(chance)), np.float32)
        points[0] = chance.uniform("x", self.x - self.width / 2, self.x + self.width / 2)
        points[1] = chance.uniform("y", self.y - self.height / 2, self.y + self.height / 2)
        return points

    def outline(self) -> Outline:
        corners = self.center + _CORNERS * vector(self.width, self.height)
        return Outline.through(corners, closed=True)

    def box(self) -> Box:
        across, down = self.width / 2, self.height / 2
        return Box((self.x - across, self.y - down), (self.x + across, self.y + down))


class Disc(Zone):
    """A disc, a ring, an ellipse, or an arc of any of them."""

    type: Literal["disc"] = "disc"
    radius: Length = 50.0
    """The distance from the center to the outer edge."""
    inner_radius: Length = 0.0
    """The radius of the hole. Equal to the radius, it leaves a thin circle."""
    start_angle: Annotated[float, ANGLE, RARE] = 0.0
    """The angle at which the arc begins: 0° is right."""
    arc: Annotated[float, Slider(0, 360, "°", (0, 360)), RARE] = 360.0
    """How much of a full turn it covers, clockwise from the start angle."""
    aspect: Annotated[float, Slider(0.1, 2, "×", (0.001, 1000)), RARE] = 1.0
    """Height over width. Below 1 it looks like a disc lying on the ground."""
    center_bias: Annotated[Fraction, RARE] = 0.0
    """Crowds births toward the center. At 0 they cover the area evenly, and at 1 every distance
    from the center is equally likely.
    """

    @model_validator(mode="after")
    def _check_radii(self) -> Self:
        if self.inner_radius > self.radius:
            reason = f"it should be at most the radius, {self.radius:g}"
            raise EffectError(f"{self.inner_radius:g} is not allowed: {reason}", ("inner_radius",))
        return self

    @property
    def area(self) -> float:
        ring = math.pi * (self.radius**2 - self.inner_radius**2) or math.tau * self.radius
        return ring * self.aspect * self.arc / 360 or 1.0

    def contains(self, points: Array) -> Array:
        offset = points - self.center
        if self.aspect != 1:
            offset = offset / vector(1, self.aspect)
        squared = dot(offset, offset)
        reach = THIN if self.inner_radius == self.radius else 0
        inside = squared <= (self.radius + reach) ** 2
        if self.inner_radius > reach:
            inside &= squared >= (self.inner_radius - reach) ** 2
        return inside & within_arc(offset, self.start_angle, self.arc)

    def encloses(self, points: Array) -> Array:
        offset = (points - self.center) / vector(1, self.aspect)
        distance = length(offset)
        if self.aspect != 1:
            # An ellipse's outline is made of chords, and the inside must end exactly at them.
            chord = max(self.arc, 1e-6) / _CHORDS
            aside = (heading(offset) - self.start_angle) % 360 % chord - chord / 2
            distance = distance * np.cos(aside * RADIANS) / math.cos(chord / 2 * RADIANS)
        inside = (distance >= self.inner_radius) & (distance <= self.radius)
        is_thick = self.inner_radius < self.radius
        return inside & within_arc(offset, self.start_angle, self.arc) & is_thick

    def sample(self, chance: Chance) -> Array:
        points = direction(chance.uniform("angle", self.start_angle, self.start_angle + self.arc))
        power = 2 - self.center_bias
        spread = chance.uniform("radius", self.inner_radius**power, self.radius**power)
        points *= spread ** (1 / power)
        if self.aspect != 1:
            points[1] *= self.aspect
        points += self.center
        return points

    def outline(self) -> Outline:
        angles = np.linspace(self.start_angle, self.start_angle + self.arc, _CHORDS + 1)
        rim = direction(angles) * vector(1, self.aspect)
        radii = sorted({self.radius, self.inner_radius} - {0}) or [0]
        tips = rim[:, [0, -1] if self.arc < 360 else []]
        cuts = Outline(tips * self.inner_radius, tips * self.radius)
        if self.aspect == 1:
            rims = [Arc(vector(0, 0), radius, self.start_angle, self.arc) for radius in radii]
            return Outline.joined([Outline(cuts.starts, cuts.ends, rims)], self.center)
        ellipses = (Outline.through(rim * radius, closed=False) for radius in radii)
        return Outline.joined([cuts, *ellipses], self.center)
