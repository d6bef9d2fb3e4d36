"""Several zones as one."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import model_validator

from .. import limits
from ..arrays import Array
from ..chance import Chance
from ..errors import EffectError
from ..images import Picture
from ..model.fields import at_most
from .base import Zone, weighted_choice
from .level import Level
from .outline import Outline
from .polygon import Polygon
from .shapes import Disc


class Union(Zone):
    """Several zones together. Each gets births in proportion to its area."""

    type: Literal["union"] = "union"
    zones: Annotated[tuple[Zone, ...], at_most(limits.PARTS, least=1)] = (
        Disc(x=-60, radius=30),
        Disc(x=60, radius=30),
    )
    """The shapes, placed relative to (x, y). Where they overlap, more particles are born."""

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        members = list(self._members())
        points = sum(len(zone.points) for zone in members if isinstance(zone, Polygon))
        for count, noun, most in (
            (len(members), "zones", limits.PARTS),
            (points, "polygon points", limits.UNION_POINTS),
        ):
            if count > most:
                reason = f"{count} {noun}, counting those in inner unions, are not allowed"
                raise EffectError(f"{reason}: the most is {most}", ("zones",))
        return self

    def _members(self) -> Iterator[Zone]:
        """Every zone within it, at any depth, apart from the unions that only hold others."""
        for zone in self.zones:
            while isinstance(zone, Level) and zone.stand_in:
                yield zone
                zone = zone.stand_in
            if isinstance(zone, Union):
                yield from zone._members()
            else:
                yield zone

    def _pictures(self) -> tuple[Picture, ...]:
        return tuple(picture for zone in self.zones for picture in zone._pictures())

    @property
    def area(self) -> float:
        return sum(zone.area for zone in self.zones)

    def contains(self, points: Array) -> Array:
        return np.logical_or.reduce([zone.contains(points - self.center) for zone in self.zones])

    def encloses(self, points: Array) -> Array:
        return np.logical_or.reduce([zone.encloses(points - self.center) for zone in self.zones])

    def sample(self, chance: Chance) -> Array:
        areas = np.array([zone.area for zone in self.zones])
        member = weighted_choice(areas, chance.uniform("member"))
        points = np.empty((2, len(chance)), np.float32)
        for index in np.unique(member):
            chosen = member == index
            points[:, chosen] = self.zones[index].sample(chance[chosen].within("member"))
        return points + self.center

    def outline(self) -> Outline | None:
        outlines = [outline for zone in self.zones if (outline := zone.outline())]
        if len(outlines) < len(self.zones):
            return None
        whole = Outline.joined([*outlines, Outline.crossings(outlines)], self.center)
        whole.has_inner_edges = True
        return whole
