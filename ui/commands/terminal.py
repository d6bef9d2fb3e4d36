"""Prints lines and progress, with the control characters in users' names escaped."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING
from unicodedata import category

if TYPE_CHECKING:
    from rich.progress import Progress, ProgressColumn

_UNSAFE = ("Cc", "Cs", "Zl", "Zp")


def printable(text: object) -> str:
    """The text with control characters escaped, so that a terminal shows them and does not obey."""
    return "".join(repr(c)[1:-1] if category(c) in _UNSAFE else c for c in str(text))


def say(line: str) -> None:
    """Prints a line to standard output."""
    print(printable(line))


def complain(line: str) -> None:
    """Prints a line to standard error."""
    print(printable(line), file=sys.stderr)


@contextmanager
def progress_bar(*columns: "ProgressColumn") -> Iterator["Progress"]:
    """A progress bar that shows only in a terminal.

    Elsewhere it is never started, or older versions of rich would print a line.
    """
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    with bar if bar.console.is_terminal else nullcontext():
        yield bar
