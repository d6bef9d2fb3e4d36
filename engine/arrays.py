"""Array types and 2D vector math. Vectors are two rows, x then y, with a column per item."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Amount: TypeAlias = Any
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
    """For hot paths: numpy takes a third of a microsecond to convert a Python number."""
    return np.array(number, np.float32)


def direction(degrees: Amount) -> Array:
    radians = np.atleast_1d(degrees * RADIANS)
    result = np.empty((2, *radians.shape), radians.dtype)
    np.cos(radians, out=result[0])
    np.sin(radians, out=result[1])
    return result


def heading(vectors: Array) -> Array:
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


def pick(amount: Amount, index: Array) -> Amount:
    """The chosen columns of a per-item array. A value shared by all items passes through."""
    if isinstance(amount, np.ndarray) and amount.ndim and amount.shape[-1] != 1:
        return amount.take(index, axis=-1)
    return amount


def expand(counts: Array) -> tuple[Array, Array]:
    """For counts (2, 0, 3): the groups (0, 0, 2, 2, 2), and places in them (0, 1, 0, 1, 2)."""
    group = np.arange(len(counts)).repeat(counts)
    return group, np.arange(len(group)) - (counts.cumsum() - counts).take(group)
