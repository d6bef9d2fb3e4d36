"""The commands on a layer's or a group's row, which the layer list and the timeline share."""

from collections.abc import Sequence

from PySide6.QtCore import Qt

from ...editor.layers import arranging
from ...editor.layers.rows import LayerListRow
from ..workspace import Workspace

_SHIFT, _CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def adds_to_selection(modifiers: Qt.KeyboardModifier) -> bool:
    return bool(modifiers & (_SHIFT | _CONTROL))


def select(workspace: Workspace, row_index: int, modifiers: Qt.KeyboardModifier) -> None:
    workspace.listing.select(row_index, bool(modifiers & _SHIFT), bool(modifiers & _CONTROL))


def select_unless_selected(workspace: Workspace, row_index: int) -> None:
    """Selects a right-clicked row. If it is selected already, the whole selection stays."""
    if not workspace.listing.rows[row_index].is_selected(workspace.document.whole_selection):
        workspace.listing.select(row_index)


def name_of(workspace: Workspace, row: LayerListRow) -> str:
    return row.group if row.is_header else workspace.document.effect.emitters[row.layers[0]].name


def noun_of(row: LayerListRow) -> str:
    return "group" if row.is_header else "layer"


def rename(workspace: Workspace, row: LayerListRow, typed: str) -> None:
    name = typed.strip()
    if row.is_header:
        workspace.edit("Rename group", lambda e: arranging.rename_group(e, row.group, name))
    else:
        workspace.set(("emitters", row.layers[0], "name"), name, "Rename layer")


def toggle_enabled(workspace: Workspace, layers: Sequence[int], noun: str) -> None:
    verb = "Hide" if arranging.any_enabled(workspace.document.effect, layers) else "Show"
    workspace.edit(f"{verb} {noun}", lambda effect: arranging.toggle_enabled(effect, layers))


def is_solo(workspace: Workspace, layers: Sequence[int]) -> bool:
    """Whether any of the layers is solo, so that a folded group shows a solo within it."""
    return not workspace.playback.solo.isdisjoint(_names(workspace, layers))


def toggle_solo(workspace: Workspace, layers: Sequence[int]) -> None:
    workspace.playback.toggle_solo(*_names(workspace, layers))


def _names(workspace: Workspace, layers: Sequence[int]) -> set[str]:
    return {workspace.document.effect.emitters[index].name for index in layers}
