"""Lays frames out on a sheet."""

import numpy as np

from ...engine.arrays import Array
from ..files.sheets import SheetGrid
from .baked import Baked
from .pixels import bleed


def extruded(frame: Array, pixels: int) -> Array:
    """The frame with its edge pixels repeated outward, so that filtering picks up no neighbor."""
    return np.pad(frame, ((pixels, pixels), (pixels, pixels), (0, 0)), "edge")


def sheet_pixels(baked: Baked) -> Array:
    grid, is_straight = baked.grid, baked.settings.alpha == "straight"
    sheet = np.zeros((grid.size[1], grid.size[0], 4), np.uint8)
    for index, frame in enumerate(baked.frames):
        cell, (x, y) = extruded(frame, grid.extrude), np.subtract(grid.corner(index), grid.extrude)
        sheet[y : y + cell.shape[0], x : x + cell.shape[1]] = cell
    if is_straight:
        bleed(sheet)
    return sheet


def sheet_grid(baked: Baked) -> SheetGrid:
    """The layout that is stored in the PNG, so that it can be used as a flipbook."""
    grid, settings = baked.grid, baked.settings
    layout = grid.columns, grid.rows, grid.frames, grid.gap
    return SheetGrid(*grid.size, *layout, settings.fps, settings.loop)
