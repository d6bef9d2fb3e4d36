"""Poses, which are 2D transforms, and conversion between a layer's coordinates and the world's."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from ..arrays import Amount, Array, pick, rotated
from ..model.easing import Easing, ease

X, Y, ROTATION, SCALE, MIRROR = range(5)
"""The rows of an array of poses."""
UPRIGHT = np.array([[0.0], [0], [0], [1], [1]])
"""The identity pose."""
LEAST_SCALE = 1e-3
"""The smallest scale that a pose may have, so that it can be inverted."""


class Frame:
    """A coordinate frame: a pose for each particle or copy, or one pose for all.

    A point is mirrored in x (when `mirror` is -1), scaled, rotated, then moved to `origin`.
    """

    __slots__ = ("is_upright", "mirror", "origin", "pose", "rotation", "scale")

    def __init__(self, pose: Array, is_upright: bool | None = None) -> None:
        self.pose = pose
        self.origin: Array = pose[:2].astype(np.float32)
        if is_upright is None:
            is_upright = bool((pose[ROTATION:] == UPRIGHT[ROTATION:]).all())
        self.is_upright = is_upright
        """True when no pose rotates, scales or mirrors, which lets most of the work be skipped."""
        self.rotation: Amount = 0.0 if is_upright else pose[ROTATION].astype(np.float32)
        self.scale: Amount = 1.0 if is_upright else pose[SCALE].astype(np.float32)
        self.mirror: Amount = 1.0 if is_upright else pose[MIRROR].astype(np.float32)

    def pick(self, index: Array) -> "Frame":
        """The frame with only the poses at these indexes."""
        if self.pose.shape[1] == 1:
            return self
        return Frame(pick(self.pose[:2] if self.is_upright else self.pose, index), self.is_upright)

    def moved_to(self, origin: Array) -> "Frame":
        """The frame with another origin, and the same rotation, scale and mirror."""
        pose = np.empty((len(self.pose), max(origin.shape[1], self.pose.shape[1])))
        pose[:], pose[:2] = self.pose, origin
        return Frame(pose, self.is_upright)

    def vector(self, local: Array) -> Array:
        """A velocity or an offset, from the layer's coordinates to the world's."""
        if self.is_upright:
            return local
        x, y = local * self.scale
        return rotated(np.stack([x * self.mirror, y]), self.rotation)

    def local_vector(self, world: Array) -> Array:
        """The inverse of `vector`."""
        if self.is_upright:
            return world
        local = rotated(world, -self.rotation) / self.scale
        local[0] *= self.mirror
        return local

    def to_world(self, local: Array) -> Array:
        return self.vector(local) + self.origin

    def to_local(self, world: Array) -> Array:
        return world if self is WORLD else self.local_vector(world - self.origin)


WORLD = Frame(UPRIGHT)


def transformed(pose: Array, vectors: Array) -> Array:
    """Like `Frame.vector`, in double precision."""
    x, y = vectors * pose[SCALE]
    return rotated(np.stack([x * pose[MIRROR], y]), pose[ROTATION])


def compose(outer: Array, inner: Array) -> Array:
    """The pose of something placed at `inner` within something placed at `outer`."""
    pose = np.empty((5, max(outer.shape[1], inner.shape[1])))
    pose[:2] = outer[:2] + transformed(outer, inner[:2])
    pose[ROTATION] = outer[ROTATION] + inner[ROTATION] * outer[MIRROR]
    pose[SCALE] = np.maximum(outer[SCALE] * inner[SCALE], LEAST_SCALE)
    pose[MIRROR] = outer[MIRROR]
    return pose


def change_between(old: Array, new: Array) -> Array:
    """The turn, scale and mirror that take one pose to another, with the move of the origin."""
    change = new - old
    change[MIRROR] = new[MIRROR] * old[MIRROR]
    change[ROTATION] = new[ROTATION] - change[MIRROR] * old[ROTATION]
    change[SCALE] = new[SCALE] / old[SCALE]
    return change


class PoseTween(Protocol):
    """The fields of a `LayerTween`, which is declared in a package that imports this one."""

    time: float
    duration: float
    easing: Easing
    x: float | None
    y: float | None
    rotation: float | None
    scale: float | None


def tweened_pose(x: float, y: float, tweens: Sequence[PoseTween], time: Array) -> Array:
    """A layer's pose at each time in the cycle. A later tween takes over from an earlier one."""
    tweens = sorted(tweens, key=lambda tween: tween.time)
    # The pose at each tween's start is worked out alongside, since the tween eases from it.
    times = np.concatenate([[tween.time for tween in tweens], time])
    pose = np.array([[x], [y], [0], [1], [1.0]]).repeat(len(times), 1)
    for index, tween in enumerate(tweens):
        begun = times >= tween.time - 1e-9
        elapsed = times[begun] - tween.time
        amount = ease(tween.easing, elapsed / tween.duration if tween.duration else 1.0)
        for row, target in enumerate((tween.x, tween.y, tween.rotation, tween.scale)):
            if target is not None:
                start = pose[row, index]
                pose[row, begun] = start + (target - start) * amount
    return pose[:, len(tweens) :]
