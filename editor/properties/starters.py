"""The values that newly added things start with. Unlike defaults, they have a visible result."""

from contextlib import suppress
from time import thread_time
from typing import Any, get_origin

from ...engine import Behavior, Effect, EffectError, Emitter, Zone, limits
from ...engine.behaviors import AlongBeam, Report
from ...engine.behaviors.collisions import Collide, Confine
from ...engine.counters import Pixels
from ...engine.effects.emitter import LayerTween
from ...engine.errors import FieldPath
from ...engine.model.base import Model, Part, plain
from ...engine.model.directing import STOP, Binding, Cue, Marker, Parameter
from ...engine.zones import Rect
from ...engine.zones.level import Level
from .. import edits
from ..preview.extent import effect_bounds
from ..values.curves import clamp
from ..values.snapping import snapped
from . import binding
from .fields import NUMERIC, Field, fields_of
from .looks import sample_image

_BY_KIND = {
    "switch": True,
    "color": "#ffffff",
    "shade": "#ffffff",
    "paint": "#ffffff",
    "easing": "linear",
    "points": ((0, 0), (1, 1)),
}
_TYPICAL_SETTINGS = {"collide": {"bounce": 0.45, "friction": 0.15}}
"""Where the file format's default is the neutral value, and not what most effects want."""
_FLOORS = ("collide", "kill")
_LONGEST_WAIT = 0.25
"""In seconds. A new floor is placed on the UI thread, and a plug-in may be slow to play."""
_LEAST_FALL = 40


def starting_value(field: Field) -> Any:
    """The value for a field that is switched on, added to a list, or required by a new part."""
    if examples := field.owner.model_fields[field.name].examples:
        return examples[0]
    if field.default is not None and not field.required:
        return field.default
    if field.kind == "other":
        annotation = field.owner.model_fields[field.name].annotation
        return {} if dict in (annotation, get_origin(annotation)) else ()
    if field.many:
        return (starting_value(field.item()),)
    if field.kind in NUMERIC:
        return _small_amount(field)
    if field.kind == "part":
        kinds = field.model.types.values()
        # A zone that limits or replaces something must have an inside to be of any use.
        with_radius = (kind for kind in kinds if "radius" in kind.model_fields)
        return starting_data(next(with_radius, next(iter(kinds))))
    if field.kind == "model":
        return starting_data(field.model)
    if field.kind == "tuple":
        return tuple(map(starting_value, field.items))
    return field.choices[0] if field.choices else _BY_KIND.get(field.kind, "")


def _small_amount(field: Field) -> float:
    """A round value a fifth of the way along the slider, counted from zero if that is on it."""
    low, high = max(field.scale.low, min(field.scale.high, 0)), field.scale.high
    number = clamp(float(f"{low + (high - low) / 5:.1g}"), (field.scale.low, high))
    return round(number) if field.kind == "integer" else number


def starting_data(model: type[Model]) -> dict[str, Any]:
    """JSON data for a new model. A field's first `examples` entry wins over its default."""
    fields = fields_of(model)
    data = {
        name: starting_value(field)
        for name, field in fields.items()
        if field.required or model.model_fields[name].examples
    }
    amounts = [
        f for f in fields.values() if f.kind in NUMERIC and not f.rare and f.scale.unit != "s"
    ]
    if amounts and not data and not issubclass(model, Zone) and not any(f.default for f in amounts):
        # With every amount at nothing, it would do nothing. Of x and y, that sets y.
        chosen = amounts[min(1, len(amounts) - 1)]
        data[chosen.name] = _small_amount(chosen)
    if not issubclass(model, Part):
        return data
    kind = model.model_fields["type"].default
    return (
        data
        | {"type": kind}
        | (_TYPICAL_SETTINGS.get(kind, {}) if issubclass(model, Behavior) else {})
    )


