"""Numbers each layer's color in the list, so that it keeps that color through edits."""

from itertools import count

from ...engine import Effect
from .selection import new_indexes


def colors_after_edit(colors: tuple[int, ...], before: Effect, after: Effect) -> tuple[int, ...]:
    """Each layer's color number after an edit. A new layer takes the lowest that is free."""
    kept = {new: colors[old] for old, new in new_indexes(before, after).items()}
    free = (number for number in count() if number not in kept.values())
    return tuple(kept[i] if i in kept else next(free) for i in range(len(after.emitters)))
