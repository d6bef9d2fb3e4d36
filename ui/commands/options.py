"""Arguments and options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ...editor.files.writer import Writer
from ...editor.parameters import parse_values, with_defaults
from ...engine import Effect, EffectError
from ...engine.model.bake import parse_frame_size

EffectName = Annotated[
    str, typer.Argument(metavar="FILE", help="An effect file or a preset's name.")
]
Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Also replace files that motefx did not write.")
]
ParameterValues = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="A number or a color for one of the effect's parameters. It can be repeated.",
    ),
]


def with_parameters(effect: Effect, values: list[str] | None) -> Effect:
    """The effect with its parameters' defaults replaced by those given with `--set`."""
    try:
        return with_defaults(effect, parse_values(effect, values or ()))
    except EffectError as error:
        raise EffectError(f"--set: {error}") from None


def is_folder(output: str) -> bool:
    """Whether a folder is there, or the name ends in a slash, which a `Path` would drop."""
    return output.endswith(("/", os.sep)) or Path(output).is_dir()


def names_folder(output: str) -> bool:
    """Whether `--output` is meant as a folder, as a name with no suffix is too."""
    return is_folder(output) or not Path(output).suffix


def writer_for(context: typer.Context, named: Path | None, overwrite: bool) -> Writer:
    """The `Writer` for a command, which never replaces a file given with `--plugin`."""
    writer = Writer(named, overwrite)
    writer.protect(map(Path, context.find_root().params["plugin"] or ()), "a plug-in")
    return writer


def parse_size(text: str) -> tuple[int, int]:
    try:
        return parse_frame_size(text)
    except EffectError as error:
        raise EffectError(f"--size: {error}") from None
