"""Times the real editor on the fire preset: its launch, frame rate, edits and idle use of the CPU.

With a display, it uses it. Otherwise set QT_QPA_PLATFORM=offscreen, or run it under Xvfb.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import pairwise
from statistics import median
from time import perf_counter, process_time, time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the `motefx` command does

from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from motefx import presets
from motefx.engine import load
from motefx.engine.errors import FieldPath
from motefx.ui.application import start_application
from motefx.ui.window.main_window import MainWindow

from .workloads import fountain

LAUNCHES = 7
TRIALS = 30
IDLE_SECONDS = 5
LONGEST_RERUN = 30
"""In seconds. Paused any later, an edit goes to an earlier cycle."""
FADE = ("emitters", 0, "look", "fade_in")
ZONE_X = ("emitters", 0, "zone", "x")

FINISH = """
import os, time

def finish():
    print(time.time(), flush=True)
    os._exit(0)
"""

EDITOR = """
import gc
from motefx.ui import cli

def watch(freeze=gc.freeze):
    from PySide6.QtCore import QTimer
    from motefx.ui.window.main_window import open_windows

    (window,) = open_windows()

    canvas, received = window.preview.canvas, []

    def look():
        if received[-1].counts:
            QTimer.singleShot(0, finish)

    canvas.frame_received.connect(lambda frame, _: received.append(frame))
    canvas.drawn.connect(look)
    freeze()

gc.freeze = watch
cli.main([])
"""
"""The `motefx` command, which ends once the prewarmed fire has been painted.

It hooks the last call before the event loop. Importing Qt to hook that would change the order of
the imports, and PySide reads the source of every module that is imported after it.
"""

BARE_WINDOW = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

class Window(QWidget):
    def paintEvent(self, event):
        QTimer.singleShot(0, finish)

application, window = QApplication([]), Window()
window.resize(1366, 768)
window.show()
application.exec()
"""


def row(name: str, seconds: list[float], target: str = "") -> None:
    print(f"| {name} | {median(seconds) * 1e3:.0f} ms | {max(seconds) * 1e3:.0f} ms | {target} |")


def launch(program: str) -> float:
    """From before the process exists until its first frame is on screen, by its own word."""
    start = time()
    said = subprocess.check_output([sys.executable, "-c", FINISH + program], timeout=60)
    return float(said.split()[-1]) - start


def wait(seconds: float) -> None:
    """Unlike `QTest.qWait`, this sleeps as the editor does, and lets other threads run."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def wait_for(is_done: Callable[[], bool]) -> None:
    deadline, heartbeat = perf_counter() + 60, QTimer(interval=1)
    heartbeat.start()
    while not is_done():
        if perf_counter() > deadline:
            raise TimeoutError("the editor did not finish drawing")
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def frame_gaps(window: MainWindow, seconds: float) -> list[float]:
    """The time from each painted frame to the next, while the effect plays."""
    painted: list[float] = []
    connection = window.preview.canvas.drawn.connect(lambda: painted.append(perf_counter()))
    wait(seconds)
    window.disconnect(connection)
    return [after - before for before, after in pairwise(painted)]


def edits(window: MainWindow, path: FieldPath) -> list[float]:
    """From Enter in a number field until the edited effect has been simulated and painted."""
    canvas, playback, times = window.preview.canvas, window.playback, []
    field = window.inspector.field_at(path)
    field.setFocus()
    up_to_date, received, painted = [], [], []

    def note_simulated() -> None:
        if not playback.is_busy:
            up_to_date.append(playback.frame)

    def note_received(frame: object, _: float) -> None:
        if any(frame is one for one in up_to_date):
            received.append(frame)

    def note_frame() -> None:
        if received:
            painted.append(perf_counter())

    playback.frame_changed.connect(note_simulated)
    canvas.frame_received.connect(note_received)
    canvas.drawn.connect(note_frame)
    for trial in range(TRIALS):
        field.selectAll()
        QTest.keyClicks(field, str(value := (trial + 1) / 97)[:6])
        wait(0.1 + trial * 0.001)
        for notes in (up_to_date, received, painted):
            notes.clear()
        start = perf_counter()
        QTest.keyClick(field, Qt.Key.Key_Return)
        wait_for(lambda: bool(painted))
        times.append(painted[0] - start)
        assert abs(window.document.get(path) - value) < 1e-3
    playback.frame_changed.disconnect(note_simulated)
    canvas.frame_received.disconnect(note_received)
    canvas.drawn.disconnect(note_frame)
    return times


def selections(window: MainWindow) -> list[float]:
    """From a click in the layer list until every panel has been laid out and painted."""
    rows, times = window.layers.list, []
    for trial in range(1, TRIALS + 1):
        index = trial % rows.count()
        rows.scrollToItem(rows.item(index))
        wait(0.1)
        point = QPoint(120, rows.visualItemRect(rows.item(index)).center().y())
        start = perf_counter()
        QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=point)
        for _ in range(4):
            QApplication.processEvents()
        times.append(perf_counter() - start)
        assert window.document.selected == index
    return times


def stalls(seconds: float) -> list[float]:
    """How long input would wait: the gaps between a 1 ms timer's turns, weighted by length."""
    turns = []
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: turns.append(perf_counter()))
    timer.start()
    wait(seconds)
    timer.stop()
    gaps = (after - before for before, after in pairwise(turns))
    return [gap for gap in gaps for _ in range(round(gap * 1000))]


