"""Turns a game's uneven updates into whole steps."""

import math

from ..arrays import STEPS_PER_SECOND
from ..particles.state import UpdateSteps

_SLACK = 1e-5
"""In steps, so that 144 updates of 1/144 s make exactly 60."""


class StepClock:
    """A fixed-timestep accumulator."""

    def __init__(self) -> None:
        self.steps = 0
        """How many steps have been made so far."""
        self.remainder = 0.0
        """The fraction of a step that has passed since the last."""
        self.lag = 0.0
        """How far before the last step to draw, as a fraction of it."""
        self._latest = UpdateSteps()

    def advance(self, seconds: float) -> UpdateSteps:
        """Adds some time, which must be more than 0, and returns the steps that end within it."""
        before, elapsed = self.remainder, seconds * STEPS_PER_SECOND
        count = math.floor(before + elapsed + _SLACK)
        remainder = before + elapsed - count
        self.remainder = remainder = remainder if remainder > _SLACK else 0.0
        self.steps += count
        # Uneven updates are drawn a step late, so as to move smoothly. When they begin, the
        # picture waits for that delay to build up, and never goes back.
        self.lag = min(1 - remainder, self.lag + count) if before or remainder else 0.0
        steps = self._latest
        steps.count = count
        steps.last = (count - before) / elapsed if remainder else 1.0
        steps.first = (1 - before) / elapsed if count > 1 else steps.last
        return steps
