"""Finds the images that foreign files name: beside them, nearby, embedded or in an atlas."""

import base64
import io
import re
import zlib
from collections import ChainMap
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from ....engine import EffectError, limits
from ....engine.arrays import Array
from ....engine.errors import brief
from ....engine.images import IMAGE_SUFFIXES, decode_image, embed_image
from ....engine.model.files import read_json
from ..curves import Data
from ..notes import Notes

INFLATED_BYTES = 80 * 2**20
"""Room for the largest image allowed, as an uncompressed TIFF."""
_PIXELS_TOGETHER = 3 * limits.IMAGE_PIXELS
_IMAGE_FOLDERS = re.compile(r"(images?|imgs?|textures?|sprites?|assets|art|gfx|media)", re.I)


class Found(NamedTuple):
    reference: str
    """A path or a `data:` text, as a sprite takes it."""
    pixels: Array

    @classmethod
    def embedded(cls, pixels: Array) -> "Found":
        return cls(embed_image(pixels), pixels)


class Pictures:
    def __init__(self, folder: Path, notes: Notes) -> None:
        self._folder = folder.resolve()
        self._notes = notes
        self._found: dict[tuple[str, bool], Found | str] = {}
        self._pixels = 0
        self._listed: dict[Path, dict[str, Path]] = {}
        self._decoded: dict[Path, Array] = {}

    def find(self, name: str, only_beside: bool = False) -> Found | str:
        """The image, or why there is none."""
        if (name, only_beside) not in self._found:
            try:
                result = self._look_for(name, only_beside) or f"{brief(name)} was not found"
            except (OSError, ValueError) as error:
                result = f"{brief(name)} cannot be used: {error}"
            self._found[name, only_beside] = result
        return self._found[name, only_beside]

    def named_after(self, stem: str) -> list[str]:
        """Nearby images called as the effect is, such as flame.png or flame-2.png for flame."""
        pattern = re.compile(re.escape(stem) + r"([-_ ]?\d+)?", re.IGNORECASE)
        images = (path for folder in self._nearby for path in self._images_in(folder).values())
        return list(dict.fromkeys(p.name for p in images if pattern.fullmatch(p.stem)))[:8]

    def usable(self, field: str, results: Sequence[Found | str]) -> list[Found]:
        """The images among the results. Each failure is noted."""
        found = [result for result in results if isinstance(result, Found)]
        outcome = "it is left out" if found else "a soft circle stands in"
        for problem in [r for r in results if isinstance(r, str)] if results else ["none is named"]:
            self._notes.approximated(field, f"no image: {problem}, so {outcome}")
        return found

    def _look_for(self, name: str, only_beside: bool) -> Found | None:
        if name.startswith("data:"):
            return unpack(name.partition(",")[2])
        parts = PureWindowsPath(name).parts
        if not parts:
            return None
        wanted = parts[-1].lower()
        folders = [self._folder] if only_beside else self._nearby
        if not only_beside and not PureWindowsPath(name).anchor:
            folders = [self._folder.joinpath(*parts[:-1]), *folders]
        for folder in folders:
            if (path := self._images_in(folder).get(wanted)) and path.is_file():
                return Found(path.as_posix(), self._decode(path))
        if not only_beside:
            for key in (name.lower(), wanted, f"{wanted}.png", wanted.rpartition(".")[0]):
                if key in self._frames:
                    return self._cut(*self._frames[key])
        return None

    def _decode(self, path: Path) -> Array:
        if path not in self._decoded:
            self._spend(0)
            self._decoded[path] = decode_image(path)
            self._spend(self._decoded[path].size // 4)
        return self._decoded[path]

    def _spend(self, pixels: int) -> None:
        self._pixels += pixels
        if self._pixels > _PIXELS_TOGETHER:
            raise ValueError(f"the images together have more than {_PIXELS_TOGETHER} pixels")

    def _images_in(self, folder: Path) -> dict[str, Path]:
        """By name in lower case, with the suffix and without."""
        if folder not in self._listed:
            images = [path for path in _entries(folder) if path.suffix.lower() in IMAGE_SUFFIXES]
            by_stem = {path.stem.lower(): path for path in images}
            self._listed[folder] = by_stem | {path.name.lower(): path for path in images}
        return self._listed[folder]

    @cached_property
    def _nearby(self) -> list[Path]:
        """This folder and the one above, and the image folders of both. Nearest first."""
        folders = []
        for folder in (self._folder, self._folder.parent):
            folders += [folder, *(p for p in _entries(folder) if _IMAGE_FOLDERS.fullmatch(p.name))]
        return folders

    @cached_property
    def _frames(self) -> dict[str, tuple[Path, Any]]:
        """Every frame of the TexturePacker atlases nearby, with the path of its sheet."""
        files = (path for folder in self._nearby for path in _entries(folder))
        atlases = [path for path in files if path.suffix.lower() == ".json" and path.is_file()]
        return dict(ChainMap(*(_atlas_frames(path, path.stat().st_mtime_ns) for path in atlases)))

    def _cut(self, sheet: Path, entry: Any) -> Found:
        try:
            x, y, width, height = (int(entry["frame"][key]) for key in "xywh")
            whole = [int(entry.get("sourceSize", entry["frame"])[key]) for key in "wh"]
            left, top = (int(entry.get("spriteSourceSize", {}).get(key, 0)) for key in "xy")
        except (KeyError, TypeError, AttributeError, OverflowError):
            raise ValueError("its atlas entry is damaged") from None
        if min(whole) < 1 or max(*whole, abs(left), abs(top)) > limits.IMAGE_SIDE // 2:
            raise ValueError("its atlas entry has an impossible size")
        self._spend(whole[0] * whole[1])
        pixels = self._decode(sheet)[y:, x:]
        part = np.rot90(pixels[:width, :height]) if entry.get("rotated") else pixels
        frame = Image.new("RGBA", (whole[0], whole[1]))
        frame.paste(Image.fromarray(part[:height, :width]), (left, top))
        return Found.embedded(np.asarray(frame))


def unpack(data: str | bytes) -> Found:
    """An image from base64, gzipped or not. Raises `ValueError` or `OSError` with the reason."""
    if isinstance(data, str):
        data = base64.b64decode("".join(data.split()).rstrip("=") + "===")
    if data[:2] == b"\x1f\x8b" or data[:1] == b"\x78":
        try:
            data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, INFLATED_BYTES + 1)
        except zlib.error:
            raise ValueError("it is damaged") from None
        if len(data) > INFLATED_BYTES:
            raise ValueError(f"it inflates past the limit of {INFLATED_BYTES >> 20} MB")
    return Found.embedded(decode_image(io.BytesIO(data)))


def sprite_of(frames: Sequence[Found], flipbook: Data | None = None) -> Data:
    references = [frame.reference for frame in frames]
    if len(set(references)) > 1:
        return {"images": references, "flipbook": flipbook or {"mode": "random"}}
    return {"image": references[0]} if references else {"shape": "soft_circle"}


@lru_cache(maxsize=4096)
def _atlas_frames(path: Path, version: int) -> dict[str, tuple[Path, Any]]:
    """Cached, or converting a folder would read every file again for each missing image."""
    try:
        atlas = read_json(path)
        sheet = path.parent / PureWindowsPath(atlas["meta"]["image"]).name
        listed = atlas["frames"]
        if isinstance(listed, list):
            listed = {frame["filename"]: frame for frame in listed}
        return {name.lower(): (sheet, frame) for name, frame in listed.items()}
    except (EffectError, KeyError, TypeError, AttributeError):
        return {}  # some other JSON


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir(), key=str)
    except (OSError, ValueError):
        return []
