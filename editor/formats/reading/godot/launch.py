"""The direction and speed at birth."""

import math

import numpy as np

from .....engine.arrays import Array, direction, heading, length
from ...curves import Data, around, scaled
from .settings import Settings, keeps_shape, mean_scale
from .shapes import Shape

_EVEN = (np.arange(32) + 0.5) / 16 - 1
"""Stands for a random number from -1 to 1."""


def launch(settings: Settings, shape: Shape) -> Data:
    process, axes = settings.process, settings.axes
    speed = scaled(settings.ends("initial_velocity"), settings.speed_scale)
    way = process.numbers("direction", 1, 0, 0)
    spread = min(abs(process.number("spread", 45)), 180)
    flatness = settings.fraction(process, "flatness")
    if not any(speed):
        return {}
    if settings.is_flat:
        ways = direction(heading(way) + spread * _EVEN)
    else:
        ways = _in_space(way, spread, flatness)
    if shape.normals.size:
        return _along_normals(settings, shape, ways, speed)
    if keeps_shape(axes) and (settings.is_flat or not (spread or way[2])):
        middle = heading(axes @ direction(heading(way)))[0]
        return {"angle": around(middle, spread), "speed": scaled(speed, mean_scale(axes))}
    if not settings.is_flat:
        reason = "without the flag Disable Z it is a cone in space, which becomes a flat fan"
        settings.notes.approximated("spread", reason)
    elif spread:
        reason = "an uneven scale makes some directions faster: their average is used"
        settings.notes.approximated("scale", reason)
    return _fitted(axes @ ways, speed)


def _in_space(way: Array, spread: float, flatness: float) -> Array:
    """The x and y of the directions that a material gives while it has a third dimension."""
    yaw, pitch = np.radians(np.meshgrid(_EVEN * spread, _EVEN * spread * (1 - flatness)))
    level = np.sign(np.cos(pitch)) * np.sqrt(abs(np.cos(pitch)))
    forward = way / np.linalg.norm(way) if way.any() else np.array([0.0, 0, 1])
    side = np.cross([0, 1, 0], forward)
    side = side / np.linalg.norm(side) if np.linalg.norm(side) > 1e-4 else np.array([0.0, 0, 1])
    parts = np.reshape([np.sin(yaw) * level, np.sin(pitch), np.cos(yaw) * level], (3, -1))
    ways = np.einsum("ki,kn->in", [side, np.cross(side, forward), forward], parts)
    return ways[:2] / np.linalg.norm(ways, axis=0)


def _along_normals(settings: Settings, shape: Shape, ways: Array, speed: tuple[float, ...]) -> Data:
    """Each point turns the direction its own way. Here all are turned alike, or outward."""
    chosen = np.linspace(0, shape.normals.shape[1] - 1, min(shape.normals.shape[1], 512)).astype(
        int
    )
    (x, y), (along, aside) = shape.normals[:, chosen, None], ways[:, None, :: ways.shape[1] // 32]
    flat = np.array([x * along + y * aside, y * along - x * aside])
    velocities = np.einsum("ij,jnm->inm", settings.axes, flat)
    outward = heading(shape.points[:, chosen] - shape.points.mean(axis=1, keepdims=True))[:, None]
    turned = direction((heading(velocities) - outward).ravel()) * length(velocities).ravel()
    fits = _fitted(velocities.reshape(2, -1), speed), _fitted(turned, speed) | {"aim": "outward"}
    best = min(fits, key=lambda fit: np.ptp(fit["angle"]))
    if np.ptp(best["angle"]) > np.ptp(_fitted(ways, speed)["angle"]) + 10:
        outcome = "outward" if "aim" in best else "in their average direction"
        settings.notes.approximated(
            "emission_normals", f"particles fly {outcome}, with more spread"
        )
    return best


def _fitted(ways: Array, speed: tuple[float, ...]) -> Data:
    """The ranges whose velocities have the mean, and whose speeds the spread, that these have."""
    sizes = length(ways)
    mean = ways.mean(axis=1)
    # Directions that are even over ±a have a mean of length sin(a)/a.
    halves = np.linspace(180, 0, 721)
    half = np.interp(math.hypot(*mean) / max(sizes.mean(), 1e-9), np.sinc(halves / 180), halves)
    speeds = np.outer(sizes, np.mean(speed) + np.ptp(speed) / 2 * _EVEN)
    angle = around(float(heading(mean)), float(half))
    return {"angle": angle, "speed": around(speeds.mean(), speeds.std() * math.sqrt(3))}
