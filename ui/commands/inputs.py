"""Turns the names on a command line into files."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path

from ...editor.files.sources import effects_among, find_effect, is_atlas
from ...engine import EffectError


def expanded(names: Iterable[str]) -> list[str]:
    """Expands `*`, `**` and `?`, which Windows' shells leave to the program.

    Brackets stand for themselves, as they do there. Atlases that a bake left among several files
    are passed over, so that the same line works a second time.
    """
    found = list(dict.fromkeys(match for name in names for match in _matches(name)))
    return [name for name in found if not is_atlas(Path(name))] or found


def one_effect(name: str) -> Path:
    """The one file that a name or a pattern stands for."""
    first, *others = expanded([name])
    if others:
        raise EffectError(f"this matches {len(others) + 1} files: name one", file=name)
    return find_effect(first)


def effect_files(name: str) -> list[Path]:
    """A file, a preset, or the effects at the top level of a folder."""
    # A preset wins over a folder of its name, which is often where its last bake went.
    path = find_effect(name)
    return effects_among(path.iterdir(), path) if path.is_dir() else [path]


def _matches(name: str) -> list[str]:
    if os.path.lexists(name) or not {"*", "?"} & set(name):
        return [name]
    if matches := glob.glob(name.replace("[", "[[]"), recursive=True):  # noqa: PTH207
        return sorted(matches)
    raise EffectError("no file matches this", file=name)
