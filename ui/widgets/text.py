"""Captions, a search box, and a line of text that is committed once the user is done with it."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QSizePolicy, QWidget

from .. import theme
from .mixed import MIXED, Mixable

_HISTORY = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


def caption(text: str, wraps: bool = False) -> QLabel:
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, indent=3, wordWrap=wraps)
    label.setStyleSheet(f"color: {theme.MUTED};")
    if not wraps:
        label.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    return label


class SearchBox(QLineEdit):
    """While it is empty, Undo and Redo act on the effect and not on its own text."""

    def __init__(self, hint: str, parent: QWidget | None = None) -> None:
        super().__init__(parent, placeholderText=hint, clearButtonEnabled=True)

    def event(self, event: QEvent) -> bool:
        is_history = isinstance(event, QKeyEvent) and any(map(event.matches, _HISTORY))
        if is_history and event.type() == QEvent.Type.ShortcutOverride and not self.text():
            return False
        return super().event(event)


class TextField(Mixable, QLineEdit):
    """Commits on Enter or on leaving, and never writes back what it only displayed.

    After a commit it shows what it was last given, so a refused text goes away by itself.
    """

    entered = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._shown = ""
        self._clicked_into = False

    def show_text(self, text: str) -> None:
        self._shown = text
        self.revert()

    def show_mixed(self, is_mixed: bool) -> None:
        if is_mixed != self.is_mixed:
            super().show_mixed(is_mixed)
            self.setPlaceholderText(MIXED if is_mixed else "")
            self.revert()

    def revert(self) -> None:
        self.setText("" if self.is_mixed else self._shown)
        self.setCursorPosition(0)

    def commit(self) -> None:
        if self.isModified():
            typed = self.text()
            self.revert()
            self.accept_text(typed)

    def accept_text(self, text: str) -> None:
        self.entered.emit(text)

    def leaves_to_window(self, event: QKeyEvent) -> bool:
        """Whether a key keeps its meaning in the window's menus while nothing has been typed."""
        return any(map(event.matches, _HISTORY))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            if not self.isModified() and self.leaves_to_window(event):
                return False
            if self.isModified() and event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
            if event.matches(QKeySequence.StandardKey.Save):
                self.commit()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.commit()
            self.selectAll()
            self.returnPressed.emit()
        elif event.key() == Qt.Key.Key_Escape and self.isModified():
            self.revert()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._clicked_into = event.reason() == Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self._clicked_into and not self.hasSelectedText():
            self.selectAll()
        self._clicked_into = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.commit()
        super().focusOutEvent(event)
