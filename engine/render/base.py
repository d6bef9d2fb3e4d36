"""What both renderers offer: a draw list in, a picture out."""

import cmath
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from ..arrays import Array
from ..drawing.batch import Batch, Ribbons
from ..errors import EffectError
from ..model.colors import rgba

RendererKind = Literal["auto", "gl", "software"]
Batches = Iterable[Batch | Ribbons]
Background = str | Array | None
"""A hex color, premultiplied RGBA bytes of the picture's size, or nothing for transparent."""


class RendererError(RuntimeError):
    """The renderer cannot run on this machine."""


class MissingLibraryError(RendererError, ImportError):
    """The renderer's graphics library is not installed."""


@dataclass(frozen=True)
class Camera:
    """Shows the world's point (x, y) at the top left, with `zoom` pixels to each unit.

    `rotation` turns the camera clockwise about that point, in degrees, so the world appears to turn
    the other way. `centered` and `y_up` turn it about the middle of the picture instead.
    """

    x: float = 0.0
    y: float = 0.0
    zoom: float = 1.0
    rotation: float = 0.0

    def __post_init__(self) -> None:
        if not (self.zoom > 0 and math.isfinite(self.x + self.y + self.zoom + self.rotation)):
            raise EffectError(f"{self} is not allowed: it needs finite numbers and a zoom above 0")

    @classmethod
    def centered(
        cls, size: tuple[int, int], x: float = 0, y: float = 0, zoom: float = 1, rotation: float = 0
    ) -> Self:
        """Shows the world's point (x, y) in the middle of a picture of that size."""
        middle = cls(0, 0, zoom, rotation).world_point(size[0] / 2, size[1] / 2)
        return cls(x - middle.real, y - middle.imag, zoom, rotation)

    @classmethod
    def y_up(
        cls, size: tuple[int, int], x: float = 0, y: float = 0, zoom: float = 1, rotation: float = 0
    ) -> Self:
        """For a game whose y runs up, showing its point (x, y) at the bottom left before turning.

        Such a game plays effects at (x, -y), so that they keep their own up and down.
        """
        upright = cls(x, -y - size[1] / zoom, zoom)
        if not rotation:
            return upright
        middle = upright.world_point(size[0] / 2, size[1] / 2)
        return cls.centered(size, middle.real, middle.imag, zoom, rotation)

    def view(self, size: tuple[int, int]) -> tuple[float, float, float, float]:
        """The x, y, width and height of the upright box around all that a picture shows."""
        corners = [self.world_point(x, y) for x in (0, size[0]) for y in (0, size[1])]
        xs, ys = [corner.real for corner in corners], [corner.imag for corner in corners]
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    def world_point(self, x: float, y: float) -> complex:
        """The world's point that the picture shows at (x, y), as x + yj."""
        turn = cmath.rect(1, math.radians(self.rotation))
        return complex(self.x, self.y) + complex(x / self.zoom, y / self.zoom) * turn

    def picture_point(self, x: float, y: float) -> complex:
        """Where the picture shows the world's (x, y), as x + yj."""
        return complex(x - self.x, y - self.y) * cmath.rect(self.zoom, -math.radians(self.rotation))


class Renderer(ABC):
    """Draws off screen. Use it from one thread at a time, and close it when done."""

    name: str

    @abstractmethod
    def render(
        self,
        batches: Batches,
        size: tuple[int, int],
        camera: Camera | None = None,
        background: Background = None,
    ) -> Array:
        """Rows of premultiplied RGBA bytes. Without a camera, the origin is at the center."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def open_renderer(kind: RendererKind = "auto") -> Renderer:
    """An off-screen renderer. `auto` is OpenGL where there is one, and software otherwise."""
    if kind != "software":
        try:
            from .opengl import OffScreenGLRenderer

            return OffScreenGLRenderer()
        except (RendererError, ImportError) as error:
            if kind == "gl":
                raise RendererError(str(error)) from None
    from .software import PygameRenderer

    return PygameRenderer()


def straight_alpha(premultiplied: Array) -> Array:
    """Converts premultiplied pixels to straight alpha, as image files have it.

    Alpha is raised to the brightest channel, so that added light survives.
    """
    alpha = premultiplied.max(axis=-1, keepdims=True)
    color = (premultiplied[..., :3] * np.uint16(255) + alpha // 2) // np.maximum(alpha, 1)
    return np.concatenate([color.astype(np.uint8), alpha], axis=-1)


def premultiplied_color(background: str | None) -> Array:
    color = rgba(background or "#00000000")
    color[:3] *= color[3]
    return color
