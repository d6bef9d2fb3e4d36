"""The effects that ship with motefx."""

from functools import cache
from pathlib import Path

from ..engine.errors import EffectError, unknown

__all__ = ["names", "path"]

_FOLDER = Path(__file__).parent


def names() -> list[str]:
    return list(_names())


def path(name: str) -> Path:
    if name not in names():
        raise EffectError(unknown("preset", name, names()))
    return _FOLDER / f"{name}.json"


@cache
def _names() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in _FOLDER.glob("*.json")))
