"""Loads the modules that declare other people's counters, zones and behaviors."""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb

from .chance import digest
from .errors import EffectError
from .model.files import StrPath

ENTRY_POINT_GROUP = "motefx.plugins"


def load_plugins(*files: StrPath) -> None:
    """Imports every installed plug-in, then these Python files. Loading an effect never does."""
    from importlib.metadata import entry_points  # slow to import, and most games never need it

    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            entry.load()
        except Exception as error:
            raise EffectError(f"the plug-in {entry.name!r} failed: {_cause(error)}") from error
    for file in files:
        _import_file(Path(file))


def _import_file(path: Path) -> None:
    name = f"motefx_plugin_{digest(path.resolve())}"
    spec = spec_from_file_location(name, path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise EffectError("there is no such Python file", file=path)
    # Registered first, since pydantic and the help text look a class's module up by name.
    module = sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        del sys.modules[name]
        lines = [f.lineno for f in extract_tb(error.__traceback__) if f.filename == spec.origin]
        place = f" at line {lines[-1]}" if lines else ""
        raise EffectError(f"the plug-in failed{place}: {_cause(error)}", file=path) from error


def _cause(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"
