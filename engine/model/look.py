"""How an emitter's particles are drawn."""

from typing import Annotated, Literal, TypeAlias

from .. import limits
from .base import Model
from .colors import Color, Paint, Shade
from .fields import RARE, Fraction, Slider
from .sprite import Sprite
from .values import Ramp, Value

Blend: TypeAlias = Literal["normal", "add", "multiply", "screen"]
_SCALE = Slider(0, 4, "×", (-10_000, 10_000))
_SMALL = Slider(0, 40, "px", (0, limits.PIXELS))


class Ribbon(Model):
    """A strip that follows each particle's path. It takes on the particle's color and alpha."""

    seconds: Annotated[float, Slider(0.05, 1, "s", (0.01, 10))] = 0.3
    """How much of the past the ribbon covers."""
    width: Annotated[Value, _SMALL] = Ramp(start=6, end=0)
    """The width from head to tail."""
    color: Shade = "#ffffff"
    """The color from head to tail."""
    soft: bool = True
    """Fades toward both edges."""


class HeadingLine(Model):
    """A line from each particle in the direction that it is moving."""

    length: Annotated[float, _SMALL] = 16.0
    """From the particle's center to the tip."""
    width: Annotated[float, _SMALL] = 2.0
    """The line's thickness."""
    color: Color = "#ffffff"
    """The line's color."""


class HealthBar(Model):
    """A bar over each particle that empties as it loses health."""

    width: Annotated[float, _SMALL] = 20.0
    """The length when full."""
    height: Annotated[float, _SMALL] = 3.0
    """The bar's thickness."""
    offset: Annotated[float, Slider(-40, 40, "px")] = -16.0
    """How far below the particle; negative is above."""
    color: Color = "#5fd068"
    """The health that is left."""
    background: Color = "#00000099"
    """The health that is lost."""


class ReachDisc(Model):
    """A disc under each hunter, as large as its reach."""

    color: Color = "#ff404033"
    """The disc's color."""


class Look(Model):
    """The sprite, its blend, and how size, opacity and color change over each life."""

    sprite: Sprite = Sprite(shape="soft_circle", size=16)
    """The picture that each particle shows."""
    blend: Blend = "normal"
    """Add and screen brighten what is behind, as light does; multiply darkens it."""
    scale: Annotated[Value, _SCALE] = 1.0
    """Multiplies the sprite's size."""
    alpha: Annotated[Value, Slider(0, 1, limits=(-100, 100))] = 1.0
    """Opacity, clamped to 0..1 when drawn."""
    color: Paint = "#ffffff"
    """Multiplies the sprite's colors."""
    fade_in: Fraction = 0.0
    """The fraction of each life spent fading in. Endless particles do not fade."""
    fade_out: Fraction = 0.0
    """The fraction of each life spent fading out."""
    scale_y: Annotated[Value | None, _SCALE, RARE] = None
    """A scale for the height alone; `scale` then sets only the width."""
    glow: Annotated[Value, Slider(0, 1, limits=(0, 1)), RARE] = 0.0
    """With the normal blend, mixes toward additive: 0 covers, 1 shines."""
    align: Annotated[Literal["none", "launch", "velocity"], RARE] = "none"
    """Adds the launch direction, or the present direction of travel, to the rotation."""
    stretch: Annotated[float, Slider(0, 0.1, "s", (0, 10)), RARE] = 0.0
    """Lengthens the sprite by the distance it covers in this time, and aligns it to velocity."""
    snap: Annotated[float, Slider(0, 8, "px", (0, limits.PIXELS)), RARE] = 0.0
    """Draws each sprite with its corner on a grid of this size, for pixel art."""
    on_top: Annotated[Literal["newest", "oldest"], RARE] = "newest"
    """Which particles cover the others."""
    ribbon: Annotated[Ribbon | None, RARE] = None
    """Draws a ribbon behind each particle."""
    heading_line: Annotated[HeadingLine | None, RARE] = None
    """Shows where each particle is heading."""
    health_bar: Annotated[HealthBar | None, RARE] = None
    """Shows each particle's health."""
    reach_disc: Annotated[ReachDisc | None, RARE] = None
    """Shows how far each hunter reaches."""

    @property
    def follows_motion(self) -> bool:
        return self.align == "velocity" or self.stretch > 0

    @property
    def shows_heading(self) -> bool:
        return self.follows_motion or self.heading_line is not None
