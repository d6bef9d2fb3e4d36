"""Converts the timing of nodes that an animation switches on and off.

Switching a node on starts its clock, and runs its preprocess at once. Switching it off only stops
its births. The animation begins when the effect's prewarm ends.
"""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .....engine import limits
from ...curves import Data, Span
from ...notes import Notes
from .animations import Schedule
from .timing import (
    ALL_AT_ONCE,
    MOST_REPEATS,
    SHORTEST_INTERVAL,
    Cycle,
    NodeTiming,
    burst_counter,
    common_multiple,
    prewarm_for,
)
from .tree import Node

_SLACK = 1e-6
_MOST_SHOTS = 1_000_000
"""The limit of a burst counter's `repeat`."""
_IDLE_PERIODS = 1.2
"""How long a node must be off, in lifetimes, before Godot is sure to reset its clock."""


class _Burst(NamedTuple):
    """`size` particles at once, `repeat` times."""

    time: float
    size: int
    repeat: int
    interval: float

    def counter(self, delay: float) -> Data:
        return burst_counter(self.time - delay, self.size, self.repeat, self.interval)


def emitting_spans(node: Node, timing: NodeTiming, schedule: Schedule) -> list[Span] | None:
    """Returns when a node is switched on and off, or `None` if a loop leaves it to itself.

    A node that is never switched off stops at infinity, unless it is a one-shot.
    """
    if not schedule.keys.get(node):  # as in any scene, a script is taken to start it
        if schedule.loops:
            return None
        keys = [(0.0, True)]
    elif not schedule.loops:
        keys = [(0.0, node.fields.get("emitting") is not False), *schedule.keys[node]]
    else:
        keys = schedule.keys[node]
        if offs := [index for index, (_, on) in enumerate(keys) if not on]:
            # Going round from one switch-off to the same one keeps a span whole across the end.
            later = [(time + schedule.length, on) for time, on in keys[: offs[0] + 1]]
            keys = keys[offs[0] :] + later
        elif not timing.is_one_shot:
            return None
    longest = max(timing.period - timing.preprocess, 0) if timing.is_one_shot else math.inf
    spans: list[Span] = []
    for time, on in keys:
        is_emitting = bool(spans) and time < spans[-1][1]
        if on and not is_emitting:
            spans.append((time, time + max(longest, 2 * _SLACK)))
        elif is_emitting and not on:
            spans[-1] = spans[-1][0], time
    if schedule.loops:  # a span that starts in the second pass is moved to the first
        length = schedule.length
        spans = [(a - length, b - length) if a >= length else (a, b) for a, b in spans]
    return sorted((start, stop) for start, stop in spans if start < stop)


def animated_cycle(
    nodes: list[tuple[NodeTiming, list[Span] | None]],
    schedule: Schedule,
    particles: int,
    notes: Notes,
) -> Cycle:
    """Chooses the cycle for nodes and their spans. `particles` is their total `max_particles`."""
    early = (timing.preprocess - (spans[0][0] if spans else 0) for timing, spans in nodes)
    prewarm, length = prewarm_for(max([0, *early]), particles, notes), schedule.length
    if not schedule.loops:
        stops = (stop for _, spans in nodes for _, stop in spans or ())
        last = max(length if stop == math.inf else stop for stop in stops)
        return Cycle(min(prewarm + max(last, 0.01), limits.SECONDS), False, prewarm)
    # Nodes that the animation leaves alone may need several of its passes.
    free = [timing for timing, spans in nodes if spans is None]
    fitting = common_multiple([length, *(timing.period for timing in free if timing.is_pulsed)])
    least = max((prewarm + timing.period for timing in free if timing.is_one_shot), default=0)
    passes = max(round(fitting / length), math.ceil(least / length))
    passes = min(passes, MOST_REPEATS, int(limits.SECONDS / length))
    return Cycle(passes * length, True, prewarm)


