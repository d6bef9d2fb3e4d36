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
    """A hash of the file's content. For one that cannot be read, its size and times serve."""
    try:
        return fingerprint(read_bytes(path))
    except EffectError:
        return f"unreadable {file_stamp(path)}" if os.path.isfile(path) else MISSING  # noqa: PTH113
