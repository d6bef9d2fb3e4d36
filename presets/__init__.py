"""The effects that ship with motefx."""

from pathlib import Path

from ..engine.errors import EffectError, unknown

__all__ = ["names", "path"]

_FOLDER = Path(__file__).parent


def names() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.json"))


def path(name: str) -> Path:
    if name not in names():
        raise EffectError(unknown("preset", name, names()))
    return _FOLDER / f"{name}.json"
