"""Values and parts as text, for the clipboard. The text is the JSON that a file would hold."""

import json
from pathlib import Path
from typing import Any

from ...engine import Effect, EffectError, limits
from ...engine.model.base import Model, plain
from ...engine.model.files import StrPath, check_nesting
from ...engine.model.paths import relative_to
from ...engine.model.traversal import map_images, rewrite
from .fields import NUMERIC, Field

_FAMILIES = dict.fromkeys(NUMERIC, "value") | {"shade": "color", "paint": "color"}


def family(field: Field) -> str:
    """The kind of value that a field copies and pastes. All numbers share one, as do colors."""
    name = field.model.__name__.lower() if field.model else _FAMILIES.get(field.kind, field.kind)
    name = name.replace("layertween", "tween")  # messages and undo labels quote it
    return f"{name} list" if field.many else name


def write(kind: str, value: Any, effect: Effect) -> str:
    """The clipboard text for a value. Image paths become absolute, to hold in another effect."""
    if isinstance(value, Model):
        value = map_images(value, effect.locate)
    elif kind == "image" and value:
        value = effect.locate(value)
    elif kind == "image list":
        value = [effect.locate(image) for image in value]
    return json.dumps({"motefx": kind, "value": plain(value)}, ensure_ascii=False, default=str)


def read(kind: str, text: str) -> Any:
    try:
        data = json.loads(text) if len(text) <= limits.FILE_BYTES else None
    except (ValueError, RecursionError):
        data = None
    if not (isinstance(data, dict) and data.get("motefx") == kind and "value" in data):
        raise EffectError(f"the clipboard holds no {kind}: copy one first")
    check_nesting(data)
    return data["value"]


def adapted_to(model: Model, effect: Effect, layer: str | None) -> Model:
    """A pasted model with its image paths made relative, and links to absent layers cleared."""
    others = {emitter.name for emitter in effect.emitters} - {layer}

    def adapt(spec: Any, value: Any) -> Any:
        if spec.kind == "image":
            return image_reference(effect, value)
        return "" if spec.kind == "layer" and value not in others else value

    return rewrite(model, adapt)


def image_reference(effect: Effect, path: StrPath) -> str:
    """How the effect should name an image: relative to its folder, if it has one yet."""
    text = str(path)
    if not text or text.startswith("data:"):
        return text
    file, folder = Path(path).absolute(), effect.folder
    return (relative_to(file, folder) if folder else file).as_posix()
