"""A playing copy as plain data, in the form that both engines read and write."""

from ctypes import Structure, c_bool, c_double, c_float, c_int64
from typing import Any, NamedTuple, Self, TypeAlias

from ..arrays import Array, offset_point
from .frame import MIRROR, ROTATION, SCALE, X, Y
from .looks import Looks
from .storage import Storage

Pose: TypeAlias = tuple[float, float, float, float, float]
"""x, y, rotation, scale and mirror, as `Frame` explains."""

SpriteSizes: TypeAlias = dict[str, tuple[float, float]]
"""The sprite's size at scale 1, for each layer whose simulation depends on it."""
Counts: TypeAlias = dict[tuple[str, str], float]
"""A layer's running totals in one copy, such as each counter's births, by (scope, name)."""
BIRTHS = "births"
CARRY = "carried fraction"
BURST_BIRTHS = ("burst", BIRTHS)
OTHER_BIRTHS = ("no counter", BIRTHS)
STATUS, PHASE, CYCLE = (("trigger", name) for name in ("status", "phase", "cycle"))
"""What triggers have done to the layer, and the clock of one that a trigger starts."""
UNTOUCHED, RUNNING, OVER, STOPPED = range(4)
"""A status. A layer whose cycle is `OVER` still takes children, and a `STOPPED` one does not."""


class CopyState(Structure):
    """All of a playing copy but its particles and counts. It is the player's `mfx_copy_state`."""

    before: Any
    pose: Any
    """The last step went from `before` to `pose`."""
    start: Any
    end: Any
    """The next update goes from `start` to `end`, which is where the game last moved it."""
    velocity: Any
    """What particles inherit if `has_velocity`, in place of what is measured from those moves."""
    speed: float
    clock: float
    """How many steps it has played."""
    phase: float
    """The steps since its cycle began."""
    last_steps: float
    """How long its last step was, in its own time. Drawing interpolates within that."""
    cycle: int
    seed: int
    home: Any
    """Where it was first played."""
    flip: Any
    """-1 for each flipped axis. The pose cannot tell: a flip in y equals one in x, turned 180°."""
    tint: Any
    target: Any
    """What particles seek and aim at, if `has_target`."""
    emitting: bool
    held: bool
    """Whether an `EmissionRequest` keeps it emitting."""
    paused: bool
    has_velocity: bool
    has_target: bool
    waiting: bool
    """Whether a layer waits for a trigger, so that the copy is not finished."""
    hidden: bool
    """Whether it is out of the world's view, and left out of the draw list."""

    _fields_ = (
        *((name, c_double * 5) for name in ("before", "pose", "start", "end")),
        ("velocity", c_double * 2),
        *((name, c_double) for name in ("speed", "clock", "phase", "last_steps")),
        ("cycle", c_int64),
        ("seed", c_int64),
        ("home", c_float * 2),
        ("flip", c_float * 2),
        ("tint", c_float * 4),
        ("target", c_float * 2),
        *((name, c_bool) for name in ("emitting", "held", "paused", "has_velocity")),
        *((name, c_bool) for name in ("has_target", "waiting", "hidden")),
    )

    @classmethod
    def at(cls, pose: Pose, seed: int = 0) -> Self:
        """The state of a copy that has not played yet."""
        state = cls(speed=1, seed=seed, home=pose[:2], flip=(1, 1), tint=(1, 1, 1, 1))
        state.place(pose)
        return state

    def copy(self) -> Self:
        return type(self).from_buffer_copy(self)

    def place(self, pose: Pose) -> None:
        """Puts the copy there at once."""
        self.before = self.pose = self.start = self.end = pose

    def aim(self, pose: Pose) -> None:
        """Sets the pose that the copy moves to over the next update."""
        x, y, rotation, scale, mirror = pose
        # The short way round, so that going from 359° to 1° sprays nothing backward.
        rotation -= 360 * round((rotation - self.end[ROTATION]) / 360)
        self.end = x, y, rotation, scale, mirror

    def turn_at_once(self, pose: Pose) -> None:
        """Applies the pose's rotation, scale and mirror now. A move that is under way goes on."""
        for each in (self.before, self.pose, self.start, self.end):
            each[ROTATION:] = pose[ROTATION:]

    def snap(self) -> None:
        """Finishes the copy's move now, and keeps the velocity that it had in its last step."""
        steps = zip(self.before, self.pose, self.end, strict=True)
        self.before = tuple(before + (end - pose) for before, pose, end in steps)
        self.pose = self.start = self.end

    def pose_for_burst(self, x: float, y: float, is_local: bool) -> Pose:
        """The pose that puts a burst at (x, y), turned and scaled as the game last set the copy."""
        aimed = self.end
        if not is_local:
            return x, y, aimed[ROTATION], aimed[SCALE], aimed[MIRROR]
        # They will follow the copy from its last pose to the one that it is aimed at.
        last = self.pose
        turn, scale = last[ROTATION] - aimed[ROTATION], last[SCALE] / aimed[SCALE]
        across, down = (x - aimed[X]) * scale, (y - aimed[Y]) * scale
        x, y = offset_point(last[X], last[Y], across, down, turn)
        return x, y, last[ROTATION], last[SCALE], last[MIRROR]


class UpdateSteps(Structure):
    """The steps of one update. It is the player's `mfx_steps`."""

    count: int
    first: float
    last: float
    """How far along its move a copy is after the first step, and after the last, from 0 to 1."""

    _fields_ = (("count", c_int64), ("first", c_double), ("last", c_double))

    def progress(self) -> list[float]:
        """How far along its move a copy is after each of the steps."""
        each = (self.last - self.first) / max(self.count - 1, 1)
        return [self.last - each * left for left in reversed(range(self.count))]


class LayerParticles(NamedTuple):
    """One copy's particles in one layer, in arrays of their own and in the order of drawing."""

    storage: Storage
    looks: Looks
    """What the numbers in their "look" column stand for."""


class ArrayLayer(NamedTuple):
    """A layer of the Python engine, as the draw list reads it: every copy's particles at once."""

    storage: Storage
    looks: Looks
    states: Array
    """A `CopyState` for each slot."""
    phases: Array | None
    """The layer's own clock in each slot, if a trigger starts it."""
    factors: Array | None
    """(factor, slot), if any are set."""
    is_uniform: bool
    """Whether all copies share a tint and a lag, so that their particles are drawn in one pass."""


class PlayerLayer(NamedTuple):
    """A layer of the player, which the draw list reads in place."""

    group: int
    """The group's address."""
    place: int
    """The layer's index in the group."""
    has_glow: bool
    """Whether any particle has a glow of its own, from a plug-in that has since been removed."""
