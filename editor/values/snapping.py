"""Round numbers for drags, grids and rulers."""

import math


def snapped(value: float, step: float) -> float:
    """The nearest multiple of `step`, without float error such as 0.30000000000000004."""
    return round(round(value / step) * step, 9) + 0.0


def round_step(least: float) -> float:
    """The smallest of 1, 2 or 5 times a power of ten that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * 0.999999)
