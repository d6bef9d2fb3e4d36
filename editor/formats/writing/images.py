"""The images that go beside an exported emitter."""

from collections.abc import Callable
from typing import TypeAlias

from ....engine.arrays import Array
from ....engine.images import encode_png

SaveImage: TypeAlias = Callable[[Array], str]
"""Has the pixels written beside the emitter's file, and gives the name that they will have."""


def png_bytes(pixels: Array) -> bytes:
    """A lightly compressed PNG, since the export dialog encodes every frame for each preview."""
    return encode_png(pixels, compress_level=3)
