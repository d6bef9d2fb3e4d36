"""What the preview's latest frames held and cost."""

from collections import deque
from typing import NamedTuple

from ...engine.control.world import LONGEST_UPDATE

_FRAMES = 600
_RECENT_SECONDS = 0.5


class Reading(NamedTuple):
    clock: float
    """When the frame was shown, in seconds of real time."""
    counts: dict[str, int]
    """Live particles, by layer."""
    simulate: float
    draw: float
    is_slowed: bool
    """Whether time was dropped because the machine could not keep up."""


class Summary(NamedTuple):
    simulate: float
    draw: float
    frames_per_second: float
    is_slowed: bool


class Meter:
    def __init__(self) -> None:
        self.readings: deque[Reading] = deque(maxlen=_FRAMES)

    def summary(self) -> Summary:
        """Times averaged over a moment so that they can be read."""
        if not self.readings:
            return Summary(0, 0, 0, False)
        since = self.readings[-1].clock - _RECENT_SECONDS
        recent = [one for one in self.readings if one.clock >= since]
        timed = recent if len(recent) > 1 else list(self.readings)[-2:]
        seconds = timed[-1].clock - timed[0].clock
        return Summary(
            sum(one.simulate for one in recent) / len(recent),
            sum(one.draw for one in recent) / len(recent),
            (len(timed) - 1) / seconds if seconds else 0,
            sum(one.is_slowed for one in recent) * 2 > len(recent)
            or seconds > (len(timed) - 1) * LONGEST_UPDATE,
        )
