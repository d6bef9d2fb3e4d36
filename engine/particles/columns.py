"""Named arrays that grow together."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from ..arrays import Array


class Columns(dict[Hashable, Array]):
    """One array per name, with an entry per item along its last axis."""

    def __init__(self, capacity: int = 0) -> None:
        self.capacity = capacity
        self.fills: dict[Hashable, Any] = {}

    def ensure(
        self, name: Hashable, fill: Any = 0, shape: tuple[int, ...] = (), dtype: Any = np.float32
    ) -> Array:
        """The column, made on first use with every item at `fill`."""
        column = self.get(name)
        if column is None:
            self.fills[name] = fill
            column = self[name] = np.full((*shape, self.capacity), fill, dtype)
        return column

    def renamed(self, names: dict[Hashable, Hashable]) -> "Columns":
        """The same arrays under new names. Those that `names` does not list are left out."""
        columns = Columns(self.capacity)
        for old, new in names.items():
            columns[new], columns.fills[new] = self[old], self.fills[old]
        return columns

    def resize(self, capacity: int) -> None:
        kept = min(capacity, self.capacity)
        for name, old in self.items():
            new = self[name] = np.full((*old.shape[:-1], capacity), self.fills[name], old.dtype)
            new[..., :kept] = old[..., :kept]
        self.capacity = capacity

    def reset(self, items: Any) -> None:
        """Sets these items back to each column's fill value."""
        for name, column in self.items():
            column[..., items] = self.fills[name]
