"""Each particle's recent path, from which its ribbon is drawn."""

import math

import numpy as np

from ..arrays import STEPS_PER_SECOND, Array
from ..model.look import Ribbon
from . import storage as rows
from .attributes import Attributes

_MOST_POINTS = 30
PATH = ("", "path", True)
AGES = ("", "path ages", False)


def trail_layout(ribbon: Ribbon) -> tuple[int, int]:
    """Steps between points, and points kept."""
    steps = ribbon.seconds * STEPS_PER_SECOND
    spacing = math.ceil(steps / _MOST_POINTS)
    return spacing, math.ceil(steps / spacing) + 2


def history(particles: Attributes, ribbon: Ribbon) -> tuple[Array, Array]:
    """Positions (axis, point, particle), newest first, and the age in steps at each."""
    _, points = trail_layout(ribbon)
    extras, span = particles.storage.extras, particles.span
    path, ages = extras.ensure(PATH, 0, (2, points)), extras.ensure(AGES, 0, (points,))
    return path[..., span], ages[:, span]


def start_trails(particles: Attributes, ribbon: Ribbon) -> None:
    path, ages = history(particles, ribbon)
    path[:] = particles.position[:, None]
    ages[:] = particles.storage.core[rows.AGE, particles.span]


def extend_trails(particles: Attributes, ribbon: Ribbon) -> None:
    """Records where particles are before they move, so that no point is ahead of the head."""
    path, ages = history(particles, ribbon)
    age = particles.storage.core[rows.AGE, particles.span]
    due = age - ages[0] >= trail_layout(ribbon)[0] - 1e-3
    due = slice(None) if due.all() else np.flatnonzero(due)
    path[:, 1:, due], ages[1:, due] = path[:, :-1, due], ages[:-1, due]
    path[:, 0, due], ages[0, due] = particles.position[:, due], age[due]
