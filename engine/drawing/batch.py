"""The draw list: all that a renderer needs to know."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array, heading, length
from ..model.look import Blend
from .material import Composite, Material
from .textures import Texture, ribbon_texture


@dataclass(slots=True)
class Batch:
    """Tinted, rotated quads that share a texture and a blend, back to front."""

    texture: Texture
    blend: Blend
    layer: int
    emitter: str
    position: Array
    """n×2: each quad's center."""
    size: Array
    """n×2, in pixels. A negative side is mirrored."""
    rotation: Array
    """In degrees, clockwise."""
    color: Array
    """n×4 bytes, with straight alpha."""
    frame: Array | None = None
    """Which of the texture's frames, if it has several."""
    glow: Array | None = None
    """With the normal blend, the mix toward additive, from 0 to 1."""
    material: Material | None = None
    """What is done to the texture besides tinting it, if anything."""
    shading: Array | None = None
    """With a material, n×4: the numbers that it reads of each quad."""
    composite: Composite | None = None

    def __len__(self) -> int:
        return len(self.rotation)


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
