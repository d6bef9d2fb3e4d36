"""Edits as plain functions from one effect to the next. Each result is validated whole."""

import re
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from ..engine import Effect, Emitter
from ..engine.errors import FieldPath, explained
from ..engine.model.directing import Parameter
from ..engine.model.traversal import rewrite
from .references import needs_of, rebound, with_field

_STARTER = {
    "counters": [{"type": "rate", "per_second": 40}],
    "lifetime": [0.8, 1.4],
    "speed": [60, 140],
    "angle": [-120, -60],
    "look": {
        "sprite": {"shape": "soft_circle", "size": 24},
        "scale": {"start": 1, "end": 0.3},
        "fade_in": 0.1,
        "fade_out": 0.5,
    },
}


def new_effect() -> Effect:
    layers = [_STARTER | {"name": "layer"}]
    return Effect.from_dict({"format": "motefx", "version": 1, "duration": 2, "emitters": layers})


def get_at(model: Any, path: FieldPath) -> Any:
    for key in path:
        model = model[key] if isinstance(key, int) else getattr(model, key)
    return model


def set_at(effect: Effect, path: FieldPath, value: Any) -> Effect:
    """Sets a field to a model or JSON data, and updates what referred to the old value."""
    if len(path) == 3 and (path[0], path[2]) == ("emitters", "name"):
        return rename_layer(effect, int(path[1]), value)
    if len(path) == 3 and (path[0], path[2]) == ("parameters", "name"):
        return _rename_parameter(effect, int(path[1]), value)
    return _replaced(effect, path, value, ())


def _replaced(node: Any, path: FieldPath, value: Any, above: FieldPath) -> Any:
    key, rest = path[0], path[1:]
    child = _replaced(get_at(node, (key,)), rest, value, (*above, key)) if rest else value
    if isinstance(key, int):
        return (*node[:key], child, *node[key + 1 :])
    with explained(above):
        return with_field(node, key, child)


def insert_at(effect: Effect, path: FieldPath, index: int, value: Any) -> Effect:
    """`path` leads to a list, such as a layer's behaviors. A parameter gets a free name."""
    items = get_at(effect, path)
    if path == ("parameters",):
        with explained((*path, index)):
            value = Parameter.model_validate(value)
        value = value.changed(name=free_name(value.name, {each.name for each in items}))
    return set_at(effect, path, (*items[:index], value, *items[index:]))


def remove_at(effect: Effect, path: FieldPath, index: int) -> Effect:
    items = get_at(effect, path)
    rest = (*items[:index], *items[index + 1 :])
    if path == ("emitters",):
        rest = _relinked(rest, {items[index].name: ""})
    return set_at(effect, path, rest)


def move_at(effect: Effect, path: FieldPath, index: int, to: int) -> Effect:
    items = list(get_at(effect, path))
    items.insert(to, items.pop(index))
    return set_at(effect, path, tuple(items))


def new_layer() -> Emitter:
    return Emitter.model_validate(_STARTER | {"name": "layer"})


def add_layers(
    effect: Effect,
    layers: Sequence[Emitter],
    index: int | None = None,
    source: Effect | None = None,
) -> Effect:
    """Inserts layers under free names. Their links to each other, or to the effect's, are kept.

    Image paths must be absolute, or relative to this effect's folder. Layers from another effect,
    the `source`, bring the parameters, cues and target that they use and that this one lacks.
    """
    needs = needs_of(layers, source or effect)
    effect, parameters = _adopt_parameters(effect, needs["parameters"])
    layers = rebound(layers, parameters)
    cues = [cue for cue in needs["rehearsal"] if cue.trigger not in effect.triggers]
    existing = {layer.name for layer in effect.emitters}
    names: dict[str, str] = {}
    for layer in layers:
        names[layer.name] = free_name(layer.name, existing | set(names.values()))
    # A renamed copy takes its chance from its new name, or it would sit exactly on the original.
    added = [
        layer
        if names[layer.name] == layer.name
        else layer.changed(name=names[layer.name], seed=None)
        for layer in layers
    ]
    added = _relinked(added, {name: name for name in existing} | names, missing="")
    # A renamed layer keeps the chance of its old name, which a new layer may now have.
    streams = {layer.stream for layer in effect.emitters}
    unused = (seed for seed in count() if seed not in streams)
    added = [one.changed(seed=next(unused)) if one.stream in streams else one for one in added]
    index = len(effect.emitters) if index is None else index
    return effect.changed(
        emitters=(*effect.emitters[:index], *added, *effect.emitters[index:]),
        rehearsal=(*effect.rehearsal, *cues),
        target=effect.target or needs["target"],
    )


def _adopt_parameters(effect: Effect, wanted: Sequence[Parameter]) -> tuple[Effect, dict[str, str]]:
    """The effect with these parameters, and the name that each has there.

    One of the same name and kind is shared, so that a game sets it once for all layers.
    """
    kinds = {parameter.name: parameter.is_color for parameter in effect.parameters}
    names: dict[str, str] = {}
    for parameter in wanted:
        names[parameter.name] = parameter.name
        if kinds.get(parameter.name) != parameter.is_color:
            effect = insert_at(effect, ("parameters",), len(effect.parameters), parameter)
            names[parameter.name] = effect.parameters[-1].name
    return effect, names


def rename_layer(effect: Effect, index: int, name: str) -> Effect:
    old = effect.emitters[index]
    if name == old.name:
        return effect
    layers = list(effect.emitters)
    with explained(("emitters", index)):
        layers[index] = old.changed(name=name, seed=old.stream)
    return effect.changed(emitters=_relinked(layers, {old.name: name}))


def _rename_parameter(effect: Effect, index: int, name: str) -> Effect:
    parameters = list(effect.parameters)
    with explained(("parameters", index)):
        parameters[index] = parameters[index].changed(name=name)
    names = {old.name: new.name for old, new in zip(effect.parameters, parameters, strict=True)}
    return effect.changed(parameters=parameters, emitters=rebound(effect.emitters, names))


def rename_trigger(effect: Effect, old: str, new: str) -> Effect:
    """In every layer and cue."""
    return rewrite(
        effect, lambda spec, name: new if (spec.kind, name) == ("trigger", old) else name
    )


def free_name(name: str, taken: Collection[str]) -> str:
    """The name itself or, if it is taken, the name with the first number that is free."""
    stem, number = re.sub(r" \d+$", "", name)[:190], 1
    while name in taken:
        number += 1
        name = f"{stem} {number}"
    return name


def _relinked(
    layers: Sequence[Emitter], names: dict[str, str], missing: str | None = None
) -> tuple[Emitter, ...]:
    def relink(spec: Any, value: Any) -> Any:
        return (
            names.get(value, value if missing is None else missing)
            if spec.kind == "layer"
            else value
        )

    return tuple(rewrite(layer, relink) for layer in layers)
