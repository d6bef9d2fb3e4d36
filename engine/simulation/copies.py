"""The state of a group's playing copies, as columns with an entry per slot."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import STEPS_PER_SECOND, Amount, Array
from .columns import Columns
from .frame import UPRIGHT

SLACK = 1e-6
"""In steps. Times that differ by less are the same instant."""
BEFORE_START = -1.0


class Stretch(NamedTuple):
    """The part of a step that falls within one cycle. Phases are in steps."""

    emitting: Array
    start: Array
    """Exclusive, so a cycle that is only beginning starts at `BEFORE_START`."""
    end: Array
    step_end: Array
    """The phase at which the step ends, which is past `end` if the cycle ends first."""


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
        self.any_emitting = False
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
        self.steps = self["speed"] * fraction if self.varies else fraction
        self["clock"] += self.steps

    def run_cycles(self) -> Iterator[Stretch]:
        """Advances each copy's phase by the step, yielding once for each cycle that it touches."""
        phase = self["phase"]
        start = phase.copy()
        phase += self.steps
        emitting = self["emitting"] | self["held"]
        while self.any_emitting:
            yield Stretch(emitting, start, np.minimum(phase, self.cycle_steps), phase)
            ended = emitting & (phase >= self.cycle_steps - SLACK)
            if not ended.any():
                return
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
        return Stretch(emitting, zero + BEFORE_START, zero, zero)

    def recount(self) -> None:
        self.any_emitting = bool(self["emitting"].any() or self["held"].any())
