"""Parses Godot's text format, as in .tscn, .tres and project.godot files.

A file is first only split into blocks and properties, and a value is parsed when it is asked for.
So the tile maps and animations that fill most scenes cost little, and a value that is not
understood matters only if the particles use it. The godot-parser library parses everything, and
fails on a third of real scenes.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .....engine import EffectError, limits
from .....engine.errors import brief

MOST_PIECES = 500_000
"""The limit on lines, brackets and quoted strings in a file. A list of numbers counts as one."""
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


class Block(NamedTuple):
    """A `[tag attribute=value]` line and the properties under it, with all values unparsed."""

    tag: str
    attributes: dict[str, str]
    properties: dict[str, str]

    def attribute(self, name: str, default: Any = "") -> Any:
        """Returns the parsed value of one of the header's attributes."""
        return parse_value(self.attributes[name]) if name in self.attributes else default


class Call(NamedTuple):
    """A value such as `Vector2(1, 2)` or `SubResource("a")`."""

    name: str
    arguments: str

    def __repr__(self) -> str:
        return f"{self.name}({self.arguments})"


def split_blocks(text: str) -> list[Block]:
    """Splits a file into blocks. The first has no tag, and holds what precedes the first header."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    blocks, scanner = [Block("", {}, {})], _Scanner(text)
    while start := scanner.next_start():
        if start == "[":
            header = scanner.rest_of_value()[1:]
            named = {m[1]: m[2] for m in _ATTRIBUTE.finditer(header) if m[1]}
            blocks.append(Block(re.split(r"[\s\]]", header.lstrip(), maxsplit=1)[0], named, {}))
        else:
            key = scanner.key()
            blocks[-1].properties[key] = scanner.rest_of_value()
    return blocks


class _Scanner:
    """A position in a file's text, which moves forward as the file is read."""

    def __init__(self, text: str) -> None:
        self._text, self._at, self._pieces = text, 0, 0

    def next_start(self) -> str:
        """Skips white space and comments. Returns the next character, or "" at the end."""
        gap = _GAP.match(self._text, self._at)
        self._at = gap.end() if gap else self._at
        return self._text[self._at : self._at + 1]

    def key(self) -> str:
        """Reads `name =`, and returns the name."""
        if not (match := _KEY.match(self._text, self._at)):
            raise self._error("is not a [section] or a name = value")
        self._at = match.end()
        return match[1].strip().strip('"')

    def rest_of_value(self) -> str:
        """Reads and returns the text up to the first line end that is outside all brackets."""
        depth, end = 0, len(self._text)
        for piece in _PIECE.finditer(self._text, self._at):
            self._pieces += 1
            if self._pieces > MOST_PIECES:
                raise EffectError(f"it has more than {MOST_PIECES} lines, brackets and strings")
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
    """Parses a number, string, boolean, list, dictionary or `Call`.

    Anything else is returned unparsed, so that the caller's error can show it.
    """
    tokens = _TOKEN.finditer(text)
    try:
        value = _parse(next(tokens), tokens, 0)
    except (StopIteration, ValueError, TypeError):
        return text
    return text if next(tokens, None) else value


def _parse(token: re.Match[str], rest: Iterator[re.Match[str]], depth: int) -> Any:
    """Parses the value that starts with `token`, taking any further tokens from `rest`."""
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
    """Parses a call whose one argument is a string, such as `NodePath("a/b")`."""
    match _parse(next(rest), rest, depth + 1):
        case [str(argument)]:
            return Call(name, argument)
    raise ValueError(name)
