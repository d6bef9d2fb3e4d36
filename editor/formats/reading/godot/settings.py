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
_DEFAULT_3D_GRAVITY = (0, -9.8, 0)
"""A 2D node takes a material with this gravity for a new one, and changes it to suit 2D."""
_SIGNED_IN_GODOT_3 = ("angular_velocity", "hue_variation")
"""Properties whose randomness reaches down to minus their value, not just to 0."""


class Settings:
    """Reads a particle node's properties, hiding how Godot's versions and node kinds differ."""

    def __init__(self, node: Node, notes: Notes) -> None:
        self.node, self.notes, self.fields = node, notes, node.fields
        self.is_cpu = node.fields.kind == "CPUParticles2D"
        self.process = self.fields if self.is_cpu else self._material()
        """The properties for shape, motion and color: a GPU node's material, or a CPU node."""
        self.is_godot_3 = self.process.file.is_godot_3
        self.amount = max(int(self.fields.number("amount", 8)), 1)
        self.speed_scale = max(self.fields.number("speed_scale", 1), 0)
        if self.speed_scale < 1e-3:
            notes.approximated("speed_scale", "it is 0, which freezes the node, so 1 is used")
            self.speed_scale = 1.0
        self.period = max(self.fields.number("lifetime", 1), 0.01) / self.speed_scale
        """`lifetime` in real seconds: the time to emit `amount`, and a particle's longest life."""
        local = self.fields.get("local_coords")
        self.is_local = self.fields.file.is_godot_3 if local is None else bool(local)
        self.axes: Array = node.transform[:2, :2]
        """The node's rotation and scale, as a 2×2 matrix. It applies as particles spawn."""
        self.live_axes = self.axes if self.is_local else np.eye(2)
        """The matrix for forces and sprites, which the node affects only with `local_coords`."""
        self.gravity, self.is_flat = self._gravity()
        """`is_flat` is whether particles move in 2D. Without Disable Z, a GPU node's move in 3D."""

    def _material(self) -> Resource:
        """Returns a GPU node's process material, or an empty one if it has none that is usable."""
        with self.noting("process_material", "particles stay where they spawn"):
            material = self.fields.resource("process_material")
            if material and material.kind in _MATERIALS:
                return material
            if material:
                raise Unreadable(f"motefx cannot run a {material.kind}")
        return Resource("", {}, self.fields.path, self.fields.file)

    def _gravity(self) -> tuple[Array, bool]:
        """Returns the gravity, and whether particles move only in 2D."""
        if self.is_cpu or not self.process.kind:
            default = (98 if self.is_godot_3 else 980) * self.is_cpu
            return self.process.numbers("gravity", 0, default), True
        gravity, is_flat = (
            self.process.numbers("gravity", *_DEFAULT_3D_GRAVITY),
            self.flag("disable_z"),
        )
        if not is_flat and tuple(gravity) == _DEFAULT_3D_GRAVITY:
            return np.array([0.0, 98]), True
        return gravity[:2], is_flat

    @contextmanager
    def noting(self, key: str, outcome: str = "") -> Iterator[None]:
        """Catches `Unreadable` and makes it a note about `key`, so that the import goes on."""
        try:
            yield
        except Unreadable as error:
            self.notes.dropped(key, f"{error}, so {outcome}" if outcome else str(error))

    def flag(self, name: str) -> bool:
        """Reads a particle flag, such as `align_y`."""
        return self.process.switch(f"flag_{name}" if self.is_godot_3 else f"particle_flag_{name}")

    def fraction(self, owner: Resource, key: str, default: float = 0) -> float:
        """Reads a number, and clamps it to between 0 and 1."""
        return min(max(owner.number(key, default), 0), 1)

    def steps_per_second(self, unfixed: float) -> float:
        """Returns a GPU node's `fixed_fps`, or `unfixed` if that is switched off."""
        return float(np.clip(self.fields.number("fixed_fps", 30) or unfixed, 1, 1000))

    @property
    def lifetime(self) -> Span:
        """A particle's shortest and longest life, in real seconds."""
        shortest = self.period * (1 - self.fraction(self.process, "lifetime_randomness"))
        return life_span((shortest, self.period))

    def curves(self, key: str) -> Array | None:
        """Samples a curve property at `TIMES`, as rows for x, y and z, if it is set."""
        with self.noting(key):
            resource = self.process.resource(key)
            return curve_rows(resource) if resource else None

    def curve(self, key: str) -> Array | None:
        """Samples a curve property that has one channel at `TIMES`, if it is set."""
        rows = self.curves(key)
        return None if rows is None else rows[0]

    def ramp(self, key: str) -> Array:
        """Samples a gradient property at `TIMES`, as RGBA. One that is not set is white."""
        with self.noting(key):
            if resource := self.process.resource(key):
                return ramp_colors(resource)
        return np.ones((len(TIMES), 4))

    def ends(self, name: str, default: float = 0) -> Span:
        """Returns the lowest and highest random value of a property, before its curve applies.

        Godot 4 saves `NAME_min` and `NAME_max`, and Godot 3 saves `NAME` and `NAME_random`.
        """
        process = self.process
        if self.is_godot_3:
            value, least = process.number(name, default), self._least_share(name)
            is_scale = name.startswith("scale")  # its random values tend toward 1, not 0
            return span(value, value * least + (1 - least) * is_scale)
        if isinstance(process.get(name), Call):
            default_low, default = process.numbers(name, 0, 0)
        else:
            default_low = default
            if name in process:
                self.notes.dropped(name, f"Godot 4 reads only {name}_min and {name}_max")
        # Godot loads the minimum and then the maximum. Each moves the other if they would cross.
        low = process.number(f"{name}_min", default_low)
        high = process.number(f"{name}_max", max(default, low))
        return min(low, high), high

    def _least_share(self, name: str) -> float:
        """Returns a Godot 3 property's lowest random value, as a fraction of its highest."""
        randomness = self.fraction(self.process, f"{name}_random")
        return 1 - randomness * (2 if name in _SIGNED_IN_GODOT_3 else 1)

    def band(self, name: str, default: float = 0) -> Array:
        """Returns a property's band: its lowest and highest value at `TIMES`, as two rows.

        Godot 4 multiplies the random value by the curve. Godot 3 adds the curve, and then
        multiplies by the random factor.
        """
        ends, curve = np.array(self.ends(name, default))[:, None], self.curve(f"{name}_curve")
        if curve is None:
            return ends * np.ones_like(TIMES)
        if not self.is_godot_3:
            return ends * curve
        return np.outer([self._least_share(name), 1], self.process.number(name, default) + curve)


def value_of(band: Array) -> Span | Data:
    """Converts a band or one row of samples to a range if it is constant, or else to a curve."""
    rows = np.sort(np.atleast_2d(band), axis=0)[[0, -1]]
    if np.ptp(rows, axis=1).max() <= 1e-6 * abs(rows).max():
        return tuple(rows[:, 0])
    return {"keys": [{"t": TIMES[k], "value": tuple(rows[:, k])} for k in corners(rows)]}


def mean_scale(axes: Array) -> float:
    """Returns how much a matrix scales lengths, as the root mean square over all directions."""
    return float(np.sqrt(np.square(axes).sum() / 2))


def handedness(axes: Array) -> int:
    """Returns -1 if a matrix mirrors, and otherwise 1."""
    return -1 if np.linalg.det(axes) < 0 else 1


def keeps_shape(axes: Array) -> bool:
    """Whether a matrix scales all directions alike, to within 2%."""
    longest, shortest = np.linalg.svd(axes, compute_uv=False)
    return bool(longest - shortest <= 0.02 * longest)
