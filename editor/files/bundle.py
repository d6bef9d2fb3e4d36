"""An effect with its images copied beside it, ready to go into a game."""

from pathlib import Path

from ...engine import Effect, EffectError
from ...engine.effects.locating import image_files
from ...engine.effects.sharing import file_data
from ...engine.images import IMAGE_SUFFIXES, encode_png, read_image
from ...engine.model.files import encode_json
from .names import numbered_stems
from .palettes import is_palette_file, read_palette_file
from .writer import Writer

_PALETTE = "bake", "palette"


def export_bundle(effect: Effect, path: Path, writer: Writer | None = None) -> list[str]:
    """Writes the effect and returns its images' names. No other file is ever overwritten.

    On an `EffectError`, such as for an image that cannot be read, nothing is written.
    """
    sources, folder = image_files(effect), path.parent
    for source, field in sources.items():
        if field == _PALETTE and is_palette_file(source):
            read_palette_file(Path(source), field)  # raises, if it is no palette
        elif problem := read_image(source).problem:
            raise EffectError(problem, field)
    # Names that differ only in case are one name on Windows and macOS.
    present = {entry.name.casefold(): entry for entry in (*folder.glob("*"), path)}
    files: dict[Path, bytes] = {}
    names = {source: _place_image(Path(source), folder, present, files) for source in sources}
    beside = effect.with_images(lambda image: names.get(effect.locate(image), image))
    beside = beside.changed(pack=None)  # or saving the copy would replace the original's pack
    writer = writer or Writer(named=path)
    writer.protect_effect(effect)
    writer.write(files | {path: encode_json(file_data(beside))}, sign=False)
    return sorted(set(names.values()))


def _place_image(
    source: Path, folder: Path, present: dict[str, Path], files: dict[Path, bytes]
) -> str:
    """The name of a file that holds the image. One that is not there yet is added to `files`."""
    stem, suffix = source.stem, source.suffix
    if suffix.lower() in IMAGE_SUFFIXES or is_palette_file(source.name):
        content = source.read_bytes()
    else:  # only its pixels travel, since the file may be something else as well
        content, suffix = encode_png(read_image(source.as_posix()).pixels), ".png"
    for candidate in numbered_stems(stem):
        name = candidate + suffix
        other = present.get(name.casefold())
        if other is None:
            present[name.casefold()], files[folder / name] = folder / name, content
            return name
        if files.get(other) == content or _holds(other, content):
            return other.name
    raise AssertionError("unreachable")


def _holds(file: Path, content: bytes) -> bool:
    is_plain = file.is_file() and not file.is_symlink()
    return is_plain and file.stat().st_size == len(content) and file.read_bytes() == content
