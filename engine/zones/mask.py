"""The image mask zone."""

from typing import Annotated, Literal

import numpy as np

from ..arrays import Array, vector
from ..caches import SharedCache, cached_on
from ..chance import Chance
from ..images import Picture, held_image
from ..model.fields import Fraction, ImagePath, Slider
from .base import Zone
from .outline import Outline

_MOST_EDGES = 50_000
"""An image more ragged than this is probed instead, as a zone without an outline is."""
_masks = SharedCache[tuple[Array, Array]](96, lambda mask: mask[0].nbytes + mask[1].nbytes)


class Mask(Zone):
    """The opaque part of an image, centered on (x, y). For logos, text and terrain."""

    type: Literal["mask"] = "mask"
    image: ImagePath = ""
    """The image. One with no transparency is read by brightness instead."""
    scale: Annotated[float, Slider(0.1, 8, "px", (0.001, 1000))] = 1.0
    """How large each of the image's pixels is in the effect."""
    threshold: Fraction = 0.5
    """Pixels at least this opaque are inside."""

    @property
    def area(self) -> float:
        return len(self._pixels()[1]) * self.scale**2 or 1.0

    def contains(self, points: Array) -> Array:
        inside, _ = self._pixels()
        height, width = inside.shape
        x, y = np.floor((points - self.center) / self.scale + vector(width, height) / 2)
        on_image = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        on_image[on_image] = inside[y[on_image].astype(int), x[on_image].astype(int)]
        return on_image

    def sample(self, chance: Chance) -> Array:
        inside, lit = self._pixels()
        if not len(lit):
            return self.center.repeat(len(chance), 1)
        height, width = inside.shape
        y, x = np.divmod(lit[(chance.uniform("pixel").astype(float) * len(lit)).astype(int)], width)
        points = np.stack([x + chance.uniform("x"), y + chance.uniform("y")])
        return (points - vector(width, height) / 2) * self.scale + self.center

    def outline(self) -> Outline | None:
        inside, lit = self._pixels()
        padded = np.pad(inside, 1)
        horizontal, vertical = _runs(padded), _runs(padded.T)
        if not len(lit) or horizontal is None or vertical is None:
            return None
        ends = (
            np.concatenate([horizontal, vertical[:, ::-1]], axis=2)
            - vector(*inside.shape[::-1]) / 2
        )
        return Outline(*(ends * self.scale + self.center))

    def _pixels(self) -> tuple[Array, Array]:
        """A flag for each pixel that says whether it is inside, and the indexes of those that are.

        The zone caches them too, so that a full shared cache never makes a step work them out
        again.
        """
        (picture,) = self._pictures()
        key = picture, self.threshold

        def shared() -> tuple[Array, Array]:
            return _masks.get(key, lambda: _threshold(*key), picture.pixels.nbytes)

        return cached_on(self, "_thresholded", key, shared)

    def _pictures(self) -> tuple[Picture]:
        return (held_image(self, self.image),)


def _runs(padded: Array) -> Array | None:
    """The starts and the ends of the horizontal edges between inside and outside pixels.

    It returns None if there are too many.
    """
    border = padded[1:] != padded[:-1]
    turns = border[:, 1:] != border[:, :-1]
    if np.count_nonzero(turns) > _MOST_EDGES:
        return None
    corners = np.array(np.nonzero(turns)[::-1])
    return np.stack([corners[:, ::2], corners[:, 1::2]])


def _threshold(picture: Picture, threshold: float) -> tuple[Array, Array]:
    alpha = picture.pixels[..., 3]
    strength = picture.pixels[..., :3].max(2) if alpha.min() == 255 else alpha
    inside = strength >= max(threshold * 255, 1)
    return inside, np.flatnonzero(inside).astype(np.int32)
