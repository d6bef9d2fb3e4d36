"""Finds the effect that a name on the command line stands for."""

from pathlib import Path

from .. import presets
from ..engine import EffectError
from ..engine.errors import unknown


def find_effect(name: str) -> Path:
    """A file, or else a preset."""
    if Path(name).is_file():
        return Path(name)
    if name in presets.names():
        return presets.path(name)
    if name.isidentifier() and not Path(name).exists():
        raise EffectError(
            f"there is no such file, and {unknown('preset', name, presets.names())}", file=name
        )
    return Path(name)


def is_preset(path: Path) -> bool:
    return path.stem in presets.names() and path.resolve() == presets.path(path.stem).resolve()
