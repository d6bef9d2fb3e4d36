"""How an effect is baked into pictures. A game ignores these settings."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import model_validator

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


class Bake(Model):
    """The settings of the Export dialog and of `motefx bake`."""

    format: Annotated[BakeFormat, Section("File")] = "sheet"
    """A PNG sheet with its atlas, a PNG for each frame, or an animation."""
    columns: Annotated[int | None, Slider(1, 16, limits=(1, MOST_FRAMES))] = None
    """Frames across the sheet. Without it, the sheet is about square."""
    padding: Annotated[int, Slider(0, 8, "px", (0, 256))] = 0
    """The gap between frames on the sheet."""
    quality: Annotated[int, Slider(1, 100, limits=(1, 100))] = 100
    """For WebP. 100 loses nothing; less makes a smaller file."""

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
    def _check_matte(self) -> Self:
        if self.matte and len(self.matte) > len("#rrggbb"):
            reason = f'{brief(self.matte)} is not allowed: it should be opaque, as "#rrggbb"'
            raise EffectError(reason, ("matte",))
        return self
