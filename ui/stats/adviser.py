"""Lints the document in the background, a moment after it stops changing."""

from PySide6.QtCore import QObject, QTimer, Signal

from ...editor.advice.advice import Advice
from ...editor.advice.lint import lint
from ...editor.worker import Worker
from ..workspace import Workspace

_QUIET_MS = 200


class Adviser(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.advice: list[Advice] = []
        self._document = workspace.document
        self._worker = Worker("advice", self)
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self._lint)
        workspace.document.changed.connect(self._wait)
        workspace.playback.images_changed.connect(self._wait)
        QTimer.singleShot(0, self, self._wait)  # counted from when the window is on screen

    @classmethod
    def of(cls, workspace: Workspace) -> "Adviser":
        """The one that a window's badge and list share."""
        return workspace.findChild(cls) or cls(workspace)

    @property
    def is_current(self) -> bool:
        return not (self._quiet.isActive() or self._worker.is_busy)

    def _wait(self) -> None:
        self._quiet.start()

    def _lint(self) -> None:
        effect = self._document.effect
        self._worker.replace(lambda _: lint(effect), self._receive)

    def _receive(self, advice: list[Advice]) -> None:
        if advice != self.advice:
            self.advice = advice
            self.changed.emit()
