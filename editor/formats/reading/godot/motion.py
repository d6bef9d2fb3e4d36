"""Converts a node's accelerations, rotation and collisions to behaviors."""

import math

import numpy as np

from .....engine import limits
from .....engine.arrays import Array, heading
from ...curves import TIMES, Data, middle
from .resources import Unreadable
from .settings import Settings, handedness, keeps_shape, mean_scale, value_of
from .tree import Node

_RIGID, _HIDE_ON_CONTACT = 1, 2
_NOISE_SHARE = 0.45
"""The share of its speed that turbulence leaves a particle. It is fitted to Godot's pictures."""


def forces(settings: Settings, speed: float) -> list[Data]:
    """Returns the behaviors that move particles, in the order in which Godot applies them.

    `speed` is their average initial speed.
    """
    axes, time_scale = settings.live_axes, settings.speed_scale
    push, turn = mean_scale(axes) * time_scale**2, handedness(axes)
    along, radial, around = (
        settings.band(f"{name}_accel") * push for name in ("linear", "radial", "tangential")
    )
    x, y = axes @ settings.gravity * time_scale**2
    found: list[Data] = [{"type": "gravity", "x": x, "y": y}] if x or y else []
    if along.any():
        found.append({"type": "thrust", "strength": value_of(along)})
    if around.any():
        pull = value_of(-radial)
        found.append({"type": "vortex", "strength": value_of(around * turn), "pull": pull})
    elif radial.any():
        found.append({"type": "attractor", "strength": value_of(-radial)})
    # Roughly the speed that a particle has in mid-life.
    pulls = math.hypot(x, y) + sum(abs(band).mean() for band in (along, radial, around))
    typical = speed + pulls * settings.period / 2
    found += (
        _damping(settings, 3 * typical)
        + _turbulence(settings, typical)
        + _animated_velocities(settings)
    )
    if not keeps_shape(axes) and any(each["type"] != "gravity" for each in found):
        settings.notes.approximated(
            "scale", "it is non-uniform, so forces are scaled by its average"
        )
    if (limit := settings.curve("velocity_limit_curve")) is not None:
        limit = abs(limit) * mean_scale(axes) * time_scale
        found.append({"type": "speed_limit", "speed": value_of(limit)})
    return found


def _damping(settings: Settings, fastest: float) -> list[Data]:
    """Converts damping to a braking thrust. As friction, it varies with speed, up to `fastest`."""
    damping, size = settings.band("damping").clip(min=0), max(mean_scale(settings.live_axes), 1e-6)
    is_friction = settings.flag("damping_as_friction")
    if not damping.any():
        return []
    if not is_friction:
        return [{"type": "thrust", "strength": value_of(-damping * size * settings.speed_scale**2)}]
    if np.ptp(damping, axis=1).any():
        settings.notes.approximated(
            "damping_curve", "with Damping as Friction, its average is used"
        )
    fastest = float(np.clip(fastest, 1, limits.PIXELS))
    # The loss is a twentieth of the damping times the square of the speed.
    loss = np.outer(damping.mean(axis=1), (TIMES * fastest) ** 2) / 20 / size
    curve = value_of(-loss.clip(max=limits.PIXELS))
    by_speed = curve | {"by": "speed", "full_speed": fastest} if isinstance(curve, dict) else curve
    return [{"type": "thrust", "strength": by_speed}]


def _turbulence(settings: Settings, speed: float) -> list[Data]:
    """Approximates turbulence with noise and drag. `speed` is a particle's typical speed.

    At each step, Godot blends the velocity toward the direction of its noise. That wears away the
    present velocity, as drag does, and adds one along the swirls, as noise does.
    """
    process = settings.process
    if not process.switch("turbulence_enabled"):
        return []
    reason = "it becomes noise and drag, with other swirls and no initial displacement"
    settings.notes.approximated("turbulence_enabled", reason)
    curve = settings.curve("turbulence_influence_over_life")
    share = middle(settings.ends("turbulence_influence", 0.1)) * np.ones_like(TIMES)
    share = (share if curve is None else share * curve).clip(0, 0.9)
    # At this rate a particle coasts as far as one that loses that share before each of its moves.
    rate = share / (1 - share) * settings.steps_per_second(unfixed=60) * settings.speed_scale
    rate = rate.clip(max=1000)
    scale = min(max(process.number("turbulence_noise_scale", 9), 0), 10)
    size = 1 / max(4 - 4 * (scale / 10) ** 0.25, 1e-3) * mean_scale(settings.live_axes)
    noise_speed = min(abs(process.number("turbulence_noise_speed_random", 0.2)), 100)
    noise = {
        "strength": value_of(rate * speed * _NOISE_SHARE),
        "size": max(size, 0.1),
        "speed": noise_speed,
    }
    return [{"type": "noise"} | noise, {"type": "drag", "strength": value_of(rate)}]


