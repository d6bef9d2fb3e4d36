"""The result of a bake."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...engine.arrays import Array
from ...engine.model.bake import Bake


class Seam(NamedTuple):
    """How far the frame after a loop's last is from its first, in 255ths."""

    mean: float
    worst: int


@dataclass(frozen=True, eq=False)
class Baked:
    settings: Bake
    """As they took effect, once those that the format rules out were set aside."""
    frames: Array
    """(frame, row, column, RGBA) bytes, with the alpha that the settings name."""
    pivot: tuple[float, float]
    """Where the effect's origin is in every frame, in pixels from the top left."""
    seam: Seam | None = None
    notes: tuple[str, ...] = ()
    """What was adjusted or measured."""
    warnings: tuple[str, ...] = ()
    """How the pictures fall short of the live effect."""
    sources: tuple[Path, ...] = ()
    """The images that the effect reads, which writing must not replace."""

    @property
    def size(self) -> tuple[int, int]:
        return self.frames.shape[2], self.frames.shape[1]

    @property
    def summary(self) -> str:
        count, fps, (width, height) = len(self.frames), self.settings.fps, self.size
        frames = f"{count} frame{'s' * (count != 1)}"
        return f"{frames} of {width}x{height}, {count / fps:.3g} s at {fps:g} fps"
