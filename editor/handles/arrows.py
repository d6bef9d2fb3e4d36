"""Handles for velocities and forces. An arrow starts with a stub, so that 0 can be grabbed."""

from ...engine import Emitter
from ...engine.model.values import ends
from ..values.snapping import snapped
from .base import Changes, Sketch, Steps, arc, bearing, toward

SCALES = {"px/s": 0.4, "px/s²": 0.2}
"""An arrow's length for each unit of its value."""
_CONE_STUB = 30
_FORCE_STUB = 48


def force(sketch: Sketch, x: str, y: str) -> None:
    value, scale = complex(sketch.number(x), sketch.number(y)), SCALES[sketch.unit(x) or ""]
    stub, way = _FORCE_STUB * sketch.pixel, value / abs(value) if value else 1j

    def rule(point: complex, steps: Steps) -> Changes:
        size = snapped(max(abs(point) - stub, 0) / scale, steps.rate)
        angle = snapped(bearing(point), steps.degrees) if steps.degrees > 1 else bearing(point)
        pull = size * toward(angle)
        return {x: snapped(pull.real, 1), y: snapped(pull.imag, 1)}

    tip = way * (stub + abs(value) * scale)
    sketch.guide([way * 8 * sketch.pixel, tip], "dashes")
    sketch.handle(x, "arrow", tip, rule, x[:-1].strip("_") or " ", aside=way)


def cone(sketch: Sketch, layer: Emitter) -> None:
    """The tip sets direction and speed, the sides the spread, and the inner arc the least speed."""
    (first, last), (slow, fast) = ends(layer.angle), ends(layer.speed)
    backward = slow + fast < 0  # such particles fly against their angle, and so the cone points
    if backward:
        first, last, slow, fast = first + 180, last + 180, -fast, -slow
    middle, half = (first + last) / 2, min((last - first) / 2, 180)
    stub, scale = _CONE_STUB * sketch.pixel, SCALES["px/s"]
    inner, outer = (stub + max(speed, 0) * scale for speed in (slow, fast))

    def angles(middle: float, half: float) -> Changes:
        middle -= 180 * backward
        return {"angle": (round(middle - half, 6), round(middle + half, 6))}

    def speeds(slow: float, fast: float) -> Changes:
        return {"speed": (0.0 - fast, 0.0 - slow) if backward else (slow, fast)}

    def aim(point: complex, steps: Steps) -> Changes:
        top = snapped(max(abs(point) - stub, 0) / scale, steps.rate)
        least = top if slow == fast else min(snapped(slow * top / fast, steps.rate), top)
        turned = snapped(bearing(point, middle), steps.degrees)
        return angles(turned, (last - first) / 2) | speeds(least, top)

    def spread(point: complex, steps: Steps) -> Changes:
        return angles(middle, snapped(abs(bearing(point, middle) - middle), steps.degrees))

    def slow_down(point: complex, steps: Steps) -> Changes:
        along = (point / toward(middle)).real
        least = snapped(slow + (along - inner) / scale, steps.rate)
        return speeds(min(max(least, min(slow, 0)), fast), fast)

    way, near = toward(middle), 8 * sketch.pixel
    sketch.handle("angle", "arrow", way * outer, aim, "direction and speed", aside=way)
    if not fast and not half:
        sketch.guide([way * near, way * outer], "dashes")
        return
    for side in (-1, 1):
        edge = toward(middle + side * half)
        sketch.handle("angle", "size", edge * outer, spread, "spread", aside=edge * side * 1j)
        if half < 180:
            sketch.guide([edge * near, edge * outer])
    sketch.guide(arc(outer, middle - half, middle + half))
    sketch.guide(arc(inner, middle - half, middle + half), "dashes")
    if fast:
        sketch.handle("speed", "size", way * inner, slow_down, "least speed", aside=-way)
