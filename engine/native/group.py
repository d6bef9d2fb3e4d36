"""Playing copies in the player."""

from __future__ import annotations

import struct
from collections.abc import Collection, Sequence
from copy import copy, deepcopy
from ctypes import c_bool, c_double, c_int32, c_int64, c_void_p, memmove, string_at
from functools import partial
from typing import Any, Literal

import numpy as np

from ..effects.bindings import RANGES
from ..effects.births import cycle_steps, running_counters
from ..effects.effect import Effect
from ..effects.emitter import Emitter
from ..effects.parts import running
from ..effects.triggers import event_sources
from ..particles.events import EventRecord
from ..particles.looks import BirthLook, Looks
from ..particles.state import (
    BIRTHS,
    BURST_BIRTHS,
    CARRY,
    CYCLE,
    OTHER_BIRTHS,
    PHASE,
    STATUS,
    CopyState,
    Counts,
    LayerParticles,
    PlayerLayer,
    Pose,
    SpriteSizes,
    UpdateSteps,
)
from ..particles.trails import PATH
from ..zones.solids import Solids
from . import api
from .columns import row_count, to_storage, to_table
from .effect import image_readers, load_effect, load_recipe, own_columns
from .looks import LoadedLooks
from .writer import Loaded
from .zones import loaded_level


class _Layer:
    """What Python keeps of one of a group's layers: names, and the looks that are loaded."""

    def __init__(self, place: int, emitter: Emitter, effect: Effect) -> None:
        self.place = place
        self.emitter = emitter
        self.own_columns = own_columns(emitter)
        counters = running_counters(emitter, cycle_steps(effect))
        self.count_names = [BURST_BIRTHS, OTHER_BIRTHS, STATUS, PHASE, CYCLE]
        self.count_names += [(each.scope, name) for each in counters for name in (BIRTHS, CARRY)]
        self.looks = Looks(emitter.look)
        self.loaded_looks = LoadedLooks()
        self.has_glow = False


