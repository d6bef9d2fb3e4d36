"""Edits as plain functions from one effect to the next. Each result is validated whole."""

import re
from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from ..engine import Effect, Emitter
from ..engine.errors import FieldPath, explained
from ..engine.model.traversal import rewrite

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
    """`value` is a model or JSON data. Renaming a layer also updates what refers to it."""
    if len(path) == 3 and (path[0], path[2]) == ("emitters", "name"):
        return rename_layer(effect, int(path[1]), value)
    return _replaced(effect, path, value, ())


def _replaced(node: Any, path: FieldPath, value: Any, above: FieldPath) -> Any:
    key, rest = path[0], path[1:]
    child = _replaced(get_at(node, (key,)), rest, value, (*above, key)) if rest else value
    if isinstance(key, int):
        return (*node[:key], child, *node[key + 1 :])
    with explained(above):
        return node.changed(**{key: child})


def insert_at(effect: Effect, path: FieldPath, index: int, value: Any) -> Effect:
    """`path` leads to a list, such as a layer's behaviors."""
    items = get_at(effect, path)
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


def add_layers(effect: Effect, layers: Sequence[Emitter], index: int | None = None) -> Effect:
    """Inserts layers under free names. Their links to each other, or to the effect's, are kept.

    Image paths must be absolute, or relative to this effect's folder.
    """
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
    return effect.changed(emitters=(*effect.emitters[:index], *added, *effect.emitters[index:]))


def rename_layer(effect: Effect, index: int, name: str) -> Effect:
    old = effect.emitters[index]
    if name == old.name:
        return effect
    layers = list(effect.emitters)
    with explained(("emitters", index)):
        layers[index] = old.changed(name=name, seed=old.stream)
    return effect.changed(emitters=_relinked(layers, {old.name: name}))


def free_name(name: str, taken: Collection[str]) -> str:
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
