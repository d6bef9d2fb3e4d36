"""What every zone offers."""

import numpy as np

from ..arrays import Amount, Array, vector
from ..chance import Chance
from ..model.base import Part
from ..model.fields import Offset
from .collision import Surface, bounce_off
from .outline import Outline

THIN = 0.5
"""How far a point or a line reaches on each side, so that it is one pixel thick."""


class Zone(Part):
    """A shape. Define `area`, `contains` and `sample`; collision then works by itself.

    Points are arrays of two rows, x and y.
    """

    x: Offset = 0.0
    """Where the zone is, across."""
    y: Offset = 0.0
    """Where the zone is, down."""

    @property
    def center(self) -> Array:
        return vector(self.x, self.y)

    @property
    def area(self) -> float:
        """In square pixels. A point or a line counts as one pixel thick."""
        raise NotImplementedError

    def contains(self, points: Array) -> Array:
        """Whether each point is inside or on the edge."""
        raise NotImplementedError

    def sample(self, chance: Chance) -> Array:
        """One point per particle of `chance`, spread uniformly over the zone."""
        raise NotImplementedError

    def encloses(self, points: Array) -> Array:
        """Like `contains`, but a zone with no inside, such as a line, encloses nothing."""
        return self.contains(points)

    def outline(self, container: bool = False) -> Outline | None:
        """The exact edge. Without one, collision finds it by probing `contains` pixel by pixel."""
        return None

    def collide(
        self,
        previous: Array,
        position: Array,
        velocity: Array,
        bounce: float = 1.0,
        friction: float = 0.0,
        radius: Amount = 0.0,
        container: bool = False,
    ) -> Array:
        """Bounces what moved from `previous` to `position`, in place, and says who was hit.

        A bounce of 1 keeps the speed; below loses some, above gains.
        """
        surface = Surface(self, container)
        outcome = bounce_off(surface, previous, position, velocity, radius, bounce, friction)
        position[:, outcome.index], velocity[:, outcome.index] = outcome.position, outcome.velocity
        hit = np.zeros(position.shape[1], bool)
        hit[outcome.index] = True
        return hit


def weighted_choice(weights: Array, draws: Array) -> Array:
    """An index for each draw from 0 up to 1, with odds in proportion to `weights`."""
    edges = np.cumsum(weights, dtype=float)
    return edges.searchsorted(draws * edges[-1], "right").clip(max=len(edges) - 1)
