"""An order for particles, from a counter, a parent particle or a call to `burst`."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Amount, Array, expand
from ..effects.emitter import Emitter
from ..pixel_grid import PixelGrid
from ..zones import Zone

_INHERITED = ("position", "velocity", "tint", "scale", "normal")
_PER_EVENT = ("owner", "key", "serial", "remaining", "gap", "wave", *_INHERITED)


@dataclass(slots=True)
class BirthRequest:
    """Several events, each of which makes some particles. Arrays have a column per event."""

    owner: Array
    """The slot of each event's copy."""
    count: Array
    key: Array
    """An event's kth particle gets its random id from `key + k`."""
    remaining: Amount = 0.0
    """The fraction of the step still to come when the first is born."""
    gap: Amount = 0.0
    """The fraction of the step between one wave and the next."""
    wave: Amount = 1
    """How many are born at each instant."""
    even: bool = False
    serial: Array | None = None
    """The first one's serial number. Only a counter gives it, and has one event per copy."""
    zone: Zone | None = None
    grid: PixelGrid | None = None
    """A place, a color and a wait for each of a wave's particles, in place of a zone."""
    recipe: Emitter | None = None
    """Birth values in place of the copy's own."""
    pose: Array | None = None
    """The copy's pose, in place of the one that it had at the last step."""
    position: Array | None = None
    velocity: Array | None = None
    tint: Array | None = None
    scale: Array | None = None
    normal: Array | None = None

    def fit(self, room: Array) -> None:
        """Cuts the counts down to each copy's room, first come first served."""
        room = np.maximum(room[self.owner], 0)
        if self.serial is not None:
            self.count = np.minimum(self.count, room)
            return
        # By instant and then by key, since the order of parents depends on other copies.
        # In single precision, so that instants which differ only by rounding are the same.
        remaining = np.broadcast_to(self.remaining, len(room)).astype(np.float32)
        order = np.lexsort((self.key, -remaining, self.owner))
        count, owner = self.count[order], self.owner[order]
        before = count.cumsum() - count
        before -= before[owner.searchsorted(owner)]
        self.count[order] = (room[order] - before).clip(0, count)

    def unfold(self) -> Array:
        """Expands the columns from one per event to one per particle.

        It returns each particle's number within its event.
        """
        if len(self.count) == 1:
            return np.arange(self.count[0])
        event, place = expand(self.count)
        for name in _PER_EVENT:
            column = getattr(self, name)
            if isinstance(column, np.ndarray) and column.shape[-1] > 1:
                setattr(self, name, column.take(event, axis=-1))
        return place
