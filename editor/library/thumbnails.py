"""Keeps thumbnails on disk, each with the crop that it was drawn in."""

import hashlib
import json
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from PySide6.QtGui import QImage, QImageWriter

from ...engine import Effect
from ...engine.effects.locating import image_files
from ...engine.model.files import file_stamp, replacing
from .thumbnail_player import Crop

_MOST_KEPT = 1000


def file_for(folder: Path, effect: Effect, *settings: object) -> Path:
    """The cache file for a thumbnail. Its name is a hash of all that would change the picture."""
    stamps = {image: file_stamp(image) for image in image_files(effect)}
    text = json.dumps([version("motefx"), effect.to_dict(), stamps, settings])
    return folder / f"{hashlib.sha256(text.encode()).hexdigest()[:32]}.png"


def keep(thumbnail: QImage, crop: Crop, file: Path) -> None:
    """Saves a thumbnail with its crop noted in it, and deletes the oldest beyond `_MOST_KEPT`."""
    thumbnail.setText("framing", json.dumps(crop))
    with suppress(OSError):  # without a cache, it is only drawn again next time
        file.parent.mkdir(parents=True, exist_ok=True)
        with replacing(file) as temporary:
            QImageWriter(str(temporary), b"png").write(thumbnail)
        newest_first = sorted(file.parent.glob("*.png"), key=lambda png: -png.stat().st_mtime)
        for old in newest_first[_MOST_KEPT:]:
            old.unlink()


def crop_of(thumbnail: QImage) -> Crop | None:
    """The crop that `keep` noted in a thumbnail, if any."""
    text = thumbnail.text("framing")
    return Crop(*json.loads(text)) if text else None
