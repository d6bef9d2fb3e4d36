"""Counts how many quads cover each pixel, by drawing them all as the faintest added light."""

from dataclasses import replace

import numpy as np

from ...engine import Batch, Ribbons
from ...engine.drawing.textures import ribbon_texture

_ONE = np.array([1, 1, 1, 255], np.uint8)


def counting(batch: Batch | Ribbons) -> Batch | Ribbons:
    """Over black, each channel of the picture is the count. Clear texels cost a GPU as much."""
    color = np.broadcast_to(_ONE, batch.color.shape).copy()
    if isinstance(batch, Ribbons):
        return replace(batch, blend="add", soft=False, color=color, glow=None)
    solid = ribbon_texture(soft=False)
    return replace(batch, texture=solid, blend="add", color=color, frame=None, glow=None)
