"""Writes compiled data, a run of doubles and arrays, and has the player load it.

Each function that writes has a twin in the player that reads the same things in the same order.
"""

import math
import struct
from collections.abc import Callable
from ctypes import c_void_p
from functools import lru_cache
from typing import Any, Self

import numpy as np

from ..arrays import Array
from ..behaviors.beams import strike_timing
from ..chance import salt
from ..effects.emitter import Emitter
from ..model.easing import Easing, ease
from ..model.strips import Beam
from ..model.values import Value
from ..particles.tables import Table, value_table
from . import api

_DRIVES = ("age", "speed", "energy", "health", "random")
_EASING_INTERVALS = 2053
"""More than twice the most jumps that an easing can have, and in step with none of them."""
_EASING_ERROR = 1e-7
"""Small enough that a velocity measured along the easing is right too."""


class Loaded:
    """Owns something that the player has loaded from compiled data, and frees it when collected.

    What was loaded never changes.
    """

    __slots__ = ("_data", "address")
    _unload = api.unload  # still here when modules are torn down

    def __init__(self, load: Callable[..., int], data: bytes, *more: int) -> None:
        self._data, self.address = data, c_void_p()
        api.check(load(api.HOST, data, len(data), *more, self.address))

    def __del__(self) -> None:
        self._unload(self.address)

    def __deepcopy__(self, memo: object) -> Self:
        return self


class DataWriter:
    """Builds compiled data, a piece at a time."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def data(self) -> bytes:
        return b"".join(self._parts)

    def numbers(self, *numbers: float) -> None:
        """Writes doubles. They serve for counts, flags and salts too, which they hold exactly."""
        self._parts.append(struct.pack(f"{len(numbers)}d", *numbers))

    def array(self, values: Any, dtype: Any = float) -> None:
        """Writes the items in row order, padded to whole doubles. The reader must know how many."""
        data = np.asarray(values, dtype).tobytes()
        self._parts += data, bytes(-len(data) % 8)

    def shared(self, data: bytes) -> None:
        """Writes an array that a pack would keep only once, after a 0 that says it follows here."""
        self._parts += bytes(8), data, bytes(-len(data) % 8)

    def table(self, table: Table) -> None:
        head, entries = _table_data(table)
        self._parts.append(head)
        self.shared(entries)

    def value(self, value: Value, name: str) -> None:
        """Writes a value's table. `name` picks the random numbers."""
        self.table(value_table(value, name))

    def beam(self, beam: Beam, period: float | None) -> None:
        """Writes a beam's shape, without its branches."""
        per_second, in_a_loop = strike_timing(beam, period)
        self.numbers(beam.segments, beam.jag, beam.sag, per_second, beam.length)
        self.numbers(salt("beam", beam.seed), in_a_loop)

    def layer_place(self, emitter: Emitter) -> None:
        """Writes a layer's position and its tweens."""
        self.numbers(emitter.x, emitter.y, len(emitter.tweens))
        for tween in sorted(emitter.tweens, key=lambda tween: tween.time):
            targets = (tween.x, tween.y, tween.rotation, tween.scale)
            points = _polyline(tween.easing)
            self.numbers(tween.time, tween.duration)
            self.numbers(*(math.nan if each is None else each for each in targets), len(points))
            self.shared(points.tobytes())


@lru_cache(maxsize=1024)
def _table_data(table: Table) -> tuple[bytes, bytes]:
    out, (by, detail) = DataWriter(), table.drive
    out.numbers(len(table.salts), table.is_constant, _DRIVES.index(by), detail, *table.salts.flat)
    return out.data(), table.terms.transpose(2, 0, 1).astype(np.float32).tobytes()


@lru_cache(maxsize=64)
def _polyline(easing: Easing) -> Array:
    """Approximates an easing by points (t, amount), so that the player needs no easings.

    Intervals are halved until they are straight, which closes in on a jump to the last bit.
    """
    times = [np.linspace(0, 1, _EASING_INTERVALS + 1)]
    low, high = times[0][:-1], times[0][1:]
    while len(low):
        middle = (low + high) / 2
        before, between, after = ease(easing, np.stack([low, middle, high]))
        bends = abs((before + after) / 2 - between) > _EASING_ERROR
        bends &= (low < middle) & (middle < high) & (high > 1e-18)
        times.append(middle[bends])
        low, high = np.append(low[bends], middle[bends]), np.append(middle[bends], high[bends])
    t = np.sort(np.concatenate(times))
    amount = ease(easing, t)
    slopes = np.diff(amount) / np.diff(t)
    is_corner = np.pad(abs(np.diff(slopes)) > 1e-9, 1, constant_values=True)
    return np.column_stack([t, amount])[is_corner]
