"""Where a playing copy is, and how it is turned, scaled, tinted and sped up."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ..errors import EffectError, brief
from ..model.colors import rgba
from ..particles.frame import LEAST_SCALE, MIRROR, ROTATION
from .arguments import FARTHEST, checked, checked_color

if TYPE_CHECKING:
    from ..simulation.group import Group
    from .world import World

LARGEST_SCALE = 10_000
_FASTEST = 100


class _Pose:
    """An attribute that is part of the pose."""

    def __init__(self, limit: float = FARTHEST) -> None:
        self._limits = -limit, limit

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, copy: Placement, owner: type | None = None) -> float:
        return getattr(copy, "_" + self._name, 0.0)

    def __set__(self, copy: Placement, value: float) -> None:
        setattr(copy, "_" + self._name, checked(self._name, value, *self._limits))
        copy._aim()


class Placement:
    """The half of `Copy` that places it. Changes take effect over the next update."""

    x = _Pose()
    y = _Pose()
    rotation = _Pose()
    """In degrees, clockwise."""
    scale = _Pose(LARGEST_SCALE)
    """Enlarges the whole effect: zones, speeds, forces and sprites. A tween may overshoot 0."""

    # Slots, so that a misspelled attribute is an error instead of doing nothing.
    __slots__ = (
        *("__weakref__", "_world", "_group", "_slot", "_target", "_x", "_y", "_rotation"),
        *("_scale", "_speed", "_flip_x", "_flip_y", "_tint"),
    )

    def __init__(self, world: World) -> None:
        self._world = world
        self._group: Group | None = None
        self._slot = 0
        self._target: object = None
        self._x = self._y = self._rotation = 0.0
        self._scale = self._speed = 1.0
        self._flip_x = self._flip_y = False
        self._tint = "#ffffff"

    def move_to(self, x: float, y: float, teleport: bool = False) -> Self:
        """Particles are born all along the way, unless it is a teleport."""
        self._x, self._y = checked("x", x), checked("y", y)
        self._jump() if teleport else self._aim()
        return self

    def follow(self, target: object | None) -> Self:
        """Moves to the target's `center`, `rect.center` or `x` and `y` at every update."""
        if target is not None:
            self.move_to(*center_of(target), teleport=True)
        self._target = target
        self._world._followers.pop(self, None)
        if self._group and target is not None:
            self._world._followers[self] = target
        return self

    def flip(self, x: bool = False, y: bool = False) -> Self:
        """Sets whether the copy is mirrored left to right, and top to bottom."""
        was, self._flip_x, self._flip_y = (self._flip_x, self._flip_y), bool(x), bool(y)
        if self._group and was != (self._flip_x, self._flip_y):
            self._group.flush()
            for name in ("before", "pose", "start", "target"):
                self._group.copies[name][ROTATION:, self._slot] = self._pose()[ROTATION:]
            self._group.copies.pose_changes += 1
            self._note_flips()
            self._group.catch_up()
        return self

    @property
    def flip_x(self) -> bool:
        return self._flip_x

    @flip_x.setter
    def flip_x(self, flipped: bool) -> None:
        self.flip(flipped, self._flip_y)

    @property
    def flip_y(self) -> bool:
        return self._flip_y

    @flip_y.setter
    def flip_y(self, flipped: bool) -> None:
        self.flip(self._flip_x, flipped)

    @property
    def tint(self) -> str:
        """A color that multiplies every particle, at once."""
        return self._tint

    @tint.setter
    def tint(self, color: Any) -> None:
        self._tint = checked_color("tint", color)
        self._vary()

    @property
    def speed(self) -> float:
        """How fast the copy's time runs: 2 is twice as fast."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = checked("speed", speed, 0, _FASTEST)
        self._vary()

    def _pose(self) -> tuple[float, ...]:
        rotation = self._rotation + 180 * self._flip_y
        mirror = -1.0 if self._flip_x != self._flip_y else 1.0
        return self._x, self._y, rotation, max(self._scale, LEAST_SCALE), mirror

    def _aim(self) -> None:
        if self._group:
            copies = self._group.copies
            target = copies["target"][:, self._slot]
            turned, target[:MIRROR] = target[ROTATION], self._pose()[:MIRROR]
            # The short way round, so that going from 359° to 1° sprays nothing backward.
            target[ROTATION] -= 360 * np.rint((target[ROTATION] - turned) / 360)
            copies.moving = True

    def _jump(self) -> None:
        if self._group:
            self._group.flush()
            self._group.copies.place(self._slot, self._pose())
            self._group.catch_up()

    def _vary(self) -> None:
        if self._group:
            copies = self._group.copies
            copies["speed"][self._slot] = self._speed
            copies["tint"][:, self._slot] = rgba(self._tint)
            copies.varies = True

    def _note_flips(self) -> None:
        """A pose cannot tell a flip from top to bottom from a sideways one that is turned over."""
        assert self._group
        signs = [-1 if flipped else 1 for flipped in (self._flip_x, self._flip_y)]
        self._group.copies.ensure("flip", 1, (2,))[:, self._slot] = signs

    def _take_place(self) -> None:
        assert self._group
        if self._target is not None:
            self._world._followers[self] = self._target
            self.move_to(*center_of(self._target))
        self._group.copies.place(self._slot, self._pose())
        self._group.copies["home"][:, self._slot] = self._x, self._y
        if self._flip_x or self._flip_y:
            self._note_flips()
        if self._speed != 1 or self._tint != "#ffffff":
            self._vary()


def center_of(target: Any) -> tuple[float, float]:
    place = getattr(target, "rect", target)
    if hasattr(place, "center"):
        return tuple(place.center)
    if hasattr(place, "center_x"):
        return place.center_x, place.center_y
    if hasattr(place, "x") and hasattr(place, "y"):
        return place.x, place.y
    raise EffectError(f"{brief(target)} cannot be followed: it has no center, rect, or x and y")
