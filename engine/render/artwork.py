"""A texture as the software renderer sees it: its traits, and copies that are quick to sample."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, TypeVar

import numpy as np
from PIL import Image

from ..arrays import Array
from ..drawing.textures import Texture
from .mipmaps import four_channels, halved

_BLURS_PER_OCTAVE = 2
_LARGEST_COPY = 1024
_serials = count()
_Pixels = TypeVar("_Pixels", Array, Image.Image)


class Shelf:
    """Keeps the arrays and images that were used last, up to a number of bytes."""

    def __init__(self, limit: int) -> None:
        self.bytes = 0
        self._limit = limit
        self._kept: OrderedDict[Hashable, Any] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], _Pixels]) -> _Pixels:
        pixels = self._kept.get(key)
        if pixels is not None:
            self._kept.move_to_end(key)
            return pixels
        pixels = self._kept[key] = make()
        self.bytes += _weight(pixels)
        while self.bytes > self._limit and len(self._kept) > 1:
            self.bytes -= _weight(self._kept.popitem(last=False)[1])
        return pixels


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
        self._outlines = _outlines(pixels != 0)

    def grades(self, sides: Array) -> Array:
        """For sprites of these widths and heights."""
        if not self._is_filtered:
            return np.zeros(sides.shape[1], np.intp)
        _, rows, columns, _ = self._frames.shape
        across, down = np.log2([columns / sides[0], rows / sides[1]])
        level = np.maximum(np.maximum(across, down) - 1, np.minimum(across, down))  # as the shader
        level = level.clip(-6, max(rows, columns).bit_length() - 1)
        return np.where(level < 0, level - 0.25, np.rint(level * _BLURS_PER_OCTAVE)).astype(np.intp)

    def used_part(self, frames: Array, size: Array, cos: Array, sin: Array) -> tuple[Array, Array]:
        """The box around what is not clear: its offset from the quad's center, and its reach."""
        outline = self._outlines.take(frames, axis=1)
        (x, y), sides = outline[:2] * size, np.abs(size)
        # Filtering spreads a sprite by half a texel, or by a pixel or so if it is shrunk.
        spread = np.maximum(sides / [[self._frames.shape[2]], [self._frames.shape[1]]] / 2, 1.5)
        half = outline[2:4] * sides + spread
        along, across = half * abs(cos), half[::-1] * abs(sin)
        reach = np.minimum(along + across, np.hypot(along, across) * outline[4])
        return np.array([x * cos - y * sin, x * sin + y * cos]), reach

    def frame(self, frame: int, grade: int, order: str) -> Image.Image:
        """Only alpha if it is white, and otherwise four channels in that order."""
        key = self.serial, frame, grade, order
        return self._shelf.get(key, lambda: self._filtered(frame, grade, order))

    def sheet(self, grade: int, order: str) -> Array:
        """Every frame, as 32-bit pixels, each within a clear border one pixel wide."""

        def make() -> Array:
            frames = [as_array(self._filtered(n, grade, order)) for n in range(len(self._frames))]
            sheet = np.pad(frames, ((0, 0), (1, 1), (1, 1)))
            return sheet * np.uint32(0x01010101) if self.is_white else sheet

        return self._shelf.get((self.serial, grade, order), make)

    def _filtered(self, frame: int, grade: int, order: str) -> Image.Image:
        level, between = divmod(max(grade, 0), _BLURS_PER_OCTAVE)
        image = self._mipmap(frame, level, order)
        if not self._is_filtered:
            return image
        # An odd factor keeps each texel's own value, so a sprite at its natural size is exact.
        side = max(image.size)
        fine = min(max(160 // side | 1, 3), 9) if _weight(image) <= 128**2 else 1 + (side <= 128)
        factor = min(max(fine, 2 ** max(-grade, 0)), max(_LARGEST_COPY // side, 1))
        size = image.width * factor, image.height * factor
        if between:
            blurrier = self._mipmap(frame, level + 1, order)
            blurrier = blurrier.resize(image.size, Image.Resampling.BILINEAR)
            image = Image.blend(image, blurrier, between / _BLURS_PER_OCTAVE)
        return image.resize(size, Image.Resampling.BILINEAR)

    def _mipmap(self, frame: int, level: int, order: str) -> Image.Image:
        def make() -> Image.Image:
            if level:
                return halved(self._mipmap(frame, level - 1, order))
            if self.is_white:
                return Image.fromarray(self._frames[frame, ..., 3])
            return four_channels(self._frames[frame].take(list(map("RGBA".index, order)), axis=-1))

        return self._shelf.get((self.serial, "mipmap", frame, level, order), make)


def as_array(image: Image.Image) -> Array:
    dtype = np.uint8 if image.mode == "L" else np.uint32
    return np.frombuffer(image.tobytes(), dtype).reshape(image.size[::-1])


def _weight(pixels: Array | Image.Image) -> int:
    if isinstance(pixels, np.ndarray):
        return pixels.nbytes
    return pixels.width * pixels.height * len(pixels.mode)


def _outlines(used: Array) -> Array:
    """A column for each frame, in fractions of its size.

    The rows are the center of the box around its used texels, half of that box's size, and how
    much the ellipse in that box must grow to hold them all.
    """
    _, rows, columns = used.shape
    is_used: Array = used.max(axis=2)
    starts = np.where(is_used, used.argmax(axis=2), columns)
    ends = np.where(is_used, columns - used[..., ::-1].argmax(axis=2), 0)
    low = np.array([starts.min(axis=1), is_used.argmax(axis=1)])
    high = np.array([ends.max(axis=1), rows - is_used[:, ::-1].argmax(axis=1)])
    center, half = (low + high)[..., None] / 2, np.maximum(high - low, 1)[..., None] / 2
    x = np.maximum(center[0] - starts, ends - center[0]) / half[0]
    y = (abs(np.arange(rows) + 0.5 - center[1]) + 0.5) / half[1]
    size = np.array([[columns], [rows]])
    growth = (np.hypot(x, y) * is_used).max(axis=1)
    return np.vstack([center[..., 0] / size - 0.5, half[..., 0] / size, growth])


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
