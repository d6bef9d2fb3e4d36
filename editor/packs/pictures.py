"""The drawing half of a pack: its images, and what each layer draws with them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...engine import Emitter
from ...engine.arrays import Array
from ...engine.drawing.material import MAP_SIZE, Composite, Material
from ...engine.drawing.noise import NOISE_SIZE, noise_pattern
from ...engine.drawing.style import LayerStyle
from ...engine.drawing.textures import Texture, ribbon_texture
from ...engine.images import encode_png
from ...engine.model.look import Blend
from .atlas import AtlasPage, lay_out
from .body import BodyWriter

_BLENDS: dict[Blend, int] = {"normal": 0, "add": 0, "multiply": 1, "screen": 2}
_SPRITES, _FIRST_STRIP, _FIRST_OVERLAY = 0, 1, 3


class DrawPart(NamedTuple):
    """One thing that a layer draws: its sprites, its ribbons, its beams or an overlay."""

    shapes: int
    """Which of those it is, numbered as docs/pack-format.md says."""
    blend: Blend
    texture: Texture
    material: Material | None = None
    composite: Composite | None = None


def parts_of(style: LayerStyle) -> Iterator[DrawPart]:
    """All that a layer draws, back to front."""
    overlays = list(enumerate(style.overlays, _FIRST_OVERLAY))
    yield from (DrawPart(at, "normal", each.texture) for at, each in overlays if each.is_under)
    for at, each in enumerate(style.strips, _FIRST_STRIP):
        texture = each.image or ribbon_texture(each.strip.soft)
        yield DrawPart(at, style.blend, texture, each.material, each.composite)
    if style.shows_sprites:
        yield DrawPart(_SPRITES, style.blend, style.texture, style.material, style.composite)
    yield from (DrawPart(at, "normal", each.texture) for at, each in overlays if not each.is_under)


class PackImages:
    """The atlases and lookups for these layers. Equal pixels are kept once."""

    def __init__(self, styles: Iterable[LayerStyle]) -> None:
        parts = [part for style in styles for part in parts_of(style)]
        self._textures: dict[object, Texture] = {}
        self._pages, self._regions = lay_out([self._shared(part.texture) for part in parts])
        materials = [part.material for part in parts]
        materials += [part.composite.material for part in parts if part.composite]
        self._has_noise = any(m and m.erosion and m.erosion.noise for m in materials)
        maps = (m.color_map.tobytes() for m in materials if m and m.color_map is not None)
        self._map_rows = {colors: row for row, colors in enumerate(dict.fromkeys(maps), NOISE_SIZE)}

    def write_images(self, out: BodyWriter) -> None:
        out.numbers(1 + len(self._pages))
        for page in (AtlasPage(self._lookups(), False), *self._pages):
            out.numbers(page.smooth)
            out.sized(encode_png(page.pixels))

    def write_layers(
        self, out: BodyWriter, styles: list[LayerStyle], layers: Sequence[Emitter]
    ) -> None:
        """Writes an effect's composites, and what each of its layers draws.

        `layers` are the simulation's, hidden ones included.
        """
        places = {layer.name: place for place, layer in enumerate(layers)}
        used = (part.composite for style in styles for part in parts_of(style))
        composites = list(dict.fromkeys(filter(None, used)))
        out.numbers(len(composites))
        for each in composites:
            out.numbers(each.grid, each.threshold, each.opacity, 0, each.material is not None)
            whole = [(0, 0, 1, 1), (0, 0, 1, 1)]
            out.array(self._uniforms(each.material, whole, (0, 0), not each.grid), np.float32)
        out.numbers(len(styles))
        for style in styles:
            parts = list(parts_of(style))
            out.numbers(places[style.pool])
            style.write(out, layers[places[style.pool]], None)
            out.numbers(style.has_glow, len(parts))
            for part in parts:
                composite = 1 + composites.index(part.composite) if part.composite else 0
                out.numbers(part.shapes, _BLENDS[part.blend], part.blend == "add", composite)
                self._write_paint(out, part)

    def _shared(self, texture: Texture) -> Texture:
        """The first texture that was seen with these pixels."""
        key = texture.frames.tobytes(), texture.frames.shape, texture.smooth
        return self._textures.setdefault(key, texture)

    def _write_paint(self, out: BodyWriter, part: DrawPart) -> None:
        texture, region = part.texture, self._regions[self._shared(part.texture)]
        count, height, width, _ = texture.frames.shape
        down, across, _ = self._pages[region.page].pixels.shape
        first = region.x / across, region.y / down, width / across, height / down
        grid = region.cell_width / across, region.cell_height / down, region.columns, count
        cells = (0, 0) if texture.smooth or width * height == 1 else (width, height)
        antialiases = texture.smooth and not (part.composite and part.composite.grid)
        out.numbers(1 + region.page, part.material is not None)
        out.array(self._uniforms(part.material, [first, grid], cells, antialiases), np.float32)

    def _uniforms(
        self,
        material: Material | None,
        frames: Sequence[tuple[float, ...]],
        cells: tuple[int, int],
        antialiases: bool,
    ) -> Array:
        """The shader's `material` array, which `shader.py` describes."""
        material = material or Material()
        row = 0 if material.color_map is None else self._map_rows[material.color_map.tobytes()]
        return np.vstack([material.uniforms, *frames, (*cells, antialiases, row)])

    def _lookups(self) -> Array:
        """The pack's image 0: erosion's noise at the top left, then a row for each color map."""
        pixels = np.zeros((NOISE_SIZE + len(self._map_rows), MAP_SIZE, 4), np.uint8)
        pixels[:NOISE_SIZE, :, 3] = 255
        if self._has_noise:
            pixels[:NOISE_SIZE, :NOISE_SIZE, 0] = noise_pattern()
        for colors, row in self._map_rows.items():
            pixels[row] = np.frombuffer(colors, np.uint8).reshape(-1, 4)
        return pixels
