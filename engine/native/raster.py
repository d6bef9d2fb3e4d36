"""The player's rasterizer, as declared in raster.h."""

import ctypes
import struct
from collections.abc import Iterator
from ctypes import POINTER, c_bool, c_char_p, c_float, c_int32, c_size_t, c_void_p

import numpy as np

from ..arrays import Array
from .library import keeping_gil, releasing_gil

_BLENDS = {"normal": 0, "add": 1, "multiply": 2, "screen": 3}
_BATCH = struct.Struct("P4i2P?0P")
_MATERIAL = struct.Struct("20f1024sP")
_SPRITES = struct.Struct("6P")
_FIRST_ROWS = 0, 2, 4, 5, 6, 7, 8
"""Where each attribute, and then the shading, starts in a block of sprites."""


class _Image(ctypes.Structure):
    _fields_ = (
        ("pixels", c_void_p),
        ("width", c_int32),
        ("height", c_int32),
        ("frames", c_int32),
        ("smooth", c_bool),
    )


class RasterTarget(ctypes.Structure):
    """The pixels to draw into, with the clip rectangle and the camera."""

    _fields_ = (
        ("pixels", c_void_p),
        *((name, c_int32) for name in ("pitch", "left", "top", "right", "bottom")),
        *((name, c_float) for name in ("camera_x", "camera_y", "zoom", "rotation")),
        ("bgra", c_bool),
        ("portable", c_bool),
        ("next_band", c_int32),
    )


_texture_bytes = keeping_gil.mfx_raster_texture_bytes
_texture_bytes.argtypes, _texture_bytes.restype = [POINTER(_Image)], c_size_t
_make_texture = releasing_gil.mfx_raster_make_texture
_make_texture.argtypes, _make_texture.restype = [POINTER(_Image), c_void_p], None
_picture_bytes = keeping_gil.mfx_raster_picture_bytes
_picture_bytes.argtypes, _picture_bytes.restype = [c_int32, c_int32], c_size_t
_make_picture = releasing_gil.mfx_raster_make_picture
_make_picture.argtypes, _make_picture.restype = [c_int32, c_int32, c_void_p], c_void_p
_halve = releasing_gil.mfx_raster_halve
_halve.argtypes, _halve.restype = [POINTER(_Image), c_void_p], None
_draw = releasing_gil.mfx_raster_draw
_draw.argtypes, _draw.restype = [POINTER(RasterTarget), c_char_p, c_char_p, c_int32], None


def _image(frames: Array, smooth: bool = True) -> _Image:
    """Describes `frames` to the rasterizer. They must be contiguous, and outlive the result."""
    if frames.ndim == 4 and frames.shape[3] == 4:
        count, height, width, _ = frames.shape
        image = _Image(frames.ctypes.data, width, height, count, smooth)
        if _texture_bytes(image):
            return image
    raise ValueError(f"a texture needs (frame, row, column, RGBA) bytes, not {frames.shape}")


def smaller_levels(frames: Array) -> Iterator[Array]:
    """Each mipmap after the first, down to one texel."""
    frames = np.ascontiguousarray(frames, np.uint8)
    while (image := _image(frames)).width * image.height > 1:
        size = max(image.height // 2, 1), max(image.width // 2, 1)
        halved = np.empty((image.frames, *size, 4), np.uint8)
        _halve(image, halved.ctypes.data)
        yield halved
        frames = halved


class RasterTexture:
    """Frames of premultiplied RGBA bytes, made ready to draw."""

    def __init__(self, frames: Array, smooth: bool) -> None:
        frames = np.ascontiguousarray(frames, np.uint8)
        image = _image(frames, smooth)
        self.bytes: int = _texture_bytes(image)
        self._memory = np.empty(self.bytes, np.uint8)
        self.address: int = self._memory.ctypes.data
        _make_texture(image, self.address)


class RasterPicture:
    """A clear texture that can be drawn into, at the address `pixels`."""

    def __init__(self, width: int, height: int) -> None:
        if not (size := _picture_bytes(width, height)):
            raise ValueError(f"a picture cannot be {width} by {height} pixels")
        self._memory = np.empty(size, np.uint8)
        self.address: int = self._memory.ctypes.data
        self.pixels: int = _make_picture(width, height, self.address)


class RasterMaterial:
    """A material's uniforms, color map and noise pattern, packed for the rasterizer."""

    def __init__(self, uniforms: Array, color_map: Array | None, pattern: Array) -> None:
        colors = b"" if color_map is None else color_map.tobytes()
        packed = _MATERIAL.pack(*uniforms.flat, colors, pattern.ctypes.data)
        self._memory, self._pattern = np.frombuffer(packed, np.uint8).copy(), pattern
        self.address: int = self._memory.ctypes.data


def with_neighbors(pattern: Array) -> Array:
    """Stacks each texel with those to its right, below it and below right, for bilinear reads."""
    shifts = (0, 0), (0, -1), (-1, 0), (-1, -1)
    return np.stack([np.roll(pattern, shift, (0, 1)) for shift in shifts], axis=-1)


RasterRun = tuple[RasterTexture | RasterPicture, str, int, int, int, RasterMaterial | None, bool]
"""A `Run` of a `FlatList`, with one more item: whether its material's edges are antialiased."""


class RasterJob:
    """The drawing of one picture. Every thread that calls `run` takes a share of it.

    `block` is what a `FlatList` of `count` sprites writes. The target's pixels must outlive every
    call.
    """

    def __init__(
        self, target: RasterTarget, block: Array, count: int, runs: list[RasterRun]
    ) -> None:
        self._target, self._block, self._runs = target, block, runs
        start = block.ctypes.data
        *attributes, shading = [start + 4 * count * row for row in _FIRST_ROWS]
        self._attributes = _SPRITES.pack(*attributes)
        batches = []
        for texture, blend, first, length, points, material, antialiases in runs:
            looks = (material.address, shading, antialiases) if material else (0, 0, False)
            batches.append(
                _BATCH.pack(texture.address, first, length, points, _BLENDS[blend], *looks)
            )
            if material:
                shading += 16 * length
        self._batches = b"".join(batches)

    def run(self) -> None:
        _draw(self._target, self._attributes, self._batches, len(self._runs))
