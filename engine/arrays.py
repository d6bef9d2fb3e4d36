"""Array types and 2D vector math. Vectors are two rows, x then y, with a column per item."""

import math
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Amount: TypeAlias = float | Array
"""A number, or an array with one per particle or copy."""
Seconds: TypeAlias = Amount

STEPS_PER_SECOND = 60
STEP = 1 / STEPS_PER_SECOND
RADIANS = np.pi / 180
TINY = 1e-9


def vector(x: float, y: float) -> Array:
    """One vector, shaped to broadcast against many."""
    return np.array([[x], [y]], np.float32)


def constant(number: float) -> Array:
    """A number as a float32 array, to reuse: numpy takes 0.3 µs to convert one at each use."""
    return np.array(number, np.float32)


def direction(degrees: Amount) -> Array:
    """The unit vector at each angle: 0° is right, and 90° is down."""
    radians = np.atleast_1d(degrees * RADIANS)
    result = np.empty((2, *radians.shape), radians.dtype)
    np.cos(radians, out=result[0])
    np.sin(radians, out=result[1])
    return result


def heading(vectors: Array) -> Array:
    """The angle of each vector in degrees, from -180 to 180."""
    return np.arctan2(vectors[1], vectors[0]) / RADIANS


def dot(a: Array, b: Array) -> Array:
    return a[0] * b[0] + a[1] * b[1]


def cross(a: Array, b: Array) -> Array:
    return a[0] * b[1] - a[1] * b[0]


def length(vectors: Array) -> Array:
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: Array) -> Array:
    """The same directions at length 1. A zero vector stays zero."""
    return vectors / np.maximum(length(vectors), TINY)


def clockwise(vectors: Array) -> Array:
    """Turned a quarter turn clockwise on screen."""
    return np.stack([-vectors[1], vectors[0]])


def rotated(vectors: Array, degrees: Amount) -> Array:
    cos, sin = direction(degrees)
    return np.stack([vectors[0] * cos - vectors[1] * sin, vectors[0] * sin + vectors[1] * cos])


def offset_point(
    x: float, y: float, across: float, down: float, degrees: float
) -> tuple[float, float]:
    """(x, y) plus the offset (across, down) after it is rotated. One point needs no arrays."""
    cos, sin = math.cos(degrees * RADIANS), math.sin(degrees * RADIANS)
    return x + across * cos - down * sin, y + across * sin + down * cos


def closest_approach(start: Array, path: Array) -> tuple[Array, Array]:
    """Where each straight path comes nearest to the origin, from 0 to 1, and how near that is."""
    along = (-dot(start, path) / np.maximum(dot(path, path), TINY)).clip(0, 1)
    return along, length(start + path * along)


def round_up(number: int, multiple: int) -> int:
    return number + -number % multiple


@overload
def pick(amount: Array, index: Array) -> Array: ...
@overload
def pick(amount: Amount, index: Array) -> Amount: ...
def pick(amount: Amount, index: Array) -> Amount:
    """The chosen columns of a per-item array. A value shared by all items passes through."""
    if isinstance(amount, np.ndarray) and amount.ndim and amount.shape[-1] != 1:
        return amount.take(index, axis=-1)
    return amount


def expand(counts: Array) -> tuple[Array, Array]:
    """Numbers the items of several groups, given how many each group has.

    For counts (2, 0, 3), the items' groups are (0, 0, 2, 2, 2), and their indexes within those
    groups are (0, 1, 0, 1, 2).
    """
    group = np.arange(len(counts)).repeat(counts)
    return group, np.arange(len(group)) - (counts.cumsum() - counts).take(group)