def _animated_velocities(settings: Settings) -> list[Data]:
    """Converts orbit, radial and directional velocity, which move particles without a force."""
    axes, time_scale, found = settings.live_axes, settings.speed_scale, []
    turns = settings.band("orbit_velocity") * -360 * time_scale * handedness(axes)
    outward = settings.band("radial_velocity") * time_scale * mean_scale(axes)
    if turns.any() and not settings.is_flat:
        settings.notes.dropped("orbit_velocity", "with Disable Z off, the orbit is in 3D")
        turns *= 0
    if turns.any() or outward.any():
        x, y = settings.axes @ settings.process.numbers("velocity_pivot", 0, 0) * outward.any()
        speeds = {"speed": value_of(turns), "outward": value_of(outward)}
        found.append({"type": "spiral", "x": x, "y": y} | speeds)
    ends = np.array(settings.ends("directional_velocity", 1)) * time_scale
    if (curves := settings.curves("directional_velocity_curve")) is not None:
        x, y = (value_of(np.outer(ends, row)) for row in settings.axes @ curves[:2])
        found.append({"type": "drift", "x": x, "y": y})
    return found


def turning(settings: Settings, is_moving: bool) -> tuple[Data, list[Data]]:
    """Returns the layer's `rotation` and `spin`, and behaviors for any curves on them.

    Godot's particles turn counterclockwise, and ours clockwise.
    """
    turn = -handedness(settings.live_axes)
    angle = settings.band("angle") * turn
    spin = settings.band("angular_velocity") * turn * settings.speed_scale
    # Mirroring is left to the sprite's x scale, so the rotation follows the node's y axis.
    upright = _tilt(settings.live_axes if settings.is_flat else settings.axes)
    if settings.flag("align_y"):
        # A GPU node turns zero gravity into a tiny upward one, which sprites at rest align to.
        at_rest = _tilt(settings.axes if settings.is_cpu else -settings.live_axes)
        return {"rotation": -90 if is_moving else at_rest}, []
    if settings.flag("rotate_y") and not settings.is_flat:
        settings.notes.dropped("rotate_y", "sprites cannot rotate in 3D")
    if not settings.is_flat:
        return {"rotation": upright}, []
    birth: Data = {"rotation": upright}
    curves = []
    if np.ptp(angle, axis=1).any():
        curves.append(angle)
    else:
        birth["rotation"] = value_of(angle + upright)
    if np.ptp(spin, axis=1).any():  # Godot multiplies the present speed by the whole age
        curves.append(spin * TIMES * middle(settings.lifetime))
    else:
        birth["spin"] = value_of(spin)
    return birth, [{"type": "rotation_over_life", "angle": value_of(each)} for each in curves]


def _tilt(axes: Array) -> float:
    """Returns how many degrees a matrix rotates the y axis."""
    return float(heading(axes[:, 1])) - 90


def collisions(settings: Settings, nodes: list[Node]) -> list[Data]:
    """Returns a behavior that collides with the game's level, if the node has collision on.

    Godot's particles hit light occluders, so the scene's occluders become the level's stand-in.
    """
    process, mode = settings.process, settings.process.number("collision_mode")
    if mode not in (_RIGID, _HIDE_ON_CONTACT):
        return []
    zone: Data = {"type": "level"}
    with settings.noting("collision_mode"):
        if walls := _occluders(nodes, settings.node.transform[:2, 2]):
            zone["stand_in"] = {"type": "union", "zones": walls}
    reason = "particles hit the level that the game sets, or else this scene's light occluders"
    settings.notes.approximated("collision_mode", reason)
    if mode == _HIDE_ON_CONTACT:
        return [{"type": "collide", "zone": zone, "kill": True}]
    bounce, friction = (
        settings.fraction(process, f"collision_{n}") for n in ("bounce", "friction")
    )
    return [{"type": "collide", "zone": zone, "bounce": bounce, "friction": friction}]


def _occluders(nodes: list[Node], origin: Array) -> list[Data]:
    """Returns the scene's light occluders as polygon zones, relative to `origin`."""
    walls: list[Data] = []
    for node in nodes:
        fields = node.fields
        if fields.kind != "LightOccluder2D" or fields.get("sdf_collision") is False:
            continue
        if node.is_visible and (occluder := fields.resource("occluder")):
            numbers = occluder.numbers("polygon")
            points = numbers[: len(numbers) // 2 * 2].reshape(-1, 2)
            if len(points) > 2:
                points = points @ node.transform[:2, :2].T + node.transform[:2, 2] - origin
                walls.append({"type": "polygon", "points": points.tolist()})
        counts = [len(wall["points"]) for wall in walls] or [0]
        if (
            len(walls) > limits.PARTS
            or max(counts) > limits.KEYS
            or sum(counts) > limits.UNION_POINTS
        ):
            raise Unreadable("the scene has too many light occluders to import")
    return walls
