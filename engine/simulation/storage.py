"""The arrays that hold one pool's particles."""

from collections.abc import Hashable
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
_ROWS = 13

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
    "carried": (0, (2,), np.float32),  # how far local space moved it in this step
    "previous_velocity": (0, (2,), np.float32),
}
"""Columns that exist only once used: each one's starting value, rows and type."""


class Storage:
    """Particles sit in the first `count` places of `core` and of each of the `extras`."""

    def __init__(self, capacity: int = 0) -> None:
        self.core = np.empty((_ROWS, capacity), np.float32)
        self.extras = Columns(capacity)
        self.count = 0

    def optional(self, name: str) -> Array:
        return self.extras.ensure(name, *OPTIONAL[name])

    def append(self, count: int) -> slice:
        """Makes places at the end. Extras there are reset; the core is the caller's to fill."""
        new = slice(self.count, self.count + count)
        if new.stop > self.extras.capacity:
            self.resize(new.stop + new.stop // 4 + 16)
        self.extras.reset(new)
        self.count = new.stop
        return new

    def resize(self, capacity: int) -> None:
        old, self.core = self.core, np.empty((_ROWS, capacity), np.float32)
        self.core[:, : self.count] = old[:, : self.count]
        self.extras.resize(capacity)

    def remove(self, doomed: Array, keep_order: bool) -> None:
        """Drops the particles at these ascending indexes."""
        count, left = self.count, self.count - len(doomed)
        first = int(doomed[0]) if keep_order else left
        holes = 0 if keep_order else doomed.searchsorted(left)
        survives = np.ones(count - first, bool)
        survives[doomed[holes:] - first] = False
        movers = survives.nonzero()[0]
        movers += first
        target = slice(first, left) if keep_order else doomed[:holes]
        for column in (self.core, *self.extras.values()):
            column[..., target] = column.take(movers, axis=-1)
        self.count = left

    def subset(self, index: Array) -> "Storage":
        """A copy of some particles."""
        part = Storage(len(index))
        part.core, part.count = self.core.take(index, axis=1), len(index)
        part.extras.fills.update(self.extras.fills)
        part.extras.update(
            {name: column.take(index, axis=-1) for name, column in self.extras.items()}
        )
        return part

    def extend(self, other: "Storage", names: dict[Hashable, Hashable]) -> slice:
        """Adds another storage's particles. `names` maps its extras to ours; the rest are lost."""
        new = self.append(other.count)
        self.core[:, new] = other.core[:, : other.count]
        for theirs, ours in names.items():
            column = self.extras.ensure_like(ours, other.extras, theirs)
            if column.shape[:-1] == other.extras[theirs].shape[:-1]:
                column[..., new] = other.extras[theirs][..., : other.count]
        return new

    def whole(self, row: int) -> Array:
        return self.core[row, : self.count].view(np.uint32 if row == ID else np.int32)

    def oldest_first(self, index: Array) -> Array:
        return index[np.lexsort((self.whole(SERIAL)[index], -self.core[AGE, index]))]

    def sort(self) -> None:
        order = self.oldest_first(np.arange(self.count))
        for column in (self.core, *self.extras.values()):
            column[..., : self.count] = column.take(order, axis=-1)
