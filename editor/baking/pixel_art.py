"""Puts particles on whole pixels. Only the drawing is snapped, so slow motion still adds up."""

from dataclasses import replace

import numpy as np

from ...engine import Batch, Effect, Ribbons
from ...engine.drawing.material import Composite
from ...engine.model.sprite import Sprite
from ...engine.model.traversal import rewrite
from .plan import DrawList


def with_hard_edges(effect: Effect) -> Effect:
    """The effect with smoothing switched off for every sprite."""
    return rewrite(effect, lambda _, v: v.changed(smooth=False) if isinstance(v, Sprite) else v)


def snapped(batches: DrawList, zoom: float) -> DrawList:
    """The draw list with its positions and sizes on whole pixels of the frame.

    It rounds world positions, so a moving layer and its particles are rounded once, together.
    """
    moved = (
        _snapped(b, zoom) if isinstance(b, Batch) else _snapped_strips(b, zoom) for b in batches
    )
    return [_on_grid(batch, 1 / zoom) for batch in moved]


def _on_grid(batch: Batch | Ribbons, grid: float) -> Batch | Ribbons:
    """Has strips and merged shapes drawn on the pixel grid, as a look's `snap` does."""
    composite = batch.composite
    if composite is None and isinstance(batch, Ribbons):
        composite = Composite(batch.emitter, grid, None)
    return replace(batch, composite=composite and composite._replace(grid=composite.grid or grid))


def _snapped_strips(strips: Ribbons, zoom: float) -> Ribbons:
    """Moves each point of a strip to the middle of a pixel, so that a thin strip covers it."""
    return replace(strips, center=(np.floor(strips.center * zoom) + 0.5) / zoom)


def _snapped(batch: Batch, zoom: float) -> Batch:
    size = np.sign(batch.size) * np.maximum(np.rint(np.abs(batch.size) * zoom), 1)
    on_its_side = np.rint(batch.rotation / 90)[:, None] % 2 == 1
    half = np.abs(np.where(on_its_side, size[:, ::-1], size)) / 2
    # It is the corner that lies on the grid. The nudge settles ties the same way in every frame.
    position = np.floor(batch.position * zoom - half + 0.501) + half
    return replace(batch, position=position / zoom, size=size / zoom)
