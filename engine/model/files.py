"""Reading and writing files with care: bounded reads, clear errors and atomic saves."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeAlias

from .. import limits
from ..errors import EffectError, brief

StrPath: TypeAlias = str | os.PathLike[str]
_LINE_WIDTH = 100


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise EffectError(f"cannot be read: {error.strerror}", file=path) from None
    if len(content) > limits.FILE_BYTES:
        raise EffectError(f"is larger than the limit of {limits.FILE_BYTES >> 20} MB", file=path)
    return content


def file_stamp(path: StrPath) -> tuple[int, ...] | None:
    """Changes whenever the file is written or swapped for another. A missing file has none."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def read_json(path: Path) -> Any:
    return parse_json(read_bytes(path))


def parse_json(content: bytes | str) -> Any:
    # Counted before parsing, since a small file of empty lists takes a gigabyte to hold.
    if _has_too_many_values(
        content.encode(errors="replace") if isinstance(content, str) else content
    ):
        raise EffectError(f"has more than the limit of {limits.VALUES} values")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise EffectError(f"invalid JSON at {place}: {_syntax_fault(error)}") from None
    except UnicodeDecodeError:
        raise EffectError("is not JSON text in UTF-8 or UTF-16") from None
    except RecursionError:
        raise EffectError(f"is nested more than {limits.NESTING} levels deep") from None
    except EffectError:
        raise
    except ValueError:
        raise EffectError("holds a number with thousands of digits") from None


def _has_too_many_values(content: bytes) -> bool:
    return len(content) > limits.VALUES and sum(map(content.count, b",[{")) > limits.VALUES


def _syntax_fault(error: json.JSONDecodeError) -> str:
    """The parser says what it expected. For the slips that people make, this says what is wrong."""
    before, rest = error.doc[: error.pos].rstrip()[-1:], error.doc[error.pos :][:80].lstrip()
    if not rest:
        return "the file ends too soon" if before else "the file is empty"
    if error.msg.startswith("Invalid \\"):
        return "write a backslash as \\\\, or use / in a path"
    if before == "," and rest.startswith(("}", "]")):
        return "remove the comma before this bracket"
    if rest.startswith(("//", "/*", "#")):
        return "JSON does not allow comments"
    if rest.startswith(("'", "“", "”")):
        return 'put keys and text in plain double quotes (")'
    return error.msg


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = {}
    for key, value in pairs:
        if result.setdefault(key, value) != value and value == value:
            raise EffectError(f"the key {brief(key)} is given twice with different values")
    return result


def check_nesting(data: Any) -> None:
    level = [data]
    for _ in range(limits.NESTING):
        level = [
            child
            for item in level
            for child in (item.values() if isinstance(item, dict) else item)
            if isinstance(child, dict | list | tuple)
        ]
    if level:
        raise EffectError(f"is nested more than {limits.NESTING} levels deep")


def encode_json(data: Any) -> bytes:
    """Refuses what reading would refuse, so that a save never leaves a file that cannot open."""
    check_nesting(data)
    content = format_json(data).encode()
    if len(content) > limits.FILE_BYTES:
        most = f"{limits.FILE_BYTES >> 20} MB"
        raise EffectError(f"the file would be larger than the limit of {most}: embed fewer images")
    if _has_too_many_values(content):
        most = f"{limits.VALUES} values"
        raise EffectError(f"the file would have more than the limit of {most}: use fewer keys")
    return content


def format_json(data: Any) -> str:
    """Indented JSON in which a range, a key or a short part stays on one line, to diff well."""
    return _format(data, "", 0) + "\n"


def _format(data: Any, indent: str, used: int) -> str:
    line = json.dumps(data, ensure_ascii=False)
    if not isinstance(data, dict | list) or (indent and used + len(line) < _LINE_WIDTH):
        return line
    inner = indent + "  "
    if isinstance(data, list):
        labeled, brackets = [(inner, item) for item in data], "[]"
    else:
        labeled = [(f"{inner}{json.dumps(key, ensure_ascii=False)}: ", data[key]) for key in data]
        brackets = "{}"
    body = ",\n".join(label + _format(item, inner, len(label)) for label, item in labeled)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a sibling path to write, which takes the place of `path` only if all goes well."""
    path = path.resolve()  # so that a link keeps pointing at the saved file
    # A name holds 255 bytes, and a character may take four.
    temporary = path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.tmp")
    try:
        yield temporary
        with temporary.open("r+b") as file:
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    except OSError as error:
        if error.errno and error.filename in (None, str(temporary)):
            raise OSError(error.errno, error.strerror, str(path)) from None  # the name users know
        raise
    finally:
        with suppress(OSError):  # a read-only disk refuses this too, which would hide the cause
            temporary.unlink()


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(content)