def measure() -> None:
    print("| What | Median | Worst | Target |\n|---|---|---|---|")
    pairs = [(launch(EDITOR), launch(BARE_WINDOW)) for _ in range(LAUNCHES)]
    ours, bare = (list(times) for times in zip(*pairs, strict=True))
    ratio = median(ours) / median(bare)
    row(f"Launch to first frame: {ratio:.1f}× an empty window", ours, "5×")
    row("An empty PySide6 window", bare)

    application = start_application()
    window = MainWindow(load(presets.path("fire")))
    window.resize(1366, 768)
    window.launch().activateWindow()
    row("Input's wait while the first thumbnails are drawn", stalls(1.5))
    gallery = window.library.gallery
    wait_for(lambda: bool(gallery.thumbnails) and all(gallery.thumbnails.values()))
    gaps = frame_gaps(window, 5)
    row(f"From frame to frame: {len(gaps) / sum(gaps):.0f} fps", gaps, "60 fps")
    row("Edit, playing", edits(window, FADE), "50 ms")
    row("Select a layer, playing", selections(window), "50 ms")
    window.show_panel("Variations")
    wait(1)
    row("Input's wait with nine variations playing", stalls(3))
    window.show_panel("Library")
    window.playback.pause()
    window.playback.seek(2)
    row("Select a layer, paused", selections(window), "50 ms")
    row("Edit to the look, paused at 2 s", edits(window, FADE), "50 ms")
    row("Edit to motion, paused at 2 s", edits(window, ZONE_X), "50 ms")
    window.playback.seek(LONGEST_RERUN)
    row(f"Edit to motion, paused at {LONGEST_RERUN} s", edits(window, ZONE_X), "50 ms")
    renderer = window.preview.canvas.renderer_name

    window.preview.canvas.setFocus()
    wait(3)
    start = process_time()
    wait(IDLE_SECONDS)
    share = (process_time() - start) / IDLE_SECONDS

    window.document.open(fountain(1_000_000))
    window.playback.play()
    window.playback.seek(3)
    row("Input's wait during a seek of a million particles", stalls(1))
    window.playback.wait()
    count = sum(window.playback.frame.counts.values())
    row(f"Input's wait under {count:,} particles", stalls(5))
    print(f"\nPaused and idle: {share:.2%} of one core.")
    print(f"Qt platform: {application.platformName()}. The fire's renderer: {renderer}.")
    window.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOTEFX_HOME"] = home
        # An installed editor has its bytecode, which one untimed launch leaves here.
        os.environ["PYTHONPYCACHEPREFIX"] = home
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        launch(EDITOR)
        measure()


if __name__ == "__main__":
    main()
