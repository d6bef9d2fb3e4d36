"""Commands that list what motefx knows."""

import json

from ... import presets as library
from ...engine.effects.schema import json_schema


def presets() -> None:
    """Print the names of the presets, one a line."""
    print("\n".join(library.names()))


def schema() -> None:
    """Print the JSON Schema of effect files."""
    print(json.dumps(json_schema(), indent=2))
