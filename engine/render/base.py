"""What both renderers offer: a draw list in, a picture out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from ..arrays import Array
from ..drawing.batch import Batch, Ribbons
from ..model.colors import rgba

DrawList = Iterable[Batch | Ribbons]
Background = str | Array | None
"""A hex color, premultiplied RGBA bytes of the picture's size, or nothing for transparent."""


class RendererError(RuntimeError):
    """The renderer cannot run on this machine."""


@dataclass(frozen=True)
class Camera:
    """Shows the world's point (x, y) at the top left, with `zoom` pixels to each unit."""

    x: float = 0.0
    y: float = 0.0
    zoom: float = 1.0

    @classmethod
    def centered(cls, size: tuple[int, int], x: float = 0, y: float = 0, zoom: float = 1) -> Self:
        return cls(x - size[0] / 2 / zoom, y - size[1] / 2 / zoom, zoom)


class Renderer(ABC):
    """Use it only on the thread that made it, and close it there."""

    name: str

    @abstractmethod
    def render(
        self,
        batches: DrawList,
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


def open_renderer(kind: Literal["auto", "gl", "software"] = "auto") -> Renderer:
    """An off-screen renderer. `auto` is OpenGL where there is one, and software otherwise."""
    if kind != "software":
        from .opengl import GLRenderer

        try:
            return GLRenderer.off_screen()
        except RendererError:
            if kind == "gl":
                raise
    from .software import PygameRenderer

    return PygameRenderer()


def straight_alpha(premultiplied: Array) -> Array:
    """For image files. Alpha is raised to the brightest channel, so that added light survives."""
    alpha = premultiplied.max(axis=-1, keepdims=True)
    color = (premultiplied[..., :3] * np.uint16(255) + alpha // 2) // np.maximum(alpha, 1)
    return np.concatenate([color.astype(np.uint8), alpha], axis=-1)


def premultiplied_color(background: str | None) -> Array:
    color = rgba(background or "#00000000")
    color[:3] *= color[3]
    return color
