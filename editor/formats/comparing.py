"""An effect and its re-import, made to start over together so that they can be compared."""

from ...engine import Effect, limits
from ...engine.counters import Burst
from .. import timing


def in_step(effect: Effect, other: Effect) -> tuple[Effect, Effect]:
    if effect.loop or effect.rehearsal:
        return effect, other
    cycle = min(
        max(timing.full_length(effect), effect.duration, other.duration) + 0.2, limits.SECONDS
    )
    return _looping(effect, cycle), other if other.loop else _looping(other, cycle)


def _looping(effect: Effect, cycle: float) -> Effect:
    layers = []
    for layer in effect.emitters:
        start, end = layer.window(effect.duration)
        counters = [c.changed(once=False) if isinstance(c, Burst) else c for c in layer.counters]
        layers.append(layer.changed(length=max(end - start, 0), counters=counters))
    return effect.changed(emitters=layers, duration=cycle, loop=True)
