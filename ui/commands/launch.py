"""Opens the editor from the command line."""

from ...editor.files.sources import find_effect


def open_editor(file: str | None = None) -> int:
    path = find_effect(file) if file else None
    from ..application import run  # here, so that the other commands need no display

    return run(path)
