"""`motefx check`."""

from typing import Annotated

import typer

from ...editor.advice.lint import lint
from ...editor.files.sources import effects_among, find_effect, visible_files
from ...engine import EffectError, load
from ...engine.errors import path_text
from ...engine.model.paths import absolute_images
from .inputs import expanded
from .terminal import complain, say


def check(
    files: Annotated[list[str], typer.Argument(help="Effect files, folders or presets' names.")],
) -> None:
    """Validate and lint effects. Exits with 1 on an error, and with 0 on warnings alone.

    A folder is searched with its subfolders.
    """
    results = [_check(name) for name in expanded(files)]
    raise typer.Exit(int(not all(results)))


def _check(name: str) -> bool:
    """Reports on a file, a preset or a folder, and says whether all of it is valid."""
    try:
        path = find_effect(name)
        if path.is_dir():
            results = [_check(str(file)) for file in effects_among(visible_files(path), path)]
            return all(results)
        effect = load(path)
        advice = [*lint(effect), *absolute_images(effect)]
    except EffectError as error:
        complain(f"error: {error}")
        return False
    for field, message in advice:
        say(f"warning: {name}: {path_text(field)}: {message}")
    if not advice:
        say(f"{name}: ok")
    return True
