"""Reading and writing files with care: bounded reads, clear errors and atomic saves."""

import errno
import io
import json
import os
import re
import shutil
import stat
import zlib
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from time import sleep
from typing import IO, Any, TypeAlias

from .. import limits
from ..errors import EffectError, brief

StrPath: TypeAlias = str | os.PathLike[str]
READ_ONLY = "Permission denied, since the file is read-only"
_LINE_WIDTH = 100
_READ_BYTES = 64 << 10
"""The most to ask for in one read, since Python allocates that much however small the file is."""
_RETRY_SECONDS = (0.01, 0.02, 0.04, 0.08, 0.15, 0.2, 0.25, 0.25)
"""The waits between tries at replacing a file that another program has open."""
_STALLED_SECONDS = 10
"""A temporary file that nothing has written to for this long was left by a killed process."""
_one_line = json.JSONEncoder(ensure_ascii=False).encode


def read_bytes(path: Path) -> bytes:
    """A file's content. One that is unreadable or over the size limit raises `EffectError`."""
    try:
        with path.open("rb") as file:
            return read_open_file(file, path)
    except OSError as error:
        raise EffectError(f"cannot be read: {error.strerror}", file=path) from None


def read_open_file(file: IO[bytes] | IO[str], name: object) -> bytes:
    """The rest of a file, with text as UTF-8. Errors call it `name`."""
    pieces, room = [], limits.FILE_BYTES
    try:
        while piece := file.read(min(room + 1, _READ_BYTES)):
            pieces.append(piece.encode(errors="surrogatepass") if isinstance(piece, str) else piece)
            if (room := room - len(pieces[-1])) < 0:
                most = f"{limits.FILE_BYTES >> 20} MB"
                raise EffectError(f"is larger than the limit of {most}", file=name)
    except EffectError:
        raise
    except UnicodeError:
        reason = 'is not in the encoding that it was opened with: open it with "rb"'
        raise EffectError(reason, file=name) from None
    except io.UnsupportedOperation:
        raise EffectError("cannot be read: it is not open for reading", file=name) from None
    except (OSError, ValueError) as error:  # a closed file raises ValueError
        reason = getattr(error, "strerror", None) or error
        raise EffectError(f"cannot be read: {reason}", file=name) from None
    return b"".join(pieces)


def folder_of(file: IO[bytes] | IO[str]) -> Path | None:
    """The folder of an open file, or None if it is not on disk, as a zip's member is not."""
    with suppress(AttributeError, OSError, TypeError, ValueError):
        path = Path(os.fsdecode(file.name))
        if os.path.samestat(os.fstat(file.fileno()), path.stat()):
            return path.parent
    return None


def file_stamp(path: StrPath) -> tuple[int, ...] | None:
    """A file's times, size and inode, which change whenever it is written or replaced.

    A missing file has no stamp. On Windows, it misses a program that writes as many bytes in place
    and then sets the file's times back.
    """
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def read_json(path: Path) -> Any:
    return parse_json(read_bytes(path))


def parse_json(content: bytes | str) -> Any:
    """Parses JSON within motefx's limits. A fault raises `EffectError`, saying what and where."""
    # Counted before parsing, since a small file of empty lists takes a gigabyte to hold.
    encoded = content.encode(errors="replace") if isinstance(content, str) else content
    if _has_too_many_values(encoded):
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
    """Says what is wrong, for common slips. The parser only says what it expected instead."""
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
    """Builds an object, refusing a key that is given twice with different values."""
    result = {}
    for key, value in pairs:
        is_nan = value != value  # validation refuses it, with a better message
        if result.setdefault(key, value) != value and not is_nan:
            raise EffectError(f"the key {brief(key)} is given twice with different values")
    return result


def check_nesting(data: Any) -> None:
    """Raises `EffectError` for data that is nested past the limit."""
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
    """The bytes of a JSON file. Data past the limits is refused, since it would not open."""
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
    pieces: list[str] = []
    _format(data, "", 0, pieces)
    return "".join([*pieces, "\n"])


def _format(data: Any, indent: str, room: int, pieces: list[str]) -> None:
    """Appends `data` to `pieces`: on one line if it fits in `room` columns, else an item a line."""
    is_leaf = not isinstance(data, dict | list)
    if is_leaf or _room_after(data, room) > 0:
        line = _one_line(data)
        if is_leaf or len(line) < room:
            pieces.append(line)
            return
    inner = indent + "  "
    if isinstance(data, list):
        labeled, brackets = [(inner, item) for item in data], "[]"
    else:
        labeled, brackets = [(f"{inner}{_one_line(key)}: ", data[key]) for key in data], "{}"
    pieces.append(f"{brackets[0]}\n")
    for index, (label, item) in enumerate(labeled):
        pieces.append(f",\n{label}" if index else label)
        _format(item, inner, _LINE_WIDTH - len(label), pieces)
    pieces.append(f"\n{indent}{brackets[1]}")


