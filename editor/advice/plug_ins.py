"""Finds the Python plug-ins in an effect. With any, all of it plays on the Python engine."""

from collections.abc import Iterator

from ... import engine
from ...engine import Behavior, Counter, Effect, Zone


def plug_ins(effect: Effect) -> list[tuple[str, str]]:
    """A (layer name, class name) pair for each plug-in, whether it is switched on or not."""
    return [
        (layer.name, kind.__name__)
        for layer in effect.emitters
        for kind in _classes((layer.zone, *layer.counters, *layer.behaviors))
        if not kind.__module__.startswith(f"{engine.__name__}.")
    ]


def _classes(values: tuple[object, ...]) -> Iterator[type]:
    """The classes of the parts among the values, and of the zones within them."""
    for value in values:
        if isinstance(value, Behavior | Counter | Zone):
            yield type(value)
            yield from _classes(tuple(value.fields().values()))
        elif isinstance(value, tuple):
            yield from _classes(value)
