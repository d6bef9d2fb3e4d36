"""Turns a draw list into a picture for the canvas. This runs on the drawing thread."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QImage

from ...editor.batches import part_of
from ...editor.fastest_renderer import FastestRenderer
from ...editor.preview.fill import work_per_particle
from ...editor.preview.overdraw import counting
from ...editor.preview.view import View
from ...editor.worker import Checkpoint
from ...engine import Batch, Ribbons
from ...engine.arrays import Array
from ...engine.render.base import Background, Camera
from .backdrop import Backdrop
from .heat import heat_image

_PASS_PIXELS = 1e8
"""The most that is filled in one call to the renderer: about a tenth of a second in software."""


@dataclass(frozen=True)
class FrameOptions:
    """How the canvas draws the effect, as chosen in the View menu."""

    backdrop: Backdrop
    pixel_art: bool = False
    """Draws at the game's own resolution, and enlarges that without smoothing."""
    overdraw: bool = False
    software_only: bool = False
    baked_pixel: float | None = None
    """For the baked look, the size in the world of a pixel of the bake, and so of the game."""

    @property
    def behind(self) -> Backdrop:
        """What shows where there is no particle."""
        return Backdrop() if self.overdraw else self.backdrop

    def behind_camera(self, camera: Camera) -> Camera:
        """The camera for the backdrop: the same view, measured in the game's pixels."""
        pixel = self.baked_pixel or 1
        return Camera(camera.x / pixel, camera.y / pixel, camera.zoom * pixel)


class RenderedFrame(NamedTuple):
    """A picture of a frame, and the view that it was drawn for."""

    image: QImage
    pixels: Array
    """What the image shows. It must outlive the image."""
    view: View
    corner: complex
    extent: complex
    """The part of the world that it covers."""
    seconds: float


class FrameRenderer:
    """Draws frames over the backdrop, which it keeps while the view stays the same."""

    def __init__(self) -> None:
        self.renderer = FastestRenderer()
        self._background: tuple[object, Background] = None, None

    def draw(
        self,
        batches: Iterable[Batch | Ribbons],
        view: View,
        pixel_ratio: float,
        options: FrameOptions,
        checkpoint: Checkpoint,
    ) -> RenderedFrame:
        corner, zoom = view.to_world(0j), view.zoom * pixel_ratio
        if options.pixel_art and zoom >= 1:
            corner, zoom = complex(math.floor(corner.real), math.floor(corner.imag)), 1.0
        extent = (view.to_world(view.size) - corner) * zoom
        size = max(math.ceil(extent.real - 1e-6), 1), max(math.ceil(extent.imag - 1e-6), 1)
        camera = Camera(corner.real, corner.imag, zoom)
        behind = options.behind_camera(camera)
        key = options.backdrop, size, behind
        if self._background[0] != key:
            self._background = key, options.backdrop.pixels(size, behind, zoom / view.zoom)
        pixels = self._background[1]
        if options.overdraw:
            pixels, batches = "#000000", map(counting, batches)

        start = perf_counter()
        self.renderer.software_only = options.software_only
        for some in _passes(batches, zoom, size[0] * size[1]):
            checkpoint()
            pixels = self.renderer.render(some, size, camera, pixels)
        assert isinstance(pixels, np.ndarray)
        if options.overdraw:
            pixels = np.ascontiguousarray(pixels[..., 0])
            image = heat_image(pixels)
        else:
            image = QImage(pixels.data, *size, QImage.Format.Format_RGBX8888)
        return RenderedFrame(
            image, pixels, view, corner, complex(*size) / zoom, perf_counter() - start
        )


def _passes(
    batches: Iterable[Batch | Ribbons], zoom: float, picture_pixels: int
) -> Iterator[list[Batch | Ribbons]]:
    """Splits a draw list that would take seconds, so that it can be canceled between the parts.

    Batches that share a composite stay whole and together, since they make one picture.
    """
    chosen: list[Batch | Ribbons] = []
    filled = 0.0
    for batch in filter(len, batches):
        per_particle = work_per_particle(batch, zoom, picture_pixels)
        per_pass = len(batch) if batch.composite else math.ceil(_PASS_PIXELS / per_particle)
        is_joined = batch.composite and chosen and chosen[-1].composite == batch.composite
        for first in range(0, len(batch), per_pass):
            if filled >= _PASS_PIXELS and not is_joined:
                yield chosen
                chosen, filled = [], 0.0
            chosen.append(
                batch if len(batch) <= per_pass else part_of(batch, slice(first, first + per_pass))
            )
            filled += len(chosen[-1]) * per_particle
    yield chosen
