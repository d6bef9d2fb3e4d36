"""Handles for positions, sizes and polygons' points. Fields are found by their names and units."""

from typing import Any

import numpy as np

from ...engine import Chance, Zone
from ...engine.arrays import Array
from ...engine.model.describe import describe
from ..values.snapping import snapped
from .base import Changes, DragSteps, OverlayBuilder, arc, bearing, toward

_RING_WORDS = ("radius", "reach", "sight", "range", "distance")
_DOTS = 400
_MOST_SEGMENTS = 2000
_SHORTEST_SPLIT_SIDE = 40
"""The shortest side, in screen pixels, that offers a new corner at its middle."""


def pairs(builder: OverlayBuilder, *units: str) -> list[tuple[str, str]]:
    """The pairs of fields with one of these units, such as x and y, or target_x and target_y."""
    names = ((name, name[:-1] + "y") for name in describe(type(builder.model)) if name[-1] == "x")
    return [(x, y) for x, y in names if builder.unit(x) in units and builder.unit(y) in units]


def place(builder: OverlayBuilder, x: str = "x", y: str = "y", label: str = "") -> None:
    """Adds a handle for the position in the fields `x` and `y`."""

    def rule(point: complex, steps: DragSteps) -> Changes:
        point = steps.point(point)
        return {x: point.real, y: point.imag}

    point = complex(builder.number(x), builder.number(y))
    label = label or {"x": "position", "dx": "end"}.get(x, x[:-1].strip("_"))
    builder.handle(x, "size" if x == "dx" else "place", point, rule, label)


