"""A draw list as one block of memory, which goes whole to the rasterizer or to OpenGL."""

import numpy as np

from ..arrays import Array
from ..drawing.batch import Batch
from ..drawing.material import Material
from ..drawing.textures import Texture
from ..model.look import Blend
from .base import DrawList

Run = tuple[Texture, Blend, int, int, int, Material | None]
"""A batch: its texture, blend, first sprite, count of sprites, points to a ribbon or else 0, and
material."""
_ZEROS = np.broadcast_to(np.float32(0), 2**31 - 1)
"""It takes no memory, and slicing it is quicker than making an array."""
ROWS = 8
_FRAME, _GLOW = 5, 6


class FlatList:
    """Every quad, and every point of every ribbon, is a sprite with the same attributes.

    A ribbon's size leads to its edge, and added light has a glow of 1.
    """

    def __init__(self, batches: DrawList) -> None:
        self.runs: list[Run] = []
        self._arrays: list[tuple[Array, ...]] = []
        self._rare: list[tuple[int, int, int, Array | float]] = []
        """Frames and glows, which most batches lack: their row, start, end and values."""
        self._shading: list[Array] = []
        total = shaded = 0
        for batch in batches:
            if isinstance(batch, Batch):
                arrays = batch.position, batch.size, batch.rotation, batch.color
                count, points, frame, glow = len(batch.rotation), 0, batch.frame, batch.glow
            else:
                center, side = batch.center.reshape(-1, 2), batch.side.reshape(-1, 2)
                count, points, frame = len(center), batch.center.shape[1], None
                arrays = center, side, _ZEROS[:count], batch.color.reshape(-1, 4)
                glow = None if batch.glow is None else batch.glow.repeat(points)
            if not count:
                continue
            self._arrays.append(arrays)
            self.runs.append((batch.texture, batch.blend, total, count, points, batch.material))
            if frame is not None:
                self._rare.append((_FRAME, total, total + count, frame))
            if batch.blend == "add":
                self._rare.append((_GLOW, total, total + count, 1.0))
            elif glow is not None:
                self._rare.append((_GLOW, total, total + count, glow))
            if batch.material:
                shading = np.zeros(4 * count) if batch.shading is None else batch.shading
                self._shading.append(shading.reshape(4 * count))
                shaded += count
            total += count

        self.count = total
        self.shaded = shaded
        """How many of the sprites have a material."""
        self.floats = ROWS * total + 4 * shaded

    def write(self, block: Array) -> None:
        """Fills `floats` floats with one attribute of all the sprites, then the next.

        They are position (2 floats), size (2), rotation, frame, glow, and color (4 bytes). Last
        comes the shading (4 floats) of only those sprites that have a material.
        """
        if self.shaded:
            np.concatenate(self._shading, out=block[ROWS * self.count :], casting="unsafe")
        block = block[: ROWS * self.count].reshape(ROWS, self.count)
        positions, sizes = block[:4].reshape(2, self.count, 2)
        colors = block[7].view(np.uint8).reshape(self.count, 4)
        attributes = positions, sizes, block[4], colors
        for parts, whole in zip(zip(*self._arrays, strict=True), attributes, strict=False):
            np.concatenate(parts, out=whole, casting="unsafe")  # this also checks their shapes
        block[_FRAME : _GLOW + 1] = 0
        for row, start, end, values in self._rare:
            block[row, start:end] = values
