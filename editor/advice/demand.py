"""Estimates how many particles each layer asks for, from its numbers alone, without playing it."""

import math
from typing import NamedTuple

import numpy as np

from ...engine import Effect, Emitter
from ...engine.arrays import STEP, Array
from ...engine.behaviors.hunting import Health
from ...engine.behaviors.spawning import SubEmitter
from ...engine.counters import Burst, Maintain, Pixels, Rate
from ...engine.effects.locating import located_layer
from ...engine.effects.triggers import repeats
from ...engine.errors import FieldPath
from ...engine.model.directing import STOP
from ...engine.model.values import ends, value_band
from ..timing import longest_life

_MOST_BINS = 1500
_ENDLESS_SECONDS = 600
"""How far ahead to look when particles pile up for ever."""


class Demand(NamedTuple):
    peak: float
    """The most that would be alive at once with no limit. It errs low where that is uncertain."""
    spawned: float
    """The part of that which sub-emitters ask for."""
    source: FieldPath
    """The sub-emitter that asks for most, if there is one."""


def demands(effect: Effect) -> dict[str, Demand]:
    """Each enabled layer's demand. A parent passes on only what its own pool lets through."""
    horizon = longest_life(effect) + effect.duration * (2 if effect.loop else 1)
    if any(cycles_on(layer, effect) and _piles_up(layer) for layer in effect.emitters):
        horizon = max(horizon, _ENDLESS_SECONDS)
    dt = max(STEP, horizon / _MOST_BINS)
    edges = np.arange(math.ceil(horizon / dt) + 1) * dt
    places = {layer.name: index for index, layer in enumerate(effect.emitters)}
    requests: dict[str, dict[FieldPath, Array]] = {name: {} for name in places}
    result = {}
    for name in effect.step_order():
        layer, asked = effect.emitters[places[name]], requests[name]
        if not layer.enabled:
            continue
        survival = _survival(layer, edges)
        spawned = sum(asked.values(), np.zeros(len(edges) - 1))
        births = spawned + np.diff(_born_by(effect, layer, edges), prepend=0)[1:]
        alive = _convolved(births, survival)
        source = max(asked, key=lambda path: asked[path].sum(), default=())
        result[name] = Demand(alive.max(), _convolved(spawned, survival).max(), source)

        share = min(layer.max_particles / max(alive.max(), 1), 1)
        kept = sum(c.count for c in layer.counters if isinstance(c, Maintain) and c.enabled)
        births, alive = births * share, np.maximum(alive * share, min(kept, layer.max_particles))
        for place, behavior in enumerate(layer.behaviors):
            if isinstance(behavior, SubEmitter) and behavior.enabled and behavior.emitter:
                if behavior.on == "travel":
                    # How far a parent travels is not known, and it may be at rest.
                    events = alive * (0 if behavior.spacing else dt / behavior.interval)
                elif behavior.on == "birth":
                    events = births
                else:  # a collision is taken to come once a life, like a death
                    events = _convolved(births, -np.diff(survival, append=0))
                path = ("emitters", places[name], "behaviors", place)
                requests[behavior.emitter][path] = events * behavior.count
    return result


def cycles_on(layer: Emitter, effect: Effect) -> bool:
    """Whether the layer goes on after its first cycle."""
    return repeats(layer, effect) if layer.starts_on else effect.loop


def _piles_up(layer: Emitter) -> bool:
    streams = any(isinstance(counter, Rate) for counter in layer.counters)
    return streams and layer.lifetime is None and not can_die_early(layer)


def can_die_early(layer: Emitter) -> bool:
    """Whether a behavior may remove the layer's particles before their lifetime ends."""
    return any(
        isinstance(behavior, Health)
        or any("kill" in name and value for name, value in behavior.fields().items())
        or behavior.type == "kill"
        for behavior in layer.behaviors
        if behavior.enabled
    )


def _convolved(births: Array, shape: Array) -> Array:
    """Sums, for each bin, the earlier births weighted by `shape` at their age in bins."""
    return np.convolve(births, shape)[: len(births)] if births.any() else births


def _survival(layer: Emitter, edges: Array) -> Array:
    """The share of particles that is sure to be alive 0, 1, 2… bins after their birth."""
    if can_die_early(layer):
        return np.ones(1)
    low, high = ends(layer.lifetime)
    ages = edges[1:] - 1e-9
    if layer.counters and all(isinstance(counter, Pixels) for counter in layer.counters):
        ages = ages - min(counter.fields()["hold"] for counter in layer.counters)
    survival = (ages < low) * 1.0 if low == high else ((high - ages) / (high - low)).clip(0, 1)
    return np.concatenate([[1], np.trim_zeros(survival[1:], "b")])


def _born_by(effect: Effect, layer: Emitter, times: Array) -> Array:
    """How many particles the rate, burst and pixels counters have asked for before each time."""
    start, end = layer.window(effect.duration)
    born = np.zeros(len(times))
    if start > end:
        return born
    times = times - 1e-7
    # When a game will end an endless stream is not known, so only its first cycle is counted.
    is_cut_short = layer.lifetime is None and {layer.stops_on, layer.clears_on} - {"", STOP}
    goes_on = cycles_on(layer, effect) and not is_cut_short
    cycles = np.floor(times / effect.duration).clip(0, None if goes_on else 0)
    elapsed = times - cycles * effect.duration - start
    along = np.linspace(0, 1, 33)
    weights = np.mean(value_band(layer.rate_curve, (along[:-1] + along[1:]) / 2), axis=0)
    weighted = np.concatenate([[0], weights.clip(min=0).cumsum()]) * ((end - start) / 32)
    for counter in located_layer(effect, layer).counters:
        if isinstance(counter, Pixels) and counter.enabled:
            fired = (
                (cycles > 0) | (elapsed >= 0) if layer.lifetime is None else cycles + (elapsed >= 0)
            )
            born += fired * len(counter.grid(layer.max_particles))
        elif isinstance(counter, Rate) and counter.enabled:
            part = np.interp(elapsed, along * (end - start), weighted)
            born += (cycles * weighted[-1] + part) * counter.per_second
        elif isinstance(counter, Burst) and counter.enabled:
            whole, part = (
                np.clip((time - counter.time) // counter.interval + 1, 0, counter.repeat)
                for time in (end - start + 1e-7, np.minimum(elapsed, end - start + 1e-7))
            )
            # Refiring into a pool of endless particles is the usual way to keep it topped up.
            once = counter.once or layer.lifetime is None
            fired = np.where(cycles > 0, whole, part) if once else cycles * whole + part
            born += fired * counter.count
    return born
