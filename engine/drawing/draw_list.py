"""Has the player write both engines' quads and ribbons, and cuts them into batches."""

from collections.abc import Sequence
from ctypes import addressof, c_char, c_int64
from typing import NamedTuple, Protocol

import numpy as np

from ..arrays import Array
from ..native import api
from ..native.columns import CORE_ROWS, OPTIONAL_ROWS
from ..particles.state import ArrayLayer, PlayerLayer
from ..particles.trails import AGES, PATH
from .batch import FRAME, GLOW, Batch, Ribbons, batch_within
from .style import LayerStyle, StripStyle

_FLOAT, _BYTE, _INTEGER = np.dtype(np.float32), np.dtype(np.uint8), np.dtype(np.int32)


class Edges(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float


class Drawable(Protocol):
    def drawable(self, layer: str) -> ArrayLayer | PlayerLayer: ...


class DrawList:
    """Builds the batches for some layers, in a fixed order. It is reused for every frame."""

    def __init__(self, layers: Sequence[tuple[Drawable, LayerStyle]]) -> None:
        self._layers = layers
        self._sources = (api.DrawSource * len(layers))()
        self._counts = (c_int64 * (len(layers) + 2))()
        self._hosted: dict[int, api.HostLayer] = {}
        """The Python engine's layers, whose arrays may move from one frame to the next."""
        self._unused: list[tuple[int, ...]] = []
        for index, (group, style) in enumerate(layers):
            source, layer = self._sources[index], group.drawable(style.pool)
            source.style = style.loaded.address
            if isinstance(layer, PlayerLayer):
                source.group, source.layer = layer.group, layer.place
                source.has_glow = style.has_glow or (layer.has_glow and style.blend == "normal")
            else:
                self._hosted[index] = api.HostLayer()
                source.hosted = addressof(self._hosted[index])
            self._unused.append(_unused_arrays(style, source.has_glow))

    def bounds(self, slot: int, lag: float) -> Edges | None:
        """What one copy covers as it is drawn, if anything. The layers must be one group's."""
        for index in self._hosted:
            self._point_to_arrays(index, tells_copies_apart=True)
        edges = api.Rectangle()
        found = api.slot_bounds(self._sources, len(self._layers), slot, lag, edges)
        return Edges(*edges) if found else None

    def batches(self, lag: float, view: Edges | None) -> list[Batch | Ribbons]:
        """`lag` is how far before the last step to draw, as a fraction of it.

        With a `view`, copies that would be drawn wholly outside it are hidden.
        """
        for index in self._hosted:
            self._point_to_arrays(index, tells_copies_apart=view is not None)
        sources, length = self._sources, len(self._layers)
        if view:
            api.cull(sources, length, lag, api.Rectangle(*view))
        if not (size := api.measure(sources, length, self._counts)):
            return []
        words = np.empty(size, _FLOAT)
        address = addressof(c_char.from_buffer(words.data))  # much quicker than `words.ctypes`
        api.check(api.draw(api.HOST, sources, length, lag, address))

        # `mfx_draw` describes the layout.
        *counts, total, words_each = self._counts[:]
        quads = (
            np.ndarray((total, 2), _FLOAT, words),
            np.ndarray((total, 2), _FLOAT, words, 8 * total),
            np.ndarray(total, _FLOAT, words, 16 * total),
            np.ndarray((total, 4), _BYTE, words, 20 * total),
            np.ndarray(total, _INTEGER, words, 24 * total) if words_each > 6 else None,
            np.ndarray(total, _FLOAT, words, 28 * total) if words_each > 6 else None,
        )
        extras, batches, stop = None, [], 0
        for index, count in enumerate(counts):
            if not count:
                continue
            style, start, stop = self._layers[index][1], stop, stop + count
            unused = self._unused[index]
            sprites = batch_within(
                quads, start, stop, unused, style.texture, style.blend, style.layer, style.name
            )
            if style.is_plain:
                batches.append(sprites)
                continue
            extras = extras or _Extras(words, words_each * total)
            under, over = [], []
            for overlay in style.overlays:
                start, stop = stop, stop + count
                names = overlay.texture, "normal", style.layer, style.name
                (under if overlay.is_under else over).append(
                    batch_within(quads, start, stop, (FRAME, GLOW), *names)
                )
            batches += *under, *extras.complete(sprites, style, sources[index].has_glow), *over
        return batches

    def _point_to_arrays(self, index: int, tells_copies_apart: bool) -> None:
        """Gives the player the present addresses of a Python layer's arrays."""
        (group, style), hosted = self._layers[index], self._hosted[index]
        layer = group.drawable(style.pool)
        assert isinstance(layer, ArrayLayer)
        core, extras = layer.storage.core, layer.storage.extras
        hosted.count = layer.storage.count
        if not hosted.count:
            return
        *addresses, hosted.owner = _row_addresses(core)
        addresses += [None] * (api.COLUMNS - CORE_ROWS)
        for name, span in OPTIONAL_ROWS.items():
            if name in extras and name != "dead":  # which is not 32 bits wide, and is not drawn
                addresses[span] = _row_addresses(extras[name])
        hosted.column[:] = addresses
        if style.has_ribbon:
            path, ages = extras[PATH], extras[AGES]
            hosted.path, hosted.path_stride = path.ctypes.data, path.strides[1] // 4
            hosted.ages, hosted.ages_stride = ages.ctypes.data, ages.strides[0] // 4
        style.looks.load_all(layer.looks)
        hosted.states, hosted.looks = layer.states.ctypes.data, style.looks.address
        hosted.is_uniform = layer.is_uniform and not (tells_copies_apart or style.has_beam)
        hosted.phases = None if layer.phases is None else layer.phases.ctypes.data
        if layer.factors is not None:
            hosted.factors = layer.factors.ctypes.data
            hosted.factors_stride = layer.factors.shape[1]
        glows = style.blend == "normal" and "glow" in extras
        self._sources[index].has_glow = style.has_glow or glows
        self._unused[index] = _unused_arrays(style, style.has_glow or glows)


def _unused_arrays(style: LayerStyle, has_glow: bool) -> tuple[int, ...]:
    return tuple(place for place, used in ((FRAME, style.has_frames), (GLOW, has_glow)) if not used)


def _row_addresses(array: Array) -> list[int | None]:
    first = array.ctypes.data
    if array.ndim == 1:
        return [first]
    return [first + row * array.strides[0] for row in range(len(array))]


class _Extras:
    """Reads, in order, what follows the quads: shading and strips."""

    def __init__(self, words: Array, start: int) -> None:
        self._words = words
        self._next = start

    def complete(self, sprites: Batch, style: LayerStyle, has_glow: bool) -> list[Batch | Ribbons]:
        """Gives the sprites what they lack, and puts their ribbons and beams before them."""
        count = len(sprites)
        if style.material:
            sprites.material, sprites.shading = style.material, self._take(4 * count).reshape(-1, 4)
        sprites.composite = style.composite
        strips = [self._strips(style, each, count * each.each, has_glow) for each in style.strips]
        return [*strips, sprites] if style.shows_sprites else [*strips]

    def _strips(self, style: LayerStyle, own: StripStyle, count: int, has_glow: bool) -> Ribbons:
        points = count * own.points
        center = self._take(2 * points).reshape(count, -1, 2)
        side = self._take(2 * points).reshape(count, -1, 2)
        color = self._take(points).view(_BYTE).reshape(count, -1, 4)
        glow = self._take(count) if has_glow else None
        shading = self._take(4 * points).reshape(count, -1, 4) if own.material else None
        names = style.blend, style.layer, style.name, own.strip.soft
        looks = own.material, shading, own.composite, own.image
        return Ribbons(*names, center, side, color, glow, *looks)

    def _take(self, count: int) -> Array:
        self._next += count
        return self._words[self._next - count : self._next]
