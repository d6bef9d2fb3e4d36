"""The effects to start from: the presets, and a folder of the user's own."""

from dataclasses import dataclass
from pathlib import Path

from ... import presets
from ...engine import Effect, EffectError, load
from ...engine.model.describe import title
from ..files.bundle import export_bundle
from ..files.names import file_stem
from ..files.sources import is_atlas


@dataclass(frozen=True)
class Entry:
    """One effect file in the library."""

    path: Path
    is_own: bool
    effect: Effect | None
    problem: str = ""
    """Why there is no effect, if the file cannot be opened."""

    @property
    def name(self) -> str:
        return (self.effect and self.effect.name) or title(self.path.stem)

    @property
    def description(self) -> str:
        return self.effect.description if self.effect else self.problem

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(tag.casefold() for tag in self.effect.tags) if self.effect else ()

    def matches(self, query: str) -> bool:
        """Whether each word of the query is in its name, description or tags."""
        text = " ".join((self.name, self.path.stem, self.description, *self.tags)).casefold()
        return all(word in text for word in query.casefold().split())


def scan(folder: Path) -> list[Entry]:
    """Loads the user's own effects from this folder, and then the presets."""
    own = [_entry(path, True) for path in sorted(folder.glob("*.json")) if _is_listed(path)]
    return own + [_entry(presets.path(name), False) for name in presets.names()]


def _is_listed(path: Path) -> bool:
    """Leaves out a baked sheet's atlas, and hidden files such as macOS's "._fire.json"."""
    return not path.name.startswith(".") and not is_atlas(path)


def _entry(path: Path, is_own: bool) -> Entry:
    try:
        return Entry(path, is_own, load(path))
    except EffectError as error:
        return Entry(path, is_own, None, str(error))


def preset_path(folder: Path, name: str) -> Path:
    """The file in the folder for a preset of this name, which may hold any characters."""
    stem = file_stem(name.casefold().replace("-", " "), "preset")
    return folder / f"{stem}.json"


def save_preset(effect: Effect, folder: Path) -> None:
    export_bundle(effect, preset_path(folder, effect.name))
