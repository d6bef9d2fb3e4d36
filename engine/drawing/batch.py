"""The draw list: all that a renderer needs to know."""

from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar, cast

import numpy as np

from ..arrays import Array, heading, length
from ..model.look import Blend
from .material import Composite, Material
from .textures import Texture, ribbon_texture

Quads: TypeAlias = tuple[Any, ...]
"""Arrays of position, size, rotation, color, frame and glow. The last two may be None."""
FRAME, GLOW = 4, 5
_Value = TypeVar("_Value", bound=Array | None)


class _QuadArray(Generic[_Value]):
    """A batch's part of one of the arrays that it may share with the rest of its draw list."""

    def __init__(self, place: int) -> None:
        self._place = place

    def __get__(self, batch: "Batch", owner: type | None = None) -> _Value:
        if batch is None and self._place < FRAME:  # the dataclass is asking for a default
            raise AttributeError(self._place)
        return cast(_Value, None if batch is None else _part(batch, self._place))

    def __set__(self, batch: "Batch", array: _Value) -> None:
        own = [_part(batch, place) for place in range(len(batch._quads))]
        own[self._place] = array
        batch._quads, batch._start, batch._stop = tuple(own), 0, None


def _part(batch: "Batch", place: int) -> Array | None:
    array = batch._quads[place]
    if batch._stop is None:
        return array
    return None if place in batch._unused else array[batch._start : batch._stop]


@dataclass
class Batch:
    """Tinted, rotated quads that share a texture and a blend, back to front."""

    # A world's batches are spans of the same few arrays. Most games never look at one, so it is
    # not cut out until it is asked for, and renderers copy neighboring spans in one go.
    _quads = cast(Quads, (None,) * 6)
    _start = 0
    _stop = cast(int | None, None)
    _unused = cast(tuple[int, ...], ())  # of FRAME and GLOW, those that are zeros in its span

    texture: Texture
    blend: Blend
    layer: int
    emitter: str
    position: _QuadArray[Array] = _QuadArray(0)
    """n×2: each quad's center."""
    size: _QuadArray[Array] = _QuadArray(1)
    """n×2, in pixels. A negative side is mirrored."""
    rotation: _QuadArray[Array] = _QuadArray(2)
    """In degrees, clockwise."""
    color: _QuadArray[Array] = _QuadArray(3)
    """n×4 bytes, with straight alpha."""
    frame: _QuadArray[Array | None] = _QuadArray(FRAME)
    """Which of the texture's frames, if it has several."""
    glow: _QuadArray[Array | None] = _QuadArray(GLOW)
    """With the normal blend, the mix toward additive, from 0 to 1."""
    material: Material | None = None
    """What is done to the texture besides tinting it, if anything."""
    shading: Array | None = None
    """With a material, n×4: the numbers that it reads of each quad."""
    composite: Composite | None = None

    def __len__(self) -> int:
        return len(self.rotation) if self._stop is None else self._stop - self._start


def batch_within(
    quads: Quads,
    start: int,
    stop: int,
    unused: tuple[int, ...],
    texture: Texture,
    blend: Blend,
    layer: int,
    emitter: str,
) -> Batch:
    batch = Batch.__new__(Batch)
    batch._quads, batch._start, batch._stop, batch._unused = quads, start, stop, unused
    batch.texture, batch.blend, batch.layer, batch.emitter = texture, blend, layer, emitter
    return batch


@dataclass(slots=True)
class Ribbons:
    """Ribbons or beams: strips with joined corners. Each has k points, from its head or start."""

    blend: Blend
    layer: int
    emitter: str
    soft: bool
    center: Array
    """n×k×2."""
    side: Array
    """n×k×2: from the center to one edge."""
    color: Array
    """n×k×4 bytes, with straight alpha."""
    glow: Array | None = None
    """With the normal blend, each strip's mix toward additive, from 0 to 1."""
    material: Material | None = None
    """What is done to the texture besides tinting it. Strips with an `image` always have one."""
    shading: Array | None = None
    """With a material, n×k×4: the numbers that it reads of each point."""
    composite: Composite | None = None
    image: Texture | None = None

    def __len__(self) -> int:
        return len(self.center)

    @property
    def texture(self) -> Texture:
        """Its rows run from one edge to the other."""
        return self.image or ribbon_texture(self.soft)

    def as_quads(self) -> Batch:
        """One quad per segment, for a renderer that cannot draw strips. It has no material."""
        center, side = self.center.transpose(2, 0, 1), self.side.transpose(2, 0, 1)
        along = np.diff(center).reshape(2, -1)
        width = length(side)
        size = np.stack([length(along), (width[:, 1:] + width[:, :-1]).ravel()])
        middle = center[..., :-1].reshape(2, -1) + along / 2
        color = ((self.color[:, 1:].astype(np.uint16) + self.color[:, :-1]) // 2).reshape(-1, 4)
        names = ribbon_texture(self.soft), self.blend, self.layer, self.emitter
        glow = None if self.glow is None else self.glow.repeat(center.shape[-1] - 1)
        return Batch(*names, middle.T, size.T, heading(along), color.astype(np.uint8), glow=glow)
