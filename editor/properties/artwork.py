"""The presets' pictures, as sprites for any layer. Saving embeds the ones that are used."""

from functools import cache
from pathlib import Path
from typing import Any

from ... import presets
from ...engine.model.describe import title
from ...engine.model.sprite import Sprite

_ANY_FRAME = {"mode": "random"}
_ENDLESS = {"mode": "rate", "fps": 30, "random_start": True}
_FLIPBOOKS: dict[str, dict[str, Any]] = {
    "billow": {"columns": 5, "rows": 5},
    "blasts": {"rows": 4} | _ANY_FRAME,
    "coin": {"columns": 6, "rows": 2} | _ENDLESS,
    "flame": {"columns": 8, "rows": 6} | _ENDLESS,
    "leaves": {"columns": 4} | _ANY_FRAME,
    "pixel_puff": {"columns": 8},
    "rocks": {"columns": 4} | _ANY_FRAME,
    "wisps": {"columns": 2, "rows": 2} | _ANY_FRAME,
}
_NOT_SPRITES = ("level_up",)


@cache
def ready_sprites() -> dict[str, Sprite]:
    files = sorted((Path(presets.__file__).absolute().parent / "art").glob("*.png"))
    return {title(file.stem): _sprite(file) for file in files if file.stem not in _NOT_SPRITES}


def _sprite(file: Path) -> Sprite:
    flipbook, smooth = _FLIPBOOKS.get(file.stem), not file.stem.startswith("pixel")
    return Sprite.model_validate({"image": file.as_posix(), "flipbook": flipbook, "smooth": smooth})
