"""What happens after something goes wrong: an unexpected exception, or a crash."""

import sys
import traceback
from functools import partial
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QMessageBox

from ...editor.files.recovery import Abandoned, abandoned_copies
from ...engine import EffectError
from ..widgets.messages import ask, message_box
from .main_window import MainWindow, open_windows


class ExceptionReporter:
    """A `sys.excepthook` that shows the error and lets the editor carry on."""

    def __init__(self) -> None:
        self._reported: set[tuple[object, ...]] = set()

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        text = "".join(traceback.format_exception(kind, error, trace))
        cause = kind, *((frame.filename, frame.lineno) for frame in traceback.extract_tb(trace))
        is_new = cause not in self._reported  # one in a timer comes again with every frame
        self._reported.add(cause)
        if is_new and sys.stderr:
            sys.stderr.write(text)
        if windows := open_windows():
            window = next((each for each in windows if each.isActiveWindow()), windows[0])
            headline = f"{kind.__name__}: {error}"[:500]
            # Later, since this may be the middle of an edit or of painting.
            report = partial(_report, window, text) if is_new else window.notice.warn
            QTimer.singleShot(0, window, partial(report, headline))


def _report(window: MainWindow, details: str, headline: str) -> None:
    for each in open_windows():
        each.recovery.flush()
    box = message_box(window, "Something went wrong. Your work is still here.", headline)
    box.setDetailedText(details)
    box.setStandardButtons(QMessageBox.StandardButton.Ok)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowModality(Qt.WindowModality.NonModal)
    box.show()


def offer_recovery(window: MainWindow) -> None:
    """Offers to recover each unsaved effect that a crash left. "Later" keeps it for next time."""
    for copy in abandoned_copies():
        try:
            _offer(copy, window)
        finally:
            copy.release()


def _offer(copy: Abandoned, window: MainWindow) -> None:
    try:
        effect, path, seen = copy.read()
    except EffectError as error:
        headline = "Unsaved work was found, but cannot be opened."
        if ask(window, headline, str(error), no="Discard", cancel="Later") == "Discard":
            copy.discard()
        return
    name = path.name if path else effect.name or "Untitled"
    detail = f"motefx closed unexpectedly. The last edit was at {copy.time:%H:%M on %Y-%m-%d}."
    answer = ask(
        window, f"Recover unsaved work on “{name}”?", detail, "Recover", "Discard", "Later"
    )
    if answer == "Recover":
        if window.document.is_modified or window.document.path not in (None, path):
            window = window.open_another()
        window.document.open(effect, path, modified=True, seen=seen)
        if not window.recovery.flush():
            return
    if answer != "Later":
        copy.discard()
