"""Reads the pixels of Godot's kinds of texture."""

import re

import numpy as np

from .....engine import limits
from .....engine.arrays import Array
from .....engine.errors import brief
from ..pictures import Found, Pictures
from .ramps import GRADIENT_TEXTURES, gradient_picture
from .resources import Resource, Unreadable, bytes_in

_FORMATS = {
    "Lum8": ("u1", 1),
    "LumAlpha8": ("u1", 2),
    "RGB8": ("u1", 3),
    "RGBA8": ("u1", 4),
    "RGFloat": ("<f4", 2),
    "RGBFloat": ("<f4", 3),
    "RGBAFloat": ("<f4", 4),
}
"""The type and number of channels of each image format that can be read."""
_AS_RGBA = {1: [0, 0, 0, 1], 2: [0, 0, 0, 1], 3: [0, 1, 2, 3], 4: [0, 1, 2, 3]}
"""By number of channels, those that make RGBA once an opaque one has been appended."""


def picture(owner: Resource, key: str, pictures: Pictures) -> Found:
    """Returns the image of the texture in the property `key`. Raises `Unreadable`."""
    name = owner.file_named(key)
    if name and not name.lower().endswith((".tres", ".res", ".atlastex")):
        path = owner.file.project.locate(name, owner.data[key].file.path)
        if name.lower().endswith(".svg"):
            raise Unreadable(f"{brief(name)} is an SVG, which has to be saved as a PNG first")
        return _found(pictures.at(path) if path else pictures.find(name.removeprefix("res://")))
    if not (texture := owner.resource(key)):
        raise Unreadable(f"its {owner.kind} has no {key}")
    if texture.kind in GRADIENT_TEXTURES:
        return _found(pictures.made(gradient_picture(texture)))
    match texture.kind:
        case "AtlasTexture":
            return _found(pictures.made(_cut(texture, picture(texture, "atlas", pictures).pixels)))
        case "CanvasTexture":
            return picture(texture, "diffuse_texture", pictures)
        case "ImageTexture":
            return _found(pictures.made(_as_rgba(texels(texture))))
        case "CompressedTexture2D" | "StreamTexture":  # the import cache keeps the file's name
            cached = texture.text("load_path").rpartition("/")[2]
            return _found(pictures.find(re.sub(r"-[0-9a-f]{32}\..*", "", cached)))
    raise Unreadable(f"only Godot can draw this {texture.kind}")


def _found(result: Found | str) -> Found:
    """Returns the image, or raises `Unreadable` if `result` is the reason why there is none."""
    if isinstance(result, str):
        raise Unreadable(result)
    return result


def _cut(texture: Resource, sheet: Array) -> Array:
    """Cuts an `AtlasTexture`'s region out of its sheet, and adds its margin."""
    left, top, width, height = texture.numbers("region", 0, 0, 0, 0).round().astype(int).clip(0)
    part = sheet[top : top + (height or len(sheet)), left : left + (width or sheet.shape[1])]
    x, y, wider, taller = texture.numbers("margin", 0, 0, 0, 0).round().astype(int).clip(0, 1024)
    if not part.size:
        raise Unreadable("its region is outside its atlas")
    return np.pad(part, ((y, max(taller - y, 0)), (x, max(wider - x, 0)), (0, 0)))


def texels(texture: Resource) -> Array:
    """Decodes an `ImageTexture` to an array of rows, columns and channels.

    The values keep their type, since those of an emission texture are points and not colors.
    """
    image = texture.resource("image") if texture.kind == "ImageTexture" else None
    if not image or not isinstance(data := image.get("data"), dict):
        raise Unreadable(f"this {texture.kind} holds no image")
    if (form := str(data.get("format"))) not in _FORMATS:
        raise Unreadable(f"motefx cannot read the image format {brief(form)}")
    (kind, channels), size = _FORMATS[form], (data.get("height"), data.get("width"))
    sides = [int(n) for n in size if isinstance(n, float) and 1 <= n <= limits.IMAGE_SIDE]
    try:
        height, width = sides
        values = np.frombuffer(bytes_in(data.get("data")), kind, height * width * channels)
    except ValueError:
        raise Unreadable("its image data is damaged") from None
    return values.reshape(height, width, channels)


def _as_rgba(values: Array) -> Array:
    if values.dtype != np.uint8:
        values = np.rint(np.nan_to_num(values).clip(0, 1) * 255).astype(np.uint8)
    padded = np.pad(values, ((0, 0), (0, 0), (0, 1)), constant_values=255)
    return np.ascontiguousarray(padded[..., _AS_RGBA[values.shape[2]]])
