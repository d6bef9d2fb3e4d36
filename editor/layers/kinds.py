"""Ready-made layers for Add a Kind of Layer, each set up to show something at once."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...engine import Effect, EffectError, Emitter
from .. import edits
from ..advice.demand import demands
from ..properties.looks import sample_image, stepped
from .arranging import InsertionPoint, insert

_HIGHEST_LIMIT = 20_000
_ALL_ROUND = (-180, 180)
_SHRINKING = {
    "sprite": {"shape": "soft_circle", "size": 16},
    "scale": {"start": 1, "end": 0.3},
    "fade_out": 0.5,
}
_SPRAY = {
    "lifetime": (0.5, 0.9),
    "speed": (120, 320),
    "angle": _ALL_ROUND,
    "look": _SHRINKING,
    "behaviors": [{"type": "drag", "strength": 3}],
}
_WAKE = {"lifetime": (0.3, 0.6), "speed": (0, 20), "angle": _ALL_ROUND, "look": _SHRINKING}
_FLASH = {
    "lifetime": 0.25,
    "look": {
        "sprite": {"shape": "soft_circle", "size": 200},
        "blend": "add",
        "scale": {"start": 0.2, "end": 1, "easing": "cubic_out"},
        "fade_out": 0.8,
    },
}
_BEAM = {
    "counters": [{"type": "maintain", "count": 1}],
    "lifetime": None,
    "look": {
        "sprite": {"shape": "soft_circle", "size": 36},
        "blend": "add",
        "beam": {
            "width": 12,
            "jag": 18,
            "branches": 2,
            "color_map": stepped((0, "#3050ff90"), (0.3, "#58b8ff"), (0.7, "#ffffff")),
        },
    },
}
_RIBBON = {
    "counters": [{"type": "maintain", "count": 1}],
    "lifetime": None,
    "space": "local",
    "look": {
        "sprite": {"shape": "circle", "size": 18},
        "color": "#9ce4ff",
        "ribbon": {
            "seconds": 0.4,
            "width": {"start": 18, "end": 0},
            "soft": False,
            "rounded": True,
            "run_out": True,
        },
    },
}
_DISINTEGRATION = {
    "counters": [{"type": "pixels", "image": sample_image(), "scale": 4, "hold": 0.3}],
    "max_particles": 5000,
    "lifetime": (0.4, 0.8),
    "speed": (30, 110),
    "angle": (-70, -20),
    "look": {"sprite": {"shape": "pixel"}, "fade_out": 0.5},
    "behaviors": [{"type": "gravity", "y": -120}],
}
_LIQUID = {
    "counters": [{"type": "rate", "per_second": 70}],
    "lifetime": (0.8, 1.2),
    "speed": (200, 280),
    "angle": (-104, -76),
    "look": {
        "sprite": {"shape": "soft_circle", "size": 44},
        "scale": {"start": (0.7, 1.1), "end": 0.35},
        "color": "#58c0ff",
        "merge": {
            "threshold": 0.4,
            "outline": 0.2,
            "outline_color": "#14407c",
            "bands": stepped((0, "#a8c4e8"), (0.85, "#ffffff")),
        },
    },
    "behaviors": [{"type": "gravity", "y": 520}],
}


@dataclass(frozen=True)
class LayerKind:
    """One entry of that list, with the layer's fields as JSON data."""

    label: str
    help: str
    layer: dict[str, Any]
    link: dict[str, Any] | None = None
    """A sub-emitter to add to the current layer, so that its particles spawn the new layer's."""
    is_behind: bool = False
    """Whether it is drawn behind the layer that spawns it, which it would otherwise hide."""


def _burst(count: int) -> dict[str, Any]:
    return {"counters": [{"type": "burst", "count": count, "even": count > 1}]}


KINDS = (
    LayerKind(
        "Stream",
        "A steady flow, as of flames, smoke or rain.",
        edits.new_layer().fields() | {"name": "stream"},
    ),
    LayerKind(
        "Burst",
        "Many at once, in all directions, as of sparks or debris.",
        {"name": "burst"} | _burst(24) | _SPRAY,
    ),
    LayerKind(
        "Flash",
        "One large sprite that grows and fades, as a flash or a shockwave does.",
        {"name": "flash"} | _burst(1) | _FLASH,
    ),
    LayerKind(
        "Trail",
        "Particles left behind as the emitter moves.",
        {"name": "trail", "counters": [{"type": "distance", "spacing": 4}]} | _WAKE,
    ),
    LayerKind(
        "Ribbon",
        "One unbroken trail behind the emitter, as behind a sword or a missile.",
        {"name": "ribbon"} | _RIBBON,
    ),
    LayerKind(
        "Beam",
        "Lightning or a laser, from the layer to the effect's target.",
        {"name": "beam"} | _BEAM,
    ),
    LayerKind(
        "Liquid",
        "Drops that merge into one outlined shape, as of water, slime or blood.",
        {"name": "liquid"} | _LIQUID,
    ),
    LayerKind(
        "Disintegration",
        "An image that falls apart into its pixels. Drop your own on the window.",
        {"name": "disintegration"} | _DISINTEGRATION,
    ),
    LayerKind(
        "Trail of each particle",
        "Follows every particle of the selected layer.",
        {"name": "trail"} | _WAKE,
        {"on": "travel", "interval": 0.04},
        is_behind=True,
    ),
    LayerKind(
        "Impact of each particle",
        "A burst wherever a particle of the selected layer dies.",
        {"name": "impact"} | _SPRAY,
        {"on": "death", "count": 12, "even": True},
    ),
)


def add_layer(effect: Effect, kind: LayerKind, position: InsertionPoint, current: int) -> Effect:
    """Adds a layer of this kind at `position`.

    A kind with a `link` goes beside the `current` layer instead, which becomes its parent.
    """
    layers = [Emitter.model_validate(kind.layer)]
    if kind.link is None:
        return insert(effect, layers, position)
    child, parent = (current, current + 1) if kind.is_behind else (current + 1, current)
    effect = insert(effect, layers, InsertionPoint(child, effect.emitters[current].group))
    link = kind.link | {"type": "sub_emitter", "emitter": effect.emitters[child].name}
    end = len(effect.emitters[parent].behaviors)
    effect = edits.insert_at(effect, ("emitters", parent, "behaviors"), end, link)
    return _with_raised_limit(effect, child)


def _with_raised_limit(effect: Effect, index: int) -> Effect:
    """Raises the layer's particle limit to fit what its parent will spawn."""
    layer = effect.emitters[index]
    room = min(math.ceil(demands(effect)[layer.name].peak * 1.25 / 1000) * 1000, _HIGHEST_LIMIT)
    with suppress(EffectError):  # the whole effect has a limit too
        return edits.set_at(
            effect, ("emitters", index, "max_particles"), max(room, layer.max_particles)
        )
    return effect
