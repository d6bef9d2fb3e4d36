"""Caches of pixels, which are bounded in bytes rather than in entries."""

from collections.abc import Callable
from threading import Lock
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")
_ENTRY_BYTES = 1024
"""Counted for each entry besides its pixels, so that tiny ones cannot pile up without end."""


class ByteCache(LRUCache[Any, _Value]):
    """Keeps the values that were used last. One larger than the limit is kept alone."""

    def __init__(self, megabytes: float, bytes_of: Callable[[_Value], int]) -> None:
        limit = max(megabytes * 2**20, 1)
        super().__init__(limit, lambda value: min(bytes_of(value) + _ENTRY_BYTES, limit))


def cached_in_bytes(
    megabytes: float, bytes_of: Callable[[Any], int]
) -> Callable[[Callable[_Arguments, _Value]], Callable[_Arguments, _Value]]:
    """Like `functools.lru_cache`. `bytes_of` a result must count its arguments' pixels too."""
    return cached(ByteCache(megabytes, bytes_of), lock=Lock())  # pyright: ignore[reportReturnType]
