"""How every benchmark takes a time."""

from collections.abc import Callable, Iterator
from statistics import median
from time import perf_counter

Turns = Iterator[dict[str, float]]
"""Timed work, which yields its figures after each short turn. The first turn is a warm-up.

Times are in milliseconds. `live` is how many particles the runtime says that it holds.
"""


def frames_for(count: int) -> int:
    """How many frames make a turn with this many particles."""
    return max(9, min(300, 1_000_000 // count))


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return (perf_counter() - start) * 1000


def median_milliseconds(frame: Callable[[], object], frames: int) -> float:
    return median(milliseconds(frame) for _ in range(frames))
