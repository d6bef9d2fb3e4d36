"""Starts the editor."""

from pathlib import Path

from PySide6.QtWidgets import QApplication

from .. import presets
from ..engine import load
from .theme import apply_theme
from .window.main_window import MainWindow


def run(path: Path | None) -> int:
    application = QApplication(["motefx"])
    application.setOrganizationName("motefx")
    apply_theme(application)
    window = MainWindow(load(path or presets.path("fire")))
    window.show()
    return application.exec()