def switched(
    timing: NodeTiming, spans: list[Span], schedule: Schedule, cycle: Cycle, notes: Notes
) -> Data:
    """Returns the `counters`, `delay` and `length` that make a layer emit during these spans."""
    _note_differences(timing, spans, schedule, notes)
    passes = round(cycle.duration / schedule.length) if cycle.loop else 1
    end = math.inf if cycle.loop else cycle.duration
    offsets = [cycle.prewarm + k * schedule.length for k in range(passes)]
    # The particles of the preprocess have to be born ahead of the switch, to be as old by then.
    runs = [
        (max(offset + start - timing.preprocess, 0), min(offset + stop, end))
        for offset in offsets
        for start, stop in spans
    ]
    if timing.is_stream and len(runs) == 1 and runs[0][0] < runs[0][1] <= cycle.duration:
        ((start, stop),) = runs
        counters = timing.stream_counters(once=False)
        return {"delay": start, "length": stop - start, "counters": counters}
    found = (burst for start, stop in runs for burst in _bursts(timing, start, stop, notes))
    if cycle.loop:
        found = (part for burst in found for part in _wrapped(burst, cycle.duration))
    bursts = sorted(islice(found, limits.PARTS + 1))
    if len(bursts) > limits.PARTS:
        notes.dropped("emitting", f"a layer has at most {limits.PARTS} bursts: later ones are lost")
    delay = bursts[0].time if bursts else 0
    return {"delay": delay, "counters": [burst.counter(delay) for burst in bursts[: limits.PARTS]]}


def _bursts(timing: NodeTiming, start: float, stop: float, notes: Notes) -> Iterator[_Burst]:
    """Yields the births of a node whose clock runs from `start`, until `stop`."""
    periods = _shots(stop - start, timing.period)
    periods = min(periods, 1) if timing.is_one_shot else periods
    interval = timing.interval
    if not periods:
        return
    if timing.is_stream:
        interval = max(timing.period / timing.amount, SHORTEST_INTERVAL)
        yield _Burst(start, 1, _shots(stop - start, interval), interval)
    elif interval < SHORTEST_INTERVAL or periods > limits.PARTS:
        if interval >= SHORTEST_INTERVAL:
            notes.approximated("explosiveness", ALL_AT_ONCE)
        yield _Burst(start, timing.amount, periods, max(timing.period, SHORTEST_INTERVAL))
    else:
        for time in (start + k * timing.period for k in range(periods)):
            yield _Burst(time, 1, min(_shots(stop - time, interval), timing.amount), interval)


def _shots(seconds: float, interval: float) -> int:
    """Counts the shots within a time, if the first is at its start and none is at its end."""
    return min(max(math.ceil((seconds - _SLACK) / interval), 0), _MOST_SHOTS)


def _wrapped(burst: _Burst, duration: float) -> Iterator[_Burst]:
    """Splits a burst where it runs past the end of a loop, and moves each part into the cycle."""
    time, left = burst.time, burst.repeat
    while left:
        time = max(time - (time + _SLACK) // duration * duration, 0)
        fitting = min(max(_shots(duration - time, burst.interval), 1), left)
        yield burst._replace(time=time, repeat=fitting)
        time, left = time + fitting * burst.interval, left - fitting


def _note_differences(
    timing: NodeTiming, spans: list[Span], schedule: Schedule, notes: Notes
) -> None:
    if spans[-1][1] == math.inf:
        reason = "the layer stops when the animation ends, where Godot's node would go on"
        notes.approximated("emitting", reason)
    if early := min(timing.preprocess, spans[-1][0]):
        reason = f"its first particles show up to {early:.3g} s before the animation starts it"
        notes.approximated("preprocess", reason)
    starts = [start for start, _ in spans[1:]] + [spans[0][0] + schedule.length] * schedule.loops
    pauses = (start - stop for (_, stop), start in zip(spans, starts, strict=False))
    if not timing.is_stream and min(pauses, default=math.inf) < _IDLE_PERIODS * timing.period:
        reason = (
            "it starts afresh each time that it is switched on. "
            "Godot may skip or delay a burst so soon after the last"
        )
        notes.approximated("emitting", reason)
