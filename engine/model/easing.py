"""Easings: functions that map progress from 0 to 1 onto an amount, mostly from 0 to 1."""

from collections.abc import Callable
from itertools import pairwise
from typing import Annotated, Any, Self, TypeAlias, overload

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from .. import limits
from ..arrays import Amount, Array
from ..errors import EffectError, explained, unknown
from .base import Model, pick_form
from .fields import Fraction, Kind, Slider, at_most

EasingFunction: TypeAlias = Callable[[Array], Array]


def _mirrored(shape: EasingFunction) -> EasingFunction:
    """The ease-out version of an ease-in function, and the reverse."""
    return lambda t: 1 - shape(1 - t)


def _in_then_out(shape: EasingFunction) -> EasingFunction:
    """The ease-in-out version of an ease-in function."""
    return lambda t: (
        np.where(t < 0.5, shape(np.minimum(2 * t, 1)), 2 - shape(np.minimum(2 - 2 * t, 1))) / 2
    )


def _power(exponent: int) -> EasingFunction:
    return lambda t: t**exponent


def _crossfaded(first: EasingFunction, second: EasingFunction) -> EasingFunction:
    return lambda t: (1 - t) * first(t) + t * second(t)


def _back(overshoot: float) -> EasingFunction:
    return lambda t: t * t * ((overshoot + 1) * t - overshoot)


def _expo(t: Array) -> Array:
    return np.where(t > 0, 2 ** (10 * t - 10), 0)


def _elastic(period: float) -> EasingFunction:
    return lambda t: _expo(t) * np.cos((1 - t) * 2 * np.pi / period)


def _bounce_out(t: Array) -> Array:
    # Four parabolas of one steepness, each rebound a quarter as high as the one before.
    arcs = [(0, 0), (1.5, 3 / 4), (2.25, 15 / 16), (2.625, 63 / 64)]
    return np.min([(2.75 * t - middle) ** 2 + top for middle, top in arcs], axis=0)


def _named_easings() -> dict[str, EasingFunction]:
    named: dict[str, EasingFunction] = {
        "linear": lambda t: t,
        "immediate": np.ones_like,
        "hold": np.floor,
        "flip": lambda t: 1 - t,
    }
    # The names come from the Zif library, and 4 and 5 keep its exponents.
    for suffix, exponent in {"": 2, "3": 3, "4": 5, "5": 6}.items():
        start = named[f"smooth_start{suffix}"] = _power(exponent)
        stop = named[f"smooth_stop{suffix}"] = _mirrored(start)
        named[f"smooth_step{suffix}"] = _crossfaded(start, stop)
    families: dict[str, EasingFunction] = {
        "sine": lambda t: 1 - np.cos(t * np.pi / 2),
        "quad": _power(2),
        "cubic": _power(3),
        "quart": _power(4),
        "quint": _power(5),
        "expo": _expo,
        "circ": lambda t: 1 - np.sqrt(1 - t * t),
        "back": _back(1.70158),
        "elastic": _elastic(0.3),
        "bounce": _mirrored(_bounce_out),
    }
    # By convention these two swing wider when they have only half the time.
    halves = families | {"back": _back(1.70158 * 1.525), "elastic": _elastic(0.45)}
    for family, shape in families.items():
        named[f"{family}_in"] = shape
        named[f"{family}_out"] = _mirrored(shape)
        named[f"{family}_in_out"] = _in_then_out(halves[family])
    return named


EASINGS = _named_easings()


def parse_easing(given: Any) -> Any:
    if not isinstance(given, str):
        return pick_form(given, EASING_FORMS, "an easing's name, or an object that describes one")
    if given not in EASINGS:
        raise EffectError(unknown("easing", given, EASINGS))
    return given


class EasingForm(Model):
    """An easing with settings. Call it with progress, as `ease` does."""

    def shape(self, t: Array) -> Array:
        raise NotImplementedError

    def __call__(self, t: Any) -> Any:
        return ease(self, t)


