"""The calls with which a game moves, turns, scales, tints and speeds up a copy."""

from typing import Any, Self

from ..model.colors import rgba
from .arguments import FARTHEST, Vector, checked, checked_color, checked_pair
from .following import Following
from .member import Member

LARGEST_SCALE = 10_000
LIMITS = {
    **dict.fromkeys(("x", "y", "rotation"), (-FARTHEST, FARTHEST)),
    "scale": (-LARGEST_SCALE, LARGEST_SCALE),
    "speed": (0, 100),
}
"""The least and the most that each of a copy's numbers may be set to."""


class Movable:
    """The part of `Copy` that positions it. Changes take effect over the next update."""

    # Slots, so that a misspelled attribute is an error instead of doing nothing.
    __slots__ = ("__weakref__", "_member")

    def __init__(self, member: Member) -> None:
        self._member = member

    @property
    def x(self) -> float:
        return self._member.placement.x

    @x.setter
    def x(self, x: float) -> None:
        self._member.move_to(checked("x", x), self.y)

    @property
    def y(self) -> float:
        return self._member.placement.y

    @y.setter
    def y(self, y: float) -> None:
        self._member.move_to(self.x, checked("y", y))

    @property
    def rotation(self) -> float:
        """In degrees, clockwise."""
        return self._member.placement.rotation

    @rotation.setter
    def rotation(self, rotation: float) -> None:
        self._member.turn_and_scale(checked("rotation", rotation), self.scale)

    @property
    def scale(self) -> float:
        """Enlarges the whole effect: zones, speeds, forces and sprites. A tween may overshoot 0."""
        return self._member.placement.scale

    @scale.setter
    def scale(self, scale: float) -> None:
        self._member.turn_and_scale(self.rotation, checked("scale", scale, *LIMITS["scale"]))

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
        self._member.move_to(*place, given, teleport)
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
        self._member.follow(following)
        return self

    def flip(self, x: bool = False, y: bool = False) -> Self:
        """Sets whether the copy is mirrored left to right, and top to bottom."""
        self._member.flip(bool(x), bool(y))
        return self

    @property
    def flip_x(self) -> bool:
        return self._member.placement.flip_x

    @flip_x.setter
    def flip_x(self, flipped: bool) -> None:
        self.flip(flipped, self.flip_y)

    @property
    def flip_y(self) -> bool:
        return self._member.placement.flip_y

    @flip_y.setter
    def flip_y(self, flipped: bool) -> None:
        self.flip(self.flip_x, flipped)

    @property
    def tint(self) -> str:
        """A color that multiplies every particle, at once."""
        return self._member.placement.tint

    @tint.setter
    def tint(self, color: Any) -> None:
        member = self._member
        member.placement.tint = checked_color("tint", color)
        if member.active:  # a sleeping copy need not wake for this
            member.active.group.state(member.slot).tint = tuple(rgba(self.tint))

    @property
    def speed(self) -> float:
        """How fast the copy's time runs: 2 is twice as fast."""
        return self._member.placement.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        member = self._member
        member.placement.speed = checked("speed", speed, *LIMITS["speed"])
        if member.active:
            member.state().speed = self.speed
