"""Advice about what a game directs: parameters, bindings, markers and the target."""

from collections.abc import Iterator

from ...engine import Effect, Emitter
from ...engine.behaviors import Report
from ...engine.errors import FieldPath, brief
from ..properties.binding import COUNTERS
from ..references import target_uses
from .advice import Advice


def directing_advice(effect: Effect) -> Iterator[Advice]:
    bound = {binding.parameter for layer in effect.emitters for binding in layer.bindings}
    for index, parameter in enumerate(effect.parameters):
        if parameter.name not in bound:
            message = f"the parameter {brief(parameter.name)} does nothing: no field is bound to it"
            yield Advice(("parameters", index), message)
    for index, marker in enumerate(effect.markers):
        if marker.time > effect.duration:
            reason = f"it is due at {marker.time:g} s, and the cycle ends at {effect.duration:g} s"
            message = f"the marker {brief(marker.name)} never fires: {reason}"
            yield Advice(("markers", index, "time"), message)
    for index, layer in enumerate(effect.emitters):
        if layer.enabled:
            yield from _idle_bindings(effect, layer, ("emitters", index))
    if effect.target is None:
        yield from _missing_target(effect)


def _idle_bindings(effect: Effect, layer: Emitter, path: FieldPath) -> Iterator[Advice]:
    for index, binding in enumerate(layer.bindings):
        kinds = COUNTERS.get(binding.field)
        if not kinds or any(c.enabled and isinstance(c, kinds) for c in layer.counters):
            continue
        if binding.field == "count" and layer.name in effect.sub_emitters():
            continue
        names = " or ".join(kind.model_fields["type"].default for kind in kinds)
        subject = f"the {binding.field} binding of {brief(layer.name)}"
        message = f"{subject} does nothing: the layer has no {names} counter"
        yield Advice((*path, "bindings", index, "field"), message)


def _missing_target(effect: Effect) -> Iterator[Advice]:
    for _, index, field, *place in target_uses(effect.emitters):
        layer = effect.emitters[int(index)]
        is_on = layer.enabled and (field == "aim" or layer.behaviors[int(place[0])].enabled)
        if is_on and (field == "aim" or not _reports_arrivals(layer)):
            subject = f"the {'aim' if field == 'aim' else 'seek'} of {brief(layer.name)}"
            message = f"{subject} does nothing until a game gives it a target: the effect has none"
            yield Advice(("target",), message)


def _reports_arrivals(layer: Emitter) -> bool:
    """Whether the layer reports deaths. If so, it is meant to wait for a game's target.

    A target in the file would make it send false events.
    """
    return any(
        isinstance(each, Report) and each.enabled and each.on == "death" for each in layer.behaviors
    )
