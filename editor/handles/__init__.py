"""Where a layer's handles are, and what dragging each one changes."""

from .base import Guide, Handle, Overlay
from .layer import add_target, layer_overlay

__all__ = ["Guide", "Handle", "Overlay", "add_target", "layer_overlay"]
