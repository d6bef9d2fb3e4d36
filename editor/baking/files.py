"""Writes a bake. Its files are swapped in only when all of them are complete."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image
from PIL.Image import DecompressionBombError
from PIL.PngImagePlugin import PngInfo

from ...engine import EffectError
from ...engine.arrays import Array
from ...engine.errors import brief
from ...engine.model.files import format_json, read_bytes
from ..files import sheets
from ..files.writer import Writer
from .animation import encode_animation
from .baked import Baked
from .pixels import bleed
from .progress import Progress, unwatched
from .sheet import atlas, frame_names, sheet_grid, sheet_pixels

SUFFIXES = {"sheet": ".png", "sequence": ".png", "gif": ".gif", "apng": ".apng", "webp": ".webp"}


def format_for(output: Path, preferred: str) -> str:
    """The format that a file's suffix calls for: `preferred`, if it can have that suffix."""
    suffix = output.suffix.lower()
    if suffix == SUFFIXES[preferred] or (suffix, preferred) == (".png", "apng"):
        return preferred
    for name, usual in SUFFIXES.items():
        if suffix == usual:
            return name
    known = ", ".join(dict.fromkeys(SUFFIXES.values()))
    raise EffectError(f"{brief(suffix)} is not one of {known}", file=output)


def _targets(baked: Baked, output: Path) -> list[Path]:
    if baked.settings.format == "sequence":
        return [output.with_name(name) for name in frame_names(output.stem, len(baked.frames))]
    return [output] if baked.settings.is_animation else [output, output.with_suffix(".atlas.json")]


def write(
    baked: Baked, output: Path, progress: Progress = unwatched, writer: Writer | None = None
) -> list[Path]:
    """Returns the files written. After an error or a cancel, older ones are as they were."""
    paths, writer = _targets(baked, output), writer or Writer(named=output)
    writer.protect(baked.sources, "an image that the effect uses")
    writer.check(paths)
    files = dict(zip(paths, _contents(baked, output, progress), strict=True))
    progress("Writing", 1)
    if baked.settings.format == "sheet" and _is_unsigned_sheet(*paths):
        writer.agree(paths)
    writer.write(files)
    return paths


def _is_unsigned_sheet(image: Path, atlas_file: Path) -> bool:
    """Whether motefx 0.1 baked the two. It signed nothing, but its atlas names it and the image."""
    try:
        text = read_bytes(atlas_file) if atlas_file.is_file() else b""
        meta = json.loads(text)["meta"]
        with Image.open(image) as sheet:
            described = meta["app"], meta["image"], meta["size"]["w"], meta["size"]["h"]
            is_pair = described == ("motefx", image.name, *sheet.size)
    except (OSError, ValueError, LookupError, TypeError, RecursionError, DecompressionBombError):
        return False
    return is_pair and text.endswith((b"}\n", b"}\r\n"))  # with no signature, not even a stale one


def leftover_warning(baked: Baked, output: Path) -> str | None:
    """A game that loads a sequence by its names would also play the end of an older, longer one."""
    following = output.with_name(frame_names(output.stem, len(baked.frames) + 1)[-1])
    if baked.settings.format == "sequence" and following.exists():
        return f"{following.name} and any after it are left from a longer sequence"
    return None


def _contents(baked: Baked, output: Path, progress: Progress) -> Iterator[bytes]:
    if baked.settings.is_animation:
        yield encode_animation(baked, progress)
    elif baked.settings.format == "sheet":
        progress("Writing", 0)
        chunks = PngInfo()
        chunks.add_text(sheets.KEYWORD, json.dumps(sheet_grid(baked)._asdict()))
        yield _png(sheet_pixels(baked), progress, 0.5, chunks)
        text = format_json(atlas(baked, output.stem, output.name))
        yield text.encode(errors="replace")
    else:
        for index, frame in enumerate(baked.frames):
            pixels = frame.copy()
            if baked.settings.alpha == "straight":
                bleed(pixels)
            yield _png(pixels, progress, index / len(baked.frames))


def _png(
    pixels: Array, progress: Progress, fraction: float, chunks: PngInfo | None = None
) -> bytes:
    class Watched(io.BytesIO):
        """A large sheet takes seconds to compress, and each chunk is a chance to cancel."""

        def write(self, chunk: Any, /) -> int:
            progress("Writing", fraction)
            return super().write(chunk)

    file = Watched()
    Image.fromarray(pixels).save(file, "PNG", pnginfo=chunks)
    return file.getvalue()
