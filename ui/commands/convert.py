"""`motefx convert`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ...editor.files.sources import find_effect
from ...engine import EffectError
from ...engine.errors import brief
from ...engine.images import IMAGE_SUFFIXES
from .inputs import expanded
from .options import Overwrite, names_folder, writer_for
from .terminal import complain, printable, progress_bar, say

if TYPE_CHECKING:
    from ...editor.formats.converting import Conversion, Converted

_Target = Literal["motefx", "pixi", "yage", "plist", "pex"]


def convert(
    context: typer.Context,
    source: Annotated[
        list[str],
        typer.Argument(metavar="IN...", help="Effects in any format, presets or folders."),
    ],
    output: Annotated[str, typer.Option("--output", "-o", help="A file, or a folder.")],
    to: Annotated[_Target, typer.Option(help="The format to write.")] = "motefx",
    flip_y: Annotated[
        bool, typer.Option("--flip-y", help="Read .pex files with y the other way up.")
    ] = False,
    pixels_per_unit: Annotated[
        float | None,
        typer.Option(min=0.001, max=10_000, help="The size of a libGDX unit. Without it, a guess."),
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Convert from Godot, Cocos2d, Starling, PixiJS, libGDX or yage, or export to other runtimes.

    The input's format is told from its content. Whatever is approximated or dropped is listed.
    """
    from ...editor.formats.converting import Conversion, output_paths, suffix_of

    paths = [Path(name) if Path(name).is_dir() else find_effect(name) for name in expanded(source)]
    first, destination = paths[0], Path(output)
    into_folder = names_folder(output) or first.is_dir()
    writer = writer_for(context, None if into_folder else destination, overwrite)
    conversion = Conversion(to, writer, flip_y, pixels_per_unit)
    if len(paths) > 1 and not into_folder:
        raise EffectError(f"--output: {len(paths)} effects need a folder, not {brief(output)}")
    if len(paths) > 1 or first.is_dir():
        outputs = output_paths(_sources(paths, destination, to), destination, to)
        raise typer.Exit(_convert_all(conversion, outputs))
    if into_folder:
        destination /= first.stem + suffix_of(to)
    known = {".plist", ".pex", ".p", ".tscn", ".tres", *IMAGE_SUFFIXES}
    if destination.suffix.lower() in known - {suffix_of(to)}:
        reason = f"--to {to} writes a {suffix_of(to)} file: change the name, or --to"
        raise EffectError(reason, file=destination)
    conversion.add(first, destination)
    _report(first, conversion.write(first))


def _sources(paths: list[Path], output: Path, target: str) -> dict[Path, Path]:
    """Each file to convert, with its place in the output folder. A folder keeps its tree."""
    from ...editor.formats.converting import effects_in

    sources: dict[Path, Path] = {}
    for path in paths:
        if not path.is_dir():
            sources[path] = Path(path.name)
        elif found := list(effects_in(path, output, target)):
            sources |= {file: file.relative_to(path) for file in found}
        else:
            raise EffectError("this folder holds no effect files", file=path)
    return sources


def _convert_all(conversion: "Conversion", outputs: dict[Path, Path]) -> int:
    from rich.progress import BarColumn, MofNCompleteColumn, TextColumn

    results: dict[Path, Converted] = {}
    errors: dict[Path, str] = {}

    @contextmanager
    def noting_errors(source: Path) -> Iterator[None]:
        try:
            yield
        except (EffectError, OSError) as error:
            errors[source] = str(error) if getattr(error, "file", None) else f"{source}: {error}"

    columns = BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}", markup=False)
    with progress_bar(*columns) as bar:
        task = bar.add_task("", total=len(outputs))
        for source, output in outputs.items():
            bar.update(task, description=f"Reading {printable(source.name)}")
            with noting_errors(source):
                conversion.add(source, output)
        for source in outputs:
            bar.update(task, description=printable(source.name))
            if source not in errors:
                with noting_errors(source):
                    results[source] = conversion.write(source)
            bar.advance(task)
    for source, converted in results.items():
        _report(source, converted)
    for error in errors.values():
        complain(f"error: {error}")
    noted = sum(bool(converted.notes) for converted in results.values())
    say(f"{len(results)} of {len(outputs)} converted, {noted} with notes, {len(errors)} failed")
    return int(bool(errors))


def _report(source: Path, converted: "Converted") -> None:
    say(f"{source} -> {', '.join(map(str, converted.files))}")
    for note in converted.notes:
        say(f"  warning: {note}")
