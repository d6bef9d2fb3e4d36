"""What an import or an export could not carry over."""

from collections.abc import Iterator
from typing import Literal, NamedTuple


class Note(NamedTuple):
    layer: str
    """Empty if the note is about the whole effect."""
    field: str
    """As the file being read names it."""
    kind: Literal["approximated", "dropped"]
    message: str

    def __str__(self) -> str:
        return ": ".join(part for part in self if part)


class Notes:
    """Collects notes for one layer after another, each once."""

    def __init__(self, layer: str = "") -> None:
        self.layer = layer
        self._notes: dict[Note, None] = {}

    def approximated(self, field: str, message: str) -> None:
        self._notes[Note(self.layer, field, "approximated", message)] = None

    def dropped(self, field: str, message: str) -> None:
        self._notes[Note(self.layer, field, "dropped", message)] = None

    def about_effect(self, field: str, message: str) -> None:
        """An approximation that holds for every layer, and so is listed once."""
        self._notes[Note("", field, "approximated", message)] = None

    def __iter__(self) -> Iterator[Note]:
        return iter(self._notes)
