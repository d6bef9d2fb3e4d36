"""Converts one file, or a whole folder, from any format to any target."""

from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from ...engine import EffectError
from ...engine.effects.locating import image_files
from ...engine.images import IMAGE_SUFFIXES
from ...engine.model.files import encode_json, read_bytes
from ...engine.model.paths import absolute_images
from ..files.signature import is_signed
from ..files.sources import visible_files, without_preset_files
from ..files.writer import Writer
from .exporting import TARGETS, export
from .notes import Note, Notes
from .opening import OPEN_PATTERNS, Imported, format_of, is_foreign, open_any


class Converted(NamedTuple):
    files: list[Path]
    notes: tuple[Note, ...]


def suffix_of(target: str) -> str:
    return TARGETS[target].suffix if target in TARGETS else ".json"


class Conversion:
    """One run. It reads every source first, so that no output can replace what another needs."""

    def __init__(
        self,
        target: str,
        writer: Writer,
        flip_y: bool = False,
        pixels_per_unit: float | None = None,
    ) -> None:
        self._target, self._writer, self._flip_y = target, writer, flip_y
        self._pixels_per_unit = pixels_per_unit
        self._imported: dict[Path, Imported] = {}
        self._outputs: dict[Path, Path] = {}
        self._taken: set[Path] = set()

    def add(self, source: Path, output: Path) -> None:
        """A source that cannot be read raises `EffectError`, and is protected all the same."""
        self._writer.protect([source])
        self._taken |= {source, output}
        imported = self._imported[source] = open_any(source, self._flip_y, self._pixels_per_unit)
        self._outputs[source] = output
        self._writer.protect_effect(imported.effect, source)
        self._writer.protect(imported.sources, f"a file that {source.name} uses")
        self._taken.update(imported.sources, map(Path, image_files(imported.effect)))

    def write(self, source: Path) -> Converted:
        imported, output = self._imported.pop(source), self._outputs[source]
        self._writer.check([output])
        if self._target in TARGETS:
            exported = export(imported.effect, self._target, output, self._taken - {output})
            exported.write(self._writer)
            self._taken.update(exported.files)
            return Converted(list(exported.files), imported.notes + exported.notes)
        if is_foreign(output):
            raise EffectError("this is another tool's effect, and may not be replaced", file=output)
        effect = without_preset_files(imported.effect).rebased(output.parent)
        self._writer.write({output: encode_json(effect.to_dict())})
        notes = Notes()
        for _, message in absolute_images(effect):
            notes.approximated("image", message)
        return Converted([output], (*imported.notes, *notes))


def convert_file(source: Path, output: Path, target: str, flip_y: bool = False) -> Converted:
    conversion = Conversion(target, Writer(named=output), flip_y)
    conversion.add(source, output)
    return conversion.write(source)


def effects_in(folder: Path, output: Path, target: str) -> Iterator[Path]:
    """Effects under any name, and broken files under an effect's name.

    Atlases are passed over, and so is what an earlier run of the same conversion wrote.
    """
    is_in_place = output.resolve() == folder.resolve()
    for path in visible_files(folder):
        is_earlier_output = not is_in_place and _lies_within(path, output, folder)
        if is_earlier_output or path.suffix.lower() in IMAGE_SUFFIXES:
            continue
        found = format_of(path, broken="broken" if _is_named_as_effect(path) else None)
        if found and not (is_in_place and found == target and is_signed(read_bytes(path))):
            yield path


def output_paths(sources: dict[Path, Path], output: Path, target: str) -> dict[Path, Path]:
    """Each source's output, given its place within the folder `output`.

    A name that is taken gets the source's suffix or the target.
    """
    suffix, outputs = suffix_of(target), {}
    taken = {str(path.resolve()).casefold() for path in sources}
    for source, place in sources.items():
        plain = output / place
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
