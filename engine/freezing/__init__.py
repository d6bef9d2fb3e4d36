"""Tells PyInstaller of the files that motefx opens by path, which it would otherwise leave out."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
