"""Renderers. Each imports its graphics library only when it is first named."""

from typing import TYPE_CHECKING, Any

from .base import Camera, Renderer, RendererError, open_renderer, straight_alpha

if TYPE_CHECKING:
    from .opengl import GLRenderer
    from .software import PygameRenderer

__all__ = [
    "Camera",
    "GLRenderer",
    "PygameRenderer",
    "Renderer",
    "RendererError",
    "open_renderer",
    "straight_alpha",
]


def __getattr__(name: str) -> Any:
    # Plain import statements, so that tools that freeze a game find these modules.
    if name == "GLRenderer":
        from .opengl import GLRenderer

        return GLRenderer
    if name == "PygameRenderer":
        from .software import PygameRenderer

        return PygameRenderer
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
