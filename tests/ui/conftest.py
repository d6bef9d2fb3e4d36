from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QSettings, QTimer
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from motefx import presets
from motefx.engine import load
from motefx.ui.theme import apply_theme


@pytest.fixture(scope="session")
def themed(qapp):
    qapp.setOrganizationName("motefx-tests")
    apply_theme(qapp)
    return qapp


@pytest.fixture(autouse=True)
def private_settings(themed, tmp_path_factory, monkeypatch):
    """The folder that holds this test's settings, library, thumbnails and recovery copies."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("MOTEFX_HOME", str(home))
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(home))
    return home


@pytest.fixture
def open_editor(qtbot, private_settings):
    """Opens a window on an effect, a preset's name or a file: shown, active, and paused at `time`.

    Afterwards each window is closed with no question, and must leave no timer or window behind.
    """
    from motefx.ui.window.main_window import MainWindow

    before = set(QApplication.topLevelWidgets())
    kept = []

    def open_editor(source=None, time=0.5, size=(1366, 768)):
        window = MainWindow(load(presets.path(source)) if isinstance(source, str) else None)
        kept.append(window)
        if isinstance(source, Path):
            window.document.open(load(source), source)
        elif source is not None and not isinstance(source, str):
            window.document.open(source)
        window.playback.pause()
        window.playback.seek(time)
        window.playback.wait()
        window.resize(*size)
        window.reset_layout()
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield open_editor

    def opened():
        return [w for w in QApplication.topLevelWidgets() if w not in before and isValid(w)]

    running = []
    for window in [w for w in opened() if isinstance(w, MainWindow)]:
        window.document.cancel_gesture()
        window.document.undo_stack.setClean()
        assert window.close()
        timers = window.findChildren(QTimer)
        running += [t.parent() for t in timers if t.isActive() and not t.isSingleShot()]
        window.deleteLater()
    running = [type(owner).__name__ for owner in running if type(owner).__module__[:6] == "motefx"]
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    left = [w for w in opened() if w.isVisible()]
    for widget in left:
        widget.close()
    assert not left, "windows were left open"
    assert not running, "timers still repeat after the window has closed"
