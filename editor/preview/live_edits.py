"""Which edits can be applied to a playing effect without restarting it."""

from ...engine import Effect, Emitter
from ...engine.counters import Burst, Maintain, Pixels

_SET_AT_START = ("seed", "duration", "loop", "prewarm", "rehearsal")


def needs_rerun(old: Effect, new: Effect) -> bool:
    """Whether the edit shows only after a restart, as a new seed or a one-time burst does."""
    if any(getattr(old, key) != getattr(new, key) for key in _SET_AT_START):
        return True
    named = {layer.name: layer for layer in old.emitters}
    seeded = {layer.stream: layer for layer in old.emitters}
    for after in new.emitters:
        before = named.get(after.name) or seeded.get(after.stream)
        if _triggers(before) != _triggers(after):
            return True
        if (_is_born_once(before) or _is_born_once(after)) and _births(before) != _births(after):
            return True
    return False


def _triggers(layer: Emitter | None) -> tuple[str, str, str]:
    return (layer.starts_on, layer.stops_on, layer.clears_on) if layer else ("", "", "")


def _is_born_once(layer: Emitter | None) -> bool:
    if layer is None or not layer.counters:
        return False
    if layer.lifetime is None:
        return all(isinstance(counter, Burst | Maintain | Pixels) for counter in layer.counters)
    return all(isinstance(counter, Burst) and counter.once for counter in layer.counters)


def _births(layer: Emitter | None) -> object:
    """The layer's settings that affect how its particles are born."""
    return layer and layer.fields() | dict.fromkeys(("name", "seed", "look", "behaviors"))


def same_layers(names: frozenset[str], old: Effect, new: Effect) -> frozenset[str]:
    """The names that these layers have after an edit. A renamed layer is found by its seed."""
    before = {layer.name for layer in old.emitters}
    streams = {layer.stream for layer in old.emitters if layer.name in names}
    return frozenset(
        layer.name
        for layer in new.emitters
        if layer.name in names or (layer.name not in before and layer.stream in streams)
    )
