"""Lints the document in the background, a moment after it stops changing."""

from PySide6.QtCore import QObject, QTimer, Signal

from ...editor.advice.advice import Advice
from ...editor.advice.lint import lint
from ...editor.worker import Worker
from ..workspace import Workspace

_DEBOUNCE_MS = 200


class Adviser(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.advice: list[Advice] = []
        self._document = workspace.document
        self._worker = Worker("advice", self)
        self._debounce = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._debounce.timeout.connect(self._lint)
        workspace.document.changed.connect(self._lint_soon)
        workspace.playback.images_changed.connect(self._lint_soon)
        QTimer.singleShot(0, self, self._lint_soon)  # counted from when the window is on screen

    @classmethod
    def of(cls, workspace: Workspace) -> "Adviser":
        """The workspace's adviser, made on first use. The badge and the list share it."""
        return workspace.findChild(cls) or cls(workspace)

    @property
    def is_current(self) -> bool:
        return not (self._debounce.isActive() or self._worker.is_busy)

    def _lint_soon(self) -> None:
        self._debounce.start()

    def _lint(self) -> None:
        effect = self._document.effect
        self._worker.replace(lambda _: lint(effect), self._receive)

    def _receive(self, advice: list[Advice]) -> None:
        if advice != self.advice:
            self.advice = advice
            self.changed.emit()
