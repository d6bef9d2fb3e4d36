"""Reads the atlases of other tools: TexturePacker's JSON, Cocos2d's, Starling's and libGDX's."""

import json
import plistlib
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError

import numpy as np
from PIL import Image

from ....engine import EffectError, limits
from ....engine.arrays import Array
from ....engine.model.files import parse_json
from .xml_text import parse_xml

_LARGEST_FILE = 8 * 2**20
_LARGEST_SIDE = limits.IMAGE_SIDE // 2
_DAMAGE = (EffectError, ExpatError, OSError, ValueError, LookupError, TypeError, AttributeError)


class Region(NamedTuple):
    """Where an image lies in a sheet. The numbers are as its file gave them, and may be bad."""

    sheet: str
    x: Any
    y: Any
    width: Any
    """This and `height` are those of the upright image."""
    height: Any
    turns: int = 0
    """The quarter turns anticlockwise that set it upright."""
    trim: tuple[Any, ...] | None = None
    """If its clear edges were cut off: its left and top in the original, and that one's size."""

    def full_size(self) -> tuple[int, int]:
        """Raises `ValueError` if the entry is unusable."""
        left, top, width, height = self._numbers()[4:]
        if min(width, height) < 1 or max(width, height, left, top, -left, -top) > _LARGEST_SIDE:
            raise ValueError("its atlas entry has an impossible size")
        return width, height

    def cut(self, sheet: Array) -> Array:
        x, y, width, height, left, top, *_ = self._numbers()
        across, down = (height, width) if self.turns else (width, height)
        part = np.rot90(sheet[y : y + down, x : x + across], self.turns)
        if not part.size:
            raise ValueError("its atlas entry lies outside the sheet")
        image = Image.new("RGBA", self.full_size())
        image.paste(Image.fromarray(part), (left, top))
        return np.asarray(image)

    def _numbers(self) -> list[int]:
        size = self.width, self.height
        try:
            return [round(float(n)) for n in (self.x, self.y, *size, *(self.trim or (0, 0, *size)))]
        except (TypeError, ValueError, OverflowError):
            raise ValueError("its atlas entry is damaged") from None


_Entries = Iterator[tuple[str, Region]]


def is_atlas_name(path: Path) -> bool:
    return path.suffix.lower() in _READERS


def regions_in(path: Path) -> dict[str, Region]:
    """By name in lower case. A file that is not an atlas has none."""
    try:
        status = path.stat()
    except OSError:
        return {}
    is_readable = is_atlas_name(path) and path.is_file() and status.st_size <= _LARGEST_FILE
    return _read(path, status.st_mtime_ns) if is_readable else {}


@lru_cache(maxsize=4096)
def _read(path: Path, version: int) -> dict[str, Region]:
    """Cached, or converting a folder would read every file again for each missing image."""
    regions: dict[str, Region] = {}
    try:
        for name, region in _READERS[path.suffix.lower()](path.read_bytes(), path.stem):
            sheet = PureWindowsPath(region.sheet).name
            regions.setdefault(name.lower(), region._replace(sheet=sheet))
    except (*_DAMAGE, RecursionError):
        return {}
    return regions


def _text(content: bytes) -> str:
    return content.decode(json.detect_encoding(content), errors="replace")


def _texture_packer(content: bytes, stem: str) -> _Entries:
    """A hash or an array of frames, or Phaser's list of several sheets."""
    atlas = parse_json(content)
    for sheet in atlas.get("textures") or [atlas]:
        frames = sheet["frames"]
        if isinstance(frames, list):
            frames = {frame["filename"]: frame for frame in frames}
        for name, entry in frames.items():
            box, kept = entry.get("frame", {}), entry.get("spriteSourceSize", {})
            whole = entry.get("sourceSize", box)
            trim = kept.get("x", 0), kept.get("y", 0), whole.get("w"), whole.get("h")
            image = sheet.get("image") or atlas["meta"]["image"]
            x, y, width, height = map(box.get, "xywh")
            yield name, Region(image, x, y, width, height, int(bool(entry.get("rotated"))), trim)


def _cocos(content: bytes, stem: str) -> _Entries:
    """Formats 1 to 3. An offset is from the original's center to the kept part's, with y up."""
    atlas = plistlib.loads(content)
    image = atlas.get("metadata", {}).get("textureFileName") or f"{stem}.png"

    def numbers(entry: dict[str, str], *keys: str) -> list[float]:
        text = next(entry[key] for key in keys if key in entry)
        return [float(number) for number in re.findall(r"-?[\d.]+", text)]

    for name, entry in atlas["frames"].items():
        entry = {"spriteOffset": "{0,0}", "textureRect": "", "spriteSourceSize": ""} | entry
        x, y, width, height = numbers(entry, "frame", "textureRect")
        across, up = numbers(entry, "offset", "spriteOffset")
        whole = numbers(entry, "sourceSize", "spriteSourceSize") or [width, height]
        trim = (whole[0] - width) / 2 + across, (whole[1] - height) / 2 - up, whole[0], whole[1]
        turns = int(bool(entry.get("rotated") or entry.get("textureRotated")))
        yield name, Region(image, x, y, width, height, turns, trim)


def _starling(content: bytes, stem: str) -> _Entries:
    """A turned entry's width and height are those that it takes up in the sheet."""
    root = parse_xml(_text(content))
    for entry in root.iterfind("SubTexture"):
        x, y, width, height = map(entry.get, ("x", "y", "width", "height"))
        if turns := int(entry.get("rotated") == "true"):
            width, height = height, width
        left, top = (-float(entry.get(key, 0)) for key in ("frameX", "frameY"))
        trim = left, top, entry.get("frameWidth", width), entry.get("frameHeight", height)
        image = root.get("imagePath") or f"{stem}.png"
        yield entry.attrib["name"], Region(image, x, y, width, height, turns, trim)


def _libgdx(content: bytes, stem: str) -> _Entries:
    """Each page follows a blank line. A page and each of its regions is a name, then `key: value`.

    Before release 1.9.13 the keys were xy, size, orig and offset. Now they are bounds and offsets.
    """
    for page in re.split(r"\n\s*\n", "\n".join(_text(content).splitlines())):
        blocks: list[tuple[str, dict[str, list[str]]]] = []
        for line in filter(None, map(str.strip, page.splitlines())):
            key, colon, value = line.partition(":")
            if not colon:
                blocks.append((line, {}))
            elif blocks:
                blocks[-1][1][key.strip()] = [part.strip() for part in value.split(",")]
        for name, keys in blocks[1:]:
            x, y, width, height = map(int, keys.get("bounds") or keys["xy"] + keys["size"])
            old = [*keys.get("offset", (0, 0)), *keys.get("orig", (width, height))]
            left, bottom, whole_width, whole_height = map(int, keys.get("offsets", old))
            trim = left, whole_height - height - bottom, whole_width, whole_height
            turns = -1 if keys.get("rotate") in (["true"], ["90"]) else 0
            region = Region(blocks[0][0], x, y, width, height, turns, trim)
            yield name, region
            # The packer takes a number off the end of a file's name, and keeps it as the index.
            if (index := keys.get("index", ["-1"])[0]) != "-1":
                yield f"{name}_{index}", region


_READERS: dict[str, Callable[[bytes, str], _Entries]] = {
    ".json": _texture_packer,
    ".plist": _cocos,
    ".xml": _starling,
    ".atlas": _libgdx,
    ".pack": _libgdx,
}
