"""A draw list as one block of memory, which goes whole to the rasterizer or to OpenGL."""

from typing import Any

import numpy as np

from ..arrays import Array
from ..drawing.batch import Batch
from ..drawing.material import Material
from ..drawing.textures import Texture
from ..model.look import Blend
from .base import Batches

Run = tuple[Texture, Blend, int, int, int, Material | None]
"""A batch: its texture, blend, first sprite, count of sprites, points to a ribbon or else 0, and
material."""
_ZEROS = np.broadcast_to(np.float32(0), 2**31 - 1)
"""It takes no memory, and slicing it is quicker than making an array."""
ROWS = 8


class FlatList:
    """Every quad, and every point of every ribbon, is a sprite with the same attributes.

    A ribbon's size leads to its edge, and added light has a glow of 1.
    """

    def __init__(self, batches: Batches) -> None:
        self.runs: list[Run] = []
        self._spans: list[list[Any]] = []
        """Arrays of quads, and where to start and stop in them."""
        self._shading: list[Array] = []
        total, shaded, span = 0, 0, [None, 0, 0]
        for batch in batches:
            if isinstance(batch, Batch):
                quads, start, stop = batch._quads, batch._start, batch._stop or len(batch)
                points = 0
            else:
                center, side = batch.center.reshape(-1, 2), batch.side.reshape(-1, 2)
                start, stop, points = 0, len(center), batch.center.shape[1]
                glow = None if batch.glow is None else batch.glow.repeat(points)
                quads = center, side, None, batch.color.reshape(-1, 4), None, glow
            if not (count := stop - start):
                continue
            if quads is span[0] and start == span[2]:
                span[2] = stop
            else:
                self._spans.append(span := [quads, start, stop])
            self.runs.append((batch.texture, batch.blend, total, count, points, batch.material))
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

        It never reads `block`, which may be a graphics card's memory, mapped for writing alone.
        """
        if self.shaded:
            np.concatenate(self._shading, out=block[ROWS * self.count :], casting="unsafe")
        block = block[: ROWS * self.count].reshape(ROWS, self.count)
        positions, sizes = block[:4].reshape(2, self.count, 2)
        colors = block[7].view(np.uint8).reshape(self.count, 4)
        rotations, frames, glows = block[4], block[5], block[6]
        attributes = positions, sizes, rotations, colors, frames, glows
        for place, whole in enumerate(attributes if self.count else ()):
            parts = [
                _ZEROS[start:stop] if quads[place] is None else quads[place][start:stop]
                for quads, start, stop in self._spans
            ]
            np.concatenate(parts, out=whole, casting="unsafe")  # this also checks their shapes
        for _, blend, first, count, _, _ in self.runs:
            if blend == "add":
                glows[first : first + count] = 1
