"""One piece of advice."""

from typing import NamedTuple

from ...engine.errors import FieldPath


class Advice(NamedTuple):
    path: FieldPath
    """The field to change."""
    message: str
