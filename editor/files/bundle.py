"""An effect with its images copied beside it, ready to go into a game."""

from itertools import count
from pathlib import Path

from ...engine import Effect, EffectError
from ...engine.effects.locating import image_files
from ...engine.images import IMAGE_SUFFIXES, encode_png, read_image
from ...engine.model.files import encode_json, write_atomically


def export_bundle(effect: Effect, path: Path) -> list[str]:
    """Writes the effect and returns its images' names. No other file is ever overwritten.

    An image that cannot be read raises `EffectError` before anything is written.
    """
    sources = image_files(effect)
    for source, field in sources.items():
        if problem := read_image(source).problem:
            raise EffectError(problem, field)
    names = {source: _copy_image(Path(source), path.parent) for source in sources}
    beside = effect.with_images(lambda image: names.get(effect.locate(image), image))
    write_atomically(path, encode_json(beside.to_dict()))
    return sorted(set(names.values()))


def _copy_image(source: Path, folder: Path) -> str:
    stem, suffix = source.stem, source.suffix
    if suffix.lower() in IMAGE_SUFFIXES:
        content = source.read_bytes()
    else:  # only its pixels travel, since the file may be something else as well
        content, suffix = encode_png(read_image(source.as_posix()).pixels), ".png"
    # Names that differ only in case are one name on Windows and macOS.
    present = {entry.name.casefold(): entry for entry in folder.iterdir()}
    for number in count(1):
        name = f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}"
        other = present.get(name.casefold())
        if other is None:
            write_atomically(folder / name, content)
            return name
        if _holds(other, content):
            return other.name
    raise AssertionError("unreachable")


def _holds(file: Path, content: bytes) -> bool:
    is_plain = file.is_file() and not file.is_symlink()
    return is_plain and file.stat().st_size == len(content) and file.read_bytes() == content
