"""Moves layers from one effect into another: through the clipboard, or from the library."""

from collections.abc import Collection, Sequence

from ...engine import Effect, EffectError, Emitter, limits
from ...engine.effects.locating import located
from ...engine.model.files import format_json, parse_json
from ...engine.model.traversal import walk
from ..references import needs_of
from .arranging import InsertionPoint, insert
from .rows import group_names

_FORMAT = "motefx-layer"
_LONGEST_NAME = 200


def copy_layer(effect: Effect, *indexes: int, groups: Collection[str] = ()) -> str:
    """The clipboard text for these layers, with the other layers and parameters that they need.

    Layers that belong to one of `groups` will be pasted as a group.
    """
    names = [effect.emitters[index].name for index in indexes]
    needed, waiting = set(), list(names)
    while waiting:
        layer = effect.emitter(waiting.pop())
        needed.add(layer.name)
        links = {value for _, spec, value in walk(layer) if spec.kind == "layer" and value}
        waiting += links - needed
    layers = [layer for layer in located(effect).emitters if layer.name in needed]
    excerpt = Effect(format="motefx", version=1, emitters=tuple(layers), **needs_of(layers, effect))
    chosen = {"layers": names, "groups": sorted(groups)}
    return format_json({"format": _FORMAT, **chosen, "effect": excerpt.to_dict()})


def paste_layers(effect: Effect, text: str, index: int, group: str = "") -> Effect:
    """Inserts what `copy_layer` wrote, or all the layers in the text of an effect file.

    They join `group`, unless they come as groups of their own.
    """
    position = InsertionPoint(index, group)
    if len(text) > limits.FILE_BYTES:
        raise EffectError(f"the clipboard holds more than {limits.FILE_BYTES >> 20} MB")
    data = parse_json(text) if text.lstrip().startswith("{") else {}
    if data.get("format") == "motefx":
        source = Effect.from_dict(data)
        return _inserted(effect, source.emitters, position, group_names(source), source)
    if data.get("format") != _FORMAT:
        raise EffectError("the clipboard holds no layer: copy one first")
    source = Effect.from_dict(data.get("effect"))
    # Version 0.1 copied a single "layer".
    names, groups = data.get("layers", [data.get("layer")]), data.get("groups", [])
    if not (isinstance(names, list) and isinstance(groups, list) and any(names)):
        raise EffectError("the clipboard does not say which layers were copied: copy them again")
    here, children = located(effect).emitters, effect.sub_emitters()
    layers = [
        layer
        for layer in source.emitters
        if layer.name in names or not (layer in here or layer.name in children)
    ]
    whole = [name for name in group_names(source) if name in groups]
    return _inserted(effect, layers, position, whole, source)


def merge(effect: Effect, other: Effect, name: str = "group") -> Effect:
    """Adds all of another effect's layers, as a group called `name`.

    If all of them are in groups already, those are kept, with `name` as a prefix. The layers of a
    shorter one-shot effect get a length, so that they stop emitting when they did before.
    """
    is_divided = all(layer.group for layer in other.emitters)
    layers = [
        layer.changed(group=(f"{name} {layer.group}" if is_divided else name)[:_LONGEST_NAME])
        for layer in located(other).emitters
    ]
    if not other.loop and other.duration < effect.duration:
        children = other.sub_emitters()
        layers = [
            layer
            if layer.name in children
            else layer.changed(length=max(layer.window(other.duration)[1] - layer.delay, 0))
            for layer in layers
        ]
    groups = {layer.group for layer in layers}
    return _inserted(effect, layers, InsertionPoint(len(effect.emitters)), groups, other)


def _inserted(
    effect: Effect,
    layers: Sequence[Emitter],
    position: InsertionPoint,
    groups: Collection[str],
    source: Effect,
) -> Effect:
    joined = insert(effect, layers, position, groups, source)
    return joined.rebased(effect.folder) if effect.folder else joined
