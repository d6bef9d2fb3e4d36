"""Stands between the code and network paths."""

import os
from pathlib import Path, PureWindowsPath
from traceback import extract_stack

import pytest


@pytest.fixture
def probed(monkeypatch):
    """The network paths that were asked about. The question never reaches the system."""
    asked = []

    def guarded(function):
        def guard(path=".", *rest, **options):
            if isinstance(path, str | Path) and PureWindowsPath(str(path)).drive.startswith("\\\\"):
                asked.append(f"{path} from {[frame.name for frame in extract_stack(limit=6)]}")
                raise FileNotFoundError(path)
            return function(path, *rest, **options)

        return guard

    for name in ("stat", "lstat", "listdir", "scandir"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))
    monkeypatch.setattr(Path, "open", guarded(Path.open))
    return asked
