import json
import subprocess
import sys
import time
from threading import Event

import pytest
from driving import answering, click_button, shortcut
from effects import effect_of
from pictures import picture, showing, sprite_colors
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from motefx.editor.files.folders import recovery_folder
from motefx.editor.files.recovery import abandoned_copies
from motefx.engine import load
from motefx.engine.model.files import write_atomically
from motefx.ui.window.faults import ExceptionReporter, offer_recovery
from motefx.ui.window.main_window import open_windows

EDITOR = """
import sys
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from motefx.ui import application, cli

def press(window):
    QTest.keyClick(window, Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier)

def first_window(path, real=application.first_window):
    window = real(path)
    QTest.qWaitForWindowActive(window)
    QTimer.singleShot(0, lambda: press(window))
    return window

application.first_window = first_window
cli.main(sys.argv[1:])
"""
"""The real command, whose user duplicates a layer."""


def copies():
    return list(recovery_folder().glob("*.json"))


def leave_behind(window):
    """Closes the window, but puts its recovery copy back as a crash would have left it."""
    window.recovery.flush()
    (file,) = copies()
    content = file.read_bytes()
    with answering("Discard"):
        window.close()
    assert not list(recovery_folder().iterdir())
    file.write_bytes(content)
    return file


def test_an_exit_with_a_window_still_open_prints_no_traceback():
    script = """
from motefx.ui import application
running = application.start_application()
application.first_window(None).document.set(("duration",), 3)
raise SystemExit(3)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ended.returncode == 3
    assert "Traceback" not in ended.stderr


def test_work_is_offered_after_the_editor_is_killed(open_editor, tmp_path):
    file = tmp_path / "my effect.json"
    picture(tmp_path / "dot.png")
    showing(tmp_path, "dot.png").save(file)
    with subprocess.Popen([sys.executable, "-c", EDITOR, str(file)]) as editor:
        try:
            deadline = time.monotonic() + 90
            while not copies() and editor.poll() is None and time.monotonic() < deadline:
                time.sleep(0.05)
            assert copies()
            assert abandoned_copies() == [], "a running editor's copy is not offered"
        finally:
            editor.kill()

    window = open_editor()
    with answering("Recover") as said:
        offer_recovery(window)
    assert "my effect.json" in said[0]
    assert (window.document.path, window.document.is_modified) == (file, True)
    assert len(copies()) == 1, "the recovered work has a copy of its own at once"
    shortcut(window, "Ctrl+S")
    assert sprite_colors(load(file)) == [(255, 0, 0)] * 2
    window.recovery.flush()
    assert copies() == []


def test_edits_that_never_pause_are_copied_all_the_same(qtbot, open_editor):
    document = open_editor(effect_of({})).document
    document.begin_gesture("Drag")

    def drag_on():
        document.set(("seed",), document.effect.seed + 1)
        return bool(copies())

    qtbot.waitUntil(drag_on, timeout=20_000)


@pytest.mark.parametrize(("answer", "left"), [("Later", 1), ("Discard", 0)])
def test_a_copy_is_kept_until_it_is_discarded(open_editor, answer, left):
    crashed = open_editor()
    shortcut(crashed, "Ctrl+D")
    leave_behind(crashed)
    window = open_editor()
    with answering(answer):
        offer_recovery(window)
    assert len(abandoned_copies()) == left
    assert not window.document.is_modified


def test_recovering_does_not_displace_other_work(open_editor):
    crashed = open_editor()
    shortcut(crashed, "Ctrl+D")
    leave_behind(crashed)
    window = open_editor(effect_of({}, {}, {}))
    shortcut(window, "Ctrl+D")
    with answering("Recover"):
        offer_recovery(window)
    assert [len(each.document.effect.emitters) for each in open_windows()] == [4, 2]


def test_a_copy_that_needs_a_plug_in_says_so_and_stays(open_editor):
    crashed = open_editor()
    shortcut(crashed, "Ctrl+D")
    file = leave_behind(crashed)
    file.write_text(file.read_text().replace('"rate"', '"heartbeat"'))
    with answering("Later") as said:
        offer_recovery(open_editor())
    assert "unknown counter type 'heartbeat'" in said[0]
    assert copies() == [file]


def test_the_user_is_told_when_no_copy_can_be_kept(qtbot, open_editor):
    recovery_folder().write_text("a file is in the way")
    window = open_editor()
    shortcut(window, "Ctrl+D")
    assert not window.recovery.flush()
    qtbot.waitUntil(lambda: "No recovery copy" in window.notice.text())


def test_an_exception_is_reported_once_and_the_document_survives(qtbot, open_editor, monkeypatch):
    def faulty():
        raise RuntimeError("<b>oops</b>")

    window = open_editor()
    window.document.changed.connect(faulty)
    monkeypatch.setattr(sys, "excepthook", ExceptionReporter())
    for _ in range(2):
        shortcut(window, "Ctrl+D")
    qtbot.waitUntil(lambda: bool(window.findChildren(QMessageBox)))
    (box,) = window.findChildren(QMessageBox)
    assert "RuntimeError: <b>oops</b>" in box.text()
    assert box.textFormat() == Qt.TextFormat.PlainText
    assert "in faulty" in box.detailedText()
    assert (len(window.document.effect.emitters), len(copies())) == (3, 1)
    click_button(box, "OK")
    monkeypatch.undo()


def test_a_half_written_copy_goes_with_the_whole_one(open_editor):
    shortcut(window := open_editor(), "Ctrl+D")
    file = leave_behind(window)
    file.with_name(f".{file.name}.0123abcd.tmp").write_text("{")
    with answering("Discard"):
        offer_recovery(open_editor())
    assert not list(recovery_folder().iterdir())


def test_a_slow_disk_holds_up_no_edit_and_gets_the_last_one(qtbot, open_editor, monkeypatch):
    window, began, gate = open_editor(), Event(), Event()

    def slow_write(*arguments):
        began.set()
        gate.wait(20)
        write_atomically(*arguments)

    monkeypatch.setattr("motefx.editor.files.recovery.write_atomically", slow_write)
    window.document.set(("seed",), 1001)
    qtbot.waitUntil(began.is_set, timeout=20_000)
    window.document.set(("seed",), 1002)
    assert not copies()
    gate.set()
    assert window.recovery.flush()
    assert json.loads(copies()[0].read_text())["effect"]["seed"] == 1002


def test_a_copy_that_fails_for_any_reason_is_not_taken_for_written(open_editor, monkeypatch):
    monkeypatch.setattr("motefx.editor.files.recovery.write_atomically", lambda *_: 1 / 0)
    shortcut(window := open_editor(), "Ctrl+D")
    assert not window.recovery.flush()
    assert "No recovery copy" in window.notice.text()
