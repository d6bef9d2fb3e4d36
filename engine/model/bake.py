"""How an effect is baked into pictures. A game ignores these settings."""

import re
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from .. import limits
from ..errors import EffectError, brief
from .base import Model
from .colors import Color
from .fields import RARE, Fraction, ImagePath, Offset, Section, Slider
from .sprite import Size

MOST_FRAMES = 1024
LARGEST_SIDE = 8192
"""Of a sheet, and of a frame while it is supersampled. All frames together may fill one sheet."""

BakeFormat: TypeAlias = Literal["sheet", "sequence", "gif", "apng", "webp"]
BakeMotion: TypeAlias = Literal["still", "circle", "line", "forward"]


def parse_frame_size(text: str) -> tuple[int, int]:
    """Reads a size as it is typed: 32x48, or one number for a square."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[x×*]\s*(\d{1,9})\s*)?(?:px\s*)?", text.lower())
    size = (int(match[1]), int(match[2] or match[1])) if match else (0, 0)
    if not all(1 <= side <= LARGEST_SIDE for side in size):
        allowed = f"WIDTHxHEIGHT, such as 512x512, with sides from 1 to {LARGEST_SIDE}"
        raise EffectError(f"{brief(text)} is not allowed: it should be {allowed}")
    return size


class Bake(Model):
    """The settings of the Export dialog and of `motefx bake`."""

    format: Annotated[BakeFormat, Section("File")] = "sheet"
    """A PNG sheet with its atlas, a PNG for each frame, or an animation."""
    columns: Annotated[int | None, Slider(1, 16, limits=(1, MOST_FRAMES))] = None
    """Frames across the sheet. Without it, the sheet is about square."""
    padding: Annotated[int, Slider(0, 8, "px", (0, 256))] = 0
    """The gap between frames on the sheet."""
    extrude: Annotated[int, Slider(0, 4, "px", (0, 16)), RARE] = 0
    """Repeats each frame's edge pixels outward, so that filtering shows no seam between tiles."""
    aseprite: Annotated[bool, RARE] = False
    """Also describes the sheet as Aseprite does, with a tag for each animation, for Phaser."""
    godot: Annotated[bool, RARE] = False
    """Also writes a SpriteFrames resource for Godot."""
    quality: Annotated[int, Slider(1, 100, limits=(1, 100))] = 100
    """For WebP. 100 loses nothing; less makes a smaller file."""

    clips: Annotated[bool, Section("Animations"), RARE] = False
    """Bakes an intro, a loop and an outro that join exactly. The frames are then the loop's."""
    seeds: Annotated[int, Slider(1, 8, limits=(1, 64)), RARE] = 1
    """Bakes this many variations, one after another, from the effect's seed upward."""
    by_group: Annotated[bool, RARE] = False
    """Gives each group of layers files of its own."""
    motion: Annotated[BakeMotion, RARE] = "still"
    """Moves the effect as the stage does, or forward to the right with the frame keeping up."""
    reach: Annotated[float, Slider(10, 400, "px", (0.01, limits.PIXELS)), RARE] = 120.0
    """The circle's radius, or half the line's length."""
    speed: Annotated[float, Slider(10, 1500, "px/s", (0.01, limits.PIXELS)), RARE] = 300.0
    """How fast the effect moves."""

    frames: Annotated[int | None, Slider(1, 120, limits=(1, MOST_FRAMES)), Section("Time")] = None
    """How many frames. Without it, one cycle, or the whole of an effect that plays once."""
    fps: Annotated[float, Slider(6, 60, "1/s", (1, 120))] = 30.0
    """Frames a second."""
    start: Annotated[float, Slider(0, 5, "s", (0, limits.PREWARM_SECONDS))] = 0.0
    """The time of the first frame."""
    loop: bool = False
    """Makes the last frame lead exactly into the first."""

    size: Annotated[Size | None, Slider(16, 512, "px", (1, LARGEST_SIDE)), Section("Frame")] = None
    """Each frame's width and height. Without it, just enough to hold every particle."""
    fit: bool = False
    """Zooms and moves the effect so that it fills the size."""
    zoom: Annotated[float | None, Slider(0.1, 4, "×", (0.01, 100))] = None
    """Pixels to each of the effect's own. Without it, 1, or less where a sheet would be huge."""
    supersample: Annotated[int | None, Slider(1, 4, "×", (1, 8))] = None
    """Draws this many times larger, then shrinks. Without it, up to 4 where zoomed out."""
    center_x: Annotated[Offset, RARE] = 0.0
    """The point of the effect at the center of a frame that is not fitted, across."""
    center_y: Annotated[Offset, RARE] = 0.0
    """The point of the effect at the center of a frame that is not fitted, down."""

    alpha: Annotated[Literal["straight", "premultiplied"], Section("Transparency")] = "straight"
    """Straight suits any engine. Premultiplied keeps added light exact on every background."""
    matte: Color | None = None
    """A solid color to draw the effect on."""
    alpha_threshold: Fraction | None = None
    """Pixels at least this opaque become solid, and the rest clear."""

    pixel_art: Annotated[bool, Section("Pixel art")] = False
    """Snaps particles to whole pixels, and never blends neighboring pixels."""
    palette: ImagePath | None = None
    """The only colors to use: a .gpl, .hex or .pal file, or an image."""
    dither: bool = False
    """Mixes the palette's colors, and solid with clear, in a pattern that stays still."""
    outline: Annotated[Color | None, Field(examples=["#000000"]), RARE] = None
    """The color of a line round all that shows."""
    outline_width: Annotated[int, Slider(1, 4, "px", (1, 8)), RARE] = 1
    """How thick the outline is."""

    @property
    def outline_room(self) -> int:
        """The pixels that the outline adds on each side."""
        return self.outline_width if self.outline else 0

    @property
    def frame_size(self) -> tuple[int, int] | None:
        if self.size is None:
            return None
        width, height = self.size if isinstance(self.size, tuple) else (self.size, self.size)
        return round(width), round(height)

    @property
    def is_animation(self) -> bool:
        return self.format in ("gif", "apng", "webp")

    @model_validator(mode="after")
    def _check_colors(self) -> Self:
        for name, color in (("matte", self.matte), ("outline", self.outline)):
            if color and len(color) > len("#rrggbb"):
                reason = f'{brief(color)} is not allowed: it should be opaque, as "#rrggbb"'
                raise EffectError(reason, (name,))
        return self
