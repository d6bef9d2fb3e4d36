"""The rows that the layer list and the timeline show, and what clicking one selects.

A group is the layers that have one `group` name. Its header stands above the first of them. A file
may put other layers between them, for the order of drawing: the later ones then stay in their
places, outside the header's rows, and still belong to the group.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...engine import Effect
from .selection import Selection


class LayerListRow(NamedTuple):
    layers: tuple[int, ...]
    """A layer's index, or for a header those of its whole group."""
    group: str = ""
    """The group that the row is the header of, or is listed under."""
    is_header: bool = False
    is_folded: bool = False

    def is_selected(self, selection: Selection) -> bool:
        if self.is_header:
            return self.group in selection.groups
        return self.layers[0] in selection.layers

    def drags(self, selection: Selection) -> bool:
        """Whether dragging the row drags the selection. A selected group's layer comes alone."""
        is_in_selected_group = not self.is_header and self.group in selection.groups
        return self.is_selected(selection) and not is_in_selected_group

    def hides_selected(self, selection: Selection) -> bool:
        return self.is_folded and not set(self.layers).isdisjoint(selection.layers)


def members(effect: Effect, group: str) -> tuple[int, ...]:
    return tuple(index for index, layer in enumerate(effect.emitters) if layer.group == group)


def group_names(effect: Effect) -> set[str]:
    return {layer.group for layer in effect.emitters} - {""}


def listed_under(effect: Effect) -> list[str]:
    """For each layer, the group whose header it is listed under, or ""."""
    found: list[str] = []
    for layer in effect.emitters:
        is_apart = layer.group in found and found[-1] != layer.group
        found.append("" if is_apart else layer.group)
    return found


def rows_of(effect: Effect, folded: Collection[str] = ()) -> list[LayerListRow]:
    rows, above = [], ""
    for index, group in enumerate(listed_under(effect)):
        if group and group != above:
            rows.append(LayerListRow(members(effect, group), group, True, group in folded))
        if effect.emitters[index].group not in folded:
            rows.append(LayerListRow((index,), group))
        above = group
    return rows


def current_row(rows: Sequence[LayerListRow], selection: Selection) -> int:
    """The current layer's row, or its header's if the group is selected or folded. Or else -1."""
    for place, row in enumerate(rows):
        stands_for_it = not row.is_header or row.is_folded or row.group in selection.groups
        if stands_for_it and selection.current in row.layers:
            return place
    return -1


def only(effect: Effect, row: LayerListRow) -> Selection:
    return Selection.of(effect, row.layers[0], row.layers, [row.group] if row.is_header else [])


def toggled(effect: Effect, selection: Selection, row: LayerListRow) -> Selection:
    """With the row added or taken out. The last selected row stays."""
    if not row.is_selected(selection):
        added = only(effect, row)
        layers, groups = selection.layers + added.layers, selection.groups | added.groups
        return Selection.of(effect, added.current, layers, groups)
    rest = [index for index in selection.layers if index not in row.layers]
    if not rest:
        return selection
    current = selection.current if selection.current in rest else rest[-1]
    return Selection.of(effect, current, rest, selection.groups)


def extended(
    effect: Effect, selection: Selection, rows: Sequence[LayerListRow], to: int
) -> Selection:
    """The rows from the current one to `to`. An open header on the way does not add its layers."""
    first, last = sorted((current_row(rows, selection), to))
    spanned = rows[first : last + 1]
    counted = [spanned[0], spanned[-1], *(r for r in spanned if r.is_folded or not r.is_header)]
    layers = [index for row in counted for index in row.layers]
    groups = [row.group for row in spanned if row.is_header]
    return Selection.of(effect, selection.current, layers, groups)
