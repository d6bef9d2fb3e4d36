"""Replaces what needs a game, such as parameters and triggers, with what the effect does alone."""

import cmath
import math
from typing import Any

from ....engine import Effect, Emitter
from ....engine.errors import brief
from ....engine.model.describe import FieldSpec
from ....engine.model.traversal import rewrite
from ....engine.model.values import ends
from ....engine.zones import Level, Point
from ...parameters import unbound
from ..notes import Notes

_TRIGGERS = {"starts_on": "start", "stops_on": "stop", "clears_on": "clear"}


def note_directing(effect: Effect, target: str, notes: Notes) -> None:
    if effect.markers:
        times = ", ".join(f"{brief(each.name)} at {each.time:g} s" for each in effect.markers)
        notes.dropped("markers", f"{target} has no events: have the game time {times}")


def undirected(effect: Effect, layer: Emitter, notes: Notes) -> Emitter:
    """The layer at its parameters' defaults, with no triggers and with stand-ins for the level."""
    if layer.bindings:
        used = {binding.parameter for binding in layer.bindings}
        values = (
            f"{brief(each.name)} at {each.default if each.is_color else format(each.default, 'g')}"
            for each in effect.parameters
            if each.name in used
        )
        notes.approximated("bindings", f"parameters are fixed: {', '.join(values)}")
    for field, verb in _TRIGGERS.items():
        if trigger := getattr(layer, field):
            notes.dropped(field, f"have the game {verb} this emitter on {brief(trigger)}")
    layer = rewrite(unbound(effect, layer), _stand_in).changed(**dict.fromkeys(_TRIGGERS, ""))
    return _with_fixed_aim(effect, layer, notes) if layer.aim in ("target", "normal") else layer


def _stand_in(_: FieldSpec, value: Any) -> Any:
    if not isinstance(value, Level):
        return value
    zone = value.stand_in or Point()
    return zone.changed(x=zone.x + value.x, y=zone.y + value.y)


def _with_fixed_aim(effect: Effect, layer: Emitter, notes: Notes) -> Emitter:
    if layer.aim != "target" or not effect.target:
        notes.dropped("aim", "directions are measured from the right instead")
        return layer.changed(aim="fixed")
    notes.approximated("aim", "it stays aimed at where the effect's own target is")
    birthplace = complex(layer.x + layer.zone.x, layer.y + layer.zone.y)
    turn = math.degrees(cmath.phase(complex(effect.target.x, effect.target.y) - birthplace))
    return layer.changed(aim="fixed", angle=tuple(end + turn for end in ends(layer.angle)))
