"""The kinds of layer that most effects are made of, each ready to be seen at once."""

import math
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...engine import Effect, EffectError, Emitter
from .. import edits
from ..advice.demand import demands

_MOST_ROOM = 20_000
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


@dataclass(frozen=True)
class LayerKind:
    label: str
    help: str
    layer: dict[str, Any]
    link: dict[str, Any] | None = None
    """The sub-emitter that the selected layer gets, if its particles spawn the new layer's."""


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
        "Left behind as the emitter moves. Drag on the canvas to see it.",
        {"name": "trail", "counters": [{"type": "distance", "spacing": 4}]} | _WAKE,
    ),
    LayerKind(
        "Trail of each particle",
        "Follows every particle of the selected layer.",
        {"name": "trail"} | _WAKE,
        {"on": "travel", "interval": 0.04},
    ),
    LayerKind(
        "Impact of each particle",
        "A burst wherever a particle of the selected layer dies.",
        {"name": "impact"} | _SPRAY,
        {"on": "death", "count": 12, "even": True},
    ),
)


def add_layer(effect: Effect, selected: int, kind: LayerKind) -> Effect:
    """The new layer goes after the selected one, which a kind with a link needs."""
    effect = edits.add_layers(effect, [Emitter.model_validate(kind.layer)], selected + 1)
    if kind.link is None:
        return effect
    link = kind.link | {"type": "sub_emitter", "emitter": effect.emitters[selected + 1].name}
    end = len(effect.emitters[selected].behaviors)
    effect = edits.insert_at(effect, ("emitters", selected, "behaviors"), end, link)
    return _with_room(effect, selected + 1)


def _with_room(effect: Effect, index: int) -> Effect:
    """A busy parent would starve the new layer from the start."""
    layer = effect.emitters[index]
    room = min(math.ceil(demands(effect)[layer.name].peak * 1.25 / 1000) * 1000, _MOST_ROOM)
    with suppress(EffectError):  # the whole effect has a limit too
        return edits.set_at(
            effect, ("emitters", index, "max_particles"), max(room, layer.max_particles)
        )
    return effect
