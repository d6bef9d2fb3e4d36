"""Handles for places, sizes and corners. Each rule looks for fields by their names and units."""

from typing import Any

import numpy as np

from ...engine import Chance, Zone
from ...engine.arrays import Array
from ...engine.model.describe import describe
from ..values.snapping import snapped
from .base import Changes, Sketch, Steps, arc, bearing, toward

_RING_WORDS = ("radius", "reach", "sight", "range", "distance")
_DOTS = 400
_MOST_SEGMENTS = 2000
_ROOM_TO_ADD = 40
"""The shortest side, in screen pixels, that offers a new corner at its middle."""


def pairs(sketch: Sketch, *units: str) -> list[tuple[str, str]]:
    """Fields such as x and y, dx and dy, or target_x and target_y."""
    names = ((name, name[:-1] + "y") for name in describe(type(sketch.model)) if name[-1] == "x")
    return [(x, y) for x, y in names if sketch.unit(x) in units and sketch.unit(y) in units]


def place(sketch: Sketch, x: str = "x", y: str = "y", label: str = "") -> None:
    def rule(point: complex, steps: Steps) -> Changes:
        point = steps.point(point)
        return {x: point.real, y: point.imag}

    point = complex(sketch.number(x), sketch.number(y))
    label = label or {"x": "position", "dx": "end"}.get(x, x[:-1].strip("_"))
    sketch.handle(x, "size" if x == "dx" else "place", point, rule, label)


def outline(sketch: Sketch, zone: Zone) -> None:
    """A zone that cannot give its edge is shown by where its particles would be born."""
    edge = zone.outline()
    if edge is None:
        sketch.guide(_joined(zone.sample(Chance.seeded(_DOTS))), "dots")
        return
    for curve in edge.arcs:
        sketch.guide(_joined(curve.points()))
    starts, ends = _joined(edge.starts), _joined(edge.ends)
    if len(starts) > _MOST_SEGMENTS:
        sketch.guide(starts[:: len(starts) // _MOST_SEGMENTS + 1], "dots")
    elif len(starts):
        sketch.guide(np.column_stack([starts, ends]).ravel(), "segments")


def _joined(points: Array) -> Array:
    return points[0] + 1j * points[1]


def scaling(sketch: Sketch, zone: Zone) -> None:
    """For a zone that is sized by a factor, as a mask is."""
    if sketch.unit("scale") is None:
        return
    scale = sketch.number("scale")
    corner = complex(*(zone.sample(Chance.seeded(_DOTS)) - zone.center).max(axis=1))

    def rule(point: complex, steps: Steps) -> Changes:
        return {"scale": snapped(scale * (point / corner).real, steps.rate / 100)}

    if corner:
        sketch.handle("scale", "size", corner, rule)


def box(sketch: Sketch) -> None:
    if not sketch.unit("width") == sketch.unit("height") == "px":
        return
    half = complex(sketch.number("width"), sketch.number("height")) / 2
    for name, label, side in (
        ("width", "width", 1),
        ("height", "height", -1j),
        ("width", "width", -1),
        ("height", "height", 1j),
        ("width", "size", 1 + 1j),
    ):

        def rule(point: complex, steps: Steps, side: complex = side) -> Changes:
            size = steps.point(2 * complex(point.real * side.real, point.imag * side.imag))
            width = {"width": size.real} if side.real else {}
            return width | ({"height": size.imag} if side.imag else {})

        point = complex(half.real * side.real, half.imag * side.imag)
        sketch.handle(name, "size", point, rule, label, aside=side)


def rings(sketch: Sketch) -> None:
    """Radii and reaches. A zone draws its own edge; a behavior's ring is drawn here."""
    is_zone, aspect = isinstance(sketch.model, Zone), sketch.number("aspect", 1)
    start, sweep = sketch.number("start_angle"), sketch.number("arc", 360)
    for name, spec in describe(type(sketch.model)).items():
        if sketch.unit(name) != "px" or not name.endswith(_RING_WORDS):
            continue
        radius = sketch.number(name)
        if spec.rare and not radius:
            continue
        is_inner = name.startswith("inner_")
        way = toward(start + sweep / 2 if sweep < 360 else 180 * is_inner)

        def rule(point: complex, steps: Steps, name: str = name, way: complex = way) -> Changes:
            offset = _squashed(point, 1 / aspect)
            radius = snapped(abs(offset), steps.pixels) if (offset / way).real > 0 else 0.0
            inner, outer = f"inner_{name}", name.removeprefix("inner_")
            if outer != name:
                return {name: min(radius, sketch.number(outer, radius))}
            if sketch.unit(inner) and sketch.number(inner):
                is_thin = sketch.number(inner) == sketch.number(name)
                return {
                    name: radius,
                    inner: radius if is_thin else min(sketch.number(inner), radius),
                }
            return {name: radius}

        sketch.handle(name, "size", _squashed(way * radius, aspect), rule, aside=way)
        if not is_zone:
            sketch.guide(_squashed(arc(radius), aspect), "dashes")
    if radius := sketch.number("radius"):
        _oval(sketch, radius, aspect, start, sweep)


def _oval(sketch: Sketch, radius: float, aspect: float, start: float, sweep: float) -> None:
    def flatten(point: complex, steps: Steps) -> Changes:
        return {"aspect": snapped(point.imag / radius, steps.rate / 100)}

    def open_arc(point: complex, steps: Steps) -> Changes:
        angle = snapped(bearing(_squashed(point, 1 / aspect), start), steps.degrees)
        return {"start_angle": angle, "arc": round(start + sweep - angle, 6)}

    def close_arc(point: complex, steps: Steps) -> Changes:
        angle = snapped(bearing(_squashed(point, 1 / aspect), start + sweep), steps.degrees)
        return {"arc": round(angle - start, 6)}

    if sketch.unit("aspect") is not None:
        sketch.handle("aspect", "size", 1j * radius * aspect, flatten, aside=1j)
    if sketch.unit("arc") == sketch.unit("start_angle") == "°" and sweep < 360:
        for name, angle, rule in (
            ("start_angle", start, open_arc),
            ("arc", start + sweep, close_arc),
        ):
            point = _squashed(toward(angle) * radius, aspect)
            sketch.handle(name, "size", point, rule, aside=toward(angle))


def _squashed(point: Any, aspect: float) -> Any:
    return point.real + 1j * aspect * point.imag


def corners(sketch: Sketch, name: str) -> None:
    """Each corner can be moved or deleted, and dragging from the middle of a side adds one."""
    points = getattr(sketch.model, name)
    spots = np.array(points) @ (1, 1j)

    def placed(index: int, replaced: int) -> Any:
        def rule(point: complex, steps: Steps) -> Changes:
            point = steps.point(point)
            return {name: (*points[:index], (point.real, point.imag), *points[index + replaced :])}

        return rule

    for index, spot in enumerate(spots.tolist()):
        removal = {name: points[:index] + points[index + 1 :]} if len(points) > 2 else None
        sketch.handle(name, "size", spot, placed(index, 1), f"point {index + 1}", removal=removal)
    is_open = len(points) == 2 or sketch.model.fields().get("style") == "path"
    for index in range(len(points) - is_open):
        start, end = spots[index], spots[(index + 1) % len(points)]
        if abs(end - start) >= _ROOM_TO_ADD * sketch.pixel:
            sketch.handle(name, "add", complex(start + end) / 2, placed(index + 1, 0), "new point")
