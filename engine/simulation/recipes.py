"""Birth values that differ from copy to copy within one pool.

A recipe is an `Emitter` that holds one copy's own birth values, as `Copy.configure` has set them.
"""

import numpy as np

from ..arrays import Array
from ..chance import Chance
from ..counters import Rate
from ..effects.births import range_table
from ..effects.emitter import Emitter
from ..effects.parts import running
from ..particles.columns import Columns


class Recipes:
    """Keeps each copy's own values in the pool's slots, in columns that exist only once needed."""

    def __init__(self, emitter: Emitter, slots: Columns) -> None:
        self._emitter = emitter
        self._slots = slots
        self._ranges = range_table(emitter)[..., None]
        self._zones = [emitter.zone]

    def assign(self, slot: int, recipe: Emitter, look: int) -> None:
        slots, ranges = self._slots, range_table(recipe)
        if "ranges" in slots or not np.array_equal(ranges, self._ranges[..., 0]):
            slots.ensure("ranges", self._ranges, ranges.shape)[..., slot] = ranges
        if "look" in slots or look:
            slots.ensure("look", dtype=np.int32)[slot] = look
        if "zone" in slots or recipe.zone != self._emitter.zone:
            self._assign_zone(slot, recipe)
        usual = running(self._emitter.counters)
        for scope, counter in running(recipe.counters).items():
            shared, name = usual[scope], f"{scope} per second"
            if type(counter) is not Rate or type(shared) is not Rate:
                continue
            if name in slots or counter != shared:
                slots.ensure(name, shared.per_second, dtype=float)[slot] = counter.per_second

    def _assign_zone(self, slot: int, recipe: Emitter) -> None:
        numbers = self._slots.ensure("zone", dtype=np.int32)
        numbers[slot] = 0
        if recipe.zone not in self._zones:
            # Zones that no copy uses any more are overwritten, so the list stays short.
            spare = min(set(range(1, len(self._zones) + 1)) - set(numbers.tolist()))
            self._zones[spare : spare + 1] = [recipe.zone]
        numbers[slot] = self._zones.index(recipe.zone)

    def rates(self, scope: str) -> Array | None:
        """Each copy's rate for a counter, if any copy has its own."""
        return self._slots.get(f"{scope} per second")

    def ranges(self, owner: Array) -> Array:
        """Each range's minimum and spread, for each particle or for all."""
        own = self._slots.get("ranges")
        return self._ranges if own is None else own.take(owner, axis=-1)

    def looks(self, owner: Array) -> Array | None:
        """Each particle's look number, if any copy has its own."""
        own = self._slots.get("look")
        return None if own is None else own[owner]

    def sample_zones(self, owner: Array, chance: Chance) -> tuple[Array, Array]:
        """Each particle's offset from the layer, and the center of its zone."""
        if "zone" not in self._slots:
            return self._emitter.zone.sample(chance), self._emitter.zone.center
        points, centers = np.empty((2, 2, len(chance)), np.float32)
        numbers = np.broadcast_to(self._slots["zone"][owner], len(chance))
        for number in np.unique(numbers):
            zone, chosen = self._zones[number], numbers == number
            points[:, chosen], centers[:, chosen] = zone.sample(chance[chosen]), zone.center
        return points, centers
