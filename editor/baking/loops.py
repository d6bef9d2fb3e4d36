"""Adjusts an effect so that it repeats exactly, and lists the reasons when it cannot."""

import math
from collections.abc import Iterator

import numpy as np

from ...engine import Counter, Effect, Emitter, limits
from ...engine.behaviors import Flee, Hunt, Noise
from ...engine.counters import Burst, Maintain, Rate
from ...engine.errors import brief
from ...engine.model.values import ends
from ...engine.particles.tables import mean_value
from ..parameters import unbound
from ..timing import last_cue, longest_life

SETTLING = 10.0
"""Seconds allowed for particles that have no lifetime, since something else may end them."""
_SHORTEST_CYCLE = 0.001


def is_steady(effect: Effect) -> bool:
    """Whether the effect loops and emits at a constant rate, so that its cycles do not show."""
    return effect.loop and all(
        layer.window(effect.duration) == (0, effect.duration)
        and not layer.tweens
        and isinstance(layer.rate_curve, float)
        and all(_ignores_cycles(counter) for counter in layer.counters)
        for layer in effect.emitters
        if layer.enabled
    )


def _ignores_cycles(counter: Counter) -> bool:
    return not counter.enabled or isinstance(counter, Rate | Maintain)


def warm_up_periods(effect: Effect, period: float) -> int:
    """How many periods to simulate before each period looks the same as the next."""
    counters = (counter for layer in effect.emitters for counter in layer.counters)
    has_opening = any(isinstance(counter, Burst) and counter.once for counter in counters)
    seconds = min(longest_life(effect, SETTLING, only_enabled=True), 2 * limits.PREWARM_SECONDS)
    if effect.rehearsal:  # a layer that the last cue starts may play a cycle
        seconds += last_cue(effect) + effect.duration
    return math.floor(seconds / period) + 1 + has_opening


def make_periodic(effect: Effect, period: float) -> tuple[Effect, list[str]]:
    """The effect, adjusted to repeat exactly every `period` seconds, and a note on each change.

    A period must hold a whole number of cycles, and of births from each counter.
    """
    notes = []
    cycles = max(round(period / effect.duration), 1) if effect.loop else 1
    cycles = min(cycles, math.ceil(period / _SHORTEST_CYCLE) - 1)
    duration = period / cycles
    # An effect that plays once keeps its pace, and waits out the rest of a longer period.
    stretch = duration / effect.duration if effect.loop else min(duration / effect.duration, 1)
    if _differs(stretch, 1) and not is_steady(effect):
        change = f"{effect.duration:.4g} s to {effect.duration * stretch:.4g} s"
        notes.append(f"the cycle was changed from {change}, with its delays, bursts and tweens")
    if not effect.loop:
        notes.append(f"the effect plays once, so it was started again every {period:.4g} s")
    layers = []
    for layer in effect.emitters:
        changes: list[str] = []
        if layer.enabled:
            layer = _with_plain_counters(layer, effect)
            layer = _retimed(layer, effect, stretch)
            layer = _without_maintain(layer, changes)
            layer = _with_whole_births(layer, duration, cycles, changes)
            layer = _with_whole_scrolls(layer, period, changes)
            changes += _noise_changes(layer, period)
        notes += [f"layer {brief(layer.name)}: {change}" for change in changes]
        layers.append(layer)
    return effect.changed(duration=duration, loop=True, prewarm=0, emitters=layers), notes


def _differs(new: float, old: float) -> bool:
    return not math.isclose(new, old, rel_tol=1e-3)


def _with_plain_counters(layer: Emitter, effect: Effect) -> Emitter:
    """Applies the parameters to the layer's rate, lifetime and count, and unbinds those fields."""
    is_child = layer.name in effect.sub_emitters()
    return unbound(effect, layer, ["rate", "lifetime"] + ["count"] * (not is_child))


def _retimed(layer: Emitter, effect: Effect, stretch: float) -> Emitter:
    """The layer with its delay, length, bursts and tweens stretched in time."""

    def scaled(seconds: float, least: float = 0) -> float:
        return min(max(seconds * stretch, least), limits.SECONDS)

    def retimed(counter: Counter) -> Counter:
        if not isinstance(counter, Burst):
            return counter
        # Bursts that go on for as long as the layer does are a rhythm, which is kept.
        interval = counter.interval if counter.repeat is None else scaled(counter.interval, 1e-5)
        once = counter.once and effect.loop  # every period is a one-shot's first cycle
        return counter.changed(time=scaled(counter.time), interval=interval, once=once)

    first, last = layer.window(effect.duration)
    return layer.changed(
        delay=scaled(first) if first <= last else limits.SECONDS,
        # A length would make a stream that a trigger starts play only once.
        length=None if layer.starts_on and layer.length is None else scaled(last - first),
        counters=[retimed(counter) for counter in layer.counters],
        tweens=[t.changed(time=scaled(t.time), duration=scaled(t.duration)) for t in layer.tweens],
    )


