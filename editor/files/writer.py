"""The one way in which commands and dialogs write the user's files."""

import os
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ...engine import Effect, EffectError, load
from ...engine.effects.locating import image_files
from ...engine.images import IMAGE_SUFFIXES
from ...engine.model.files import READ_ONLY, is_read_only, write_together
from .signature import is_same, is_signed, signed


class NotOurs(EffectError):
    """Files that motefx did not write are in the way. They are replaced only if the user agrees."""

    def __init__(self, reasons: dict[Path, str]) -> None:
        self.reasons = reasons
        (first, reason), more = next(iter(reasons.items())), len(reasons) - 1
        others = f" (as well as {more} more)" if more else ""
        remedy = "write elsewhere, or replace it with --overwrite"
        super().__init__(f"{reason}{others}: {remedy}", file=first)


class ReadOnly(EffectError):
    """The file is marked as read-only, or is another user's."""


class Writer:
    """Writes the outputs of one run: one command, or one press of Save or Export.

    Tell it all that the run reads before the first `write`. It never replaces those files, nor one
    that the run has written already. Any other file is replaced only if the user named it, if it is
    our own output and unchanged, or if the user agrees.
    """

    def __init__(self, named: Path | None = None, overwrite: bool = False) -> None:
        """`named` is the file that the user asked for. `overwrite` agrees to any in advance."""
        self._named, self._overwrite = named, overwrite
        self._agreed: set[Path] = set()
        self._inputs: dict[Hashable, str] = {}
        self._written: set[Hashable] = set()
        self._effect_folders: set[Path] = set()

    def protect(self, files: Iterable[Path], role: str = "the input") -> None:
        """Forbids replacing these files. `role` is what the error calls them."""
        for file in files:
            self._inputs.setdefault(_identity(file), role)

    def protect_effect(self, effect: Effect, file: Path | None = None) -> None:
        """Protects the effect's images, even missing ones, and the file that it came from."""
        self.protect([file] if file else [])
        self.protect(_images(effect), f"an image that {file.name if file else 'the effect'} uses")
        if effect.folder:
            self._effect_folders.add(effect.folder)

    def agree(self, files: Iterable[Path]) -> None:
        """Lets these be replaced although we did not write them. Inputs stay protected."""
        self._agreed.update(files)

    def check(self, paths: Iterable[Path]) -> None:
        """Raises `EffectError` for a path that may never be written. Call it before long work."""
        for path in paths:
            identity = _identity(path)
            if role := self._inputs.get(identity):
                reason = f"the output may not replace {role}: choose another name"
                raise EffectError(reason, file=path)
            if identity in self._written:
                raise EffectError("two outputs of this run would have this name", file=path)
            if os.path.exists(path) and not path.is_file():  # noqa: PTH110 (it never raises)
                kind = "a folder" if path.is_dir() else "not a plain file"
                raise EffectError(f"cannot be written: it is {kind}", file=path)
            if is_read_only(path):
                raise ReadOnly(f"cannot be written: {READ_ONLY}", file=path)

    def write(self, files: Mapping[Path, bytes], sign: bool = True) -> None:
        """Writes all of the files or none, making their folders. Raises `EffectError`.

        Leave `sign` off for the user's own work, which no later run may take for an output.
        """
        self.check(files)
        try:
            objections = {path: self._objection(path, new) for path, new in files.items()}
            if reasons := {path: reason for path, reason in objections.items() if reason}:
                raise NotOurs(reasons)
            for folder in {path.parent for path in files}:
                folder.mkdir(parents=True, exist_ok=True)
            write_together({path: signed(new) if sign else new for path, new in files.items()})
        except OSError as error:
            is_file = isinstance(error, FileExistsError)
            reason = "it is a file, not a folder" if is_file else error.strerror or error
            file = error.filename or next(iter(files))
            raise EffectError(f"cannot be written: {reason}", file=file) from None
        self._written.update(map(_identity, files))

    def _objection(self, path: Path, new: bytes) -> str | None:
        """Why the user must agree before this file is replaced, or None if there is no need."""
        if self._overwrite or path in self._agreed or not path.exists():
            return None
        is_named = path == self._named
        if is_named and path.suffix.lower() not in IMAGE_SUFFIXES:
            return None
        old = path.read_bytes()
        if is_signed(old) or is_same(old, new):
            return None
        if not is_named:
            return "motefx does not recognize this file as its own, unedited output"
        user = self._nearby_user(path)
        return user and f"{user.name} uses this image"

    def _nearby_user(self, image: Path) -> Path | None:
        """An effect file that uses the image, found beside it, a folder up or beside an input."""
        identity, folder = _identity(image), image.resolve().parent
        for each in sorted({folder, folder.parent, *self._effect_folders}):
            for file in filter(Path.is_file, sorted(each.glob("*.json"))):
                with suppress(EffectError):
                    if identity in map(_identity, _images(load(file))):
                        return file
        return None


def is_same_file(one: Path, other: Path) -> bool:
    return _identity(one) == _identity(other)


def _images(effect: Effect) -> list[Path]:
    return [Path(image) for image in image_files(effect) if not image.startswith("data:")]


def _identity(path: Path) -> Hashable:
    """A key that is the same for every name of one file, as through a link or in another case."""
    with suppress(OSError, ValueError):
        status = path.stat()
        if status.st_ino:  # some network drives number no file
            return status.st_dev, status.st_ino
    with suppress(ValueError):
        return os.path.realpath(path).casefold()
    return path
