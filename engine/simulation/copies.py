"""The state of a group's playing copies, as columns with an entry per slot."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import STEPS_PER_SECOND, Amount
from ..particles.columns import Columns
from ..particles.frame import UPRIGHT

SLACK = 1e-6
"""In steps. Times that differ by less are the same instant."""
BEFORE_START = -1.0


@dataclass(slots=True)
class Stretch:
    """The part of a step that lies in one cycle: phases in steps, for each copy or for all."""

    emitting: Amount
    start: Amount
    """Exclusive, so a cycle that is only beginning starts at `BEFORE_START`."""
    end: Amount
    """Where the step ends, even if the cycle ends first."""
    earliest: float
    latest: float
    """The least start and the greatest end of any emitting copy."""


class Copies(Columns):
    def __init__(self, duration: float, loop: bool, period: float | None) -> None:
        super().__init__(1)
        self.cycle_steps = round(duration * STEPS_PER_SECOND, 9)
        self.loop = loop
        self.period = period
        """Seconds after which births and noise repeat exactly, for a baked loop."""
        self.steps: Amount = 1.0
        """How many steps' worth of time each copy lives in the present step."""
        self.moving = False
        self.pose_changes = 0
        self.any_emitting = self.all_emitting = False
        self.varies = False
        """Whether any copy has had its own speed or tint."""
        # A step goes from `before` to `pose`, on the way from an update's `start` to `target`.
        for name in ("before", "pose", "start", "target"):
            self.ensure(name, UPRIGHT, (5,), float)
        self.ensure("home", 0, (2,))
        self.ensure("tint", 1, (4,))
        self.ensure("speed", 1, dtype=float)
        self.ensure("seed", dtype=np.int64)
        self.ensure("clock", dtype=float)
        self.ensure("phase", dtype=float)
        self.ensure("cycle", dtype=np.int64)
        for name in ("used", "emitting", "held"):
            self.ensure(name, False, dtype=bool)

    def place(self, slot: int, pose: tuple[float, ...]) -> None:
        for name in ("before", "pose", "start", "target"):
            self[name][:, slot] = pose
        self.pose_changes += 1

    def snap(self, slot: int) -> None:
        """Puts a copy where the game last moved it, as if it had come at the speed that it had."""
        shift = self["target"][:, slot] - self["pose"][:, slot]
        self["before"][:, slot] += shift
        self["pose"][:, slot] = self["start"][:, slot] = self["target"][:, slot]
        self.pose_changes += 1

    def glide(self, progress: float) -> None:
        """Moves each copy this far along the way that the game moved it since the last update."""
        before, pose, start, target = (self[n] for n in ("before", "pose", "start", "target"))
        before[:] = pose
        pose[:] = target + (start - target) * (1 - progress)
        self.moving = not ((before == target).all() and (start == target).all())
        self.pose_changes += 1

    def arrive(self) -> None:
        if self.moving:
            self["start"][:] = self["target"]

    def begin_step(self, fraction: float) -> None:
        if self.capacity == 1:
            self.steps = self["speed"].item() * fraction
            self["clock"][0] = self["clock"].item() + self.steps
        else:
            self.steps = self["speed"] * fraction if self.varies else fraction
            self["clock"] += self.steps

    def run_cycles(self) -> Iterable[Stretch]:
        """Advances each copy's phase by the step, with a stretch for each cycle that it touches."""
        if self.capacity == 1:  # the usual step of a lone copy, without numpy's overhead
            start = self["phase"].item()
            end = start + self.steps
            if end < self.cycle_steps - SLACK or not self.any_emitting:
                self["phase"][0] = end
                return (Stretch(True, start, end, start, end),) if self.any_emitting else ()
        return self._cross_cycles()

    def _cross_cycles(self) -> Iterator[Stretch]:
        phase = self["phase"]
        start = phase.copy()
        phase += self.steps
        emitting = self["emitting"] | self["held"]
        while self.any_emitting:
            earliest = float(np.minimum.reduce(start, initial=np.inf, where=emitting))
            latest = float(np.maximum.reduce(phase, initial=-np.inf, where=emitting))
            if latest < 0:
                return
            yield Stretch(emitting, start, phase, earliest, latest)
            if latest < self.cycle_steps - SLACK:
                return
            ended = emitting & (phase >= self.cycle_steps - SLACK)
            if not self.loop:
                self["emitting"] &= ~ended
                self.recount()
            emitting = ended & (self["emitting"] | self["held"])
            phase[emitting] = np.maximum(phase[emitting] - self.cycle_steps, 0)
            self["cycle"] += emitting
            start = np.full(self.capacity, BEFORE_START)

    def opening(self, slots: list[int]) -> Stretch:
        """The instant at which these copies start their first cycle."""
        emitting = np.zeros(self.capacity, bool)
        emitting[slots] = True
        zero = np.zeros(self.capacity)
        return Stretch(emitting, zero + BEFORE_START, zero, BEFORE_START, 0.0)

    def recount(self) -> None:
        emitting = self["emitting"] | self["held"]
        self.any_emitting = bool(emitting.any())
        self.all_emitting = bool((emitting == self["used"]).all())
