"""Turns effect files into a pack, or into a web page that plays them."""

import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...engine import Effect, EffectError, load
from ..files.sources import effects_among
from ..files.writer import Writer
from .header import SUFFIX
from .page import page_bytes
from .writing import pack_bytes

PAGE_SUFFIX = ".html"


def name_in_pack(file: Path) -> str:
    """The name that a game calls this file's effect: its stem, with accents composed.

    macOS may list an accented letter as two characters, where a game's code has one.
    """
    return unicodedata.normalize("NFC", file.stem)


def load_named(
    files: Iterable[Path], writer: Writer, loaded: Mapping[Path, Effect] | None = None
) -> dict[str, Effect]:
    """Loads the effects, sorted by their names in a pack, and has the writer protect their files.

    `loaded` has those that are open in the editor, and so may differ from their files.
    """
    named: dict[str, Path] = {}
    for file in files:
        if (other := named.setdefault(name_in_pack(file), file)) != file:
            raise EffectError(f"{other} and {file} would have the same name in the pack")
    effects = {name: (loaded or {}).get(file) or load(file) for name, file in sorted(named.items())}
    for name, effect in effects.items():
        writer.protect_effect(effect, named[name])
    return effects


def gather(effect: Effect, file: Path, whole_folder: bool, writer: Writer) -> dict[str, Effect]:
    """The effect that is open in the editor and, for a whole folder, those beside its file."""
    others = effects_among(file.parent.iterdir(), file.parent) if whole_folder else []
    return load_named([file, *others], writer, {file: effect})


def write_export(effects: Mapping[str, Effect], output: Path, writer: Writer) -> None:
    """Writes a pack or a page, as the output's suffix says."""
    suffix = output.suffix.lower()
    if suffix not in (SUFFIX, PAGE_SUFFIX):
        reason = f"the name should end in {SUFFIX}, or in {PAGE_SUFFIX} for a web page"
        raise EffectError(reason, file=output)
    writer.check([output])
    pack = pack_bytes(effects)
    writer.write({output: pack if suffix == SUFFIX else page_bytes(pack, name_in_pack(output))})
