"""Stores an embedded picture once in a file, however many fields use it.

Only the file has the table of shared pictures. In an `Effect`, each field holds its whole text.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any, TypeVar

from .. import limits
from ..errors import EffectError, unknown
from ..images import embedded_name
from ..model.base import Model
from ..model.fields import parse_text
from ..model.traversal import map_images, walk

M = TypeVar("M", bound=Model)
KEY = "pictures"
_REFERENCE = "data:#"


def file_data(effect: Model) -> dict[str, Any]:
    """The effect's JSON data, with each named picture that it uses twice moved to the table.

    A picture without a name stays in its fields: it may come from a file of motefx 0.1, which knows
    no table, and saving that file again must not keep 0.1 from reading it.
    """
    images = (image for _, spec, image in walk(effect) if spec.kind == "image")
    uses = Counter(filter(embedded_name, images))
    shared = [image for image, count in uses.items() if count > 1]
    if not shared:
        return effect.to_dict()
    _check_size(uses.elements())
    table: dict[str, str] = {}
    for image in shared:
        name = embedded_name(image)
        while name in table:
            name += "+"
        table[name] = image
    references = {image: _REFERENCE + name for name, image in table.items()}
    return map_images(effect, lambda image: references.get(image, image)).to_dict() | {KEY: table}


def with_shared_pictures(effect: M, table: Any) -> M:
    """The effect with each reference to a file's table replaced by the picture itself."""
    if not isinstance(table, dict):
        raise EffectError('it should be an object, as in {"a.png": "data:image/png;…"}', (KEY,))
    for name, image in table.items():
        if not isinstance(image, str) or not parse_text(image).startswith("data:image/"):
            raise EffectError('it should be a text that starts with "data:image/"', (KEY, name))
    used = []
    for path, spec, image in walk(effect):
        if spec.kind == "image" and image.startswith(_REFERENCE):
            if (name := image.removeprefix(_REFERENCE)) not in table:
                raise EffectError(unknown("picture", name, table), path)
            used.append(table[name])
    _check_size(used)
    pictures = {_REFERENCE + name: image for name, image in table.items()}
    return map_images(effect, lambda image: pictures.get(image, image))


def _check_size(uses: Iterable[str]) -> None:
    """Each use counts, or a small file could stand for gigabytes on the clipboard."""
    if sum(map(len, uses)) > limits.FILE_BYTES:
        most = f"{limits.FILE_BYTES >> 20} MB"
        raise EffectError(f"the pictures, counted at each use, pass the limit of {most}")
