"""Documents and windows that have been closed leave nothing behind."""

import os
from itertools import count

import pytest
from effects import effect_of, rate
from memory import gained_bytes, gained_objects
from PIL import Image
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from motefx.editor.files.folders import library_folder
from motefx.editor.library.entries import scan
from motefx.editor.worker import Worker
from motefx.ui.window.main_window import MainWindow

WINDOWS = int(os.environ.get("MOTEFX_WINDOWS", "4"))
"""A window takes too long to build for every run of the tests to open 200."""
CURVE = {"keys": [{"t": 0, "value": 1}, {"t": 1, "value": 0}]}


def catch_up():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.mark.slow
def test_200_documents_in_one_window(open_editor, tmp_path):
    window, numbers = open_editor(size=(900, 600)), count()
    Image.new("RGBA", (64, 64), "white").save(tmp_path / "dot.png")
    look = {"sprite": {"image": "dot.png"}, "scale": CURVE}
    layer = {"counters": rate(20), "lifetime": 0.1, "look": look}
    effects = effect_of(layer, duration=0.1), effect_of(layer, {}, duration=0.1)

    def cycles(times):
        for _ in range(times):
            number = next(numbers)
            path = tmp_path / f"{number}.json"
            effects[number % 2].changed(name=str(number)).save(path)
            assert window.files.open(path)
            window.playback.pause()
            if number % 4 == 3:
                window.show_panel(("Curve", "Stats", "Timeline")[number % 3])
                window.playback.seek(0.1)
                window.document.set(("emitters", 0, "speed"), 9)
                assert window.files.save()
                catch_up()
        window.preview.canvas.finish_drawing()
        for worker in window.findChildren(Worker):  # a job under way would count as left behind
            worker.wait()

    cycles(24)
    children = len(window.findChildren(QObject))
    gained = gained_objects(lambda: cycles(156))
    assert gained.total() < 50, gained
    assert len(window.findChildren(QObject)) == children
    assert gained_bytes(lambda: cycles(12)) < 12 * 1000


@pytest.mark.no_qt_log  # the records that pytest-qt keeps would count as left behind
@pytest.mark.usefixtures("open_editor")
def test_closed_windows():
    def cycles(times):
        for _ in range(times):
            window = MainWindow().launch()
            for title in window.pages:
                window.show_panel(title)
            catch_up()
            assert window.close()
            catch_up()

    # A part's schema is built at its first use, which may be any window's scan of the library.
    scan(library_folder())
    gained_objects(lambda: cycles(1))
    widgets = len(QApplication.allWidgets())
    gained = gained_objects(lambda: cycles(WINDOWS))
    assert len(QApplication.allWidgets()) <= widgets
    # The library that makes an OpenGL context keeps two small closures each time.
    assert gained.total() <= 10 * WINDOWS + 10, gained
