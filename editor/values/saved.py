"""The curves and gradients that the user has saved, one file each, to use in any effect."""

from pathlib import Path
from typing import Any, NamedTuple

from ...engine import EffectError
from ...engine.errors import explained
from ...engine.model.colors import Gradient
from ...engine.model.files import encode_json, read_json
from ...engine.model.values import Curve
from ..edits import free_name
from ..files.folders import saved_values_folder
from ..files.names import file_stem, numbered_stems
from ..files.writer import Writer

Kind = type[Curve] | type[Gradient]


class Saved(NamedTuple):
    name: str
    value: Any
    file: Path


def saved_values(kind: Kind) -> tuple[list[Saved], list[EffectError]]:
    """The saved values of this kind, sorted by name, and an error for each unreadable file."""
    found, problems = [], []
    for file in sorted(_folder(kind).glob("[!.]*.json")):
        try:
            found.append(_read(file, kind))
        except EffectError as error:
            problems.append(error)
    return sorted(found, key=lambda saved: saved.name.casefold()), problems


def save_value(name: str, value: Curve | Gradient) -> str:
    """Saves a value in a new file, and returns its name, which gets a number if it is taken."""
    kind, folder = type(value), _folder(type(value))
    name = free_name(name, {saved.name for saved in saved_values(kind)[0]})
    stem = file_stem(name.casefold(), "saved")
    files = (folder / f"{candidate}.json" for candidate in numbered_stems(stem))
    file = next(file for file in files if not file.exists())
    Writer().write({file: encode_json({"name": name} | value.to_dict())}, sign=False)
    return name


def _folder(kind: Kind) -> Path:
    return saved_values_folder("curves" if kind is Curve else "gradients")


def _read(file: Path, kind: Kind) -> Saved:
    with explained(file=file):
        data = read_json(file)
        if not isinstance(data, dict) or not isinstance(name := data.pop("name", file.stem), str):
            raise EffectError(f"this is not a saved {kind.__name__.lower()}")
        return Saved(name.strip() or file.stem, kind.model_validate(data), file)
