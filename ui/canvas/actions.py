"""Actions for the preview's and the timeline's toolbars, which the window's menus share."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton, QWidget

from .. import theme
from ..widgets.painting import glyph


def action(
    owner: QWidget,
    text: str,
    slot: Callable[..., object],
    icon: str = "",
    keys: str = "",
    checkable: bool = False,
) -> QAction:
    """A checkable one calls `slot` with its state."""
    made = QAction(text, owner, checkable=checkable, iconVisibleInMenu=False)
    if icon:
        made.setIcon(glyph(icon, theme.TEXT))
    if keys:
        made.setShortcut(QKeySequence(keys))
        shown = made.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        made.setToolTip(f"{text} ({shown})")
        owner.addAction(made)
    (made.toggled if checkable else made.triggered).connect(slot)
    return made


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


def menu_button(menu: QMenu, icon: str = "") -> QToolButton:
    button = QToolButton()
    button.setMenu(menu)
    button.setText(menu.title())
    button.setToolTip(menu.title())
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setStyleSheet("QToolButton::menu-indicator { image: none; width: 0; }")
    if icon:
        button.setIcon(glyph(icon, theme.TEXT))
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button
