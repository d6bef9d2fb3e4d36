"""Prints lines that quote names, which may hold control characters that a terminal would obey."""

import sys
from unicodedata import category

_UNSAFE = ("Cc", "Cs", "Zl", "Zp")


def printable(text: object) -> str:
    return "".join(repr(c)[1:-1] if category(c) in _UNSAFE else c for c in str(text))


def say(line: str) -> None:
    print(printable(line))


def complain(line: str) -> None:
    print(printable(line), file=sys.stderr)
