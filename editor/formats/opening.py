"""Opens an effect in any format, which is told from the file's content."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...engine import Effect, EffectError, load
from ...engine.errors import explained
from ...engine.model.files import StrPath, check_nesting, parse_json, read_bytes
from .curves import Data, tidy
from .notes import Note
from .reading import designer_files
from .reading.designer import read_pex, read_plist
from .reading.godot.resources import BINARY_STARTS
from .reading.godot.scene import read_scene
from .reading.godot.tree import Scene
from .reading.libgdx import read_libgdx
from .reading.pixi import read_pixi
from .reading.source import NotAnEffect, Source
from .reading.visibility import note_unseen
from .reading.yage import read_yage

OPEN_PATTERNS = ("*.json", "*.plist", "*.pex", "*.p", "*.tscn")
TITLES = {
    "motefx": "motefx",
    "pixi": "PixiJS",
    "yage": "yage",
    "plist": "Cocos2d",
    "pex": "Starling",
    "libgdx": "libGDX",
    "godot": "Godot",
}
_READERS: dict[str, Callable[[Any, Source], Data]] = {
    "pixi": read_pixi,
    "yage": read_yage,
    "plist": read_plist,
    "pex": read_pex,
    "libgdx": read_libgdx,
    "godot": read_scene,
}
_PIXI_KEYS = {"behaviors", "emitterLifetime", "spawnType"}
_YAGE_KEYS = {"lifetime", "spawnOffset", "textureKey"}
_PHASER_KEYS = {"lifespan", "quantity", "emitZone", "emitting", "gravityY", "speedX", "speedY"}
_SHARED_KEYS = {"frequency", "maxParticles"}
"""Many tools' emitters have these."""
_UNKNOWN = f"is not an effect from any of: {', '.join(TITLES.values())}"


class Imported(NamedTuple):
    effect: Effect
    format_name: str
    """A key of `TITLES`."""
    notes: tuple[Note, ...] = ()
    flipped: Effect | None = None
    """A .pex file read with y the other way up, since the tools that write it disagree."""
    rescaled: Effect | None = None
    """A libGDX file read in the other units, if it could be in pixels or in world units."""
    sources: tuple[Path, ...] = ()
    """The images, atlases and resources that an import read."""


def open_any(path: StrPath, flip_y: bool = False, pixels_per_unit: float | None = None) -> Imported:
    """`flip_y` reads a .pex file with its y axis the other way up.

    `pixels_per_unit` scales a libGDX file, in place of a guess.
    """
    path = Path(path)
    with explained(file=path):
        format_name, content = _recognize(path)
        if format_name == "motefx":
            return Imported(load(path), format_name)
        source = Source(path, flip_y, pixels_per_unit)
        effect, flipped, rescaled = _build(format_name, content, source), None, None
        note_unseen(effect, source.notes)
        if format_name == "pex":
            flipped = _build(format_name, content, Source(path, not flip_y))
        if unit := source.other_pixels_per_unit:
            with suppress(EffectError):  # it may be past a limit in those units
                rescaled = _build(format_name, content, Source(path, pixels_per_unit=unit))
        notes, sources = tuple(source.notes), (*source.pictures.files, *source.other_files)
        return Imported(effect, format_name, notes, flipped, rescaled, sources)


def format_of(path: StrPath, broken: str | None = None) -> str | None:
    """The format of the file there: `None` if it is no effect, `broken` if it cannot be parsed."""
    try:
        format_name, content = _recognize(Path(path))
    except EffectError as error:
        return None if isinstance(error, NotAnEffect) else broken
    is_marked = isinstance(content, dict) and content.get("format") == "motefx"
    return format_name if format_name != "motefx" or is_marked else None


def is_foreign(path: StrPath) -> bool:
    """Whether another tool's effect is there, which saving must not replace."""
    return format_of(path) not in (None, "motefx")


def _build(format_name: str, content: Any, source: Source) -> Effect:
    data = tidy(_READERS[format_name](content, source))
    data |= {"format": "motefx", "version": 1, "name": source.name}
    folder = source.path.parent.resolve()
    return Effect.from_dict(data, folder).rebased(folder)


def _recognize(path: Path) -> tuple[str, Any]:
    """The format, and what its reader takes. Unknown JSON is judged as a motefx file."""
    content = read_bytes(path)
    if content.startswith(b"bplist"):
        return "plist", designer_files.binary_plist(content)
    if content.startswith(BINARY_STARTS):
        raise EffectError("this is a binary Godot file: in Godot, save the scene as a .tscn")
    text = content.decode(json.detect_encoding(content), errors="replace")
    start = text.lstrip()[:1]
    if godot := re.match(r"(?:\s|;.*)*+\[\s*gd_(scene|resource)\b", text[:10_000]):
        if godot[1] == "resource":
            raise NotAnEffect("this is a Godot resource: open the .tscn scene that uses it")
        return "godot", Scene(path, text)
    if start == "<" and re.search("<particleEmitterConfig", text, re.IGNORECASE):
        return "pex", designer_files.pex(text)
    if start == "<" and re.search(r"<(plist|dict)\b", text):
        return "plist", designer_files.xml_plist(text)
    if re.search(r"[\r\n]- Delay -", "\n" + text[:1000].replace("\t", "")):
        return "libgdx", text
    if start == "<":
        raise NotAnEffect("this XML is not a .plist or .pex particle effect")
    if start != "{" and path.suffix.lower() != ".json":
        raise EffectError(f"this {_UNKNOWN}" if start else "the file is empty")
    data = parse_json(content)
    if not isinstance(data, dict) or data.keys() & {"format", "emitters"}:
        return "motefx", data
    has_waves = data.keys() >= {"lifetime", "frequency"}
    if isinstance(data.get("lifetime"), dict) or has_waves or data.keys() & _PIXI_KEYS:
        check_nesting(data)
        return "pixi", data
    if data.keys() & _YAGE_KEYS:
        check_nesting(data)
        return "yage", data
    if data.keys() & _PHASER_KEYS:
        raise EffectError(
            "this looks like a Phaser emitter, which is not a format that motefx reads"
        )
    if data.keys() & _SHARED_KEYS:
        raise EffectError(f"this has no lifetime, and so {_UNKNOWN}")
    return "motefx", data
