"""Tells one content of a file from another, which its size and times cannot always do."""

import hashlib
import os
from pathlib import Path

from ...engine import EffectError
from ...engine.model.files import file_stamp, read_bytes

MISSING = "missing"


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def fingerprint_at(path: Path) -> str:
    """Of the file as it is now. One that cannot be read is known by its size and times alone."""
    try:
        return fingerprint(read_bytes(path))
    except EffectError:
        return f"unreadable {file_stamp(path)}" if os.path.isfile(path) else MISSING  # noqa: PTH113
