"""The `motefx` command. Each subcommand is a module in `commands`."""

import io
import logging
import sys
import warnings
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from ..engine import EffectError, load_plugins
from ..engine.render import RendererError
from .commands import bake, catalog, check, convert, edit, render
from .commands.terminal import complain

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
        else:
            (plugins if argument.startswith("--plugin=") else rest).append(argument)
    known = {"--help", "--version", *(command.__name__ for command in _COMMANDS)}
    return plugins + (rest if rest and rest[0] in known else ["edit", *rest])


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a legacy code page cannot spell every name
            stream.reconfigure(errors="backslashreplace")
    # Commands report a missing image themselves, with the field that names it.
    logging.getLogger("motefx").addHandler(logging.NullHandler())
    warnings.filterwarnings("ignore", "Image size", module="PIL")
    try:
        app(_with_command(sys.argv[1:] if arguments is None else arguments), prog_name="motefx")
    except (EffectError, RendererError, OSError) as error:
        complain(f"error: {error}")
        sys.exit(1)


if __name__ == "__main__":
    main()
