"""Turns effect files into a pack, or into a web page that plays them."""

import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...engine import Effect, EffectError, load
from ..files.writer import Writer
from .header import SUFFIX
from .writing import pack_bytes

PAGE_SUFFIX = ".html"


def name_in_pack(file: Path) -> str:
    """macOS may list an accented letter as two characters, where a game's code has one."""
    return unicodedata.normalize("NFC", file.stem)


def load_named(files: Iterable[Path], writer: Writer) -> dict[str, Effect]:
    """The effects by their names in a pack, in order. The writer is told to protect them."""
    named: dict[str, Path] = {}
    for file in files:
        if (other := named.setdefault(name_in_pack(file), file)) != file:
            raise EffectError(f"{other} and {file} would have the same name in the pack")
    effects = {name: load(named[name]) for name in sorted(named)}
    for name, effect in effects.items():
        writer.protect_effect(effect, named[name])
    return effects


def export_bytes(effects: Mapping[str, Effect], output: Path) -> bytes:
    """A pack or a page, as the output's suffix says."""
    suffix = output.suffix.lower()
    if suffix != SUFFIX:
        raise EffectError(f"the name should end in {SUFFIX}", file=output)
    return pack_bytes(effects)