def _without_maintain(layer: Emitter, changes: list[str]) -> Emitter:
    """Turns each `maintain` into a rate with the same average, since only a rate repeats."""
    if layer.lifetime is None:
        return layer
    counters = list(layer.counters)
    for index, counter in enumerate(counters):
        if isinstance(counter, Maintain) and counter.enabled:
            rate = 2 * counter.count / sum(ends(layer.lifetime))
            rate = min(rate, 1e7 if counter.per_second is None else counter.per_second)
            counters[index] = Rate(per_second=rate, zone=counter.zone)
            changes.append(f"maintaining {counter.count} became a rate of {rate:.4g} a second")
    return layer.changed(counters=counters)


def _with_whole_births(layer: Emitter, duration: float, cycles: int, changes: list[str]) -> Emitter:
    """Rounds each rate so that a period has a whole number of births."""
    first, last = layer.window(duration)
    weight = float(np.mean(mean_value(layer.rate_curve, (np.arange(256) + 0.5) / 256)))
    seconds = max(last - first, 0) * cycles * weight
    # The engine sums a rate curve step by step, and could fall just short of the last birth.
    spare = 0 if isinstance(layer.rate_curve, float) else 0.02
    counters = list(layer.counters)
    for index, counter in enumerate(counters):
        if isinstance(counter, Rate) and counter.enabled and counter.per_second * seconds > 0:
            births = max(round(counter.per_second * seconds), 1)
            rate = min((births + spare) / seconds, 1e7)
            counters[index] = counter.changed(per_second=rate)
            if _differs(births / seconds, counter.per_second):
                change = f"{counter.per_second:.4g} to {rate:.4g} a second"
                changes.append(f"the rate was changed from {change}, for {births} a loop")
        elif isinstance(counter, Burst) and counter.enabled and counter.once and layer.lifetime:
            changes.append("a burst that fires only once is over before the loop starts")
    return layer.changed(counters=counters)


def _with_whole_scrolls(layer: Emitter, period: float, changes: list[str]) -> Emitter:
    """Rounds an endless strip's scroll to whole turns in a period, so that it repeats."""
    look = layer.look
    for name, strip in (("ribbon", look.ribbon), ("beam", look.beam)):
        if layer.lifetime is None and strip and strip.scroll:
            turns = max(math.floor(min(abs(strip.scroll) + 0.5 / period, 1000) * period), 1)
            scroll = math.copysign(turns / period, strip.scroll)
            look = look.changed(**{name: strip.changed(scroll=scroll)})
            if _differs(scroll, strip.scroll):
                changes.append(
                    f"the {name}'s scroll was changed from {strip.scroll:.4g} to {scroll:.4g}"
                )
    return layer.changed(look=look)


def _noise_changes(layer: Emitter, period: float) -> Iterator[str]:
    """Notes on how the engine rounds the speed of noise in a world that has a period."""
    for behavior in layer.behaviors:
        if isinstance(behavior, Noise) and behavior.enabled and behavior.speed:
            speed = max(round(behavior.speed * period), 1) / period
            if _differs(speed, behavior.speed):
                yield f"the speed of noise was changed from {behavior.speed:.4g} to {speed:.4g}"


def reasons_not_to_loop(effect: Effect, full: set[str]) -> Iterator[str]:
    """Why the effect may not loop exactly. `full` names the layers that reached `max_particles`."""
    for layer in effect.emitters:
        name = f"layer {brief(layer.name)}"
        if not layer.enabled:
            continue
        if layer.lifetime is None:
            yield f"{name} has an endless lifetime"
        elif ends(layer.lifetime)[1] > 2 * limits.PREWARM_SECONDS:
            yield f"{name} lives longer than a loop can be prewarmed"
        if any(isinstance(b, Hunt | Flee) and b.enabled for b in layer.behaviors):
            yield f"{name} hunts or flees, so each period depends on the one before"
        if layer.name in full:
            yield f"{name} has a full pool, which drops births (raise max_particles)"
