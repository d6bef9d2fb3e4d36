"""Keeps bindings, rehearsal cues and the target in step with the edits that they depend on."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..engine import Effect, Emitter
from ..engine.behaviors import AlongBeam, Seek
from ..engine.effects.bindings import bindable_fields
from ..engine.errors import FieldPath
from ..engine.model.base import Model
from ..engine.model.directing import STOP, Cue, Parameter, Target

_TRIGGER_FIELDS = ("starts_on", "stops_on", "clears_on")


def with_field(model: Model, name: str, value: Any) -> Model:
    """The model with one field replaced, and with whatever depends on that field made to fit."""
    if isinstance(model, Effect) and name == "emitters":
        return _with_layers(model, value)
    if isinstance(model, Effect) and name == "parameters":
        return _with_parameters(model, value)
    if isinstance(model, Emitter) and name == "behaviors" and model.bindings:
        unbound = model.changed(behaviors=value, bindings=())
        fields = bindable_fields(unbound.behaviors)
        return unbound.changed(bindings=[each for each in model.bindings if each.field in fields])
    if isinstance(model, Parameter) and name in ("min", "max"):
        return _with_limit(model, name, value)
    return model.changed(**{name: value})


def _with_layers(effect: Effect, layers: Any) -> Effect:
    after = effect.changed(emitters=layers, rehearsal=())
    if effect.rehearsal:
        after = after.changed(rehearsal=_remaining_cues(effect, after))
    if after.target:
        return after
    is_used_more = len(target_uses(after.emitters)) > len(target_uses(effect.emitters))
    # An effect whose beams have done without a target is meant to, so only the first brings one.
    has_first_beam = any(map(has_beam, after.emitters)) and not any(map(has_beam, effect.emitters))
    return after.changed(target=Target()) if is_used_more or has_first_beam else after


def has_beam(layer: Emitter) -> bool:
    """Whether it draws a beam, or is born along one."""
    along = (each for each in layer.behaviors if isinstance(each, AlongBeam) and each.enabled)
    return bool(layer.look.beam or any(along))


def _remaining_cues(before: Effect, after: Effect) -> list[Cue]:
    """A cue whose trigger is gone moves to the one that took its place, unless that has cues."""
    known, cued = {*after.triggers, STOP}, {cue.trigger for cue in before.rehearsal}
    layers = {layer.name: layer for layer in after.emitters}
    replacements = {
        getattr(old, field): name
        for old in before.emitters
        if old.name in layers
        for field in _TRIGGER_FIELDS
        if (name := getattr(layers[old.name], field)) and name not in cued
    }
    return [
        cue if cue.trigger in known else cue.changed(trigger=replacements[cue.trigger])
        for cue in before.rehearsal
        if cue.trigger in known or cue.trigger in replacements
    ]


def _with_parameters(effect: Effect, parameters: Any) -> Effect:
    checked = effect.changed(parameters=parameters, emitters=(), rehearsal=()).parameters
    kept = {parameter.name: parameter.name for parameter in checked}
    return effect.changed(parameters=checked, emitters=rebound(effect.emitters, kept))


def _with_limit(parameter: Parameter, name: str, value: Any) -> Parameter:
    """A limit that passes the default takes the default with it."""
    limited = parameter.changed(default="#ffffff", **{name: value})  # a color fits any range
    default = parameter.default
    if not isinstance(default, str):
        default = min(max(default, limited.min), limited.max)
    return limited.changed(default=default)


def rebound(layers: Iterable[Emitter], names: Mapping[str, str]) -> list[Emitter]:
    """The layers with each binding's parameter renamed. One that is not in `names` is unbound."""

    def renamed(layer: Emitter) -> Emitter:
        kept = (each for each in layer.bindings if each.parameter in names)
        bindings = tuple(each.changed(parameter=names[each.parameter]) for each in kept)
        return layer if bindings == layer.bindings else layer.changed(bindings=bindings)

    return [renamed(layer) for layer in layers]


def target_uses(layers: Iterable[Emitter]) -> list[FieldPath]:
    """The path of each `seek`, and of each `aim` at the target."""
    paths: list[FieldPath] = []
    for index, layer in enumerate(layers):
        if layer.aim == "target":
            paths.append(("emitters", index, "aim"))
        seeks = (place for place, each in enumerate(layer.behaviors) if isinstance(each, Seek))
        paths += [("emitters", index, "behaviors", place) for place in seeks]
    return paths


def needs_of(layers: Iterable[Emitter], effect: Effect) -> dict[str, Any]:
    """The parameters, cues and target that some of an effect's layers use, as its fields."""
    layers = list(layers)
    bound = {binding.parameter for layer in layers for binding in layer.bindings}
    triggers = {getattr(layer, field) for layer in layers for field in _TRIGGER_FIELDS}
    return {
        "parameters": [each for each in effect.parameters if each.name in bound],
        "rehearsal": [cue for cue in effect.rehearsal if cue.trigger in triggers - {STOP}],
        "target": effect.target if target_uses(layers) or any(map(has_beam, layers)) else None,
    }


def side_effects(before: Effect, after: Effect) -> str:
    """What an edit removed besides the thing that it was aimed at, in words, or ""."""
    layers = {layer.name: layer for layer in after.emitters}
    parameters = {parameter.name for parameter in after.parameters}
    bindings = 0
    for old in before.emitters:
        if (new := layers.get(old.name)) and len(new.bindings) < len(old.bindings):
            fields = bindable_fields(new.behaviors)
            bindings += sum(
                each.parameter not in parameters or each.field not in fields
                for each in old.bindings
            )
    lost_trigger = not set(before.triggers) <= set(after.triggers)
    cues = len(before.rehearsal) - len(after.rehearsal) if lost_trigger else 0
    counts = {"binding": bindings, "rehearsal cue": cues}
    lost = [f"{n} {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n > 0]
    return f"That also removed {' and '.join(lost)}, which depended on it." if lost else ""
