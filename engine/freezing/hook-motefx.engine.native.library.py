"""Has PyInstaller take the player."""

from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "native"

binaries = [
    (str(file), "motefx/engine/native")
    for file in _FOLDER.iterdir()
    if file.suffix in (".so", ".dll", ".dylib")
]
