"""Compiles the built-in zones. The player's `zones.c`, `surface.c` and `level.c` read them."""

from weakref import WeakKeyDictionary

import numpy as np

from ..chance import salt
from ..zones import Disc, Level, Line, Mask, Point, Polygon, Rect, Union, Zone
from ..zones.outline import Outline
from ..zones.solids import Solids
from ..zones.surface import Surface
from ..zones.tiles import TileSolids
from . import api
from .writer import DataWriter, Loaded

_DRAWS: dict[type[Zone], tuple[str, ...]] = {
    Point: (),
    Line: ("along",),
    Rect: ("x", "y"),
    Disc: ("angle", "radius"),
    Polygon: ("piece", "along", "out"),
    Mask: ("pixel", "x", "y"),
    Union: ("member",),
}
"""The names of each zone's random numbers, with the zones in the player's order."""
ZONES = list(_DRAWS)


def write_zone(out: DataWriter, zone: Zone | None, chance: str = "") -> None:
    """Writes a zone, or None. For a zone of births, `chance` scopes its random numbers."""
    if zone is None:
        out.numbers(0)
        return
    if isinstance(zone, Level):
        _write_stand_in(out, zone, chance)
        return
    salts = [salt(chance, name) for name in _DRAWS[type(zone)]]
    out.numbers(1 + ZONES.index(type(zone)), zone.x, zone.y, *salts, *[0] * (3 - len(salts)))
    match zone:
        case Line():
            out.numbers(zone.dx, zone.dy)
            _write_outline(out, zone.outline())
        case Rect():
            out.numbers(zone.width, zone.height)
        case Disc():
            power = 2 - zone.center_bias
            out.numbers(zone.radius, zone.inner_radius, zone.start_angle, zone.arc, zone.aspect)
            out.numbers(power, zone.inner_radius**power, zone.radius**power)
        case Polygon():
            _write_polygon(out, zone)
        case Mask():
            inside, lit = zone._pixels()
            lit = lit if chance else ()
            out.numbers(zone.scale, *inside.shape[::-1], len(lit))
            out.array(np.packbits(inside, bitorder="little"), np.uint8)
            out.array(lit, np.int32)
        case Union():
            out.numbers(len(zone.zones))
            out.array(np.cumsum([member.area for member in zone.zones]))
            for member in zone.zones:
                write_zone(out, member, chance and f"{chance}/member")


def _write_stand_in(out: DataWriter, level: Level, chance: str) -> None:
    """Writes a level's stand-in as a union of one or, if it has none, as a mask of no pixels."""
    kind = 1 + ZONES.index(Union if level.stand_in else Mask)
    out.numbers(kind, level.x, level.y, 0, 0, 0)
    if level.stand_in:
        out.numbers(1, 1)
        write_zone(out, level.stand_in, chance and f"{chance}/member")
    else:
        out.numbers(1, 0, 0, 0)


def _write_polygon(out: DataWriter, polygon: Polygon) -> None:
    _write_outline(out, polygon.outline())
    out.numbers(polygon._is_filled, len(polygon._weights))
    out.array(np.cumsum(polygon._weights, dtype=float))
    if polygon._is_filled:
        out.array(polygon._triangles.transpose(2, 0, 1))


def _write_outline(out: DataWriter, outline: Outline) -> None:
    low, high = outline.bounds
    out.numbers(outline.has_inner_edges, *low, *high, len(outline.lengths))
    out.array(np.vstack([outline.starts, outline.ends, outline.tangents, outline.lengths]).T)
    out.numbers(len(outline.arcs))
    for arc in outline.arcs:
        out.numbers(*arc.center.flat, arc.radius, arc.start, arc.sweep)


def write_surface(out: DataWriter, zone: Zone, surface: Surface) -> None:
    write_zone(out, zone)
    out.numbers(surface.outline is not None)
    if isinstance(surface.outline, Outline):
        _write_outline(out, surface.outline)
    out.numbers(surface.container, surface.box is not None)
    if surface.box:
        out.numbers(*surface.box.low, *surface.box.high)


_levels: WeakKeyDictionary[Solids, Loaded] = WeakKeyDictionary()


def loaded_level(level: Solids) -> Loaded:
    """The level as the player has it, loaded once for all groups.

    The player reads tiles in place, so the caller must keep `level` alive.
    """
    if level not in _levels:
        out, shape, cells = DataWriter(), level.shape, 0
        out.numbers(*shape.bounds[0], *shape.bounds[1])
        if isinstance(shape, TileSolids):
            out.numbers(0, *shape.cells.shape, shape.size)
            cells = shape.cells.ctypes.data
        else:
            out.numbers(len(shape.zones))
            for zone, outline in zip(shape.zones, shape.outlines, strict=True):
                write_zone(out, zone)
                _write_outline(out, outline)
        _levels[level] = Loaded(api.load_level, out.data(), cells)
    return _levels[level]
