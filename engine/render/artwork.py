"""A texture as the software renderer sees it: its traits, and copies that are quick to sample."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from itertools import count

import numpy as np
from PIL import Image

from ..arrays import Array
from ..drawing.textures import Texture

_BLURS_PER_OCTAVE = 2
_LARGEST_COPY = 1024
_serials = count()


class Shelf:
    """Keeps the arrays that were used last, up to a number of bytes."""

    def __init__(self, limit: int) -> None:
        self.bytes = 0
        self._limit = limit
        self._arrays: OrderedDict[Hashable, Array] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], Array]) -> Array:
        array = self._arrays.get(key)
        if array is not None:
            self._arrays.move_to_end(key)
            return array
        array = self._arrays[key] = make()
        self.bytes += array.nbytes
        while self.bytes > self._limit:
            self.bytes -= self._arrays.popitem(last=False)[1].nbytes
        return array


class Artwork:
    """Filtering is done ahead, into enlarged copies, so that a sprite takes the nearest texel.

    A copy's `grade` says how it was filtered: from 0 up, as OpenGL's mipmaps blur a shrunken
    sprite, and below 0, as it smooths an enlarged one.
    """

    def __init__(self, texture: Texture, shelf: Shelf) -> None:
        self.serial = next(_serials)
        self._shelf = shelf
        self._frames = frames = np.ascontiguousarray(texture.frames)
        pixels = frames.view(np.uint32)[..., 0]
        self.smooth = texture.smooth
        self.is_white = _same(pixels, frames[..., 3] * np.uint32(0x01010101))
        self.is_mirrored = _same(pixels, pixels[:, ::-1]) and _same(pixels, pixels[..., ::-1])
        self.is_round = self.smooth and self.is_white and _is_round(frames[..., 3])
        self.is_soft = self.smooth and _is_soft(frames[:: math.ceil(len(frames) / 4)])
        self._is_filtered = self.smooth and not _same(pixels, pixels[0, 0, 0])

    def grades(self, sides: Array) -> Array:
        """For sprites of these widths and heights."""
        if not self._is_filtered:
            return np.zeros(sides.shape[1], np.intp)
        _, rows, columns, _ = self._frames.shape
        level = np.log2(np.maximum(columns / sides[0], rows / sides[1]))
        level = level.clip(-6, max(rows, columns).bit_length() - 1)
        return np.where(level < 0, level - 0.25, np.rint(level * _BLURS_PER_OCTAVE)).astype(np.intp)

    def frame(self, frame: int, grade: int, order: str) -> Array:
        """Rows of alpha bytes if it is white, and otherwise of 32-bit pixels in that order."""
        key = self.serial, frame, grade, order
        return self._shelf.get(key, lambda: self._filtered(frame, grade, order))

    def sheet(self, grade: int, order: str) -> Array:
        """Every frame, as 32-bit pixels, each within a clear border one pixel wide."""

        def make() -> Array:
            frames = np.stack([self._filtered(n, grade, order) for n in range(len(self._frames))])
            frames = np.pad(frames, ((0, 0), (1, 1), (1, 1)))
            return frames * np.uint32(0x01010101) if self.is_white else frames

        return self._shelf.get((self.serial, grade, order), make)

    def _filtered(self, frame: int, grade: int, order: str) -> Array:
        level, between = divmod(max(grade, 0), _BLURS_PER_OCTAVE)
        texels = self._mipmap(frame, level, order)
        side = max(texels.shape)
        factor = max(4 if side <= 48 else 2 if side <= 128 else 1, 2**-grade)
        factor = int(min(factor, max(_LARGEST_COPY // side, 1)))
        if not self._is_filtered or (factor == 1 and not between):
            return texels
        size = texels.shape[1] * factor, texels.shape[0] * factor
        image = as_image(texels).resize(size, Image.Resampling.BILINEAR)
        if between:
            blurrier = as_image(self._mipmap(frame, level + 1, order))
            blurrier = blurrier.resize(size, Image.Resampling.BILINEAR)
            image = Image.blend(image, blurrier, between / _BLURS_PER_OCTAVE)
        return as_array(image)

    def _mipmap(self, frame: int, level: int, order: str) -> Array:
        def make() -> Array:
            if level:
                larger = as_image(self._mipmap(frame, level - 1, order))
                size = max(larger.width // 2, 1), max(larger.height // 2, 1)
                return as_array(larger.resize(size, Image.Resampling.BOX))
            if self.is_white:
                return self._frames[frame, ..., 3].copy()
            channels = ["RGBA".index(channel) for channel in order]
            return self._frames[frame].take(channels, axis=-1).view(np.uint32)[..., 0]

        return self._shelf.get((self.serial, "mipmap", frame, level, order), make)


def as_image(pixels: Array) -> Image.Image:
    """Shares the memory. Pillow filters "RGBX" as four plain channels, as premultiplied needs."""
    mode = "L" if pixels.itemsize == 1 else "RGBX"
    return Image.frombuffer(mode, pixels.shape[::-1], pixels.data, "raw", mode, 0, 1)  # pyright: ignore[reportArgumentType]


def as_array(image: Image.Image) -> Array:
    dtype = np.uint8 if image.mode == "L" else np.uint32
    return np.frombuffer(image.tobytes(), dtype).reshape(image.size[::-1])


def _same(a: Array, b: Array) -> bool:
    return bool((a == b).all())


def _is_soft(frames: Array) -> bool:
    """Whether it fades out before its border, and nearly all of its slopes are gentle."""
    if max(frames[:, [0, -1]].max(), frames[:, :, [0, -1]].max()) > 16:
        return False
    step = math.ceil(min(frames.shape[1:3]) / 48)
    pixels = frames[:, ::step, ::step].astype(np.int32)
    slopes = [abs(np.diff(pixels, axis=axis)) * pixels.shape[axis] for axis in (1, 2)]
    return all((slope > 6 * pixels.max()).sum() <= slope.size / 100 for slope in slopes)


def _is_round(frames: Array) -> bool:
    """Whether opacity depends only on the distance from the center."""
    alpha, side = frames[0], frames.shape[1]
    if frames.shape != (1, side, side) or side < 4 or not _same(alpha, alpha.T):
        return False
    step = math.ceil(side / 64)
    offsets = (np.arange(side) - (side - 1) / 2)[::step]
    radius = np.hypot(offsets[:, None], offsets).ravel()
    values = alpha[::step, ::step].ravel().astype(np.int32)
    # In order of distance, a round sprite rises and falls about once. Any other zigzags.
    zigzag = abs(np.diff(values[radius.argsort()], append=0)).sum()
    return not values[radius > side / 2 + 0.5].any() and bool(zigzag <= 4 * values.max())
