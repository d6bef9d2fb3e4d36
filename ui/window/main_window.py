"""One editor window."""

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from ...engine import Effect
from ..canvas.preview import Preview
from ..workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self, effect: Effect | None = None) -> None:
        super().__init__()
        self.workspace = Workspace(effect, self)
        self.document = self.workspace.document
        self.playback = self.workspace.playback
        self.preview = Preview(self.workspace)
        self.setCentralWidget(self.preview)
        self.resize(1366, 768)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preview.shut_down()
