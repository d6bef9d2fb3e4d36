"""Questions and notices. All are plain text, since they quote the user's own."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget

from ...engine import EffectError

_Role = QMessageBox.ButtonRole


def message_box(parent: QWidget | None, headline: str, detail: str = "") -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "motefx", "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{headline}\n\n{detail}" if detail else headline)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return box


def tell(parent: QWidget, headline: str, detail: str = "") -> None:
    ask(parent, headline, detail, cancel="OK")


def ask(
    parent: QWidget, headline: str, detail: str, yes: str = "", no: str = "", cancel: str = "Cancel"
) -> str:
    """The label of the button that was chosen. Enter means `yes`, and Escape `cancel`."""
    box = message_box(parent, headline, detail)
    roles = {yes: _Role.AcceptRole, no: _Role.DestructiveRole, cancel: _Role.RejectRole}
    buttons = {label: box.addButton(label, role) for label, role in roles.items() if label}
    box.setDefaultButton(buttons[yes or cancel])
    box.setEscapeButton(buttons[cancel])
    box.exec()
    chosen = next((label for label in buttons if buttons[label] is box.clickedButton()), cancel)
    box.deleteLater()
    return chosen


def reason_of(error: EffectError | OSError, named: Path | None = None) -> str:
    """An error's text for a dialog, without the file's name if that is the one `named`."""
    if isinstance(error, EffectError) and named and str(error.file) == str(named):
        return error.reason
    return (isinstance(error, OSError) and error.strerror) or str(error)


def one_line(text: str) -> str:
    """The text with each run of spaces, tabs and line breaks made a single space."""
    return " ".join(text.split())


def plain_action_text(text: str) -> str:
    """The text for a menu or a button, in which Qt would take & and tabs for shortcuts."""
    return one_line(text).replace("&", "&&")


class Notice(QLabel):
    """A message at the foot of a widget that interrupts nothing, and goes by itself."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over, wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("notice")
        self._over = over
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        over.installEventFilter(self)
        self.hide()

    @property
    def is_warning(self) -> bool:
        return self.isVisible() and bool(self.property("problem"))

    def inform(self, text: str) -> None:
        self._present(text, is_problem=False)

    def warn(self, text: str) -> None:
        self._present(text, is_problem=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            self._place()
        return False

    def _present(self, text: str, is_problem: bool) -> None:
        self.setText(text)
        self.setProperty("problem", is_problem)
        self.style().unpolish(self)
        self.style().polish(self)
        self._place()
        self.show()
        self.raise_()
        self._timer.start((6000 if is_problem else 2500) + 30 * len(text))

    def _place(self) -> None:
        area = self._over.rect()
        width = min(self.fontMetrics().horizontalAdvance(self.text()) + 40, area.width() - 32, 640)
        height = self.heightForWidth(width)
        self.setGeometry((area.width() - width) // 2, area.height() - height - 16, width, height)
