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
    """A position in the list of layers, for inserting or moving layers to."""

    before: int
    """The index of the layer that they go before."""
    group: str = ""
    """The group that they join there."""


def insertion_point_after(
    effect: Effect, selection: Selection, folded: Collection[str] = ()
) -> InsertionPoint:
    """Where a new layer goes: after the selection, and in its group unless that is folded."""
    if not selection.layers:
        return InsertionPoint(0)
    last = selection.layers[-1]
    position = InsertionPoint(last + 1, effect.emitters[last].group)
    return _outside_groups(effect, position) if position.group in folded else position


def _outside_groups(effect: Effect, position: InsertionPoint) -> InsertionPoint:
    """The position itself or, if it is inside a group, the one after that group.

    Groups do not nest, so this is where a whole group can go.
    """
    listed, index = listed_under(effect), position.before
    while 0 < index < len(listed) and listed[index] and listed[index] == listed[index - 1]:
        index += 1
    return InsertionPoint(index)


def insert(
    effect: Effect,
    layers: Sequence[Emitter],
    position: InsertionPoint,
    groups: Collection[str] = (),
    source: Effect | None = None,
) -> Effect:
    """Adds layers, as `edits.add_layers` does, in the group that is at `position`.

    Layers that belong to one of `groups` stay in a group of their own, renamed if its name is
    taken.
    """
    if groups:
        position = _outside_groups(effect, position)
    names: dict[str, str] = {}
    for group in sorted(groups):
        names[group] = edits.free_name(group, group_names(effect) | set(names.values()))
    placed = [layer.changed(group=names.get(layer.group, position.group)) for layer in layers]
    return edits.add_layers(effect, placed, position.before, source)


def duplicate(effect: Effect, selection: Selection) -> Effect:
    layers = [effect.emitters[index] for index in selection.layers]
    return insert(effect, layers, insertion_point_after(effect, selection), selection.groups)


def remove(effect: Effect, layers: Iterable[int]) -> Effect:
    for index in sorted(layers, reverse=True):
        effect = edits.remove_at(effect, _LAYERS, index)
    return effect


def allowed_position(
    effect: Effect, selection: Selection, position: InsertionPoint
) -> InsertionPoint:
    """Where the selection can really go: selected groups cannot go inside another group."""
    return _outside_groups(effect, position) if selection.groups else position


def move(effect: Effect, selection: Selection, position: InsertionPoint) -> Effect:
    """Moves the selected layers to `position`, side by side.

    Each joins the group that is there, or leaves the one that it was listed under. The layers of a
    selected group stay in that group.
    """
    position, listed = allowed_position(effect, selection, position), listed_under(effect)
    moved = []
    for index in selection.layers:
        layer = effect.emitters[index]
        changes_group = layer.group not in selection.groups and (position.group or listed[index])
        moved.append(layer.changed(group=position.group) if changes_group else layer)
    return _moved_together(effect, selection.layers, moved, position.before)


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
        position = InsertionPoint(neighbor + down, here)
    elif here:
        position = InsertionPoint(edge + down)
    elif selection.groups or there in folded:
        first = listed.index(there)
        position = InsertionPoint(first + listed.count(there) if down else first)
    else:
        position = InsertionPoint(edge + down, there)
    return move(effect, selection, position)


def group(effect: Effect, layers: Sequence[int], name: str) -> Effect:
    """Puts the layers in a new group, at the first one's place in the list.

    If that place is inside another group, they go after it.
    """
    grouped = [effect.emitters[index].changed(group=name) for index in layers]
    return _moved_together(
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


def toggle_enabled(effect: Effect, layers: Sequence[int]) -> Effect:
    """Disables the layers, or enables them if all are disabled."""
    return _changed(effect, layers, enabled=not any_enabled(effect, layers))


def _changed(effect: Effect, layers: Iterable[int], **fields: object) -> Effect:
    for index in layers:
        for name, value in fields.items():
            effect = edits.set_at(effect, (*_LAYERS, index, name), value)
    return effect


def _moved_together(
    effect: Effect, old: Collection[int], new: Sequence[Emitter], at: int
) -> Effect:
    """The effect without the layers at `old`, and with `new` ones before the layer at `at`."""
    rest = [(index, layer) for index, layer in enumerate(effect.emitters) if index not in old]
    before = [layer for index, layer in rest if index < at]
    after = [layer for index, layer in rest if index >= at]
    return effect.changed(emitters=(*before, *new, *after))
