"""Work that the user must wait for, without the window freezing."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtWidgets import QApplication, QProgressDialog

from ...editor.worker import Worker

_Result = TypeVar("_Result")
_DIALOG_DELAY = 0.2
"""Seconds before the dialog appears. For a shorter job it would only flash."""


def wait_for(caption: str, job: Callable[[], _Result]) -> _Result | None:
    """Runs the job in the background, behind a dialog. If the user cancels, this is `None`.

    Decoding an image has no checkpoints, so a canceled job runs on, and its result is dropped. Its
    worker belongs to the application, since a window would have to wait for it before closing.
    """
    outcome = Future[_Result]()
    worker = Worker("waiting", QApplication.instance())
    worker.delivered.connect(worker.deleteLater)
    worker.submit(lambda _: job(), outcome.set_result, outcome.set_exception)
    worker.wait(_DIALOG_DELAY)
    if not outcome.done():
        dialog = QProgressDialog(caption, "Cancel", 0, 0, QApplication.activeWindow())
        dialog.setWindowTitle("motefx")
        worker.delivered.connect(dialog.accept)
        is_done = dialog.exec()
        dialog.deleteLater()
        if not is_done:
            return None
    return outcome.result()
