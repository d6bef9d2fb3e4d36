"""Other tools' effect files: opening them, and exporting to their runtimes."""

from .notes import Note
from .opening import OPEN_PATTERNS, TITLES, Imported, is_foreign, open_any

__all__ = ["OPEN_PATTERNS", "TITLES", "Imported", "Note", "is_foreign", "open_any"]
