"""The layer list, with the commands that act on the selected layers and groups."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QHBoxLayout, QWidget

from ...editor import edits
from ...editor.layers import arranging
from ...editor.layers import kinds as new_layers
from ...editor.layers.arranging import InsertionPoint
from ...editor.layers.rows import group_names, members
from ...editor.layers.selection import Selection
from ...editor.layers.transfer import copy_layer, paste_layers
from ...editor.preview.stage import needs_motion
from ...engine import Effect, EffectError
from ..widgets.actions import Keys, command, separator, tool_button
from ..widgets.buttons import temporary_menu
from ..widgets.layouts import column_of
from ..widgets.picker import Option, Picker
from ..workspace import Workspace
from . import row_commands
from .layer_list import LayerList


class LayerPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._document = workspace, workspace.document
        self._listing = workspace.listing
        self.list = LayerList(workspace)
        new = partial(command, self)
        add = new("&Add Layer", self._add, "Ctrl+L", icon="plus")
        kinds = new("Add a &Kind of Layer…", self._offer_kinds, "Ctrl+Shift+L", icon="creation")
        duplicate = new("&Duplicate Layer", self._duplicate, "Ctrl+D", icon="content-duplicate")
        rename = new("Re&name Layer", self.list.start_renaming, "F2")
        hide = new("&Hide or Show Layer", self._toggle_enabled, "Ctrl+Shift+H")
        solo = new("&Solo Layer", self._solo, "S")
        up = new("Move Layer &Up", partial(self._step, False), "Ctrl+[", icon="arrow-up")
        down = new("Move Layer Do&wn", partial(self._step, True), "Ctrl+]", icon="arrow-down")
        delete = new("De&lete Layer", self._delete, "Del", "Backspace", icon="trash-can-outline")
        group = new("&Group Layers", self._group, "Ctrl+G", icon="folder-plus-outline")
        self._ungroup_action = new("Ungrou&p", self._ungroup, "Ctrl+U")
        cut = new("Cu&t Layer", self._cut, Keys.Cut)
        copy = new("&Copy Layer", self._copy, Keys.Copy)
        paste = new("&Paste Layer", self._paste, Keys.Paste)
        on_selection = [duplicate, rename, hide, solo, up, down, delete]
        grouping = [separator(self), group, self._ungroup_action]
        self.layer_actions = [add, kinds, *on_selection, *grouping]
        self.clipboard_actions = [cut, copy, paste]
        self._needing_a_layer = [*on_selection, group, cut, copy]
        # Elsewhere, Delete belongs to a curve's key or a polygon's point.
        delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.list.addAction(delete)

        buttons = QHBoxLayout()
        buttons.setContentsMargins(4, 2, 4, 2)
        buttons.setSpacing(2)
        self.kinds_button = tool_button(kinds)
        others = map(tool_button, (group, duplicate, up, down))
        for button in (tool_button(add), self.kinds_button, *others):
            buttons.addWidget(button)
        buttons.addStretch()
        buttons.addWidget(tool_button(delete))
        layout = column_of(self, 0)
        layout.addWidget(self.list)
        layout.addLayout(buttons)

        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_list_menu)
        self.list.dropped.connect(self._move)
        workspace.layer_menu_requested.connect(self._show_menu)
        self._document.changed.connect(self._enable_actions)
        self._document.selection_changed.connect(self._enable_actions)
        self._enable_actions()

    @property
    def _selection(self) -> Selection:
        return self._document.whole_selection

    @property
    def _noun(self) -> str:
        """What is selected, for the name of an undo step."""
        layers, groups = self._selection.layers, self._selection.groups
        if all(self._document.effect.emitters[index].group in groups for index in layers):
            return "groups" if len(groups) > 1 else "group"
        return "layers" if len(layers) > 1 else "layer"

    @property
    def _insertion_point(self) -> InsertionPoint:
        return arranging.insertion_point_after(
            self._document.effect, self._selection, self._listing.folded
        )

    def _enable_actions(self) -> None:
        for action in self._needing_a_layer:
            action.setEnabled(self._document.layer is not None)
        layers = self._document.effect.emitters
        self._ungroup_action.setEnabled(any(layers[i].group for i in self._selection.layers))

    def _add(self) -> None:
        add = partial(arranging.insert, layers=[edits.new_layer()], position=self._insertion_point)
        self._workspace.edit("Add layer", add, Selection.of_added)

    def _offer_kinds(self) -> None:
        kinds = [kind for kind in new_layers.KINDS if self._document.layer or not kind.link]
        picker = Picker(self.kinds_button, [Option(kind.label, kind, kind.help) for kind in kinds])
        picker.picked.connect(self._add_kind)
        picker.open()

    def _add_kind(self, kind: new_layers.LayerKind) -> None:
        position, current = self._insertion_point, self._document.selected
        add = partial(new_layers.add_layer, kind=kind, position=position, current=current)
        if not self._workspace.edit("Add layer", add, Selection.of_added):
            return
        layer, playback = self._document.layer, self._workspace.playback
        if layer and needs_motion(layer) and playback.stage.motion == "still":
            playback.set_stage(replace(playback.stage, motion="circle"))
            self._workspace.noted.emit(
                "The preview now moves the emitter, so that this layer shows. "
                "Motion > Still stops it."
            )

    def _duplicate(self) -> None:
        were_folded = bool(self._selection.groups & self._listing.folded)
        duplicate = partial(arranging.duplicate, selection=self._selection)
        if self._workspace.edit(f"Duplicate {self._noun}", duplicate, Selection.of_added):
            self._listing.set_folded(self._selection.groups, were_folded)

    def _toggle_enabled(self) -> None:
        row_commands.toggle_enabled(self._workspace, self._selection.layers, self._noun)

    def _solo(self) -> None:
        row_commands.toggle_solo(self._workspace, self._selection.layers)

    def _step(self, down: bool) -> None:
        selection, folded = self._selection, self._listing.folded
        step = partial(arranging.step, selection=selection, down=down, folded=folded)
        self._workspace.edit(f"Move {self._noun}", step)

    def _move(self, position: InsertionPoint) -> None:
        move = partial(arranging.move, selection=self._selection, position=position)
        self._workspace.edit(f"Move {self._noun}", move)

    def _group(self) -> None:
        name = edits.free_name("group", group_names(self._document.effect))

        def the_group(_: Effect, after: Effect) -> Selection:
            layers = members(after, name)
            return Selection.of(after, layers[0], layers, [name])

        group = partial(arranging.group, layers=self._selection.layers, name=name)
        if self._workspace.edit("Group layers", group, the_group):
            self.list.start_renaming()

    def _ungroup(self) -> None:
        self._workspace.edit("Ungroup", partial(arranging.ungroup, layers=self._selection.layers))

    def _delete(self, verb: str = "Delete") -> None:
        remove = partial(arranging.remove, layers=self._selection.layers)
        self._workspace.edit(f"{verb} {self._noun}", remove)

    def _copy(self) -> None:
        selection = self._selection
        text = copy_layer(self._document.effect, *selection.layers, groups=selection.groups)
        QApplication.clipboard().setText(text)

    def _cut(self) -> None:
        self._copy()
        self._delete("Cut")

    def _paste(self) -> None:
        position = self._insertion_point

        def pasted(effect: Effect) -> Effect:
            try:
                return paste_layers(effect, QApplication.clipboard().text(), *position)
            except EffectError as error:
                raise EffectError(f"Nothing was pasted: {error}") from None

        self._workspace.edit("Paste layer", pasted, Selection.of_added)

    def _show_list_menu(self, point: QPoint) -> None:
        self._show_menu(self.list.viewport().mapToGlobal(point))

    def _show_menu(self, point: QPoint) -> None:
        menu = temporary_menu(self)
        menu.addActions(self.layer_actions)
        menu.addSeparator()
        menu.addActions(self.clipboard_actions)
        menu.popup(point)
