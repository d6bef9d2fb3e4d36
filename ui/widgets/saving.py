"""What the dialogs that write files have in common."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from ...editor.files.writer import NotOurs
from .messages import ask

_MOST_LISTED = 12


def with_suffix(parent: QWidget, chosen: str, suffix: str) -> Path | None:
    """The name from a file dialog, with the suffix if it had none. `None` if the user backs out.

    A file dialog asks only about the name as typed, so this asks about the completed one.
    """
    if Path(chosen).suffix:
        return Path(chosen)
    path = Path(chosen + suffix)
    if path.exists() and ask(parent, f"Replace “{path.name}”?", "", no="Replace") != "Replace":
        return None
    return path


def agrees_to_replace(parent: QWidget, refusal: NotOurs) -> bool:
    count = len(refusal.reasons)
    lines = [f"{path.name}: {reason}." for path, reason in refusal.reasons.items()]
    question = f"Replace {count} file{'s' * (count != 1)}?"
    return ask(parent, question, "\n".join(lines[:_MOST_LISTED]), no="Replace") == "Replace"