class NativeGroup:
    """A `Group` of the player. That protocol says what each public method does."""

    engine: Literal["native", "python"] = "native"
    _host, _free = api.HOST, api.group_free  # still here when modules are torn down
    address = 0

    def __init__(self, effect: Effect, period: float | None, sprite_sizes: SpriteSizes) -> None:
        self.effect = effect
        self._load = partial(load_effect, effect, period, sprite_sizes)
        self._loaded = self._load()
        self._event_sources = event_sources(effect)
        self._level: Solids | None = None
        self._readers = image_readers(effect.emitters)
        self._pictures = [part._pictures() for part in self._readers]
        self._layers = {
            emitter.name: _Layer(place, emitter, effect)
            for place, emitter in enumerate(effect.emitters)
        }
        self._states: dict[int, CopyState] = {}
        self._recipes: dict[int, dict[str, tuple[Emitter, Loaded]]] = {}
        """The birth values that copies have of their own, by slot and layer."""
        self._take_over(api.group_new(api.HOST, self._loaded.address))

    def _take_over(self, address: int | None) -> None:
        """Takes ownership of a group that the player has just allocated."""
        if not address:
            raise api.out_of_memory()
        self.address = address
        for layer in self._layers.values():
            self._load_looks(layer)

    def __del__(self) -> None:
        if self.address:
            self._free(self.address)

    def __deepcopy__(self, memo: dict[int, Any]) -> NativeGroup:
        twin = NativeGroup.__new__(NativeGroup)
        vars(twin).update(vars(self), address=0)
        twin._layers = {name: copy(layer) for name, layer in self._layers.items()}
        for layer in twin._layers.values():
            layer.looks, layer.loaded_looks = deepcopy(layer.looks), LoadedLooks()
        twin._states = {}
        twin._recipes = {slot: dict(recipes) for slot, recipes in self._recipes.items()}
        twin._take_over(api.group_clone(self.address))
        return twin

    # Copies

    def add(self, state: CopyState) -> int:
        if (slot := api.slot_add(self.address, state)) < 0:
            raise api.out_of_memory()
        return slot

    def remove(self, slots: list[int]) -> None:
        for slot in slots:
            self._states.pop(slot, None)
            api.slot_remove(self.address, slot)
            self._recipes.pop(slot, None)

    def state(self, slot: int) -> CopyState:
        state = self._states.get(slot)
        if state is None:
            address = api.slot_state_of(self.address, slot)
            state = self._states[slot] = CopyState.from_address(address)
        return state

    def count(self, slot: int | None = None) -> int:
        return api.group_count(self.address) if slot is None else api.slot_count(self.address, slot)

    def finished(self) -> list[int]:
        if not (count := api.group_finished(self.address, None)):
            return []
        slots = (c_int32 * count)()
        api.group_finished(self.address, slots)
        return list(slots)

    def catch_up(self, slot: int) -> None:
        api.check(api.slot_catch_up(self.address, slot))

    def start(self, slot: int, prewarm: int) -> None:
        api.check(api.slot_start(self.address, slot, prewarm))

    def skip(self, slot: int, steps: int) -> None:
        api.check(api.slot_skip(self.address, slot, steps))

    def start_layer(self, slot: int, layer: str) -> None:
        api.check(api.slot_start_layer(self.address, slot, self._layers[layer].place))

    def clear(self, slot: int, layer: str | None = None) -> None:
        place = -1 if layer is None else self._layers[layer].place
        api.check(api.slot_clear(self.address, slot, place))

    def set_asleep(self, slot: int, asleep: bool) -> None:
        api.slot_set_asleep(self.address, slot, asleep)

    def set_factors(self, slot: int, layer: str, factors: Sequence[float]) -> None:
        data = struct.pack(f"{len(factors)}f", *factors)
        memmove(api.slot_factors(self.address, slot, self._layers[layer].place), data, len(data))

    def set_recipe(self, slot: int, recipe: Emitter) -> None:
        last, loaded = self._recipes.get(slot, {}).get(recipe.name, (None, None))
        if last is None or loaded is None or not _differs_only_in_look(last, recipe):
            loaded = load_recipe(recipe, self.effect)
        self._give_recipe(slot, recipe, loaded)

    def _give_recipe(self, slot: int, recipe: Emitter, loaded: Loaded) -> None:
        layer = self._layers[recipe.name]
        look = self._look_number(layer, recipe)
        api.slot_set_recipe(self.address, slot, layer.place, loaded.address, look)
        self._recipes.setdefault(slot, {})[recipe.name] = recipe, loaded

    def burst(self, slot: int, layer: str, count: int, pose: Pose, recipe: Emitter | None) -> None:
        chosen, own_values = self._layers[layer], (None, 0)
        if recipe:
            loaded = load_recipe(recipe, self.effect)
            own_values = loaded.address, self._look_number(chosen, recipe)
        place = (c_double * 5)(*pose)
        api.check(api.slot_burst(self.address, slot, chosen.place, count, place, *own_values))

    # Moving copies between groups

    def counts(self, slot: int, layer: str) -> Counts:
        names = self._layers[layer].count_names
        counts = api.slot_counts(self.address, slot, self._layers[layer].place)
        return dict(zip(names, counts[: len(names)], strict=True))

    def set_counts(self, slot: int, layer: str, counts: Counts) -> None:
        ours = api.slot_counts(self.address, slot, self._layers[layer].place)
        for place, name in enumerate(self._layers[layer].count_names):
            ours[place] = counts.get(name, ours[place])

    def particles(self, slot: int, layer: str) -> LayerParticles:
        chosen = self._layers[layer]
        count = api.slot_layer_count(self.address, slot, chosen.place)
        table = np.empty((row_count(chosen.own_columns), count), np.float32)
        present = api.slot_export(self.address, slot, chosen.place, table.ctypes.data)
        return LayerParticles(to_storage(table, present, chosen.own_columns), chosen.looks)

    def set_particles(
        self, slot: int, layer: str, particles: LayerParticles, fresh: Collection[str]
    ) -> None:
        chosen, storage = self._layers[layer], particles.storage
        if "look" in storage.extras:
            self._forget_unused_looks(chosen)
            storage.extras["look"] = chosen.looks.renumber(storage.extras["look"], particles.looks)
            self._load_looks(chosen)
        chosen.has_glow |= "glow" in storage.extras
        table, present = to_table(storage, chosen.own_columns)
        scopes = running(chosen.emitter.behaviors)
        fresh_bits = sum(1 << index for index, scope in enumerate(scopes) if scope in fresh)
        contents = table.ctypes.data, storage.count, present, fresh_bits, PATH in storage.extras
        api.check(api.slot_import(self.address, slot, chosen.place, *contents))

    # The whole group

    def advance(self, steps: UpdateSteps) -> None:
        GroupList([self]).advance(steps)

    def preview(self, fraction: float) -> NativeGroup:
        twin = deepcopy(self)
        api.check(api.group_live_part(twin.address, fraction))
        return twin

    def drawable(self, layer: str) -> PlayerLayer:
        return PlayerLayer(self.address, self._layers[layer].place, self._layers[layer].has_glow)

    def set_level(self, level: Solids | None) -> None:
        api.group_set_level(self.address, loaded_level(level).address if level else None)
        self._level = level

    def take_events(self) -> tuple[list[EventRecord], int]:
        address, dropped = c_void_p(), c_int64()
        if not (count := api.group_take_events(self.address, address, dropped)):
            return [], dropped.value
        events = api.EVENT.iter_unpack(string_at(address, count * api.EVENT.size))
        names = self._event_sources
        records = [EventRecord(slot, *names[source], *rest) for slot, source, *rest in events]
        return records, dropped.value

    def reload_masks(self) -> None:
        if (pictures := [part._pictures() for part in self._readers]) != self._pictures:
            loaded = self._load()
            api.group_reload(self.address, loaded.address)
            self._loaded, self._pictures = loaded, pictures
        for slot, own in self._recipes.items():
            for recipe, _ in own.values():
                if recipe.zone._pictures():
                    self._give_recipe(slot, recipe, load_recipe(recipe, self.effect))

    def trim(self) -> None:
        api.group_trim(self.address)
        for layer in self._layers.values():
            self._forget_unused_looks(layer)
            self._load_looks(layer)

    # Looks

    def _look_number(self, layer: _Layer, recipe: Emitter) -> int:
        if layer.looks.needs_pruning:
            self._forget_unused_looks(layer)
        number = layer.looks.number(BirthLook.of(recipe.look))
        try:
            layer.loaded_looks.load(layer.looks, number)
        finally:
            api.group_set_looks(self.address, layer.place, layer.loaded_looks.address)
        return number

    def _load_looks(self, layer: _Layer) -> None:
        try:
            layer.loaded_looks.load_all(layer.looks)
        finally:
            api.group_set_looks(self.address, layer.place, layer.loaded_looks.address)

    def _forget_unused_looks(self, layer: _Layer) -> None:
        used = (c_bool * len(layer.looks.variants))()
        api.group_mark_looks(self.address, layer.place, used)
        layer.looks.keep_only(list(used))


def _differs_only_in_look(one: Emitter, other: Emitter) -> bool:
    """Whether two recipes share all but their look, so that the second need not be compiled.

    It compares by identity, to be quick.
    """
    return all(getattr(one, name) is getattr(other, name) for name in (*RANGES, "zone", "counters"))


class GroupList:
    """Groups that step in one call, so that an update costs Python the same however many play."""

    def __init__(self, groups: Sequence[NativeGroup]) -> None:
        self._groups = groups
        self._addresses = (c_void_p * len(groups))(*(group.address for group in groups))

    def __deepcopy__(self, memo: dict[int, Any]) -> GroupList:
        return GroupList(deepcopy(self._groups, memo))

    def advance(self, steps: UpdateSteps) -> bool:
        """Steps all the groups, and says whether any copy is now finished."""
        finished = api.advance(self._addresses, len(self._groups), steps)
        if finished < 0:
            raise api.out_of_memory()
        return finished > 0
