"""What is in a folder, and the ways in which other systems' disks behave."""

import errno
import os
from contextlib import suppress
from pathlib import Path

import pytest


def contents(folder):
    """Every file below the folder, hidden ones too."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):
        path.symlink_to(Path(target), target_is_directory=(path.parent / target).is_dir())
    if not path.is_symlink():  # Wine reports success, and makes none
        pytest.skip("this user may not make links")


def hold_open(monkeypatch, file, seconds=float("inf")):
    """Refuses to replace the file for that long, as Windows does while a program reads it.

    Waiting takes no real time. The list that is returned holds each wait.
    """
    replace, waits = os.replace, []

    def refuse(source, target):
        if Path(target).resolve() == file.resolve() and sum(waits) < seconds:
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        replace(source, target)

    monkeypatch.setattr(os, "replace", refuse)
    monkeypatch.setattr("motefx.engine.model.files.sleep", waits.append)
    return waits


def on_another_drive(monkeypatch, folder):
    """No relative path leads into the folder, as on Windows none leads to another drive."""
    relpath = os.path.relpath

    def refuse(path, start=os.curdir):
        if Path(path).is_relative_to(folder) != Path(start).is_relative_to(folder):
            raise ValueError("path is on mount 'C:', start on mount 'D:'")
        return relpath(path, start)

    monkeypatch.setattr(os.path, "relpath", refuse)
