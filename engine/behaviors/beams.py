"""Births along a beam, and the beam's shape, which the player's `beam.c` also draws."""

from typing import Annotated, Literal

import numpy as np

from ..arrays import STEP, Array, clockwise, length, unit, vector
from ..chance import draw, id_at, salt
from ..model.fields import LayerName, Slider
from ..model.strips import Beam
from ..model.values import Range
from ..particles.copies import Copies, whole_turns
from ..particles.frame import SCALE, Frame
from ..particles.view import Particles
from .base import Behavior, are_newborn

_BEND, _KINK = np.uint32(0x9E3779B1), np.uint32(0x85EBCA6B)
_KNOTS_TO_A_BEND = 4


class AlongBeam(Behavior):
    """Spawns particles along a beam, or along the straight line to the effect's target."""

    type: Literal["along_beam"] = "along_beam"
    layer: LayerName = ""
    """The layer that has the beam. Without one, this layer."""
    place: Annotated[Range, Slider(0, 1, limits=(0, 1))] = (0.0, 1.0)
    """Where along it they spawn, from 0 at the beam's start to 1 at the target."""

    def setup(self, particles: Particles) -> None:
        pool, owner = particles.pool, particles.owner
        source = pool.sibling(self.layer) if self.layer else pool
        beam = source.looks.look.beam or Beam()
        place = particles.value(self.place, "place") + np.zeros(len(particles))
        pose = source.pose_at(owner, particles.remaining)
        point = beam_point(beam, pool.copies, owner, pose, place.clip(0, 1))
        particles.position += (point - particles.frame.origin) * are_newborn(particles)


def beam_point(beam: Beam, copies: Copies, owner: Array, pose: Array, place: Array) -> Array:
    """The point that is `place` of the way along the beam of a layer with this pose."""
    start = pose[:2]
    straight_on = Frame(pose).to_world(vector(beam.length, 0))
    way = np.where(copies.has_target[owner], copies.target[:, owner], straight_on) - start
    jag = np.minimum(beam.jag * pose[SCALE], length(way) / 4)
    key = _strike_key(beam, copies, owner)

    def knot(number: Array) -> Array:
        t = number / beam.segments
        sag = vector(0, 4 * beam.sag) * (pose[SCALE] * t * (1 - t))
        aside = jag * np.minimum(4 * np.minimum(t, 1 - t), 1) * _stray(key, number)
        return start + way * t + sag + clockwise(unit(way)) * aside

    before = np.minimum(np.floor(place * beam.segments), beam.segments - 1)
    first, second = knot(before), knot(before + 1)
    return first + (second - first) * (place * beam.segments - before)


def strike_timing(beam: Beam, period: float | None) -> tuple[float, int]:
    """Strikes a second, and how many there are before a baked loop starts over, or 0."""
    per_second = whole_turns(beam.strikes, period)
    return per_second, min(round(per_second * (period or 0)), 2**31 - 1)


def _strike_key(beam: Beam, copies: Copies, owner: Array) -> Array:
    """A random id for each copy's beam, which changes with each strike and decides its shape."""
    per_second, in_a_loop = strike_timing(beam, copies.period)
    strike = np.floor(copies.clock[owner] * STEP * per_second + 1e-6)
    key = (copies.seed[owner] + salt("beam", beam.seed)).astype(np.uint32)
    return id_at(key, strike % (in_a_loop or 2**32))


def _stray(key: Array, number: Array) -> Array:
    """A beam's sideways offset at a point, from -1 to 1: wide bends, and a kink at each point."""
    bend, share = np.divmod(number / _KNOTS_TO_A_BEND, 1)
    first, second = (draw(id_at(key, each), _BEND) for each in (bend, bend + 1))
    return 1.2 * (first + (second - first) * share) + 0.8 * draw(id_at(key, number), _KINK) - 1
