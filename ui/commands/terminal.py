"""Prints lines and progress. The names in them may hold characters that a terminal would obey."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING
from unicodedata import category

if TYPE_CHECKING:
    from rich.progress import Progress, ProgressColumn

_UNSAFE = ("Cc", "Cs", "Zl", "Zp")


def printable(text: object) -> str:
    return "".join(repr(c)[1:-1] if category(c) in _UNSAFE else c for c in str(text))


def say(line: str) -> None:
    print(printable(line))


def complain(line: str) -> None:
    print(printable(line), file=sys.stderr)


@contextmanager
def progress_bar(*columns: "ProgressColumn") -> Iterator["Progress"]:
    """Shown only in a terminal. Elsewhere it is never started, or older rich would print a line."""
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    with bar if bar.console.is_terminal else nullcontext():
        yield bar
