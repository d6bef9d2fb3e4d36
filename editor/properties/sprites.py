"""Edits that bring image files into an effect."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...engine import Effect, EffectError, limits
from ...engine.drawing.shapes import natural_size
from ...engine.drawing.textures import sprite_texture
from ...engine.effects.locating import located_layer
from ...engine.errors import FieldPath
from ...engine.images import embed_image, embed_png, embedded_name, read_image
from ...engine.model.files import StrPath, format_json
from ...engine.model.sprite import Flipbook, Sprite
from ...engine.model.traversal import walk
from .. import edits
from ..files.sheets import grid_of
from ..files.sources import without_preset_files
from .snippets import image_reference

_LINE_BREAKS = 1000
"""Bytes to allow for the line breaks and indents that a long text adds around itself."""


def image_name(image: str) -> str:
    """Its file's name, which an embedded image keeps too."""
    return (embedded_name(image) or "Embedded") if image.startswith("data:") else Path(image).name


def in_natural_order(files: Iterable[StrPath]) -> list[StrPath]:
    """frame2 comes before frame10."""

    def padded(file: StrPath) -> str:
        return re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(file).casefold())

    return sorted(files, key=padded)


def _checked_reference(effect: Effect, path: FieldPath, file: StrPath) -> str:
    """How the effect should name the file. Raises `EffectError` if it is no image."""
    reference = image_reference(effect, file)
    if problem := read_image(effect.locate(reference)).problem:
        raise EffectError(problem, path)
    return reference


def set_image(effect: Effect, path: FieldPath, file: StrPath) -> Effect:
    """Sets the image at `path`. If it is a baked sheet, a sprite also takes its flipbook grid."""
    image, owner = _checked_reference(effect, path, file), edits.get_at(effect, path[:-1])
    if isinstance(owner, Sprite) and (book := _baked_flipbook(file)):
        return edits.set_at(effect, path[:-1], owner.changed(image=image, flipbook=book))
    return edits.set_at(effect, path, image)


def _baked_flipbook(file: StrPath) -> Flipbook | None:
    grid = grid_of(str(file))
    return grid.flipbook() if grid and grid.columns * grid.rows > 1 else None


def use_images(effect: Effect, path: FieldPath, files: Iterable[StrPath]) -> Effect:
    """Makes the files the sprite's image or frames. Its width is kept, whatever theirs is."""
    images = [_checked_reference(effect, path, file) for file in in_natural_order(files)]
    old = edits.get_at(effect, path)
    source: dict[str, Any] = {"images": images, "flipbook": {}}
    if len(images) == 1:
        source = {"image": images[0], "flipbook": _baked_flipbook(effect.locate(images[0]))}
    return edits.set_at(effect, path, source | {"size": _width(old), "smooth": old.smooth})


def use_ready_sprite(effect: Effect, path: FieldPath, sprite: Sprite) -> Effect:
    """Replaces the sprite with one from the gallery, flipbook included, at the same width."""
    return edits.set_at(effect, path, sprite.changed(size=_width(edits.get_at(effect, path))))


def _width(sprite: Sprite) -> float | None:
    return sprite.size[0] if isinstance(sprite.size, tuple) else sprite.size


def relink(effect: Effect, path: FieldPath, file: StrPath) -> Effect:
    """Points every use of a missing image at `file`.

    Other images missing from the same folder are relinked too, if they are found beside it.
    """
    found = _checked_reference(effect, path, file)
    lost = effect.locate(edits.get_at(effect, path))

    def follow(image: str) -> str:
        if effect.locate(image) == lost:
            return found
        if image.startswith("data:") or lost.startswith("data:"):
            return image
        old = Path(effect.locate(image))
        beside = Path(file).with_name(old.name)
        moved = old.parent == Path(lost).parent and not old.exists() and beside.is_file()
        return image_reference(effect, beside) if moved else image

    return effect.with_images(follow)


def use_shape(effect: Effect, path: FieldPath, shape: str) -> Effect:
    """Makes the sprite a built-in shape of the same size, with that shape's proportions."""
    old = edits.get_at(effect, path)
    size, (width, height) = old.size, natural_size(shape)
    old_width, old_height = natural_size(old.shape or "")
    if size and (height / width != old_height / old_width or not old.shape):
        side = size[0] if isinstance(size, tuple) else size
        size = side if width == height else (side, side * height / width)
    return edits.set_at(effect, path, {"shape": shape, "size": size, "smooth": old.smooth})


def ready_to_draw(effect: Effect, path: FieldPath) -> Effect:
    """Makes the textures of the layer at `path` now, which the next frame would wait for."""
    if path[0] == "emitters":
        for _, _, value in walk(located_layer(effect, edits.get_at(effect, path[:2])).look):
            if isinstance(value, Sprite):
                sprite_texture(value)
    return effect


def embed(effect: Effect, path: FieldPath) -> Effect:
    """Stores the image at `path` in the effect, unless the file would be too large to open."""
    file = effect.locate(
        _checked_reference(effect, path, effect.locate(edits.get_at(effect, path)))
    )
    rest = without_preset_files(edits.set_at(effect, path, "data:"))
    room = limits.FILE_BYTES - len(format_json(rest.to_dict()).encode()) - _LINE_BREAKS
    text = _embedded_unchanged(Path(file), room) or embed_image(
        read_image(file).pixels, Path(file).name
    )
    if len(text) > room:
        most = f"{limits.FILE_BYTES / 2**20:g} MB"
        raise EffectError(f"this image is too large to embed: an effect file holds {most}", path)
    if problem := read_image(text).problem:  # the file may have changed since it was checked
        raise EffectError(problem, path)
    return edits.set_at(effect, path, text)


def _embedded_unchanged(file: Path, room: int) -> str | None:
    """A PNG file embedded as it is, if it fits. Compressing it again may take seconds."""
    with suppress(OSError):
        if file.suffix.lower() == ".png" and file.stat().st_size * 4 / 3 + 30 < room:
            content = file.read_bytes()
            return embed_png(content, file.name) if content.startswith(b"\x89PNG") else None
    return None