def outline(builder: OverlayBuilder, zone: Zone) -> None:
    """Adds a zone's edge as guides or, if it cannot give one, dots where particles are born."""
    edge = zone.outline()
    if edge is None:
        builder.guide(_as_complex(zone.sample(Chance.seeded(_DOTS))), "dots")
        return
    for curve in edge.arcs:
        builder.guide(_as_complex(curve.points()))
    starts, ends = _as_complex(edge.starts), _as_complex(edge.ends)
    if len(starts) > _MOST_SEGMENTS:
        builder.guide(starts[:: len(starts) // _MOST_SEGMENTS + 1], "dots")
    elif len(starts):
        builder.guide(np.column_stack([starts, ends]).ravel(), "segments")


def _as_complex(points: Array) -> Array:
    return points[0] + 1j * points[1]


def scaling(builder: OverlayBuilder, zone: Zone) -> None:
    """Adds a corner handle for a zone that has a `scale`, as a mask has."""
    if builder.unit("scale") is None:
        return
    scale = builder.number("scale")
    corner = complex(*(zone.sample(Chance.seeded(_DOTS)) - zone.center).max(axis=1))

    def rule(point: complex, steps: DragSteps) -> Changes:
        return {"scale": snapped(scale * (point / corner).real, steps.rate / 100)}

    if corner:
        builder.handle("scale", "size", corner, rule)


def box(builder: OverlayBuilder) -> None:
    """Adds handles on the sides and one corner of a zone that has a width and a height."""
    if not builder.unit("width") == builder.unit("height") == "px":
        return
    half = complex(builder.number("width"), builder.number("height")) / 2
    for name, label, side in (
        ("width", "width", 1),
        ("height", "height", -1j),
        ("width", "width", -1),
        ("height", "height", 1j),
        ("width", "size", 1 + 1j),
    ):

        def rule(point: complex, steps: DragSteps, side: complex = side) -> Changes:
            size = steps.point(2 * complex(point.real * side.real, point.imag * side.imag))
            width = {"width": size.real} if side.real else {}
            return width | ({"height": size.imag} if side.imag else {})

        point = complex(half.real * side.real, half.imag * side.imag)
        builder.handle(name, "size", point, rule, label, aside=side)


def rings(builder: OverlayBuilder) -> None:
    """Adds a handle for each radius or reach, and for a behavior also a dashed circle."""
    is_zone, aspect = isinstance(builder.model, Zone), builder.number("aspect", 1)
    start, sweep = builder.number("start_angle"), builder.number("arc", 360)
    for name, spec in describe(type(builder.model)).items():
        if builder.unit(name) != "px" or not name.endswith(_RING_WORDS):
            continue
        radius = builder.number(name)
        if spec.rare and not radius:
            continue
        is_inner = name.startswith("inner_")
        way = toward(start + sweep / 2 if sweep < 360 else 180 * is_inner)

        def rule(point: complex, steps: DragSteps, name: str = name, way: complex = way) -> Changes:
            offset = _squashed(point, 1 / aspect)
            radius = snapped(abs(offset), steps.pixels) if (offset / way).real > 0 else 0.0
            inner, outer = f"inner_{name}", name.removeprefix("inner_")
            if outer != name:
                return {name: min(radius, builder.number(outer, radius))}
            if builder.unit(inner) and builder.number(inner):
                is_thin = builder.number(inner) == builder.number(name)
                return {
                    name: radius,
                    inner: radius if is_thin else min(builder.number(inner), radius),
                }
            return {name: radius}

        builder.handle(name, "size", _squashed(way * radius, aspect), rule, aside=way)
        if not is_zone:
            builder.guide(_squashed(arc(radius), aspect), "dashes")
    if radius := builder.number("radius"):
        _oval(builder, radius, aspect, start, sweep)


def _oval(
    builder: OverlayBuilder, radius: float, aspect: float, start: float, sweep: float
) -> None:
    """Adds handles for a circle's aspect and for the ends of its arc."""

    def flatten(point: complex, steps: DragSteps) -> Changes:
        return {"aspect": snapped(point.imag / radius, steps.rate / 100)}

    def open_arc(point: complex, steps: DragSteps) -> Changes:
        angle = snapped(bearing(_squashed(point, 1 / aspect), start), steps.degrees)
        return {"start_angle": angle, "arc": round(start + sweep - angle, 6)}

    def close_arc(point: complex, steps: DragSteps) -> Changes:
        angle = snapped(bearing(_squashed(point, 1 / aspect), start + sweep), steps.degrees)
        return {"arc": round(angle - start, 6)}

    if builder.unit("aspect") is not None:
        builder.handle("aspect", "size", 1j * radius * aspect, flatten, aside=1j)
    if builder.unit("arc") == builder.unit("start_angle") == "°" and sweep < 360:
        for name, angle, rule in (
            ("start_angle", start, open_arc),
            ("arc", start + sweep, close_arc),
        ):
            point = _squashed(toward(angle) * radius, aspect)
            builder.handle(name, "size", point, rule, aside=toward(angle))


def _squashed(point: Any, aspect: float) -> Any:
    return point.real + 1j * aspect * point.imag


def corners(builder: OverlayBuilder, name: str) -> None:
    """Adds a handle for each point, and one in the middle of each side that inserts a point."""
    points = getattr(builder.model, name)
    spots = np.array(points) @ (1, 1j)

    def placed(index: int, replaced: int) -> Any:
        def rule(point: complex, steps: DragSteps) -> Changes:
            point = steps.point(point)
            return {name: (*points[:index], (point.real, point.imag), *points[index + replaced :])}

        return rule

    for index, spot in enumerate(spots.tolist()):
        removal = {name: points[:index] + points[index + 1 :]} if len(points) > 2 else None
        builder.handle(name, "size", spot, placed(index, 1), f"point {index + 1}", removal=removal)
    is_open = len(points) == 2 or builder.model.fields().get("style") == "path"
    for index in range(len(points) - is_open):
        start, end = spots[index], spots[(index + 1) % len(points)]
        if abs(end - start) >= _SHORTEST_SPLIT_SIDE * builder.pixel:
            builder.handle(name, "add", complex(start + end) / 2, placed(index + 1, 0), "new point")
