"""Where a playing copy is, and how it is turned, scaled, tinted and sped up."""

from dataclasses import dataclass

from ..model.colors import rgba
from ..particles.frame import LEAST_SCALE
from ..particles.state import CopyState, Pose

_WHITE = "#ffffff"


@dataclass(slots=True)
class Placement:
    """The values as the game last set them. The group's `CopyState` moves to them over an update.

    A finished copy has no such state, and starts from these when it plays again.
    """

    x: float = 0.0
    y: float = 0.0
    rotation: float = 0.0
    scale: float = 1.0
    speed: float = 1.0
    velocity: tuple[float, float] | None = None
    """What particles inherit, if the game has said. Otherwise it is measured from the moves."""
    flip_x: bool = False
    flip_y: bool = False
    tint: str = _WHITE

    def pose(self) -> Pose:
        """A pose mirrors only left to right, so `flip_y` becomes a mirror and a half turn."""
        rotation = self.rotation + 180 * self.flip_y
        mirror = -1.0 if self.flip_x != self.flip_y else 1.0
        return self.x, self.y, rotation, max(self.scale, LEAST_SCALE), mirror

    def flip_signs(self) -> tuple[int, int]:
        return -1 if self.flip_x else 1, -1 if self.flip_y else 1

    def aim(self, state: CopyState) -> None:
        """Has the state move here over the next update."""
        state.aim(self.pose())
        state.has_velocity = self.velocity is not None
        if self.velocity:
            state.velocity = self.velocity

    def first_state(self, seed: int) -> CopyState:
        """The state of a copy that starts here."""
        state = CopyState.at(self.pose(), seed)
        state.speed, state.flip = self.speed, self.flip_signs()
        if self.tint != _WHITE:
            state.tint = tuple(rgba(self.tint))
        if self.velocity:
            state.velocity, state.has_velocity = self.velocity, True
        return state
