"""Where the present moment falls along a curve, a gradient or an easing.

A curve over the layer's time has one such place. A curve over life has one for each live particle.
"""

import math
from typing import NamedTuple

import numpy as np

from ...engine import Copy, Effect, Emitter
from ...engine.errors import FieldPath
from ...engine.model.values import ends
from .. import timing

_TICK_POSITIONS = 200
"""Ticks are rounded to this many positions, so that there are never more to draw."""


class Playhead(NamedTuple):
    """Where a curve editor draws its line and its ticks, from 0 to 1 along the curve."""

    line: float | None = None
    ticks: tuple[float, ...] = ()


def over_life(copy: Copy, layer: Emitter, time: float) -> Playhead:
    """A tick for each live particle, and a line that follows one from its birth to its death.

    The oldest of a steady stream is always about to die. So time is cut into lifetimes, and the
    line follows the first particle born in the present one. Scrubbing then shows what playing does.
    """
    particles = copy.particles(layer.name)
    if not len(particles):
        return Playhead()
    shares = (particles.age / particles.lifetime).clip(0, 1)
    is_recent = particles.age <= time % ends(layer.lifetime)[1] + 1e-4
    followed = np.where(is_recent | ~is_recent.any(), particles.age, -1).argmax()
    ticks = np.unique(np.rint(shares * _TICK_POSITIONS)) / _TICK_POSITIONS
    return Playhead(float(shares[followed]), tuple(ticks.tolist()))


def over_cycle(effect: Effect, path: FieldPath, time: float) -> Playhead:
    """The playhead of a layer's rate curve or a tween's easing. It has no line while idle."""
    layer, now = effect.emitters[int(path[1])], time + timing.prewarm_offset(effect)
    if path[2] == "tweens":
        tween = layer.tweens[int(path[3])]
        start, end = tween.time, tween.time + tween.duration
    else:
        start, end = layer.window(effect.duration)
    for period in timing.periods(effect, layer):
        within = math.fmod(now - period.start, effect.duration)
        if period.start <= now < period.end and start <= within < end:
            return Playhead((within - start) / (end - start))
    return Playhead()
