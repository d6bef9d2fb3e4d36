"""Which fields the inspector hides because they do not apply, and which it offers first."""

from collections.abc import Callable
from typing import Any

from ...engine import Effect
from ...engine.counters import Pixels
from ...engine.errors import FieldPath
from ...engine.model.bake import Bake
from ...engine.model.base import Model
from ...engine.model.directing import Binding, Parameter
from ...engine.model.look import Look
from ...engine.model.shading import Erode, Merge
from ...engine.model.sprite import Flipbook, Sprite
from ...engine.model.strips import Beam, Ribbon, Strip

ALWAYS_SHOWN = ("glow", "align", "stretch", "ribbon")
"""A look's fields that a file leaves out at their defaults, but that are too useful to fold."""
FEATURED = ("erode", "color_map", "map_by", "merge", "beam")
"""A look's rare fields that come before the others, so that its folded "more" line names them."""
AUTOMATIC = {(Bake, name) for name in ("columns", "frames", "size", "zoom", "supersample")}
"""Fields that are worked out when they are not set."""
STRIPS = ("ribbon", "beam")

_APPLIES_IF: dict[type[Model], dict[str, Callable[[Any], object]]] = {
    Parameter: {"min max": lambda parameter: not parameter.is_color},
    Binding: {"start end": lambda binding: binding.field != "color"},
    Look: {"map_by": lambda look: look.color_map},
    Sprite: {
        "image": lambda sprite: sprite.image,
        "images": lambda sprite: sprite.images,
        "flipbook": lambda sprite: sprite.image or sprite.images,
        "thickness": lambda sprite: sprite.shape in ("ring", "arc"),
        "arc taper": lambda sprite: sprite.shape == "arc",
        "points depth": lambda sprite: sprite.shape == "star",
    },
    Flipbook: {"blend": lambda book: book.mode in ("life", "rate")},
    Erode: {"noise_size": lambda erode: erode.noise, "edge_color": lambda erode: erode.edge_width},
    Merge: {"outline_color": lambda merge: merge.outline},
    Strip: {
        "soft": lambda strip: not strip.sprite,
        "tile scroll": lambda strip: strip.sprite or (strip.erode and strip.erode.noise),
        "map_by": lambda strip: strip.color_map,
    },
    Beam: {
        "strikes seed": lambda beam: beam.jag or beam.branches,
        "branch_length": lambda beam: beam.branches,
    },
    Pixels: {"noise_size": lambda pixels: pixels.noise},
    Bake: {
        "columns padding extrude aseprite godot": lambda bake: bake.format == "sheet",
        "quality": lambda bake: bake.format == "webp",
        "start loop": lambda bake: not bake.clips,
        "reach": lambda bake: bake.motion in ("circle", "line"),
        "speed": lambda bake: bake.motion != "still",
        "outline_width": lambda bake: bake.outline,
        "fit": lambda bake: bake.size,
        "zoom": lambda bake: not (bake.size and bake.fit),
        "center_x center_y": lambda bake: bake.size and not bake.fit,
        "supersample": lambda bake: not bake.pixel_art,
        "alpha": lambda bake: not bake.is_animation,
        "dither": lambda b: b.palette or b.alpha_threshold is not None or b.format == "gif",
    },
}
_DRIVERS = {"by", "full_speed"}


def unused_fields(value: Model) -> set[str]:
    """The fields that mean nothing given the value's others, as a star's points do on a ring."""
    return {
        name
        for model in type(value).__mro__
        for names, applies in _APPLIES_IF.get(model, {}).items()
        if not applies(value)
        for name in names.split()
    }


def unused_at(effect: Effect, path: FieldPath, value: Model) -> set[str]:
    """`unused_fields`, and also those that mean nothing at this path, as within a ribbon."""
    unused = unused_fields(value)
    if path[2:3] != ("look",):
        return unused
    if isinstance(value, Ribbon) and effect.emitters[int(path[1])].space != "local":
        unused.add("stays_behind")
    if len(path) > 4 and path[3] in STRIPS:
        return unused | _DRIVERS | {"size", "blend"}
    return unused | _DRIVERS if "color_map" in path or "bands" in path else unused
