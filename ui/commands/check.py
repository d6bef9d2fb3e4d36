"""`motefx check`."""

from typing import Annotated

import typer

from ...editor.advice.lint import lint
from ...editor.files.sources import find_effect
from ...engine import EffectError, load
from ...engine.errors import path_text
from .terminal import complain, say


def check(
    files: Annotated[list[str], typer.Argument(help="Effect files or presets' names.")],
) -> None:
    """Validate and lint effects. Exits with 1 on an error, and with 0 on warnings alone."""
    failed = False
    for name in files:
        try:
            advice = lint(load(find_effect(name)))
        except EffectError as error:
            complain(f"error: {error}")
            failed = True
            continue
        for path, message in advice:
            say(f"warning: {name}: {path_text(path)}: {message}")
        if not advice:
            say(f"{name}: ok")
    raise typer.Exit(int(failed))
