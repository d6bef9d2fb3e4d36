"""Moves layers from one effect into another: through the clipboard, or from the library."""

from collections.abc import Sequence

from ...engine import Effect, EffectError, Emitter, limits
from ...engine.effects.locating import located
from ...engine.model.files import format_json, parse_json
from ...engine.model.traversal import walk
from .. import edits
from ..references import needs_of

_FORMAT = "motefx-layer"


def copy_layer(effect: Effect, index: int) -> str:
    """Text that holds the layer with all that it needs, such as other layers and parameters."""
    name = effect.emitters[index].name
    needed, waiting = set(), [name]
    while waiting:
        layer = effect.emitter(waiting.pop())
        needed.add(layer.name)
        links = {value for _, spec, value in walk(layer) if spec.kind == "layer" and value}
        waiting += links - needed
    layers = [layer for layer in located(effect).emitters if layer.name in needed]
    excerpt = Effect(format="motefx", version=1, emitters=tuple(layers), **needs_of(layers, effect))
    return format_json({"format": _FORMAT, "layer": name, "effect": excerpt.to_dict()})


def paste_layers(effect: Effect, text: str, index: int) -> Effect:
    """Inserts what `copy_layer` wrote, or all the layers in the text of an effect file."""
    if len(text) > limits.FILE_BYTES:
        raise EffectError(f"the clipboard holds more than {limits.FILE_BYTES >> 20} MB")
    data = parse_json(text) if text.lstrip().startswith("{") else {}
    if data.get("format") == "motefx":
        source = Effect.from_dict(data)
        return _inserted(effect, source.emitters, index, source)
    if data.get("format") != _FORMAT:
        raise EffectError("the clipboard holds no layer: copy one first")
    source = Effect.from_dict(data.get("effect"))
    here, children = located(effect).emitters, effect.sub_emitters()
    layers = [
        layer
        for layer in source.emitters
        if layer.name == data.get("layer") or not (layer in here or layer.name in children)
    ]
    return _inserted(effect, layers, index, source)


def merge(effect: Effect, other: Effect) -> Effect:
    """Adds all of another effect's layers. Those of a one-shot still stop when they did."""
    layers = located(other).emitters
    if not other.loop and other.duration < effect.duration:
        children = other.sub_emitters()
        layers = [
            layer
            if layer.name in children
            else layer.changed(length=max(layer.window(other.duration)[1] - layer.delay, 0))
            for layer in layers
        ]
    return _inserted(effect, layers, len(effect.emitters), other)


def _inserted(effect: Effect, layers: Sequence[Emitter], index: int, source: Effect) -> Effect:
    joined = edits.add_layers(effect, layers, index, source)
    return joined.rebased(effect.folder) if effect.folder else joined
