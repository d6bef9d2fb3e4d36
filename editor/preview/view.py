"""Which part of the world the canvas shows."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

ZOOM_LIMITS = (0.02, 64.0)
_LARGEST_FIT = 16
_WHOLE_FIT = 2
"""From here up, Fit takes a whole zoom, so that a sprite's pixels are all of one size."""
_MARGIN = 0.86


@dataclass(frozen=True)
class View:
    """Points and sizes are complex numbers. The screen's are in device-independent pixels."""

    size: complex
    center: complex = 0j
    zoom: float = 1.0

    def to_screen(self, world: complex) -> complex:
        return (world - self.center) * self.zoom + self.size / 2

    def to_world(self, screen: complex) -> complex:
        return (screen - self.size / 2) / self.zoom + self.center

    def zoomed(self, zoom: float, about: complex | None = None) -> Self:
        """What is at the screen's point `about` stays there."""
        zoom = min(max(zoom, ZOOM_LIMITS[0]), ZOOM_LIMITS[1])
        offset = 0j if about is None else about - self.size / 2
        return replace(self, zoom=zoom, center=self.center + offset / self.zoom - offset / zoom)

    def fitted(self, low: complex, high: complex) -> Self:
        extent = high - low
        zoom = min(self.size.real / extent.real, self.size.imag / extent.imag) * _MARGIN
        zoom = zoom if zoom < _WHOLE_FIT else min(math.floor(zoom), _LARGEST_FIT)
        return replace(self, center=(low + high) / 2).zoomed(zoom)

    def box_with(
        self, low: complex, high: complex, spots_at: Callable[[float], list[complex]]
    ) -> tuple[complex, complex]:
        """A box grown to hold spots that move with the zoom, as an arrow's stub makes them."""
        box = low, high
        for _ in range(3):
            box = _span(np.array([low, high, *spots_at(self.fitted(*box).zoom)]))
        return box

    def including(self, point: complex) -> Self:
        """Zoomed out just enough to show a point as well as all that it shows now."""
        corners = np.array([self.to_world(0j), self.to_world(self.size), point])
        if (span := _span(corners)) != _span(corners[:2]):
            return self.fitted(*span)
        return self


def _span(points: np.ndarray) -> tuple[complex, complex]:
    x, y = np.real(points), np.imag(points)
    return complex(x.min(), y.min()), complex(x.max(), y.max())
