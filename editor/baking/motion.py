"""The path along which a bake moves the effect."""

import math
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from ...engine import Batch, Ribbons
from ...engine.model.bake import Bake, BakeMotion
from ..preview.stage import Stage


class MotionPath(NamedTuple):
    """How a bake moves the effect: as the preview's stage does, or steadily forward.

    Points are complex numbers, x + yj.
    """

    kind: BakeMotion = "still"
    reach: float = 1.0
    speed: float = 0.0

    @classmethod
    def of(cls, settings: Bake) -> Self:
        return cls(settings.motion, settings.reach, settings.speed)

    @property
    def lap(self) -> float | None:
        """The seconds that one lap takes, or `None` if the path is not closed."""
        reaches = {"circle": math.tau, "line": 4}.get(self.kind)
        return reaches and reaches * self.reach / self.speed

    def place(self, time: float) -> complex:
        """The effect's position at this time."""
        if self.kind == "forward":
            return complex(self.speed * time)
        return Stage(self.kind, reach=self.reach, speed=self.speed).offset(time)

    def origin(self, time: float) -> complex:
        """The world point at the frame's pivot. The camera follows only a forward motion."""
        return self.place(time) if self.kind == "forward" else 0j

    def repeating(self, period: float) -> tuple[Self, list[str]]:
        """The path at a speed that fits whole laps into the period, and a note if it changed."""
        if self.lap is None:
            return self, []
        laps = max(round(period / self.lap), 1)
        speed = self.speed * laps * self.lap / period
        change = f"the motion's speed was changed from {self.speed:.4g} to {speed:.4g} px/s"
        is_same = math.isclose(speed, self.speed, rel_tol=1e-3)
        note = f"{change}, for {laps} lap{'s' * (laps != 1)} a loop"
        return self._replace(speed=speed), [] if is_same else [note]


def seen_from(batch: Batch | Ribbons, origin: complex) -> Batch | Ribbons:
    """The batch with its positions measured from that point."""
    shift = np.array([origin.real, origin.imag], np.float32)
    if isinstance(batch, Batch):
        return replace(batch, position=batch.position - shift)
    return replace(batch, center=batch.center - shift)


def stage_settings(stage: Stage) -> dict[str, object]:
    """The bake settings that move an effect as the stage does. Empty if it has no path."""
    path = {"motion": stage.motion, "reach": stage.reach, "speed": stage.speed}
    return dict(path) if stage.has_path else {}
