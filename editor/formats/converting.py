"""Converts one file, or a whole folder, from any format to any target."""

from collections.abc import Collection, Iterator
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from ...engine import EffectError
from ...engine.images import IMAGE_SUFFIXES
from ..files.sources import without_preset_files
from .exporting import TARGETS, export
from .notes import Note
from .opening import OPEN_PATTERNS, format_of, is_foreign, open_any


class Converted(NamedTuple):
    files: list[Path]
    notes: tuple[Note, ...]


def suffix_of(target: str) -> str:
    return TARGETS[target].suffix if target in TARGETS else ".json"


def convert_file(
    source: Path, output: Path, target: str, flip_y: bool = False, keep: Collection[Path] = ()
) -> Converted:
    """Neither the source nor a file in `keep` is ever replaced."""
    if output.exists() and output.samefile(source):
        raise EffectError("the output may not replace the input: choose another name", file=source)
    imported = open_any(source, flip_y)
    if target in TARGETS:
        exported = export(imported.effect, target, output, [source, *keep])
        exported.write()
        return Converted(list(exported.files), imported.notes + exported.notes)
    if is_foreign(output):
        raise EffectError("this is another tool's effect, and may not be replaced", file=output)
    output.parent.mkdir(parents=True, exist_ok=True)
    without_preset_files(imported.effect).save(output)
    return Converted([output], imported.notes)


def effects_in(folder: Path, output: Path) -> Iterator[Path]:
    """Effects under any name, and broken files under an effect's name. Atlases are passed over."""
    folder_is_outside = output.resolve() != folder.resolve()
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        is_earlier_output = folder_is_outside and _lies_within(path, output, folder)
        is_image = path.suffix.lower() in IMAGE_SUFFIXES
        if is_hidden or is_earlier_output or is_image or not path.is_file():
            continue
        if format_of(path, broken="broken" if _is_named_as_effect(path) else None):
            yield path


def output_paths(sources: list[Path], folder: Path, output: Path, target: str) -> dict[Path, Path]:
    """The same tree under `output`. A name that is taken gets the source's suffix or the target."""
    suffix, outputs = suffix_of(target), {}
    taken = {str(path.resolve()).casefold() for path in sources}
    for source in sources:
        plain = output / source.relative_to(folder)
        stems = [plain.stem, f"{plain.stem}.{target}", f"{plain.name}.{target}"]
        numbered = (f"{source.name}.{target}.{number}" for number in count(2))
        paths = (plain.with_name(stem + suffix) for stem in chain(stems, numbered))
        outputs[source] = next(p for p in paths if str(p.resolve()).casefold() not in taken)
        taken.add(str(outputs[source].resolve()).casefold())
    return outputs


def _is_named_as_effect(path: Path) -> bool:
    return f"*{path.suffix.lower()}" in OPEN_PATTERNS


def _lies_within(path: Path, output: Path, folder: Path) -> bool:
    inner = output.resolve()
    return inner.is_relative_to(folder.resolve()) and path.resolve().is_relative_to(inner)
