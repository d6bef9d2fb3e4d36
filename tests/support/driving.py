"""Works a window as a person does: through its menus, its shortcuts and its dialogs."""

from contextlib import contextmanager

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QFileDialog,
    QLineEdit,
    QMessageBox,
    QProgressDialog,
)

LEFT = Qt.MouseButton.LeftButton


def activate(window):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)


def key_click(widget, keys):
    combination = QKeySequence(keys)[0]
    QTest.keyClick(widget, combination.key(), combination.keyboardModifiers())


def shortcut(window, keys):
    activate(window)
    key_click(QApplication.focusWidget() or window, keys)


def choose(window, *labels):
    """Clicks down through the menus. Each label is the start of an item's text."""
    holder = window.menuBar()
    for label in labels:
        action = next(a for a in holder.actions() if a.text().replace("&", "").startswith(label))
        following = action.menu()
        QTest.mouseClick(holder, LEFT, pos=holder.actionGeometry(action).center())
        if following and not following.isVisible():  # a submenu opens after a delay
            QTest.keyClick(holder, Qt.Key.Key_Right)
        holder = following


def type_text(field, text):
    field.selectAll()
    for character in text:  # QTest's key functions take only ASCII
        for kind in (QKeyEvent.Type.KeyPress, QKeyEvent.Type.KeyRelease):
            event = QKeyEvent(kind, Qt.Key.Key_A, Qt.KeyboardModifier.NoModifier, character)
            QApplication.sendEvent(field, event)


def click_button(dialog, label):
    buttons = dialog.findChildren(QAbstractButton)
    QTest.mouseClick(next(b for b in buttons if b.text().replace("&", "") == label), LEFT)


def drop_files(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    rest = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(QPoint(500, 200), *rest))
    QApplication.sendEvent(window, QDropEvent(QPointF(500, 200), *rest))
    QApplication.processEvents()


@contextmanager
def answering(*answers):
    """Answers each modal dialog in turn, and yields a list of what the message boxes said.

    An answer is a button's label, a path for a file dialog, or a function of the dialog.
    """
    waiting, said, errors, seen = list(answers), [], [], []

    def look():
        dialog = QApplication.activeModalWidget()
        if isinstance(dialog, QProgressDialog):  # it asks nothing, and a busy machine shows it
            return
        if dialog is not None and not any(dialog is other for other in seen):
            seen.append(dialog)
            QTimer.singleShot(0, lambda: answer(dialog))  # `look` cannot run again until it returns

    def answer(dialog):
        try:
            if isinstance(dialog, QMessageBox):
                assert dialog.textFormat() == Qt.TextFormat.PlainText
                said.append(dialog.text())
            assert waiting, f"an unexpected dialog: {dialog.windowTitle()} {said}"
            reply = waiting.pop(0)
            if callable(reply):
                reply(dialog)
            elif isinstance(dialog, QFileDialog):
                dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
                dialog.findChild(QLineEdit, "fileNameEdit").setText(str(reply))
                dialog.accept()
            else:
                click_button(dialog, reply)
        except Exception as error:
            errors.append(error)
            dialog.reject()

    timer = QTimer(interval=2)
    timer.timeout.connect(look)
    timer.start()
    try:
        yield said
    finally:
        timer.stop()
    if errors:
        raise errors[0]
    assert not waiting, "a dialog was expected, and did not come"