def add_new(effect: Effect, path: FieldPath, model: type[Model]) -> Effect:
    """Appends a new model to the list at `path`. A link to a layer gets the first allowed."""
    if model is Binding:
        parameter = next(iter(effect.parameters), None)
        field = "color" if parameter and parameter.is_color else "scale"
        return binding.bind(effect, int(path[1]), field, parameter)
    index = len(edits.get_at(effect, path))
    data = starting_data(model) | _data_from_context(effect, path, model)
    if path[2:] == ("behaviors",) and data["type"] in _FLOORS:
        floor = model.model_fields["zone"].default
        data["zone"] = _floor_for(floor, effect, effect.emitters[int(path[1])])
    effect = edits.insert_at(effect, path, index, data)
    if model is AlongBeam:
        return effect
    idle_first = sorted(effect.emitters, key=lambda layer: bool(layer.counters))
    for name in (name for name, field in fields_of(model).items() if field.kind == "layer"):
        for layer in idle_first:
            with suppress(EffectError):
                effect = edits.set_at(effect, (*path, index, name), layer.name)
                break
    return effect


def _data_from_context(effect: Effect, path: FieldPath, model: type[Model]) -> dict[str, Any]:
    """The starting values that depend on what the effect already holds."""
    middle = float(f"{effect.duration / 2:.2g}")
    if model is Parameter:
        return {"name": "parameter"}
    if model is Marker:
        taken = {marker.name for marker in effect.markers}
        return {"name": edits.free_name("marker", taken), "time": middle}
    if model is Cue:
        cued = {cue.trigger for cue in effect.rehearsal}
        trigger = next((name for name in effect.triggers if name not in cued), STOP)
        latest = max((cue.time for cue in effect.rehearsal), default=0)
        return {"trigger": trigger, "time": min(round(latest + middle, 6), limits.SECONDS)}
    if model is LayerTween:
        return {"time": effect.emitters[int(path[1])].delay}
    if model is Pixels:
        sprite = effect.emitters[int(path[1])].look.sprite
        is_whole = sprite.image and not sprite.flipbook
        return {"image": sprite.image} if is_whole else {"image": sample_image(), "scale": 4}
    if model is AlongBeam:
        own = effect.emitters[int(path[1])]
        beams = (layer.name for layer in effect.emitters if layer.look.beam)
        return {"layer": "" if own.look.beam else next(beams, "")}
    if model is Report:
        layer = effect.emitters[int(path[1])]
        collides = any(isinstance(each, Collide | Confine) for each in layer.behaviors)
        return {"name": layer.name, "on": "collision" if collides else "death", "min_speed": 0}
    return {}


def _floor_for(floor: Rect, effect: Effect, layer: Emitter) -> Rect:
    """The floor, moved up to where the layer's particles soon meet it, if they fall at all."""
    deadline = thread_time() + _LONGEST_WAIT

    def checkpoint() -> None:
        if thread_time() > deadline:
            raise TimeoutError

    low, high = effect_bounds(effect, layer, checkpoint)
    y = snapped(high.imag / 3, 5) + floor.height / 2 if high.imag > _LEAST_FALL else floor.y
    width = max(snapped(4 * max(-low.real, high.real), 100), 600)
    return floor.changed(y=min(y, floor.y), width=min(width, floor.width))


def retyped(old: Part | None, model: type[Part]) -> dict[str, Any]:
    """A part of another type, with the settings that the two types share.

    A zone that gives way to the level becomes its stand-in, and comes back from there.
    """
    if model is Level and old is not None:
        return {"type": "level", "stand_in": plain(old)}
    if isinstance(old, Level) and (inner := old.stand_in):
        old = inner.changed(x=inner.x + old.x, y=inner.y + old.y)
    data = starting_data(model)
    if old is None:
        return data
    shared = fields_of(type(old)).keys() & fields_of(model).keys()
    kept = data | {name: plain(getattr(old, name)) for name in shared}
    try:
        model.model_validate(kept)
    except ValueError:
        return data
    return kept
