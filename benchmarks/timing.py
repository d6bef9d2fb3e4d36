"""How every benchmark takes a time."""

from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import NamedTuple


class Timing(NamedTuple):
    milliseconds: float
    """The median frame."""
    live: float
    """How many particles the runtime itself says that it holds."""


def frames_for(count: int) -> int:
    return max(60, min(2000, 3_000_000 // count))


def median_milliseconds(frame: Callable[[], object], frames: int) -> float:
    times = []
    for _ in range(frames):
        start = perf_counter()
        frame()
        times.append(perf_counter() - start)
    return median(times) * 1000
