"""`motefx convert`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ...editor.files.sources import find_effect
from ...engine import EffectError
from .terminal import complain, printable, say

if TYPE_CHECKING:
    from ...editor.formats.converting import Converted

_Target = Literal["motefx", "pixi", "yage", "plist", "pex"]


def convert(
    source: Annotated[
        str, typer.Argument(metavar="IN", help="An effect in any format, a preset or a folder.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="A file, or a folder.")],
    to: Annotated[_Target, typer.Option(help="The format to write.")] = "motefx",
    flip_y: Annotated[
        bool, typer.Option("--flip-y", help="Read .pex files with y the other way up.")
    ] = False,
) -> None:
    """Convert from Cocos2d, Starling, PixiJS, libGDX or yage, or export to their runtimes.

    The input's format is told from its content. Whatever is approximated or dropped is listed.
    """
    from ...editor.formats.converting import convert_file, suffix_of

    path = Path(source) if Path(source).is_dir() else find_effect(source)
    if path.is_dir():
        raise typer.Exit(_convert_folder(path, output, to, flip_y))
    if output.is_dir() or not output.suffix:
        output /= path.stem + suffix_of(to)
    if output.suffix.lower() in {".plist", ".pex", ".p"} - {suffix_of(to)}:
        reason = f"--to {to} writes a {suffix_of(to)} file: change the name, or --to"
        raise EffectError(reason, file=output)
    _report(path, convert_file(path, output, to, flip_y))


def _convert_folder(folder: Path, output: Path, target: str, flip_y: bool) -> int:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    from ...editor.formats.converting import convert_file, effects_in, output_paths

    sources = list(effects_in(folder, output))
    if not sources:
        raise EffectError("this folder holds no effect files", file=folder)
    console, results, errors = Console(stderr=True), {}, []
    columns = BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}", markup=False)
    outputs = output_paths(sources, folder, output, target)
    keep = {*sources, *outputs.values()}
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=len(sources))
        for source, path in outputs.items():
            bar.update(task, description=printable(source.name))
            try:
                results[source] = convert_file(source, path, target, flip_y, keep - {path})
                keep.update(results[source].files)
            except (EffectError, OSError) as error:
                errors.append(str(error) if getattr(error, "file", None) else f"{source}: {error}")
            bar.advance(task)
    for source, converted in results.items():
        _report(source, converted)
    for error in errors:
        complain(f"error: {error}")
    noted = sum(bool(converted.notes) for converted in results.values())
    say(f"{len(results)} of {len(sources)} converted, {noted} with notes, {len(errors)} failed")
    return int(bool(errors))


def _report(source: Path, converted: "Converted") -> None:
    say(f"{source} -> {', '.join(map(str, converted.files))}")
    for note in converted.notes:
        say(f"  warning: {note}")
