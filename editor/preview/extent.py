"""Finds the part of the world that an effect fills, for Fit and for placing a new floor."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ...engine import Batch, Effect, Emitter, Ribbons, World
from ...engine.arrays import STEP
from ...engine.counters import Rate
from .. import timing
from ..batches import every_nth, joined
from ..bounds import boxes, union, without_strays
from ..rehearsal import Rehearsal
from ..worker import Checkpoint

_SAMPLES = 20
_SAMPLED_PARTICLES = 400
_MOST_PARTICLES = 20_000
_MOST_SPEED = 45
_FAINTEST = 16
"""Out of 255. What is fainter than this may be cut off."""
_LEAST_BOX = np.array([-8.0, -8, 8, 8])
_DEFAULT_HALF_SIZE = complex(100, 100)


def bounds_to_fit(effect: Effect, checkpoint: Checkpoint) -> tuple[complex, complex]:
    """The box that Fit shows. An effect that emits nothing yet gets one of a usual size."""
    if not any(layer.enabled and layer.counters for layer in effect.emitters):
        return -_DEFAULT_HALF_SIZE, _DEFAULT_HALF_SIZE
    return effect_bounds(effect, None, checkpoint)


def effect_bounds(
    effect: Effect, only: Emitter | None, checkpoint: Checkpoint
) -> tuple[complex, complex]:
    """The corners of a box around the origin and nearly all particles, from a quick, coarse run.

    With `only`, it is that layer alone that is measured, from its own position. If the
    checkpoint raises an exception, the box is of what has been seen so far.
    """
    samples: list[Batch | Ribbons] = []
    # A plug-in that fails here fails in the preview too, which is where it is reported.
    with suppress(Exception):
        for batch in _sampled_batches(effect, only, checkpoint):
            stride = len(batch) // _SAMPLED_PARTICLES + 1
            samples.append(every_nth(batch, stride) if stride > 1 else batch)
    layers = (boxes([layer], _FAINTEST) for layer in joined(samples))
    kept = [without_strays(layer) for layer in layers if len(layer)]
    left, top, right, bottom = union(np.array([_LEAST_BOX, *kept]))[0]
    return complex(left, top), complex(right, bottom)


def _sampled_batches(
    effect: Effect, only: Emitter | None, checkpoint: Checkpoint
) -> Iterator[Batch | Ribbons]:
    """Plays the effect in a few long steps, and yields what is drawn after each."""
    seconds, is_steady = timing.full_length(effect), False
    if effect.loop and not effect.rehearsal:
        seconds = min(seconds, effect.duration + timing.longest_life(effect))
        is_steady = all(map(_is_steady_stream, effect.emitters))
    capped = [
        one.changed(max_particles=_MOST_PARTICLES) if one.max_particles > _MOST_PARTICLES else one
        for one in effect.emitters
    ]
    speed = min(max(seconds / STEP / _SAMPLES, 1), _MOST_SPEED)
    place = (-only.x, -only.y) if only else ()
    rehearsal = Rehearsal(world := World())
    rehearsal.start(world.play(effect.changed(prewarm=0, emitters=capped), *place, speed=speed))
    for sample in range(_SAMPLES):
        checkpoint()
        rehearsal.skip(STEP)
        if sample % 3 == 1 or not is_steady:  # a steady stream looks much the same each time
            yield from (one for one in world.batches() if not only or one.emitter == only.name)


def _is_steady_stream(layer: Emitter) -> bool:
    return layer.length is None and all(type(counter) is Rate for counter in layer.counters)
