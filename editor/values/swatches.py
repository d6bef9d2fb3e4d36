"""The colors that every window's picker offers: kept ones, recent ones, and a game's palette."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSettings

from ...engine import Effect, limits
from ...engine.model.colors import parse_color
from ..baking import saved_settings
from ..baking.palettes import read_palette
from ..properties.snippets import image_reference
from ..properties.sprites import image_name

MOST_RECENT = 12


class GamePalette(NamedTuple):
    source: str
    """An absolute path, or an embedded image."""
    colors: list[str]

    @classmethod
    def read(cls, source: str) -> "GamePalette":
        """Reads a palette file or an image. Raises `EffectError` with the reason."""
        return cls(source, [f"#{bytes(color).hex()}" for color in read_palette(source).tolist()])

    @property
    def name(self) -> str:
        return image_name(self.source)


def kept_colors() -> list[str]:
    return _read("kept")


def keep(color: str) -> None:
    _write("kept", list(dict.fromkeys([*kept_colors(), color]))[-limits.KEYS :])


def discard(color: str) -> None:
    _write("kept", [each for each in kept_colors() if each != color])


def recent_colors() -> list[str]:
    """The latest first."""
    return _read("recent")


def note_use(color: str) -> None:
    _write("recent", list(dict.fromkeys([color, *recent_colors()]))[:MOST_RECENT])


def loaded_palette() -> GamePalette | None:
    """The palette that was last loaded. Its colors are stored, so its file may be missing."""
    colors = _read("palette")
    return GamePalette(str(QSettings().value("colors/source", "")), colors) if colors else None


def set_loaded_palette(palette: GamePalette | None) -> None:
    QSettings().setValue("colors/source", palette.source if palette else "")
    _write("palette", palette.colors if palette else [])


def bake_palette_source(effect: Effect) -> str | None:
    return effect.locate(effect.bake.palette) if effect.bake and effect.bake.palette else None


def with_bake_palette(effect: Effect, file: str | None) -> Effect:
    """The effect with this file as its bake's palette, or with none. A bad file is refused."""
    if file:
        read_palette(file)
    palette = image_reference(effect, Path(file)) if file else None
    return effect.changed(bake=saved_settings(effect).changed(palette=palette))


def _read(name: str) -> list[str]:
    """Skips what is no color, so that one typo in the settings file does not lose the rest."""
    colors = []
    for word in str(QSettings().value(f"colors/{name}", "")).split():
        with suppress(ValueError):
            colors.append(parse_color(word))
    return colors


def _write(name: str, colors: list[str]) -> None:
    QSettings().setValue(f"colors/{name}", " ".join(colors))
