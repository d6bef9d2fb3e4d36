"""The view of particles that behaviors read and write."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import STEP, STEPS_PER_SECOND, TINY, Amount, Array, Seconds, constant, length, pick
from ..chance import Chance, salt, scramble
from ..model.values import Value
from . import storage as rows
from .frame import Frame
from .request import Request
from .storage import OPTIONAL, Storage
from .tables import BY_AGE, Drive, value_table

if TYPE_CHECKING:
    from ..simulation.pool import Pool

_HALF = constant(0.5)


class _Column:
    """An attribute that reads as an array view and assigns in place."""

    def __init__(self, row: int | slice | None = None) -> None:
        self._row = row

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, particles: Particles, owner: type | None = None) -> Array:
        if particles is None:  # asked of the class, as `help` does
            raise AttributeError(self._name)
        if self._row is None:
            return particles.storage.optional(self._name)[..., particles.span]
        return particles.storage.core[self._row, particles.span]

    def __set__(self, particles: Particles, value: Amount) -> None:
        self.__get__(particles)[...] = value


class Particles:
    """Some of a layer's particles, from every playing copy, in the world's coordinates.

    Each attribute is an array with one entry per particle. Vectors have two rows, x and y, so
    that a per-particle number, such as `dt`, multiplies them directly.
    """

    position = _Column(rows.POSITION)
    velocity = _Column(rows.VELOCITY)
    rotation = _Column(rows.ROTATION)
    spin = _Column(rows.SPIN)
    lifetime = _Column(rows.LIFETIME)
    previous_position = _Column(rows.PREVIOUS)
    """Where each was as this step began, or was born."""
    previous_velocity = _Column()
    """The velocity at that moment. Kept for layers that have a `late_update`."""
    energy = _Column()
    radius = _Column()
    scale = _Column()
    """Multiplies the look's width and height."""
    alpha = _Column()
    tint = _Column()
    """Three rows that multiply the look's red, green and blue."""
    sprite_frame = _Column()
    """Added to the flipbook's own frame number."""
    glow = _Column()
    health = _Column()
    full_health = _Column()
    dead = _Column()
    """Set it to end a particle in this step, or in `setup` to cancel its birth."""

    __slots__ = ("_frame", "pool", "remaining", "scope", "span", "storage")

    def __init__(
        self,
        pool: Pool,
        storage: Storage,
        span: slice | None = None,
        remaining: Amount = 0.0,
        frame: Frame | None = None,
    ) -> None:
        self.pool = pool
        self.storage = storage
        self.span = span or slice(0, storage.count)
        self.remaining = remaining
        """The fraction of the step still to come after the moment that this view shows."""
        self.scope = ""
        """Stands for the running behavior, to keep its data and chance apart from others'."""
        self._frame = frame

    def __len__(self) -> int:
        return self.span.stop - self.span.start

    @property
    def age(self) -> Array:
        return self.storage.core[rows.AGE, self.span] / STEPS_PER_SECOND

    @property
    def ids(self) -> Array:
        return self.storage.core[rows.ID, self.span].view(np.uint32)

    @property
    def owner(self) -> Array:
        """A small number that tells playing copies apart."""
        return self.storage.core[rows.OWNER, self.span].view(np.int32)

    @property
    def chance(self) -> Chance:
        return Chance(self.ids, self.scope)

    @property
    def frame(self) -> Frame:
        """Where the layer is, for each particle."""
        if self._frame is None:
            self._frame = self.pool.frame.pick(self.owner)
        return self._frame

    @property
    def local_position(self) -> Array:
        return self.frame.to_local(self.position)

    @property
    def zoom(self) -> Amount:
        """How much the copy's scale has enlarged each particle. Multiply distances by it."""
        return abs(self.read("zoom"))

    @property
    def motion(self) -> Array:
        """Velocity, with what `displace` has added in this step."""
        return self.velocity + self.read("drift") if self.has("drift") else self.velocity

    @property
    def time(self) -> Amount:
        """Seconds that each particle's copy has played."""
        return pick(self.pool.copies["clock"], self.owner) * STEP

    @property
    def home(self) -> Array:
        """A spot to hang a pattern on: the layer in local space, else where the copy began."""
        if self.pool.is_local:
            return self.frame.origin
        return pick(self.pool.copies["home"], self.owner)

    @property
    def copy_seed(self) -> Amount:
        """A random whole number below 2¹⁶ shared by each copy's particles, for this behavior."""
        seeds = self.pool.copies["seed"]
        return pick(_copy_seeds(seeds.tobytes(), self.scope), self.owner)

    def whole_turns(self, per_second: float) -> float:
        """The nearest frequency that repeats exactly when the effect is baked as a loop."""
        period = self.pool.copies.period
        return max(round(per_second * period), 1) / period if period and per_second else per_second

    def has(self, name: str) -> bool:
        return name in self.storage.extras

    def read(self, name: str) -> Amount:
        """An optional column, or its starting value while nothing has written to it."""
        column = self.storage.extras.get(name)
        return float(OPTIONAL[name][0]) if column is None else column[..., self.span]

    def data(self, name: str, fill: float = 0.0, rows: int | None = None) -> Array:
        """A column that belongs to the running behavior alone. New particles start at `fill`."""
        shape = () if rows is None else (rows,)
        return self.storage.extras.ensure((self.scope, name, False), fill, shape)[..., self.span]

    def place(self, name: str) -> Array:
        """Like `data`, for a position: in local space it follows the layer as particles do."""
        return self.storage.extras.ensure((self.scope, name, True), 0, (2,))[..., self.span]

    def value(self, value: Value, name: str, ago: Seconds = None) -> Amount:
        """A range or curve for each particle, now or `ago`. `name` picks the random numbers."""
        if isinstance(value, float | int):
            return float(value)
        table = value_table(value, f"{self.scope}/{name}")
        return table.read(self.ids, lambda drive: self.progress(drive, ago))[0]

    def progress(self, drive: Drive = BY_AGE, ago: Seconds = None) -> Array:
        """How far each particle is along a curve, from 0 to 1; by default, through its life."""
        by, full_speed = drive
        if by == "age":
            progress = (self.age if ago is None else self.age - ago) / np.maximum(
                self.lifetime, TINY
            )
        elif by == "speed":
            progress = length(self.motion) / (full_speed * self.zoom)
        elif by == "health":
            progress = np.zeros(len(self), np.float32) + self.read("health") / self.read(
                "full_health"
            )
        else:
            progress = np.zeros(len(self), np.float32) + self.read("energy")
        return np.fmin(np.fmax(progress, 0, out=progress), 1, out=progress)

    def appearance(self) -> tuple[Array, Array]:
        """The scale (two rows) and color (four rows) that each particle is drawn with."""
        return self.pool.looks.appearance(self)

    def push(self, change: Array, dt: Seconds) -> None:
        """Changes velocity as a force that lasted `dt` would, with the distance that it adds."""
        core = self.storage.core
        core[rows.VELOCITY, self.span] += change
        core[rows.POSITION, self.span] += change * (dt * 0.5)

    def pull(self, x: float, y: float, dt: Seconds) -> None:
        """`push` for an acceleration that all share, which is cheaper an axis at a time."""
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
        self.storage.optional("drift")[:, self.span] += offset / np.maximum(dt, 1e-4)

    def others(self, layer: str) -> Particles:
        """Another layer's particles. Compare `owner` to stay within a copy."""
        other = self.pool.siblings[layer].view()
        other.scope = f"{self.pool.emitter.name}/{self.scope}"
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
        self, index: Array, point: Array, velocity: Array, ago: Seconds, fatal: bool = False
    ) -> None:
        """Tells behaviors that these particles struck something `ago`, and perhaps ends them."""
        if self.pool.hooks["impact"] or fatal:
            then = self._moment(index, ago)
            then.position, then.velocity = point, velocity
            self.pool.run("impact", then)
            if fatal:
                self.position[:, index], self.velocity[:, index] = point, velocity
                self.dead[index] = True
                self.pool.end_early(index, then.remaining)

    def spawn(self, layer: str, count: int, event: Array | None = None, **inherited: Any) -> None:
        """Has each particle make `count` children in a layer that `Behavior.children` names.

        `event` tells apart several calls for one particle. `inherited` may give a `position`,
        `velocity`, `tint` and `scale` per parent, and `even`.
        """
        child = self.pool.siblings[layer]
        ids = self.ids + np.uint32(salt(self.scope, child.emitter.stream))
        if event is not None:
            ids = scramble(ids) + event.astype(np.int64)
        inherited = {name: np.array(v) if np.ndim(v) else v for name, v in inherited.items()}
        counts = np.full(len(self), count)
        owner, key = self.owner.copy(), scramble(ids)
        child.inbox.append(Request(owner, counts, key, self.remaining, wave=count, **inherited))

    def _moment(self, index: Array, ago: Seconds) -> Particles:
        part = self.storage.subset(index + self.span.start)
        part.core[rows.AGE] -= ago * STEPS_PER_SECOND
        step = pick(self.pool.copies.steps, part.whole(rows.OWNER)) * STEP
        remaining = pick(self.remaining, index) + ago / np.maximum(step, TINY)
        then = Particles(self.pool, part, remaining=remaining)
        then.scope = self.scope
        return then


@lru_cache(maxsize=64)
def _copy_seeds(seeds: bytes, scope: str) -> Array:
    result = (scramble(np.frombuffer(seeds, np.int64) + salt(scope)) >> 16).astype(np.float32)
    result.flags.writeable = False
    return result
