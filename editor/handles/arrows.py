"""Arrow handles for velocities and forces. Each has a minimum length, so that 0 can be grabbed."""

from ...engine import Emitter
from ...engine.model.values import ends
from ..values.snapping import snapped
from .base import Changes, DragSteps, OverlayBuilder, arc, bearing, toward

SCALES = {"px/s": 0.4, "px/s²": 0.2}
"""An arrow's length for each unit of its value."""
_CONE_STUB = 30
"""The launch cone's length at zero speed, in screen pixels."""
_FORCE_STUB = 48
"""The same for a force's arrow."""


def force(builder: OverlayBuilder, x: str, y: str) -> None:
    """Adds an arrow for the vector in the fields `x` and `y`."""
    value, scale = complex(builder.number(x), builder.number(y)), SCALES[builder.unit(x) or ""]
    stub, way = _FORCE_STUB * builder.pixel, value / abs(value) if value else 1j

    def rule(point: complex, steps: DragSteps) -> Changes:
        size = snapped(max(abs(point) - stub, 0) / scale, steps.rate)
        angle = snapped(bearing(point), steps.degrees) if steps.is_snapping else bearing(point)
        pull = size * toward(angle)
        return {x: snapped(pull.real, 1), y: snapped(pull.imag, 1)}

    tip = way * (stub + abs(value) * scale)
    builder.guide([way * 8 * builder.pixel, tip], "dashes")
    builder.handle(x, "arrow", tip, rule, x[:-1].strip("_") or " ", aside=way)


def cone(builder: OverlayBuilder, layer: Emitter) -> None:
    """Adds the launch cone: its tip sets direction and speed, and its sides the spread.

    The inner arc sets the least speed.
    """
    (first, last), (slow, fast) = ends(layer.angle), ends(layer.speed)
    backward = slow + fast < 0  # they fly against their angle, so the cone is turned round
    if backward:
        first, last, slow, fast = first + 180, last + 180, -fast, -slow
    middle, half = (first + last) / 2, min((last - first) / 2, 180)
    stub, scale = _CONE_STUB * builder.pixel, SCALES["px/s"]
    inner, outer = (stub + max(speed, 0) * scale for speed in (slow, fast))

    def angles(middle: float, half: float) -> Changes:
        middle -= 180 * backward
        return {"angle": (round(middle - half, 6), round(middle + half, 6))}

    def speeds(slow: float, fast: float) -> Changes:
        return {"speed": (0.0 - fast, 0.0 - slow) if backward else (slow, fast)}

    def aim(point: complex, steps: DragSteps) -> Changes:
        top = snapped(max(abs(point) - stub, 0) / scale, steps.rate)
        least = top if slow == fast else min(snapped(slow * top / fast, steps.rate), top)
        turned = snapped(bearing(point, middle), steps.degrees)
        return angles(turned, (last - first) / 2) | speeds(least, top)

    def spread(point: complex, steps: DragSteps) -> Changes:
        return angles(middle, snapped(abs(bearing(point, middle) - middle), steps.degrees))

    def slow_down(point: complex, steps: DragSteps) -> Changes:
        along = (point / toward(middle)).real
        least = snapped(slow + (along - inner) / scale, steps.rate)
        return speeds(min(max(least, min(slow, 0)), fast), fast)

    way, near = toward(middle), 8 * builder.pixel
    builder.handle("angle", "arrow", way * outer, aim, "direction and speed", aside=way)
    if not fast and not half:
        builder.guide([way * near, way * outer], "dashes")
        return
    for side in (-1, 1):
        edge = toward(middle + side * half)
        builder.handle("angle", "size", edge * outer, spread, "spread", aside=edge * side * 1j)
        if half < 180:
            builder.guide([edge * near, edge * outer])
    builder.guide(arc(outer, middle - half, middle + half))
    builder.guide(arc(inner, middle - half, middle + half), "dashes")
    if fast:
        builder.handle("speed", "size", way * inner, slow_down, "least speed", aside=-way)
