"""Measures how far a looping copy's particles can go, by playing its effect in a spare world."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ..behaviors import Behavior
from ..drawing.draw_list import Edges
from ..effects.effect import Effect
from ..effects.estimates import populations, settling_seconds
from ..zones import Level

if TYPE_CHECKING:
    from .member import Member
    from .world import World

_LONGEST_TRIAL = 60
"""Seconds. An effect that takes longer to show all that it does never sleeps."""
_SECONDS_BETWEEN_LOOKS = 0.1
_ENOUGH_PARTICLES = 1000
_MARGIN = 1.25
"""The measured box is enlarged by this, since other seeds may go farther."""
_MOST_KEPT = 64


class Reach(NamedTuple):
    box: Edges
    """All that its particles can cover, relative to the copy's position."""
    settling: float
    """The seconds in which all its particles are replaced."""


class Reaches:
    """Measures each effect once, and caches the result."""

    def __init__(self, new_world: Callable[[], World]) -> None:
        self._new_world = new_world
        self._known: dict[tuple[Effect, bool], Reach | None] = {}

    def of(self, member: Member, has_level: bool) -> Reach | None:
        """How far this copy reaches, or None if its effect takes too long to measure."""
        key = member.tuning.whole, has_level
        if key not in self._known:
            if len(self._known) == _MOST_KEPT:
                del self._known[next(iter(self._known))]
            self._known[key] = self._measure(*key)
        reach = self._known[key]
        return reach and Reach(_placed(reach.box, member), reach.settling)

    def _measure(self, effect: Effect, has_level: bool) -> Reach | None:
        settling = settling_seconds(effect)
        if effect.duration + settling > _LONGEST_TRIAL:
            return None
        world, effect = self._new_world(), _without_fixed_walls(effect, has_level)
        world.quality = min(_ENOUGH_PARTICLES / max(sum(populations(effect).values()), 1), 1)
        numbers = [each for each in effect.parameters if not each.is_color]
        settings = [{p.name: p.min for p in numbers}, {p.name: p.max for p in numbers}]
        copies = [world.play(effect, parameters=each) for each in settings]
        box = Edges(0, 0, 0, 0)
        for _ in range(math.ceil((effect.duration + settling) / _SECONDS_BETWEEN_LOOKS) + 1):
            world.skip(_SECONDS_BETWEEN_LOOKS)
            for x, y, width, height in filter(None, (copy.bounds for copy in copies)):
                box = union(box, Edges(x, y, x + width, y + height))
        return Reach(Edges(*(edge * _MARGIN for edge in box)), settling)


def _without_fixed_walls(effect: Effect, has_level: bool) -> Effect:
    """The effect with every layer playing, and without the walls that depend on where it is."""

    def depends_on_place(behavior: Behavior) -> bool:
        is_level = has_level and isinstance(getattr(behavior, "zone", None), Level)
        return hasattr(behavior, "pinned") and (is_level or getattr(behavior, "pinned", False))

    layers = []
    for layer in effect.emitters:
        behaviors = tuple(each for each in layer.behaviors if not depends_on_place(each))
        layers.append(layer.model_copy(update={"behaviors": behaviors, "starts_on": ""}))
    return effect.model_copy(update={"emitters": tuple(layers), "prewarm": 0.0, "target": None})


def _placed(box: Edges, member: Member) -> Edges:
    """Enlarges an effect's box to hold a copy that is scaled, rotated, flipped or has a target."""
    placement = member.placement
    box = Edges(*(edge * max(placement.scale, 0) for edge in box))
    if placement.rotation % 360 or placement.flip_x or placement.flip_y:
        box = _at_any_angle(box)  # since gravity does not turn with it
    if target := member.target:
        around_target = _at_any_angle(box, target[0] - placement.x, target[1] - placement.y)
        box = union(_at_any_angle(box), around_target)
    return box


def _at_any_angle(box: Edges, x: float = 0, y: float = 0) -> Edges:
    """A square that holds the box however it is rotated about its origin, moved to (x, y)."""
    radius = math.hypot(max(-box.left, box.right), max(-box.top, box.bottom))
    return Edges(x - radius, y - radius, x + radius, y + radius)


def union(a: Edges, b: Edges) -> Edges:
    return Edges(
        min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom)
    )


def overlap(a: Edges, b: Edges) -> bool:
    return a.left <= b.right and a.right >= b.left and a.top <= b.bottom and a.bottom >= b.top
