"""Any value over life, reduced to its average and its spread, and fitted to simpler forms."""

from dataclasses import dataclass

import numpy as np

from ....engine.arrays import Amount, Array
from ....engine.model.values import Value, value_terms
from ..curves import TIMES, Span, around

_TOLERANCE = 0.015


@dataclass(frozen=True)
class LifeCurve:
    """A value's average over all particles, and how much they differ, at each of `TIMES`."""

    mean: Array
    """The average at each of `TIMES`."""
    spread: Array
    """The width of a uniform range with the same variance."""

    @classmethod
    def of(cls, value: Value, times: Array) -> "LifeCurve":
        base, first, second = value_terms(value, times)
        return cls(base + (first + second) / 2, np.hypot(first, second))

    def __mul__(self, other: "LifeCurve | Amount") -> "LifeCurve":
        if not isinstance(other, LifeCurve):
            return LifeCurve(self.mean * other, self.spread * abs(other))
        spread = np.hypot(self.spread * other.mean, self.mean * other.spread)
        return LifeCurve(self.mean * other.mean, spread)

    def clamped(self) -> "LifeCurve":
        low, high = ((self.mean + side * self.spread / 2).clip(0, 1) for side in (-1, 1))
        return LifeCurve((low + high) / 2, high - low)

    @property
    def is_constant(self) -> bool:
        return self.matches(self._constant(self.mean[0], self.spread[0]))

    @property
    def is_random(self) -> bool:
        return not self.matches(LifeCurve(self.mean, self.spread * 0))

    def averaged(self) -> "LifeCurve":
        """A constant curve with this one's average value and spread."""
        if (self.mean == self.mean[0]).all():
            return self._constant(self.mean[0], self.spread.mean())
        return self._constant(self.mean.mean(), np.sqrt((self.spread**2).mean()))

    def scattered(self) -> "LifeCurve":
        """The constant curve that results when each particle reads this one at a random place."""
        return self._constant(
            self.mean.mean(), np.sqrt((self.spread**2).mean() + 12 * self.mean.var())
        )

    def span_at(self, index: int) -> Span:
        """The range of values at one of `TIMES`."""
        return around(float(self.mean[index]), float(self.spread[index]) / 2)

    def matches(self, other: "LifeCurve") -> bool:
        """Whether the two differ too little to see."""
        allowed = _TOLERANCE * max(abs(self.mean).max(), self.spread.max())
        misses = (self.mean - other.mean, self.spread - other.spread)
        return all(abs(miss).max() <= allowed for miss in misses)

    def as_multiple(self) -> tuple[Array, float, bool]:
        """Fits a curve that each particle multiplies by a random number up to 1.

        It returns the curve, the least multiplier, and whether the fit is exact.
        """
        share = float(self.spread @ abs(self.mean) / max(self.mean @ self.mean, 1e-12))
        is_exact = self.matches(LifeCurve(self.mean, abs(self.mean) * share))
        return self.mean * (1 + share / 2), (2 - share) / (2 + share), is_exact

    def as_ramp(self, top: float = np.inf, weights: Array | None = None) -> tuple[Span, Span, bool]:
        """The nearest straight line within 0..top: its two ranges, and whether it is exact.

        `weights` says which moments matter. Without them the end is kept, so a fade stays one.
        """
        start, end = self.span_at(0), self.span_at(-1)
        line = self.mean[0] + (self.mean[-1] - self.mean[0]) * TIMES
        if self.matches(LifeCurve(line, self.spread)):
            spread = np.hypot(self.spread[0] * (1 - TIMES), self.spread[-1] * TIMES)
            return start, end, self.matches(LifeCurve(line, spread))
        if weights is None:
            ends = [2 * self.mean.mean() - self.mean[-1], self.mean[-1]]
        else:
            ends = np.polyval(np.polyfit(TIMES, self.mean, 1, w=weights + 0.01), [0, 1])
        share = min(self.spread.mean() / max(abs(self.mean).mean(), 1e-9), 2)
        start, end = (around(center, center * share / 2) for center in np.clip(ends, 0, top))
        return start, end, False

    @staticmethod
    def _constant(mean: float, spread: float) -> "LifeCurve":
        return LifeCurve(np.full_like(TIMES, mean), np.full_like(TIMES, spread))
