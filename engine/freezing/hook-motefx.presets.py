"""Has PyInstaller take the presets and their pictures, for a game that imports them."""

from pathlib import Path

_FOLDER = Path(__file__).parents[2] / "presets"

datas = [(str(_FOLDER / "*.json"), "motefx/presets"), (str(_FOLDER / "art"), "motefx/presets/art")]
