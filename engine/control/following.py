"""Reads the place of a game's own object, for a copy that follows it."""

import math
from typing import Any

from ..arrays import RADIANS, offset_point
from ..errors import EffectError, brief
from ..particles.state import Pose
from .arguments import checked

_Y_UP_LIBRARIES = ("arcade", "pyglet")


class Following:
    """Tracks the object that a copy follows. The arguments are those of `Copy.follow`."""

    def __init__(
        self,
        thing: object,
        offset: tuple[float, float],
        face: bool,
        until_killed: bool,
        y_up: bool | None,
    ) -> None:
        self._thing = thing
        self._offset = offset
        self._faces = face
        self._until_killed = until_killed
        self._is_from_y_up_library = _is_from_y_up_library(thing)
        self._y_sign = -1 if (self._is_from_y_up_library if y_up is None else y_up) else 1
        self._was_alive = _is_alive(thing)
        self._center = self._read_center()

    def is_killed(self) -> bool:
        """Whether the object has just left its last sprite group, having been in one."""
        was_alive, self._was_alive = self._was_alive, self._until_killed and _is_alive(self._thing)
        return self._until_killed and was_alive and not self._was_alive

    def update(self) -> float | None:
        """Reads the object's position. Returns the angle of its move, if the copy faces that."""
        (x, y), self._center = self._center, self._read_center()
        across, down = self._center[0] - x, self._center[1] - y
        return math.atan2(down, across) / RADIANS if self._faces and (across or down) else None

    def place(self, pose: Pose) -> tuple[float, float]:
        """The object's position plus the offset, which is turned and flipped as in `pose`."""
        (x, y), (across, down) = self._center, self._offset
        if not (across or down):
            return x, y
        _, _, rotation, _, mirror = pose
        return offset_point(x, y, across * mirror, down, rotation)

    def _read_center(self) -> tuple[float, float]:
        thing: Any = self._thing
        # An arcade sprite's `rect` can be centered elsewhere than the sprite is.
        is_arcade_sprite = self._is_from_y_up_library and hasattr(thing, "center_x")
        place = thing if is_arcade_sprite else getattr(thing, "rect", thing)
        if hasattr(place, "center") and not is_arcade_sprite:
            x, y = place.center
        elif hasattr(place, "center_x"):
            x, y = place.center_x, place.center_y
        elif hasattr(place, "x") and hasattr(place, "y"):
            x, y = place.x, place.y
        else:
            reason = "it has no center, rect, or x and y"
            raise EffectError(f"{brief(thing)} cannot be followed: {reason}")
        return checked("x", x), checked("y", y) * self._y_sign


def _is_alive(thing: object) -> bool:
    """Whether it is a sprite in one of pygame's groups, or of arcade's lists."""
    alive = getattr(thing, "alive", None)
    if callable(alive) and hasattr(thing, "kill"):
        return bool(alive())
    return bool(getattr(thing, "sprite_lists", None))


def _is_from_y_up_library(thing: object) -> bool:
    """Whether it is a sprite, shape or label of a library in which y runs up.

    Their vectors are not: a game may keep any coordinates in those.
    """
    libraries = {base.__module__.partition(".")[0] for base in type(thing).__mro__}
    return not libraries.isdisjoint(_Y_UP_LIBRARIES) and not isinstance(thing, tuple)
