"""Reads the palette files of paint programs: GIMP's, JASC's, Microsoft's, and plain hex lists."""

import codecs
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from ...engine.errors import EffectError, FieldPath, brief

PALETTE_SUFFIXES = (".gpl", ".hex", ".pal")
_LARGEST_FILE = 2**18
Rgb: TypeAlias = tuple[int, ...]
_Lines: TypeAlias = list[tuple[int, str]]
"""The lines that are not blank, with their numbers."""


def is_palette_file(source: str) -> bool:
    """Whether it names a list of colors, and not an image."""
    return source.lower().endswith(PALETTE_SUFFIXES) and not source.startswith("data:")


def read_palette_file(path: Path, field: FieldPath = ()) -> list[Rgb]:
    """The colors in the file's order, without clear ones. An `EffectError` names `field`."""
    try:
        if not path.is_file():
            raise ValueError("there is no such file")
        if path.stat().st_size > _LARGEST_FILE:
            raise ValueError(f"it is larger than the limit of {_LARGEST_FILE >> 10} kB")
        return list(_parse(path.read_bytes()))
    except (OSError, ValueError) as error:
        reason = f"the palette {path.as_posix()!r} cannot be used: {error}"
        raise EffectError(reason, field) from None


def _parse(content: bytes) -> Iterator[Rgb]:
    """The content tells the format, since several programs use `.pal`."""
    if content.startswith(b"RIFF"):
        return _riff(content)
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    if "\0" in text:
        raise ValueError("it is raw bytes: save it as a GIMP, JASC or RIFF palette, or as an image")
    numbered = enumerate(map(str.strip, text.splitlines()), 1)
    lines = [(number, line) for number, line in numbered if line]
    heading = lines[0][1].casefold() if lines else ""
    if heading == "gimp palette":
        return _gimp(lines[1:])
    if heading == "jasc-pal":
        return _jasc(lines[1:])
    return _hex(lines)


def _gimp(lines: _Lines) -> Iterator[Rgb]:
    """A name may follow each color. Aseprite adds alpha, and says so in a `Channels` line."""
    channels = 3
    for number, line in lines:
        key, _, value = line.casefold().partition(":")
        if key == "channels":
            channels = 4 if value.strip() == "rgba" else 3
        elif key not in ("name", "columns") and not line.startswith("#"):
            yield from _decimal(number, line, line.split()[:channels])


def _jasc(lines: _Lines) -> Iterator[Rgb]:
    """A version and a count come before the colors."""
    stated, entries = lines[1][1] if len(lines) > 1 else "", lines[2:]
    if not re.fullmatch(r"[0-9]{1,9}", stated):
        raise ValueError("its third line should be the number of colors")
    if len(entries) != int(stated):
        raise ValueError(f"it says that it has {int(stated)} colors, but has {len(entries)}")
    for number, line in entries:
        yield from _decimal(number, line, line.split()[:4])


def _decimal(number: int, line: str, words: list[str]) -> list[Rgb]:
    """The color on a line, or none if it has an alpha of 0."""
    if len(words) < 3 or not all(re.fullmatch(r"[0-9]{1,3}", w) and int(w) < 256 for w in words):
        wanted = "red, green and blue from 0 to 255, with spaces between"
        raise ValueError(f"line {number}, {brief(line)}, should be {wanted}")
    channels = tuple(map(int, words))
    return [] if channels[3:] == (0,) else [channels[:3]]


def _hex(lines: _Lines) -> Iterator[Rgb]:
    for number, line in lines:
        if re.match(r";|//|#(\s|$)", line):
            continue
        for word in re.findall(r"[^\s,;\"']+", line):
            digits = word.lower().removeprefix("#").removeprefix("0x")
            if re.fullmatch(r"[0-9a-f]{8}", digits):
                reason = "programs differ on which end its alpha is at, so leave the alpha out"
                raise ValueError(f"line {number}, {brief(word)}, has 8 digits: {reason}")
            if not re.fullmatch(r"[0-9a-f]{6}", digits):
                raise ValueError(f"line {number}, {brief(word)}, should be a color such as ff8000")
            yield tuple(bytes.fromhex(digits))


def _riff(content: bytes) -> Iterator[Rgb]:
    """The `data` chunk holds a version, a count, and red, green, blue and flags for each color."""
    if content[8:12] != b"PAL ":
        raise ValueError("it is a RIFF file, but not a palette")
    start = 12
    try:
        while content[start : start + 4] != b"data":
            (size,) = struct.unpack_from("<I", content, start + 4)
            start += 8 + size + size % 2
        (count,) = struct.unpack_from("<H", content, start + 10)
        for index in range(count):
            yield struct.unpack_from("3Bx", content, start + 12 + 4 * index)
    except struct.error:
        raise ValueError("it is cut short") from None
