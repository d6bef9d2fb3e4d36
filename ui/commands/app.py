"""Reads the command line, and runs the subcommand that it names."""

from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from ...engine import load_plugins
from . import bake, catalog, check, convert, edit, pack, render

app = typer.Typer(
    help="Edit, check, render and convert 2D particle effects. With no command, opens the editor.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_COMMANDS = (
    edit.edit,
    catalog.presets,
    catalog.schema,
    check.check,
    render.render,
    bake.bake,
    convert.convert,
    pack.pack,
)
for _command in _COMMANDS:
    app.command()(_command)


@app.callback(invoke_without_command=True)
def _options(
    plugin: Annotated[
        list[Path] | None,
        typer.Option(help="A Python file that declares counters, zones or behaviors."),
    ] = None,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if show_version:
        print(version("motefx"))
        raise typer.Exit
    load_plugins(*plugin or ())


def _with_command(arguments: list[str]) -> list[str]:
    """Lets `--plugin` stand anywhere, and makes `edit` the command when none is named."""
    plugins, rest, remaining = [], [], iter(arguments)
    for argument in remaining:
        if argument == "--plugin":
            plugins += [argument, next(remaining, "")]
        elif argument.startswith("--plugin="):
            plugins.append(argument)
        else:
            rest.append(argument)
    known = {"--help", "--version", *(command.__name__ for command in _COMMANDS)}
    return plugins + (rest if rest and rest[0] in known else ["edit", *rest])


def run(arguments: list[str]) -> None:
    app(_with_command(arguments), prog_name="motefx")
