"""Where a layer's handles are and what dragging each one changes, worked out from declarations."""

from .base import Guide, Handle, Overlay
from .layer import layer_overlay

__all__ = ["Guide", "Handle", "Overlay", "layer_overlay"]
