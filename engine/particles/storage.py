"""The arrays that hold one pool's particles."""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from .columns import Columns

# Rows of `core`, laid out so that one multiply-add both moves and spins.
POSITION, ROTATION, PLACEMENT = slice(0, 2), 2, slice(0, 3)
VELOCITY, SPIN, RATES = slice(3, 5), 5, slice(3, 6)
LIFETIME = 6
AGE = 7
"""In steps, which add up without rounding."""
PREVIOUS = slice(8, 10)
ID, SERIAL, OWNER = 10, 11, 12
"""These rows hold integers: a particle's random id, its order of birth, and its copy's slot."""
ROWS = 13
BLOCK = 32_768
"""Large pools are worked through in blocks this long, which stay in the processor's cache."""
_BY_ROW_FROM = 500
"""Past this many particles, moving them a row at a time is faster than all rows at once."""

OPTIONAL: dict[str, tuple[Any, tuple[int, ...], Any]] = {
    "energy": (1, (), np.float32),
    "radius": (1, (), np.float32),
    "scale": (1, (2,), np.float32),
    "alpha": (1, (), np.float32),
    "tint": (1, (3,), np.float32),
    "sprite_frame": (0, (), np.float32),
    "glow": (0, (), np.float32),
    "health": (1, (), np.float32),
    "full_health": (1, (), np.float32),
    "dead": (False, (), bool),
    "zoom": (1, (), np.float32),  # the frame's scale at birth; negative if it was mirrored
    "look": (0, (), np.int32),  # which of the pool's looks the particle was born with
    "drift": (0, (2,), np.float32),  # velocity from displacement, for this step only
    "previous_velocity": (0, (2,), np.float32),
    "course": (0, (2,), np.float32),  # its motion when it last had any
    "rounding": (0, (2,), np.float32),  # what float32 cut off when local space last carried it
    "wait": (0, (), np.float32),  # the steps for which it is still held, without moving or aging
}
"""Columns that exist only once used: each one's starting value, rows and type.

The player numbers its columns in this order, after the core's.
"""


class DataKey(NamedTuple):
    """The name, in `Storage.extras`, of a column that belongs to one behavior or to the ribbon."""

    scope: str
    name: str
    is_position: bool = False
    """Whether it holds positions, which local space must move along with the particles."""


class Storage:
    """Particles as a structure of arrays. The first `count` entries of each are alive.

    `core` has the rows that every particle needs. `extras` has the `OPTIONAL` columns that are in
    use, and behaviors' own.
    """

    def __init__(self, capacity: int = 0) -> None:
        self.core = np.empty((ROWS, capacity), np.float32)
        self.extras = Columns(capacity)
        self.count = 0

    def optional(self, name: str) -> Array:
        """One of the `OPTIONAL` columns, which is created on first use."""
        return self.extras.ensure(name, *OPTIONAL[name])

    def append(self, count: int) -> slice:
        """Adds room for particles at the end, and returns its span. The caller must fill `core`."""
        new = slice(self.count, self.count + count)
        if new.stop > self.extras.capacity:
            self.resize(new.stop + new.stop // 4 + 16)
        if self.extras:
            self.extras.reset(new)
        self.count = new.stop
        return new

    def resize(self, capacity: int) -> None:
        old, self.core = self.core, np.empty((ROWS, capacity), np.float32)
        self.core[:, : self.count] = old[:, : self.count]
        self.extras.resize(capacity)

    def fill_holes(self, removed: Array) -> None:
        """Drops the particles at these ascending indexes, moving the last into their places."""
        count, left = self.count, self.count - len(removed)
        movers: slice | Array = slice(left, count)
        if removed[-1] >= left:
            holes = removed.searchsorted(left)
            removed, movers = removed[:holes], _survivors(removed[holes:], left, count)
        self.core[:, removed] = self.core[:, movers]
        for column in self.extras.values():
            column[..., removed] = column[..., movers]
        self.count = left

    def close_up(self, removed: Array) -> None:
        """Drops the particles at these ascending indexes, moving later ones down in order."""
        first = int(removed[0])
        self._gather(_survivors(removed, first, self.count), first)
        self.count -= len(removed)

    def close_up_either_way(self, removed: Array) -> None:
        """Like `close_up`, but moves the particles before the gaps instead if they are fewer.

        That is usual, since the dying are mostly the oldest, which come first.
        """
        end, gone = int(removed[-1]) + 1, len(removed)
        if end > self.count - removed[0]:
            self.close_up(removed)
            return
        if end > gone:
            self._gather(_survivors(removed, 0, end), gone)
        # The places in front are given back by the next resize.
        self.core = self.core[:, gone:]
        for name, column in self.extras.items():
            self.extras[name] = column[..., gone:]
        self.extras.capacity -= gone
        self.count -= gone

    def _gather(self, index: Array, start: int) -> None:
        """Copies the particles at these indexes to consecutive places from `start`."""
        target = slice(start, start + len(index))
        for column in (self.core, *self.extras.values()):
            if len(index) > _BY_ROW_FROM and column.ndim == 2:
                for row in column:
                    row[target] = row.take(index, mode="wrap")  # the mode that checks least
            else:
                column[..., target] = column[..., index]

    def subset(self, index: Array) -> "Storage":
        """A copy of some particles."""
        part = Storage(len(index))
        part.core, part.count = self.core[:, index].copy(), len(index)
        part.extras.fills.update(self.extras.fills)
        part.extras.update(
            {name: column[..., index].copy() for name, column in self.extras.items()}
        )
        return part

    def extend(self, other: "Storage") -> slice:
        """Appends another storage's particles, and returns their span."""
        new = self.append(other.count)
        self.core[:, new] = other.core[:, : other.count]
        for name, theirs in other.extras.items():
            shape = theirs.shape[:-1]
            ours = self.extras.ensure(name, other.extras.fills[name], shape, theirs.dtype)
            if ours.shape[:-1] == shape:
                ours[..., new] = theirs[..., : other.count]
        return new

    def whole(self, row: int) -> Array:
        """The row `ID`, `SERIAL` or `OWNER`, as integers."""
        return self.core[row, : self.count].view(np.uint32 if row == ID else np.int32)

    def sort(self) -> None:
        """Puts the oldest first."""
        self._gather(np.lexsort((self.whole(SERIAL), -self.core[AGE, : self.count])), 0)

    def interleave(self) -> None:
        """Orders different copies' particles by age, and keeps the order within each copy."""
        by_copy = self.whole(OWNER).argsort(kind="stable")
        # A running minimum of age, which this offset starts afresh at each copy.
        offset = self.whole(OWNER)[by_copy] * 2.0**25
        age = np.minimum.accumulate(self.core[AGE, by_copy] - offset) + offset
        self._gather(by_copy[(-age).argsort(kind="stable")], 0)


def _survivors(removed: Array, start: int, stop: int) -> Array:
    """The indexes from `start` up to `stop` that are not among `removed`."""
    survives = np.ones(stop - start, bool)
    survives[removed - start] = False
    return survives.nonzero()[0] + start
