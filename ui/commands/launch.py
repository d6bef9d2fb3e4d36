"""Opens the editor from the command line."""

from .inputs import one_effect


def open_editor(file: str | None = None) -> int:
    path = one_effect(file) if file else None
    from ..application import run  # here, so that the other commands need no display

    return run(path)
