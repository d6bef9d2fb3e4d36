"""What effects tell a game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING

from .. import limits
from ..arrays import STEP
from ..particles.events import EventRecord

if TYPE_CHECKING:
    from .copy import Copy


@dataclass(frozen=True, slots=True)
class Event:
    """A marker that a copy passed, or a birth, death or collision that a layer reports."""

    name: str
    copy: Copy
    emitter: str
    """The layer's name, or "" for a marker."""
    time: float
    """On the clock of `World.time`."""
    x: float
    y: float
    velocity: tuple[float, float]
    """The particle's, just before a collision. For a marker, the copy's."""
    normal: tuple[float, float]
    """Straight out of the surface that was struck. Otherwise (0, 0)."""


class EventQueue:
    """Gathers events from the groups, and hands each to the game after exactly one update."""

    def __init__(self) -> None:
        self.latest: list[Event] = []
        self.dropped = 0
        self._waiting: list[Event] = []
        self._dropping = 0

    def add(
        self, records: list[EventRecord], dropped: int, copies: Mapping[int, Copy], first_step: int
    ) -> None:
        """Queues a group's events from an update that began at `first_step`, up to the limit."""
        self._dropping += dropped
        for slot, name, layer, step, x, y, vx, vy, normal_x, normal_y in records:
            time, vectors = (first_step + step) * STEP, ((vx, vy), (normal_x, normal_y))
            self._waiting.append(Event(name, copies[slot], layer, time, x, y, *vectors))
        if len(self._waiting) > limits.EVENTS:  # markers come before reports, and early before late
            self._waiting.sort(key=lambda event: (bool(event.emitter), event.time))
            self._dropping += len(self._waiting) - limits.EVENTS
            del self._waiting[limits.EVENTS :]

    def forget(self, copy: Copy) -> None:
        """Takes back one copy's events that have not been handed over yet."""
        self._waiting = [event for event in self._waiting if event.copy is not copy]

    def publish(self) -> None:
        """Ends an update: the queued events become `latest`, in order of time."""
        if self._waiting or self.latest:
            self.latest, self._waiting = sorted(self._waiting, key=attrgetter("time")), []
            self.dropped, self._dropping = self._dropping, 0

    def clear(self) -> None:
        self.latest, self._waiting, self.dropped, self._dropping = [], [], 0, 0
