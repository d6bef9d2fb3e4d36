"""Renderers. Each imports its graphics library only when its own module is imported."""

from .base import Camera, Renderer, RendererError, open_renderer, straight_alpha

__all__ = ["Camera", "Renderer", "RendererError", "open_renderer", "straight_alpha"]
