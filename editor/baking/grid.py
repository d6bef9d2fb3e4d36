"""Where each frame lies on a sheet."""

import math
from typing import NamedTuple, Self

from ...engine.model.bake import Bake


class Grid(NamedTuple):
    """The layout of frames in rows and columns."""

    frames: int
    frame_size: tuple[int, int]
    columns: int
    padding: int
    extrude: int

    @classmethod
    def of(cls, frames: int, frame_size: tuple[int, int], settings: Bake) -> Self:
        """The grid with the settings' columns or, if they are automatic, the squarest one."""
        choices = [settings.columns] if settings.columns else range(1, frames + 1)
        grids = (cls(frames, frame_size, n, settings.padding, settings.extrude) for n in choices)
        return min(grids, key=lambda grid: (max(grid.size), math.prod(grid.size), -grid.columns))

    @property
    def rows(self) -> int:
        return math.ceil(self.frames / self.columns)

    @property
    def gap(self) -> int:
        """The pixels between one frame and the next."""
        return self.padding + 2 * self.extrude

    @property
    def size(self) -> tuple[int, int]:
        (width, height), gap, padding = self.frame_size, self.gap, self.padding
        return self.columns * (width + gap) - padding, self.rows * (height + gap) - padding

    def corner(self, frame: int) -> tuple[int, int]:
        """The top left pixel of a frame."""
        (width, height), (row, column) = self.frame_size, divmod(frame, self.columns)
        return self.extrude + column * (width + self.gap), self.extrude + row * (height + self.gap)
