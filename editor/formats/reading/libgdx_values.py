"""libGDX's scaled value: a low range, a high range, and a curve that runs between the two."""

from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from ..curves import Data, Span, middle, scaled, span
from .libgdx_file import numbered
from .source import Fields

NONE: Span = (0.0, 0.0)
Points = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Scaled:
    """low + (high − low)·curve, or low + high·curve if it is relative."""

    low: Span = NONE
    high: Span = NONE
    points: Points = ((0.0, 1.0),)
    is_relative: bool = False

    @classmethod
    def read(cls, section: Fields, optional: bool = False) -> "Scaled":
        """An inactive value is 0."""
        section.ignore("independent", "active")
        if optional and not section.switch("active"):
            section.ignore(*section.data)
            return cls()
        points = zip(timeline(section), numbered(section, "scaling"), strict=False)
        low, high = (
            span(section.number(f"{end}Min", None), section.number(f"{end}Max", None))
            for end in ("low", "high")
        )
        return cls(low, high, tuple(points), section.switch("relative"))

    @property
    def end(self) -> Span:
        """The value where the curve is 1."""
        if not self.is_relative:
            return self.high
        return self.low[0] + self.high[0], self.low[1] + self.high[1]

    @property
    def is_level(self) -> bool:
        is_still = self.high == NONE if self.is_relative else _same(self.low, self.high)
        return is_still or len({amount for _, amount in self.points}) == 1

    @property
    def is_random(self) -> bool:
        amounts = {amount for _, amount in self.points}
        uses_low = self.is_relative or amounts != {1}
        return (uses_low and not _same(self.low)) or (amounts != {0} and not _same(self.high))

    @property
    def largest(self) -> float:
        return max(abs(end) for _, amount in self.points for end in self.at(amount))

    def at(self, amount: float) -> Span:
        """The range of values where the curve has this height."""
        low, high = scaled(self.low, 1 if self.is_relative else 1 - amount), self.high
        return low[0] + scaled(high, amount)[0], low[1] + scaled(high, amount)[1]

    def times(self, factor: float, shift: float = 0.0) -> "Scaled":
        high = scaled(self.high, factor, 0 if self.is_relative else shift)
        return replace(self, low=scaled(self.low, factor, shift), high=high)

    def averaged(self) -> "Scaled":
        return replace(self, low=(middle(self.low),) * 2, high=(middle(self.high),) * 2)

    def truncated(self) -> "Scaled":
        """With the averages that its ranges have once each draw is cut to a whole number."""

        def cut(ends: Span) -> Span:
            average = float(np.trunc(np.linspace(*ends, 2001)[1::2]).mean())
            return scaled(ends, 1, average - middle(ends)) if average else NONE

        return replace(self, low=cut(self.low), high=cut(self.high))

    def value(self) -> Span | Data:
        """As a range, a ramp or a curve."""
        if self.is_level:
            return self.at(self.points[0][1])
        if self.points == ((0, 0), (1, 1)) and not self._shares_a_draw:
            return {"start": self.low, "end": self.end}
        if self.points == ((0, 1), (1, 0)) and not self._shares_a_draw:
            return {"start": self.end, "end": self.low}
        if _same(self.low) or _same(self.high) or self._shares_a_draw:
            return {"keys": [{"t": t, "value": self.at(amount)} for t, amount in self.points]}
        easing = {"points": [list(point) for point in self.points]}
        return {"start": self.low, "end": self.high, "easing": easing}

    @property
    def is_approximate(self) -> bool:
        """Whether `value` folds two separate draws into one."""
        if self.is_level:
            is_mixed = self.is_relative or self.points[0][1] not in (0, 1)
            return is_mixed and self.points[0][1] != 0 and not (_same(self.low) or _same(self.high))
        return self._shares_a_draw and not _same(self.high)

    @property
    def _shares_a_draw(self) -> bool:
        return self.is_relative and not _same(self.low)


def timeline(section: Fields) -> list[float]:
    """The curve's times, kept in order and within 0..1."""
    return list(accumulate((min(max(t, 0), 1) for t in numbered(section, "timeline")), max))


def _same(*ranges: Span) -> bool:
    return len({end for ends in ranges for end in ends}) == 1
