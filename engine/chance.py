"""Random numbers, made by hashing each particle's id with a salt that names the number's use.

So results depend on neither numpy's version nor the order of calls.
"""

from functools import lru_cache
from hashlib import blake2s

import numpy as np

from .arrays import Array

_SPREAD = np.uint32(0x9E3779B1)
_STIR = np.uint32(0x85EBCA6B)
_HALF = np.uint32(16)
_UNDER_HALF = np.uint32(15)
_TO_UNIT = np.float32((1 - 2**-23) / 2**32)  # so that rounding never reaches 1


def digest(*parts: object) -> int:
    """A hash of these names and numbers, as an odd 32-bit number."""
    text = "\0".join(map(str, parts)).encode(errors="surrogatepass")
    return int.from_bytes(blake2s(text, digest_size=4).digest(), "little") | 1


salt = lru_cache(maxsize=4096)(digest)
"""A cached `digest`, for names that are used at every step."""


def scramble(numbers: Array) -> Array:
    """Turns consecutive numbers into unrelated 32-bit ids, one to one."""
    ids = numbers.astype(np.uint32)
    ids *= _SPREAD
    ids ^= ids >> _HALF
    ids *= _STIR
    ids ^= ids >> _UNDER_HALF
    return ids


def id_at(ids: Array, event: Array) -> Array:
    """New ids, unrelated to these, for each value of the whole number `event`."""
    return scramble(ids + scramble(event.astype(np.int64) + 1))


def draw(ids: Array, salts: Array | np.uint32) -> Array:
    """A random number from 0 up to 1 for each id. Each odd salt gives an independent one.

    The method is multiply-shift hashing.
    """
    result = (ids * salts).astype(np.float32)
    result *= _TO_UNIT
    return result


class Chance:
    """Random numbers for a set of particles. The same name always gives the same numbers."""

    __slots__ = ("_ids", "_scope")

    def __init__(self, ids: Array, scope: str = "") -> None:
        self._ids = ids
        self._scope = scope

    @classmethod
    def seeded(cls, count: int, seed: int = 0) -> "Chance":
        """Random numbers for `count` items that are not particles, as for testing a zone."""
        return cls(scramble(np.arange(count) + digest(seed)))

    def __len__(self) -> int:
        return len(self._ids)

    def __getitem__(self, selection: Array) -> "Chance":
        return Chance(self._ids[selection], self._scope)

    def uniform(self, name: str, low: float = 0.0, high: float = 1.0) -> Array:
        """One number per particle, from `low` up to `high`."""
        numbers = draw(self._ids, np.uint32(salt(self._scope, name)))
        return numbers if (low, high) == (0, 1) else numbers * (high - low) + low

    def within(self, scope: str) -> "Chance":
        """A source for the same particles in which the same names give unrelated numbers."""
        return Chance(self._ids, f"{self._scope}/{scope}")

    def at(self, event: Array) -> "Chance":
        """A source whose numbers change with `event`, a whole number per particle.

        Use it for a new number at each bounce or step.
        """
        return Chance(id_at(self._ids, event), self._scope)
