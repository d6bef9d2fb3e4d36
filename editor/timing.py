"""When things happen in an effect."""

import math

from ..engine import Effect, Emitter
from ..engine.model.values import ends

_MOST_CYCLES = 4


def longest_life(effect: Effect, endless: float = 0.0, only_enabled: bool = False) -> float:
    """From a birth to the death of its last descendant. An endless life counts as `endless`."""
    lives: dict[str, float] = {}
    for name in reversed(effect.step_order()):
        layer = effect.emitter(name)
        behaviors = [each for each in layer.behaviors if each.enabled or not only_enabled]
        after = max((lives[child] for each in behaviors for child in each.children()), default=0)
        lives[name] = own_life(layer, endless) + after if layer.enabled or not only_enabled else 0
    return max(lives.values(), default=0.0)


def own_life(layer: Emitter, endless: float = 0.0) -> float:
    return endless if layer.lifetime is None else ends(layer.lifetime)[1]


def last_birth(layer: Emitter, duration: float) -> float:
    """The latest that the layer's own counters make a particle in a cycle."""
    start, end = layer.window(duration)
    times = [counter.last_time() for counter in layer.counters if counter.enabled]
    return min(end, start + max(times, default=0))


def span(effect: Effect) -> float:
    """How much time shows all there is to see: to the last death, or to a settled loop."""
    life, duration = longest_life(effect), effect.duration
    if effect.loop:
        return duration * min(math.ceil(life / duration) + 1, _MOST_CYCLES)
    if effect.sub_emitters():
        return max(duration, life + max(last_birth(one, duration) for one in effect.emitters))
    return max([duration, *(last_birth(one, duration) + own_life(one) for one in effect.emitters)])


def folded(effect: Effect, time: float) -> float:
    """The earliest time at which the effect has settled and is at this point of its cycle."""
    if not effect.loop:
        return min(time, span(effect))
    settled = max(math.ceil(longest_life(effect) / effect.duration), 1) * effect.duration
    return min(time, settled + time % effect.duration)


def lead(effect: Effect) -> float:
    """How far into its cycle prewarming has taken the effect at time 0."""
    return effect.prewarm % effect.duration if effect.loop else effect.prewarm
