"""What a renderer does to a batch's pixels besides tinting them. Every renderer has one shader."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..model.colors import Shade, rgba, shade_at
from ..model.shading import Erode, Merge
from ..model.sprite import Sprite
from ..model.strips import MapBy
from .noise import NOISE_BLOBS, NOISE_SIZE

EROSION, PATTERN, THICKNESS, FRAME_BLEND = range(4)
"""The columns of a quad's `shading`."""
ALONG, FRAME = 2, 3
"""A ribbon's points have these in place of the last two. `ALONG` is the texture's x."""
MAP_SIZE = 256
SCROLL_PERIOD = 64
"""`ALONG` jumps by this much as a scrolling texture starts over."""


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
       `keeps_alpha`, that multiplies `a` instead of replacing it. Where `a` is 0 it stays so.
    4. A `color_map` is read at the color's brightness, at `a`, or at `f` less `EROSION`. It
       replaces the color, or multiplies it if it `tints`. Its alpha multiplies.
    5. The quad's own color and alpha multiply.
    6. Where `f` is less than `edge_width` above `EROSION`, the edge's color is laid over the color.

    For a smooth texture, the sharp edges that these steps make are antialiased over one pixel, on
    their inner side, so that what is clear stays exactly so. Otherwise noise is read at the middle
    of each texel, and pixel art breaks up along its own pixels.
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

    @cached_property
    def uniforms(self) -> Array:
        """5×4 floats that, with `color_map`, are all that a shader needs. A switch is 0 or 1.

        0. Is a ring; its least cosine; the thickness lost for each unit that the cosine falls; 0.
        1. Erodes; softness; edge width; keeps alpha.
        2. Noise; texels of the noise pattern across the sprite; blends frames; tiles.
        3. The edge's color, with straight alpha.
        4. Is mapped by brightness; by alpha; by erosion; the map tints.
        """
        rows = np.zeros((5, 4), np.float32)
        if ring := self.ring:
            # A whole ring's limit is out of reach, or antialiasing would leave a seam there.
            least_cosine = ring.least_cosine if ring.least_cosine > -1 else -9
            rows[0, :3] = 1, least_cosine, ring.taper / max(1 - ring.least_cosine, 1e-6)
        if erosion := self.erosion:
            rows[1] = 1, erosion.softness, erosion.edge_width, erosion.keeps_alpha
            # A whole number of patterns to each period hides the jump.
            patterns = max(round(SCROLL_PERIOD / (erosion.noise_size * NOISE_BLOBS)), 1)
            rows[2, :2] = erosion.noise, patterns * NOISE_SIZE / SCROLL_PERIOD
            rows[3] = erosion.edge_color if erosion.edge_width else 0
        rows[2, 2:] = self.blends_frames, self.tiles
        if self.color_map is not None:
            rows[4] = *(self.map_by == by for by in ("brightness", "alpha", "erosion")), self.tints
        return rows


class Composite(NamedTuple):
    """Has batches drawn off screen into one picture, which is then drawn with their blend.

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
    """The material for a layer's quads or, given `tiles`, for its strips.

    It is None if they are only tinted.
    """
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
        softness=erode.softness,
        noise=erode.noise,
        noise_size=erode.noise_size,
        edge_width=erode.edge_width,
        edge_color=tuple(rgba(erode.edge_color).tolist()),
        keeps_alpha=erode.keep_alpha,
    )
    colors = _map_colors(color_map, 0, 1) if color_map else None
    return replace(material, erosion=erosion, color_map=colors, map_by=map_by)


def ring_of(sprite: Sprite) -> Ring | None:
    if sprite.shape == "arc":
        return Ring(math.cos(math.radians(sprite.arc) / 2), sprite.taper)
    return Ring(-1, 0) if sprite.shape == "ring" and sprite.thickness is not None else None


@lru_cache(maxsize=256)
def merged(emitter: str, merge: Merge, grid: float) -> Composite:
    """The composite that fuses a layer's particles into one shape."""
    outline_color = tuple(rgba(merge.outline_color).tolist())
    erosion = Erosion(merge.softness, 0, 1, merge.outline, outline_color, False)
    bands = _map_colors(merge.bands, merge.threshold, 1) if merge.bands else None
    material = Material(erosion=erosion, color_map=bands, map_by="alpha", tints=True)
    return Composite(emitter, grid, material, merge.threshold, merge.opacity)


def _map_colors(shade: Shade, start: float, end: float) -> Array:
    """The gradient, laid over this part of a map."""
    t = (np.linspace(0, 1, MAP_SIZE) - start) / max(end - start, 1e-6)
    return np.ascontiguousarray(np.rint(shade_at(shade, t.clip(0, 1)).T * 255), np.uint8)
