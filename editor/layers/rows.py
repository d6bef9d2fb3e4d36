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
    """One row of the layer list: a layer, or a group's header."""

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

    def drags_selection(self, selection: Selection) -> bool:
        """Whether dragging this row moves the whole selection.

        It does if the row is selected, except that one layer of a selected group can be dragged out
        of it alone.
        """
        is_in_selected_group = not self.is_header and self.group in selection.groups
        return self.is_selected(selection) and not is_in_selected_group

    def hides_selected(self, selection: Selection) -> bool:
        """Whether this is a folded group with a selected layer in it."""
        return self.is_folded and not set(self.layers).isdisjoint(selection.layers)


def members(effect: Effect, group: str) -> tuple[int, ...]:
    """The indexes of a group's layers."""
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
    """The visible rows from top to bottom, with these groups folded."""
    rows, above = [], ""
    for index, group in enumerate(listed_under(effect)):
        if group and group != above:
            rows.append(LayerListRow(members(effect, group), group, True, group in folded))
        if effect.emitters[index].group not in folded:
            rows.append(LayerListRow((index,), group))
        above = group
    return rows


def current_row(rows: Sequence[LayerListRow], selection: Selection) -> int:
    """The index of the current layer's row, or -1 if there are no layers.

    It is the header's row if the layer's group is selected or folded.
    """
    for place, row in enumerate(rows):
        stands_for_it = not row.is_header or row.is_folded or row.group in selection.groups
        if stands_for_it and selection.current in row.layers:
            return place
    return -1


def only(effect: Effect, row: LayerListRow) -> Selection:
    """The selection after a plain click: this row alone."""
    return Selection.of(effect, row.layers[0], row.layers, [row.group] if row.is_header else [])


def toggled(effect: Effect, selection: Selection, row: LayerListRow) -> Selection:
    """The selection after Ctrl+click: the row is added, or removed unless it is the only one."""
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
    """The selection after Shift+click: the rows from the current one to `to`.

    An unfolded header between the two does not add those of its layers that lie outside the range.
    """
    first, last = sorted((current_row(rows, selection), to))
    spanned = rows[first : last + 1]
    counted = [spanned[0], spanned[-1], *(r for r in spanned if r.is_folded or not r.is_header)]
    layers = [index for row in counted for index in row.layers]
    groups = [row.group for row in spanned if row.is_header]
    return Selection.of(effect, selection.current, layers, groups)
