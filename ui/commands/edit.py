"""`motefx [FILE or PRESET]`."""

from typing import Annotated

import typer

from .launch import open_editor


def edit(
    file: Annotated[str | None, typer.Argument(help="An effect file or a preset's name.")] = None,
) -> None:
    """Open the editor. The word "edit" may be left out."""
    raise typer.Exit(open_editor(file))
