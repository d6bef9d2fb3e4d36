"""What can be dragged along the timeline, and what that changes."""

import math
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from ...engine import Effect, limits
from ...engine.errors import FieldPath
from ...engine.model.describe import describe
from .. import edits, timing
from ..values.snapping import snapped


class Grip(NamedTuple):
    """Something on the timeline that can be dragged."""

    kind: Literal["bar", "end", "burst", "tween", "tween end", "cycle", "flag"]
    label: str
    path: FieldPath
    """The field that it sets."""
    start: float
    end: float
    value: Callable[[float], Any]
    """The field's value with the grip's start at this time."""
    along: tuple[FieldPath, ...] = ()
    """Other time fields that move by the same amount, when several layers are dragged."""

    def dragged(self, effect: Effect, by: float, step: float) -> Effect:
        """The effect with this grip moved `by` seconds from where the drag began, snapped."""
        if not by:
            return effect
        value = self.value(snapped(self.start + by, step))
        moved = edits.set_at(effect, self.path, value)
        for path in self.along:
            time = edits.get_at(effect, path) + value - edits.get_at(effect, self.path)
            moved = edits.set_at(moved, path, max(round(time, 6), 0))
        return moved


def cycle_grip(effect: Effect) -> Grip:
    """The grip at the end of the cycle, which sets the effect's duration."""
    end = effect.duration
    return Grip("cycle", "Duration", ("duration",), end, end, _seconds_after(0, least=0.01))


def marker_grips(effect: Effect) -> list[Grip]:
    return [
        _flag("Marker time", ("markers", index), each.time, _seconds_after(0, most=effect.duration))
        for index, each in enumerate(effect.markers)
    ]


def cue_grips(effect: Effect) -> list[Grip]:
    offset = timing.prewarm_offset(effect)
    return [
        _flag("Cue time", ("rehearsal", index), cue.time + offset, _seconds_after(offset))
        for index, cue in enumerate(effect.rehearsal)
    ]


def _flag(label: str, path: FieldPath, time: float, value: Callable[[float], float]) -> Grip:
    return Grip("flag", label, (*path, "time"), time, time, value)


def layer_grips(effect: Effect, index: int) -> list[Grip]:
    """A layer's grips, back to front: its bar, its tweens, and each counter's `time`.

    If a trigger starts the layer, they are where it first plays, or at 0 if it never does.
    """
    layer, path, duration = effect.emitters[index], ("emitters", index), effect.duration
    start, end = layer.window(duration)
    end = max(start, end)

    def length(time: float) -> float | None:
        return None if time >= duration - 1e-9 else _seconds_after(start)(time)

    grips = []
    if layer.counters:
        delay = _seconds_after(0, most=max(duration, start))
        grips.append(Grip("bar", "Delay", (*path, "delay"), start, end, delay))
        grips.append(Grip("end", "Length", (*path, "length"), end, end, length))
    for place, tween in enumerate(layer.tweens):
        here, stop = (*path, "tweens", place), tween.time + tween.duration
        grips.append(
            Grip("tween", "Tween time", (*here, "time"), tween.time, stop, _seconds_after(0))
        )
        lasting = _seconds_after(tween.time)
        grips.append(Grip("tween end", "Tween duration", (*here, "duration"), stop, stop, lasting))
    for place, counter in enumerate(layer.counters):
        spec, time = describe(type(counter)).get("time"), counter.fields().get("time")
        if spec and spec.slider and spec.slider.unit == "s" and isinstance(time, float):
            here, label = (*path, "counters", place, "time"), f"{counter.type} time".capitalize()
            moved = _seconds_after(start, most=max(end - start, time))
            last = max(min(start + counter.last_time(), end), start + time)
            grips.append(Grip("burst", label, here, start + time, last, moved))
    origin, stop = next(iter(timing.periods(effect, layer)), (0, math.inf))
    return [
        _moved(grip, origin, stop)
        for grip in grips
        if grip.kind != "end" or origin + grip.start <= stop + 1e-6
    ]


def joint_grip(effect: Effect, layers: Sequence[int]) -> Grip | None:
    """One bar that spans several layers' bars, and moves their delays and tweens together.

    It stops where one of them would pass the start of the cycle, or a delay would pass its end.
    """
    grips = [grip for index in layers for grip in layer_grips(effect, index)]
    bars = sorted((grip for grip in grips if grip.kind == "bar"), key=lambda grip: grip.start)
    if not bars:
        return None
    first = bars[0]
    paths = [grip.path for grip in (*bars, *(grip for grip in grips if grip.kind == "tween"))]
    times = [edits.get_at(effect, path) for path in paths]
    delay, last_delay = times[0], max(times[: len(bars)])
    least, most = delay - min(times), delay + max(effect.duration - last_delay, 0)
    value = _seconds_after(first.start - delay, least, most)
    return first._replace(end=max(bar.end for bar in bars), value=value, along=tuple(paths[1:]))


def _moved(grip: Grip, by: float, stop: float) -> Grip:
    """The grip shifted by `by` seconds. A bar is also cut at `stop`, where a trigger ends it."""
    start, end = grip.start + by, grip.end + by
    end = max(min(end, stop), start) if grip.kind == "bar" else end
    return grip._replace(start=start, end=end, value=lambda time: grip.value(time - by))


def _seconds_after(
    origin: float, least: float = 0, most: float = limits.SECONDS
) -> Callable[[float], float]:
    """A function from a time on the timeline to the clamped seconds since `origin`."""
    return lambda time: round(min(max(time - origin, least), most), 6)
