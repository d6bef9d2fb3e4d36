"""Rough figures for an effect, worked out without playing it."""

import math
from functools import lru_cache

from ..behaviors import Report, SubEmitter
from ..counters import Burst, Counter, Distance, Maintain, Pixels, Rate
from ..model.values import ends
from .effect import Effect
from .emitter import Emitter

FEW = 4
"""A low quality never reduces a layer or a burst to fewer particles than this."""
_TYPICAL_SPEED = 200
"""Pixels a second, for births that are spaced by distance."""


def populations(effect: Effect) -> dict[str, float]:
    """About how many particles each layer has at its busiest."""
    found = {layer.name: 0.0 for layer in effect.emitters}
    for layer in map(effect.emitter, effect.step_order()):
        first, last = layer.window(effect.duration)
        life = sum(ends(layer.lifetime)) / 2
        is_steady = effect.loop and layer.length is None and not layer.delay
        seconds = life if is_steady else min(life, max(last - first, 0))
        own = sum(
            _alive(counter, min(seconds, 60), layer.max_particles)
            for counter in layer.counters
            if counter.enabled
        )
        found[layer.name] = min(found[layer.name] + own, layer.max_particles)
        for parent in active_sub_emitters(layer):
            child = effect.emitter(parent.emitter)
            found[child.name] += found[layer.name] * parent.count * _events_alive(parent, child)
    return found


def _alive(counter: Counter, seconds: float, most: int) -> float:
    """About how many particles a counter makes in this time."""
    match counter:
        case Rate():
            return counter.per_second * seconds
        case Distance():
            return _TYPICAL_SPEED / counter.spacing * seconds
        case Burst():
            return counter.count * min(counter.repeat or math.inf, 1 + seconds // counter.interval)
        case Maintain():
            return counter.count
        case Pixels():
            return len(counter.grid(most))
    return 0


def active_sub_emitters(layer: Emitter) -> list[SubEmitter]:
    """The layer's `sub_emitter` behaviors that are switched on and name a layer."""
    return [b for b in layer.behaviors if isinstance(b, SubEmitter) and b.enabled and b.emitter]


def _events_alive(parent: SubEmitter, child: Emitter) -> float:
    """How many of one parent's events have living children at once."""
    if parent.on != "travel":
        return 1
    interval = parent.spacing / _TYPICAL_SPEED if parent.spacing else parent.interval
    return max(min(sum(ends(child.lifetime)) / 2, 60) / interval, 1)


def is_counted(layer: Emitter) -> bool:
    """Whether each birth or death is reported, as a coin's is. Quality must not reduce those."""
    return any(isinstance(b, Report) and b.enabled and b.on != "collision" for b in layer.behaviors)


@lru_cache(maxsize=64)
def quality_shares(effect: Effect, quality: float) -> dict[str, tuple[float, float]]:
    """For each layer at this quality: the share that it keeps of its own births, and of children.

    Parents that were reduced already ask for fewer children, so those are not reduced twice.
    """
    kept = {
        name: min(max(quality, FEW / max(population, 1e-9)), 1)
        for name, population in populations(effect).items()
    }
    kept |= {layer.name: 1.0 for layer in effect.emitters if is_counted(layer)}
    from_parents = dict.fromkeys(kept, 0.0)
    for layer in effect.emitters:
        for parent in active_sub_emitters(layer):
            from_parents[parent.emitter] = max(from_parents[parent.emitter], kept[layer.name])
    return {
        name: (share, min(share / (from_parents[name] or 1), 1)) for name, share in kept.items()
    }


def settling_seconds(effect: Effect) -> float:
    """How long it takes for every particle that can die to have been replaced, children too."""
    longest = dict.fromkeys((layer.name for layer in effect.emitters), 0.0)
    for layer in map(effect.emitter, effect.step_order()):
        longest[layer.name] += 0 if layer.lifetime is None else ends(layer.lifetime)[1]
        longest[layer.name] += longest_hold(layer)
        if (ribbon := layer.look.ribbon) and ribbon.run_out:
            longest[layer.name] += ribbon.seconds
        for child in (child for behavior in layer.behaviors for child in behavior.children()):
            longest[child] = max(longest[child], longest[layer.name])
    return max(longest.values(), default=0)


def longest_hold(layer: Emitter) -> float:
    """The seconds for which a particle may wait before its life begins."""
    grids = (each for each in layer.counters if isinstance(each, Pixels) and each.enabled)
    return max((each.hold + each.release for each in grids), default=0)
