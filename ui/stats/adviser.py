"""Lints the document a moment after it stops changing."""

from PySide6.QtCore import QObject, QTimer, Signal

from ...editor.advice.lint import Advice, lint
from ..workspace import Workspace

_QUIET_MS = 200


class Adviser(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.advice: list[Advice] = []
        self._document = workspace.document
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self.refresh)
        workspace.document.changed.connect(self._wait)
        workspace.playback.images_changed.connect(self._wait)
        QTimer.singleShot(0, self, self._wait)  # counted from when the window is on screen

    @classmethod
    def of(cls, workspace: Workspace) -> "Adviser":
        """The one that a window's badge and list share."""
        return workspace.findChild(cls) or cls(workspace)

    @property
    def is_current(self) -> bool:
        return not self._quiet.isActive()

    def _wait(self) -> None:
        self._quiet.start()

    def refresh(self) -> None:
        self._quiet.stop()
        old, self.advice = self.advice, lint(self._document.effect)
        if self.advice != old:
            self.changed.emit()
