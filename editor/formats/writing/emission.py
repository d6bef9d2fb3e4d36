"""A layer's counters, reduced to the one row of equal waves that other runtimes can make."""

import math
from dataclasses import dataclass

import numpy as np

from ....engine import Counter, Zone, limits
from ....engine.counters import Burst, Distance, Maintain, Pixels, Rate
from ....engine.model.values import Value
from ....engine.zones import Rect
from ..curves import TIMES
from .layer import LayerExport
from .life_curves import LifeCurve

FEW_ALIVE = 8
"""With fewer, one particle more or less at the start can be seen."""
_ASSUMED_PACE = 200.0
_ASSUMED_REQUEST = 10


@dataclass(frozen=True)
class WavePattern:
    """`size` particles every `interval` seconds. A stream is waves of one."""

    size: int
    interval: float
    number: int | None
    """How many waves there are, or None for no end."""
    most: int
    """The most particles alive at once."""
    zone: Zone
    is_stream: bool = False
    even: bool = False
    waits: bool = False
    """Whether the first wave comes only after an interval."""

    @property
    def rate(self) -> float:
        return self.size / self.interval


def reduce_emission(out: LayerExport) -> WavePattern:
    """Merges a layer's counters into one pattern, with notes on what that changes."""
    layer, effect, notes = out.layer, out.effect, out.notes
    start, end = layer.window(effect.duration)
    length = max(end - start, 1e-3)
    counters = {f"counters[{i}]": each for i, each in enumerate(layer.counters) if each.enabled}
    counters = {path: _without_image(out, path, each) for path, each in counters.items()}
    totals = {path: _total(out, path, counter, length) for path, counter in counters.items()}
    counters = {path: counter for path, counter in counters.items() if totals[path] > 0}
    if not counters:
        notes.approximated(
            "counters", f"it emits on request: here, {_ASSUMED_REQUEST} at the start"
        )
        return WavePattern(_ASSUMED_REQUEST, 0.1, 1, layer.max_particles, layer.zone)

    openers = [path for path, each in counters.items() if each == Burst(count=1, once=True)]
    has_opener = len(openers) == 1 and any(type(each) is Rate for each in counters.values())
    if has_opener:
        del counters[openers[0]], totals[openers[0]]
    main = counters[max(counters, key=totals.__getitem__)]
    zone, total, most = main.zone or layer.zone, sum(totals.values()), layer.max_particles
    if effect.loop and not getattr(main, "once", False):
        total -= sum(totals[path] for path, c in counters.items() if getattr(c, "once", False))
    if len(counters) > 1 and not all(type(c) is Rate and not c.zone for c in counters.values()):
        notes.approximated("counters", "there can be only one: its count stands for them all")
    if isinstance(main, Maintain):
        most = min(most, main.count)
    if isinstance(main, Maintain) and layer.lifetime is None:  # none is ever replaced
        main, total = Burst(count=most, once=True), most
    if isinstance(main, Burst):
        start, number = start + main.time, _repeats(main, length)
        interval = main.interval if number > 1 else effect.duration
        fills_cycle = math.isclose(number * interval, effect.duration, rel_tol=0.01)
        loops = effect.loop and not main.once
        size, even, is_stream = max(round(total / number), 1), main.even, False
    else:
        fills_cycle, loops = length >= effect.duration * 0.99, effect.loop
        size, even, is_stream = 1, False, True
        interval, number = length / total, max(math.floor(total + 1e-6) + has_opener, 1)
    if start > 0:
        out.left_to_game["delay"] = start
        notes.dropped("delay", f"it starts at once: have the game start it after {start:g} s")
    if loops and not fills_cycle:
        again = f"have the game start it every {effect.duration:g} s"
        notes.approximated("loop", f"it cannot pause between cycles: {again}")
    waves = None if loops and fills_cycle else number
    waits = is_stream and not has_opener
    return WavePattern(size, interval, waves, most, zone, is_stream, even, waits)


def _without_image(out: LayerExport, path: str, counter: Counter) -> Counter:
    """A `pixels` counter as a burst over the rectangle that its image fills."""
    if type(counter) is not Pixels:
        return counter
    message = "it becomes one burst within the image's rectangle, without its colors or sweep"
    out.notes.approximated(path, message)
    grid, zone = counter.grid(out.layer.max_particles), counter.zone or out.layer.zone
    half_size = abs(grid.position).max(axis=1, initial=0)
    width, height = np.minimum(2 * half_size, limits.PIXELS).tolist()
    return Burst(count=len(grid), zone=Rect(x=zone.x, y=zone.y, width=width, height=height))


def note_first_particle(out: LayerExport, waves: WavePattern, at_once: bool) -> None:
    """Adds a note if the target would visibly start a sparse stream early or late.

    `at_once` says whether the target's stream starts with a particle, or with an interval.
    """
    if waves.waits == at_once and waves.rate * out.life < FEW_ALIVE:
        when = "at once, not after" if at_once else "after"
        out.notes.approximated(
            "counters", f"the first particle comes {when} {1 / waves.rate:.2g} s"
        )


def _repeats(burst: Burst, length: float) -> int:
    """How many times a burst fires in `length` seconds, not counting one at the very end."""
    fitting = max(math.ceil((length - burst.time) / burst.interval - 1e-6), burst.time <= length)
    return int(min(fitting, burst.repeat or math.inf))


def _total(out: LayerExport, path: str, counter: Counter, length: float) -> float:
    """How many particles the counter makes in a cycle."""
    prefix = f"{path}."
    if type(counter) is Burst:
        handled = ("zone", "count", "time", "repeat", "interval", "even", "once")
        out.drop_others(counter, prefix, *handled)
        return counter.count * _repeats(counter, length)
    if type(counter) is Rate:
        out.drop_others(counter, prefix, "zone", "per_second")
        return counter.per_second * length * _weight(out, out.layer.rate_curve)
    if type(counter) is Distance:
        out.notes.approximated(path, f"it becomes the rate for a pace of {_ASSUMED_PACE:g} px/s")
        return _ASSUMED_PACE / counter.spacing * length * _weight(out, out.layer.rate_curve)
    if type(counter) is Maintain:
        outcome = "a rate, so the population builds up gradually"
        outcome = "one burst" if out.layer.lifetime is None else outcome
        out.notes.approximated(path, f"it becomes {outcome}")
        rate = min(counter.count / min(out.life, 2), counter.per_second or math.inf)
        return rate * length if out.effect.loop else max(rate * length, counter.count)
    out.notes.dropped(path, f"{out.target} has no counter like it")
    return 0


def _weight(out: LayerExport, curve: Value) -> float:
    """The average of the rate curve, with a note if it is not constant."""
    weights = LifeCurve.of(curve, TIMES).mean
    if weights.min() != weights.max():
        out.notes.approximated("rate_curve", "the rate cannot change: the average is kept")
    return float(weights.mean())
