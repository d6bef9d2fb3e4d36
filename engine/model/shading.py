"""Looks that change a sprite's pixels: erosion, and merging a layer into one shape."""

from typing import Annotated

from .base import Model
from .colors import Color, Shade
from .fields import RARE, Fraction, Slider
from .values import Ramp, Value


class Erode(Model):
    """Dissolves the sprite, faintest parts first, so that it breaks up instead of fading."""

    amount: Annotated[Value, Slider(0, 1, limits=(-100, 100))] = Ramp(start=0, end=1)
    """The alpha cutoff. Parts that are this faint or fainter vanish, and the rest become solid."""
    softness: Fraction = 0.0
    """Blurs the dissolving edge, over this much alpha. At 0 the edge is sharp."""
    noise: Fraction = 0.0
    """How much the sprite dissolves in random patches, which differ for each particle."""
    noise_size: Annotated[float, Slider(0.05, 1, "×", (0.01, 10))] = 0.3
    """The size of those patches, as a fraction of the sprite."""
    edge_width: Fraction = 0.0
    """The width of a colored rim along the dissolving edge, as a range of alpha."""
    edge_color: Color = "#000000"
    """The color of that rim. The particle's own color does not tint it."""
    keep_alpha: Annotated[bool, RARE] = False
    """What is left stays as transparent as it was, instead of becoming solid."""


class Merge(Model):
    """Fuses a layer's soft particles into one solid shape, like metaballs or drops of a liquid."""

    threshold: Annotated[float, Slider(0.05, 0.95, limits=(0, 1))] = 0.5
    """The shape fills wherever the overlapping particles are more opaque than this. Lower is
    fatter.
    """
    outline: Fraction = 0.0
    """The width of the shape's outline, as a range of opacity above the threshold."""
    outline_color: Color = "#000000"
    """The outline's color."""
    bands: Shade | None = None
    """A gradient that tints the shape, from its edge to its densest parts. Stepped stops give
    bands.
    """
    opacity: Fraction = 1.0
    """How solid the shape is."""
    softness: Annotated[Fraction, RARE] = 0.0
    """Blurs the shape's edge, over this much opacity. At 0 the edge is sharp."""
