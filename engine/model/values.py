"""Numbers that vary: from particle to particle, and over each particle's life."""

import math
from itertools import pairwise
from numbers import Real
from typing import Annotated, Any, Literal, TypeAlias

import numpy as np
from pydantic import AfterValidator

from .. import limits
from ..arrays import Array
from ..errors import brief
from .base import Model, pick_form
from .easing import Easing, ease
from .fields import RARE, Fraction, Kind, Slider, at_most


def parse_numbers(given: Any, expected: str) -> Any:
    """A finite number, or a pair of them."""
    is_pair = isinstance(given, list | tuple) and len(given) == 2
    numbers: tuple[Any, ...] = tuple(given) if is_pair else (given,)
    if not all(isinstance(n, Real) and not isinstance(n, bool) for n in numbers):
        raise ValueError(f"{brief(given)} is not allowed: it should be {expected}")
    if not all(-1e30 < n < 1e30 for n in numbers):
        raise ValueError(f"{brief(given)} is not allowed: it should be a finite number")
    return tuple(map(float, numbers)) if is_pair else float(numbers[0])


def _parse_range(given: Any, expected: str = "a number or [min, max]") -> Any:
    value = parse_numbers(given, expected)
    if isinstance(value, tuple) and value[0] > value[1]:
        low, high = value
        raise ValueError(f"the range [{low:g}, {high:g}] is reversed: write [{high:g}, {low:g}]")
    return value


Range: TypeAlias = Annotated[float | tuple[float, float], Kind("range", _parse_range)]
"""A number, or [min, max] drawn once per particle."""


def ends(value: Range | None) -> tuple[float, float]:
    """A range's minimum and maximum. For `None`, as for an endless lifetime, both are infinite."""
    if value is None:
        return math.inf, math.inf
    return value if isinstance(value, tuple) else (value, value)


def _in_time_order(items: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(sorted(items, key=lambda item: item.t))


KEY_LIST = (at_most(limits.KEYS, least=1), AfterValidator(_in_time_order))
Driver: TypeAlias = Literal["age", "speed", "energy", "health", "random"]
By: TypeAlias = Annotated[Driver, RARE]
FullSpeed: TypeAlias = Annotated[float, Slider(1, 1000, "px/s", (0.001, limits.PIXELS)), RARE]


class Ramp(Model):
    """Goes from a start value to an end value. Each can be a random range of its own."""

    start: Range
    """The value at birth."""
    end: Range
    """The value at death."""
    easing: Easing = "linear"
    """The shape of the change, such as steady, or fast and then slow."""
    by: By = "age"
    """What picks the position along the ramp: the particle's age, or another of its values."""
    full_speed: FullSpeed = 100.0
    """When it goes by speed: the speed that reaches the end value."""

    def ranges(self) -> tuple[Range, ...]:
        return self.start, self.end


class Key(Model):
    """A point on a curve."""

    t: Fraction
    """Where along the curve, from 0 to 1."""
    value: Range
    """The value there. With ranges, a particle that is high in one key's range is high in them all.
    """
    easing: Annotated[Easing, RARE] = "linear"
    """Shapes the segment after this key."""


class Curve(Model):
    """A value that passes through keys. It is constant before the first and after the last."""

    keys: Annotated[tuple[Key, ...], *KEY_LIST]
    """The points to pass through."""
    by: By = "age"
    """What picks the position along the curve: the particle's age, or another of its values."""
    full_speed: FullSpeed = 100.0
    """When it goes by speed: the speed that reaches the curve's end."""

    def ranges(self) -> tuple[Range, ...]:
        return tuple(key.value for key in self.keys)


VALUE_FORMS: dict[str, type[Model]] = {"keys": Curve, "start": Ramp, "end": Ramp}


def _parse_value(given: Any) -> Any:
    expected = "a number, [min, max], {start, end} or {keys}"
    if isinstance(given, dict | Model):
        return pick_form(given, VALUE_FORMS, expected)
    return _parse_range(given, expected)


Value: TypeAlias = Annotated[
    float | tuple[float, float] | Ramp | Curve, Kind("value", _parse_value)
]
"""A range, or one that changes over a particle's life."""


def value_terms(value: Value, t: Array) -> Array:
    """Splits a value at each `t` into a fixed part and two random parts: three rows.

    A particle's value is base + a·first + b·second, where a and b are its random numbers from 0 to
    1.
    """
    terms = np.zeros((3, len(t)))
    if isinstance(value, Ramp):
        amount = ease(value.easing, t)
        (start, start_high), (end, end_high) = ends(value.start), ends(value.end)
        terms[0] = start + (end - start) * amount
        terms[1] = (start_high - start) * (1 - amount)
        terms[2] = (end_high - end) * amount
        return terms
    keys = value.keys if isinstance(value, Curve) else (Key(t=0, value=value),)
    terms[:2] = _low_and_spread(keys[0])
    for key, following in pairwise(keys):
        inside = (t >= key.t) & (t < following.t)
        amount = ease(key.easing, (t[inside] - key.t) / (following.t - key.t))
        before, after = _low_and_spread(key), _low_and_spread(following)
        terms[:2, inside] = before + (after - before) * amount
    terms[:2, t >= keys[-1].t] = _low_and_spread(keys[-1])
    return terms


def _low_and_spread(key: Key) -> Array:
    low, high = ends(key.value)
    return np.array([[low], [high - low]])


def value_band(value: Value, t: Array) -> tuple[Array, Array]:
    """The lowest and the highest that any particle's value can be at each `t`."""
    terms = value_terms(value, t)
    return terms[0] + terms[1:].clip(max=0).sum(0), terms[0] + terms[1:].clip(min=0).sum(0)
