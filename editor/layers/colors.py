"""Gives each layer the number of a color, which it keeps while other rows come, go and move."""

from itertools import count

from ...engine import Effect
from .selection import successors


def carried_colors(colors: tuple[int, ...], before: Effect, after: Effect) -> tuple[int, ...]:
    """The numbers after an edit. A new layer takes the lowest that is free."""
    kept = {new: colors[old] for old, new in successors(before, after).items()}
    free = (number for number in count() if number not in kept.values())
    return tuple(kept[i] if i in kept else next(free) for i in range(len(after.emitters)))
