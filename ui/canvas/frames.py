"""Turns a draw list into a picture for the canvas, in several slices if it is a heavy one."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from time import perf_counter
from typing import Literal, NamedTuple

import numpy as np
from PySide6.QtGui import QImage

from ...editor.preview.overdraw import counting
from ...editor.preview.view import View
from ...engine import Batch, Ribbons
from ...engine.arrays import Array
from ...engine.render.base import Background, Camera, open_renderer
from .backdrop import Backdrop
from .heat import heat_image

_SLICE_SECONDS = 0.04
_QUAD_COST = 1500
"""Work is counted in pixels filled, and each quad costs about this much besides."""
_LEAST_SLICE = 6e6
"""Below this, reading the picture back costs more than drawing it."""


@dataclass(frozen=True)
class Style:
    backdrop: Backdrop
    pixel_art: bool = False
    """Draws at the game's own resolution, and enlarges that without smoothing."""
    overdraw: bool = False

    @property
    def behind(self) -> Backdrop:
        """What shows where there is no particle."""
        return Backdrop() if self.overdraw else self.backdrop


class Frame(NamedTuple):
    image: QImage
    pixels: Array
    """What the image shows. It must outlive the image."""
    view: View
    corner: complex
    extent: complex
    """The part of the world that it covers."""
    seconds: float
    is_whole: bool


class Drawer:
    def __init__(self) -> None:
        self.renderer = open_renderer()
        self._slice = _LEAST_SLICE
        self._background: tuple[object, Background] = None, None

    def use(self, kind: Literal["auto", "software"]) -> None:
        self.renderer.close()
        self.renderer = open_renderer(kind)

    def forget_pace(self) -> None:
        self._slice = _LEAST_SLICE

    def draw(
        self, batches: list[Batch | Ribbons], view: View, ratio: float, style: Style
    ) -> Iterator[Frame]:
        """Yields the picture after each slice, which is drawn over those before."""
        corner, zoom = view.to_world(0j), view.zoom * ratio
        if style.pixel_art and zoom >= 1:
            corner, zoom = complex(math.floor(corner.real), math.floor(corner.imag)), 1.0
        extent = (view.to_world(view.size) - corner) * zoom
        size = max(math.ceil(extent.real - 1e-6), 1), max(math.ceil(extent.imag - 1e-6), 1)
        camera = Camera(corner.real, corner.imag, zoom)
        key = style.backdrop, size, camera
        if self._background[0] != key:
            self._background = key, style.backdrop.pixels(size, camera, zoom / view.zoom)
        behind = "#000000" if style.overdraw else self._background[1]
        shown = map(counting, batches) if style.overdraw else batches
        waiting = deque((one, _costs(one, zoom, size[0] * size[1])) for one in shown if len(one))
        seconds = 0.0
        while True:
            start, (chosen, cost) = perf_counter(), _take(waiting, self._slice)
            behind = pixels = self.renderer.render(chosen, size, camera, behind)
            took = perf_counter() - start
            seconds += took
            if waiting or took > _SLICE_SECONDS:
                fitting = cost * _SLICE_SECONDS / max(took, 1e-6)
                self._slice = max(min(fitting, 4 * self._slice), _LEAST_SLICE)
            if style.overdraw:
                pixels = np.ascontiguousarray(pixels[..., 0])
                image = heat_image(pixels)
            else:
                image = QImage(pixels.data, *size, QImage.Format.Format_RGBX8888)
            yield Frame(image, pixels, view, corner, complex(*size) / zoom, seconds, not waiting)
            if not waiting:
                return


def _costs(batch: Batch | Ribbons, zoom: float, most: int) -> Array:
    """The running total of the work of drawing the batch."""
    if isinstance(batch, Ribbons):
        return np.arange(1.0, len(batch) + 1) * (_QUAD_COST * batch.center.shape[1] / 4)
    area = abs(np.multiply(*batch.size.T, dtype=float)) * zoom**2
    return (np.fmin(area, most) + _QUAD_COST).cumsum()


def _take(
    waiting: deque[tuple[Batch | Ribbons, Array]], room: float
) -> tuple[list[Batch | Ribbons], float]:
    taken, spent = [], 0.0
    while waiting and spent < room:
        batch, costs = waiting.popleft()
        count = min(int(costs.searchsorted(room - spent)) + 1, len(batch))
        if count < len(batch):
            waiting.appendleft((part(batch, slice(count, None)), costs[count:] - costs[count - 1]))
            batch = part(batch, slice(count))
        taken.append(batch)
        spent += costs[count - 1]
    return taken, spent


def part(batch: Batch | Ribbons, chosen: slice) -> Batch | Ribbons:
    values = {field.name: getattr(batch, field.name) for field in fields(batch)}
    return replace(batch, **{n: v[chosen] for n, v in values.items() if isinstance(v, np.ndarray)})
