"""What a renderer does to a batch's pixels besides tinting them. Every renderer has one shader."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..model.colors import Shade, rgba, shade_at
from ..model.shading import Erode, Merge
from ..model.sprite import Sprite
from ..model.strips import MapBy

EROSION, PATTERN, THICKNESS, FRAME_BLEND = range(4)
"""The columns of a quad's `shading`."""
ALONG, FRAME = 2, 3
"""A ribbon's points have these in place of the last two. `ALONG` is the texture's x."""
MAP_SIZE = 256


class Erosion(NamedTuple):
    softness: float
    noise: float
    noise_size: float
    edge_width: float
    edge_color: tuple[float, ...]
    """Red, green, blue and straight alpha, from 0 to 1."""
    keeps_alpha: bool


class Ring(NamedTuple):
    """A ring or an arc that fills the quad. It is worked out per pixel, to be sharp at any size."""

    least_cosine: float
    """It covers the directions whose cosine, from the quad's right, is at least this."""
    taper: float

    def thickness_share(self, cosine: Array) -> Array:
        """What the thickness is multiplied by in each direction."""
        return 1 - self.taper * (1 - cosine) / max(1 - self.least_cosine, 1e-6)


@dataclass(frozen=True, eq=False)
class Material:
    """The steps that make a pixel, in order. A step that is not set is skipped.

    1. Sample the texture, mixing in `FRAME_BLEND` of the next frame if `blends_frames`. A ribbon's
       texture repeats along it if it `tiles`. This gives a straight color and an alpha `a`.
    2. With a `ring`, `a` is 1 within it and 0 elsewhere. Its outer radius is half the quad, and its
       inner one `THICKNESS` of that less.
    3. With `erosion`, the field `f` is `a` times a mix, by `noise`, from 1 to a noise pattern whose
       values spread evenly from 0 to 1. `PATTERN`, from 0 to 1, shifts the pattern. The alpha is 0
       where `f` is at most `EROSION`, 1 above that plus `softness`, and smooth between. If it
       `keeps_alpha`, that multiplies `a` instead of replacing it.
    4. A `color_map` is read at the color's brightness, at `a`, or at `f` less `EROSION`. It
       replaces the color, or multiplies it if it `tints`. Its alpha multiplies.
    5. The quad's own color and alpha multiply.
    6. Where `f` is less than `edge_width` above `EROSION`, the edge's color is laid over the color.

    For a smooth texture, the sharp edges that these steps make are antialiased over one pixel.
    """

    blends_frames: bool = False
    tiles: bool = False
    ring: Ring | None = None
    erosion: Erosion | None = None
    color_map: Array | None = None
    """`MAP_SIZE` × 4 bytes, with straight alpha."""
    map_by: MapBy = "brightness"
    tints: bool = False

    def __deepcopy__(self, memo: object) -> "Material":
        return self


class Composite(NamedTuple):
    """Has batches drawn into a picture of their own, which is then drawn with their blend.

    Batches that follow one another with an equal one share a picture.
    """

    emitter: str
    grid: float
    """If not 0, the picture's pixels are squares this large on the world's grid, for pixel art."""
    material: Material | None
    """The picture is drawn through it, with `threshold` as its `EROSION`."""
    threshold: float = 0.0
    opacity: float = 1.0


@lru_cache(maxsize=256)
def material_of(
    sprite: Sprite | None,
    erode: Erode | None,
    color_map: Shade | None,
    map_by: MapBy,
    tiles: bool | None = None,
) -> Material | None:
    """For a layer's quads or, given `tiles`, for its strips. None if they are only tinted."""
    material = Material(tiles=bool(tiles))
    if sprite and tiles is None:
        blends = bool(sprite.flipbook and sprite.flipbook.blend)
        material = Material(blends_frames=blends, ring=ring_of(sprite))
    is_textured_strip = sprite and tiles is not None
    if not (material.blends_frames or material.ring or is_textured_strip or erode or color_map):
        return None
    if map_by == "brightness" and not (sprite and (sprite.image or sprite.images)):
        map_by = "alpha"  # a built-in shape is white all over
    erosion = erode and Erosion(
        *(erode.softness, erode.noise, erode.noise_size, erode.edge_width),
        *(tuple(rgba(erode.edge_color).tolist()), erode.keep_alpha),
    )
    colors = _map_colors(color_map, 0, 1) if color_map else None
    return replace(material, erosion=erosion, color_map=colors, map_by=map_by)


def ring_of(sprite: Sprite) -> Ring | None:
    if sprite.shape == "arc":
        return Ring(math.cos(math.radians(sprite.arc) / 2), sprite.taper)
    return Ring(-1, 0) if sprite.shape == "ring" and sprite.thickness is not None else None


@lru_cache(maxsize=256)
def merged(emitter: str, merge: Merge, grid: float) -> Composite:
    outline_color = tuple(rgba(merge.outline_color).tolist())
    erosion = Erosion(merge.softness, 0, 1, merge.outline, outline_color, False)
    bands = _map_colors(merge.bands, merge.threshold, 1) if merge.bands else None
    material = Material(erosion=erosion, color_map=bands, map_by="alpha", tints=True)
    return Composite(emitter, grid, material, merge.threshold, merge.opacity)


def _map_colors(shade: Shade, start: float, end: float) -> Array:
    """The gradient, laid over this part of a map."""
    t = (np.linspace(0, 1, MAP_SIZE) - start) / max(end - start, 1e-6)
    return np.ascontiguousarray(np.rint(shade_at(shade, t.clip(0, 1)).T * 255), np.uint8)
