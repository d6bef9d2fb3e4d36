"""Writes the packs of an effect that has just been saved.

An effect file may come from anyone, and names its pack by itself. So a refresh replaces nothing but
a pack, makes no folder, and never takes an effect out of a pack.
"""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from ctypes import c_void_p
from itertools import count, takewhile
from pathlib import Path

from ...engine import Effect, EffectError, limits, load
from ...engine.errors import brief
from ...engine.native import api
from ..files.writer import Writer
from .exporting import gather, write_export
from .header import MAGIC, VERSION, version_of


def packs_of(effect: Effect, file: Path) -> dict[str, bool]:
    """The path of each pack that holds the effect, and whether it holds the whole folder."""
    others = (each for each in _neighbors(file) if each.pack and each.pack.whole_folder)
    return {
        each.locate(each.pack.file): each.pack.whole_folder
        for each in (effect, *others)
        if each.pack
    }


def refresh(
    effect: Effect, file: Path, pack: str, whole_folder: bool, former_name: str = ""
) -> None:
    """Writes a pack again, or raises `EffectError` with the reason why that would be unsafe.

    `former_name` is what the pack called the effect before that had a file.
    """
    output = Path(pack)
    if not output.is_absolute():  # `locate` has left it alone
        raise EffectError("it is not on the effect's own computer")
    if not output.parent.is_dir():
        raise EffectError(f"the folder {output.parent} is not there")
    writer = Writer(named=output)
    effects = gather(effect, file, whole_folder, writer)
    if os.path.lexists(output):
        _check_replaceable(output, {*effects, former_name})
    write_export(effects, output, writer)


def _neighbors(file: Path) -> Iterator[Effect]:
    """The other effects in the folder that may name a pack. Most files need not be parsed."""
    for other in sorted(file.parent.glob("*.json")):
        with suppress(EffectError, OSError):
            is_small = other.is_file() and other.stat().st_size <= limits.FILE_BYTES
            is_other = other != file and not other.name.startswith(".")
            if is_small and is_other and b'"whole_folder"' in other.read_bytes():
                yield load(other)


def _check_replaceable(output: Path, names: Collection[str]) -> None:
    """Raises `EffectError` unless the file is a pack whose effects are all among `names`."""
    if not _starts_as_pack(output):
        raise EffectError("the file that is there is not a pack")
    content = output.read_bytes()
    if version_of(content) > VERSION:
        raise EffectError("it was made by a newer motefx")
    if lost := [name for name in _effect_names(content) if name not in names]:
        more = f" and {len(lost) - 1} more" if lost[1:] else ""
        raise EffectError(f"it would lose {brief(lost[0])}{more}. Export again to replace it")


def _starts_as_pack(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(MAGIC)) == MAGIC


def _effect_names(content: bytes) -> list[str]:
    """The names of the effects in a pack, or none if it is damaged."""
    pack = c_void_p()
    if api.pack_load(api.HOST, content, len(content), pack):
        return []
    effects = takewhile(bool, (api.pack_effect(pack, index) for index in count()))
    names = [info[0].decode(errors="replace") for info in effects]
    api.pack_free(pack)
    return names
