"""`motefx [FILE or PRESET]`."""

import gc
from typing import Annotated

import typer

from ...editor.files.sources import find_effect


def edit(
    file: Annotated[str | None, typer.Argument(help="An effect file or a preset's name.")] = None,
) -> None:
    """Open the editor. The word "edit" may be left out."""
    path = find_effect(file) if file else None
    gc.disable()  # imports make no garbage, and the application collects for itself
    from ..application import run  # here, so that the other commands need no display

    raise typer.Exit(run(path))
