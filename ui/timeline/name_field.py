"""A field for renaming something where it stands on the timeline."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent

from ..widgets.text import TextField


class NameField(TextField):
    """A text field that covers a name until Enter, Escape or a click elsewhere closes it."""

    def start(self, name: str) -> None:
        self.show_text(name)
        self.show()
        self.setFocus()
        self.selectAll()

    def dismiss(self) -> None:
        self.revert()
        if self.hasFocus() and (row := self.parentWidget()):
            row.setFocus()
        self.hide()
        self.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            self.dismiss()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.dismiss()
