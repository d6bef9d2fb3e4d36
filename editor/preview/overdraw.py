"""Counts how many quads cover each pixel, by drawing them all as the faintest added light."""

from dataclasses import replace

import numpy as np

from ...engine import Batch, Ribbons
from ...engine.drawing.textures import ribbon_texture

_ONE = np.array([1, 1, 1, 255], np.uint8)


def counting(batch: Batch | Ribbons) -> Batch | Ribbons:
    """The batch changed to add 1 to each pixel under its quads, clear parts included.

    Drawn over black, each channel is then the count. Clear texels cost a GPU as much as others.
    """
    color = np.broadcast_to(_ONE, batch.color.shape).copy()
    batch = replace(batch, blend="add", color=color, glow=None)
    batch = replace(batch, material=None, shading=None, composite=None)
    if isinstance(batch, Ribbons):
        return replace(batch, soft=False, image=None)
    return replace(batch, texture=ribbon_texture(soft=False), frame=None)
