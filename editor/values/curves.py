"""Edits of a value over life, as plain functions on its keys."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from ...engine.arrays import Array
from ...engine.model.easing import Bezier, Polyline
from ...engine.model.values import Curve, Key, Ramp, Range, Value, ends, value_band
from . import easings
from .snapping import round_step

Keys: TypeAlias = tuple[Key, ...]
Limits: TypeAlias = tuple[float, float]
Point: TypeAlias = tuple[float, float]
NUMBER, RANGE, RAMP, KEYS = "Number", "Random range", "Start and end", "Keys"
_READY: dict[str, list[tuple[float, float, str]]] = {
    "Grow": [(0, 0, "cubic_out"), (1, 1, "linear")],
    "Shrink": [(0, 1, "cubic_in"), (1, 0, "linear")],
    "Swell": [(0, 0, "sine_out"), (0.5, 1, "sine_in"), (1, 0, "linear")],
    "Flash": [(0, 0, "linear"), (0.08, 1, "cubic_out"), (1, 0, "linear")],
    "In, hold, out": [
        (0, 0, "sine_out"),
        (0.2, 1, "linear"),
        (0.7, 1, "sine_in"),
        (1, 0, "linear"),
    ],
    "Twinkle": [(t / 6, t % 2, "sine_in_out") for t in range(7)],
}


def ready_curves() -> dict[str, Curve]:
    """The built-in curves. They stay within 0 to 1, which every curve field allows."""
    return {
        name: Curve(keys=tuple(Key(t=round(t, 3), value=y, easing=easing) for t, y, easing in keys))
        for name, keys in _READY.items()
    }


def clamp(number: float, limits: Limits) -> float:
    return min(max(number, limits[0]), limits[1])


def middle(value: Range) -> float:
    return sum(ends(value)) / 2


def as_range(low: float, high: float) -> Range:
    low, high = sorted((round(float(low), 6), round(float(high), 6)))
    return low if low == high else (low, high)


def shifted(value: Range, change: float, limits: Limits) -> Range:
    """The number or range plus `change`, within the limits. A range keeps its width."""
    low, high = ends(value)
    change = clamp(change, (limits[0] - low, limits[1] - high))
    low, high = (clamp(round(end + change, 9), limits) for end in (low, high))
    return (low, high) if isinstance(value, tuple) else low


def form_of(value: Value) -> str:
    return {tuple: RANGE, Ramp: RAMP, Curve: KEYS}.get(type(value), NUMBER)


def as_form(value: Value, form: str, limits: Limits) -> Value:
    """The same shape in another form. A number keeps the average, and a range the extremes."""
    if form == form_of(value):
        return value
    if form == RAMP:
        return _as_ramp(value)
    if form == KEYS:
        return Curve(keys=_expanded_keys(value, limits), **_driver_fields(value))
    low, high = (side.clip(*limits) for side in value_band(value, np.linspace(0, 1, 1001)))
    if form == RANGE:
        return round(float(low.min()), 6), round(float(high.max()), 6)
    return clamp(float(f"{(low + high).mean() / 2:.6g}"), limits)


def sample_times(value: Value, count: int = 1001) -> Array:
    """Even times, and those on both sides of each key, where the value may jump."""
    jumps = [key.t + side for key in keys_of(value) for side in (-1e-5, 0, 1e-5)]
    return np.union1d(np.linspace(0, 1, count), np.clip(jumps, 0, 1))


def _driver_fields(value: Value) -> dict[str, Any]:
    varies = isinstance(value, Ramp | Curve)
    return {"by": value.by, "full_speed": value.full_speed} if varies else {}


def _spans_life(keys: Keys) -> bool:
    return [key.t for key in keys] == [0, 1]


def _as_ramp(value: Value) -> Ramp:
    keys = keys_of(value)
    start, end, easing = keys[0].value, keys[-1].value, keys[0].easing
    if not _spans_life(keys):
        # The keys between become the easing. A curve that returns to its start aims at its peak.
        farthest = max((key.value for key in keys), key=lambda v: abs(middle(v) - middle(start)))
        if abs(middle(end) - middle(start)) < abs(middle(farthest) - middle(start)) / 10:
            end = farthest
        t = sample_times(value)
        rise, heights = middle(end) - middle(start), np.mean(value_band(value, t), axis=0)
        easing = easings.through(t, (heights - middle(start)) / rise, 0.002) if rise else "linear"
    return Ramp(start=start, end=end, easing=easing, **_driver_fields(value))


def _expanded_keys(value: Value, limits: Limits) -> Keys:
    """The value's keys. A ramp that is eased by a polyline gets one for each point."""
    if not (isinstance(value, Ramp) and isinstance(value.easing, Polyline)):
        return keys_of(value)
    start, end = np.array(ends(value.start)), np.array(ends(value.end))
    return tuple(
        Key(t=t, value=as_range(*(start + (end - start) * amount).round(5).clip(*limits)))
        for t, amount in value.easing.points
    )


