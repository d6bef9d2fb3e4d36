"""Which edits a playing effect can take on without starting over."""

from ...engine import Effect, Emitter
from ...engine.counters import Burst, Maintain, Pixels

_SET_AT_START = ("seed", "duration", "loop", "prewarm", "rehearsal")


def needs_rerun(old: Effect, new: Effect) -> bool:
    """Whether the edit is to something that happens only once, which a running copy is past."""
    if any(getattr(old, key) != getattr(new, key) for key in _SET_AT_START):
        return True
    named = {layer.name: layer for layer in old.emitters}
    seeded = {layer.stream: layer for layer in old.emitters}
    pairs = ((named.get(one.name) or seeded.get(one.stream), one) for one in new.emitters)
    return any(
        _triggers(before) != _triggers(after)
        or ((_is_born_once(before) or _is_born_once(after)) and _births(before) != _births(after))
        for before, after in pairs
    )


def _triggers(layer: Emitter | None) -> tuple[str, str, str]:
    return (layer.starts_on, layer.stops_on, layer.clears_on) if layer else ("", "", "")


def _is_born_once(layer: Emitter | None) -> bool:
    if layer is None or not layer.counters:
        return False
    if layer.lifetime is None:
        return all(isinstance(counter, Burst | Maintain | Pixels) for counter in layer.counters)
    return all(isinstance(counter, Burst) and counter.once for counter in layer.counters)


def _births(layer: Emitter | None) -> object:
    return layer and layer.fields() | dict.fromkeys(("name", "seed", "look", "behaviors"))


def same_layers(names: frozenset[str], old: Effect, new: Effect) -> frozenset[str]:
    """The same layers after an edit. One that is renamed keeps its seed."""
    before = {layer.name for layer in old.emitters}
    streams = {layer.stream for layer in old.emitters if layer.name in names}
    return frozenset(
        layer.name
        for layer in new.emitters
        if layer.name in names or (layer.name not in before and layer.stream in streams)
    )
