"""The values that a look's optional parts start with, chosen to look right at once."""

from functools import cache
from typing import Any

import numpy as np

from ...engine.images import embed_image
from ...engine.model.base import Model
from ...engine.model.colors import rgba
from ...engine.model.look import Look
from ...engine.model.shading import Merge
from ...engine.model.sprite import Sprite
from ...engine.model.strips import Beam, Strip


def stepped(*stops: tuple[float, str]) -> dict[str, Any]:
    """A gradient of flat bands, each from its place to the next."""
    return {"stops": [{"t": t, "color": color, "stepped": True} for t, color in stops]}


FIRE_TONES = stepped((0, "#d8381e"), (0.35, "#ff9424"), (0.7, "#ffe878"))
GRAY_TONES = stepped((0, "#808080"), (0.35, "#c0c0c0"), (0.7, "#ffffff"))
_ERODE = {"amount": {"start": 0.05, "end": 0.9}, "noise": 0.6}
_STARTS: dict[type[Model], dict[str, Any]] = {
    Look: {
        "erode": _ERODE,
        "color_map": GRAY_TONES,
        "merge": {"threshold": 0.35, "outline": 0.2, "outline_color": "#00000080"},
        "ribbon": {"width": {"start": 8, "end": 0}, "run_out": True},
        "beam": {"width": 8, "jag": 16},
        "rotation_steps": 8,
    },
    Strip: {"erode": _ERODE, "color_map": GRAY_TONES, "sprite": {"shape": "puff"}, "tile": 64},
    Beam: {"erode": {"amount": 0.3, "noise": 0.7}},
    Merge: {"bands": stepped((0, "#b8b8b8"), (0.75, "#ffffff"))},
    Sprite: {"thickness": {"start": 0.5, "end": 0.02}},
}


def starting_look(owner: Model, name: str) -> Any:
    """The field's first value, or None if there is nothing to say about it here.

    A color map is gray where there is a color for it to shade, since the two multiply.
    """
    if name == "color_map" and isinstance(owner, Look) and owner.color == "#ffffff":
        return FIRE_TONES
    tables = (_STARTS.get(model, {}) for model in type(owner).__mro__)
    return next((table[name] for table in tables if name in table), None)


@cache
def sample_image() -> str:
    """An embedded pixel-art gem, to fall apart until the user chooses an image."""
    y, x = np.mgrid[-11.5:12, -11.5:12]
    reach = abs(x) + abs(y)
    facet = np.select([reach > 12, reach > 10, reach < 5], [0, 1, 2], 3 + (x > 0) + (y > 0))
    colors = "#00000000", "#1c2a66", "#d8f8ff", "#78dcff", "#3c9cf0", "#2a5cc8"
    pixels = np.rint([rgba(color) * 255 for color in colors]).astype(np.uint8)[facet]
    return embed_image(pixels, "gem.png")
