"""Chance as a hash, so that results depend on neither numpy's version nor the order of calls."""

from functools import lru_cache
from hashlib import blake2s

import numpy as np

from .arrays import Amount, Array

_SPREAD = np.uint32(0x9E3779B1)
_STIR = np.uint32(0x85EBCA6B)
_HALF = np.uint32(16)
_UNDER_HALF = np.uint32(15)
_TO_UNIT = np.float32((1 - 2**-23) / 2**32)  # so that rounding never reaches 1


def digest(*parts: object) -> int:
    """A well-mixed odd 32-bit number that stands for these names and numbers."""
    text = "\0".join(map(str, parts)).encode(errors="surrogatepass")
    return int.from_bytes(blake2s(text, digest_size=4).digest(), "little") | 1


salt = lru_cache(maxsize=4096)(digest)


def scramble(numbers: Array) -> Array:
    """Turns consecutive numbers into unrelated 32-bit ids, one to one."""
    ids = numbers.astype(np.uint32)
    ids *= _SPREAD
    ids ^= ids >> _HALF
    ids *= _STIR
    ids ^= ids >> _UNDER_HALF
    return ids


def draw(ids: Array, salts: Amount) -> Array:
    """Numbers from 0 up to 1: multiply-shift hashing, in which each odd salt is a fresh draw."""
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
        """Unrelated numbers for the same names."""
        return Chance(self._ids, f"{self._scope}/{scope}")

    def at(self, event: Array) -> "Chance":
        """Unrelated numbers for each value of `event`, a whole number per particle."""
        return Chance(scramble(self._ids + scramble(event.astype(np.int64) + 1)), self._scope)
