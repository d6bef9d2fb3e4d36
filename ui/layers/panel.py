"""The layer list, with the commands that act on the selected layer."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget

from ...editor import edits
from ...editor.layers import kinds as new_layers
from ...editor.layers.transfer import copy_layer, paste_layers
from ...editor.preview.stage import needs_motion
from ...engine import Effect, EffectError
from ..widgets.actions import Keys, command, tool_button
from ..widgets.buttons import temporary_menu
from ..widgets.layouts import column_of
from ..widgets.picker import Option, Picker
from ..workspace import Workspace
from .layer_list import LayerList

_LAYERS = ("emitters",)


class LayerPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self.list = LayerList()
        new = partial(command, self)
        add = new("&Add Layer", self._add, "Ctrl+L", icon="plus")
        kinds = new("Add a &Kind of Layer…", self._offer_kinds, "Ctrl+Shift+L", icon="creation")
        duplicate = new("&Duplicate Layer", self._duplicate, "Ctrl+D", icon="content-duplicate")
        rename = new("Re&name Layer", self._start_renaming, "F2")
        hide = new("&Hide or Show Layer", self._toggle_selected, "Ctrl+Shift+H")
        up = new("Move Layer &Up", partial(self._step, -1), "Ctrl+[", icon="arrow-up")
        down = new("Move Layer Do&wn", partial(self._step, 1), "Ctrl+]", icon="arrow-down")
        delete = new("De&lete Layer", self._delete, "Del", "Backspace", icon="trash-can-outline")
        cut = new("Cu&t Layer", self._cut, Keys.Cut)
        copy = new("&Copy Layer", self._copy, Keys.Copy)
        paste = new("&Paste Layer", self._paste, Keys.Paste)
        self.layer_actions = [add, kinds, duplicate, rename, hide, up, down, delete]
        self.clipboard_actions = [cut, copy, paste]
        self._needing_a_layer = [duplicate, rename, hide, up, down, delete, cut, copy]
        # Elsewhere, Delete belongs to a curve's key or a polygon's point.
        delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.list.addAction(delete)

        buttons = QHBoxLayout()
        buttons.setContentsMargins(4, 2, 4, 2)
        buttons.setSpacing(2)
        add_button, self.kinds_button = tool_button(add), tool_button(kinds)
        for button in (add_button, self.kinds_button, *map(tool_button, (duplicate, up, down))):
            buttons.addWidget(button)
        buttons.addStretch()
        buttons.addWidget(tool_button(delete))
        layout = column_of(self, 0)
        layout.addWidget(self.list)
        layout.addLayout(buttons)

        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.picked.connect(self._document.select)
        self.list.toggled.connect(self._toggle)
        self.list.renamed.connect(self._rename)
        self.list.moved.connect(self._move)
        self._document.changed.connect(self._refresh)
        self._document.selection_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.list.display(self._document.effect, self._document.selected)
        for action in self._needing_a_layer:
            action.setEnabled(self._document.layer is not None)

    def _add(self) -> None:
        below, layers = self._document.selected + 1, [edits.new_layer()]
        self._workspace.edit("Add layer", lambda e: edits.add_layers(e, layers, below), below)

    def _offer_kinds(self) -> None:
        kinds = [kind for kind in new_layers.KINDS if self._document.layer or not kind.link]
        picker = Picker(self.kinds_button, [Option(kind.label, kind, kind.help) for kind in kinds])
        picker.picked.connect(self._add_kind)
        picker.open()

    def _add_kind(self, kind: new_layers.LayerKind) -> None:
        index = self._document.selected
        self._workspace.edit("Add layer", lambda e: new_layers.add_layer(e, index, kind), index + 1)
        layer, playback = self._document.layer, self._workspace.playback
        if layer and needs_motion(layer) and playback.stage.motion == "still":
            playback.set_stage(replace(playback.stage, motion="circle"))

    def _duplicate(self) -> None:
        index = self._document.selected
        self._workspace.edit(
            "Duplicate layer",
            lambda effect: edits.add_layers(effect, [effect.emitters[index]], index + 1),
            index + 1,
        )

    def _start_renaming(self) -> None:
        self.list.setFocus()
        self.list.editItem(self.list.currentItem())

    def _rename(self, index: int, name: str) -> None:
        self._workspace.set((*_LAYERS, index, "name"), name, "Rename layer")
        self._refresh()

    def _toggle_selected(self) -> None:
        self._toggle(self._document.selected)

    def _toggle(self, index: int) -> None:
        is_shown = self._document.effect.emitters[index].enabled
        label = "Hide layer" if is_shown else "Show layer"
        self._workspace.set((*_LAYERS, index, "enabled"), not is_shown, label)

    def _step(self, rows: int) -> None:
        index = self._document.selected
        if 0 <= index + rows < self.list.count():
            self._move(index, index + rows)

    def _move(self, index: int, to: int) -> None:
        self._workspace.edit("Move layer", lambda e: edits.move_at(e, _LAYERS, index, to), to)

    def _delete(self, label: str = "Delete layer") -> None:
        index = self._document.selected
        self._workspace.edit(label, lambda effect: edits.remove_at(effect, _LAYERS, index))

    def _copy(self) -> None:
        QApplication.clipboard().setText(copy_layer(self._document.effect, self._document.selected))

    def _cut(self) -> None:
        self._copy()
        self._delete("Cut layer")

    def _paste(self) -> None:
        below = self._document.selected + 1

        def pasted(effect: Effect) -> Effect:
            try:
                return paste_layers(effect, QApplication.clipboard().text(), below)
            except EffectError as error:
                raise EffectError(f"Nothing was pasted: {error}") from None

        self._workspace.edit("Paste layer", pasted, below)

    def _show_menu(self, point: QPoint) -> None:
        menu = temporary_menu(self)
        menu.addActions(self.layer_actions)
        menu.addSeparator()
        menu.addActions(self.clipboard_actions)
        menu.popup(self.list.viewport().mapToGlobal(point))