Easing: TypeAlias = Annotated[str | EasingForm, Kind("easing", parse_easing)]
_Amount: TypeAlias = Annotated[float, Slider(-1, 2, limits=(-100, 100))]


class Bezier(EasingForm):
    """A cubic Bézier from (0, 0) to (1, 1), as in CSS."""

    bezier: tuple[Fraction, _Amount, Fraction, _Amount]
    """The two handles: x1, y1, x2, y2."""

    def shape(self, t: Array) -> Array:
        x1, y1, x2, y2 = self.bezier
        u = np.linspace(0, 1, 2049)
        first, second, end = 3 * u * (1 - u) ** 2, 3 * u * u * (1 - u), u**3
        return np.interp(t, first * x1 + second * x2 + end, first * y1 + second * y2 + end)


class Steps(EasingForm):
    """Rises in equal jumps, each at the end of its interval."""

    steps: Annotated[int, Slider(1, 16, limits=(1, 1024))]
    """How many jumps."""

    def shape(self, t: Array) -> Array:
        return np.floor(t * self.steps + 1e-9) / self.steps


def _check_mixed(pair: tuple[Easing, Easing]) -> tuple[Easing, Easing]:
    if (count := sum(map(_count_mixed, pair))) > limits.MIXED_EASINGS:
        raise ValueError(
            f"{count} mixed easings are not allowed: the most is {limits.MIXED_EASINGS}"
        )
    return pair


def _count_mixed(easing: Easing) -> int:
    pair = getattr(easing, "mix", None) or getattr(easing, "crossfade", None)
    return sum(map(_count_mixed, pair)) if pair else 1


_Pair: TypeAlias = Annotated[
    tuple[Easing, Easing], Field(fail_fast=True), AfterValidator(_check_mixed)
]


class Mix(EasingForm):
    """A fixed blend of two easings: (1 − rate)·a + rate·b."""

    mix: _Pair
    """The easings a and b."""
    rate: Fraction = 0.5
    """How much of b."""

    def shape(self, t: Array) -> Array:
        first, second = (ease(easing, t) for easing in self.mix)
        return (1 - self.rate) * first + self.rate * second


class Crossfade(EasingForm):
    """Starts as one easing and blends into another as it goes."""

    crossfade: _Pair
    """The first and the last easing."""

    def shape(self, t: Array) -> Array:
        first, second = (ease(easing, t) for easing in self.crossfade)
        return (1 - t) * first + t * second


class Polyline(EasingForm):
    """Straight lines through points. It is constant before the first and after the last."""

    points: Annotated[tuple[tuple[Fraction, _Amount], ...], at_most(limits.KEYS, least=1)]
    """Pairs of progress and amount, in order of progress."""

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        if any(a[0] > b[0] for a, b in pairwise(self.points)):
            raise EffectError("the points should be in order of progress", ("points",))
        return self

    def shape(self, t: Array) -> Array:
        return np.interp(t, *np.transpose(self.points))


EASING_FORMS: dict[str, type[Model]] = {
    "bezier": Bezier,
    "steps": Steps,
    "mix": Mix,
    "crossfade": Crossfade,
    "points": Polyline,
}


@overload
def ease(easing: Easing | dict[str, Any], t: float) -> float: ...
@overload
def ease(easing: Easing | dict[str, Any], t: Array) -> Array: ...
def ease(easing: Easing | dict[str, Any], t: Amount) -> Amount:
    """The eased amount at progress `t`, a number or an array, which is clamped to 0..1."""
    with explained():
        parsed = parse_easing(easing)
    shape = EASINGS[parsed] if isinstance(parsed, str) else parsed.shape
    result = shape(np.clip(np.asarray(t, float), 0, 1))
    return result if np.ndim(t) else float(result)


def mix(a: Easing, b: Easing, rate: float = 0.5) -> Mix:
    """An easing that is a fixed blend of two, with `rate` of `b`."""
    return Mix(mix=(a, b), rate=rate)


def crossfade(a: Easing, b: Easing) -> Crossfade:
    """An easing that starts as `a` and ends as `b`."""
    return Crossfade(crossfade=(a, b))
