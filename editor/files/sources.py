"""Tells the installed presets from the user's own files, when opening and when saving."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ... import presets
from ...engine import Effect, EffectError
from ...engine.effects.locating import image_files
from ...engine.errors import unknown
from ...engine.images import embed_png
from ...engine.model.files import read_json


def find_effect(name: str) -> Path:
    """The file that a name stands for: one of that name if there is one, and else a preset's."""
    if Path(name).is_file():
        return Path(name)
    if name in presets.names():
        return presets.path(name)
    if name.isidentifier() and not Path(name).exists():
        raise EffectError(
            f"there is no such file, and {unknown('preset', name, presets.names())}", file=name
        )
    return Path(name)


def visible_files(folder: Path) -> Iterator[Path]:
    """The files in a folder and its subfolders, in order, without those hidden by a leading dot."""
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if not is_hidden and path.is_file():
            yield path


def effects_among(files: Iterable[Path], folder: Path) -> list[Path]:
    """The motefx effects among a folder's files."""
    if found := sorted(filter(may_be_effect, files)):
        return found
    raise EffectError("this folder holds no effect files", file=folder)


def may_be_effect(file: Path) -> bool:
    """Whether a file is an effect, or is JSON too broken to tell, which is worth an error."""
    if file.suffix.lower() != ".json" or file.name.startswith(".") or not file.is_file():
        return False
    try:
        data = read_json(file)
    except EffectError:
        return True
    return isinstance(data, dict) and data.get("format") == "motefx"


def is_atlas(file: Path) -> bool:
    """Whether it is the JSON that a bake writes beside a sheet, and not an effect named like it."""
    is_named_so = file.name.endswith((".atlas.json", ".aseprite.json"))
    return is_named_so and file.is_file() and not may_be_effect(file)


def is_preset(path: Path) -> bool:
    return path.stem in presets.names() and path.resolve() == presets.path(path.stem).resolve()


def without_preset_files(effect: Effect) -> Effect:
    """The effect with the presets' art embedded, since its path would not survive an upgrade."""
    installed = Path(presets.__file__).resolve().parent
    files = {
        image: Path(image).resolve()
        for image in image_files(effect)
        if not image.startswith("data:")
    }
    embedded = {
        image: embed_png(file.read_bytes(), file.name)
        for image, file in files.items()
        if file.is_relative_to(installed) and file.suffix == ".png" and file.is_file()
    }
    if not embedded:
        return effect
    return effect.with_images(lambda image: embedded.get(effect.locate(image), image))
