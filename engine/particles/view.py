"""The view of particles that behaviors read and write."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from ..arrays import STEP, STEPS_PER_SECOND, TINY, Amount, Array, Seconds, constant, pick
from ..chance import Chance, salt, scramble
from ..model.values import Value
from . import factors
from . import storage as rows
from .attributes import Attributes
from .copies import Copies, whole_turns
from .events import EventLog
from .frame import Frame
from .looks import Looks
from .storage import DataKey, Storage
from .tables import value_table

_HALF = constant(0.5)


class RunningLayer(Protocol):
    """What behaviors may ask of the pool that their particles are in."""

    name: str
    stream: int
    """The layer's seed."""
    is_local: bool
    max_particles: int
    window: tuple[float, float]
    """When its counters run in each cycle, in seconds."""
    copies: Copies
    frame: Frame
    looks: Looks
    is_spawning: bool
    """Whether `setup` is running for new particles, and not for a newly added behavior."""

    has_factors: bool
    """Whether parameters or quality multiply anything in it."""
    events: EventLog
    level: Any
    """The surface of the world's level, if it has one."""

    @property
    def phase(self) -> Array:
        """Steps since the layer's cycle began, in each copy."""
        ...

    def factor(self, which: int | slice, owner: Array) -> Amount:
        """What parameters and quality multiply by, for these slots. `factors.py` lists `which`."""
        ...

    def strength_of(self, particles: Particles) -> Amount:
        """What bindings multiply the running behavior's strength by."""
        ...

    def pose_at(self, owner: Array, remaining: Amount) -> Array: ...

    def view(self) -> Particles:
        """All of the layer's particles."""
        ...

    def sibling(self, name: str) -> RunningLayer:
        """Another layer of the same effect."""
        ...

    def behaviors_with(self, hook: str) -> Sequence[tuple[str, Any]]:
        """The running behaviors that define this hook, each with its scope."""
        ...

    def run(self, hook: str, particles: Particles, *arguments: Any) -> None: ...

    def end_early(self, index: Array, remaining: Amount) -> None:
        """Notes the fraction of the step that was left when these particles died."""
        ...

    def request_children(
        self, owner: Array, count: int, key: Array, remaining: Amount, **inherited: Any
    ) -> None:
        """Queues `count` births for each parent, to be made when this layer is stepped."""
        ...


