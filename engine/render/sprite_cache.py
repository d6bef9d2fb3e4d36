"""A bounded store of ready sprites, in which thousands are looked up at once."""

import numpy as np

from ..arrays import Array

_HINT_BITS = 18
_SPREAD = np.uint64(0x9E3779B97F4A7C15)
_OVERHEAD = 600
"""Bytes of bookkeeping for each entry, besides its pixels."""


class SpriteCache:
    """Each sprite has a slot in the arrays. Slots stay valid until the next `trim`."""

    def __init__(self, limit: int) -> None:
        self.bytes = 0
        self._limit = limit
        self._clock = 0
        self._slots: dict[int, int] = {}
        self._hints = np.zeros(2**_HINT_BITS, np.int32)
        """The slot that a key's hash last led to. The dictionary settles the few that clash."""
        self._free: list[int] = []
        self._keys = np.zeros(1, np.uint64)
        self._used = np.zeros(1, np.int64)
        self._weights = np.zeros(1, np.int64)
        self.surfaces = np.full((2, 1), None, object)
        """A row for each blit."""
        self.boxes = np.zeros((1, 4), np.int32)
        """Left, top, right and bottom, from the point that a sprite is blitted about."""

    def find(self, keys: Array) -> Array:
        """The slot of each 64-bit key, or 0 where there is none."""
        buckets = _buckets(keys)
        slots = self._hints.take(buckets).astype(np.intp)
        wrong = np.flatnonzero(self._keys.take(slots) != keys)
        if len(wrong):
            distinct, back = np.unique(keys[wrong], return_inverse=True)
            found = [self._slots.get(key, 0) for key in distinct.tolist()]
            slots[wrong] = self._hints[buckets[wrong]] = np.take(found, back)
        self._used[slots] = self._clock
        return slots

    def add(self, keys: Array, surfaces: Array, boxes: Array) -> Array:
        while len(self._free) < len(keys):
            self._grow()
        slots = np.array([self._free.pop() for _ in range(len(keys))], np.intp)
        self._slots.update(zip(keys.tolist(), slots.tolist(), strict=True))
        weights = ((boxes[2:] - boxes[:2]).prod(axis=0) * 4 + _OVERHEAD) * len(surfaces)
        self._keys[slots], self._used[slots], self._weights[slots] = keys, self._clock, weights
        self.boxes[slots], self.surfaces[:, slots] = boxes.T, surfaces
        self._hints[_buckets(keys)] = slots
        self.bytes += int(weights.sum())
        return slots

    def trim(self) -> None:
        """Drops the sprites unused for longest, a few at a time, to get back under the limit."""
        self._clock += 1
        if self.bytes <= self._limit:
            return
        filled = np.flatnonzero(self._weights)
        oldest = filled[self._used[filled].argsort()]
        freed = self._weights[oldest].cumsum()
        dropped = oldest[: freed.searchsorted(self.bytes - self._limit * 0.9) + 1]
        for key in self._keys[dropped].tolist():
            del self._slots[key]
        self.bytes -= int(freed[len(dropped) - 1])
        self._keys[dropped] = self._weights[dropped] = 0
        self.surfaces[:, dropped] = None
        self._free += dropped.tolist()

    def _grow(self) -> None:
        size = len(self._keys)
        more = max(size, 1023)
        self._keys, self._used, self._weights = (
            np.pad(row, (0, more)) for row in (self._keys, self._used, self._weights)
        )
        self.boxes = np.pad(self.boxes, ((0, more), (0, 0)))
        self.surfaces = np.hstack([self.surfaces, np.full((2, more), None, object)])
        self._free += range(size + more - 1, size - 1, -1)


def _buckets(keys: Array) -> Array:
    return (keys * _SPREAD >> np.uint64(64 - _HINT_BITS)).view(np.int64)
