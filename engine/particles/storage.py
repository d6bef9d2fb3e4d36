"""The arrays that hold one pool's particles."""

from typing import Any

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
"""Whole numbers: the source of a particle's chance, its place in line, and its copy's slot."""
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


class Storage:
    """Particles sit in the first `count` places of `core` and of each of the `extras`."""

    def __init__(self, capacity: int = 0) -> None:
        self.core = np.empty((ROWS, capacity), np.float32)
        self.extras = Columns(capacity)
        self.count = 0

    def optional(self, name: str) -> Array:
        return self.extras.ensure(name, *OPTIONAL[name])

    def append(self, count: int) -> slice:
        """Makes places at the end. Extras there are reset; the core is the caller's to fill."""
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

    def fill_holes(self, doomed: Array) -> None:
        """Drops the particles at these ascending indexes, moving the last into their places."""
        count, left = self.count, self.count - len(doomed)
        movers: slice | Array = slice(left, count)
        if doomed[-1] >= left:
            holes = doomed.searchsorted(left)
            doomed, movers = doomed[:holes], _others(doomed[holes:], left, count)
        self.core[:, doomed] = self.core[:, movers]
        for column in self.extras.values():
            column[..., doomed] = column[..., movers]
        self.count = left

    def close_up(self, doomed: Array) -> None:
        """Drops the particles at these ascending indexes, moving later ones down in order."""
        first = int(doomed[0])
        self._gather(_others(doomed, first, self.count), first)
        self.count -= len(doomed)

    def close_up_either_way(self, doomed: Array) -> None:
        """The dying are mostly old, so it is usually less work to move the still older ones up."""
        end, gone = int(doomed[-1]) + 1, len(doomed)
        if end > self.count - doomed[0]:
            self.close_up(doomed)
            return
        if end > gone:
            self._gather(_others(doomed, 0, end), gone)
        # The places in front are given back by the next resize.
        self.core = self.core[:, gone:]
        for name, column in self.extras.items():
            self.extras[name] = column[..., gone:]
        self.extras.capacity -= gone
        self.count -= gone

    def _gather(self, index: Array, start: int) -> None:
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
        """Adds another storage's particles, and gives their places."""
        new = self.append(other.count)
        self.core[:, new] = other.core[:, : other.count]
        for name, theirs in other.extras.items():
            shape = theirs.shape[:-1]
            ours = self.extras.ensure(name, other.extras.fills[name], shape, theirs.dtype)
            if ours.shape[:-1] == shape:
                ours[..., new] = theirs[..., : other.count]
        return new

    def whole(self, row: int) -> Array:
        """A row of whole numbers."""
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


def _others(doomed: Array, start: int, stop: int) -> Array:
    """The indexes from `start` up to `stop` that are not doomed."""
    survives = np.ones(stop - start, bool)
    survives[doomed - start] = False
    return survives.nonzero()[0] + start
