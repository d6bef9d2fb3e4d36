"""Commands for menus, toolbars and shortcuts, and the widgets that hold them."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton, QWidget

from .. import theme
from .painting import glyph

Keys = QKeySequence.StandardKey


def command(
    owner: QWidget, text: str, run: Callable[[], object], *keys: str | Keys, icon: str = ""
) -> QAction:
    action = _action(owner, text, keys, icon)
    action.triggered.connect(lambda: run())
    return action


def switch(
    owner: QWidget, text: str, follow: Callable[[bool], object], *keys: str, icon: str = ""
) -> QAction:
    """A command that is on or off, and tells `follow` which."""
    action = _action(owner, text, keys, icon)
    action.setCheckable(True)
    action.toggled.connect(follow)
    return action


def _action(owner: QWidget, text: str, keys: tuple[str | Keys, ...], icon: str) -> QAction:
    action = QAction(text, owner, iconVisibleInMenu=False)
    if icon:
        action.setIcon(theme.icon(icon))
    # A key that is listed twice is ambiguous to Qt, and would do nothing.
    if shortcuts := {each.toString(): each for key in keys for each in _bindings(key)}:
        action.setShortcuts(list(shortcuts.values()))
        shown = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{action.toolTip()} ({shown})")
        owner.addAction(action)
    return action


def _bindings(key: str | Keys) -> list[QKeySequence]:
    return [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)


def separator(owner: QWidget) -> QAction:
    made = QAction(owner)
    made.setSeparator(True)
    return made


class Choices(QActionGroup):
    """Menu entries of which one is marked. The owner answers `chosen` by calling `mark`."""

    chosen = Signal(object)

    def __init__(self, menu: QMenu, options: Mapping[str, Any]) -> None:
        super().__init__(menu)
        self._options = options
        for text in options:
            menu.addAction(QAction(text, self, checkable=True))
        self.triggered.connect(self._choose)

    def mark(self, value: Any) -> None:
        for entry in self.actions():
            entry.setChecked(self._options[entry.text()] == value)

    def _choose(self, entry: QAction) -> None:
        self.chosen.emit(self._options[entry.text()])


def toolbar() -> QToolBar:
    bar = QToolBar()
    bar.setIconSize(QSize(16, 16))
    return bar


def tool_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    return button


class MenuButton(QToolButton):
    def __init__(self, menu: QMenu) -> None:
        super().__init__()
        self.setMenu(menu)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu.aboutToHide.connect(self._forget_pointer)

    def _forget_pointer(self) -> None:
        """Clears the hover state. Qt sends no leave event while the menu is open."""
        self.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        self.update()


def menu_button(menu: QMenu, icon: str = "") -> QToolButton:
    button = MenuButton(menu)
    button.setText(menu.title())
    button.setToolTip(menu.title())
    button.setStyleSheet("QToolButton::menu-indicator { image: none; width: 0; }")
    if icon:
        button.setIcon(glyph(icon, theme.TEXT))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button
