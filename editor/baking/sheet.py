"""Lays frames out on a sheet, and describes it in TexturePacker's JSON hash format."""

import math
from importlib.metadata import version
from typing import Any, NamedTuple, Self

import numpy as np

from ...engine.arrays import Array
from ...engine.model.bake import Bake
from ..files.sheets import SheetGrid
from .baked import Baked
from .pixels import bleed


class Grid(NamedTuple):
    frames: int
    frame_size: tuple[int, int]
    columns: int
    padding: int

    @classmethod
    def of(cls, frames: int, frame_size: tuple[int, int], settings: Bake) -> Self:
        if settings.columns:
            return cls(frames, frame_size, settings.columns, settings.padding)
        grids = (cls(frames, frame_size, n, settings.padding) for n in range(1, frames + 1))
        return min(grids, key=lambda grid: (max(grid.size), math.prod(grid.size), -grid.columns))

    @classmethod
    def holding(cls, baked: Baked) -> Self:
        return cls.of(len(baked.frames), baked.size, baked.settings)

    @property
    def rows(self) -> int:
        return math.ceil(self.frames / self.columns)

    @property
    def size(self) -> tuple[int, int]:
        (width, height), gap = self.frame_size, self.padding
        return self.columns * (width + gap) - gap, self.rows * (height + gap) - gap

    def corner(self, frame: int) -> tuple[int, int]:
        (width, height), (row, column) = self.frame_size, divmod(frame, self.columns)
        return column * (width + self.padding), row * (height + self.padding)


def frame_names(stem: str, count: int) -> list[str]:
    """They sort in playing order, and are never bare numbers, which JavaScript would reorder."""
    return [f"{stem}_{frame:04}.png" for frame in range(count)]


def sheet_pixels(baked: Baked) -> Array:
    grid, (width, height) = Grid.holding(baked), baked.size
    sheet = np.zeros((grid.size[1], grid.size[0], 4), np.uint8)
    for index, frame in enumerate(baked.frames):
        x, y = grid.corner(index)
        sheet[y : y + height, x : x + width] = frame
    if baked.settings.alpha == "straight":
        bleed(sheet)
    return sheet


def sheet_grid(baked: Baked) -> SheetGrid:
    grid, settings = Grid.holding(baked), baked.settings
    layout = grid.columns, grid.rows, grid.frames, grid.padding
    return SheetGrid(*grid.size, *layout, settings.fps, settings.loop)


def atlas(baked: Baked, stem: str, image: str) -> dict[str, Any]:
    grid, (width, height) = Grid.holding(baked), baked.size
    names, size = frame_names(stem, grid.frames), {"w": width, "h": height}
    anchor = {"x": baked.pivot[0] / width, "y": baked.pivot[1] / height}
    frames = {
        name: {
            "frame": dict(zip("xy", grid.corner(index), strict=True)) | size,
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0} | size,
            "sourceSize": size,
            "anchor": anchor,
        }
        for index, name in enumerate(names)
    }
    meta = {
        "app": "motefx",
        "version": version("motefx"),
        "image": image,
        "format": "RGBA8888",
        "size": dict(zip("wh", grid.size, strict=True)),
        "scale": "1",
        "fps": baked.settings.fps,
        "loop": baked.settings.loop,
        "alpha": baked.settings.alpha,
    }
    return {"frames": frames, "animations": {stem: names}, "meta": meta}
