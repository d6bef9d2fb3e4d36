"""Godot's text format, as in .tscn, .tres and project.godot files.

A file is only cut into sections and properties. A value is parsed when it is asked for, so the
tile maps and animations that fill most scenes cost little, and cannot stop the particles opening.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .....engine import EffectError, limits
from .....engine.errors import brief

MOST_PIECES = 500_000
"""Lines, brackets and quoted texts in one file. A list of numbers counts as one."""
_QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_GAP = re.compile(r"(?:\s++|;[^\n]*+)*+")
_KEY = re.compile(rf'({_QUOTED}|[^=\n"]++)[ \t]*+=\s*+')
_PIECE = re.compile(rf'{_QUOTED}|\([^()\[\]{{}}"=]*+\)|;[^\n]*+|["\n()\[\]{{}}]', re.S)
_ATTRIBUTE = re.compile(
    rf"{_QUOTED}|(\w++)\s*+=\s*+({_QUOTED}|\w++\([^()]*+\)|[\w.-]++)|\w++", re.S
)
_TOKEN = re.compile(rf'[&^@]?({_QUOTED})|(\w++)\s*+\(([^()\[{{"]*+)\)|([\w.+-]++)|(\S)', re.S)
_WORDS = {"true": True, "false": False, "null": None, "nil": None}
_CLOSERS = {"[": "]", "{": "}", "(": ")"}


class Section(NamedTuple):
    """A `[tag attribute=value]` line, and the properties under it. All values are still text."""

    tag: str
    attributes: dict[str, str]
    properties: dict[str, str]

    def attribute(self, name: str, default: Any = "") -> Any:
        return parse_value(self.attributes[name]) if name in self.attributes else default


class Call(NamedTuple):
    """A value such as `Vector2(1, 2)` or `SubResource("a")`."""

    name: str
    arguments: str

    def __repr__(self) -> str:
        return f"{self.name}({self.arguments})"


def split_sections(text: str) -> list[Section]:
    """The first section has no tag, and holds any properties that come before the first header."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    sections, scanner = [Section("", {}, {})], _Scanner(text)
    while start := scanner.next_start():
        if start == "[":
            header = scanner.rest_of_value()[1:]
            named = {m[1]: m[2] for m in _ATTRIBUTE.finditer(header) if m[1]}
            sections.append(Section(re.split(r"[\s\]]", header.lstrip(), maxsplit=1)[0], named, {}))
        else:
            key = scanner.key()
            sections[-1].properties[key] = scanner.rest_of_value()
    return sections


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text, self._at, self._pieces = text, 0, 0

    def next_start(self) -> str:
        """Skips blanks and comments, and gives the next character, if there is one."""
        gap = _GAP.match(self._text, self._at)
        self._at = gap.end() if gap else self._at
        return self._text[self._at : self._at + 1]

    def key(self) -> str:
        if not (match := _KEY.match(self._text, self._at)):
            raise self._error("is not a [section] or a name = value")
        self._at = match.end()
        return match[1].strip().strip('"')

    def rest_of_value(self) -> str:
        """Reads up to the end of the line on which all brackets are closed."""
        depth, end = 0, len(self._text)
        for piece in _PIECE.finditer(self._text, self._at):
            self._pieces += 1
            if self._pieces > MOST_PIECES:
                raise EffectError(f"it has more than {MOST_PIECES} lines, brackets and texts")
            found = piece[0]
            if found == '"':
                raise self._error("has a quote that is never closed")
            if depth == 0 and found[0] in "\n;":
                end = piece.start()
                break
            depth += (found in _CLOSERS) - (found in _CLOSERS.values())
        if depth:
            raise self._error("has brackets that do not match")
        value, self._at = self._text[self._at : end].strip(), end
        return value

    def _error(self, reason: str) -> EffectError:
        line = self._text.count("\n", 0, self._at) + 1
        shown = brief(self._text[self._at : self._at + 200].partition("\n")[0])
        return EffectError(f"line {line} {reason}: {shown}")


def parse_value(text: str) -> Any:
    """A number, text, switch, list, dictionary or `Call`. What is none of them stays as text."""
    tokens = _TOKEN.finditer(text)
    try:
        value = _parse(next(tokens), tokens, 0)
    except (StopIteration, ValueError, TypeError):
        return text
    return text if next(tokens, None) else value


def _parse(token: re.Match[str], rest: Iterator[re.Match[str]], depth: int) -> Any:
    quoted, name, arguments, word, mark = token.groups()
    if depth > limits.NESTING:
        raise ValueError(token[0])
    if quoted:
        return json.loads(quoted.replace("\\'", "'"), strict=False)
    if name:
        return Call(name, arguments.strip())
    if word in _WORDS:
        return _WORDS[word]
    if word and word.isidentifier() and word not in ("inf", "nan"):
        return _parse_call(word, rest, depth)
    if word:
        return float(word)
    if mark not in _CLOSERS:
        raise ValueError(mark)
    items = []
    while (token := next(rest))[0] != _CLOSERS[mark]:
        if token[0] not in (",", ":"):
            items.append(_parse(token, rest, depth + 1))
        if len(items) > limits.VALUES:
            raise ValueError(mark)
    return dict(zip(items[::2], items[1::2], strict=True)) if mark == "{" else items


def _parse_call(name: str, rest: Iterator[re.Match[str]], depth: int) -> Call:
    """One whose argument is a text, as in `NodePath("a/b")`."""
    match _parse(next(rest), rest, depth + 1):
        case [str(argument)]:
            return Call(name, argument)
    raise ValueError(name)