def _room_after(data: Any, room: int) -> int:
    """An upper bound on the columns that are left after `data` is written on one line.

    It is quick, and spares encoding an embedded image once for each level that holds it.
    """
    if not isinstance(data, dict | list):
        return room - (len(data) if isinstance(data, str) else 1)
    for item in (*data, *data.values()) if isinstance(data, dict) else data:
        if (room := _room_after(item, room - 2)) <= 0:
            break
    return room


def is_read_only(path: Path) -> bool:
    """Whether a file is write-protected. A rename would replace it anyway, so saves check this."""
    try:
        mode = path.stat().st_mode
    except (OSError, ValueError):
        return False
    is_marked = not mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)  # root may write even those
    return is_marked or not os.access(path, os.W_OK)


def write_atomically(path: Path, content: bytes) -> None:
    write_together({path: content})


def write_together(files: Mapping[Path, bytes]) -> None:
    """Replaces all of the files or, on an `OSError`, none. None is ever seen half written."""
    with _replacing_all(list(files)) as temporaries:
        for (path, content), temporary in zip(files.items(), temporaries, strict=True):
            with _errors_naming(path):
                temporary.write_bytes(content)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a sibling path to write, which takes the place of `path` only if all goes well."""
    with _replacing_all([path]) as (temporary,), _errors_naming(path):
        yield temporary


@contextmanager
def _replacing_all(paths: list[Path]) -> Iterator[list[Path]]:
    """Yields a temporary path for each file, and afterward renames them all into place, or none."""
    paths = [Path(os.path.realpath(path)) for path in paths]  # a link keeps pointing at its file
    temporaries = [_hidden_sibling(path) for path in paths]
    # The last to be swapped needs no backup, since nothing can fail after it.
    backups = {path: _hidden_sibling(path) for path in paths[:-1] if path.exists()}
    try:
        yield temporaries
        for path, temporary in zip(paths, temporaries, strict=True):
            with _errors_naming(path):
                _prepare(path, temporary, backups.get(path))
        with ExitStack() as undo:
            for path, temporary in zip(paths, temporaries, strict=True):
                with _errors_naming(path):
                    _swap(temporary, path)
                undo.callback(_restore, path, backups)
            undo.pop_all()
    finally:
        for leftover in (*temporaries, *backups.values()):
            with suppress(OSError):  # a read-only disk refuses this too, which would hide the cause
                leftover.unlink()
    for path in paths:
        with suppress(OSError):  # by the disk's own clock, which on a network may not be ours
            remove_leftovers(path, path.stat().st_mtime - _STALLED_SECONDS)


def _prepare(path: Path, temporary: Path, backup: Path | None) -> None:
    """Flushes a temporary file to disk, gives it the old file's mode, and backs that file up."""
    if is_read_only(path):
        raise PermissionError(errno.EACCES, READ_ONLY)
    with temporary.open("r+b") as file:
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, temporary)
    if backup:
        shutil.copyfile(path, backup)  # not `copy2`, which crashes Wine
        shutil.copystat(path, backup)


def _swap(source: Path, path: Path) -> None:
    """Renames `source` over `path`, trying again for a second if permission is denied.

    Windows refuses while any program reads the file, as a game that hot-reloads briefly does.
    """
    for wait in _RETRY_SECONDS:
        with suppress(PermissionError):
            source.replace(path)
            return
        sleep(wait)
    try:
        source.replace(path)
    except PermissionError as error:
        reason = f"{error.strerror}. Another program may have the file open"
        raise PermissionError(error.errno, reason) from None


def _restore(path: Path, backups: dict[Path, Path]) -> None:
    """Undoes a `_swap`. If even that fails, the backup stays and the error names it."""
    backup = backups.pop(path, None)
    try:
        if backup:
            _swap(backup, path)
        else:
            path.unlink()
    except OSError as error:
        kept = f". Its earlier content is in {backup.name}" if backup else ""
        raise OSError(error.errno, f"{error.strerror}{kept}", str(path)) from None


@contextmanager
def _errors_naming(path: Path) -> Iterator[None]:
    """Makes an error name the file that the user knows, instead of a temporary one."""
    try:
        yield
    except OSError as error:
        if not error.errno:
            raise
        raise OSError(error.errno, error.strerror, str(path)) from None


def _hidden_sibling(path: Path) -> Path:
    return path.with_name(f"{_hidden_name(path)}.{os.urandom(4).hex()}.tmp")


def _hidden_name(path: Path) -> str:
    """The start of the names of a file's temporary files.

    A name holds 255 bytes and a character may take four, so a long one is cut and given a checksum.
    """
    name = path.name
    return f".{name}" if len(name) <= 50 else f".{name[:50]}~{zlib.crc32(os.fsencode(name)):x}"


def remove_leftovers(path: Path, before: float) -> None:
    """Deletes the temporary files that interrupted saves of this file left before that time."""
    start = _hidden_name(path)
    with suppress(OSError), os.scandir(path.parent) as entries:
        for entry in entries:
            if entry.name.startswith(start) and re.fullmatch(
                r"\.[0-9a-f]{8}\.tmp", entry.name[len(start) :]
            ):
                with suppress(OSError):
                    if entry.stat().st_mtime < before:
                        Path(entry).unlink()
