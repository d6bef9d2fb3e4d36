"""Turns the paths in an effect file into absolute ones and back, through linked folders too."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..errors import FieldPath
from .base import Model
from .traversal import walk


def joined(folder: Path, relative: str) -> Path:
    """The absolute path, with no `..` left in it. Links are followed only where they matter.

    To the file system, `..` in a linked folder leads to the parent of the link's target. Where no
    file is there but one is beside the link itself, that one is meant: motefx 0.1 saved such paths.
    """
    whole = folder / relative
    plain = Path(os.path.normpath(whole))
    if ".." in whole.parts:
        with suppress(OSError, ValueError):  # a name that no file can have
            real = _real(_real(folder) / relative)
            if real != _real(plain) and (real.exists() or not plain.exists()):
                return real
    return plain


def relative_to(file: Path, folder: Path) -> Path:
    """The file's path relative to the folder, or its absolute path if it is on another drive."""
    routes = []
    with suppress(ValueError):
        routes.append(Path(os.path.relpath(file, folder)))
        if ".." not in (*routes[0].parts, *folder.parts, *file.parts):
            return routes[0]
    with suppress(OSError, ValueError):
        start, end = _real(folder), _real(file.parent) / file.name
        routes = [route for route in routes if _real(start / route) == _real(end)]
        routes.append(Path(os.path.relpath(end, start)))
    return min(routes, key=lambda route: route.parts.count(".."), default=file)


def absolute_images(effect: Model) -> Iterator[tuple[FieldPath, str]]:
    """A warning for each image that a saved effect names in full, as it must on another drive."""
    for path, spec, image in walk(effect):
        if spec.kind == "image" and image and re.match("([A-Za-z]:)?/", image):
            remedy = "embed it, or move it to the effect's drive"
            yield path, f"{image} is an absolute path, which other computers will lack: {remedy}"


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # unlike `Path.resolve`, it bears a loop of links
