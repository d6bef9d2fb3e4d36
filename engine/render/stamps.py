"""Scales, turns and tints one sprite, sampling its texture as OpenGL would."""

import math
from typing import NamedTuple

import numpy as np
import pygame
from PIL import Image

from ..arrays import Array
from ..drawing.textures import Texture

_PRODUCT = ((np.arange(256)[:, None] * np.arange(256) + 127) // 255).astype(np.uint8)
"""Bytes multiplied as fractions. pygame's own product rounds up, which adds up in a glow."""
_TIE = 1e-3
"""Decides for a pixel whose center lies exactly on an edge."""
_SOFT_SAMPLES = 32
"""Samples across a soft sprite that are enough, however large it is drawn."""


class Pose(NamedTuple):
    """A quad in pixels, measured from the whole-pixel point that it is blitted about."""

    frame: int
    x: float
    y: float
    width: float
    height: float
    angle: float


class Stamp(NamedTuple):
    """An untinted sprite."""

    left: int
    top: int
    planes: Array
    """(channel, row, column), premultiplied. A white sprite has only its alpha."""


class Artwork:
    """A texture, with the traits that say how loosely it can be drawn without showing it."""

    def __init__(self, texture: Texture) -> None:
        self._frames = frames = texture.frames
        self._mipmaps: dict[tuple[int, int], Image.Image] = {}
        self.smooth = texture.smooth
        pixels = frames.view(np.uint32)[..., 0]
        self._is_white = bool((pixels == frames[..., 3] * np.uint32(0x01010101)).all())
        self._is_solid = bool((pixels == pixels[0, 0, 0]).all())
        self.is_mirrored = _same(pixels, pixels[:, ::-1]) and _same(pixels, pixels[..., ::-1])
        self.is_round = self.smooth and self._is_white and _is_round(frames[0, ..., 3], len(frames))
        # A large texture is judged by a few of its frames, at a size that particles often have.
        samples = [
            self._mipmap(frame, max(min(frames.shape[1:3]).bit_length() - 7, 0))
            for frame in range(0, len(frames), math.ceil(len(frames) / 4))
        ]
        self.is_soft = self.smooth and all(map(_is_soft, samples))

    def stamp(self, pose: Pose, window: pygame.Rect | None = None) -> Stamp:
        """With a `window`, only the part inside it is made."""
        frame, x, y, width, height, angle = pose
        # Less than a pixel would fall between samples, so it is drawn wider and fainter.
        strength = min(abs(width), 1) * min(abs(height), 1) if self.smooth else 1
        width, height = (math.copysign(max(abs(side), 1), side) for side in (width, height))
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        reach_x = (abs(width * cos) + abs(height * sin)) / 2
        reach_y = (abs(width * sin) + abs(height * cos)) / 2
        left, top = math.ceil(x - reach_x - 0.5 - _TIE), math.ceil(y - reach_y - 0.5 - _TIE)
        right, bottom = math.ceil(x + reach_x - 0.5), math.ceil(y + reach_y - 0.5)
        if window is not None:
            left, top = max(left, window.left), max(top, window.top)
            right, bottom = min(right, window.right), min(bottom, window.bottom)
        if right <= left or bottom <= top or not strength:
            return _NOTHING
        pose = Pose(frame, x - left - _TIE, y - top - _TIE, width, height, angle)
        image = self._sample(pose, cos, sin, (right - left, bottom - top))
        box = image.getbbox(alpha_only=False)
        if box is None:
            return _NOTHING
        pixels = np.frombuffer(image.crop(box).tobytes(), np.uint8)
        planes = pixels.reshape(box[3] - box[1], box[2] - box[0], -1).transpose(2, 0, 1)
        if strength < 1:
            planes = _PRODUCT[round(strength * 255)].take(planes)
        return Stamp(left + box[0], top + box[1], np.ascontiguousarray(planes))

    def _sample(self, pose: Pose, cos: float, sin: float, size: tuple[int, int]) -> Image.Image:
        _, rows, columns, _ = self._frames.shape
        shrink = max(columns / abs(pose.width), rows / abs(pose.height))
        if not self.smooth or self._is_solid:
            return _turned(self._mipmap(pose.frame, 0), pose, cos, sin, size, smooth=False)
        # Sampling is the slow part, so a blurry sprite is sampled sparsely and then enlarged.
        pitch = 1 / shrink / 3
        if self.is_soft:
            pitch = max(pitch, min(abs(pose.width), abs(pose.height)) / _SOFT_SAMPLES)
        pitch = min(pitch, _SOFT_SAMPLES if self.is_soft else 4) if pitch >= 1.5 else 1
        sparse = math.ceil(size[0] / pitch), math.ceil(size[1] / pitch)
        level = min(max(math.log2(shrink * pitch), 0), max(rows, columns).bit_length() - 1)
        lower, between = divmod(round(level * 4), 4)
        arguments = pose, cos, sin, sparse, True, pitch
        image = _turned(self._mipmap(pose.frame, lower), *arguments)
        if between:
            blurrier = _turned(self._mipmap(pose.frame, lower + 1), *arguments)
            image = Image.blend(image, blurrier, between / 4)
        if pitch > 1:
            box = 0, 0, size[0] / pitch, size[1] / pitch
            image = image.resize(size, Image.Resampling.BILINEAR, box)
        return image

    def _mipmap(self, frame: int, level: int) -> Image.Image:
        image = self._mipmaps.get((frame, level))
        if image is None:
            if level:
                larger = self._mipmap(frame, level - 1)
                size = max(larger.width // 2, 1), max(larger.height // 2, 1)
                image = larger.transform(
                    size, Image.Transform.EXTENT, (0, 0, *larger.size), Image.Resampling.BILINEAR
                )
            elif self._is_white:
                image = Image.fromarray(self._frames[frame, ..., 3])
            else:  # "RGBa" is premultiplied, which keeps Pillow from multiplying again
                size = self._frames.shape[2], self._frames.shape[1]
                image = Image.frombytes("RGBa", size, self._frames[frame].tobytes())
            self._mipmaps[frame, level] = image
        return image


_NOTHING = Stamp(0, 0, np.zeros((1, 0, 0), np.uint8))


def passes(blend: str, has_glow: bool) -> tuple[int, ...]:
    """The flags of the blits that draw one sprite.

    pygame's premultiplied blit skips pixels of alpha 0, so it cannot add light. Blends that it
    lacks take two blits: one scales what is there, and one adds to it.
    """
    if blend == "add":
        return (pygame.BLEND_RGB_ADD,)
    if blend == "normal" and not has_glow:
        return (pygame.BLEND_PREMULTIPLIED,)
    return pygame.BLEND_RGBA_MULT, pygame.BLEND_RGBA_ADD


def tinted(
    stamp: Stamp, tint: Array, blend: str, has_glow: bool, order: str
) -> list[pygame.Surface]:
    """A surface for each of the `passes`. `tint` is premultiplied bytes in the target's `order`."""
    planes = stamp.planes
    table = _PRODUCT.take(tint, axis=0)
    if len(planes) == 1:
        tables = _for_passes(table.T.copy(), blend, has_glow)
        pictures = [table.view(np.uint32)[:, 0].take(planes[0]) for table in tables]
    else:
        picture = np.empty((*planes.shape[1:], 4), np.uint8)
        for place, channel in enumerate(order):
            picture[..., place] = table[place].take(planes["RGBA".index(channel)])
        pictures = _for_passes(picture, blend, has_glow)
    if not planes.size:
        return [pygame.Surface((0, 0)) for _ in pictures]
    size = planes.shape[2], planes.shape[1]
    return [pygame.image.frombuffer(picture.data, size, order) for picture in pictures]  # pyright: ignore[reportArgumentType]


def _for_passes(source: Array, blend: str, has_glow: bool) -> list[Array]:
    if len(passes(blend, has_glow)) == 1:
        return [source]
    if blend == "screen":
        source[..., 3] = 0
        return [255 - source, source]
    kept = (255 - source[..., 3:]).repeat(4, axis=-1)
    if blend == "multiply":
        kept[..., :3] += np.minimum(source[..., :3], source[..., 3:])
        source[..., :3] = 0
    return [kept, source]


def _turned(
    texels: Image.Image,
    pose: Pose,
    cos: float,
    sin: float,
    size: tuple[int, int],
    smooth: bool,
    pitch: float = 1,
) -> Image.Image:
    across, down = texels.width / pose.width, texels.height / pose.height
    a, b, d, e = cos * across, sin * across, -sin * down, cos * down
    c, f = texels.width / 2 - a * pose.x - b * pose.y, texels.height / 2 - d * pose.x - e * pose.y
    matrix = a * pitch, b * pitch, c, d * pitch, e * pitch, f
    method = Image.Resampling.BILINEAR if smooth else Image.Resampling.NEAREST
    return texels.transform(size, Image.Transform.AFFINE, matrix, method)


def _same(a: Array, b: Array) -> bool:
    return bool((a == b).all())


def _is_soft(image: Image.Image) -> bool:
    """Whether it fades out before its border, and nearly all of its slopes are gentle."""
    pixels = np.atleast_3d(np.asarray(image)).astype(np.int16)
    if max(pixels[[0, -1]].max(), pixels[:, [0, -1]].max()) > 12:
        return False
    slopes = [abs(np.diff(pixels, axis=axis)).ravel() * pixels.shape[axis] for axis in (0, 1)]
    steepest = max(float(np.percentile(slope, 99)) if slope.size else 0 for slope in slopes)
    return steepest <= 6 * int(pixels.max())


def _is_round(alpha: Array, frames: int) -> bool:
    """Whether opacity depends only on the distance from the center."""
    side = len(alpha)
    if frames > 1 or alpha.shape[1] != side or side < 4 or not _same(alpha, alpha.T):
        return False
    step = math.ceil(side / 128)
    offsets = (np.arange(side) - (side - 1) / 2)[::step]
    radius = np.hypot(offsets[:, None], offsets).ravel()
    order = radius.argsort()
    values = np.append(alpha[::step, ::step].ravel()[order], 0).astype(np.float64)
    # Along one line outward, a round sprite rises and falls about once. Any other zigzags.
    is_clear_outside = not values[:-1][radius[order] > side / 2 + 0.5].any()
    return is_clear_outside and abs(np.diff(values)).sum() <= 4 * values.max()
