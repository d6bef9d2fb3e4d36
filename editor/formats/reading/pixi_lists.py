"""Pixi's value lists and eases, as curves and gradients."""

import re
from dataclasses import dataclass

import numpy as np

from ....engine.arrays import Array
from ....engine.model.colors import hex_color, rgba
from ..curves import TIMES, Data, Span, corners, span
from .source import Fields


def read_color(fields: Fields, key: str) -> str:
    given = fields.get(key)
    if isinstance(given, int | float) and 0 <= given <= 0xFFFFFF and given == int(given):
        return f"#{int(given):06x}"
    pattern = r"(?:#|0x)?(?:(?:[0-9a-f]{2})?([0-9a-f]{6})|([0-9a-f]{3}))"
    match = re.fullmatch(pattern, given.strip().lower()) if isinstance(given, str) else None
    if not match:
        raise fields.refuse(key, "a hex color")
    return f"#{match[1] or match[2]}"


def eased(owner: Fields, t: Array) -> Array:
    """`t` through the owner's ease, which is a row of quadratic Bézier segments."""
    if not owner.get("ease"):
        return t
    segments = owner.children("ease")
    start, pull, end = np.transpose([[s.number(key) for key in ("s", "cp", "e")] for s in segments])
    index = np.clip(t * len(segments), 0, len(segments) - 1).astype(int)
    u = np.clip(t * len(segments) - index, 0, 1)
    return (1 - u) ** 2 * start[index] + 2 * u * (1 - u) * pull[index] + u * u * end[index]


@dataclass(frozen=True)
class ValueList:
    times: Array
    rows: Array
    """One row for a number, and three for a color."""
    is_stepped: bool = False

    @classmethod
    def read(cls, fields: Fields, emitter: Fields, is_color: bool = False) -> "ValueList":
        def value(owner: Fields, key: str) -> Array | list[float]:
            return rgba(read_color(owner, key))[:3] if is_color else [owner.number(key, None)]

        is_stepped = fields.switch("isStepped")
        if "list" in fields:
            points = fields.children("list")
            times = np.maximum.accumulate([point.number("time") for point in points])
            values = [value(point, "value") for point in points]
        else:
            times, values = np.array([0, 1]), [value(fields, "start"), value(fields, "end")]
        if len(times) > 1 and times[1] >= 1:  # the runtime then blends the two, come what may
            times, values, is_stepped = np.array([0.0, 1.0]), values[:2], False
        plain = cls(times, np.array(values).T, is_stepped)
        if not (fields.get("ease") or emitter.get("ease") or times[0] < 0 or times[-1] > 1):
            return plain
        rows = plain.at(eased(fields, eased(emitter, TIMES)))
        kept = corners(rows)
        return cls(TIMES[kept], rows[:, kept])

    def at(self, t: Array) -> Array:
        if self.is_stepped:
            return self.rows[:, (self.times.searchsorted(t) - 1).clip(min=0)]
        if len(self.times) == 2 and self.times[1] >= 1:  # an ease may overshoot the ends
            return self.rows[:, :1] + (self.rows[:, 1:] - self.rows[:, :1]) * t
        return np.array([np.interp(t, self.times, row) for row in self.rows])

    @property
    def is_level(self) -> bool:
        return bool((self.rows == self.rows[:, :1]).all())

    def value(self, least: float = 1.0) -> Span | Data:
        """Each particle multiplies the whole list by one draw between `least` and 1."""
        values = [span(value, value * least) for value in self.rows[0]]
        if self.is_level:
            return values[0]
        if list(self.times) == [0, 1] and least == 1:
            return {"start": values[0], "end": values[1]}
        easing = {"easing": "hold"} if self.is_stepped else {}
        pairs = zip(self.times, values, strict=True)
        return {"keys": [{"t": t, "value": value} | easing for t, value in pairs]}

    def color(self) -> str | Data:
        if self.is_level:
            return hex_color(self.rows[:, 0])
        pairs = zip(self.times, map(hex_color, self.rows.T), strict=True)
        return {"stops": [{"t": t, "color": c, "stepped": self.is_stepped} for t, c in pairs]}
