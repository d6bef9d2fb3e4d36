"""Work that the user must wait for, without the window freezing."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

_Result = TypeVar("_Result")
_DIALOG_DELAY = 0.2
"""Seconds before the dialog appears. For a shorter job it would only flash."""


def wait_for(caption: str, job: Callable[[], _Result]) -> _Result | None:
    """Runs the job on a thread. If the user cancels, its result is dropped and this is `None`.

    It uses no `Worker`: decoding an image has no checkpoints, and a worker waits for its job to end
    when it is destroyed.
    """
    thread = ThreadPoolExecutor(1, "waiting")
    outcome = thread.submit(job)
    thread.shutdown(wait=False)
    if wait([outcome], _DIALOG_DELAY).not_done:
        dialog = QProgressDialog(caption, "Cancel", 0, 0, QApplication.activeWindow())
        dialog.setWindowTitle("motefx")
        poll = QTimer(dialog, interval=20)
        poll.timeout.connect(lambda: outcome.done() and dialog.accept())
        poll.start()
        is_done = dialog.exec()
        poll.stop()
        dialog.deleteLater()
        if not is_done:
            return None
    return outcome.result()
