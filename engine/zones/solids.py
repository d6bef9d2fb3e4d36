"""A world's level as an obstacle, whether it is tiles or a list of zones."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..arrays import Array
from ..boxtree import BoxTree, TreeLevel
from ..errors import EffectError, brief, explained
from ..model.base import is_built_in
from .base import Zone
from .outline import Outline, Touch
from .surface import Surface
from .tiles import Tiles, TileSolids
from .union import Union


class ZoneSolids:
    """Any number of zones as one obstacle. A tree finds the few that are near each path."""

    has_inner_edges = False

    def __init__(self, zones: Sequence[Zone], outlines: Sequence[Outline]) -> None:
        self.zones, self.outlines = zones, outlines
        low, high = np.transpose([outline.bounds for outline in outlines], (1, 2, 0))
        self.bounds = low.min(1), high.max(1)
        self._tree = BoxTree(low, high)

    def contains(self, points: Array) -> Array:
        inside = np.zeros(points.shape[1], bool)
        for number, who in self._near(points, points):
            inside[who] |= self.zones[number].encloses(points[:, who])
        return inside

    encloses = contains

    def nearest(self, points: Array) -> tuple[Array, Array]:
        """For points in the solids: the closest spot on the first enclosing zone's edge."""
        best, depth = points.astype(float), np.zeros(points.shape[1])
        for number, who in reversed(list(self._near(points, points))):
            who = who[self.zones[number].encloses(points[:, who])]
            best[:, who], depth[who] = self.outlines[number].nearest(points[:, who])
        return best, depth

    def touches(self, origin: Array, path: Array, radius: Array) -> Iterator[Touch]:
        low, high = np.minimum(origin, origin + path), np.maximum(origin, origin + path)
        for number, who in self._near(low - radius, high + radius):
            for touch in self.outlines[number].touches(origin[:, who], path[:, who], radius[who]):
                yield touch._replace(who=who[touch.who])

    def _near(self, low: Array, high: Array) -> Iterator[tuple[int, Array]]:
        """Each zone whose bounds meet any of these boxes, in order, with the boxes that do."""

        def overlaps(level: TreeLevel, query: Array, box: Array) -> Array:
            meet = (level.low[:, box] <= high[:, query]) & (level.high[:, box] >= low[:, query])
            return meet[0] & meet[1]

        if pairs := list(self._tree.search(low.shape[1], overlaps)):
            query, number = np.concatenate(pairs, axis=1)
            for each in np.unique(number):
                yield each, query[number == each]


class Solids(Surface):
    """The surface of a level."""

    def __init__(self, level: Tiles | Sequence[Zone]) -> None:
        if isinstance(level, Tiles) or not level:
            self.shape = TileSolids(level if isinstance(level, Tiles) else Tiles([]))
        else:
            self.shape = ZoneSolids(level, [_outline_of(zone, at) for at, zone in enumerate(level)])
        self._zone = self.outline = self.shape
        self.box, self.container = None, False

    def __deepcopy__(self, memo: object) -> "Solids":
        return self


def level_from(given: Any) -> Tiles | tuple[Zone, ...]:
    """Validates what a game has passed as a level."""
    if isinstance(given, Tiles):
        return given
    if not isinstance(given, list | tuple):
        reason = f"{brief(given)} is not allowed: it should be Tiles, a list of zones, or None"
        raise EffectError(reason, ("level",))
    zones = []
    for place, zone in enumerate(given):
        with explained(("level", place)):
            zones.append(Zone.model_validate(zone))
    return tuple(zones)


def _outline_of(zone: Zone, place: int) -> Outline:
    """The outline of a level's zone at index `place`. An unusable one raises `EffectError`."""
    members = [zone, *zone._members()] if isinstance(zone, Union) else [zone]
    if not all(is_built_in(member) and member.type != "level" for member in members):
        reason = "a level is made of built-in shapes, such as polygons, which both engines know"
        raise EffectError(reason, ("level", place))
    for picture in zone._pictures():
        if picture.problem:
            raise EffectError(picture.problem, ("level", place))
    if (outline := zone.outline()) is None:
        raise EffectError("this mask is empty, or too ragged to trace", ("level", place))
    return outline
