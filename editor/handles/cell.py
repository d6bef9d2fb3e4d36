"""Handles for a baked frame's outline (its cell) and its pivot, which is the effect's origin."""

from functools import partial

import numpy as np

from ...engine import Effect
from ...engine.arrays import Array
from ...engine.model.bake import LARGEST_SIDE
from ...engine.model.base import Model
from ..baking import saved_settings
from ..baking.framing import Framing
from ..values.snapping import snapped
from .base import Changes, DragSteps, Guide, Handle, Overlay

PIVOT = ("bake", "center_x")
_CORNERS = {"top left": 0j, "top right": 1 + 0j, "bottom right": 1 + 1j, "bottom left": 1j}
_SNAPPED_SIDE = 8
_TICK = 8
"""In screen pixels."""
_ASIDE = (-1 + 1j) / abs(-1 + 1j)


class CellHandle(Handle):
    def owner(self, effect: Effect) -> Model:
        """The effect's bake settings, or the defaults, which a drag then adds to it."""
        return saved_settings(effect)


def with_cell(overlay: Overlay, framing: Framing, origin: complex) -> Overlay:
    """The overlay with the cell's outline, corners and pivot added.

    A layer's handle that would sit on one of them, as its position usually does, is moved aside.
    """
    size, pivot = complex(*framing.size), complex(*framing.pivot)
    top_left = origin - pivot / framing.zoom

    def move_pivot(point: complex, steps: DragSteps) -> Changes:
        moved = (point - top_left) * framing.zoom
        step = size / 2 if steps.is_snapping else 1 + 1j
        x, y = snapped(moved.real, step.real), snapped(moved.imag, step.imag)
        return _fixed_cell(size, complex(x, y), framing.zoom)

    def move_corner(corner: complex, point: complex, steps: DragSteps) -> Changes:
        """Resizes the cell. The opposite corner and the effect stay where they are."""
        moved, step = (point - top_left) * framing.zoom, _SNAPPED_SIDE if steps.is_snapping else 1
        width = moved.real if corner.real else size.real - moved.real
        height = moved.imag if corner.imag else size.imag - moved.imag
        new = complex(
            *(min(max(snapped(side, step), step), LARGEST_SIDE) for side in (width, height))
        )
        return _fixed_cell(new, pivot + _scaled(new - size, 1 + 1j - corner), framing.zoom)

    whole = Overlay(overlay.zoom, [], list(overlay.guides))
    whole.handles.append(CellHandle("Pivot", PIVOT, "cell", "pivot", origin, move_pivot))
    spots = [top_left + _scaled(size, corner) / framing.zoom for corner in _CORNERS.values()]
    for (name, corner), spot in zip(_CORNERS.items(), spots, strict=True):
        rule = partial(move_corner, corner)
        handle = CellHandle(f"Cell {name}", ("bake", "size"), "cell", "size", spot, rule)
        whole.add(handle, 2 * corner - (1 + 1j))
    whole.guides.append(Guide(np.array([*spots, spots[0]]), "cell", "line", ("bake",)))
    whole.guides.append(
        Guide(_ticks(spots[0], spots[2], origin, overlay.zoom), "cell", "segments", ("bake",))
    )
    for handle in overlay.handles:
        if whole.handle_at(handle.spot):
            whole.add(handle, _ASIDE)
        else:
            whole.handles.append(handle)
    return whole


def _ticks(low: complex, high: complex, pivot: complex, zoom: float) -> Array:
    """Four short marks in line with the pivot. They are outside the cell, clear of the sprite."""
    edges = {
        -1j: complex(pivot.real, low.imag),
        1j: complex(pivot.real, high.imag),
        -1: complex(low.real, pivot.imag),
        1: complex(high.real, pivot.imag),
    }
    return np.array([at + way * out / zoom for way, at in edges.items() for out in (0, _TICK)])


def _fixed_cell(size: complex, pivot: complex, zoom: float) -> Changes:
    """The bake settings that fix the cell at this size, pivot and zoom."""
    center = (size / 2 - pivot) / zoom
    return {
        "size": (size.real, size.imag),
        "fit": False,
        "zoom": None if zoom == 1 else zoom,
        "center_x": round(center.real, 6),
        "center_y": round(center.imag, 6),
    }


def _scaled(size: complex, shares: complex) -> complex:
    return complex(size.real * shares.real, size.imag * shares.imag)
