"""The folders in which a foreign effect's images may lie."""

import re
from collections import deque
from functools import cached_property
from pathlib import Path

_IMAGE_FOLDERS = re.compile(r"images?|imgs?|textures?|sprites?|assets|art|gfx|media", re.I)
_ASSET_ROOTS = re.compile(r"assets|res|resources|public|static", re.I)
_MOST_ANCESTORS = 6
_DEPTH_OUTSIDE_A_PROJECT = 2
_MOST_FILES = 50_000


class Folders:
    """Lists each folder once. All lists are in order of distance from the effect."""

    def __init__(self, home: Path) -> None:
        self.home = home.resolve()
        self._listed: dict[Path, list[Path]] = {}

    def entries(self, folder: Path) -> list[Path]:
        if folder not in self._listed:
            try:
                self._listed[folder] = sorted(folder.iterdir(), key=str)
            except (OSError, ValueError):
                self._listed[folder] = []
        return self._listed[folder]

    @cached_property
    def ancestors(self) -> list[Path]:
        """The effect's folder and those above it, any of which a game's paths may start from."""
        return [self.home, *self.home.parents[:_MOST_ANCESTORS]]

    @cached_property
    def nearby(self) -> list[Path]:
        """This folder and the one above, and the image folders of both."""
        folders = []
        for folder in self.ancestors[:2]:
            named = (p for p in self.entries(folder) if _IMAGE_FOLDERS.fullmatch(p.name))
            folders += [folder, *named]
        return folders

    @cached_property
    def project(self) -> list[Path]:
        """Every folder of the game's assets or, outside a game, those just below the effect."""
        roots = [n for n, each in enumerate(self.ancestors) if _ASSET_ROOTS.fullmatch(each.name)]
        starts = self.ancestors[: roots[-1] + 1] if roots else [self.home]
        depth = _MOST_FILES if roots else _DEPTH_OUTSIDE_A_PROJECT
        found: dict[Path, None] = {}
        files = 0
        for start in starts:
            waiting = deque([(start, 0)])
            while waiting and files < _MOST_FILES:
                folder, level = waiting.popleft()
                if folder not in found:
                    found[folder] = None
                    files += len(entries := self.entries(folder))
                    waiting += [(p, level + 1) for p in entries if level < depth and _is_walked(p)]
        return list(found)


def _is_walked(path: Path) -> bool:
    if path.name.startswith(".") or path.name == "node_modules":
        return False
    try:
        return path.is_dir() and not path.is_symlink()
    except OSError:
        return False
