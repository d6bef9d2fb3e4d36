"""What each layer costs along the effect's timeline, measured in runs of their own."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter
from typing import NamedTuple

import numpy as np

from ..engine import Batch, Effect, Ribbons, limits
from ..engine.arrays import STEP, STEPS_PER_SECOND, Array
from ..engine.render.base import Camera
from ..engine.render.software import PygameRenderer, pygame
from . import timing
from .batches import every_nth
from .preview.fill import filled_pixels, work_per_particle
from .preview.run import Run
from .preview.stage import Stage
from .worker import Checkpoint

SCREEN = (1920, 1080)
_SCREEN_PIXELS = math.prod(SCREEN)
_MOST_SAMPLES = 600
_TRIES = 5
"""Each timing is the least of this many, since other threads only ever add time."""
_MOST_TIMED_PIXELS = 1e7
"""For a layer that fills more, a sample is drawn and its time is scaled up."""

_DrawList = list[Batch | Ribbons]


class Costs(NamedTuple):
    """An effect's measured costs. Each array but `times` has a row for each layer."""

    effect: Effect
    times: Array
    counts: Array
    """Live particles at each time."""
    pixels: Array
    """The area of its quads at each time, at 100%."""
    simulate: Array
    """Seconds for one step, when it has the most particles."""
    draw: Array
    """Seconds to draw it in software, when it has the most pixels."""


def measure_costs(effect: Effect, stage: Stage, checkpoint: Checkpoint) -> Costs:
    """Plays the effect once for its counts and areas, then times each layer at its busiest.

    An effect of up to ten seconds is sampled at every step, and a longer one more coarsely.
    """
    steps = math.ceil(
        min(timing.full_length(effect), limits.SKIP_SECONDS) * STEPS_PER_SECOND - 1e-6
    )
    times = np.arange(0, steps + 1, math.ceil(steps / _MOST_SAMPLES) or 1) * STEP
    rows = {layer.name: row for row, layer in enumerate(effect.emitters)}
    counts, pixels = np.zeros((2, len(rows), len(times)))
    heaviest: dict[str, _DrawList] = {}
    run = Run(effect, stage)
    for sample, time in enumerate(times.tolist()):
        run.play_to(time, checkpoint)
        layers: dict[str, _DrawList] = {}
        for batch in filter(len, run.world.batches(exact=True)):
            layers.setdefault(batch.emitter, []).append(batch)
        for name, batches in layers.items():
            area = sum(filled_pixels(batch, 1, _SCREEN_PIXELS) for batch in batches)
            if area > pixels[rows[name]].max():
                heaviest[name] = [every_nth(batch, 1) for batch in batches]
            pixels[rows[name], sample] = area
            counts[rows[name], sample] = sum(len(b) for b in batches if isinstance(b, Batch))
    simulate = [
        _simulation_seconds(effect, stage, name, float(times[counts[row].argmax()]), checkpoint)
        if name in heaviest
        else 0.0
        for name, row in rows.items()
    ]
    surface, middle = pygame.Surface(SCREEN, depth=32), stage.anchor
    with PygameRenderer() as renderer:
        camera = Camera.centered(SCREEN, middle.real, middle.imag)
        paint = partial(renderer.draw, surface, camera=camera)
        draw = [_drawing_seconds(paint, heaviest.get(name, []), checkpoint) for name in rows]
    return Costs(effect, times, counts, pixels, np.array(simulate), np.array(draw))


def _simulation_seconds(
    effect: Effect, stage: Stage, name: str, time: float, checkpoint: Checkpoint
) -> float:
    """The time that the layer adds to a step, beyond that of the layers that spawn into it."""

    def step_of(names: set[str]) -> float:
        layers = [
            one if one.name in names else one.changed(enabled=False) for one in effect.emitters
        ]
        run = Run(effect.changed(emitters=layers), stage)
        run.play_to(time, checkpoint)
        return _least_seconds(partial(run.world.skip, STEP), checkpoint)

    ancestors = _ancestors(effect, name)
    return max(step_of({name, *ancestors}) - step_of(ancestors), 0)


def _ancestors(effect: Effect, name: str) -> set[str]:
    """The layers that spawn into this one, directly or through others."""
    found = {name}
    for other in reversed(effect.step_order()):  # children come before their parents
        if any(found.intersection(each.children()) for each in effect.emitter(other).behaviors):
            found.add(other)
    return found - {name}


def _drawing_seconds(
    paint: Callable[[_DrawList], None], batches: Sequence[Batch | Ribbons], checkpoint: Checkpoint
) -> float:
    """The time to draw the batches, less the cost of an empty call, which all layers share."""
    if not batches:
        return 0.0
    work = sum(work_per_particle(batch, 1, _SCREEN_PIXELS) * len(batch) for batch in batches)
    some = [every_nth(batch, math.ceil(work / _MOST_TIMED_PIXELS)) for batch in batches]
    seconds, idle = (_least_seconds(partial(paint, drawn), checkpoint) for drawn in (some, []))
    return max(seconds - idle, 0) * sum(map(len, batches)) / sum(map(len, some))


def _least_seconds(work: Callable[[], object], checkpoint: Checkpoint) -> float:
    seconds = []
    for _ in range(_TRIES):
        checkpoint()
        start = perf_counter()
        work()
        seconds.append(perf_counter() - start)
    return min(seconds)
