"""Puts particles on whole pixels. Only the drawing is snapped, so slow motion still adds up."""

from dataclasses import replace

import numpy as np

from ...engine import Batch, Effect
from ...engine.model.sprite import Sprite
from ...engine.model.traversal import rewrite
from .take import DrawList


def with_hard_edges(effect: Effect) -> Effect:
    return rewrite(effect, lambda _, v: v.changed(smooth=False) if isinstance(v, Sprite) else v)


def snapped(batches: DrawList, zoom: float) -> DrawList:
    """Positions are in the world by now, so a layer and its particle are not rounded apart."""
    return [_snapped(batch, zoom) if isinstance(batch, Batch) else batch for batch in batches]


def _snapped(batch: Batch, zoom: float) -> Batch:
    size = np.sign(batch.size) * np.maximum(np.rint(np.abs(batch.size) * zoom), 1)
    on_its_side = np.rint(batch.rotation / 90)[:, None] % 2 == 1
    half = np.abs(np.where(on_its_side, size[:, ::-1], size)) / 2
    # It is the corner that lies on the grid. The nudge settles ties the same way in every frame.
    position = np.floor(batch.position * zoom - half + 0.501) + half
    return replace(batch, position=position / zoom, size=size / zoom)
