"""Columns and scroll areas without Qt's margins and frames."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QVBoxLayout, QWidget


def column_of(widget: QWidget, spacing: int = 3) -> QVBoxLayout:
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(spacing)
    return column


def set_shown(widget: QWidget, shown: bool) -> None:
    """Shows or hides a widget only if needed, since each call lays the whole panel out again."""
    if not shown and (focus := QApplication.focusWidget()) and widget.isAncestorOf(focus):
        focus.clearFocus()  # or Qt would pass it to the next field, and scroll there
    if widget.isHidden() == shown or not (shown or widget.isVisible()):
        widget.setVisible(shown)


class ScrollColumn(QScrollArea):
    """Fits its widget's width, and so scrolls only up and down."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # as a Tab stop, it would show nothing
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
