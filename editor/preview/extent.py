"""Which part of the world an effect fills."""

import contextlib

import numpy as np

from ...engine import Batch, Effect, Emitter, Ribbons, World
from ...engine.arrays import STEP
from ...engine.counters import Rate
from .. import timing
from ..rehearsal import Rehearsal
from ..worker import Checkpoint

_SAMPLES = 20
_SAMPLED_PARTICLES = 400
_MOST_PARTICLES = 20_000
_ONE_STRAY_IN = 50
"""On each side, the outermost one in this many particles is left out of the box."""
_LEAST_HALF_SIZE = complex(8, 8)
_DEFAULT_HALF_SIZE = complex(100, 100)


def bounds_to_fit(effect: Effect, checkpoint: Checkpoint) -> tuple[complex, complex]:
    """The box that Fit shows. An effect that emits nothing yet gets one of a usual size."""
    if not any(layer.enabled and layer.counters for layer in effect.emitters):
        return -_DEFAULT_HALF_SIZE, _DEFAULT_HALF_SIZE
    return effect_bounds(effect, None, checkpoint)


def effect_bounds(
    effect: Effect, only: Emitter | None, checkpoint: Checkpoint
) -> tuple[complex, complex]:
    """The corners of a box round the origin and all but the strays, from a quick, coarse run.

    With `only`, it is that layer alone that is measured, from its own position. If the
    checkpoint raises an exception, the box is of what has been seen so far.
    """
    lows, highs = (
        [[-_LEAST_HALF_SIZE.real, -_LEAST_HALF_SIZE.imag]],
        [[_LEAST_HALF_SIZE.real, _LEAST_HALF_SIZE.imag]],
    )
    corners: dict[tuple[str, type], list[np.ndarray]] = {}
    seconds = timing.span(effect)
    if effect.loop and not effect.rehearsal:
        seconds = min(seconds, effect.duration + timing.longest_life(effect))
    is_steady = (
        effect.loop and not effect.rehearsal and all(map(_is_steady_stream, effect.emitters))
    )
    rehearsal = Rehearsal(world := World())
    # A plug-in that fails here fails in the preview too, which is where it is reported.
    with contextlib.suppress(Exception):
        capped = [
            one.changed(max_particles=_MOST_PARTICLES)
            if one.max_particles > _MOST_PARTICLES
            else one
            for one in effect.emitters
        ]
        speed = min(max(seconds / STEP / _SAMPLES, 1), 45)
        place = (-only.x, -only.y) if only else ()
        rehearsal.start(world.play(effect.changed(prewarm=0, emitters=capped), *place, speed=speed))
        for sample in range(_SAMPLES):
            checkpoint()
            rehearsal.skip(STEP)
            # A steady stream looks much the same from one sample to the next.
            for batch in world.batches() if sample % 3 == 1 or not is_steady else ():
                if not only or only.name == batch.emitter:
                    boxes = _corners(batch) if isinstance(batch, Batch) else _strip_corners(batch)
                    corners.setdefault((batch.emitter, type(batch)), []).append(boxes)
    for layer in corners.values():
        if len(boxes := np.concatenate(layer)):
            boxes.sort(axis=0)
            strays = len(boxes) // _ONE_STRAY_IN
            lows.append(boxes[strays, :2].tolist())
            highs.append(boxes[-1 - strays, 2:].tolist())
    return complex(*np.min(lows, axis=0)), complex(*np.max(highs, axis=0))


def _is_steady_stream(layer: Emitter) -> bool:
    return layer.length is None and all(type(counter) is Rate for counter in layer.counters)


def _corners(batch: Batch) -> np.ndarray:
    """A (left, top, right, bottom) row for each of a sample of the visible particles.

    A faint sprite gets a smaller box, since its soft edge cannot be seen.
    """
    some = slice(None, None, len(batch) // _SAMPLED_PARTICLES + 1)
    position, alpha = batch.position[some], batch.color[some, 3:] / 255
    half = abs(batch.size[some]).mean(1, keepdims=True) / 2 * np.sqrt(alpha)
    boxes = np.hstack([position - half, position + half])
    return boxes[(alpha[:, 0] > 0.06) & np.isfinite(boxes).all(1)]


def _strip_corners(strips: Ribbons) -> np.ndarray:
    """A box for each strip, so that the end of a beam is not taken for a stray."""
    some = slice(None, None, len(strips) // _SAMPLED_PARTICLES + 1)
    center, half = strips.center[some], abs(strips.side[some])
    boxes = np.hstack([(center - half).min(1), (center + half).max(1)])
    return boxes[(strips.color[some, :, 3].max(1) > 15) & np.isfinite(boxes).all(1)]
