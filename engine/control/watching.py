"""Hot reload: running copies follow their effect's file, and its images, as they are saved."""

from __future__ import annotations

import logging
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from ..effects.effect import Effect, load
from ..effects.locating import image_files
from ..errors import EffectError
from ..images import read_image
from ..model.files import StrPath, file_stamp

if TYPE_CHECKING:
    from .world import World

POLL_SECONDS = 0.1
_ATTEMPTS = 5
"""Polls for which an unreadable file is tried again: on Windows, a save can lock it briefly."""
_log = logging.getLogger("motefx")


class Watcher:
    """Reloads changed files. The game's own loop polls it, so nothing changes in mid-frame."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._files: dict[Path, _WatchedFile] = {}
        self._next_poll = 0.0

    def add(self, source: Effect | StrPath) -> Effect:
        """Watches a file, or the file that an effect was loaded from. Gives the latest version."""
        effect = source if isinstance(source, Effect) else load(source)
        if effect.path is None:
            raise EffectError("this effect has no file to watch: pass a path, or use load()")
        if effect.path not in self._files:
            self._files[effect.path] = _WatchedFile(effect.path, effect)
        file = self._files[effect.path]
        file.versions[id(effect)] = effect
        return file.latest

    def current(self, effect: Effect) -> Effect:
        """The latest version of a watched effect. Any other passes through."""
        path = effect.path if isinstance(effect, Effect) else None
        file = self._files.get(path) if path else None
        return file.latest if file and id(effect) in file.versions else effect

    def poll(self) -> None:
        """Checks the files if it is time to, and switches copies to any newer version."""
        if not self._files or (now := monotonic()) < self._next_poll:
            return
        self._next_poll = now + POLL_SECONDS
        for file in self._files.values():
            file.reload()
            if file.has_new_images():
                self._world.reload_images()
        # At every poll, since a copy that had finished before the save may have been revived.
        if any(len(file.versions) > 1 for file in self._files.values()):
            for playing in {id(copy.effect): copy.effect for copy in self._world.copies}.values():
                if (latest := self.current(playing)) is not playing:
                    self._world.replace(playing, latest)


class _WatchedFile:
    def __init__(self, path: Path, effect: Effect) -> None:
        self.versions: WeakValueDictionary[int, Effect] = WeakValueDictionary()
        """Each version that is still in use, by identity."""
        self._path = path
        self._stamp: object = "unread"  # the file may have changed since `effect` was loaded
        self._failures = 0
        self._images: dict[str, tuple[int, ...] | None] = {}
        self._adopt(effect)

    def reload(self) -> None:
        """Loads the file again if it has changed. If that fails, the last good version stays."""
        stamp = file_stamp(self._path)
        if stamp != self._stamp:
            self._stamp, self._failures = stamp, 0
        elif not 0 < self._failures < _ATTEMPTS:
            return
        try:
            effect = load(self._path)
        except EffectError as error:
            if not self._failures:
                _log.warning("keeping the last good effect: %s", error)
            self._failures += 1
            return
        self._failures = 0
        if effect.to_dict() != self.latest.to_dict():
            self._adopt(effect)
            _log.info("reloaded %s", self._path)

    def has_new_images(self) -> bool:
        """Whether any images have changed, and all of those can be read. Problems are logged."""
        stamps = {image: file_stamp(image) for image in self._images}
        changed = [image for image, stamp in stamps.items() if stamp != self._images[image]]
        if not changed or any(read_image(image).problem for image in changed):
            return False
        self._images = stamps
        return True

    def _adopt(self, effect: Effect) -> None:
        self.latest = self.versions[id(effect)] = effect
        known = self._images
        self._images = {file: known.get(file, file_stamp(file)) for file in image_files(effect)}
