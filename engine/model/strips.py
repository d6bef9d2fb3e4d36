"""Ribbons and beams: looks that are drawn as strips."""

from typing import Annotated, Literal, TypeAlias

from .. import limits
from .base import Model
from .colors import Shade
from .fields import RARE, Fraction, Length, Slider
from .shading import Erode
from .sprite import Sprite
from .values import Ramp, Value

MapBy: TypeAlias = Literal["brightness", "alpha", "erosion"]
_Width: TypeAlias = Annotated[Value, Slider(0, 40, "px", (0, limits.PIXELS))]


class Strip(Model):
    """What ribbons and beams share. Curves and gradients run along the length."""

    width: _Width = 6.0
    """The width from start to end."""
    color: Shade = "#ffffff"
    """The color from start to end."""
    soft: bool = True
    """Without a sprite, fades toward both edges."""
    sprite: Annotated[Sprite | None, RARE] = None
    """A picture to lay along it, with its right side toward a ribbon's head or a beam's target."""
    tile: Annotated[float | None, Slider(8, 400, "px", (0.01, limits.PIXELS)), RARE] = None
    """Repeats the picture, once in this distance. Without it, the picture is stretched over the
    whole length.
    """
    scroll: Annotated[float, Slider(-8, 8, "1/s", (-1000, 1000)), RARE] = 0.0
    """Scrolls the picture, and erosion's noise, toward a ribbon's head or a beam's target by this
    many repeats a second.
    """
    erode: Annotated[Erode | None, RARE] = None
    """Dissolves it. The amount's curve runs along the length."""
    color_map: Annotated[Shade | None, RARE] = None
    """Replaces the picture's colors, as a look's `color_map` does."""
    map_by: Annotated[MapBy, RARE] = "brightness"
    """What picks the color from the map."""


class _Past(Model):
    """A base of its own, so that this field comes first in files and in the inspector."""

    seconds: Annotated[float, Slider(0.05, 1, "s", (0.01, 10))] = 0.3
    """The ribbon's length, as the time that the particle took to travel it."""


class Ribbon(Strip, _Past):
    """A strip that follows each particle's path. It takes on the particle's color and alpha."""

    width: _Width = Ramp(start=6, end=0)
    """The width from head to tail."""
    color: Shade = "#ffffff"
    """The color from head to tail."""
    run_out: Annotated[bool, RARE] = False
    """When the particle dies, or a trigger clears it, the tail catches up with the head instead of
    vanishing at once.
    """
    rounded: Annotated[bool, RARE] = False
    """Smooths the ribbon's corners, for fast swings that last only a few frames."""
    stays_behind: Annotated[bool | None, RARE] = None
    """In local space, leaves the ribbon in the world as the effect moves, like the trail behind a
    sword. Without it, only the ribbons of particles that have no motion of their own stay behind.
    """


class Beam(Strip):
    """A strip from the layer to the copy's target, for as long as a particle lives.

    It takes on the particle's color and alpha, and the particle's scale multiplies its width.
    """

    jag: Annotated[float, Slider(0, 60, "px", (0, limits.PIXELS))] = 0.0
    """How far it zigzags to each side, as lightning does."""
    strikes: Annotated[float, Slider(0, 30, "1/s", (0, 1000))] = 12.0
    """How many times a second it takes a new jagged shape. At 0 it keeps one."""
    branches: Annotated[int, Slider(0, 8, limits=(0, limits.BRANCHES))] = 0
    """How many thinner beams fork off it."""
    sag: Annotated[float, Slider(-100, 100, "px")] = 0.0
    """How far its middle hangs down, as a rope's does."""
    segments: Annotated[int, Slider(2, 64, limits=(1, limits.BEAM_SEGMENTS)), RARE] = 16
    """How many straight pieces it is made of."""
    branch_length: Annotated[Fraction, RARE] = 0.3
    """The longest branch, as a fraction of the beam."""
    length: Annotated[Length, RARE] = 200.0
    """Its length while there is no target. It then points to the layer's right."""
    seed: Annotated[int, Slider(0, 100, limits=(0, 2**32 - 1)), RARE] = 0
    """Picks the jagged shapes. Layers with the same seed match, as a core and its glow should."""
