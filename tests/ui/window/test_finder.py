"""The editor's own application object cannot share a process with the other tests'."""

import subprocess
import sys

from driving import answering

from motefx import presets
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
