"""Lays textures out in a few images, so that a game can draw many layers in one call."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ...engine import EffectError
from ...engine.arrays import Array, round_up
from ...engine.drawing.textures import Texture

PAGE_SIDE = 2048
"""The largest side of a shared page. A texture that does not fit gets a page of its own."""
LONGEST_SIDE = 16384


class AtlasRegion(NamedTuple):
    """Where a texture's frames are, in pixels. They lie in a grid of padded cells."""

    page: int
    x: int
    y: int
    """Of the first frame, inside its padding."""
    cell_width: int
    cell_height: int
    columns: int


class AtlasPage(NamedTuple):
    pixels: Array
    smooth: bool


class _Block(NamedTuple):
    """A texture's frames, padded and laid out in a grid."""

    texture: Texture
    pixels: Array
    padding: int
    columns: int


def lay_out(textures: Iterable[Texture]) -> tuple[list[AtlasPage], dict[Texture, AtlasRegion]]:
    """Packs textures into pages, and says where each one is.

    Smooth textures and pixel art get separate pages, since they are sampled differently.
    """
    blocks = sorted(map(_block, dict.fromkeys(textures)), key=lambda block: -len(block.pixels))
    pages: list[AtlasPage] = []
    regions: dict[Texture, AtlasRegion] = {}
    for smooth in (True, False):
        waiting = [block for block in blocks if block.texture.smooth == smooth]
        while waiting:
            pages.append(AtlasPage(_fill_page(waiting, len(pages), regions), smooth))
            waiting = [block for block in waiting if block.texture not in regions]
    return pages, regions


def _block(texture: Texture) -> _Block:
    """Lays out a texture's frames, and repeats each one's edge so that mipmaps do not mix them."""
    count, height, width, _ = texture.frames.shape
    is_small_flipbook = count > 1 and max(width, height) <= 64
    padding = (8 if is_small_flipbook else 16) if texture.smooth else 1
    columns = min(math.ceil(math.sqrt(count * height / width)), count)
    rows = math.ceil(count / columns)
    margins = [(padding, padding + round_up(side, padding) - side) for side in (height, width)]
    cells = np.pad(texture.frames, [(0, rows * columns - count), *margins, (0, 0)], "edge")
    _, height, width, _ = cells.shape
    if max(rows * height, columns * width) > LONGEST_SIDE:
        raise EffectError(f"a flipbook's frames do not fit in {LONGEST_SIDE} pixels on a side")
    grid = cells.reshape(rows, columns, height, width, 4).swapaxes(1, 2)
    return _Block(texture, grid.reshape(rows * height, columns * width, 4), padding, columns)


def _fill_page(blocks: list[_Block], number: int, regions: dict[Texture, AtlasRegion]) -> Array:
    """Packs blocks into one page in shelves, and adds those that fit to `regions`.

    The blocks must come tallest first. The first always fits.
    """
    area = sum(block.pixels.size // 4 for block in blocks)
    widest = max(block.pixels.shape[1] for block in blocks)
    side = max(
        min(_power_of_two(max(math.sqrt(area), widest)), PAGE_SIDE), blocks[0].pixels.shape[1]
    )
    x = y = bottom = 0
    placed: list[tuple[Array, int, int]] = []
    for block in blocks:
        (height, width, _), padding = block.pixels.shape, block.padding
        left, top = (x, y) if round_up(x, padding) + width <= side else (0, bottom)
        left, top = round_up(left, padding), round_up(top, padding)
        if placed and (width > side or top + height > max(PAGE_SIDE, bottom)):
            continue
        placed.append((block.pixels, left, top))
        x, y, bottom = left + width, top, max(bottom, top + height)
        rows = math.ceil(len(block.texture.frames) / block.columns)
        cell = width // block.columns, height // rows
        regions[block.texture] = AtlasRegion(
            number, left + padding, top + padding, *cell, block.columns
        )
    # Sides that halve evenly keep each mipmap's texels in line with the frames.
    page = np.zeros((round_up(bottom, 64), round_up(side, 64), 4), np.uint8)
    for pixels, left, top in placed:
        page[top : top + pixels.shape[0], left : left + pixels.shape[1]] = pixels
    return page


def _power_of_two(least: float) -> int:
    return 1 << (math.ceil(least) - 1).bit_length()
