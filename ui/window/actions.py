"""One way to declare a command for a menu, a button or a shortcut."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QToolButton, QWidget

from .. import theme

Keys = QKeySequence.StandardKey


def command(
    owner: QWidget, text: str, run: Callable[[], object], *keys: str | Keys, icon: str = ""
) -> QAction:
    action = QAction(text, owner)
    shortcuts = [
        sequence
        for key in keys
        for sequence in (
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
        )
    ]
    # A key that is listed twice is ambiguous to Qt, and would do nothing.
    action.setShortcuts(list({each.toString(): each for each in shortcuts}.values()))
    if icon:
        action.setIcon(theme.icon(icon))
        action.setIconVisibleInMenu(False)
    if shortcuts:
        shown = shortcuts[0].toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{action.toolTip()} ({shown})")
    action.triggered.connect(lambda: run())
    return action


def tool_button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    return button
