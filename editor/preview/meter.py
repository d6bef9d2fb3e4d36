"""What the preview's latest frames held and cost."""

from collections import deque
from collections.abc import Mapping
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

_FRAMES = 600
_RECENT_SECONDS = 0.5


class Reading(NamedTuple):
    clock: float
    """When the frame was shown, in seconds of real time."""
    counts: Mapping[str, int]
    """Live particles, by layer."""
    simulate: float
    draw: float


class Summary(NamedTuple):
    simulate: float
    draw: float
    frames_per_second: float


class Meter(QObject):
    recorded = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.readings: deque[Reading] = deque(maxlen=_FRAMES)

    def record(self, counts: Mapping[str, int], simulate: float, draw: float) -> None:
        self.readings.append(Reading(perf_counter(), counts, simulate, draw))
        self.recorded.emit()

    def summary(self) -> Summary:
        """Averages of the last half second, since single frames change too fast to read."""
        if not self.readings:
            return Summary(0, 0, 0)
        since = self.readings[-1].clock - _RECENT_SECONDS
        recent = [one for one in self.readings if one.clock >= since]
        timed = recent if len(recent) > 1 else list(self.readings)[-2:]
        seconds = timed[-1].clock - timed[0].clock
        return Summary(
            sum(one.simulate for one in recent) / len(recent),
            sum(one.draw for one in recent) / len(recent),
            (len(timed) - 1) / seconds if seconds else 0,
        )
