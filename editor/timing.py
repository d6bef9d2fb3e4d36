"""When things happen in an effect: when layers emit, how long particles live, and when it ends."""

import math
from typing import NamedTuple

from ..engine import Effect, Emitter
from ..engine.effects.estimates import longest_hold
from ..engine.effects.triggers import repeats
from ..engine.model.directing import STOP
from ..engine.model.values import ends
from .parameters import factor

_MOST_CYCLES = 4


def longest_life(effect: Effect, endless: float = 0.0, only_enabled: bool = False) -> float:
    """The most seconds from a birth to the death of its last descendant through sub-emitters.

    A particle with no lifetime counts as living `endless` seconds.
    """
    lives: dict[str, float] = {}
    for name in reversed(effect.step_order()):
        layer = effect.emitter(name)
        behaviors = [each for each in layer.behaviors if each.enabled or not only_enabled]
        after = max((lives[child] for each in behaviors for child in each.children()), default=0)
        own = own_life(effect, layer, endless)
        lives[name] = own + after if layer.enabled or not only_enabled else 0
    return max(lives.values(), default=0.0)


def own_life(effect: Effect, layer: Emitter, endless: float = 0.0) -> float:
    """The most seconds for which one of the layer's particles shows.

    That is its lifetime, plus the time that a `pixels` counter holds it and that its ribbon takes
    to run out. A particle with no lifetime counts as living `endless` seconds.
    """
    if layer.lifetime is None:
        return endless + longest_hold(layer)
    ribbon = layer.look.ribbon
    extra = longest_hold(layer) + (ribbon.seconds if ribbon and ribbon.run_out else 0)
    return ends(layer.lifetime)[1] * factor(effect, layer, "lifetime") + extra


class Period(NamedTuple):
    """A span of time in which a layer plays, in seconds from the start of the first cycle."""

    start: float
    end: float
    """Infinite, if nothing ends it."""


def periods(effect: Effect, layer: Emitter) -> list[Period]:
    """When the layer plays, given the rehearsal. Empty if no cue fires its trigger."""
    is_repeating = repeats(layer, effect) if layer.starts_on else effect.loop
    length = math.inf if is_repeating else effect.duration
    found = [] if layer.starts_on else [Period(0, length)]
    for cue in sorted(effect.rehearsal, key=lambda cue: cue.time):
        time, is_stop = cue.time + prewarm_offset(effect), cue.trigger == STOP
        starts = cue.trigger == layer.starts_on and not (is_stop and found)
        stops = cue.trigger == layer.stops_on or (is_stop and layer.starts_on != STOP)
        if found and (starts or stops):
            found[-1] = Period(found[-1].start, min(found[-1].end, time))
        if starts:
            found.append(Period(time, time + length))
    return found


def emission_end(effect: Effect) -> float:
    """When the last layer stops emitting, given the rehearsal. It may be infinite."""
    layers = [layer for layer in effect.emitters if layer.enabled and layer.counters]
    return max((last_emission(effect, layer) for layer in layers), default=0.0)


def last_emission(effect: Effect, layer: Emitter) -> float:
    """When the layer stops emitting: 0 if it never starts, and infinite if it never stops."""
    if not (found := periods(effect, layer)):
        return 0.0
    start, end = found[-1]
    is_one_cycle = end <= start + effect.duration
    return min(end, start + last_birth(layer, effect.duration)) if is_one_cycle else end


def last_cue(effect: Effect) -> float:
    """The time of the rehearsal's last cue, or 0 if it has none."""
    return max((cue.time + prewarm_offset(effect) for cue in effect.rehearsal), default=0.0)


def plays_forever(effect: Effect) -> bool:
    """Whether the effect plays forever: it loops, and its rehearsal does not end it."""
    return effect.loop and (not effect.rehearsal or emission_end(effect) == math.inf)


def last_birth(layer: Emitter, duration: float) -> float:
    """The latest time in a cycle at which the layer's own counters emit a particle."""
    start, end = layer.window(duration)
    times = [counter.last_time() for counter in layer.counters if counter.enabled]
    return min(end, start + max(times, default=0))


def full_length(effect: Effect) -> float:
    """The seconds that it takes to show the whole effect, and so the timeline's length.

    That is until the last particle dies or, for a loop, until it has reached its steady state.
    """
    life, duration = longest_life(effect), effect.duration
    if plays_forever(effect):
        cued = math.ceil(last_cue(effect) / duration)
        return duration * (cued + min(math.ceil(life / duration) + 1, _MOST_CYCLES))
    has_children = bool(effect.sub_emitters())
    deaths = (
        last_emission(effect, one) + (life if has_children else own_life(effect, one))
        for one in effect.emitters
    )
    return max([duration, 1.05 * last_cue(effect), *filter(math.isfinite, deaths)])


def earliest_equivalent(effect: Effect, time: float) -> float:
    """The earliest time at which the effect looks as it does at `time`, for a quicker seek.

    For a loop, it is the same point of the first cycle after the steady state is reached.
    """
    if not plays_forever(effect):
        return min(time, full_length(effect))
    cued = last_cue(effect) + effect.duration if effect.rehearsal else 0
    settled = max(math.ceil((cued + longest_life(effect)) / effect.duration), 1) * effect.duration
    return min(time, settled + time % effect.duration)


def prewarm_offset(effect: Effect) -> float:
    """How far into its cycle the effect is when playback starts, because of its prewarm."""
    return effect.prewarm % effect.duration if effect.loop else effect.prewarm