class Particles(Attributes):
    """Some of a layer's particles, from every playing copy, in the world's coordinates.

    Each attribute is an array with one entry per particle. Vectors have two rows, x and y, so
    that a per-particle number, such as `dt`, multiplies them directly.
    """

    __slots__ = ("_frame", "arrival", "normal", "pool", "remaining", "scope")

    normal: Array
    """In `impact` only: the direction straight out of the surface."""
    arrival: Array
    """In `impact` only: the velocity just before it. `velocity` is that just after."""

    def __init__(
        self,
        pool: RunningLayer,
        storage: Storage,
        span: slice | None = None,
        remaining: Amount = 0.0,
        frame: Frame | None = None,
    ) -> None:
        super().__init__(storage, span)
        self.pool = pool
        self.remaining = remaining
        """The fraction of the step still to come after the moment that this view shows."""
        self.scope = ""
        """The running behavior's name, such as "drag 0", which keys its data and random numbers."""
        self._frame = frame

    @property
    def chance(self) -> Chance:
        """Random numbers that stay the same for each particle, and differ for each behavior."""
        return Chance(self.ids, self.scope)

    @property
    def frame(self) -> Frame:
        """Where the layer is, for each particle."""
        if self._frame is None:
            self._frame = self.pool.frame.pick(self.owner)
        return self._frame

    @property
    def local_position(self) -> Array:
        """Each position in the layer's coordinates."""
        return self.frame.to_local(self.position)

    @property
    def time(self) -> Amount:
        """Seconds that each particle's copy has played."""
        return pick(self.pool.copies.clock, self.owner) * STEP

    @property
    def home(self) -> Array:
        """A pattern's origin: the layer in local space, and otherwise where the copy began."""
        if self.pool.is_local:
            return self.frame.origin
        return pick(self.pool.copies.home, self.owner)

    @property
    def copy_seed(self) -> Amount:
        """A random whole number below 2¹⁶ shared by each copy's particles, for this behavior."""
        seeds = scramble(self.pool.copies.seed + salt(self.scope)) >> 16
        return pick(seeds.astype(np.float32), self.owner)

    def whole_turns(self, per_second: float) -> float:
        """The nearest frequency that repeats exactly when the effect is baked as a loop."""
        return whole_turns(per_second, self.pool.copies.period)

    def data(self, name: str, fill: float = 0.0, rows: int | None = None) -> Array:
        """A column that belongs to the running behavior alone. New particles start at `fill`."""
        shape = () if rows is None else (rows,)
        return self.storage.extras.ensure(DataKey(self.scope, name), fill, shape)[..., self.span]

    def place(self, name: str) -> Array:
        """Like `data`, for a position: in local space it follows the layer as particles do."""
        key = DataKey(self.scope, name, is_position=True)
        return self.storage.extras.ensure(key, 0, (2,))[..., self.span]

    def value(self, value: Value, name: str, ago: Seconds | None = None) -> Amount:
        """A range or curve for each particle, now or `ago`. `name` picks the random numbers."""
        if isinstance(value, float | int):
            return float(value)
        table = value_table(value, f"{self.scope}/{name}")
        return table.read(self.ids, lambda drive: self.progress(drive, ago))[0]

    def appearance(self) -> tuple[Array, Array]:
        """The scale (two rows) and color (four rows) that each particle is drawn with."""
        scale, color = self.pool.looks.appearance(self)
        if self.pool.has_factors:
            scale *= self.pool.factor(factors.SCALE, self.owner)
            color = np.minimum(color * self.pool.factor(factors.COLOR, self.owner), 1)
        return scale, color

    def push(self, change: Array, dt: Seconds) -> None:
        """Changes velocity as a force that lasted `dt` would, with the distance that it adds."""
        core = self.storage.core
        core[rows.VELOCITY, self.span] += change
        core[rows.POSITION, self.span] += change * (dt * 0.5)

    def pull(self, x: float, y: float, dt: Seconds) -> None:
        """A quicker `push`, for an acceleration that is the same for every particle."""
        core, span = self.storage.core, self.span
        for axis, acceleration in enumerate((x, y)):
            if acceleration:
                position, velocity = core[axis, span], core[rows.VELOCITY.start + axis, span]
                change = dt * acceleration
                velocity += change
                change *= dt
                change *= _HALF
                position += change

    def displace(self, offset: Array, dt: Seconds) -> None:
        """Moves particles without changing their velocity. Sprites still align to the move."""
        self.position += offset
        self.column("drift")[:] += offset / np.maximum(dt, 1e-4)

    def others(self, layer: str) -> Particles:
        """Another layer's particles. Compare `owner` to stay within a copy."""
        other = self.pool.sibling(layer).view()
        other.scope = f"{self.pool.name}/{self.scope}"
        return other

    def earlier(self, index: Array, ago: Seconds, dt: Seconds) -> Particles:
        """A copy of some particles as they were `ago`, within the step `dt` just made."""
        then = self._moment(index, ago)
        dt = np.maximum(pick(dt, index), TINY)
        # The parabola that ends with the present velocity and starts at the previous position.
        bend = (then.previous_position - then.position + then.motion * dt) * (ago / dt) ** 2
        then.position += bend - then.motion * ago
        if then.has("previous_velocity"):
            then.velocity += (then.previous_velocity - then.velocity) * (ago / dt)
        return then

    def report_impact(
        self,
        index: Array,
        point: Array,
        normal: Array,
        arrival: Array,
        velocity: Array,
        ago: Seconds,
        fatal: bool = False,
    ) -> None:
        """Runs the `impact` hooks for particles that hit a surface `ago` seconds before now.

        `arrival` and `velocity` are their velocities just before and after. If `fatal`, they die
        there.
        """
        if self.pool.behaviors_with("impact") or fatal:
            then = self._moment(index, ago)
            then.position, then.velocity = point, velocity
            then.normal, then.arrival = normal, arrival
            self.pool.run("impact", then)
            if fatal:
                self.position[:, index], self.velocity[:, index] = point, velocity
                self.dead[index] = True
                self.pool.end_early(index, then.remaining)

    def spawn(self, layer: str, count: int, event: Array | None = None, **inherited: Any) -> None:
        """Has each particle make `count` children in a layer that `Behavior.children` names.

        `event` tells apart several calls for one particle. `inherited` may give a `position`,
        `velocity`, `tint`, `scale` and `normal` per parent, and `even`.
        """
        child = self.pool.sibling(layer)
        ids = self.ids + np.uint32(salt(self.scope, child.stream))
        if event is not None:
            ids = scramble(ids) + event.astype(np.int64)
        inherited = {name: np.array(v) if np.ndim(v) else v for name, v in inherited.items()}
        child.request_children(self.owner.copy(), count, scramble(ids), self.remaining, **inherited)

    def _moment(self, index: Array, ago: Seconds) -> Particles:
        """A copy of some particles, with their age and time set back by `ago` seconds."""
        part = self.storage.subset(index + self.span.start)
        part.core[rows.AGE] -= ago * STEPS_PER_SECOND
        step = pick(self.pool.copies.steps, part.whole(rows.OWNER)) * STEP
        remaining = pick(self.remaining, index) + ago / np.maximum(step, TINY)
        then = Particles(self.pool, part, remaining=remaining)
        then.scope = self.scope
        return then
