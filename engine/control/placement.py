"""Where a playing copy is, and how it is turned, scaled, tinted and sped up."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, cast

from ..model.colors import rgba
from ..particles.frame import LEAST_SCALE
from ..particles.state import CopyState, Pose
from .arguments import FARTHEST, Vector, checked, checked_color, checked_pair
from .following import Following
from .groups import ActiveGroup

if TYPE_CHECKING:
    from .copy import Copy
    from .world import World

LARGEST_SCALE = 10_000
LIMITS = {
    **dict.fromkeys(("x", "y", "rotation"), (-FARTHEST, FARTHEST)),
    "scale": (-LARGEST_SCALE, LARGEST_SCALE),
    "speed": (0, 100),
}
"""The least and the most that each of a copy's numbers may be set to."""


class _PoseNumber:
    """An attribute that is part of the pose."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, copy: Placement, owner: type | None = None) -> float:
        return getattr(copy, "_" + self._name, 0.0)

    def __set__(self, copy: Placement, value: float) -> None:
        setattr(copy, "_" + self._name, checked(self._name, value, *LIMITS[self._name]))
        if self._name in ("x", "y"):
            copy._velocity = None
        else:
            copy._wake()  # how far it reaches has changed
        copy._aim()


class Placement:
    """The part of `Copy` that positions it. Changes take effect over the next update."""

    x = _PoseNumber()
    y = _PoseNumber()
    rotation = _PoseNumber()
    """In degrees, clockwise."""
    scale = _PoseNumber()
    """Enlarges the whole effect: zones, speeds, forces and sprites. A tween may overshoot 0."""

    # Slots, so that a misspelled attribute is an error instead of doing nothing.
    __slots__ = (
        *("__weakref__", "_world", "_active", "_slot", "_following", "_x", "_y"),
        *("_rotation", "_scale", "_velocity", "_speed", "_flip_x", "_flip_y", "_tint"),
    )

    def __init__(self, world: World) -> None:
        self._world = world
        self._active: ActiveGroup | None = None
        """Its group. A finished copy has none."""
        self._slot = 0
        self._following: Following | None = None
        self._x = self._y = self._rotation = 0.0
        self._scale = self._speed = 1.0
        self._velocity: tuple[float, float] | None = None
        self._flip_x = self._flip_y = False
        self._tint = "#ffffff"

    def move_to(
        self,
        x: float | Vector,
        y: float | None = None,
        teleport: bool = False,
        *,
        velocity: Vector | None = None,
    ) -> Self:
        """Moves the copy over the next update. `x` may be a vector that holds both x and y.

        Particles are born all along the way, unless it is a `teleport`. Until the next move, they
        inherit `velocity` if it is given, in place of the velocity that is measured from the moves.
        """
        given = None if velocity is None else checked_pair("velocity", velocity)
        place = checked_pair("x", x) if y is None else (checked("x", x), checked("y", y))
        (self._x, self._y), self._velocity = place, given
        self._aim()
        if teleport and self._active:
            self._state().place(self._pose())
            self._active.group.catch_up(self._slot)
        return self

    def follow(
        self,
        target: object | None,
        *,
        offset: Vector = (0, 0),
        face: bool = False,
        until_killed: bool = True,
        y_up: bool | None = None,
    ) -> Self:
        """Moves to the target's `center`, `rect.center` or `x` and `y` at every update.

        The `offset` turns and flips with the copy, and with `face` the copy turns the way that the
        target moves. With `y_up`, which arcade's and pyglet's objects have by default, its y is
        negated. The copy stops when a sprite that it follows is killed, if `until_killed`.
        """
        following = None
        if target is not None:
            following = Following(target, checked_pair("offset", offset), face, until_killed, y_up)
            self._jump_to_followed(*following.place(self._pose()))
        self._following = following
        self._world._followers.pop(self._as_copy(), None)
        if self._active and following:
            self._world._followers[self._as_copy()] = None
        return self

    def flip(self, x: bool = False, y: bool = False) -> Self:
        """Sets whether the copy is mirrored left to right, and top to bottom."""
        was, self._flip_x, self._flip_y = (self._flip_x, self._flip_y), bool(x), bool(y)
        if self._active and was != (self._flip_x, self._flip_y):
            state = self._state()
            state.turn_at_once(self._pose())
            state.flip = self._flip_signs()
            self._active.group.catch_up(self._slot)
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
        if self._active:
            self._active.group.state(self._slot).tint = tuple(rgba(self._tint))

    @property
    def speed(self) -> float:
        """How fast the copy's time runs: 2 is twice as fast."""
        return self._speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._speed = checked("speed", speed, *LIMITS["speed"])
        if self._active:
            self._state().speed = self._speed

    def _as_copy(self) -> Copy:
        """For the type checker: `Copy` is the only class of this family that is instantiated."""
        return cast("Copy", self)

    def _state(self) -> CopyState:
        """The copy's state in its group. A sleeping copy is woken first."""
        assert self._active
        self._wake()
        return self._active.group.state(self._slot)

    def _wake(self) -> None:
        if self._active and self._slot in self._active.asleep:
            self._world._sleepers.wake(self._as_copy())

    def _pose(self) -> Pose:
        rotation = self._rotation + 180 * self._flip_y
        mirror = -1.0 if self._flip_x != self._flip_y else 1.0
        return self._x, self._y, rotation, max(self._scale, LEAST_SCALE), mirror

    def _flip_signs(self) -> tuple[int, int]:
        return -1 if self._flip_x else 1, -1 if self._flip_y else 1

    def _aim(self) -> None:
        """Sends the group the pose to move to over the next update."""
        if active := self._active:
            state = active.group.state(self._slot)
            state.aim(self._pose())
            state.has_velocity = self._velocity is not None
            if self._velocity:
                state.velocity = self._velocity
            if self._slot in active.asleep:
                self._world._sleepers.note_move(self._as_copy())

    def _go_to_followed(self) -> None:
        assert self._following
        if (heading := self._following.update()) is not None:
            self.rotation = heading
        self.move_to(*self._following.place(self._pose()))

    def _jump_to_followed(self, x: float, y: float) -> None:
        self.move_to(x, y, teleport=True)

    def _first_state(self, seed: int) -> CopyState:
        """The state with which the copy enters a group. It first moves to whatever it follows."""
        if self._following:
            self._go_to_followed()
        state = CopyState.at(self._pose(), seed)
        state.speed, state.flip = self._speed, self._flip_signs()
        if self._tint != "#ffffff":
            state.tint = tuple(rgba(self._tint))
        if self._velocity:
            state.velocity, state.has_velocity = self._velocity, True
        return state
