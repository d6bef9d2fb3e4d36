"""What every zone offers."""

from collections.abc import Callable
from functools import wraps
from numbers import Integral
from typing import Any

import numpy as np

from ..arrays import TINY, Amount, Array, length, vector
from ..chance import Chance
from ..errors import EffectError
from ..images import Picture
from ..model.base import Part
from ..model.fields import Offset
from .collision import Collision, Flights
from .outline import Outline
from .surface import SKIN, Box, Surface

THIN = 0.5
"""How far a point or a line reaches on each side, so that it is one pixel thick."""


class Zone(Part):
    """A shape. Define `area`, `contains` and `sample`; collision then works by itself.

    Points are arrays of two rows, x and y.
    """

    x: Offset = 0.0
    """The zone's offset to the right."""
    y: Offset = 0.0
    """The zone's offset down."""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        super().__pydantic_init_subclass__(**kwargs)
        for name, guard in (("contains", _taking_any_points), ("sample", _taking_a_count)):
            if name in vars(cls):
                setattr(cls, name, guard(vars(cls)[name]))

    @property
    def center(self) -> Array:
        return vector(self.x, self.y)

    @property
    def area(self) -> float:
        """In square pixels. A point or a line counts as one pixel thick."""
        raise NotImplementedError(f"{type(self).__name__} needs an `area` property")

    def contains(self, points: Array) -> Array:
        """Whether each point is inside or on the edge. A caller may also pass one (x, y)."""
        raise NotImplementedError(f"{type(self).__name__} needs a `contains` method")

    def sample(self, chance: Chance) -> Array:
        """One point per particle of `chance`, spread uniformly. A caller may also pass a count."""
        raise NotImplementedError(f"{type(self).__name__} needs a `sample` method")

    def encloses(self, points: Array) -> Array:
        """Like `contains`, but a zone with no inside, such as a line, encloses nothing."""
        return self.contains(points)

    def outline(self) -> Outline | None:
        """The exact edge. Without one, collision finds it by probing `contains` pixel by pixel."""
        return None

    def box(self) -> Box | None:
        """The upright rectangle or line that the zone is, if it is one. Those collide faster."""
        return None

    def _pictures(self) -> tuple[Picture, ...]:
        """The images that the shape is read from, as they are now."""
        return ()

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
        """Bounces points that moved from `previous` to `position`, and flags those that hit.

        It changes `position` and `velocity` in place. A bounce of 1 keeps the speed, less loses
        some, and more gains some.
        """
        for changed in (position, velocity):
            if _rows(changed) is not changed:
                raise EffectError("position and velocity change in place: pass arrays of floats")
        previous = _rows(previous)
        time = length(position - previous) / np.maximum(length(velocity), TINY)
        flights = Flights(previous, position, velocity.copy(), velocity, time, radius + SKIN)
        hit = np.zeros(position.shape[1], bool)
        for touched in Collision(Surface(self, container), flights, bounce, friction).touched:
            hit[touched] = True
        return hit


def _rows(points: Any, what: str = "points") -> Array:
    """The points as a 2×n array of floats. Any other shape raises `EffectError`."""
    points = np.asarray(points)
    if points.ndim != 2 or len(points) != 2:
        reason = f"{what} should be two rows, x and y, not of shape {points.shape}"
        raise EffectError(f"{reason}. To turn n×2 into 2×n, use `.T`")
    return points if points.dtype.kind == "f" else points.astype(float)


def _taking_any_points(contains: Callable[[Any, Array], Array]) -> Callable[..., Any]:
    """Wraps a zone's `contains` to accept one point or a list, and to check its result."""

    @wraps(contains)
    def guarded(zone: Zone, points: Any) -> Any:
        if np.shape(points) == (2,):
            return bool(guarded(zone, np.reshape(points, (2, 1)))[0])
        points = _rows(points)
        inside = np.asarray(contains(zone, points), bool)
        if inside.shape != points.shape[1:]:
            reason = f"should answer once for each column of its points, not {inside.shape} times"
            raise EffectError(f"{type(zone).__name__}.contains {reason}")
        return inside

    return guarded


def _taking_a_count(sample: Callable[[Any, Chance], Array]) -> Callable[..., Array]:
    """Wraps a zone's `sample` to accept a count in place of a `Chance`, and to check its result."""

    @wraps(sample)
    def guarded(zone: Zone, chance: Any, seed: int = 0) -> Array:
        if isinstance(chance, Integral):
            chance = Chance.seeded(int(chance), seed)
        return _rows(sample(zone, chance), f"the points from {type(zone).__name__}.sample")

    return guarded


def weighted_choice(weights: Array, draws: Array) -> Array:
    """An index for each draw from 0 up to 1, with odds in proportion to `weights`."""
    edges = np.cumsum(weights, dtype=float)
    return edges.searchsorted(draws * edges[-1], "right").clip(max=len(edges) - 1)
