"""A draw list as one block of memory, which goes whole to the rasterizer or to OpenGL."""

import numpy as np

from ..drawing.batch import Batch
from ..drawing.textures import Texture
from ..model.look import Blend
from .base import DrawList

Run = tuple[Texture, Blend, int, int, int]
"""A batch: its texture, blend, first sprite, count of sprites, and points to a ribbon or else 0."""


class FlatList:
    """Every quad, and every point of every ribbon, is a sprite with these attributes.

    `block` has one attribute of all the sprites, then the next: position (two floats), size (two
    floats), rotation, frame, glow, and color (four bytes). A ribbon's size leads to its edge.
    """

    def __init__(self, batches: DrawList) -> None:
        self.runs: list[Run] = []
        arrays = []
        total = 0
        for batch in batches:
            if not (count := len(batch)):
                continue
            if isinstance(batch, Batch):
                points, frame, glow = 0, batch.frame, batch.glow
                zeros = np.zeros(count, np.float32) if frame is None or glow is None else None
                frame, glow = zeros if frame is None else frame, zeros if glow is None else glow
                arrays.append(
                    (batch.position, batch.size, batch.rotation, frame, glow, batch.color)
                )
            else:
                points = batch.center.shape[1]
                count *= points
                zeros = np.zeros(count, np.float32)
                glow = zeros if batch.glow is None else batch.glow.repeat(points)
                center, side = batch.center.reshape(count, 2), batch.side.reshape(count, 2)
                arrays.append((center, side, zeros, zeros, glow, batch.color.reshape(count, 4)))
            self.runs.append((batch.texture, batch.blend, total, count, points))
            total += count

        self.count = total
        self.block = np.empty((8, total), np.float32)
        position, self.size = self.block[:4].reshape(2, total, 2)
        color = self.block[7].view(np.uint8).reshape(total, 4)
        attributes = position, self.size, *self.block[4:7], color
        for parts, whole in zip(zip(*arrays, strict=True), attributes, strict=False):
            np.concatenate(parts, out=whole, casting="unsafe")  # this also checks their shapes
