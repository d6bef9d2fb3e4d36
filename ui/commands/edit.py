"""`motefx [FILE or PRESET]`."""

import gc
from typing import Annotated

import typer

from .launch import open_editor


def edit(
    file: Annotated[str | None, typer.Argument(help="An effect file or a preset's name.")] = None,
) -> None:
    """Open the editor. The word "edit" may be left out."""
    gc.disable()  # as for a plain launch
    raise typer.Exit(open_editor(file))
