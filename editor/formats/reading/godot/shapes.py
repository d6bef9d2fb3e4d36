"""Converts emission shapes to zones, with the node's rotation and scale applied."""

import math

import numpy as np

from .....engine import limits
from .....engine.arrays import Array, direction, heading
from .....engine.images import embed_image
from ...curves import Data
from .resources import Unreadable
from .settings import Settings, keeps_shape, mean_scale
from .textures import texels

_SHAPES_3 = ("point", "surface", "box", "points", "directed", "ring")
_SHAPES_4 = ("point", "sphere", "surface", "box", "points", "directed", "ring")
"""The shapes by their `emission_shape` number. Godot 3's "sphere" is only its surface."""
_RIM_AREAS = (1, 0.45, 0.2, 0.1)
"""Seen in 2D, a sphere's surface is densest at the rim. It is imitated by overlapping rings at the
rim, which cover these fractions of the disc.
"""
_FLATTENED_SPHERE = math.sqrt(2 / 3)
"""A GPU node's sphere is 3D. Seen in 2D, it is as spread out as a disc this much smaller."""
_WIDEST_MASK = 1024


class Shape:
    """A node's emission shape."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._process = settings, settings.process
        names = _SHAPES_3 if settings.is_godot_3 else _SHAPES_4
        number = self._process.number("emission_shape")
        if number not in range(len(names)):
            raise self._process.refuse("emission_shape", f"from 0 to {len(names) - 1}")
        self._name = names[int(number)]
        self._axes = settings.axes * self._process.numbers("emission_shape_scale", 1, 1)
        self.center = settings.axes @ self._process.numbers("emission_shape_offset", 0, 0)
        self.points = self.normals = np.zeros((2, 0))
        """The emission points and their normals, as rows of x and y. Other shapes have none."""
        if self._name in ("points", "directed"):
            with settings.noting("emission_point_texture", "particles spawn at one point"):
                self._read_points()

    def _read_points(self) -> None:
        points, normals = self._listed("point"), self._listed("normal")
        self.points = self._axes @ points
        if self._name == "directed" and normals.shape == points.shape:
            self.normals = normals
        for key in ("emission_colors", "emission_color_texture"):
            if key in self._process and getattr(self._process.get(key), "arguments", ""):
                self._settings.notes.dropped(key, "emission points cannot color their particles")

    def _listed(self, noun: str) -> Array:
        """Reads each "point" or "normal", from a CPU node's array or a GPU node's texture."""
        if self._settings.is_cpu:
            numbers = self._process.numbers(f"emission_{noun}s")
            return numbers[: len(numbers) // 2 * 2].reshape(-1, 2).T
        count = max(int(self._process.number("emission_point_count", 1)), 0)
        if not (texture := self._process.resource(f"emission_{noun}_texture")):
            return np.zeros((2, 0))
        values = texels(texture)
        used = values.reshape(-1, values.shape[2])[:count, :2]  # the rest may be stale memory
        if used.dtype == np.uint8 or not (abs(used) <= limits.PIXELS).all():
            raise Unreadable("it does not hold points")
        return used.T.astype(float)

    def zone(self) -> Data:
        """Returns the shape as a layer's `zone`."""
        process = self._process
        radius = abs(process.number("emission_sphere_radius", 1))
        match self._name:
            case "sphere":
                flattening = 1 if self._settings.is_cpu else _FLATTENED_SPHERE
                zone = self._disc(radius * flattening, 0) | {"center_bias": 1}
            case "surface":
                rings = [self._disc(radius, math.sqrt(1 - area)) for area in _RIM_AREAS]
                zone = {"type": "union", "zones": rings}
            case "box":
                key = "emission_rect_extents" if self._settings.is_cpu else "emission_box_extents"
                zone = self._box(self._axes * process.numbers(key, 1, 1))
            case "ring":
                zone = self._ring()
            case _:
                zone = self._scattered() if self.points.size else {"type": "point"}
        x, y = self.center
        return zone | {"x": zone.get("x", 0) + x, "y": zone.get("y", 0) + y}

    def _disc(self, radius: float, hole: float, axes: Array | None = None) -> Data:
        """Returns a disc or an ellipse. `hole` is its inner radius, as a fraction of `radius`."""
        axes = self._axes if axes is None else axes
        across, down = np.hypot(*axes.T)
        if not keeps_shape(axes) and abs(axes[0] @ axes[1]) > 0.05 * across * down:
            self._settings.notes.approximated("emission_shape", "the ellipse loses its rotation")
        aspect = 1 if keeps_shape(axes) else float(np.clip(down / max(across, 1e-9), 1e-3, 1e3))
        radius *= max(across, down / 1e3)
        return {"type": "disc", "radius": radius, "inner_radius": radius * hole, "aspect": aspect}

    def _box(self, halves: Array) -> Data:
        """Returns a rectangle if the box is upright, and otherwise a polygon or a line.

        The columns of `halves` lead from its center to the middles of two sides.
        """
        if abs(halves).min(axis=1).max() < 0.05:
            width, height = 2 * abs(halves).max(axis=1)
            return {"type": "rect", "width": width, "height": height}
        corners = halves @ np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]])
        if abs(np.linalg.det(halves)) < 1e-3:
            x, y = corners[:, np.hypot(*corners).argmax()]
            return {"type": "line", "x": -x, "y": -y, "dx": 2 * x, "dy": 2 * y}
        return {"type": "polygon", "points": corners.T.tolist()}

    def _ring(self) -> Data:
        """Returns the zone for a ring, which in a GPU node is a tube around a 3D axis."""
        process = self._process
        radius = max(process.number("emission_ring_radius", 1), 1e-3)
        inner = process.number("emission_ring_inner_radius", 0.8 * self._settings.is_cpu)
        hole = min(abs(inner) / radius, 1)
        axis = process.numbers("emission_ring_axis", 0, 0, 1)
        height = process.number("emission_ring_height", 1)
        if abs(height * (process.number("emission_ring_cone_angle", 90) - 90)) > 10 * radius:
            self._settings.notes.dropped(
                "emission_ring_cone_angle", "the ring is not made into a cone"
            )
        if not axis[:2].any():
            # Godot 3 picks the distance uniformly, which crowds the center. Godot 4 does not.
            return self._disc(radius, hole) | {"center_bias": int(self._settings.is_godot_3)}
        self._settings.notes.approximated(
            "emission_ring_axis", "a ring tilted in 3D becomes a 2D shape"
        )
        (x, y), facing = direction(heading(axis))[:, 0], abs(axis[2]) / np.linalg.norm(axis)
        turned = self._axes @ np.array([[x, -y], [y, x]])
        if facing > 0.1:
            return self._disc(radius, hole, turned * [facing, 1])
        # Seen from the side: a box that has the same spread.
        return self._box(turned * [height / 2, radius * math.sqrt(0.75 * (1 + hole**2))])

    def _scattered(self) -> Data:
        """Returns the points as a union of point zones, or as a mask if there are too many."""
        points = np.unique(self.points, axis=1)
        if points.shape[1] <= limits.PARTS:
            zones = [{"type": "point", "x": x, "y": y} for x, y in points.T]
            return {"type": "union", "zones": zones}
        low, high = points.min(axis=1), points.max(axis=1)
        cell = float(np.clip(max(mean_scale(self._axes), *(high - low) / _WIDEST_MASK), 1e-3, 1e3))
        x, y = np.rint((points.T - low) / cell).astype(int).clip(max=2 * _WIDEST_MASK).T
        # With a clear border, since an image that is opaque all over is read by brightness.
        pixels = np.zeros((y.max() + 3, x.max() + 3, 4), np.uint8)
        pixels[y + 1, x + 1] = 255
        middle = low + np.array([x.max(), y.max()]) * cell / 2
        mask = {"type": "mask", "image": embed_image(pixels), "scale": cell}
        return mask | {"x": middle[0], "y": middle[1]}
