"""Caches: one value stored on an object, and pixels up to a limit in bytes.

They need no library, so that a game's list of packages does not grow from one release to the next.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

_Value = TypeVar("_Value")
_MOST_ENTRIES = 512
"""Tiny values count as this share of the limit, since each costs more than its pixels."""


def cached_on(owner: object, name: str, key: object, make: Callable[[], _Value]) -> _Value:
    """The result of `make`, stored on `owner` under `name` until it is asked for with another key.

    It is a `cached_property` for a value that can go out of date, and it works on frozen models.
    """
    kept = vars(owner).get(name)
    if kept is None or kept[0] != key:
        kept = vars(owner)[name] = key, make()
    return kept[1]


class ByteCache(Generic[_Value]):
    """Drops the least recently used values to stay within a size. A larger value is kept alone."""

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
    """A thread-safe `ByteCache`. Values are made outside its lock, so none blocks another."""

    def __init__(self, megabytes: float, bytes_of: Callable[[_Value], int]) -> None:
        self._cache = ByteCache(megabytes, bytes_of)
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], _Value], key_bytes: int = 0) -> _Value:
        """The cached value, or else the result of `make`, which is then cached.

        `key_bytes` is what the key itself keeps in memory, such as an embedded image.
        """
        with self._lock:
            if (kept := self._cache.get(key)) is not None:
                return kept
        value = make()
        with self._lock:  # another thread may have made it meanwhile
            kept = self._cache.get(key)
            return self._cache.add(key, value, key_bytes) if kept is None else kept
