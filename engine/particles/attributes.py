"""Particles' attributes by name, whether or not they are in a running layer."""

from __future__ import annotations

import numpy as np

from ..arrays import STEPS_PER_SECOND, TINY, Amount, Array, Seconds, length
from . import storage as rows
from .storage import OPTIONAL, Storage
from .tables import BY_AGE, Drive


class _Column:
    """An attribute that reads as an array view and assigns in place."""

    def __init__(self, row: int | slice | None = None) -> None:
        self._row = row

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, particles: Attributes, owner: type | None = None) -> Array:
        if particles is None:  # asked of the class, as `help` does
            raise AttributeError(self._name)
        if self._row is None:
            return particles.storage.optional(self._name)[..., particles.span]
        return particles.storage.core[self._row, particles.span]

    def __set__(self, particles: Attributes, value: Amount) -> None:
        self.__get__(particles)[...] = value


class Attributes:
    """A span of a storage's particles. Each attribute is an array with an entry for each."""

    position: _Column = _Column(rows.POSITION)
    velocity: _Column = _Column(rows.VELOCITY)
    rotation: _Column = _Column(rows.ROTATION)
    spin: _Column = _Column(rows.SPIN)
    lifetime: _Column = _Column(rows.LIFETIME)
    previous_position: _Column = _Column(rows.PREVIOUS)
    """Where each was as this step began, or was born."""
    previous_velocity: _Column = _Column()
    """The velocity at that moment. Kept for layers that have a `late_update`."""
    energy: _Column = _Column()
    radius: _Column = _Column()
    scale: _Column = _Column()
    """Multiplies the look's width and height."""
    alpha: _Column = _Column()
    tint: _Column = _Column()
    """Three rows that multiply the look's red, green and blue."""
    sprite_frame: _Column = _Column()
    """Added to the flipbook's own frame number."""
    glow: _Column = _Column()
    health: _Column = _Column()
    full_health: _Column = _Column()
    dead: _Column = _Column()
    """Set it to end a particle in this step, or in `setup` to cancel its birth."""

    __slots__ = ("span", "storage")

    def __init__(self, storage: Storage, span: slice | None = None) -> None:
        self.storage = storage
        self.span = span or slice(0, storage.count)

    def __len__(self) -> int:
        return self.span.stop - self.span.start

    @property
    def age(self) -> Array:
        return self.storage.core[rows.AGE, self.span] / STEPS_PER_SECOND

    @property
    def ids(self) -> Array:
        """Each particle's 32-bit id, from which all its random numbers come."""
        return self.storage.core[rows.ID, self.span].view(np.uint32)

    @property
    def owner(self) -> Array:
        """A small number that tells playing copies apart."""
        return self.storage.core[rows.OWNER, self.span].view(np.int32)

    @property
    def zoom(self) -> Amount:
        """How much the copy's scale has enlarged each particle. Multiply distances by it."""
        return abs(self.read("zoom"))

    @property
    def motion(self) -> Array:
        """Velocity, with what `displace` has added in this step."""
        return self.velocity + self.read("drift") if self.has("drift") else self.velocity

    def has(self, name: str) -> bool:
        """Whether this optional column exists yet."""
        return name in self.storage.extras

    def column(self, name: str) -> Array:
        """An optional column, to read or write. It is created if nothing has used it yet."""
        return self.storage.optional(name)[..., self.span]

    def read(self, name: str) -> Amount:
        """An optional column, or its starting value while nothing has written to it."""
        column = self.storage.extras.get(name)
        return float(OPTIONAL[name][0]) if column is None else column[..., self.span]

    def progress(self, drive: Drive = BY_AGE, ago: Seconds | None = None) -> Array:
        """How far each particle is along a curve, from 0 to 1; by default, through its life."""
        by, full_speed = drive
        if by == "age":
            age = self.age if ago is None else self.age - ago
            progress = age / np.maximum(self.lifetime, TINY)
        elif by == "speed":
            progress = length(self.motion) / (full_speed * self.zoom)
        elif by == "health":
            health = self.read("health") / self.read("full_health")
            progress = np.zeros(len(self), np.float32) + health
        else:
            progress = np.zeros(len(self), np.float32) + self.read("energy")
        return np.fmin(np.fmax(progress, 0, out=progress), 1, out=progress)
