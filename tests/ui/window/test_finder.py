"""The editor's own application object cannot share a process with the other tests'."""

import subprocess
import sys
import threading

from driving import answering
from PySide6.QtCore import QTimer

from motefx import presets
from motefx.editor import formats
from motefx.engine import load
from motefx.ui.window.main_window import open_windows

PROGRAM = """
import sys
from PySide6.QtGui import QFileOpenEvent
from motefx.ui.application import first_window, open_windows, start_application

application = start_application()
first_window(None)
for file in sys.argv[1:]:
    application.sendEvent(application, QFileOpenEvent(file))
    application.processEvents()
    print(*(window.document.path.name for window in open_windows()))
application.closeAllWindows()
"""


def test_files_from_finder_replace_the_welcome_effect_and_then_get_windows(tmp_path):
    for name in ("a.json", "b.json"):
        load(presets.path("fountain")).save(tmp_path / name)
    files = [str(tmp_path / name) for name in ("a.json", "b.json", "a.json")]
    printed = subprocess.check_output([sys.executable, "-c", PROGRAM, *files], text=True)
    assert printed.splitlines() == ["a.json", "a.json b.json", "a.json b.json"]


def test_a_broken_file_from_finder_leaves_no_empty_window(open_editor, tmp_path):
    load(presets.path("fountain")).save(tmp_path / "a.json")
    (tmp_path / "broken.json").write_text("{")
    window = open_editor(tmp_path / "a.json")
    with answering("OK") as said:
        window.open_from_system(tmp_path / "broken.json")
    assert "cannot be opened" in said[0]
    assert open_windows() == [window]


def test_a_file_that_arrives_while_a_slow_one_opens_is_not_replaced_by_it(
    open_editor, tmp_path, monkeypatch
):
    slow, quick = tmp_path / "slow.json", tmp_path / "quick.json"
    for path in (slow, quick):
        load(presets.path("fountain")).save(path)
    window, may_read, open_any = open_editor(), threading.Event(), formats.open_any

    def open_slowly(path):
        assert path == quick or may_read.wait(30)
        return open_any(path)

    def open_quick():
        window.open_from_system(quick)
        may_read.set()

    monkeypatch.setattr(formats, "open_any", open_slowly)
    QTimer.singleShot(0, open_quick)
    window.open_from_system(slow)
    assert [each.document.path for each in open_windows()] == [slow, quick]
