"""Shows the saved version of the effect for as long as a key is held."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from ...engine import Effect, EffectError, load
from ..widgets.actions import switch
from ..workspace import Workspace

_REPEAT_GAP_MS = 40
"""A held key repeats as a release and a press, which Qt does not always mark as a repeat."""


class Compare(QObject):
    """The Compare with Saved command.

    From the key, it lasts until that is released. From the menu, it lasts until the key, an edit or
    a change of focus ends it.
    """

    def __init__(self, workspace: Workspace, owner: QWidget) -> None:
        super().__init__(owner)
        self._workspace, self._document, self._owner = workspace, workspace.document, owner
        self._saved: Effect | None = None
        self._watched: QWidget | None = None
        self.action = switch(owner, "Compare with Saved", self._show, "C")
        self.action.setAutoRepeat(False)
        self._released = QTimer(self, singleShot=True, interval=_REPEAT_GAP_MS)
        self._released.timeout.connect(self._end)
        self._document.opened.connect(self._forget)
        self._document.file_changed.connect(self._remember)
        self._document.changed.connect(self._end)
        self._remember()

    def _forget(self) -> None:
        self._saved = None

    def _remember(self) -> None:
        """Keeps the effect as the saved version if it is unmodified: just opened, or saved."""
        if not (self._document.is_modified or self._document.in_gesture):
            self._saved = self._document.effect

    def _end(self) -> None:
        self.action.setChecked(False)

    def _show(self, is_on: bool) -> None:
        self._released.stop()
        if self._watched:
            self._watched.removeEventFilter(self)
        saved = self._saved_version() if is_on else None
        self._watched = (QApplication.focusWidget() or self._owner.window()) if saved else None
        self._workspace.playback.compare_with(saved)
        if self._watched:  # a shortcut tells only of the press, and the release goes to this widget
            self._watched.installEventFilter(self)
        else:
            self._end()

    def _saved_version(self) -> Effect | None:
        path = self._document.path
        if self._saved is None and path:  # recovered work opens with unsaved changes
            try:
                self._saved = load(path)
            except EffectError as error:
                self._workspace.refused.emit(f"There is nothing to compare with: {error}")
        elif self._saved is None:
            self._workspace.refused.emit("There is nothing to compare with: it was never saved.")
        return self._saved

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._end()
        if not (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_C):
            return False
        if event.type() == QEvent.Type.KeyRelease:
            self._released.start()
        else:
            self._released.stop()
        event.accept()  # which keeps the shortcut from firing again
        return True
