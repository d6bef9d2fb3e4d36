"""The count of warnings in the status bar. It is hidden while there are none."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolButton, QWidget

from .. import theme
from ..widgets.buttons import plain_tip
from ..widgets.painting import glyph
from ..workspace import Workspace
from .adviser import Adviser

_MOST_IN_TIP = 5


class AdviceBadge(QToolButton):
    def __init__(self, workspace: Workspace, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setIcon(glyph("alert-outline", theme.WARNING))
        self.setIconSize(QSize(14, 14))
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setStyleSheet(f"QToolButton {{ color: {theme.WARNING}; padding: 0 4px; }}")
        self._adviser = Adviser.of(workspace)
        self._adviser.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        advice = self._adviser.advice
        self.setText(f"{len(advice)} warning{'s' * (len(advice) != 1)}")
        self.setToolTip(plain_tip(*(message for _, message in advice[:_MOST_IN_TIP])))
        self.setVisible(bool(advice) and self.parentWidget() is not None)
