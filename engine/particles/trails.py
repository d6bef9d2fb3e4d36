"""Each particle's recent path, from which its ribbon is drawn."""

import math

import numpy as np

from ..arrays import STEPS_PER_SECOND, Array
from ..model.look import Ribbon
from . import storage as rows
from .attributes import Attributes
from .storage import DataKey

_MOST_POINTS = 30
PATH = DataKey("", "path", is_position=True)
AGES = DataKey("", "path ages")


def trail_layout(ribbon: Ribbon) -> tuple[int, int]:
    """How many steps apart a ribbon's points are recorded, and how many are kept."""
    steps = ribbon.seconds * STEPS_PER_SECOND
    spacing = math.ceil(steps / _MOST_POINTS)
    return spacing, math.ceil(steps / spacing) + 2


def history(particles: Attributes, ribbon: Ribbon) -> tuple[Array, Array]:
    """The recorded positions as (axis, point, particle), newest first, and the age at each."""
    _, points = trail_layout(ribbon)
    extras, span = particles.storage.extras, particles.span
    path, ages = extras.ensure(PATH, 0, (2, points)), extras.ensure(AGES, 0, (points,))
    return path[..., span], ages[:, span]


def start_trails(particles: Attributes, ribbon: Ribbon) -> None:
    """Sets every point of each path to where its particle is now."""
    path, ages = history(particles, ribbon)
    path[:] = particles.position[:, None]
    ages[:] = particles.storage.core[rows.AGE, particles.span]


def extend_trails(particles: Attributes, ribbon: Ribbon) -> None:
    """Adds a point to each path that is due one. Call it before the particles move."""
    path, ages = history(particles, ribbon)
    age = particles.storage.core[rows.AGE, particles.span]
    due = age - ages[0] >= trail_layout(ribbon)[0] - 1e-3
    due = slice(None) if due.all() else np.flatnonzero(due)
    path[:, 1:, due], ages[1:, due] = path[:, :-1, due], ages[:-1, due]
    path[:, 0, due], ages[0, due] = particles.position[:, due], age[due]
