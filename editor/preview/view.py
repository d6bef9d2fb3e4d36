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
    """A 2D camera. Points and sizes are complex numbers, in device-independent pixels on screen."""

    size: complex
    center: complex = 0j
    zoom: float = 1.0

    def to_screen(self, world: complex) -> complex:
        return (world - self.center) * self.zoom + self.size / 2

    def to_world(self, screen: complex) -> complex:
        return (screen - self.size / 2) / self.zoom + self.center

    def zoomed(self, zoom: float, about: complex | None = None) -> Self:
        """The view at another zoom, keeping the screen point `about` (or the center) fixed."""
        zoom = min(max(zoom, ZOOM_LIMITS[0]), ZOOM_LIMITS[1])
        offset = 0j if about is None else about - self.size / 2
        return replace(self, zoom=zoom, center=self.center + offset / self.zoom - offset / zoom)

    def fitted(self, low: complex, high: complex) -> Self:
        """The view centered on a box, and zoomed so that the box nearly fills it."""
        extent = high - low
        zoom = min(self.size.real / extent.real, self.size.imag / extent.imag) * _MARGIN
        zoom = zoom if zoom < _WHOLE_FIT else min(math.floor(zoom), _LARGEST_FIT)
        return replace(self, center=(low + high) / 2).zoomed(zoom)

    def box_with(
        self, low: complex, high: complex, spots_at: Callable[[float], list[complex]]
    ) -> tuple[complex, complex]:
        """The box, grown to hold the points that `spots_at` gives for the zoom that fits it.

        Handles are offset by screen pixels, so they move with the zoom. Three rounds are enough.
        """
        box = low, high
        for _ in range(3):
            box = _bounds_of(np.array([low, high, *spots_at(self.fitted(*box).zoom)]))
        return box

    def including(self, point: complex) -> Self:
        """The view zoomed out just enough to show a point as well as all that it shows now."""
        corners = np.array([self.to_world(0j), self.to_world(self.size), point])
        if (bounds := _bounds_of(corners)) != _bounds_of(corners[:2]):
            return self.fitted(*bounds)
        return self


def _bounds_of(points: np.ndarray) -> tuple[complex, complex]:
    x, y = np.real(points), np.imag(points)
    return complex(x.min(), y.min()), complex(x.max(), y.max())
