"""The menu bar, which also holds every shortcut."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from ..recent import recent_files, set_recent_files
from ..widgets.actions import Keys, command
from ..widgets.messages import plain_action_text, tell
from .files import commit_typing

if TYPE_CHECKING:
    from .main_window import MainWindow


class Menus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.menus: list[QMenu] = []
        document, files, layers = window.document, window.files, window.layers
        new = partial(command, window)
        self.undo = new("&Undo", document.undo, Keys.Undo)
        self.redo = new("&Redo", document.redo, "Ctrl+Shift+Z", "Ctrl+Y", Keys.Redo)
        self._recent = QMenu("Open &Recent", window)
        self._recent.aboutToShow.connect(self._list_recent)
        self._add(
            "&File",
            new("&New", files.new, Keys.New),
            new("New &Window", window.open_another, "Ctrl+Shift+N"),
            new("&Open…", files.choose_and_open, Keys.Open),
            self._recent.menuAction(),
            None,
            new("&Save", files.save, Keys.Save),
            new("Save &As…", files.save_as, "Ctrl+Shift+S"),
            new("Save as &Preset…", self._save_preset),
            None,
            new("Export &JSON…", files.export_json, "Ctrl+E"),
            new("Export for a &Game Engine…", self._export_pack, "Ctrl+Shift+G"),
            new("Export for Another &Tool…", self._export_foreign, "Ctrl+Shift+E"),
            new("Export Sprite S&heet or Animation…", self._bake, "Ctrl+B"),
            None,
            new("&Close Window", window.close, "Ctrl+W"),
            new("&Quit", QApplication.closeAllWindows, "Ctrl+Q"),
        )
        self._add("&Edit", self.undo, self.redo, None, *layers.clipboard_actions)
        self._add(
            "Effe&ct",
            *layers.layer_actions,
            None,
            *(
                new(f"{name}…", partial(self._transform, name))
                for name in ("Resize", "Retime", "Shift Hue")
            ),
        )
        self._add("&Playback", *window.timeline.playback_actions)
        self._add(
            "&View",
            *window.preview.view_actions,
            None,
            *(
                new(title, partial(window.show_panel, title), f"Alt+{number}")
                for number, title in enumerate(window.pages, 1)
            ),
            new("Reset Layout", window.reset_layout),
        )
        self._add(
            "&Help",
            new("&Manual", self._show_manual, "Shift+F1"),
            new("&Shortcuts", self._list_shortcuts, "F1"),
            new("&About motefx", self._about),
        )
        document.changed.connect(self._label_history)
        document.history_changed.connect(self._label_history)
        self._label_history()

    def shortcuts(self) -> list[tuple[str, str, str]]:
        """Menu, command and key, for each command that has one."""
        native = QKeySequence.SequenceFormat.NativeText
        plain_names = {self.undo: "Undo", self.redo: "Redo"}
        return [
            (
                menu.menuAction().iconText(),
                plain_names.get(action, action.iconText().rstrip("…")),
                action.shortcut().toString(native),
            )
            for menu in self.menus
            for holder in (menu, *menu.findChildren(QMenu))
            for action in holder.actions()
            if not action.shortcut().isEmpty()
        ]

    def _add(self, title: str, *actions: QAction | None) -> None:
        menu = QMenu(title, self._window)
        for action in actions:
            menu.addAction(action) if action else menu.addSeparator()
        self._window.menuBar().addMenu(menu)
        self.menus.append(menu)

    def _label_history(self) -> None:
        document = self._window.document
        stack = document.undo_stack
        self.undo.setText(f"&Undo {plain_action_text(stack.undoText())}".strip())
        self.redo.setText(f"&Redo {plain_action_text(stack.redoText())}".strip())
        self.undo.setEnabled(stack.canUndo() or document.in_gesture)
        self.redo.setEnabled(stack.canRedo())

    def _list_recent(self) -> None:
        menu, paths = self._recent, recent_files()
        menu.clear()
        for path in paths:
            text = plain_action_text(f"{path.name} — {path.parent}")
            menu.addAction(command(menu, text, partial(self._window.files.open, path)))
        menu.addSeparator()
        clear = command(menu, "Clear List", partial(set_recent_files, []))
        clear.setEnabled(bool(paths))
        menu.addAction(clear)

    def _save_preset(self) -> None:
        commit_typing()
        self._window.library.save_preset()

    # Dialogs are imported when they are asked for, which keeps them out of the launch.

    def _transform(self, name: str) -> None:
        from ..variations.transform_dialog import TransformDialog

        _run(TransformDialog, self._window.workspace, name, self._window)

    def _export_pack(self) -> None:
        from ..packs.dialog import PackDialog

        _run(PackDialog, self._window.document, self._window.packs, self._window)

    def _export_foreign(self) -> None:
        from ..convert.export_dialog import ExportDialog

        _run(ExportDialog, self._window.workspace, self._window)

    def _bake(self) -> None:
        from ..baking.dialog import BakeDialog

        _run(BakeDialog, self._window.workspace, self._window)

    def _show_manual(self) -> None:
        from .manual import show_manual

        show_manual(self._window)

    def _list_shortcuts(self) -> None:
        from .shortcuts_dialog import ShortcutsDialog

        _run(ShortcutsDialog, self.shortcuts(), self._window)

    def _about(self) -> None:
        summary = "An editor for 2D particle effects, and the runtime that plays them."
        tell(self._window, f"motefx {version('motefx')}", summary)


def _run(dialog_class: Callable[..., QDialog], *arguments: object) -> None:
    """Shows a modal dialog."""
    commit_typing()  # first, since a dialog reads the effect as it is made
    dialog = dialog_class(*arguments)
    dialog.exec()
    dialog.deleteLater()
