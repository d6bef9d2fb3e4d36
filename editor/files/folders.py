"""Where the editor keeps its own files. `MOTEFX_HOME` gathers them all in one folder."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths

_Place = QStandardPaths.StandardLocation


def home() -> Path | None:
    folder = os.environ.get("MOTEFX_HOME")
    return Path(folder).absolute() if folder else None


def recovery_folder() -> Path:
    return _within(_Place.GenericDataLocation) / "recovery"


def library_folder() -> Path:
    return _within(_Place.GenericDataLocation) / "library"


def saved_values_folder(kind: str) -> Path:
    return _within(_Place.GenericDataLocation) / kind


def thumbnail_folder() -> Path:
    return _within(_Place.GenericCacheLocation) / "thumbnails"


def _within(place: _Place) -> Path:
    return home() or Path(QStandardPaths.writableLocation(place), "motefx")
