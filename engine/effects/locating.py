"""Finds the image files that an effect names."""

from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ..errors import FieldPath
from ..model.base import Model
from ..model.traversal import map_images, walk
from .effect import Effect
from .emitter import Emitter


class _LayerImages(NamedTuple):
    folder: Path
    located: Emitter | None
    """The layer with absolute paths, or None if that is the layer itself: it is a weak key."""
    files: dict[str, FieldPath]


_layer_images: WeakKeyDictionary[Emitter, _LayerImages] = WeakKeyDictionary()
"""A cache, so that an edit does not search its unchanged layers again."""


def _files_in(model: Model, effect: Effect) -> dict[str, FieldPath]:
    files: dict[str, FieldPath] = {}
    for path, spec, image in walk(model):
        if spec.kind == "image" and image and not image.startswith("data:"):
            files.setdefault(effect.locate(image), path)
    return files


def _images_of(effect: Effect, layer: Emitter) -> _LayerImages:
    folder, known = effect.folder or Path.cwd(), _layer_images.get(layer)
    if known is None or known.folder != folder:
        files = _files_in(layer, effect)
        moved = map_images(layer, effect.locate) if files else layer
        known = _LayerImages(folder, None if moved is layer else moved, files)
        _layer_images[layer] = known
    return known


def located_layer(effect: Effect, layer: Emitter) -> Emitter:
    """The layer with absolute image paths."""
    return _images_of(effect, layer).located or layer


def located(effect: Effect) -> Effect:
    """A copy of the effect with absolute paths."""
    layers = tuple(located_layer(effect, layer) for layer in effect.emitters)
    bake = effect.bake and map_images(effect.bake, effect.locate)
    pack = effect.pack and effect.pack.model_copy(update={"file": effect.locate(effect.pack.file)})
    return effect.model_copy(update={"emitters": layers, "bake": bake, "pack": pack})


def image_files(effect: Effect) -> dict[str, FieldPath]:
    """The absolute path of each image that is not embedded, with the first field that names it."""
    files: dict[str, FieldPath] = {}
    for index, layer in enumerate(effect.emitters):
        for file, path in _images_of(effect, layer).files.items():
            files.setdefault(file, ("emitters", index, *path))
    if effect.bake:
        for file, path in _files_in(effect.bake, effect).items():
            files.setdefault(file, ("bake", *path))
    return files
