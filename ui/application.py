"""Starts the editor."""

import gc
import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from .. import presets
from ..editor.files.folders import home
from ..editor.files.sources import is_preset
from ..engine import load
from .collector import Collector
from .theme import apply_theme
from .window.app_icon import app_icon
from .window.faults import ExceptionReporter, offer_recovery
from .window.main_window import MainWindow, open_windows


class Application(QApplication):
    def event(self, event: QEvent) -> bool:
        """macOS hands over a file that is opened from Finder as an event, not as an argument."""
        if isinstance(event, QFileOpenEvent) and event.file():
            QTimer.singleShot(0, self, partial(_open_from_system, Path(event.file())))
            return True
        return super().event(event)


def _open_from_system(path: Path) -> None:
    windows = open_windows()
    holding = (w for w in windows if w.document.path == path.absolute())
    if window := next(holding, None):
        window.raise_()
        window.activateWindow()
    elif windows:
        windows[-1].open_from_system(path)


def run(path: Path | None) -> int:
    application = start_application()
    window = first_window(path)
    gc.freeze()  # nearly all that exists by now lives for good, so is not searched for garbage
    QTimer.singleShot(0, window, partial(offer_recovery, window))
    return application.exec()


def start_application() -> QApplication:
    application = Application(["motefx"])
    application.setOrganizationName("motefx")
    if folder := home():
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    Collector(application)
    apply_theme(application)
    application.setWindowIcon(app_icon())
    # The window waits this long for the interpreter each time that a worker's thread has it.
    sys.setswitchinterval(0.0005)
    # Ctrl+C in the terminal ends the editor at once; the recovery copy keeps unsaved work.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return application


def first_window(path: Path | None) -> MainWindow:
    """A file that cannot be opened raises `EffectError` before any window shows."""
    path = path or presets.path("fire")
    if is_preset(path):
        window = MainWindow(load(path)).launch()
    else:
        from ..editor.formats import open_any

        imported = open_any(path)
        window = MainWindow(imported.effect).launch()
        window.files.adopt(imported, path)
    sys.excepthook = ExceptionReporter()
    return window
