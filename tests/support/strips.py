"""Effects with ribbons and beams, and the geometry of what they draw."""

import numpy as np
from effects import burst, effect_of

from motefx.engine import Ribbons


def trail(ribbon, *other_layers, **layer):
    """A ribbon on one endless particle that stays with its copy."""
    head = {"counters": burst(1, once=True), "lifetime": None, "space": "local"}
    return effect_of(head | {"look": {"ribbon": ribbon}} | layer, *other_layers)


def all_strips(world):
    return [batch for batch in world.batches() if isinstance(batch, Ribbons)]


def strips_of(world):
    (batch,) = all_strips(world)
    return batch


def edges(strips):
    """The first strip's two edges."""
    return np.array([strips.center[0] - strips.side[0], strips.center[0] + strips.side[0]], float)


def areas(strips):
    """Of the first strip's triangles. One that is turned over has the other sign."""
    left, right = edges(strips) @ (1, 1j)
    triangles = (left[:-1], right[:-1], left[1:]), (right[:-1], right[1:], left[1:])
    return np.concatenate([((b - a).conjugate() * (c - a)).imag / 2 for a, b, c in triangles])


def distance_to_line(points, line):
    """From each point to the nearest place on a line through these points."""
    start, way = line[:-1], np.diff(line, axis=0)
    gap = points[:, None] - start
    share = ((gap * way).sum(2) / np.maximum((way * way).sum(1), 1e-9)).clip(0, 1)
    return np.linalg.norm(gap - way * share[..., None], axis=2).min(1)
