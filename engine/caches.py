"""Caches of pixels, which are bounded in bytes rather than in entries.

They need no library, so that a game's list of packages does not grow from one release to the next.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

_Value = TypeVar("_Value")
_MOST_ENTRIES = 512
"""Tiny values count as this share of the limit, since each costs more than its pixels."""


class ByteCache(Generic[_Value]):
    """Keeps the values that were used last. One larger than the limit is kept alone."""

    def __init__(
        self,
        megabytes: float,
        bytes_of: Callable[[_Value], int],
        on_drop: Callable[[_Value], object] = lambda value: None,
    ) -> None:
        self._limit = megabytes * 2**20
        self._bytes_of = bytes_of
        self._on_drop = on_drop
        self._entries: OrderedDict[Hashable, tuple[_Value, int]] = OrderedDict()
        self._bytes = 0

    def get(self, key: Hashable) -> _Value | None:
        entry = self._entries.get(key)
        if entry is None:
            return None
        self._entries.move_to_end(key)
        return entry[0]

    def add(self, key: Hashable, value: _Value, more_bytes: int = 0) -> _Value:
        """Keeps a value whose key it does not have yet."""
        size = max(self._bytes_of(value) + more_bytes, int(self._limit / _MOST_ENTRIES) + 1)
        while self._entries and self._bytes + size > self._limit:
            self._drop_oldest()
        self._entries[key] = value, size
        self._bytes += size
        return value

    def values(self) -> list[_Value]:
        return [value for value, _ in self._entries.values()]

    def clear(self) -> None:
        while self._entries:
            self._drop_oldest()

    def _drop_oldest(self) -> None:
        _, (value, size) = self._entries.popitem(last=False)
        self._bytes -= size
        self._on_drop(value)


class SharedCache(Generic[_Value]):
    """A `ByteCache` for any thread. A slow `make` holds up no other."""

    def __init__(self, megabytes: float, bytes_of: Callable[[_Value], int]) -> None:
        self._cache = ByteCache(megabytes, bytes_of)
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], _Value], key_bytes: int = 0) -> _Value:
        """`key_bytes` is what the key itself keeps in memory, such as an embedded image."""
        with self._lock:
            if (kept := self._cache.get(key)) is not None:
                return kept
        value = make()
        with self._lock:  # another thread may have made it meanwhile
            kept = self._cache.get(key)
            return self._cache.add(key, value, key_bytes) if kept is None else kept
