"""Which fields a search in the inspector finds."""

from typing import Any

from ...engine.model.base import Model, Part
from ...engine.model.describe import title
from .fields import Field, fields_of
from .relevance import unused_fields

_HELP_SEARCH = 4
"""A search this long also looks in the help, so that "opacity" finds alpha."""


def names(query: str, field: Field) -> bool:
    """Whether a search, in lower case, is for this field itself."""
    in_help = len(query) >= _HELP_SEARCH and f" {query}" in f" {field.help.casefold()}"
    return query in field.label.casefold() or query in field.name or in_help


def names_part(query: str, value: Any) -> bool:
    return isinstance(value, Part) and query in title(value.type).casefold()


def holds(query: str, value: Any) -> bool:
    """Whether a search is for something within this value."""
    if isinstance(value, tuple | list):
        return any(holds(query, item) for item in value)
    if not isinstance(value, Model):
        return False
    unused = unused_fields(value)
    return names_part(query, value) or any(
        names(query, field) or (field.model and holds(query, getattr(value, name)))
        for name, field in fields_of(type(value)).items()
        if name not in unused
    )
