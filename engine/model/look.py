"""How an emitter's particles are drawn."""

from typing import Annotated, Any, Literal, TypeAlias

from .. import limits
from .base import Model
from .colors import Color, Paint, Shade
from .fields import RARE, Fraction, Kind, Slider
from .shading import Erode, Merge
from .sprite import Sprite
from .strips import Beam, MapBy, Ribbon
from .values import Value, parse_numbers

Blend: TypeAlias = Literal["normal", "add", "multiply", "screen"]
_SCALE = Slider(0, 4, "×", (-10_000, 10_000))
_SMALL = Slider(0, 40, "px", (0, limits.PIXELS))


def _parse_pivot(given: Any) -> Any:
    pivot = parse_numbers(given, "[x, y]")
    if not isinstance(pivot, tuple):
        raise ValueError(f"{pivot:g} is not allowed: it should be [x, y], as in [0.5, 1]")
    return pivot


Pivot: TypeAlias = Annotated[tuple[float, float], Kind("pivot", _parse_pivot)]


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
    """With the normal blend, mixes toward additive: at 0 a particle covers what is behind it, and
    at 1 it adds light.
    """
    align: Annotated[Literal["none", "launch", "velocity"], RARE] = "none"
    """Turns each sprite to face the direction that it was launched in, or the one that it is moving
    in now. Its rotation is added to that.
    """
    stretch: Annotated[float, Slider(0, 0.1, "s", (0, 10)), RARE] = 0.0
    """Draws sprites as streaks that point the way they move. Each is lengthened by the distance
    that it travels in this time.
    """
    snap: Annotated[float, Slider(0, 8, "px", (0, limits.PIXELS)), RARE] = 0.0
    """Keeps sprites' corners, ribbons and merged shapes on a grid of this size, for pixel art."""
    rotation_steps: Annotated[int | None, Slider(1, 32, limits=(1, 360)), RARE] = None
    """For pixel art: limits sprites to this many angles. With 4, they turn only by right angles."""
    pivot: Annotated[Pivot, Slider(0, 1, limits=(-100, 100)), RARE] = (0.5, 0.5)
    """The point of the sprite that sits on the particle, in fractions from its top left."""
    random_flip: Annotated[Literal["none", "x", "y", "both"], RARE] = "none"
    """Mirrors a random half of the sprites horizontally, vertically or both."""
    erode: Annotated[Erode | None, RARE] = None
    """Dissolves each sprite over its life."""
    color_map: Annotated[Shade | None, RARE] = None
    """Replaces the sprite's colors by a gradient. Stepped stops give flat, cel-shaded bands."""
    map_by: Annotated[MapBy, RARE] = "brightness"
    """What picks the color from the map: the sprite's brightness, its alpha, or how far its alpha
    is above the erosion amount. For a built-in shape, brightness is the same as alpha.
    """
    merge: Annotated[Merge | None, RARE] = None
    """Fuses the layer's particles into one shape."""
    on_top: Annotated[Literal["newest", "oldest"], RARE] = "newest"
    """Which particles cover the others."""
    ribbon: Annotated[Ribbon | None, RARE] = None
    """Draws a ribbon behind each particle."""
    beam: Annotated[Beam | None, RARE] = None
    """Draws a beam to the copy's target."""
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
