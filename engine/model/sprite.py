"""The picture that each particle shows."""

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import model_validator

from .. import limits
from ..errors import EffectError
from .base import Model
from .fields import RARE, Fraction, ImagePath, Kind, Slider, at_most
from .values import Value, parse_numbers

ShapeName: TypeAlias = Literal[
    "pixel",
    "circle",
    "soft_circle",
    "diamond",
    "soft_diamond",
    "line",
    "ring",
    "star",
    "puff",
    "arc",
]


def _parse_size(given: Any) -> Any:
    return parse_numbers(given, "a number or [width, height]")


Size: TypeAlias = Annotated[float | tuple[float, float], Kind("size", _parse_size)]
_Cells: TypeAlias = Annotated[int, Slider(1, 16, limits=(1, limits.FRAMES))]


class Flipbook(Model):
    """Plays frames cut from a grid in one image, or taken from a list of images."""

    columns: _Cells = 1
    """Frames across the image."""
    rows: _Cells = 1
    """Frames down the image."""
    count: Annotated[_Cells | None, RARE] = None
    """How many frames there are, if the last cells of the grid are empty."""
    mode: Literal["life", "rate", "random", "ordered"] = "life"
    """Life plays the frames once over each particle's life, and rate plays them at a set speed.
    Random and ordered give each particle one still frame, at random or in turn.
    """
    fps: Annotated[float, Slider(1, 60, "1/s", (0.001, 1000))] = 12.0
    """Frames a second, in rate mode."""
    loop: Annotated[bool, RARE] = True
    """In rate mode, start over after the last frame instead of holding it."""
    random_start: Annotated[bool, RARE] = False
    """Each particle begins on a random frame."""
    blend: Annotated[bool, RARE] = False
    """Fades from each frame to the next, so that a few frames play smoothly."""

    @model_validator(mode="after")
    def _check_grid(self) -> Self:
        cells = self.columns * self.rows
        if cells > limits.FRAMES:
            raise EffectError(f"{cells} frames are not allowed: the most is {limits.FRAMES}")
        if self.count and self.count > cells:
            reason = f"{self.count} is not allowed: the grid has {cells} cells"
            raise EffectError(reason, ("count",))
        return self


class Sprite(Model):
    """A built-in shape, an image or a list of images."""

    shape: Annotated[ShapeName | None, RARE] = None
    """A white shape that needs no file. With no shape or image, a soft circle."""
    image: Annotated[ImagePath | None, RARE] = None
    """An image file, relative to the effect file."""
    images: Annotated[tuple[ImagePath, ...], at_most(limits.FRAMES), RARE] = ()
    """Several images, as the frames of a flipbook."""
    size: Annotated[Size | None, Slider(1, 256, "px", (0.001, limits.PIXELS)), RARE] = None
    """The size at scale 1. Without it, the shape's or the frame's own size."""
    smooth: Annotated[bool, RARE] = True
    """Blends neighboring pixels when scaled. Switch it off for pixel art."""
    flipbook: Annotated[Flipbook | None, RARE] = None
    """Animates the sprite."""
    thickness: Annotated[Value | None, Slider(0, 1, "×", (-100, 100)), RARE] = None
    """The thickness of a ring or an arc, as a fraction of its radius. A curve thins a shockwave as
    it grows.
    """
    arc: Annotated[float, Slider(10, 360, "°", (1, 360)), RARE] = 140.0
    """How much of a full turn an arc covers. Its middle is on the right."""
    taper: Annotated[Fraction, RARE] = 1.0
    """How much an arc thins toward its ends. At 1 it is a crescent."""
    points: Annotated[int, Slider(3, 16, limits=(2, 64)), RARE] = 5
    """How many points a star has."""
    depth: Annotated[float, Slider(0, 0.95, limits=(0, 0.99)), RARE] = 0.5611
    """How far in the notches between a star's points go, as a fraction of its radius."""

    @model_validator(mode="after")
    def _check_one_source(self) -> Self:
        given = [name for name in ("shape", "image", "images") if getattr(self, name)]
        if len(given) > 1:
            raise EffectError(f"{' and '.join(given)} are not allowed together: keep one")
        return self
