"""Several zones as one."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from .. import limits
from ..arrays import Array
from ..chance import Chance
from .base import Zone, weighted_choice
from .outline import Outline
from .shapes import Disc


class Union(Zone):
    """Several zones together. Each gets births in proportion to its area."""

    type: Literal["union"] = "union"
    zones: Annotated[tuple[Zone, ...], Field(min_length=1, max_length=limits.PARTS)] = (
        Disc(x=-60, radius=30),
        Disc(x=60, radius=30),
    )
    """The members, placed relative to (x, y). Where they overlap, births add up."""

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

    def outline(self, container: bool = False) -> Outline | None:
        outlines = [zone.outline() for zone in self.zones]
        # Inside a container, the edges where members overlap would be walls that are not there.
        if container or None in outlines:
            return None
        edges = (edge for outline in outlines if outline for edge in outline.edges)
        return Outline([edge.shifted(self.center) for edge in edges])
