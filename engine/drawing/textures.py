"""Sprites as pixels that a renderer can upload. Equal sprites share one texture."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from .. import limits
from ..arrays import Array
from ..caches import SharedCache
from ..images import Picture, image_key, read_image
from ..model.sprite import Sprite
from .shapes import natural_size, shape_alpha


@dataclass(frozen=True, eq=False)
class Texture:
    frames: Array
    """(frame, row, column, RGBA) bytes, premultiplied."""
    smooth: bool = True
    problems: tuple[str, ...] = ()
    """Why a placeholder stands in for an image, if one does."""

    def __deepcopy__(self, memo: object) -> "Texture":
        return self


_image_textures = SharedCache[Texture](200, lambda texture: texture.frames.nbytes)
_shape_textures = SharedCache[Texture](32, lambda texture: texture.frames.nbytes)


def sprite_texture(sprite: Sprite) -> tuple[Texture, tuple[float, float]]:
    """The texture, and the size that it is drawn at scale 1. Image paths must be absolute."""
    size = sprite.size
    sources = (sprite.image,) if sprite.image else sprite.images
    if not sources:
        size = shape_size(sprite)
        return shape_texture(sprite.shape or "soft_circle", size, sprite), size
    book = sprite.flipbook
    grid = (book.columns, book.rows, book.count) if book and sprite.image else (1, 1, None)
    texture = _image_textures.get(
        (*map(image_key, sources), grid, sprite.smooth),
        lambda: _image_texture(_read_frames(sources), *grid, sprite.smooth),
        sum(map(len, sources)),
    )
    _, height, width, _ = texture.frames.shape
    if isinstance(size, int | float):  # one number is the width, and keeps the image's aspect
        return texture, (size, size * height / width)
    return texture, size or (width, height)


def shape_size(sprite: Sprite) -> tuple[float, float]:
    if isinstance(sprite.size, int | float):
        return sprite.size, sprite.size
    return sprite.size or natural_size(sprite.shape or "")


def _read_frames(sources: tuple[str, ...]) -> tuple[Picture, ...]:
    """Stops at the first image that takes the frames past the limit, before decoding the rest."""
    pictures: list[Picture] = []
    height = width = 0
    for source in sources:
        pictures.append(read_image(source))
        height, width = map(max, (height, width), pictures[-1].pixels.shape)
        if len(sources) * height * width > limits.IMAGE_PIXELS:
            problem = f"the frames together are larger than {limits.IMAGE_PIXELS} pixels"
            return (Picture(read_image("").pixels, problem),)
    return tuple(pictures)


def shape_texture(shape: str, size: tuple[float, float], sprite: Sprite | None = None) -> Texture:
    smooth = sprite.smooth if sprite else True

    def make() -> Texture:
        alpha = shape_alpha(shape, *size, sprite)
        is_graded = smooth or "soft" in shape or shape == "puff"
        return _white(alpha if is_graded else alpha >= 0.5, smooth)

    parameters = sprite and (
        sprite.thickness,
        sprite.arc,
        sprite.taper,
        sprite.points,
        sprite.depth,
    )
    return _shape_textures.get((shape, size, smooth, parameters), make)


@lru_cache(maxsize=2)
def ribbon_texture(soft: bool) -> Texture:
    across = np.sin((np.arange(16) + 0.5) * np.pi / 16)[:, None] ** 2
    return _white(across if soft else np.ones((1, 1)))


def _white(alpha: Array, smooth: bool = True) -> Texture:
    return Texture(np.rint(alpha * 255.0).astype(np.uint8)[None, ..., None].repeat(4, 3), smooth)


def _image_texture(
    pictures: tuple[Picture, ...], columns: int, rows: int, count: int | None, smooth: bool
) -> Texture:
    problems = tuple(dict.fromkeys(picture.problem for picture in pictures if picture.problem))
    cells = [picture.pixels for picture in pictures]
    if len(cells) == 1 and not problems:
        cells = _cut(cells[0], columns, rows)[:count]
    height, width = (max(cell.shape[axis] for cell in cells) for axis in (0, 1))
    frames = np.zeros((len(cells), height, width, 4), np.uint8)
    for frame, cell in zip(frames, cells, strict=True):
        top, left = (height - cell.shape[0]) // 2, (width - cell.shape[1]) // 2
        place = frame[top : top + cell.shape[0], left : left + cell.shape[1]]
        place[..., :3] = (cell[..., :3] * cell[..., 3:].astype(np.uint16) + 127) // 255
        place[..., 3] = cell[..., 3]
    return Texture(frames, smooth, problems)


def _cut(pixels: Array, columns: int, rows: int) -> list[Array]:
    """Cuts a sheet into its frames, in reading order."""
    height, width = max(pixels.shape[0] // rows, 1), max(pixels.shape[1] // columns, 1)
    corners = ((row * height, column * width) for row in range(rows) for column in range(columns))
    return [pixels[top : top + height, left : left + width] for top, left in corners]