def keys_of(value: Value) -> Keys:
    if isinstance(value, Curve):
        return value.keys
    if isinstance(value, Ramp):
        return Key(t=0, value=value.start, easing=value.easing), Key(t=1, value=value.end)
    return Key(t=0, value=value), Key(t=1, value=value)


def from_keys(keys: Keys, like: Value) -> Any:
    """JSON data for these keys, in the form of `like` for as long as that can hold them."""
    if keys == keys_of(like):
        return like
    if _spans_life(keys) and not isinstance(like, Curve):
        ramp = {"start": keys[0].value, "end": keys[1].value, "easing": keys[0].easing}
        return ramp | _driver_fields(like)
    return {"keys": keys} | _driver_fields(like)


def in_order(items: Sequence[Any], chosen: Collection[int]) -> tuple[tuple[Any, ...], set[int]]:
    """Keys or stops sorted by time, and where the chosen ones went."""
    order = sorted(range(len(items)), key=lambda index: items[index].t)
    places = {place for place, index in enumerate(order) if index in chosen}
    return tuple(items[index] for index in order), places


def moved(
    keys: Keys, chosen: Collection[int], later: float, higher: float, limits: Limits
) -> tuple[Keys, set[int]]:
    """Moves the chosen keys together, within the limits. Returns the keys and the new selection."""
    times = [keys[index].t for index in chosen]
    values = [end for index in chosen for end in ends(keys[index].value)]
    later = clamp(later, (-min(times), 1 - max(times)))
    higher = clamp(higher, (limits[0] - min(values), limits[1] - max(values)))
    result = list(keys)
    for index in chosen:
        key = keys[index]
        t = clamp(round(key.t + later, 9), (0, 1))
        result[index] = key.changed(t=t, value=shifted(key.value, higher, limits))
    return in_order(result, chosen)


def added(keys: Keys, t: float, height: float, limits: Limits) -> tuple[Keys, set[int]]:
    """Adds a key, with the random range that the curve has there. Returns it as the selection."""
    low, high = (side.clip(*limits)[0] for side in value_band(Curve(keys=keys), np.array([t])))
    value = as_range(round(low, 3), round(high, 3))
    key = Key(t=t, value=shifted(value, height - middle(value), limits))
    return in_order((*keys, key), {len(keys)})


def removed(items: tuple[Any, ...], chosen: Collection[int]) -> tuple[Any, ...]:
    """The keys or stops without the chosen ones. If all are chosen, the first stays."""
    return tuple(item for index, item in enumerate(items) if index not in chosen) or items[:1]


def changed(items: tuple[Any, ...], chosen: Collection[int], **changes: Any) -> tuple[Any, ...]:
    return tuple(
        item.changed(**changes) if index in chosen else item for index, item in enumerate(items)
    )


def flipped_in_time(keys: Keys) -> Keys:
    backward = keys[::-1]
    segments = [easings.mirrored(key.easing) for key in backward[1:]] + ["linear"]
    return tuple(
        key.changed(t=round(1 - key.t, 9), easing=easing)
        for key, easing in zip(backward, segments, strict=True)
    )


def flipped_in_value(keys: Keys) -> Keys:
    values = [end for key in keys for end in ends(key.value)]
    total = min(values) + max(values)
    return tuple(
        key.changed(value=as_range(*(total - end for end in ends(key.value)))) for key in keys
    )


def handles(keys: Keys, around: Collection[int]) -> dict[tuple[int, int], Point]:
    """The Bézier handles, by (segment, end), of the segments that touch these keys."""
    found = {}
    for index, (key, following) in enumerate(pairwise(keys)):
        run, rise = following.t - key.t, middle(following.value) - middle(key.value)
        touches = index in around or index + 1 in around
        if touches and run and rise and (bezier := easings.bendable(key.easing)):
            for end in (0, 1):
                x, y = bezier.bezier[2 * end : 2 * end + 2]
                found[index, end] = key.t + x * run, middle(key.value) + y * rise
    return found


def bent(keys: Keys, segment: int, end: int, point: Point) -> Keys:
    """The keys with one of `handles` moved to a point."""
    key, following = keys[segment : segment + 2]
    x = (point[0] - key.t) / (following.t - key.t)
    y = (point[1] - middle(key.value)) / (middle(following.value) - middle(key.value))
    numbers = list(easings.nearest_bezier(key.easing).bezier)
    numbers[2 * end] = round(clamp(x, (0, 1)), 3)
    numbers[2 * end + 1] = round(clamp(y, easings.AMOUNT_LIMITS), 3)
    return changed(keys, {segment}, easing=Bezier.model_validate({"bezier": numbers}))


def span_for(values: Collection[float], useful: Limits) -> Limits:
    """A vertical range with round ends that shows these values and zero."""
    bottom, top = min(*values, 0), max(*values, 0)
    if top - bottom < 1e-6:
        return useful
    if useful == (0, 1):
        top = max(top, 1)
    step = round_step((top - bottom) / 6)
    return math.floor(bottom / step + 0.01) * step, math.ceil(top / step - 0.01) * step
