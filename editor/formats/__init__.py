"""Other tools' effect files: opening them, and exporting to their runtimes."""

from .exporting import TARGETS, Export, export
from .notes import Note
from .opening import OPEN_PATTERNS, TITLES, Imported, is_foreign, open_any

__all__ = [
    "OPEN_PATTERNS",
    "TARGETS",
    "TITLES",
    "Export",
    "Imported",
    "Note",
    "export",
    "is_foreign",
    "open_any",
]
