"""The images that go beside an exported emitter."""

import io
from collections.abc import Callable
from typing import TypeAlias

from PIL import Image

from ....engine.arrays import Array

SaveImage: TypeAlias = Callable[[Array], str]
"""Has the pixels written beside the emitter's file, and gives the name that they will have."""


def png_bytes(pixels: Array) -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=3)
    return file.getvalue()
