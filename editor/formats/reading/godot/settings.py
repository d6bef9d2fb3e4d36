"""One particle node's settings, in the same terms for CPU and GPU nodes of Godot 3 and 4."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from .....engine.arrays import Array
from ...curves import TIMES, Data, Span, corners, span
from ...notes import Notes
from ..source import life_span
from .ramps import curve_rows, ramp_colors
from .resources import Resource, Unreadable
from .text import Call
from .tree import Node

_MATERIALS = ("ParticleProcessMaterial", "ParticlesMaterial")
_NEW_GRAVITY = (0, -9.8, 0)
"""A material that still has this, Godot takes for new, and sets up for 2D."""
_SIGNED_IN_GODOT_3 = ("angular_velocity", "hue_variation")


class Settings:
    def __init__(self, node: Node, notes: Notes) -> None:
        self.node, self.notes, self.fields = node, notes, node.fields
        self.is_cpu = node.fields.kind == "CPUParticles2D"
        self.process = self.fields if self.is_cpu else self._material()
        """Holds the settings for shape, motion and color."""
        self.is_godot_3 = self.process.document.is_godot_3
        self.amount = max(int(self.fields.number("amount", 8)), 1)
        self.speed_scale = max(self.fields.number("speed_scale", 1), 0)
        if self.speed_scale < 1e-3:
            notes.approximated("speed_scale", "it is 0, which stands still, so 1 is used")
            self.speed_scale = 1.0
        self.period = max(self.fields.number("lifetime", 1), 0.01) / self.speed_scale
        """The real seconds in which `amount` particles are born, and the longest that one lives."""
        local = self.fields.get("local_coords")
        self.is_local = self.fields.document.is_godot_3 if local is None else bool(local)
        self.axes: Array = node.transform[:2, :2]
        """What the node's rotation and scale do to places and velocities at birth."""
        self.later_axes = self.axes if self.is_local else np.eye(2)
        """What they do to forces and sprites: nothing, unless particles follow the node."""
        self.gravity, self.is_flat = self._gravity()

    def _material(self) -> Resource:
        with self.noting("process_material", "particles stay where they are born"):
            material = self.fields.resource("process_material")
            if material and material.kind in _MATERIALS:
                return material
            if material:
                raise Unreadable(f"a {material.kind} is not run")
        return Resource("", {}, self.fields.path, self.fields.document)

    def _gravity(self) -> tuple[Array, bool]:
        """With whether particles keep to the screen's plane, as GPU particles need not."""
        if self.is_cpu or not self.process.kind:
            default = (98 if self.is_godot_3 else 980) * self.is_cpu
            return self.process.numbers("gravity", 0, default), True
        gravity, is_flat = self.process.numbers("gravity", *_NEW_GRAVITY), self.flag("disable_z")
        if not is_flat and tuple(gravity) == _NEW_GRAVITY:
            return np.array([0.0, 98]), True
        return gravity[:2], is_flat

    @contextmanager
    def noting(self, key: str, outcome: str = "") -> Iterator[None]:
        """Makes a note of what cannot be read, and goes on without it."""
        try:
            yield
        except Unreadable as error:
            self.notes.dropped(key, f"{error}, so {outcome}" if outcome else str(error))

    def flag(self, name: str) -> bool:
        return self.process.switch(f"flag_{name}" if self.is_godot_3 else f"particle_flag_{name}")

    def fraction(self, owner: Resource, key: str, default: float = 0) -> float:
        return min(max(owner.number(key, default), 0), 1)

    @property
    def lifetime(self) -> Span:
        shortest = self.period * (1 - self.fraction(self.process, "lifetime_randomness"))
        return life_span((shortest, self.period))

    def curves(self, key: str) -> Array | None:
        """Rows of x, y and z over a particle's life."""
        with self.noting(key):
            resource = self.process.resource(key)
            return curve_rows(resource) if resource else None

    def curve(self, key: str) -> Array | None:
        rows = self.curves(key)
        return None if rows is None else rows[0]

    def ramp(self, key: str) -> Array:
        """RGBA at each of `TIMES`, or white."""
        with self.noting(key):
            if resource := self.process.resource(key):
                return ramp_colors(resource)
        return np.ones((len(TIMES), 4))

    def ends(self, name: str, default: float = 0) -> Span:
        """The range that each particle draws from, before any curve."""
        process = self.process
        if self.is_godot_3:
            value, least = process.number(name, default), self._least_share(name)
            is_scale = name.startswith("scale")  # its randomness leads toward 1, not 0
            return span(value, value * least + (1 - least) * is_scale)
        if isinstance(process.get(name), Call):
            default_low, default = process.numbers(name, 0, 0)
        else:
            default_low = default
            if name in process:
                self.notes.dropped(name, f"Godot 4 reads only {name}_min and {name}_max")
        # Godot sets the minimum and then the maximum, and each pushes the other along.
        low = process.number(f"{name}_min", default_low)
        high = process.number(f"{name}_max", max(default, low))
        return min(low, high), high

    def _least_share(self, name: str) -> float:
        randomness = self.fraction(self.process, f"{name}_random")
        return 1 - randomness * (2 if name in _SIGNED_IN_GODOT_3 else 1)

    def band(self, name: str, default: float = 0) -> Array:
        """Two rows over a particle's life: the value for the lowest draw, and for the highest.

        Godot 4 multiplies by the curve. Godot 3 adds it, before the random factor.
        """
        ends, curve = np.array(self.ends(name, default))[:, None], self.curve(f"{name}_curve")
        if curve is None:
            return ends * np.ones_like(TIMES)
        if not self.is_godot_3:
            return ends * curve
        return np.outer([self._least_share(name), 1], self.process.number(name, default) + curve)


def value_of(band: Array) -> Span | Data:
    """A band, or one row, as a range or a curve."""
    rows = np.sort(np.atleast_2d(band), axis=0)[[0, -1]]
    if np.ptp(rows, axis=1).max() <= 1e-6 * abs(rows).max():
        return tuple(rows[:, 0])
    return {"keys": [{"t": TIMES[k], "value": tuple(rows[:, k])} for k in corners(rows)]}


def mean_scale(axes: Array) -> float:
    return float(np.sqrt(np.square(axes).sum() / 2))


def handedness(axes: Array) -> int:
    return -1 if np.linalg.det(axes) < 0 else 1


def keeps_shape(axes: Array) -> bool:
    """Whether a circle stays a circle."""
    longest, shortest = np.linalg.svd(axes, compute_uv=False)
    return bool(longest - shortest <= 0.02 * longest)
