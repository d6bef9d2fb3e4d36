"""Reads the images that effects name. One that cannot be read becomes a placeholder."""

import base64
import io
import logging
import re
import struct
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

import numpy as np

from . import limits
from .arrays import Array
from .caches import SharedCache, cached_on
from .model.files import file_stamp

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "TGA")
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".tga")
REMOTE = "data:remote,"
"""Put before a network path, so that nothing takes it for a file to look at."""
_NAME = re.compile(r"data:image/\w+;name=([^;,]{1,2400});")
_log = logging.getLogger("motefx")


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Array
    """Rows of RGBA bytes, with straight alpha."""
    problem: str = ""
    """Why this is a placeholder, if it is one."""


_rereads = 0
_pictures = SharedCache[Picture](96, lambda picture: picture.pixels.nbytes)


def image_key(source: str) -> tuple[str, object]:
    """A cache key that changes whenever `read_image` would give another picture."""
    return source, None if source.startswith("data:") else file_stamp(source)


def read_image(source: str) -> Picture:
    """The picture at a path or in a `data:` text. A file is read again once it has changed."""
    return _pictures.get(image_key(source), lambda: _read(source), len(source))


def held_image(owner: object, source: str) -> Picture:
    """Like `read_image`, but cached on `owner`, so that a step never waits for the disk."""
    return cached_on(owner, "_held", _rereads, lambda: read_image(source))


def reread_held_images() -> None:
    """Makes every `held_image` check its file again when it is next used."""
    global _rereads
    _rereads += 1


def _read(source: str) -> Picture:
    try:
        if source.startswith(REMOTE):
            source = source.removeprefix(REMOTE)
            raise ValueError("it is on a network share other than the effect's: copy it nearer")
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
                gray = np.asarray(upright)
                alpha = (gray != image.info.get("transparency", -1)) * np.uint8(255)
                upright = Image.fromarray(np.dstack([gray >> 8, alpha]).astype(np.uint8))
            return np.asarray(upright.convert("RGBA"))
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise ValueError(too_large) from None
    except (Image.UnidentifiedImageError, SyntaxError, EOFError, TypeError, struct.error):
        raise ValueError(f"it is damaged, or is not one of {', '.join(_FORMATS)}") from None


def encode_png(pixels: Array, compress_level: int = 6) -> bytes:
    from PIL import Image

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=compress_level)
    return file.getvalue()


def embed_png(content: bytes, name: str = "") -> str:
    """A `data:` text, which can stand wherever an image's path does."""
    parameter = f"name={quote(name[:200], safe='', errors='replace')};" if name else ""
    return f"data:image/png;{parameter}base64,{base64.b64encode(content).decode()}"


def embed_image(pixels: Array, name: str = "") -> str:
    return embed_png(encode_png(pixels), name)


def embedded_name(source: str) -> str:
    """The name that a `data:` text carries, or "" for one with none and for a path."""
    match = _NAME.match(source)
    return unquote(match[1]) if match else ""


def _placeholder() -> Array:
    y, x = np.indices((16, 16)) // 4
    return np.array([[255, 0, 255, 255], [48, 0, 48, 255]], np.uint8)[(x + y) % 2]
