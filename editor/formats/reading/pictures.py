"""Finds the images that foreign files name: beside them, nearby, embedded or in an atlas."""

import base64
import io
import re
import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from ....engine import EffectError, limits
from ....engine.arrays import Array
from ....engine.errors import brief
from ....engine.images import IMAGE_SUFFIXES, decode_image, embed_image
from ....engine.model.files import read_json
from ..curves import Data
from ..notes import Notes
from .atlases import Region, is_atlas_name, regions_in
from .folders import Folders

INFLATED_BYTES = 80 * 2**20
"""Room for the largest image allowed, as an uncompressed TIFF."""
_PIXELS_TOGETHER = 3 * limits.IMAGE_PIXELS
_MOST_ATLASES = 500
_Regions = dict[str, tuple[Path, Region]]
"""Each with its atlas."""


class Found(NamedTuple):
    reference: str
    """A path or a `data:` text, as a sprite takes it."""
    pixels: Array

    @classmethod
    def embedded(cls, pixels: Array) -> "Found":
        return cls(embed_image(pixels), pixels)


class Pictures:
    def __init__(self, folder: Path, notes: Notes) -> None:
        self._folders = Folders(folder)
        self._notes = notes
        self._found: dict[tuple[str, bool], Found | str] = {}
        self._pixels = 0
        self._listed: dict[Path, dict[str, Path]] = {}
        self._decoded: dict[Path, Array] = {}
        self._atlases: set[Path] = set()

    @property
    def files(self) -> tuple[Path, ...]:
        """The images and atlases that were used, including those whose pixels were embedded."""
        return (*self._decoded, *self._atlases)

    def find(self, name: str, only_beside: bool = False) -> Found | str:
        """The image, or why there is none."""
        if (name, only_beside) not in self._found:
            try:
                result = self._look_for(name, only_beside) or f"{brief(name)} was not found"
            except (OSError, ValueError) as error:
                result = f"{brief(name)} cannot be used: {error}"
            self._found[name, only_beside] = result
        return self._found[name, only_beside]

    def at(self, path: Path) -> Found | str:
        """The image in this very file, or why it cannot be used."""
        try:
            return Found(path.as_posix(), self._decode(path))
        except (OSError, ValueError) as error:
            return f"{brief(path.name)} cannot be used: {error}"

    def made(self, pixels: Array) -> Found | str:
        """Embeds an image that a reader has drawn or cut out, if the limit leaves room for it."""
        try:
            self._spend(pixels.size // 4)
        except ValueError as error:
            return str(error)
        return Found.embedded(pixels)

    def find_asset(self, uuid: str) -> Found | str:
        """The image that has this id in the .meta file that Cocos Creator keeps beside it."""
        try:
            return self._look_for_asset(uuid) or f"no .meta file has the uuid {brief(uuid)}"
        except (OSError, ValueError) as error:
            return f"the image with the uuid {brief(uuid)} cannot be used: {error}"

    def named_after(self, stem: str) -> list[str]:
        """Nearby images called as the effect is, such as flame.png or flame-2.png for flame."""
        pattern = re.compile(re.escape(stem) + r"([-_ ]?\d+)?", re.IGNORECASE)
        images = (p for folder in self._folders.nearby for p in self._images_in(folder).values())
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
        given, places = PureWindowsPath(name), self._folders
        parts = given.parts[bool(given.anchor) :]
        if not parts:
            return None
        if only_beside:
            return self._from_file(parts[-1], [places.home])
        # A path may start at the effect, or at any folder above it that the game runs from.
        along = [folder.joinpath(*parts[:-1]) for folder in places.ancestors if parts[:-1]]
        if found := self._from_file(parts[-1], [*along, *places.nearby]):
            return found
        return (
            self._from_atlas(parts, self._nearby_regions)
            or self._from_file(parts[-1], places.project)
            or self._from_atlas(parts, self._project_regions)
        )

    def _from_file(self, name: str, folders: Iterable[Path]) -> Found | None:
        for folder in folders:
            if (path := self._images_in(folder).get(name.lower())) and path.is_file():
                return Found(path.as_posix(), self._decode(path))
        return None

    def _from_atlas(self, parts: Sequence[str], regions: _Regions) -> Found | None:
        """Packers differ in whether a region's name keeps its file's folder and suffix."""
        found = regions.get(_bare("/".join(parts))) or regions.get(_bare(parts[-1]))
        return self._cut(*found) if found else None

    @cached_property
    def _nearby_regions(self) -> _Regions:
        return self._regions_in(self._folders.nearby)

    @cached_property
    def _project_regions(self) -> _Regions:
        return self._regions_in(self._folders.project)

    def _regions_in(self, folders: Iterable[Path]) -> _Regions:
        """By whole name, and by the name's last part. The nearest atlas wins."""
        files = (path for folder in folders for path in self._folders.entries(folder))
        whole: _Regions = {}
        last: _Regions = {}
        for atlas in islice(filter(is_atlas_name, files), _MOST_ATLASES):
            for name, region in regions_in(atlas).items():
                whole.setdefault(_bare(name), (atlas, region))
                last.setdefault(_bare(name.rpartition("/")[2]), (atlas, region))
        return last | whole

    def _look_for_asset(self, uuid: str) -> Found | None:
        for folder in dict.fromkeys([*self._folders.nearby, *self._folders.project]):
            for meta in self._folders.entries(folder):
                if meta.suffix != ".meta" or not (asset := meta.with_name(meta.stem)).is_file():
                    continue
                if asset.suffix.lower() in IMAGE_SUFFIXES and uuid in _asset_ids(meta):
                    return Found(asset.as_posix(), self._decode(asset))
                if asset.suffix == ".plist" and (frame := _asset_ids(meta).get(uuid)):
                    regions = {_bare(name): each for name, each in regions_in(asset).items()}
                    return self._cut(asset, regions[frame]) if frame in regions else None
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
            entries = self._folders.entries(folder)
            images = [path for path in entries if path.suffix.lower() in IMAGE_SUFFIXES]
            by_stem = {path.stem.lower(): path for path in images}
            self._listed[folder] = by_stem | {path.name.lower(): path for path in images}
        return self._listed[folder]

    def _cut(self, atlas: Path, region: Region) -> Found:
        self._atlases.add(atlas)
        width, height = region.full_size()
        self._spend(width * height)
        sheet = self._images_in(atlas.parent).get(region.sheet.lower())
        if sheet is None:
            raise ValueError(f"its atlas's sheet, {brief(region.sheet)}, was not found")
        return Found.embedded(region.cut(self._decode(sheet)))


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


def _bare(name: str) -> str:
    """In lower case, and with no image suffix."""
    stem, dot, suffix = name.lower().rpartition(".")
    return stem if dot + suffix in IMAGE_SUFFIXES else name.lower()


def _asset_ids(meta: Path) -> dict[str, str]:
    """The uuids in one of Cocos Creator's .meta files: the asset's own, and its frames' by name."""
    try:
        data = read_json(meta)
        parts = data.get("subMetas", {}).items()
        frames = {part["uuid"]: _bare(part.get("name", key)) for key, part in parts}
        return {data["uuid"]: ""} | frames
    except (EffectError, KeyError, TypeError, AttributeError):
        return {}
