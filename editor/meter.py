"""What the preview's latest frames held and cost."""

from collections import deque
from itertools import takewhile
from typing import NamedTuple

_FRAMES = 2400
_RECENT_SECONDS = 0.5


class Reading(NamedTuple):
    clock: float
    """When the frame was shown, in seconds of real time."""
    counts: dict[str, int]
    """Live particles, by layer."""
    simulate: float
    draw: float


class Summary(NamedTuple):
    count: int
    simulate: float
    draw: float
    frames_per_second: float


class Meter:
    def __init__(self) -> None:
        self.readings: deque[Reading] = deque(maxlen=_FRAMES)

    def last(self, seconds: float) -> list[Reading]:
        """The readings up to that long before the latest, oldest first."""
        since = self.readings[-1].clock - seconds if self.readings else 0
        return list(takewhile(lambda one: one.clock >= since, reversed(self.readings)))[::-1]

    def summary(self) -> Summary:
        """The latest count, and times averaged over a moment so that they can be read."""
        recent = self.last(_RECENT_SECONDS)
        if not recent:
            return Summary(0, 0, 0, 0)
        timed = recent if len(recent) > 1 else list(self.readings)[-2:]
        seconds = timed[-1].clock - timed[0].clock
        return Summary(
            sum(recent[-1].counts.values()),
            sum(one.simulate for one in recent) / len(recent),
            sum(one.draw for one in recent) / len(recent),
            (len(timed) - 1) / seconds if seconds else 0,
        )
