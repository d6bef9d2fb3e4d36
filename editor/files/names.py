"""Makes file names from the user's own text."""

import re
from collections.abc import Iterator
from itertools import count

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def file_stem(name: str, otherwise: str) -> str:
    """Makes a file's stem from any text, or returns `otherwise` if nothing is left of it.

    The result is safe on every system, and in any text that it is written into.
    """
    stem = re.sub(r"[^\w-]+", "_", name).strip("_")[:50] or otherwise
    return f"{stem}_" if _WINDOWS_DEVICES.fullmatch(stem) else stem


def numbered_stems(stem: str) -> Iterator[str]:
    """The stems to try, in order, for a file whose name may be taken: fire, fire-2, fire-3…"""
    yield stem
    yield from (f"{stem}-{number}" for number in count(2))
