"""Writes a bake. Its files are swapped in only when all of them are complete."""

import io
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from PIL import Image
from PIL.Image import DecompressionBombError
from PIL.PngImagePlugin import PngInfo

from ...engine import EffectError
from ...engine.arrays import Array
from ...engine.errors import brief
from ...engine.model.bake import Bake
from ...engine.model.files import format_json, read_bytes
from ..files import sheets
from ..files.names import file_stem, numbered_stems
from ..files.writer import Writer
from .animation import encode_animation
from .atlases import aseprite_atlas, sprite_frames, texture_packer_atlas
from .baked import Baked, frame_name
from .pixels import bleed
from .progress import Progress, no_progress
from .sheet import sheet_grid, sheet_pixels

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


def outputs(bakes: Sequence[Baked], output: Path) -> list[Path]:
    """The path of each bake's main file. A group's has the group's name, and a number if taken.

    Clips' names count as taken too, so that a group called "intro" does not clash with an intro
    clip.
    """
    paths: list[Path] = []
    taken: set[str] = set()
    for baked in bakes:
        stem = f"{output.stem}_{file_stem(baked.group, 'group')}" if baked.group else output.stem
        candidates = numbered_stems(stem)
        name = next(name for name in candidates if taken.isdisjoint(_names_used(baked, name)))
        taken |= _names_used(baked, name)
        paths.append(output.with_name(name + output.suffix))
    return paths


def _names_used(baked: Baked, stem: str) -> set[str]:
    """The names of a bake's file and clips, in lower case, since Windows and macOS ignore case."""
    return {name.casefold() for name in (stem, *(clip.title(stem) for clip in baked.clips))}


def write(
    baked: Baked | Sequence[Baked],
    output: Path,
    progress: Progress = no_progress,
    writer: Writer | None = None,
) -> list[Path]:
    """Writes what `bake` or `bake_all` gave, and returns the files.

    After an error or a cancel, existing files are unchanged.
    """
    bakes, writer = [baked] if isinstance(baked, Baked) else baked, writer or Writer(named=output)
    parts = list(zip(bakes, outputs(bakes, output), strict=True))
    paths = [path for part in parts for path in targets(*part)]
    writer.protect(bakes[0].sources, "an image that the effect uses")
    writer.check(paths)
    contents = (content for part in parts for content in _contents(*part, progress))
    files = dict(zip(paths, contents, strict=True))
    progress("Writing", 1)
    if bakes[0].settings.format == "sheet" and _is_unsigned_sheet(*paths[:2]):
        writer.agree(paths[:2])
    writer.write(files)
    return paths


def targets(baked: Baked, output: Path) -> list[Path]:
    """All the files that go with one of the `outputs`."""
    if baked.settings.format == "sequence":
        return [output.with_name(name) for name in baked.frame_names(output.stem)]
    return [output, *map(output.with_suffix, _descriptions(baked.settings))]


def _descriptions(settings: Bake) -> dict[str, Callable[[Baked, str, str], Any]]:
    """Maps the suffix of each metadata file beside a sheet to the function that makes it."""
    if settings.format != "sheet":
        return {}
    makers: dict[str, Callable[[Baked, str, str], Any]] = {".atlas.json": texture_packer_atlas}
    if settings.aseprite:
        makers[".aseprite.json"] = aseprite_atlas
    if settings.godot:
        makers[".tres"] = sprite_frames
    return makers


def _is_unsigned_sheet(image: Path, atlas_file: Path) -> bool:
    """Whether these are a sheet and its atlas from motefx 0.1, which may be replaced unasked.

    That version did not sign its files, but its atlas names motefx and the image.
    """
    try:
        text = read_bytes(atlas_file) if atlas_file.is_file() else b""
        meta = json.loads(text)["meta"]
        with Image.open(image) as sheet:
            described = meta["app"], meta["image"], meta["size"]["w"], meta["size"]["h"]
            is_pair = described == ("motefx", image.name, *sheet.size)
    except (OSError, ValueError, LookupError, TypeError, RecursionError, DecompressionBombError):
        return False
    return is_pair and text.endswith((b"}\n", b"}\r\n"))  # with no signature, not even a stale one


def leftover_warnings(bakes: Sequence[Baked], output: Path) -> Iterator[str]:
    """Warns of frames that are left on disk from an older, longer PNG sequence.

    A game that loads the sequence by its names would play those too.
    """
    for baked, main in zip(bakes, outputs(bakes, output), strict=True):
        for clip in baked.clips if baked.settings.format == "sequence" else ():
            following = main.with_name(frame_name(clip.title(main.stem), len(clip.frames)))
            if following.exists():
                yield f"{following.name} and any after it are left from a longer sequence"


def _contents(baked: Baked, output: Path, progress: Progress) -> Iterator[bytes]:
    """The bytes of each file, in the order of `targets`."""
    if baked.settings.is_animation:
        yield encode_animation(baked, progress)
    elif baked.settings.format == "sheet":
        progress("Writing", 0)
        chunks = PngInfo()
        chunks.add_text(sheets.KEYWORD, json.dumps(sheet_grid(baked)._asdict()))
        yield _png(sheet_pixels(baked), progress, 0.5, chunks)
        for describe in _descriptions(baked.settings).values():
            data = describe(baked, output.stem, output.name)
            yield (data if isinstance(data, str) else format_json(data)).encode(errors="replace")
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
        """Reports progress on each write, so that compressing a large sheet can be canceled."""

        def write(self, chunk: Any, /) -> int:
            progress("Writing", fraction)
            return super().write(chunk)

    file = Watched()
    Image.fromarray(pixels).save(file, "PNG", pnginfo=chunks)
    return file.getvalue()
