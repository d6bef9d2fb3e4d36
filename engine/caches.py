"""Caches of pixels, which are bounded in bytes rather than in entries."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

_Value = TypeVar("_Value")
_MOST_ENTRIES = 512
"""Tiny values count as this share of the limit, since each costs more than its pixels."""


class ByteCache(LRUCache[Hashable, _Value]):
    """Keeps the values that were used last. One larger than the limit is kept alone."""

    def __init__(self, megabytes: float, bytes_of: Callable[[_Value], int]) -> None:
        limit = int(max(megabytes * 2**20, 1))
        least = limit // _MOST_ENTRIES + 1
        super().__init__(limit, lambda value: min(max(bytes_of(value), least), limit))


class SharedCache(Generic[_Value]):
    """A `ByteCache` for any thread. A slow `make` holds up no other."""

    def __init__(self, megabytes: float, bytes_of: Callable[[_Value], int]) -> None:
        self._entries = ByteCache[tuple[_Value, int]](megabytes, lambda entry: entry[1])
        self._bytes_of = bytes_of
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], _Value], key_bytes: int = 0) -> _Value:
        """`key_bytes` is what the key itself keeps in memory, such as an embedded image."""
        with self._lock:
            entry = self._entries.get(key)
        if entry is None:
            value = make()
            with self._lock:
                entry = self._entries.setdefault(key, (value, self._bytes_of(value) + key_bytes))
        return entry[0]
