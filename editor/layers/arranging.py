"""Edits of the list of layers: inserting, moving, grouping and removing several at once."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ...engine import Effect, EffectError, Emitter
from ...engine.errors import brief
from .. import edits
from .rows import group_names, listed_under, members
from .selection import Selection

_LAYERS = ("emitters",)


class InsertionPoint(NamedTuple):
    """A place for layers to go."""

    before: int
    """The index of the layer that they go before."""
    group: str = ""
    """The group that they join there."""


def slot_after(
    effect: Effect, selection: Selection, folded: Collection[str] = ()
) -> InsertionPoint:
    """Where a new layer goes: after the selection, and in its group unless that is folded."""
    if not selection.layers:
        return InsertionPoint(0)
    last = selection.layers[-1]
    slot = InsertionPoint(last + 1, effect.emitters[last].group)
    return _outside_groups(effect, slot) if slot.group in folded else slot


def _outside_groups(effect: Effect, slot: InsertionPoint) -> InsertionPoint:
    """The slot itself or, if it is among a group's rows, the one after them. Groups do not nest."""
    listed, index = listed_under(effect), slot.before
    while 0 < index < len(listed) and listed[index] and listed[index] == listed[index - 1]:
        index += 1
    return InsertionPoint(index)


def insert(
    effect: Effect,
    layers: Sequence[Emitter],
    slot: InsertionPoint,
    groups: Collection[str] = (),
    source: Effect | None = None,
) -> Effect:
    """Adds layers as `edits.add_layers` does. Those of `groups` stay groups, under free names."""
    if groups:
        slot = _outside_groups(effect, slot)
    names: dict[str, str] = {}
    for group in sorted(groups):
        names[group] = edits.free_name(group, group_names(effect) | set(names.values()))
    placed = [layer.changed(group=names.get(layer.group, slot.group)) for layer in layers]
    return edits.add_layers(effect, placed, slot.before, source)


def duplicate(effect: Effect, selection: Selection) -> Effect:
    layers = [effect.emitters[index] for index in selection.layers]
    return insert(effect, layers, slot_after(effect, selection), selection.groups)


def remove(effect: Effect, layers: Iterable[int]) -> Effect:
    for index in sorted(layers, reverse=True):
        effect = edits.remove_at(effect, _LAYERS, index)
    return effect


def landing(effect: Effect, selection: Selection, slot: InsertionPoint) -> InsertionPoint:
    """Where the selection ends up when it is moved to a slot."""
    return _outside_groups(effect, slot) if selection.groups else slot


def move(effect: Effect, selection: Selection, slot: InsertionPoint) -> Effect:
    """Gathers the selection at the slot. A layer joins the group there, or leaves its header's."""
    slot, listed = landing(effect, selection, slot), listed_under(effect)
    moved = []
    for index in selection.layers:
        layer = effect.emitters[index]
        changes_group = layer.group not in selection.groups and (slot.group or listed[index])
        moved.append(layer.changed(group=slot.group) if changes_group else layer)
    return _gathered(effect, selection.layers, moved, slot.before)


def step(effect: Effect, selection: Selection, down: bool, folded: Collection[str] = ()) -> Effect:
    """Moves the selection by one row, which may take it into or out of an open group."""
    listed, edge = listed_under(effect), selection.layers[-1 if down else 0]
    neighbor = edge + 1 if down else edge - 1
    has_neighbor = 0 <= neighbor < len(listed)
    here = "" if selection.groups else listed[edge]
    there = listed[neighbor] if has_neighbor else ""
    if not (here or has_neighbor):
        return effect
    if here == there:
        slot = InsertionPoint(neighbor + down, here)
    elif here:
        slot = InsertionPoint(edge + down)
    elif selection.groups or there in folded:
        first = listed.index(there)
        slot = InsertionPoint(first + listed.count(there) if down else first)
    else:
        slot = InsertionPoint(edge + down, there)
    return move(effect, selection, slot)


def group(effect: Effect, layers: Sequence[int], name: str) -> Effect:
    """Gathers the layers at the first of them, or after its old group if that would be split."""
    grouped = [effect.emitters[index].changed(group=name) for index in layers]
    return _gathered(
        effect, layers, grouped, _outside_groups(effect, InsertionPoint(layers[0])).before
    )


def ungroup(effect: Effect, layers: Iterable[int]) -> Effect:
    """Dissolves each group that one of the layers is in. The order stays."""
    names = {effect.emitters[index].group for index in layers}
    return _changed(effect, [i for name in names for i in members(effect, name)], group="")


def rename_group(effect: Effect, old: str, new: str) -> Effect:
    if not new:
        raise EffectError("A group needs a name. To remove the group, choose Ungroup.")
    if new != old and new in group_names(effect):
        raise EffectError(f"{brief(new)} is not allowed: another group has that name")
    return _changed(effect, members(effect, old), group=new)


def any_enabled(effect: Effect, layers: Iterable[int]) -> bool:
    return any(effect.emitters[index].enabled for index in layers)


def switch(effect: Effect, layers: Sequence[int]) -> Effect:
    """Switches the layers off, or on if all of them are off."""
    return _changed(effect, layers, enabled=not any_enabled(effect, layers))


def _changed(effect: Effect, layers: Iterable[int], **fields: object) -> Effect:
    for index in layers:
        for name, value in fields.items():
            effect = edits.set_at(effect, (*_LAYERS, index, name), value)
    return effect


def _gathered(effect: Effect, old: Collection[int], new: Sequence[Emitter], at: int) -> Effect:
    """The effect without the layers at `old`, and with `new` ones before the layer at `at`."""
    rest = [(index, layer) for index, layer in enumerate(effect.emitters) if index not in old]
    before = [layer for index, layer in rest if index < at]
    after = [layer for index, layer in rest if index >= at]
    return effect.changed(emitters=(*before, *new, *after))
