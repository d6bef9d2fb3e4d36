"""What can be dragged along the timeline, and what that changes."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from ...engine import Effect, limits
from ...engine.errors import FieldPath
from ...engine.model.describe import describe
from .. import edits
from ..values.snapping import snapped


class Grip(NamedTuple):
    """Something on the timeline that can be dragged."""

    kind: Literal["bar", "end", "marker", "tween", "tween end", "cycle"]
    label: str
    path: FieldPath
    """The field that it sets."""
    start: float
    end: float
    value: Callable[[float], Any]
    """The field's value with the grip's start at this time."""

    def dragged(self, effect: Effect, by: float, step: float) -> Effect:
        """`effect` is the one that the grip came from."""
        if not by:
            return effect
        return edits.set_at(effect, self.path, self.value(snapped(self.start + by, step)))


def cycle_grip(effect: Effect) -> Grip:
    end = effect.duration
    return Grip("cycle", "Duration", ("duration",), end, end, _after(0, least=0.01))


def layer_grips(effect: Effect, index: int) -> list[Grip]:
    """Back to front. Any counter with a `time` in seconds has a marker."""
    layer, path, duration = effect.emitters[index], ("emitters", index), effect.duration
    start, end = layer.window(duration)
    end = max(start, end)

    def length(time: float) -> float | None:
        return None if time >= duration else _after(start)(time)

    grips = []
    if layer.counters:
        delay = _after(0, most=max(duration, start))
        grips.append(Grip("bar", "Delay", (*path, "delay"), start, end, delay))
        grips.append(Grip("end", "Length", (*path, "length"), end, end, length))
    for place, tween in enumerate(layer.tweens):
        here, stop = (*path, "tweens", place), tween.time + tween.duration
        grips.append(Grip("tween", "Tween time", (*here, "time"), tween.time, stop, _after(0)))
        lasting = _after(tween.time)
        grips.append(Grip("tween end", "Tween duration", (*here, "duration"), stop, stop, lasting))
    for place, counter in enumerate(layer.counters):
        spec, time = describe(type(counter)).get("time"), counter.fields().get("time")
        if spec and spec.slider and spec.slider.unit == "s" and isinstance(time, float):
            here, label = (*path, "counters", place, "time"), f"{counter.type} time".capitalize()
            moved = _after(start, most=max(end - start, time))
            last = max(min(start + counter.last_time(), end), start + time)
            grips.append(Grip("marker", label, here, start + time, last, moved))
    return grips


def _after(
    origin: float, least: float = 0, most: float = limits.SECONDS
) -> Callable[[float], float]:
    return lambda time: round(min(max(time - origin, least), most), 6)
