"""Hands the ribbons of dying particles to the hidden layer in which they run out."""

import numpy as np

from ..arrays import Array
from ..effects.ribbons import run_out_name
from ..particles import factors
from ..particles import storage as rows
from ..particles.frame import Frame
from ..particles.trails import AGES, PATH
from ..particles.view import Particles
from .pool import Pool

_FAINTEST = 0.002


def run_out(pool: Pool, dying: Array, between_steps: bool = False) -> None:
    """Copies dying particles to the hidden layer, with the color and width that they died with.

    A copy that has no room there for all of them keeps none.
    """
    name, ribbon = run_out_name(pool.emitter), pool.emitter.look.ribbon
    if not (name and ribbon and len(dying)):
        return
    hidden, dead = pool.sibling(name), Particles(pool, pool.storage.subset(dying))
    color = dead.appearance()[1]
    zoom = dead.read("zoom") * pool.factor(factors.SCALE, dead.owner)
    dead.storage.extras = dead.storage.extras.renamed({PATH: PATH, AGES: AGES})
    dead.storage.optional("zoom")[:] = zoom
    dead.tint, dead.alpha = color[:3], color[3]
    if pool.leaves_ribbons:  # its head is drawn where the game last moved the copy
        if between_steps:
            end = Frame(pool.within(pool.copies.end.copy(), pool.phase)).pick(dead.owner)
            dead.position = end.to_world(dead.frame.to_local(dead.position))
        dead.previous_position = dead.position
    dead.storage.core[rows.RATES] = 0
    dead.lifetime = dead.age + ribbon.seconds
    wanted = hidden.slots["live"] + np.bincount(dead.owner, minlength=hidden.slots.capacity)
    kept = (color[3] > _FAINTEST) & (wanted[dead.owner] <= hidden.max_particles)
    hidden.tally(hidden.storage.extend(dead.storage.subset(np.flatnonzero(kept))), 1)
