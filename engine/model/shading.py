"""Looks that change a sprite's pixels: erosion, and merging a layer into one shape."""

from typing import Annotated

from .base import Model
from .colors import Color, Shade
from .fields import RARE, Fraction, Slider
from .values import Ramp, Value


class Erode(Model):
    """Eats the picture away, faintest parts first, so that it breaks up instead of fading."""

    amount: Annotated[Value, Slider(0, 1, limits=(-100, 100))] = Ramp(start=0, end=1)
    """Parts whose alpha is at most this are gone, and the rest are solid."""
    softness: Fraction = 0.0
    """How much more alpha it takes to be wholly solid. At 0 the edge is sharp."""
    noise: Fraction = 0.0
    """How much a noise pattern, which differs for each particle, decides what goes first."""
    noise_size: Annotated[float, Slider(0.05, 1, "×", (0.01, 10))] = 0.3
    """The size of the pattern's blobs, as a fraction of the sprite."""
    edge_width: Fraction = 0.0
    """Parts with less than this much alpha to spare take the edge color."""
    edge_color: Color = "#000000"
    """The color of that edge. The particle's own color does not tint it."""
    keep_alpha: Annotated[bool, RARE] = False
    """What is left stays as transparent as it was, instead of becoming solid."""


class Merge(Model):
    """Fuses a layer's soft particles into one solid shape, as drops of a liquid do."""

    threshold: Annotated[float, Slider(0.05, 0.95, limits=(0, 1))] = 0.5
    """The shape is where the particles together are more opaque than this."""
    outline: Fraction = 0.0
    """Parts that are less than this above the threshold take the outline's color."""
    outline_color: Color = "#000000"
    """The outline's color."""
    bands: Shade | None = None
    """Multiplies the particles' color, from the shape's edge to its densest parts."""
    opacity: Fraction = 1.0
    """How solid the shape is."""
    softness: Annotated[Fraction, RARE] = 0.0
    """How much more opacity it takes to be wholly solid. At 0 the edge is sharp."""
