"""Reads the images that effects name. One that cannot be read becomes a placeholder."""

import base64
import io
import logging
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from . import limits
from .arrays import Array

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "TGA")
_log = logging.getLogger("motefx")


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Array
    """Rows of RGBA bytes, with straight alpha."""
    problem: str = ""
    """Why this is a placeholder, if it is one."""


def read_image(source: str) -> Picture:
    """The picture at a path or in a `data:` text. A file is read again once it has changed."""
    if source.startswith("data:"):
        return _read(source, None)
    try:
        status = Path(source).stat()
    except OSError:
        return _read(source, None)
    return _read(source, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=limits.FRAMES)
def _read(source: str, version: object) -> Picture:
    try:
        if source.startswith("data:"):
            return Picture(decode_image(io.BytesIO(base64.b64decode(source.partition(",")[2]))))
        if not Path(source).is_file():
            raise ValueError("there is no such file")
        return Picture(decode_image(Path(source)))
    except (OSError, ValueError) as error:
        name = "an embedded image" if source.startswith("data:") else f"the image {source!r}"
        problem = f"{name} cannot be used: {error}" if source else "no image is chosen"
        _log.warning("%s", problem)
        return Picture(_placeholder(), problem)


def decode_image(file: Path | io.BytesIO) -> Array:
    """RGBA bytes with straight alpha. Raises `ValueError` or `OSError` with the reason."""
    from PIL import Image, ImageOps  # here, so that importing the engine stays light

    too_large = f"it is larger than {limits.IMAGE_PIXELS} pixels, or {limits.IMAGE_SIDE} on a side"
    try:
        with Image.open(file, formats=_FORMATS) as image:
            if (
                max(image.size) > limits.IMAGE_SIDE
                or image.width * image.height > limits.IMAGE_PIXELS
            ):
                raise ValueError(too_large)
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I;16"):  # converting would clip these, not scale them
                upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
            return np.asarray(upright.convert("RGBA"))
    except Image.DecompressionBombError:
        raise ValueError(too_large) from None
    except (Image.UnidentifiedImageError, SyntaxError):
        raise ValueError(f"it is damaged, or is not one of {', '.join(_FORMATS)}") from None


def embed_image(pixels: Array) -> str:
    """RGBA bytes as a `data:` text that can stand wherever an image's path does."""
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    return "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()


def _placeholder() -> Array:
    y, x = np.indices((16, 16)) // 4
    return np.array([[255, 0, 255, 255], [48, 0, 48, 255]], np.uint8)[(x + y) % 2]
