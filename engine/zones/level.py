"""The zone that stands for a world's level."""

from typing import Literal

import numpy as np

from ..arrays import Array
from ..chance import Chance
from ..images import Picture
from .base import Zone
from .outline import Outline
from .surface import Box

_NO_POINTS = np.zeros((2, 0))


class Level(Zone):
    """The walls and floors of the game's level, for `collide` and `kill`. `confine` keeps particles
    out of them too. Any other use takes its stand-in shape.
    """

    type: Literal["level"] = "level"
    stand_in: Zone | None = None
    """The shape to use where there is no level, as in a bake. It is placed relative to (x, y)."""

    @property
    def area(self) -> float:
        return self.stand_in.area if self.stand_in else 1.0

    def contains(self, points: Array) -> Array:
        if not self.stand_in:
            return np.zeros(points.shape[1], bool)
        return self.stand_in.contains(points - self.center)

    def encloses(self, points: Array) -> Array:
        if not self.stand_in:
            return np.zeros(points.shape[1], bool)
        return self.stand_in.encloses(points - self.center)

    def sample(self, chance: Chance) -> Array:
        if not self.stand_in:
            return self.center.repeat(len(chance), 1)
        return self.stand_in.sample(chance.within("member")) + self.center

    def outline(self) -> Outline | None:
        inner = self.stand_in.outline() if self.stand_in else Outline(_NO_POINTS, _NO_POINTS)
        if inner is None:
            return None
        moved = Outline.joined([inner], self.center)
        moved.has_inner_edges = inner.has_inner_edges
        return moved

    def box(self) -> Box | None:
        box = self.stand_in and self.stand_in.box()
        return box and Box(*((x + self.x, y + self.y) for x, y in box))

    def _pictures(self) -> tuple[Picture, ...]:
        return self.stand_in._pictures() if self.stand_in else ()
