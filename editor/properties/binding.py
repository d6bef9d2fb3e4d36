"""Finds the bindable field that an inspector row shows, and binds it to a parameter."""

from ...engine import Effect, Emitter
from ...engine.behaviors import Force
from ...engine.counters import Burst, Distance, Maintain, Rate
from ...engine.effects.bindings import RANGES
from ...engine.errors import FieldPath
from ...engine.model.directing import Binding, Parameter
from .. import edits

WHITE = "#ffffff"
COUNTERS = {"rate": (Rate, Distance), "count": (Burst, Maintain)}
"""The counters that each of these fields multiplies."""
_AMOUNTS = {"per_second": "rate", "spacing": "rate", "count": "count"}


def field_in_words(field: str) -> str:
    words = {"zone": "zone size", "strength": "strength of all forces"}
    return words.get(field) or field.replace("_", " ").replace(".", " ")


def field_shown_at(layer: Emitter, keys: FieldPath) -> str | None:
    """The bindable field that is shown at these keys within a layer, if any.

    A force with no `strength` of its own is bound as a whole.
    """
    match keys:
        case (str(name),) if name in (*RANGES, "zone"):
            return name
        case ("look", "scale" | "alpha" | "color" as name):
            return name
        case ("counters", int(index), str(name)) if field := _AMOUNTS.get(name):
            return field if isinstance(layer.counters[index], COUNTERS[field]) else None
        case ("behaviors", int(index), *rest) if isinstance(force := layer.behaviors[index], Force):
            shown = ["strength"] if "strength" in force.fields() else []
            return f"{force.type}.strength" if rest == shown else None
    return None


def field_to_bind(effect: Effect, path: FieldPath) -> str | None:
    """The bindable field at a path or around it, as the zone is around its radius."""
    if path[:1] != ("emitters",):
        return None
    layer, keys = effect.emitters[int(path[1])], path[2:]
    around = [keys[:length] for length in range(len(keys), 0, -1)] + [(*keys[:2], "strength")]
    return next(filter(None, (field_shown_at(layer, each) for each in around)), None)


def bindings_of(layer: Emitter, field: str) -> dict[int, Binding]:
    """The bindings that change a field, by their place in the layer's list."""
    names = (field, "strength") if field.endswith(".strength") else (field,)
    return {index: each for index, each in enumerate(layer.bindings) if each.field in names}


def bindings_shown_at(effect: Effect, path: FieldPath) -> dict[int, Binding]:
    if path[:1] != ("emitters",) or not (layer := effect.emitters[int(path[1])]).bindings:
        return {}
    field = field_shown_at(layer, path[2:])
    return bindings_of(layer, field) if field else {}


def parameters_for(effect: Effect, field: str) -> list[Parameter]:
    """The parameters that the field can be bound to: colors for `color`, or else numbers."""
    return [each for each in effect.parameters if each.is_color == (field == "color")]


def with_new_parameter(effect: Effect, field: str) -> tuple[Effect, Parameter]:
    """Adds a parameter that suits a field, and is named after it."""
    data = {"name": field.partition(".")[0], "default": WHITE if field == "color" else 1}
    effect = edits.insert_at(effect, ("parameters",), len(effect.parameters), data)
    return effect, effect.parameters[-1]


def bind(effect: Effect, layer: int, field: str, parameter: Parameter | None = None) -> Effect:
    """Binds a field to a parameter, or to a new one if none is given.

    The factor is 1 at the parameter's default, so the effect looks the same until that changes.
    """
    if parameter is None:
        effect, parameter = with_new_parameter(effect, field)
    binding = Binding(parameter=parameter.name, field=field)
    if not isinstance(parameter.default, str):
        share = (parameter.default - parameter.min) / (parameter.max - parameter.min)
        binding = binding.changed(start=round(1 - share, 6), end=round(2 - share, 6))
    end = len(effect.emitters[layer].bindings)
    return edits.insert_at(effect, ("emitters", layer, "bindings"), end, binding)


def set_bound_field(effect: Effect, path: FieldPath, field: str) -> Effect:
    """Sets a binding's `field`. Between a color and a number, its parameter has to change too."""
    binding: Binding = edits.get_at(effect, path[:-1])
    names = [parameter.name for parameter in parameters_for(effect, field)]
    if not names:
        effect, parameter = with_new_parameter(effect, field)
        names = [parameter.name]
    name = binding.parameter if binding.parameter in names else names[0]
    return edits.set_at(effect, path[:-1], binding.changed(field=field, parameter=name))
