"""Converts a node's direction, spread and initial velocity to a layer's angle and speed."""

import math

import numpy as np

from .....engine.arrays import Array, direction, heading, length
from ...curves import Data, around, scaled
from .settings import Settings, keeps_shape, mean_scale
from .shapes import Shape

_EVEN = (np.arange(32) + 0.5) / 16 - 1
"""Evenly spaced samples that stand in for a random number from -1 to 1."""


def launch(settings: Settings, shape: Shape) -> Data:
    """Returns the layer's `angle` and `speed`, and sometimes `aim`, or nothing if speed is 0."""
    process, axes = settings.process, settings.axes
    speed = scaled(settings.ends("initial_velocity"), settings.speed_scale)
    axis = process.numbers("direction", 1, 0, 0)
    spread = min(abs(process.number("spread", 45)), 180)
    flatness = settings.fraction(process, "flatness")
    if not any(speed):
        return {}
    if settings.is_flat:
        directions = direction(heading(axis) + spread * _EVEN)
    else:
        directions = _cone_directions(axis, spread, flatness)
    if shape.normals.size:
        return _along_normals(settings, shape, directions, speed)
    if keeps_shape(axes) and (settings.is_flat or not (spread or axis[2])):
        middle = heading(axes @ direction(heading(axis)))[0]
        return {"angle": around(middle, spread), "speed": scaled(speed, mean_scale(axes))}
    if not settings.is_flat:
        reason = "with Disable Z off it is a 3D cone, which becomes a 2D fan"
        settings.notes.approximated("spread", reason)
    elif spread:
        reason = "it is non-uniform, so speed varies with direction: the average is used"
        settings.notes.approximated("scale", reason)
    return _fitted(axes @ directions, speed)


def _cone_directions(axis: Array, spread: float, flatness: float) -> Array:
    """Samples the 3D directions that a GPU node emits in, and returns their x and y."""
    yaw, pitch = np.radians(np.meshgrid(_EVEN * spread, _EVEN * spread * (1 - flatness)))
    level = np.sign(np.cos(pitch)) * np.sqrt(abs(np.cos(pitch)))
    forward = axis / np.linalg.norm(axis) if axis.any() else np.array([0.0, 0, 1])
    side = np.cross([0, 1, 0], forward)
    side = side / np.linalg.norm(side) if np.linalg.norm(side) > 1e-4 else np.array([0.0, 0, 1])
    parts = np.reshape([np.sin(yaw) * level, np.sin(pitch), np.cos(yaw) * level], (3, -1))
    directions = np.einsum("ki,kn->in", [side, np.cross(side, forward), forward], parts)
    return directions[:2] / np.linalg.norm(directions, axis=0)


def _along_normals(
    settings: Settings, shape: Shape, directions: Array, speed: tuple[float, ...]
) -> Data:
    """Approximates directed points, where each point's normal rotates the direction.

    A layer aims either one way or outward from its center. The one that needs less spread is used.
    """
    count = shape.normals.shape[1]
    chosen = np.linspace(0, count - 1, min(count, 512)).astype(int)
    (x, y), (along, aside) = (
        shape.normals[:, chosen, None],
        directions[:, None, :: directions.shape[1] // 32],
    )
    flat = np.array([x * along + y * aside, y * along - x * aside])
    velocities = np.einsum("ij,jnm->inm", settings.axes, flat)
    outward = heading(shape.points[:, chosen] - shape.points.mean(axis=1, keepdims=True))[:, None]
    turned = direction((heading(velocities) - outward).ravel()) * length(velocities).ravel()
    fits = _fitted(velocities.reshape(2, -1), speed), _fitted(turned, speed) | {"aim": "outward"}
    best = min(fits, key=lambda fit: np.ptp(fit["angle"]))
    if np.ptp(best["angle"]) > np.ptp(_fitted(directions, speed)["angle"]) + 10:
        outcome = "outward" if "aim" in best else "in their average direction"
        settings.notes.approximated(
            "emission_normals", f"particles fly {outcome}, with more spread"
        )
    return best


def _fitted(directions: Array, speed: tuple[float, ...]) -> Data:
    """Fits ranges of angle and speed to sampled directions, whose lengths multiply `speed`.

    The ranges keep the samples' mean velocity, and the mean and deviation of their speeds.
    """
    sizes = length(directions)
    mean = directions.mean(axis=1)
    # Directions that are even over ±a have a mean of length sin(a)/a.
    halves = np.linspace(180, 0, 721)
    half = np.interp(math.hypot(*mean) / max(sizes.mean(), 1e-9), np.sinc(halves / 180), halves)
    speeds = np.outer(sizes, np.mean(speed) + np.ptp(speed) / 2 * _EVEN)
    angle = around(float(heading(mean)), float(half))
    return {"angle": angle, "speed": around(speeds.mean(), speeds.std() * math.sqrt(3))}
