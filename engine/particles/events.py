"""Events as the engines record them, until the world takes them."""

from typing import NamedTuple

import numpy as np

from .. import limits
from ..arrays import Amount, Array


class EventRecord(NamedTuple):
    """One event, with its copy's slot. The world turns it into an `Event`."""

    slot: int
    name: str
    layer: str
    """Empty for a marker."""
    step: float
    """Steps from the start of the update. It is 0 for what happened between updates."""
    x: float
    y: float
    vx: float
    vy: float
    normal_x: float
    normal_y: float


class EventLog:
    """Collects the Python engine's events. Past the limit for each kind, it only counts them."""

    def __init__(self) -> None:
        self.is_muted = False
        self.step = 0
        """Which of the update's steps is under way, from 1. Otherwise 0."""
        self._markers: list[EventRecord] = []
        self._reports: list[EventRecord] = []
        self._dropped = 0

    def add(self, name: str, layer: str, owner: Array, remaining: Amount, *vectors: Amount) -> None:
        """Records an event for each slot in `owner`, `remaining` of a step before the step's end.

        `vectors` are position, velocity and normal, each with a column for each event or one for
        all.
        """
        if self.is_muted:
            return
        records = self._reports if layer else self._markers
        count = min(len(owner), limits.EVENTS - len(records))
        self._dropped += len(owner) - count
        numbers = np.empty((7, len(owner)))
        numbers[0] = np.maximum(self.step - remaining, 0)
        numbers[1:3], numbers[3:5], numbers[5:7] = vectors
        rows = zip(owner[:count].tolist(), numbers[:, :count].T.tolist(), strict=True)
        records += (EventRecord(slot, name, layer, *row) for slot, row in rows)

    def take(self) -> tuple[list[EventRecord], int]:
        """Empties the log. Returns its events, and how many more were dropped."""
        taken = self._markers + self._reports, self._dropped
        self._markers, self._reports, self._dropped = [], [], 0
        return taken
