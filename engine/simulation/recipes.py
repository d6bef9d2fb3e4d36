"""Birth values that differ from copy to copy, or from burst to burst, within one pool."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..effects.emitter import Emitter
from ..particles.looks import BirthLook, Looks
from .births import range_table

if TYPE_CHECKING:
    from .pool import Pool


def set_birth_values(pool: Pool, slot: int, recipe: Emitter) -> None:
    """Gives one copy its own. The columns for them exist only once needed."""
    slots, ranges, look = pool.slots, range_table(recipe), BirthLook.of(recipe.look)
    pool.emission.set_rates(slot, recipe)
    current = slots["ranges"][..., slot, None] if "ranges" in slots else pool.ranges
    if not (ranges == current).all():
        slots.ensure("ranges", pool.ranges, ranges.shape[:2])[..., slot] = ranges[..., 0]
        pool.emission.forget_seedlings()
    if look != pool.looks.variants[slots["look"][slot] if "look" in slots else 0]:
        forget_unused_looks(pool)
        slots.ensure("look", dtype=np.int32)[slot] = pool.look_number(look)
    if recipe.zone != pool.zones[slots["zone"][slot] if "zone" in slots else 0]:
        pool.emission.forget_seedlings()
        numbers = slots.ensure("zone", dtype=np.int32)
        numbers[slot] = 0
        if recipe.zone not in pool.zones:
            # Zones that no copy uses any more are overwritten, so the list stays short.
            spare = min(set(range(1, len(pool.zones) + 1)) - set(numbers.tolist()))
            pool.zones[spare : spare + 1] = [recipe.zone]
        numbers[slot] = pool.zones.index(recipe.zone)


def forget_unused_looks(pool: Pool) -> None:
    variants = pool.looks.variants
    if len(variants) == 1:
        return
    columns = [pool.storage.optional("look")[: pool.storage.count]]
    columns += [pool.slots["look"]] if "look" in pool.slots else []
    used = np.unique(np.concatenate([[0], *columns]))
    if len(used) < len(variants):
        for column in columns:
            column[:] = used.searchsorted(column)
        pool.looks = Looks(pool.emitter.look, [variants[number] for number in used])
