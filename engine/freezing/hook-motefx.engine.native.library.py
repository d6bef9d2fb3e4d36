"""Has PyInstaller take the player."""

from motefx.engine.native.library import PATH

binaries = [(str(PATH), "motefx/engine/native")]
