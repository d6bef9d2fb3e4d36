"""Has PyInstaller take the presets and their pictures, for a game that imports them."""

from pathlib import Path

from motefx import presets

_FOLDER = Path(presets.__file__).parent

datas = [(str(_FOLDER / "*.json"), "motefx/presets"), (str(_FOLDER / "art"), "motefx/presets/art")]
