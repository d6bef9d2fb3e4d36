"""What both engines work out from a layer before it plays: its counters' times, and its ranges."""

from typing import NamedTuple

import numpy as np

from ..arrays import STEP, STEPS_PER_SECOND, Array
from ..chance import salt
from ..counters import Counter, Pixels
from ..model.values import ends
from ..particles.copies import SLACK
from .bindings import RANGES
from .effect import Effect
from .emitter import Emitter
from .parts import scoped


class RunningCounter(NamedTuple):
    """A counter that is switched on, with what its births need."""

    counter: Counter
    scope: str
    salt: int
    first_serial: int
    """The start of its particles' serial numbers, which order those born in one instant."""
    quiet_from: float
    """The phase after which it makes nothing."""


def cycle_steps(effect: Effect) -> float:
    """The length of the effect's cycle, in steps."""
    return round(effect.duration * STEPS_PER_SECOND, 9)


def window_steps(emitter: Emitter, cycle: float) -> tuple[float, float]:
    """The phases between which a layer's counters run."""
    first, last = emitter.window(cycle * STEP)
    return round(first * STEPS_PER_SECOND, 9), round(last * STEPS_PER_SECOND, 9)


def running_counters(emitter: Emitter, cycle: float) -> list[RunningCounter]:
    first, last = window_steps(emitter, cycle)
    return [
        RunningCounter(
            counter,
            scope,
            salt(emitter.stream, scope),
            rank << 24,
            first + counter.last_time() * STEPS_PER_SECOND + SLACK,
        )
        for rank, (scope, counter) in enumerate(scoped(emitter.counters))
        if counter.enabled and emitter.enabled and first <= last
    ]


def range_table(emitter: Emitter) -> Array:
    """A row of each range's minimum, and a row of each one's spread."""
    pairs = [ends(getattr(emitter, name)) for name in RANGES]
    spreads = [high - low if high != low else 0 for low, high in pairs]
    return np.array([[low for low, _ in pairs], spreads], np.float32)


def keeps_order(emitter: Emitter, period: float | None) -> bool:
    """Whether a layer's particles must stay in order of birth, which makes deaths cost more.

    Blends other than normal look alike in any order, but children are born in their parents' order.
    """
    is_parent = any(behavior.children() for behavior in emitter.behaviors)
    return emitter.look.blend == "normal" or is_parent or bool(period)


def needs_sprite_size(emitter: Emitter) -> bool:
    """Whether the simulation depends on how large the layer's sprite is."""
    has_grid = any(isinstance(counter, Pixels) for counter in emitter.counters)
    return has_grid or emitter.fit_radius is not None


def prewarm_steps(effect: Effect) -> int:
    return int(effect.prewarm * STEPS_PER_SECOND + SLACK)
